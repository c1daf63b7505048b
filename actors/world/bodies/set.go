// Package bodies gives a body to each live object and moving static that is shown: it
// acquires its model, animates it, makes it solid, and lists its parts for the renderer.
//
// Nothing tells it that an object has come or gone. On each Sync it looks at what is
// shown and makes the bodies match, so no order of messages can leave a ghost.
package bodies

import (
	"iter"

	"acdream/net/message"

	"acdream/actors/msg"
	"acdream/actors/runtime/kernel"
	"acdream/actors/world/objects"
	"acdream/content/anim"
	"acdream/content/id"
	"acdream/content/landblock"
	"acdream/content/model"
	"acdream/content/physics"
	"acdream/content/place"
	"acdream/content/rules"
	"acdream/content/sky"
)

// Max is the most live objects that have a body at once, the nearest first.
// The rest are tracked, but not drawn or solid.
const Max = 4096

// Set holds the bodies.
type Set struct {
	// Unwatched is as in msg.Configure.
	Unwatched bool

	ear    place.Position
	noises []Noise

	space  *physics.Space
	models models
	round  uint64

	all      []*body // a holder before what it holds
	previous []*body
	live     map[id.Object]*body
	statics  map[blockKey][]*body
	self     *body
	pending  []pendingEffect
	sky      []skyScript
	searched int // how far the search of a crowd has got
	scratch
}

// blockKey tells a landblock from another, and from itself with other content.
type blockKey struct {
	id   id.Landblock
	hash uint64
}

// New returns an empty Set whose solid bodies stand in space.
func New(space *physics.Space) *Set {
	return &Set{space: space, models: newModels(), live: map[id.Object]*body{}, statics: map[blockKey][]*body{}}
}

// Self is how the player's own body stands. The avatar moves it, not the server.
type Self struct {
	Object   *objects.Object
	Position place.Position
	State    anim.State
	Airborne bool
	Hidden   bool
}

// Sync makes the bodies match the player, if there is one, and what stands in
// the given landblocks, which come nearest first.
func (s *Set) Sync(self *Self, blocks []*landblock.Landblock, table *objects.Table) {
	s.round++
	s.previous, s.all, s.self = s.all, s.previous[:0], nil
	if self != nil {
		s.self = s.syncObject(self.Object, nil, table)
		s.self.own, s.self.isOwn = *self, true
	}
	for o := range s.choose(blocks, table) {
		if len(s.all) >= s.most() {
			break
		}
		if self == nil || o.GUID != self.Object.GUID {
			s.syncObject(o, nil, table)
		}
	}
	for _, block := range blocks {
		for _, b := range s.staticsOf(block) {
			s.keep(b)
		}
	}
	for _, b := range s.previous {
		if b.round != s.round {
			s.remove(b)
		}
	}
	clear(s.previous)
	for _, b := range s.all {
		s.prepare(b)
	}
}

// SyncSelf is Sync for when nothing but the player has changed since the last.
func (s *Set) SyncSelf(self *Self) {
	if s.self != nil && self != nil {
		s.self.own = *self
	}
}

func (s *Set) keep(b *body) {
	b.round = s.round
	s.all = append(s.all, b)
}

func (s *Set) syncObject(o *objects.Object, holder *body, table *objects.Table) *body {
	b, kind := s.live[o.GUID], o.Kind
	if b == nil || b.object.Serial != o.Serial {
		b = &body{live: true, seed: uint64(o.GUID)}
		s.live[o.GUID] = b
	}
	if b.wanted == nil || b.wanted.key != kind.ModelKey {
		s.want(b, kind.Model, kind.ModelKey)
	}
	b.object, b.holder, b.isOwn, b.scale = *o, holder, false, kind.Scale
	if !(b.scale > 0) {
		b.scale = 1
	}
	s.keep(b)
	if holder == nil {
		for held := range table.HeldBy(o.GUID) {
			s.syncObject(held, b, table)
		}
	}
	return b
}

// staticsOf returns the bodies of a landblock's animated and scripted statics.
func (s *Set) staticsOf(block *landblock.Landblock) []*body {
	key := blockKey{block.ID, block.Hash}
	bodies, ok := s.statics[key]
	if ok || len(block.Lively) == 0 {
		return bodies
	}
	for _, i := range block.Lively {
		p := &block.Placements[i]
		b := &body{block: key, still: !p.Animated, scale: p.Scale, seed: uint64(block.ID)<<32 | uint64(i)}
		b.at = place.Position{Cell: max(p.Cell, block.ID.Cell(1)), Frame: p.Frame}
		b.was, b.staticKey = b.at, p.StaticKey(i)
		spec := model.Spec{Setup: id.Setup(p.Model)}
		s.want(b, spec, spec.Key())
		bodies = append(bodies, b)
	}
	s.statics[key] = bodies
	return bodies
}

// want acquires a body's next model. The current one stays until that is ready.
func (s *Set) want(b *body, spec model.Spec, key uint64) {
	next := s.models.acquire(spec, key)
	s.models.release(b.wanted)
	b.wanted = next
}

func (s *Set) remove(b *body) {
	s.models.release(b.wanted)
	s.models.release(b.current)
	s.models.release(b.hiding)
	for _, effect := range b.effects {
		s.models.release(effect)
	}
	s.removeSolid(b)
	if !b.live {
		delete(s.statics, b.block)
		return
	}
	if s.live[b.object.GUID].round != s.round { // or a later life of the guid has its place
		delete(s.live, b.object.GUID)
	}
}

// Clear removes every body, and drops every effect that has yet to play.
func (s *Set) Clear() {
	s.Sync(nil, nil, nil)
	s.SetSky(&sky.State{})
	for _, c := range s.pending {
		s.models.release(c.effect)
	}
	s.pending = nil
}

// Demands returns what the streamer must hear since the last call.
func (s *Set) Demands() []kernel.Message {
	demands := s.models.demands
	s.models.demands = nil
	return demands
}

// Ready takes in a model, and returns the Spec that was asked for, unless it is no longer wanted.
func (s *Set) Ready(m msg.ModelReady) (model.Spec, bool) { return s.models.ready(m) }

// OwnModel returns the player's model, or nil.
func (s *Set) OwnModel() *model.Model {
	if s.self == nil {
		return nil
	}
	return s.self.model()
}

// Len returns the number of bodies.
func (s *Set) Len() int { return len(s.all) }

// Find returns where a live object's body stands, and its size as a server measures reach.
func (s *Set) Find(guid id.Object) (at place.Position, extent rules.Extent, known bool) {
	b := s.live[guid]
	if b == nil {
		return place.Position{}, rules.Extent{}, false
	}
	return b.at, b.extent(), b.at.Cell != 0
}

// Standing is a live object as it is drawn, before and after the tick.
type Standing struct {
	GUID    id.Object
	Kind    *objects.Kind
	Was, At place.Position
	Size    physics.Size
	Dead    bool
}

// Standing yields the live objects that are drawn and stand by themselves, but for the player and missiles.
func (s *Set) Standing() iter.Seq[Standing] {
	return func(yield func(Standing) bool) {
		for _, b := range s.all {
			shown := b.live && b.holder == nil && !b.isOwn && b.at.Cell != 0 && !b.hidden() && b.object.State&message.StateMissile == 0
			if shown && !yield(Standing{b.object.GUID, b.object.Kind, b.was, b.at, b.size(), b.object.Dead()}) {
				return
			}
		}
	}
}

func (s *Set) most() int {
	if s.Unwatched {
		return 48
	}
	return Max
}
