package visibility

import (
	"slices"
	"time"

	"acdream/actors/world/objects"
	"acdream/content/id"
	"acdream/content/rules"
	"acdream/net/message"
)

// Objects that left view together and came back together share their fate: the
// server has forgotten all of them or none. Near the 25 s mark the clock cannot
// say which, so the evidence does:
//
//   - One of them is created again: it had forgotten them.
//   - It does not answer a question about one, which therefore has gone, and yet no
//     delete came: it had forgotten them.
//   - It answers about a witness, a thing that cannot have walked off and is near
//     enough to have been created again: it knows them.
//
// The last question is about the player, which it always answers. Answers come
// in order, so that one ends the wait however slow the connection is.

const (
	// CreateDelay is how long after a teleport ACE's creates have all been sent. It holds them back for a second.
	CreateDelay = 1200 * time.Millisecond
	// answerPatience is for a server that does not answer such questions at all.
	answerPatience = 15 * time.Second
	// witnessRange is safely within the 112.5 m at which ACE sends an object.
	witnessRange = 100
	maxQuestions = 64 // about one doubt
)

// doubtID numbers a doubt, from 1.
type doubtID uint64

type doubt struct {
	id      doubtID
	at      time.Duration // when it arose
	away    time.Duration // how long its objects were out of view
	objects []id.Object
	witness int // how many of the objects are witnesses; those come first
	asked   bool
	silent  []id.Object // asked about, with no answer yet
}

type doubts struct {
	open      []doubt // oldest first
	doubted   map[id.Object]doubtID
	lastDoubt doubtID
	asking    bool
	askedAt   time.Duration
}

// Unsure reports whether the server has yet to be asked about some objects, or to answer.
func (d *doubts) Unsure() bool { return len(d.open) > 0 || d.asking }

func (d *doubts) begin(now, away time.Duration) *doubt {
	d.lastDoubt++
	d.open = append(d.open, doubt{id: d.lastDoubt, at: now, away: away})
	return &d.open[len(d.open)-1]
}

func (d *doubts) add(to *doubt, guid id.Object, witness bool) {
	d.doubted[guid], to.objects = to.id, append(to.objects, guid)
	if witness {
		to.objects[len(to.objects)-1], to.objects[to.witness] = to.objects[to.witness], guid
		to.witness++
	}
}

// doubt puts in question an object that has come back into view after so long away.
func (t *Tracker) doubt(now, away time.Duration, o *objects.Object) {
	way := o.Position.In(t.viewer.Cell.Landblock()).Origin.Sub(t.viewer.Origin)
	way.Z = 0
	witness := way.Len() <= witnessRange && o.Kind.Type&rules.ItemCreature == 0
	if i := slices.IndexFunc(t.open, func(d doubt) bool { return d.at == now && d.away == away }); i >= 0 {
		t.add(&t.open[i], o.GUID, witness)
	} else {
		t.add(t.begin(now, away), o.GUID, witness)
	}
}

// suspect puts in question an object whose delete came before its create. Mostly
// it has gone, but ACE also shows a cloaked player with those two messages.
// A great many at once have simply gone.
func (t *Tracker) suspect(now time.Duration, guid id.Object) {
	if len(t.open) < maxQuestions {
		t.add(t.begin(now-CreateDelay, surelyForgotten), guid, true)
	}
}

// Questions returns what to ask the server now.
func (t *Tracker) Questions(now time.Duration, rooms Rooms) (questions []message.Message) {
	if t.asking && now-t.askedAt >= answerPatience {
		t.asking = false
		t.Guess(now, rooms)
	}
	if t.asking {
		return nil
	}
	for i := range t.open {
		d := &t.open[i]
		if now-d.at < CreateDelay {
			continue
		}
		d.asked, d.silent = true, slices.Clone(d.objects[:min(len(d.objects), maxQuestions)])
		for _, guid := range d.silent {
			questions = append(questions, &message.AskAppearance{Object: guid})
		}
	}
	if len(questions) == 0 {
		return nil
	}
	t.asking, t.askedAt = true, now
	return append(questions, &message.AskAppearance{Object: t.player})
}

// Guess ends by the clock the doubts that are due, where there is no server to ask.
func (t *Tracker) Guess(now time.Duration, rooms Rooms) {
	for _, d := range slices.Clone(t.open) {
		if now-d.at >= CreateDelay {
			t.resolve(now, d.id, d.away < likelyForgotten, rooms)
		}
	}
}

// answered takes an object's appearance as an answer, and reports whether it is one.
func (t *Tracker) answered(now time.Duration, guid id.Object, rooms Rooms) bool {
	if guid == t.player && t.asking {
		t.asking = false
		for _, d := range slices.Clone(t.open) {
			if d.asked {
				t.resolve(now, d.id, t.stillKnows(d), rooms)
			}
		}
		return true
	}
	i := t.indexOf(t.doubted[guid])
	if i >= 0 {
		t.open[i].silent = slices.DeleteFunc(t.open[i].silent, func(o id.Object) bool { return o == guid })
	}
	return i >= 0
}

// stillKnows weighs the answers to a doubt. An object that has since been deleted or picked up says nothing.
func (d *doubts) stillKnows(q doubt) bool {
	counts := func(guid id.Object) bool { return d.doubted[guid] == q.id }
	if slices.ContainsFunc(q.silent, counts) {
		return false
	}
	return slices.ContainsFunc(q.objects[:min(q.witness, maxQuestions)], counts) || q.away < likelyForgotten
}

func (d *doubts) indexOf(which doubtID) int {
	return slices.IndexFunc(d.open, func(q doubt) bool { return q.id == which })
}

// resolve ends a doubt: the server knows its objects, or has forgotten them.
func (t *Tracker) resolve(now time.Duration, which doubtID, known bool, rooms Rooms) {
	doubtedKnown.ReachIf(known)
	doubtedForgotten.ReachIf(!known)
	i := t.indexOf(which)
	guids := t.open[i].objects
	t.open = slices.Delete(t.open, i, i+1)
	for _, guid := range guids {
		if t.doubted[guid] != which {
			continue
		}
		delete(t.doubted, guid)
		switch o := t.find(guid); {
		case o == nil:
		case !known:
			t.forget(o)
			delete(t.leftAt, guid)
		case t.known.Get(guid) == nil:
			t.revive(o)
			t.objectMoved(now, o, rooms)
		}
	}
}
