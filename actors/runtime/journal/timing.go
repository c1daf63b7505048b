package journal

import (
	"encoding/binary"
	"math"
	"time"

	"acdream/actors/runtime/kernel"
)

func (c *encoder) timing(step kernel.Step, t kernel.Timing) {
	out := binary.AppendVarint(c.timingBody, int64(step-c.timed))
	out = binary.AppendUvarint(out, uint64(max(t.Took.Microseconds(), 0)))
	c.timingBody, c.timed = binary.AppendUvarint(out, uint64(max(t.Waiting, 0))), step
	if len(c.timingBody) >= chunkTarget {
		c.closeChunks()
	}
}

// Timings returns the timing of each step that has one. A journal of format 1 has none.
func (j *Journal) Timings() (map[kernel.Step]kernel.Timing, error) {
	all := map[kernel.Step]kernel.Timing{}
	var step kernel.Step
	for _, c := range j.timings {
		for in := (fields{rest: c.body}); len(in.rest) > 0; {
			step += kernel.Step(in.signed())
			took, waiting := in.number(math.MaxInt64/uint64(time.Microsecond)), in.number(math.MaxInt32)
			if in.bad {
				return nil, j.damaged(c.offset, "chunk %d holds a malformed timing", c.Index)
			}
			if step <= j.Steps { // a file that is cut off may have lost the step
				all[step] = kernel.Timing{Took: time.Duration(took) * time.Microsecond, Waiting: int(waiting)}
			}
		}
	}
	return all, nil
}
