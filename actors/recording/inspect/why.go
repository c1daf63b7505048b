package inspect

import (
	"fmt"
	"slices"

	"acdream/actors/msg"
	"acdream/actors/recording"
	"acdream/actors/runtime/journal"
	"acdream/actors/runtime/kernel"
	"acdream/content/id"
)

// Why returns the chain of causes behind a step: an input first, and the step last.
func Why(j *recording.Journal, step kernel.Step) ([]Line, error) {
	if step < 1 || step > j.Steps {
		return nil, fmt.Errorf("%s has steps 1 to %d, and so no step %d", j.Name, j.Steps, step)
	}
	causes := []kernel.Step{0}
	for cursor := j.Cursor(); kernel.Step(len(causes)) <= step; {
		e, err := cursor.Next()
		if err != nil {
			return nil, err
		}
		causes = append(causes, e.Cause)
	}
	var chain []kernel.Step
	for ; step != 0; step = causes[step] {
		chain = append(chain, step)
	}
	slices.Reverse(chain)
	entries, err := pick(j, chain)
	lines := make([]Line, len(entries))
	for i, e := range entries {
		lines[i] = Describe(e, true)
	}
	return lines, err
}

// LandblockLife returns every step about a landblock, or about an object in it.
func LandblockLife(j *recording.Journal, block id.Landblock) ([]Line, error) {
	return life(j, Filter{Landblock: &block}.Match)
}

// ObjectLife returns every step about an object, what World sent in answer, and
// the coming and going of the landblock that the object is in at the time,
// which is what shows and parks it.
func ObjectLife(j *recording.Journal, object id.Object) ([]Line, error) {
	about := map[kernel.Step]bool{}
	var where kernel.Subject
	return life(j, func(e journal.Entry) bool {
		if msg.ObjectOf(e.Subject) == object {
			about[e.Step] = true
			if block, ok := msg.LandblockOf(e.Subject); ok {
				where = msg.At(block)
			}
			return true
		}
		return about[e.Cause] || where.HasPlace && e.Subject == where && e.From == msg.Streamer && e.To == msg.World
	})
}

func life(j *recording.Journal, belongs func(journal.Entry) bool) ([]Line, error) {
	lines, origins := []Line{}, []kernel.Step{0}
	for e, err := range j.Entries() {
		if err != nil {
			return nil, err
		}
		origin := e.Step
		if e.Cause != 0 {
			origin = origins[e.Cause]
		}
		origins = append(origins, origin)
		if belongs(e) {
			line := Describe(e, true)
			line.Origin = origin
			lines = append(lines, line)
		}
	}
	return lines, nil
}
