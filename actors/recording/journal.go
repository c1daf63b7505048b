// Package recording is the game's side of a journal: what its header says of the
// content and the actors, and the state folder in which runs are recorded. The
// format itself is the runtime's, in actors/runtime/journal.
package recording

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"acdream/actors/runtime/kernel"

	"acdream/actors/msg"
	"acdream/actors/runtime/journal"
)

// Journal is an open journal of the game, with the whole of its header.
type Journal struct {
	*journal.Journal
	Header Header
}

// Open reads a journal as journal.Open does.
func Open(path string) (*Journal, error) {
	j, err := journal.Open(path, msg.Vocabulary)
	if errors.Is(err, journal.ErrForeign) {
		err = fmt.Errorf("%w; if it is a packet capture, 'acdream import' makes a journal of it", err)
	}
	if err != nil {
		return nil, err
	}
	return withHeader(j)
}

// FromBytes opens a journal that is already in memory. The name is for errors.
func FromBytes(name string, data []byte) (*Journal, error) {
	j, err := journal.FromBytes(name, data, msg.Vocabulary)
	if err != nil {
		return nil, err
	}
	return withHeader(j)
}

func withHeader(j *journal.Journal) (*Journal, error) {
	var header Header
	if err := j.DecodeHeader(&header); err != nil {
		return nil, err
	}
	if header.Workers < 0 || header.Workers > msg.MaxWorkers {
		return nil, fmt.Errorf("%s %w in its header: no run has %d workers", j.Name, journal.ErrDamaged, header.Workers)
	}
	return &Journal{j, header}, nil
}

// Marks returns the steps at which the player marked a moment.
func (j *Journal) Marks() ([]journal.Entry, error) {
	var marks []journal.Entry
	for e, err := range j.Entries() {
		if err != nil {
			return marks, err
		}
		if e.IsInput() && e.Type == "Mark" {
			marks = append(marks, e)
		}
	}
	return marks, nil
}

// Find returns the step that a user names: by its number, as "mark" for the last mark, or by words of a mark's note.
func (j *Journal) Find(name string) (kernel.Step, error) {
	if n, err := strconv.ParseUint(name, 10, 64); err == nil {
		if n < 1 || kernel.Step(n) > j.Steps {
			return 0, fmt.Errorf("%s has steps 1 to %d, and so no step %d", j.Name, j.Steps, n)
		}
		return kernel.Step(n), nil
	}
	marks, err := j.Marks()
	if err != nil {
		return 0, err
	}
	if len(marks) > 0 && strings.EqualFold(name, "mark") {
		return marks[len(marks)-1].Step, nil
	}
	var found []kernel.Step
	for _, e := range marks {
		m, err := e.Input()
		if err != nil {
			return 0, err
		}
		if name != "" && strings.Contains(strings.ToLower(m.(msg.Mark).Note), strings.ToLower(name)) {
			found = append(found, e.Step)
		}
	}
	switch len(found) {
	case 0:
		return 0, fmt.Errorf("%.40q is not a step's number, and no mark of %s has it in its note", name, j.Name)
	case 1:
		return found[0], nil
	}
	return 0, fmt.Errorf("%.40q is in the notes of the marks at steps %v: name one by its number", name, found)
}
