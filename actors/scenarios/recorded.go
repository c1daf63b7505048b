package scenarios

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"acdream/actors/command"
	"acdream/actors/msg"
	"acdream/actors/practice"
	"acdream/actors/recording"
	"acdream/actors/runtime/explore"
	"acdream/actors/runtime/journal"
	"acdream/actors/runtime/kernel"
)

// maxRecordedInputs bounds a plan that is read from a journal: over four hours of play.
const maxRecordedInputs = 1 << 20

// recorded is a journal's inputs as a plan. A schedule follows the journal up to some step, and then takes those that are left.
type recorded struct {
	plan
	steps []kernel.Step // at which each input was delivered
	// leaving is the index of a player's last log-off, or else the number of inputs.
	leaving int
}

// mayDiffer lets changed code follow a journal while it sends the same kinds of message in the same order.
// A datagram must be the very same, since the recorded ones answer it.
func mayDiffer(e journal.Entry) bool { return e.To != msg.ClientOf(e.From, e.To).Address(msg.Socket) }

// readRecorded takes from a scenario's journal only what the scenario did, since its server and the driver
// make the rest again. From a player's it takes all but the renderer's inputs, up to the quit.
// An input is patient if its client had no command open when it came.
func readRecorded(j *recording.Journal) (*recorded, error) {
	kind := j.Header.Guests.Kind
	if kind != "" && kind != practice.GuestKind {
		return nil, fmt.Errorf("%s is of a run with %.40q guests, and what they sent is not in it", j.Name, kind)
	}
	r := &recorded{plan: plan{name: "recorded inputs", scripted: kind == practice.GuestKind}, leaving: -1}
	var open [len(msg.Clients)]int
	last := time.Duration(0)
	for e, err := range j.Entries() {
		if err != nil {
			return nil, err
		}
		who := msg.ClientOf(e.From, e.To)
		if e.Type == "Done" {
			open[who]--
		}
		if !e.IsInput() || e.From == msg.Render || r.scripted && e.From != who.Address(msg.Control) {
			continue
		}
		m, err := e.Input()
		if err != nil {
			return nil, fmt.Errorf("%s: %w", j.Name, err)
		}
		if m == (msg.Quit{}) && !r.scripted {
			break
		}
		in := input{Input: explore.Input{From: e.From, To: e.To, Message: m, Text: fmt.Sprintf("step %d, %s", e.Step, e.Name())}, patient: open[who] <= 0}
		if r.scripted {
			in.gap, last = e.Time-last, e.Time
		}
		if e.Type == "Command" {
			open[who]++
		}
		r.add(in, e.Step)
		if len(r.inputs) > maxRecordedInputs {
			return nil, fmt.Errorf("%s has more than %d inputs, which is too many to explore: record a shorter run", j.Name, maxRecordedInputs)
		}
	}
	if len(r.inputs) == 0 {
		return nil, fmt.Errorf("%s has no inputs to explore", j.Name)
	}
	r.finish()
	return r, nil
}

func (r *recorded) add(in input, step kernel.Step) {
	if m, ok := in.Message.(msg.LogOff); ok && m.Disconnect && !r.scripted {
		r.leaving = len(r.inputs)
	}
	r.inputs, r.steps = append(r.inputs, in), append(r.steps, step)
}

// finish fixes the inputs without which right code would fail too.
func (r *recorded) finish() {
	if r.leaving < 0 {
		r.leaving = len(r.inputs)
	}
	uses := slices.ContainsFunc(r.inputs, func(in input) bool {
		given, _ := in.Message.(msg.Command)
		return given.Command != nil && given.Command.Verb() == command.Use{}.Verb()
	})
	firstCommand := true
	for i := range r.inputs {
		in := &r.inputs[i]
		switch m := in.Message.(type) {
		case msg.Configure, msg.Overhear:
			in.Fixed = true
		case msg.Login, msg.Enter, msg.LogOff:
			in.Fixed = r.scripted
		case msg.Act:
			in.Fixed = m.Kind == msg.ActOpen || m.Kind == msg.ActNewPort || m.Disrupts || m.Kind == msg.ActCreate && uses
		case msg.Command:
			in.Fixed, firstCommand = r.scripted && firstCommand, false
		}
	}
}

// branch picks the last step that a schedule follows: often one shortly before the limit, where the race was.
func branch(random *rand.Rand, limit kernel.Step) kernel.Step {
	switch random.IntN(4) {
	case 0:
		return 0
	case 1:
		return kernel.Step(random.Uint64N(uint64(limit) + 1))
	}
	return limit - min(limit, kernel.Step(random.Uint64N(2<<random.IntN(11))))
}

// after returns the plan of a schedule that has followed the journal up to a step. With stay,
// a player does not log off, so that a hang which they gave up on has the time to show.
func (r *recorded) after(step kernel.Step, stay bool) *plan {
	first, _ := slices.BinarySearch(r.steps, step+1)
	end := len(r.inputs)
	if stay {
		end = max(first, r.leaving)
	}
	return &plan{name: r.name, scripted: r.scripted, inputs: r.inputs[first:end]}
}
