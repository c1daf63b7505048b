package landblock

import (
	"cmp"
	"errors"
	"fmt"
	"iter"

	"acdream/content/dat"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/physics"
	"acdream/content/record"
	"acdream/content/scenery"
)

// assembly is a landblock in the making.
type assembly struct {
	*Landblock
	loader   *Loader
	arrival  geom.Vec3 // the point of Arrival
	plan     physics.Plan
	reported map[id.Record]bool
}

// addContents finds out whether the landblock is sealed and, if it is near, adds
// all that stands in it.
func (a *assembly) addContents(land *record.LandBlock) error {
	info, err := a.info(land)
	if err != nil {
		return err
	}
	cells, err := a.loader.source.Cells(a.ID)
	if err != nil {
		return err
	}
	a.Sealed = maySeal(a.ID, land) && len(cells) > 0 && len(info.Buildings) == 0
	if a.Detail != Near {
		return nil
	}

	a.plan = physics.Plan{ID: a.ID, Terrain: a.Terrain, Sealed: a.Sealed, Statics: a.loader.statics[:0]}
	a.Placements = a.loader.placements[:0]
	for _, s := range info.Statics {
		a.place(Placement{Role: Static, Model: s.Model, Frame: s.Frame, Scale: 1})
	}
	for _, r := range info.Restrictions {
		a.guard(r.Cell, r.Object)
	}
	for _, b := range info.Buildings {
		a.place(Placement{Role: Building, Model: b.Model, Frame: b.Frame, Scale: 1})
	}
	if !a.Sealed {
		for c := range a.scenery(info) {
			if c.Verdict == scenery.Placed {
				a.place(Placement{Role: Scenery, Model: c.Model, Frame: c.Frame, Scale: c.Scale})
			}
		}
	}
	a.Cells, a.plan.Cells = make([]Cell, 0, len(cells)), make([]physics.CellPlan, 0, len(cells))
	for _, cell := range cells {
		if err := a.addCell(cell); err != nil {
			a.report(cell.Record(), err)
		}
	}
	a.Collision = physics.NewBlock(a.plan)
	a.loader.placements, a.loader.statics = a.Placements, a.plan.Statics
	a.Placements = append([]Placement(nil), a.Placements...)
	return nil
}

// guard puts a cell behind a house's barrier, unless house is zero.
func (a *assembly) guard(cell id.Cell, house id.Object) {
	if house != 0 {
		a.plan.Barriers = append(a.plan.Barriers, physics.Barrier{Cell: a.ID.Cell(cell.Index()), House: house})
	}
}

// info returns an empty LandBlockInfo where there is none.
func (a *assembly) info(land *record.LandBlock) (*record.LandBlockInfo, error) {
	if land.HasInfo {
		info, err := record.ReadLandBlockInfo(a.loader.source, a.ID)
		if !errors.Is(err, dat.ErrNotFound) {
			return info, err
		}
		a.report(a.ID.Info(), err)
	}
	return &record.LandBlockInfo{}, nil
}

func (a *assembly) scenery(info *record.LandBlockInfo) iter.Seq[scenery.Candidate] {
	return scenery.Candidates(a.loader.region, a, scenery.Site{Block: a.ID, Terrain: a.Terrain, Buildings: info.Buildings})
}

func (a *assembly) report(what id.Record, err error) {
	if a.reported == nil {
		a.reported = map[id.Record]bool{}
	}
	if !a.reported[what] {
		a.reported[what] = true
		a.Problems = append(a.Problems, Problem{what, err.Error()})
	}
}

// place completes a placement from its model, and adds it.
func (a *assembly) place(p Placement) {
	if !p.Frame.Finite() || !geom.Finite(p.Scale) {
		a.report(p.Model.Record(), fmt.Errorf("landblock %v puts model %v at a position that is not a number", a.ID, p.Model))
		return
	}
	m := a.loader.model(p.Model)
	if len(a.Placements)+len(a.Lights)+len(m.lights) >= maxPlacements {
		a.report(a.ID.Terrain(), dat.Corruptf("landblock %v has over %d models and lights", a.ID, maxPlacements))
		return
	}
	for _, f := range m.faults {
		a.report(f.record, f.err)
	}
	p.Mesh, p.Animated, p.Scripted, p.Frame.Rotation = m.mesh, m.animated, m.scripted, p.Frame.Rotation.Unit()
	if p.Animated || p.Scripted {
		a.Lively = append(a.Lively, int32(len(a.Placements)))
	}
	a.Placements = append(a.Placements, p)
	for _, light := range m.lights {
		a.Lights = append(a.Lights, lightOf(light, p))
	}
	if m.shape.Solid() {
		static := physics.Static{Shape: m.shape, Frame: p.Frame, Scale: cmp.Or(m.finalScale, p.Scale), Cell: p.Cell, Shell: p.Role == Building}
		static.Key = p.StaticKey(int32(len(a.Placements) - 1))
		a.plan.Statics = append(a.plan.Statics, static)
	}
}

// StaticKey returns the [physics.Static.Key] of the placement at an index. Only one that
// is Animated has a key, and not a building, whose rooms stay where they are.
func (p *Placement) StaticKey(index int32) int32 {
	if !p.Animated || p.Role == Building {
		return 0
	}
	return index + 1
}

// Scene implements [scenery.Library].
func (a *assembly) Scene(which id.Scene) *record.Scene {
	scene := a.loader.scenes.Load(which, func(which id.Scene) outcome[record.Scene] {
		return outcomeOf(record.ReadScene(a.loader.source, which))
	})
	if scene.err != nil {
		a.report(which.Record(), scene.err)
	}
	return scene.value
}

// Footprint implements [scenery.Library].
func (a *assembly) Footprint(which id.Model) scenery.Footprint {
	return a.loader.model(which).footprint
}
