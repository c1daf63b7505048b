package runner

import (
	"encoding/json"
	"fmt"

	"acdream/actors/practice"

	"acdream/actors/flood/internal/flooders"
	"acdream/actors/msg"
	"acdream/actors/recording"
	"acdream/actors/roles"
	"acdream/actors/runtime/kernel"
)

// GuestKind marks the journal of a direct flood. Its settings are a flooders.Plan.
const GuestKind = "flood"

// Rerun is the guests of a recorded run, built again for one replay.
type Rerun struct {
	Roles []kernel.Role
	// Tally is nil until the replay has come to the flood's audit.
	Tally *flooders.Tally
	group *flooders.Group
}

// NewRerun returns the actors that a run had, with any flood actors among them.
// custom is as in Options, and may be nil.
func NewRerun(content *roles.Content, header recording.Header, custom func(n int) flooders.Behaviour) (*Rerun, error) {
	all, err := practice.RolesOf(content, header)
	if err != nil {
		return nil, err
	}
	r := &Rerun{Roles: all}
	switch kind := header.Guests.Kind; kind {
	case "", practice.GuestKind:
		return r, nil
	case GuestKind:
	default:
		return nil, fmt.Errorf("the run had guest actors of a kind that this build does not know: %.40q", kind)
	}
	var plan flooders.Plan
	err = json.Unmarshal(header.Guests.Settings, &plan)
	if err == nil {
		r.group, err = flooders.New(plan, content.DATs, custom)
	}
	if err != nil {
		return nil, fmt.Errorf("building the journal's flood actors: %w", err)
	}
	r.Roles = append(r.Roles, r.group.Roles()...)
	return r, nil
}

// Exit takes what the replay sends to the edges, and audits where the flood did.
func (r *Rerun) Exit(out kernel.Envelope) {
	if census, ok := out.Message.(msg.Census); ok && r.group != nil {
		r.Tally = new(r.group.Audit(census))
	}
}
