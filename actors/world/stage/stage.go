// Package stage gives bodies to what is shown: it borrows a model for each live
// object and moving static, animates it, makes it solid, and lists its parts
// for the renderer.
//
// The stage is derived, never told. On each Cast it looks at what is shown and
// makes its figures match, so no order of messages can leave a ghost on it.
package stage

import (
	"iter"

	"acdream/actors/msg"
	"acdream/actors/world/objects"
	"acdream/content/anim"
	"acdream/content/id"
	"acdream/content/landblock"
	"acdream/content/model"
	"acdream/content/physics"
	"acdream/content/place"
	"acdream/content/sky"
)

// MaxFigures is the most live objects that have a body at once, those of the
// nearest landblocks first. The rest are tracked, but not drawn or solid.
const MaxFigures = 4096

// Stage holds the figures.
type Stage struct {
	space    *physics.Space
	wardrobe wardrobe
	round    uint64

	figures  []*figure // nearest landblock first; a holder before what it holds
	previous []*figure
	struck   []*figure // blank, to be used again
	live     map[id.Object]*figure
	fixtures map[*landblock.Landblock][]*figure
	self     *figure
	cues     []cue
	sky      []skyScript
	scratch
}

// New returns an empty stage whose solid figures stand in space.
func New(space *physics.Space) *Stage {
	return &Stage{space: space, wardrobe: newWardrobe(), live: map[id.Object]*figure{}, fixtures: map[*landblock.Landblock][]*figure{}}
}

// Self is how the player's own figure stands. The avatar moves it, not the server.
type Self struct {
	Object   *objects.Object
	Kind     *objects.Kind
	Position place.Position
	State    anim.State
	Airborne bool
	Hidden   bool
}

// Cast makes the figures match the player, if there is one, and what stands in
// the given landblocks, which come nearest first.
func (s *Stage) Cast(self *Self, blocks []*landblock.Landblock, table *objects.Table) {
	s.round++
	s.previous, s.figures, s.self = s.figures, s.previous[:0], nil
	if self != nil {
		who := glanceAt(self.Object)
		who.kind = self.Kind
		s.self = s.castObject(who, nil, table)
		s.self.own, s.self.isOwn = *self, true
	}
	for _, next := range s.gather(blocks, table) {
		if len(s.figures) < MaxFigures && (self == nil || next.object != self.Object) {
			s.castObject(next, nil, table)
		}
	}
	for _, block := range blocks {
		for _, f := range s.fixturesOf(block) {
			s.enter(f)
		}
	}
	for _, f := range s.previous {
		if f.round != s.round {
			s.strike(f)
		}
	}
	clear(s.previous)
	for _, f := range s.figures {
		s.prepare(f)
	}
}

// Lead is Cast for when nothing but the player has changed since the last.
func (s *Stage) Lead(self *Self) {
	if s.self != nil && self != nil {
		s.self.own = *self
	}
}

// gather lists what stands in the landblocks, as far as there can be figures for it.
// Among a million, each object is a cache miss, and a loop this short lets them overlap.
func (s *Stage) gather(blocks []*landblock.Landblock, table *objects.Table) []glance {
	clear(s.gathered)
	s.gathered = s.gathered[:0]
	for _, block := range blocks {
		for o := range table.In(block.ID) {
			if len(s.gathered) > MaxFigures { // one may be the player
				return s.gathered
			}
			s.gathered = append(s.gathered, glanceAt(o))
		}
	}
	return s.gathered
}

func (s *Stage) enter(f *figure) {
	f.round = s.round
	s.figures = append(s.figures, f)
}

func (s *Stage) castObject(who glance, holder *figure, table *objects.Table) *figure {
	f, kind := s.live[who.guid], who.kind
	if f == nil || f.subject != who.subject {
		if last := len(s.struck) - 1; last >= 0 {
			f, s.struck = s.struck[last], s.struck[:last]
		} else {
			f = &figure{}
		}
		f.seed, s.live[who.guid] = uint64(who.guid), f
	}
	if f.wanted == nil || f.wanted.key != kind.ModelKey {
		s.want(f, kind.Model, kind.ModelKey)
	}
	f.glance, f.holder, f.isOwn, f.scale = who, holder, false, kind.Scale
	if !(f.scale > 0) {
		f.scale = 1
	}
	s.enter(f)
	if holder == nil {
		for held := range table.HeldBy(who.guid) {
			s.castObject(glanceAt(held), f, table).grip = held.Parent.Location
		}
	}
	return f
}

