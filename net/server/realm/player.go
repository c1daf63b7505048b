package realm

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"acdream/content/id"
	"acdream/content/place"
	"acdream/content/rules"
	"acdream/net/message"
)

// ErrNotInWorld means that no character in the world has a name.
var ErrNotInWorld = errors.New("not in the world")

// The physics flags of whatever walks, and of a player in portal space.
const (
	stateWalking  = message.StateReportCollisions | message.StateGravity | message.StateEdgeSlide
	stateInPortal = message.StateHidden | message.StateIgnoreCollisions | message.StateGravity | message.StateEdgeSlide
)

// player is a character in the world.
type player struct {
	*object
	character *Character
	knowledge
	delayed delayedCreates

	airborne, leaving, recalling bool
	approaching                  ref             // what it is on its way to
	errand                       message.Message // and what it asked for there
	viewing                      ref             // the container that it has open
	series                       series
	casting, dead                bool
	safeUntil                    time.Duration
	watching                     id.Object // whose health it is told of
	question                     question
	away, watchesFellows         bool
	awayWords                    string
	fellowship                   *fellowship
	bargain                      bargain
	shortcuts                    [shortcutCount]id.Object
}

func (p *player) inPortal() bool { return p.State&message.StateHidden != 0 }

func (p *player) runRate(tables *rules.Tables) float32 {
	return tables.Mobility(&p.character.Stats).RunRate()
}

// Player is what the realm holds true of a character in the world.
type Player struct {
	ID       id.Object
	Position place.Position
	// InPortal is set from entry or a teleport until the client's LoginComplete.
	InPortal bool
	// Leaving is set from a log-off until the character has gone.
	Leaving bool
}

// Player returns the character with a name, in any letter case, if it is in the world.
func (r *Realm) Player(name string) (Player, bool) {
	p, err := r.world.playerNamed(name)
	if err != nil {
		return Player{}, false
	}
	return Player{p.ID, p.Position, p.inPortal(), p.leaving}, true
}

func (w *world) playerNamed(name string) (*player, error) {
	for _, p := range w.players {
		if strings.EqualFold(p.Name, name) {
			return p, nil
		}
	}
	return nil, fmt.Errorf("%q is %w", name, ErrNotInWorld)
}
