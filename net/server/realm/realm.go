// Package realm is the game that the practice server hosts: objects, players, and the
// rules of what they see and do. It is as strict as ACE in what it sends, and when.
//
// It knows no transport, account or wall clock. Players' messages come in through
// Realm.Handle, time through Realm.Advance, and its own messages leave through Clients.
//
// All state is in the world, its objects and their timers, as plain data. Each feature is
// a file with a type that wraps the world and has no state of its own, such as chat or
// doors. To answer a new action, add such a file, and name its type in newFeatures.
package realm

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"time"

	"acdream/content/id"
	"acdream/content/record"
	"acdream/content/rules"
	"acdream/net/message"
)

// feature is a part of the game that answers some of the clients' messages.
type feature interface {
	// handle is given every message of a player in the world, and passes over what is not its own.
	handle(p *player, m message.Message)
}

// newFeatures lists the features, in the order in which each message reaches them.
func newFeatures(w *world) []feature {
	return []feature{
		presence{w},
		teleports{w},
		creates{w},
		approaches{w}, // before movement: a key ends a walk, and then moves the player
		stances{w},
		attacks{w},
		casting{w},
		monsters{w},
		use{w},
		moves{w},
		containers{w},
		vendors{w},
		crafts{w},
		books{w},
		appraisals{w},
		advancement{w},
		preferences{w},
		movement{w},
		recalls{w},
		chat{w},
		commands{w},
		questions{w},
		people{w},
		channels{w},
		fellowships{w},
		allegiances{w},
		houses{w},
		deeds{w},
		trades{w},
	}
}

// Config describes a realm. The zero value is a flat, empty world.
type Config struct {
	Name string
	// Notice, if set, is told to each player who enters.
	Notice     string
	Land       Land
	Population Population
	// Tables is the game's rules, and DATs has the records that those name. With neither, no character can be made.
	Tables *rules.Tables
	DATs   record.Source
	// LogOffDelay is how long a character stays in the world after asking to leave.
	LogOffDelay time.Duration
}

// Clients carries a realm's messages to its players, who are named by their characters' guids.
// It drops those for a player who has no client. It keeps no argument, and does not call
// a method that changes the realm.
type Clients interface {
	Send(to id.Object, m message.Message)
	// Broadcast is for a message that is the same for everyone: any but a numbered event.
	Broadcast(to []id.Object, m message.Message)
	// Left says that a character has left the world. Its client is to be sent no more of it.
	Left(character id.Object)
}

// Realm is one world. It belongs to one goroutine, and its methods act at the time of the last Advance.
type Realm struct {
	world    *world
	features []feature
}

// New returns a realm at time zero. It fails if an object of the population cannot be made.
func New(config Config, random *rand.Rand, clients Clients) (*Realm, error) {
	config.Name = cmp.Or(config.Name, "acdream")
	if config.Land == nil {
		config.Land = flatLand{}
	}
	config.Population.fillIn(config.Land)
	if err := checkPosition(config.Population.Start); err != nil {
		return nil, fmt.Errorf("the starting place: %w", err)
	}
	w := &world{
		config: config, rules: cmp.Or(config.Tables, rules.Least()), random: random, clients: clients,
		byID:         map[id.Object]*object{},
		blocks:       map[id.Landblock]*block{},
		lastID:       firstDynamicID - 1,
		nextInstance: map[id.Object]message.Sequence{},
		characters:   map[id.Object]*Character{},
		lastPlayer:   firstPlayerID - 1,
		kept:         map[id.Object]*object{},
		emptyDens:    map[uint64]emptyDen{},
		changed:      map[id.Object]bool{},
	}
	r := &Realm{world: w, features: newFeatures(w)}
	for _, o := range config.Population.Objects {
		if _, err := r.Create(o); err != nil {
			return nil, err
		}
	}
	return r, nil
}

// Name returns what the realm is called.
func (r *Realm) Name() string { return r.world.config.Name }

// Advance moves the world on to now.
func (r *Realm) Advance(now time.Duration) { r.world.advance(now) }

// Handle carries out what a character's client asks for, and reports whether
// the character may act: it is in the world, and is not on its way out.
func (r *Realm) Handle(character id.Object, m message.Message) bool {
	p := r.world.player(character)
	if p == nil || p.leaving {
		return false
	}
	for _, f := range r.features {
		f.handle(p, m)
	}
	return true
}
