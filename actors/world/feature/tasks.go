package feature

import (
	"slices"
	"time"

	"acdream/actors/command"
	"acdream/actors/runtime/kernel"
	"acdream/actors/view"
)

// stuckAfter is how long an InWorldUnlessStuck task waits for portal space to end.
const stuckAfter = 10 * time.Second

// taskID numbers the tasks from 1. Whoever gives commands may use one command.ID twice.
type taskID uint64

// Tasks runs the commands. Each ends once, with a view.Done. The zero Tasks is empty.
type Tasks struct {
	open []openTask // oldest first
	last taskID
}

type openTask struct {
	Task
	id      taskID
	command command.ID
	since   time.Duration // when it came, and then when it started
	started bool
	ended   bool
}

// Len returns the number of commands that have yet to end.
func (t *Tasks) Len() int { return len(t.open) }

// Add takes a task, which the next Poll may start.
func (t *Tasks) Add(s *State, id command.ID, task Task) {
	t.last++
	t.open = append(t.open, openTask{Task: task, id: t.last, command: id, since: s.Awake})
}

// Poll starts what can start, and ends what has come about. m is the message that World has just had.
func (t *Tasks) Poll(w World, m kernel.Message) {
	turnWaits := false
	for i := range t.open {
		task := &t.open[i]
		if status := task.advance(w, m, turnWaits); status.Ended {
			task.ended = true
			w.requests.abandon(task.id)
			w.Emit(view.Done{ID: task.command, Result: status.Result})
		}
		turnWaits = turnWaits || !task.started && task.Timing(w.State) == InWorldUnlessStuck
	}
	t.open = slices.DeleteFunc(t.open, func(task openTask) bool { return task.ended })
}

func (t *openTask) advance(w World, m kernel.Message, turnWaits bool) Status {
	if w.Quit {
		return Fail(command.Cancelled, "the client is shutting down")
	}
	if !t.started {
		if !t.mayStart(w.State, turnWaits) {
			return Running
		}
		t.started, t.since = true, w.Awake
		if status := t.Start(Call{World: w, task: t.id}); status.Ended {
			return status
		}
	}
	return t.Poll(Call{World: w, Age: w.Awake - t.since, task: t.id}, m)
}

func (t *openTask) mayStart(s *State, turnWaits bool) bool {
	switch timing := t.Timing(s); {
	case s.InWorld() || timing == Anytime:
		return true
	case !s.Online() || s.Self() == nil:
		return false
	case timing == InTurn:
		return !turnWaits
	default:
		return timing == InPortalSpace || timing == InWorldUnlessStuck && s.Awake-t.since >= stuckAfter
	}
}
