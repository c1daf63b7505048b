package model

import (
	"errors"
	"fmt"
	"slices"

	"acdream/content/anim"
	"acdream/content/appearance"
	"acdream/content/id"
	"acdream/content/landblock"
	"acdream/content/particle"
	"acdream/content/record"
)

// ErrAbsent means that the DATs have no such Setup, as when a server has content of its own.
var ErrAbsent = errors.New("the DATs have no such Setup")

// animationBytes holds the animations of the retail human, and of several creatures.
const animationBytes = 32 << 20

// Source is where a Loader reads; a *dat.Set is one.
type Source interface {
	record.Source
	HasAsset(id.Record) (bool, error)
}

// Loader loads models. It keeps what it has used lately, so it belongs to one
// goroutine. What it has kept never changes a result.
type Loader struct {
	dats       Source
	shapes     *landblock.Loader
	animations *anim.Cache
}

// NewLoader returns a Loader that takes collision shapes from shapes, on the same goroutine.
func NewLoader(dats Source, shapes *landblock.Loader) *Loader {
	return &Loader{dats: dats, shapes: shapes, animations: anim.NewCache(animationBytes)}
}

// Load fails only if the Setup is absent or unreadable. Any other fault becomes
// one of the model's Problems.
func (l *Loader) Load(spec Spec) (*Model, error) {
	m := &Model{}
	var err error
	switch {
	case spec.Script != 0:
		m.Script = particle.Load(l.dats, spec.Script)
	case spec.Event != (Event{}):
		err = l.event(m, spec)
	default:
		err = l.body(m, spec)
	}
	if err != nil {
		return nil, err
	}
	for _, effect := range m.effects() {
		m.Problems, m.Hash = append(m.Problems, effect.Problems...), hash(m.Hash, effect.Hash)
	}
	return m, nil
}

// probe settles whether an id is a Setup by its range and the directory, without parsing it.
func (l *Loader) probe(setup id.Setup) error {
	found, err := l.dats.HasAsset(setup.Record())
	if err == nil && (!found || setup>>24 != 0x02) {
		err = fmt.Errorf("%v: %w", setup, ErrAbsent)
	}
	return err
}

func (l *Loader) event(m *Model, spec Spec) error {
	table := spec.Event.Table
	if table == 0 {
		if err := l.probe(spec.Setup); err != nil {
			return err
		}
		setup, err := record.ReadSetup(l.dats, spec.Setup)
		if err != nil {
			return err
		}
		table = setup.ScriptTable
	}
	if table != 0 {
		m.Script = particle.LoadEvent(l.dats, table, spec.Event.Entry, spec.Event.Intensity)
	}
	return nil
}

func (l *Loader) body(m *Model, spec Spec) (err error) {
	if err := l.probe(spec.Setup); err != nil {
		return err
	}
	m.Rig, err = anim.Load(l.dats, l.animations, spec.Setup, spec.MotionTable)
	if err != nil {
		return err
	}
	look, err := appearance.Compose(l.dats, spec.Setup, spec.Appearance)
	if err != nil {
		return err
	}
	m.Parts, m.Dyed, m.Hash = look.Parts, look.Textures, hash(m.Rig.Hash, look.Hash)
	m.Problems = append(append(m.Problems, m.Rig.Problems...), look.Problems...)
	parts := slices.Clone(m.Rig.Setup.Parts)
	for _, change := range spec.Appearance.Parts {
		if int(change.Part) < len(parts) {
			parts[change.Part] = change.GfxObj
		}
	}
	m.Shape, err = l.shapes.Shape(id.Model(spec.Setup), parts...)
	if err != nil {
		m.Problems = append(m.Problems, err.Error())
	}
	if script := m.Rig.Setup.Script; script != 0 {
		m.Script = particle.Load(l.dats, script)
	}
	if len(m.Rig.Effects) > 0 {
		m.Hooks = particle.LoadHooks(l.dats, m.Rig.Effects)
	}
	return nil
}
