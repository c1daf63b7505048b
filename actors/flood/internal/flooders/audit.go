package flooders

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"acdream/actors/msg"
	"acdream/content/id"
	"acdream/content/place"
	"acdream/net/server/realm"
)

// maxProblems is how many faults Tally describes. It counts them all.
const maxProblems = 10

// Tally is what an audit finds. When nothing is wrong, Sent is the sum of
// Shown, Parked, Deleted and Unseen.
type Tally struct {
	Sent    int `json:"sent"` // creates
	Shown   int `json:"shown"`
	Parked  int `json:"parked"`
	Deleted int `json:"deleted"`
	// Unseen counts live objects that a server had no reason to tell any client of.
	Unseen int `json:"unseen,omitzero"`

	Lost int `json:"lost"`
	// Duplicated counts objects that are there twice, or once when they should be gone.
	Duplicated int `json:"duplicated"`
	// Misplaced counts objects at a wrong position, or wrongly shown or parked.
	Misplaced int      `json:"misplaced"`
	Refused   int      `json:"refused"` // creates past the limit on live objects
	Problems  []string `json:"problems,omitzero"`
}

// Note describes a fault.
func (t *Tally) Note(problem string) {
	if len(t.Problems) < maxProblems {
		t.Problems = append(t.Problems, problem)
	}
}

func (t *Tally) fault(count *int, guid id.Object, what string) {
	*count++
	t.Note(fmt.Sprintf("object %v %s", guid, what))
}

// Err returns nil if nothing is wrong.
func (t *Tally) Err() error {
	if len(t.Problems) == 0 {
		return nil
	}
	return errors.New(fmt.Sprintf("the world does not match the ledgers: %d lost, %d duplicated, %d misplaced, %d refused\n  ",
		t.Lost, t.Duplicated, t.Misplaced, t.Refused) + strings.Join(t.Problems, "\n  "))
}

// Audit checks a world that the guests have flooded against their ledgers, object by object.
func (g *Group) Audit(census msg.Census) Tally {
	t := g.open()
	t.checkTable(census)
	for _, o := range census.Objects {
		switch e := g.entry(o.GUID); {
		case e == nil:
			t.fault(&t.Duplicated, o.GUID, "is there, and was never created")
		case !e.alive:
			t.fault(&t.Duplicated, o.GUID, "is there, and was deleted")
		case e.found:
			t.fault(&t.Duplicated, o.GUID, "is there twice")
		default:
			t.countFound(e, o)
			t.checkPlace(o, e.position())
		}
	}
	// Which creates were refused is not known, only how many.
	excused := census.Refused
	for guid := range g.unfound {
		excused--
		if excused < 0 {
			t.fault(&t.Lost, guid, "is lost")
		}
	}
	return t
}

// ClientState is one client of a server: what it has, and what the server believes that it has.
type ClientState struct {
	Self   id.Object
	Census msg.Census
	Known  []realm.Known // by guid
}

// AuditClients checks each client against the server's belief, and that against
// the ledgers. It also returns the first client at fault, or 0.
func (g *Group) AuditClients(clients []ClientState) (t Tally, atFault int) {
	t = g.open()
	for n, client := range clients {
		clean := len(t.Problems) == 0
		g.auditClient(&t, client)
		if clean && len(t.Problems) > 0 {
			atFault = n
		}
	}
	for range g.unfound {
		t.Unseen++
	}
	return t, atFault
}

func (g *Group) auditClient(t *Tally, client ClientState) {
	t.checkTable(client.Census)
	due := make(map[id.Object]place.Position, len(client.Known))
	for _, known := range client.Known {
		due[known.ID] = known.Position
	}
	for _, o := range client.Census.Objects {
		at, known := due[o.GUID]
		delete(due, o.GUID)
		switch e := g.entry(o.GUID); {
		case o.GUID == client.Self:
		case !known:
			t.fault(&t.Duplicated, o.GUID, "is there more often than the server believes")
		case e == nil: // another player
			t.checkPlace(o, at)
		case !e.alive:
			t.fault(&t.Duplicated, o.GUID, "is there, and was deleted")
		default:
			t.checkPlace(o, e.position())
			if !e.found {
				t.countFound(e, o)
			}
		}
	}
	for _, known := range client.Known {
		// What is out of view, a client may already have forgotten.
		if _, missing := due[known.ID]; missing && known.ForgetAt == 0 {
			client.Census.Refused--
			if client.Census.Refused < 0 {
				t.fault(&t.Lost, known.ID, "is lost")
			}
		}
	}
}

// open starts an audit.
func (g *Group) open() (t Tally) {
	for n := range g.flooders {
		f := &g.flooders[n]
		t.Sent, t.Deleted = t.Sent+f.created, t.Deleted+f.deleted
		for line := range f.ledger {
			f.ledger[line].found = false
		}
	}
	return t
}

// unfound yields the live objects that the audit has not met.
func (g *Group) unfound(yield func(id.Object) bool) {
	for n := range g.flooders {
		f := &g.flooders[n]
		for line, e := range f.ledger {
			if e.alive && !e.found && !yield(f.guid(line)) {
				return
			}
		}
	}
}

func (e *entry) position() (at place.Position) {
	at.Cell, at.Origin = e.cell, e.origin
	return at
}

func (t *Tally) countFound(e *entry, o msg.Counted) {
	e.found = true
	if o.Shown {
		t.Shown++
	} else {
		t.Parked++
	}
}

func (t *Tally) checkPlace(o msg.Counted, at place.Position) {
	if o.Cell != at.Cell || o.Origin != at.Origin {
		t.fault(&t.Misplaced, o.GUID, fmt.Sprintf("is at %v %v, and should be at %v %v", o.Cell, o.Origin, at.Cell, at.Origin))
	}
}

// checkTable checks that a world agrees with itself.
func (t *Tally) checkTable(census msg.Census) {
	t.Refused += census.Refused
	if census.Refused > 0 {
		t.Note(fmt.Sprintf("%d creates were refused, because the world had reached its limit on live objects", census.Refused))
	}
	parked := 0
	for _, o := range census.Objects {
		if !o.Shown {
			parked++
		}
		if !o.Indexed {
			t.fault(&t.Duplicated, o.GUID, "is listed in a landblock where it does not stand")
		}
		if _, loaded := slices.BinarySearch(census.Resident, o.Cell.Landblock()); o.Shown != loaded {
			t.fault(&t.Misplaced, o.GUID, fmt.Sprintf("has shown=%t in a landblock with loaded=%t", o.Shown, loaded))
		}
	}
	if census.Known != len(census.Objects) || census.Parked != parked {
		t.Note(fmt.Sprintf("the world counts %d objects with %d parked, and its landblocks list %d with %d parked",
			census.Known, census.Parked, len(census.Objects), parked))
	}
}
