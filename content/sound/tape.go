package sound

import (
	"encoding/binary"
	"fmt"
	"io"
	"time"
)

// maxTape is about what a WAV file can hold.
const maxTape = 6 * time.Hour

// Tape is the voices of some runs, one after another, to be mixed when they are over.
type Tape struct {
	takes  []take
	length time.Duration
}

// take with no Clip ends a run.
type take struct {
	at time.Duration
	Voice
}

// Add takes a voice that starts at a time within the current run, and no sooner than the last.
func (t *Tape) Add(at time.Duration, v Voice) { t.takes = append(t.takes, take{t.length + at, v}) }

// EndRun ends the current run at a time within it.
func (t *Tape) EndRun(at time.Duration) {
	t.Add(at, Voice{})
	t.length += at
}

func framesIn(d time.Duration) int { return int(d.Microseconds() * Rate / 1e6) }

// WriteWAV writes the mix as 16-bit stereo.
func (t *Tape) WriteWAV(to io.Writer) error {
	if t.length > maxTape {
		return fmt.Errorf("a WAV file holds %v at most, and the run took %v", maxTape, t.length.Round(time.Minute))
	}
	const block = 4096
	_, err := to.Write(wavHeader(PCM16(2, Rate).Bytes()[:16], 4*framesIn(t.length)))
	mixer, mixed, stored, done := NewMixer(), make([]float32, 2*block), make([]byte, 4*block), 0
	for _, take := range t.takes {
		for until := framesIn(min(take.at, t.length)); done < until && err == nil; {
			n := min(block, until-done)
			mixer.Mix(mixed[:2*n])
			for i, sample := range mixed[:2*n] {
				binary.LittleEndian.PutUint16(stored[2*i:], uint16(int16(sample*(1<<15))))
			}
			_, err = to.Write(stored[:4*n])
			done += n
		}
		if take.Clip == nil {
			mixer.Stop()
		} else {
			mixer.Play(take.Voice)
		}
	}
	return err
}
