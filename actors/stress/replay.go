package stress

import (
	"encoding/json"
	"fmt"

	"acdream/actors/cast"
	"acdream/actors/journal"
	"acdream/actors/kernel"
	"acdream/actors/msg"
	"acdream/actors/stress/swarm"
)

// GuestKind marks the journal of a direct flood. Its settings are a swarm.Plan.
const GuestKind = "flood"

// Rerun is the guests of a recorded run, built again for one replay.
type Rerun struct {
	Roles []kernel.Role
	// Books is nil until the replay has come to the flood's audit.
	Books *swarm.Books
	swarm *swarm.Swarm
}

// NewRerun returns the actors that a run had, with any flood actors among them.
// custom is as in Options, and may be nil.
func NewRerun(content *cast.Content, header journal.Header, custom func(n int) swarm.Behaviour) (*Rerun, error) {
	r := &Rerun{Roles: cast.Roles(content, header.Workers)}
	switch kind := header.Guests.Kind; kind {
	case "":
		return r, nil
	case GuestKind:
	default:
		return nil, fmt.Errorf("the run had guest actors of a kind that this build does not know: %.40q", kind)
	}
	var plan swarm.Plan
	err := json.Unmarshal(header.Guests.Settings, &plan)
	if err == nil {
		r.swarm, err = swarm.New(plan, content.DATs, custom)
	}
	if err != nil {
		return nil, fmt.Errorf("building the journal's flood actors: %w", err)
	}
	r.Roles = append(r.Roles, r.swarm.Roles()...)
	return r, nil
}

// Exit takes what the replay sends to the edges, and audits where the flood did.
func (r *Rerun) Exit(out kernel.Envelope) {
	if census, ok := out.Message.(msg.Census); ok && r.swarm != nil {
		r.Books = new(r.swarm.Audit(census))
	}
}
