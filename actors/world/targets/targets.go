// Package targets is the feature for the things around the player: listing, selecting and using them.
package targets

import (
	"slices"

	"acdream/actors/command"
	"acdream/actors/runtime/kernel"
	"acdream/actors/view"
	"acdream/actors/world/feature"
)

// Feature implements feature.Feature.
type Feature struct {
	feature.Base
	turn int // counts the lines of sight that have been looked along again
}

func (*Feature) Handle(w feature.World, m kernel.Message) {
	if _, tick := m.(kernel.Tick); tick && w.Selected != 0 {
		if o := w.Objects.Get(w.Selected); o == nil || !w.Objects.Shown(o) && !w.Items.Has(o.GUID) {
			w.Selected = 0
		}
	}
}

func (*Feature) Plan(c command.Command) feature.Task {
	if c, ok := c.(command.Select); ok {
		return selection{target: c.Target}
	}
	return nil
}

func (f *Feature) Show(s *feature.State, v *view.View) {
	next := view.Targets{Selected: s.Selected, Origin: s.Avatar.Eye().Cell.Landblock()}
	if s.Trip == nil {
		next.Things = Things(s)
		f.screen(s.Land.Space, s.Avatar.Eye(), next.Things, v.Targets)
	}
	if last := v.Targets; last == nil || last.Selected != next.Selected || !slices.Equal(last.Things, next.Things) {
		v.Targets = &next
	}
}

type selection struct {
	feature.Simple
	target command.Target
}

func (t selection) Start(c feature.Call) feature.Status {
	if t.target == (command.Target{}) {
		c.Selected = 0
		return feature.Succeeded
	}
	o, status := c.Find(t.target, feature.InSight, feature.InPacks, feature.OnBody, feature.InOpenContainer)
	if o == nil {
		return status
	}
	c.Selected = o.GUID
	return feature.Succeeded
}
