package swarm

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"acdream/actors/msg"
	"acdream/content/id"
	"acdream/content/place"
	"acdream/net/server"
)

// maxProblems is how many faults Books describes. It counts them all.
const maxProblems = 10

// Books is what an audit finds. When nothing is wrong, Sent is the sum of
// Shown, Parked, Deleted and Unseen.
type Books struct {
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
func (b *Books) Note(problem string) {
	if len(b.Problems) < maxProblems {
		b.Problems = append(b.Problems, problem)
	}
}

func (b *Books) fault(count *int, guid id.Object, what string) {
	*count++
	b.Note(fmt.Sprintf("object %v %s", guid, what))
}

// Err returns nil if the books balance.
func (b *Books) Err() error {
	if len(b.Problems) == 0 {
		return nil
	}
	return errors.New(fmt.Sprintf("the books do not balance: %d lost, %d duplicated, %d misplaced, %d refused\n  ",
		b.Lost, b.Duplicated, b.Misplaced, b.Refused) + strings.Join(b.Problems, "\n  "))
}

// Audit checks a world that the guests have flooded against their ledgers, object by object.
func (s *Swarm) Audit(census msg.Census) Books {
	b := s.open()
	b.checkTable(census)
	for _, o := range census.Objects {
		switch e := s.entry(o.GUID); {
		case e == nil:
			b.fault(&b.Duplicated, o.GUID, "is there, and was never created")
		case !e.alive:
			b.fault(&b.Duplicated, o.GUID, "is there, and was deleted")
		case e.found:
			b.fault(&b.Duplicated, o.GUID, "is there twice")
		default:
			b.tally(e, o)
			b.checkPlace(o, e.position())
		}
	}
	// Which creates were refused is not known, only how many.
	excused := census.Refused
	for guid := range s.unfound {
		if excused--; excused < 0 {
			b.fault(&b.Lost, guid, "is lost")
		}
	}
	return b
}

// Witness is one client of a server: what it has, and what the server believes that it has.
type Witness struct {
	Self   id.Object
	Census msg.Census
	Known  []server.Known // by guid
}

// AuditClients checks each client against the server's belief, and that against
// the ledgers. It also returns the first client at fault, or 0.
func (s *Swarm) AuditClients(clients []Witness) (b Books, culprit int) {
	b = s.open()
	for n, client := range clients {
		clean := len(b.Problems) == 0
		if s.auditClient(&b, client); clean && len(b.Problems) > 0 {
			culprit = n
		}
	}
	for range s.unfound {
		b.Unseen++
	}
	return b, culprit
}

func (s *Swarm) auditClient(b *Books, client Witness) {
	b.checkTable(client.Census)
	due := make(map[id.Object]place.Position, len(client.Known))
	for _, known := range client.Known {
		due[known.ID] = known.Position
	}
	for _, o := range client.Census.Objects {
		at, known := due[o.GUID]
		delete(due, o.GUID)
		switch e := s.entry(o.GUID); {
		case o.GUID == client.Self:
		case !known:
			b.fault(&b.Duplicated, o.GUID, "is there more often than the server believes")
		case e == nil: // another player
			b.checkPlace(o, at)
		case !e.alive:
			b.fault(&b.Duplicated, o.GUID, "is there, and was deleted")
		default:
			b.checkPlace(o, e.position())
			if !e.found {
				b.tally(e, o)
			}
		}
	}
	for _, known := range client.Known {
		// What is out of view, a client may already have forgotten.
		if _, missing := due[known.ID]; missing && known.ForgetAt == 0 {
			if client.Census.Refused--; client.Census.Refused < 0 {
				b.fault(&b.Lost, known.ID, "is lost")
			}
		}
	}
}

// open starts an audit.
func (s *Swarm) open() (b Books) {
	for n := range s.flooders {
		f := &s.flooders[n]
		b.Sent, b.Deleted = b.Sent+f.created, b.Deleted+f.deleted
		for line := range f.ledger {
			f.ledger[line].found = false
		}
	}
	return b
}

// unfound yields the live objects that the audit has not met.
func (s *Swarm) unfound(yield func(id.Object) bool) {
	for n := range s.flooders {
		f := &s.flooders[n]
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

func (b *Books) tally(e *entry, o msg.Counted) {
	if e.found = true; o.Shown {
		b.Shown++
	} else {
		b.Parked++
	}
}

func (b *Books) checkPlace(o msg.Counted, at place.Position) {
	if o.Cell != at.Cell || o.Origin != at.Origin {
		b.fault(&b.Misplaced, o.GUID, fmt.Sprintf("is at %v %v, and should be at %v %v", o.Cell, o.Origin, at.Cell, at.Origin))
	}
}

// checkTable checks that a world agrees with itself.
func (b *Books) checkTable(census msg.Census) {
	if b.Refused += census.Refused; census.Refused > 0 {
		b.Note(fmt.Sprintf("%d creates were refused, because the world had reached its limit on live objects", census.Refused))
	}
	parked := 0
	for _, o := range census.Objects {
		if !o.Shown {
			parked++
		}
		if !o.Indexed {
			b.fault(&b.Duplicated, o.GUID, "is listed in a landblock where it does not stand")
		}
		if _, loaded := slices.BinarySearch(census.Resident, o.Cell.Landblock()); o.Shown != loaded {
			b.fault(&b.Misplaced, o.GUID, fmt.Sprintf("has shown=%t in a landblock with loaded=%t", o.Shown, loaded))
		}
	}
	if census.Known != len(census.Objects) || census.Parked != parked {
		b.Note(fmt.Sprintf("the world counts %d objects with %d parked, and its landblocks list %d with %d parked",
			census.Known, census.Parked, len(census.Objects), parked))
	}
}
