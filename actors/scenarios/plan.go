package scenarios

import (
	"errors"
	"fmt"
	"io"
	"time"

	"acdream/actors/msg"
	"acdream/actors/recording"
	"acdream/actors/runtime/explore"
	"acdream/content/place"
)

// maxRecordedInputs bounds a plan that is read from a journal: over four hours of play.
const maxRecordedInputs = 1 << 20

// plan is what the outside world does in a run.
type plan struct {
	name   string
	inputs []input
	// start is where the built-in server puts the player. Without one there is no server.
	start *place.Position
	// recorded means that the inputs bring their own ticks and datagrams.
	recorded bool
}

// input is a message to an actor, or else something that happens on the server.
type input struct {
	explore.Input
	act func(*wire) error

	// It comes gap after the one before it and, if patient, after all commands have ended.
	gap     time.Duration
	patient bool
}

// recordedPlan takes a journal's inputs, but for the renderer's. An input is
// patient if the run had no command open when it came.
func recordedPlan(j *recording.Journal) (*plan, error) {
	if kind := j.Header.Guests.Kind; kind != "" {
		return nil, fmt.Errorf("%s is of a run with %.40q guests, and what they sent is not in it", j.Name, kind)
	}
	p := &plan{name: "recorded inputs", recorded: true}
	open := 0
	for cursor := j.Cursor(); ; {
		e, err := cursor.Next()
		if errors.Is(err, io.EOF) || e.Type == "Quit" {
			break
		}
		if err != nil {
			return nil, err
		}
		if e.Type == "Done" {
			open--
		}
		if !e.IsInput() || e.From == msg.Render {
			continue
		}
		m, err := e.Input()
		if err != nil {
			return nil, fmt.Errorf("%s: %w", j.Name, err)
		}
		if len(p.inputs) == maxRecordedInputs {
			return nil, fmt.Errorf("%s has more than %d inputs, which is too many to explore: record a shorter run", j.Name, maxRecordedInputs)
		}
		p.inputs = append(p.inputs, input{
			Input:   explore.Input{From: e.From, To: e.To, Message: m, Text: fmt.Sprintf("step %d, %s", e.Step, e.Name()), Fixed: e.Type == "Configure"},
			patient: open <= 0,
		})
		if e.Type == "Command" {
			open++
		}
	}
	if len(p.inputs) == 0 {
		return nil, fmt.Errorf("%s has no inputs to explore", j.Name)
	}
	return p, nil
}
