package realm

import (
	"math/rand/v2"
	"time"

	"acdream/content/id"
	"acdream/content/rules"
	"acdream/content/sky"
	"acdream/net/message"
	"acdream/net/server/internal/timers"
)

// world is the state that the features share. It keeps their time and sends their messages.
type world struct {
	config  Config
	rules   *rules.Tables
	random  *rand.Rand
	clients Clients
	timers  timers.Queue[timer]

	byID       map[id.Object]*object
	blocks     map[id.Landblock]*block
	lastID     id.Object
	lastSerial uint64
	// nextInstance is for each guid that a caller chose and has deleted.
	nextInstance map[id.Object]message.Sequence

	characters map[id.Object]*Character
	lastPlayer id.Object
	changed    map[id.Object]bool  // of the characters
	players    []*player           // in order of entry
	emptyDens  map[uint64]emptyDen // by the serial of the monster that died
	fogColour  sky.Fog

	// kept is the objects of the Surroundings: all that may hold items with no character, enchanted monsters and summoned portals.
	kept        map[id.Object]*object
	keptChanged bool // perhaps
	// savedFixed and savedPresent are the Surroundings as last saved, with times counted from zero and from then.
	savedFixed, savedPresent Surroundings

	audience []id.Object // kept between broadcasts for its memory
}

// ref names an object, and no later one that has the same guid. The zero ref names none.
type ref struct {
	id     id.Object
	serial uint64
}

func (o *object) ref() ref { return ref{o.ID, o.serial} }

// lookUp returns nil for an object that has gone.
func (w *world) lookUp(r ref) *object {
	if o := w.byID[r.id]; o != nil && o.serial == r.serial {
		return o
	}
	return nil
}

// player returns nil for a character that is not in the world.
func (w *world) player(character id.Object) *player {
	if o := w.byID[character]; o != nil {
		return o.player
	}
	return nil
}

// event is what happens to an object at a later time. So that it can be saved,
// it is a struct with no pointer or function, and names other objects by ref.
type event interface{ happen(w *world, o *object) }

type timer struct {
	subject ref    // zero for an event of the whole world
	plan    uint64 // unless zero, the subject's plan when the timer was set
	event   event
}

func (w *world) now() time.Duration { return w.timers.Now() }

// after has an event happen to an object, unless that has gone by then.
func (w *world) after(delay time.Duration, o *object, e event) {
	w.timers.After(delay, timer{subject: o.ref(), event: e})
}

// plan is after for what an object does next. It cancels the object's last plan.
func (w *world) plan(delay time.Duration, o *object, e event) {
	o.cancelPlan()
	w.timers.After(delay, timer{o.ref(), o.plan, e})
}

func (o *object) cancelPlan() { o.plan++ }

func (w *world) advance(now time.Duration) {
	for t := range w.timers.Advance(now) {
		w.fire(t)
	}
}

func (w *world) fire(t timer) {
	if o := w.lookUp(t.subject); t.subject == (ref{}) || o != nil && (t.plan == 0 || t.plan == o.plan) {
		t.event.happen(w, o)
	}
}

// between returns a random time from least up to most.
func (w *world) between(least, most time.Duration) time.Duration {
	return least + time.Duration(w.random.Int64N(int64(most-least)))
}