// fixturesOf returns the figures of a landblock's animated and scripted statics.
func (s *Stage) fixturesOf(block *landblock.Landblock) []*figure {
	figures, ok := s.fixtures[block]
	if ok || len(block.Lively) == 0 {
		return figures
	}
	for _, i := range block.Lively {
		p := &block.Placements[i]
		f := &figure{block: block, still: !p.Animated, scale: p.Scale, seed: uint64(block.ID)<<32 | uint64(i)}
		f.at = place.Position{Cell: max(p.Cell, block.ID.Cell(1)), Frame: p.Frame}
		f.was = f.at
		spec := model.Spec{Setup: id.Setup(p.Model)}
		s.want(f, spec, spec.Key())
		figures = append(figures, f)
	}
	s.fixtures[block] = figures
	return figures
}

// want borrows a figure's next model. The one that it wears stays until that is ready.
func (s *Stage) want(f *figure, spec model.Spec, key uint64) {
	next := s.wardrobe.borrow(spec, key)
	s.wardrobe.giveBack(f.wanted)
	f.wanted = next
}

func (s *Stage) strike(f *figure) {
	s.wardrobe.giveBack(f.wanted)
	s.wardrobe.giveBack(f.worn)
	s.wardrobe.giveBack(f.hiding)
	for _, effect := range f.effects {
		s.wardrobe.giveBack(effect)
	}
	s.removeSolid(f)
	if f.object == nil {
		delete(s.fixtures, f.block)
		return
	}
	if s.live[f.guid] == f {
		delete(s.live, f.guid)
	}
	*f = figure{pose: f.pose[:0], lastPose: f.lastPose[:0]}
	s.struck = append(s.struck, f)
}

// Clear strikes every figure, and drops every effect that has yet to play.
func (s *Stage) Clear() {
	s.Cast(nil, nil, nil)
	s.SetSky(&sky.State{})
	for _, c := range s.cues {
		s.wardrobe.giveBack(c.effect)
	}
	s.cues = nil
}

// Demands returns what the streamer must hear since the last call.
func (s *Stage) Demands() []msg.Message {
	demands := s.wardrobe.demands
	s.wardrobe.demands = nil
	return demands
}

// Ready takes in a model, and returns the Spec that was asked for, unless it is no longer wanted.
func (s *Stage) Ready(m msg.ModelReady) (model.Spec, bool) { return s.wardrobe.ready(m) }

// OwnModel returns the model that the player wears, or nil.
func (s *Stage) OwnModel() *model.Model {
	if s.self == nil {
		return nil
	}
	return s.self.model()
}

// Len returns the number of figures.
func (s *Stage) Len() int { return len(s.figures) }

// Find returns where a live object's figure stands, and its size as a server measures reach.
func (s *Stage) Find(guid id.Object) (at place.Position, extent physics.Extent, known bool) {
	f := s.live[guid]
	if f == nil {
		return place.Position{}, physics.Extent{}, false
	}
	return f.at, f.extent(), f.at.Cell != 0
}

// Body is a live object as it is drawn, before and after the tick.
type Body struct {
	GUID    id.Object
	Kind    *objects.Kind
	Was, At place.Position
	Size    physics.Size
}

// Bodies yields the live objects that are drawn and stand by themselves, but for the player.
func (s *Stage) Bodies() iter.Seq[Body] {
	return func(yield func(Body) bool) {
		for _, f := range s.figures {
			shown := f.object != nil && f.holder == nil && !f.isOwn && f.at.Cell != 0 && !f.hidden()
			if shown && !yield(Body{f.guid, f.kind, f.was, f.at, f.size()}) {
				return
			}
		}
	}
}
