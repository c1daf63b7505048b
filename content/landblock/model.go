package landblock

import (
	"fmt"
	"slices"

	"acdream/content/asset"
	"acdream/content/dat"
	"acdream/content/id"
	"acdream/content/particle"
	"acdream/content/physics"
	"acdream/content/record"
	"acdream/content/scenery"
)

// model is what a landblock needs to know of a GfxObj or a Setup.
type model struct {
	mesh               asset.Key
	shape              *physics.Shape
	joints             *joints // nil unless the parts of a Setup are solid
	footprint          scenery.Footprint
	lights             []record.Light
	animated, scripted bool
	finalScale         float32 // that its script gives it, or zero
	faults             []fault
}

// joints is what a live object needs to collide in any pose. Most Setups are only
// ever statics, so the shape is made when it is first asked for.
type joints struct {
	setup *record.Setup
	parts []*record.Shape
	shape *physics.Shape
}

func (m *model) liveShape() *physics.Shape {
	j := m.joints
	if j == nil {
		return m.shape
	}
	if j.shape == nil {
		j.shape = physics.NewJointedShape(j.setup, j.parts)
	}
	return j.shape
}

type fault struct {
	record id.Record
	err    error
}

func (l *Loader) model(which id.Model) *model { return l.models.Load(which, l.readModel) }

// readModel goes by the id alone. Trying the Setup parser on a GfxObj would take
// its vertices for counts.
func (l *Loader) readModel(which id.Model) *model {
	m := &model{mesh: meshOf(which)}
	var err error
	switch gfxObj, setup := record.SplitModel(which); {
	case setup != 0:
		err = l.readSetup(m, setup)
	case gfxObj != 0:
		part := l.part(gfxObj)
		err = part.err
		if err == nil && len(part.value.PhysicsBSP) > 0 {
			m.shape = physics.NewShape(part.value)
			m.footprint = scenery.Footprint{part.value.PhysicsBSP[0].Sphere}
		}
	default:
		err = fmt.Errorf("model %v is neither a GfxObj nor a Setup: %w", which, dat.ErrNotFound)
	}
	if err != nil {
		m.faults = append(m.faults, fault{which.Record(), err})
	}
	return m
}

func (l *Loader) readSetup(m *model, which id.Setup) error {
	setup, err := record.ReadSetup(l.source, which)
	if err != nil {
		return err
	}
	parts, err := l.readParts(m, which, setup.Parts)
	if err != nil {
		return err
	}
	hasPhysicsTree := slices.ContainsFunc(parts, func(part *record.Shape) bool { return part != nil && len(part.PhysicsBSP) > 0 })
	m.shape, m.footprint = physics.NewSetupShape(setup, parts), scenery.SetupFootprint(setup, hasPhysicsTree)
	if hasPhysicsTree {
		m.joints = &joints{setup: setup, parts: parts}
	}
	m.lights, m.animated, m.scripted = setup.Lights, setup.Animation != 0, setup.Script != 0
	if m.scripted {
		// Its faults are reported by whoever plays it.
		script := particle.Load(l.source, setup.Script)
		m.animated, m.finalScale = m.animated || script.Restyles, script.FinalScale
	}
	return nil
}

// readParts leaves nil for a part that cannot be read, and adds its fault to m.
func (l *Loader) readParts(m *model, which id.Setup, gfxObjs []id.GfxObj) ([]*record.Shape, error) {
	parts, polygons := make([]*record.Shape, len(gfxObjs)), 0
	for i, gfxObj := range gfxObjs {
		part := l.part(gfxObj)
		if part.err != nil {
			m.faults = append(m.faults, fault{gfxObj.Record(), part.err})
			continue
		}
		parts[i], polygons = part.value, polygons+len(part.value.PhysicsPolygons)
		if polygons > maxSetupPolygons {
			return nil, dat.Corruptf("the parts of Setup %v have over %d physics polygons", which, maxSetupPolygons)
		}
	}
	return parts, nil
}

// withParts returns m with other parts. As in the game, they count only where the
// Setup's own parts are what collides.
func (l *Loader) withParts(m *model, gfxObjs []id.GfxObj) *model {
	if m.joints == nil || slices.Equal(gfxObjs, m.joints.setup.Parts) {
		return m
	}
	changed, setup := &model{}, m.joints.setup
	parts, err := l.readParts(changed, setup.ID, gfxObjs)
	if err != nil {
		return &model{shape: m.liveShape(), faults: []fault{{setup.ID.Record(), err}}}
	}
	changed.joints = &joints{setup: setup, parts: parts}
	return changed
}

// part returns the physics of a GfxObj, without what is only drawn.
func (l *Loader) part(which id.GfxObj) outcome[record.Shape] {
	return l.parts.Load(which, func(which id.GfxObj) outcome[record.Shape] {
		return outcomeOf(l.partScratch.Solid(l.source, which))
	})
}

// lightOf places one of a model's lights.
func lightOf(light record.Light, p Placement) Light {
	c := light.Color.NRGBA()
	return Light{
		Cell:      p.Cell,
		Position:  p.Frame.Apply(light.Frame.Origin.Scale(p.Scale)),
		Color:     [3]float32{float32(c.R) / 255, float32(c.G) / 255, float32(c.B) / 255},
		Intensity: light.Intensity,
		Falloff:   light.Falloff,
	}
}
