// Package extract turns the DATs' models and rooms into meshes, as the game
// draws them. It is for baking. Play streams from the pak, and comes here
// only for what a server has patched.
//
// A flaw in a record costs only what it touches. A method that returns both a
// mesh and an error has left out what the error names.
package extract

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"acdream/content/asset"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/mesh"
	"acdream/content/pak"
	"acdream/content/record"
	"acdream/content/texture"
)

// Extractor reads one set of DATs, and remembers what many meshes share. Any
// number of goroutines may use it.
type Extractor struct {
	dats         record.Source
	materials    resultCache[id.Surface, mesh.Material]
	environments resultCache[id.Environment, *record.Environment]
	extents      resultCache[id.GfxObj, extent]
}

// New returns an Extractor.
func New(dats record.Source) *Extractor { return &Extractor{dats: dats} }

// resultCache remembers a function's results. Two goroutines may both work one out.
type resultCache[K comparable, V any] struct{ known sync.Map }

type outcome[V any] struct {
	value V
	err   error
}

func (m *resultCache[K, V]) get(key K, work func() (V, error)) (V, error) {
	held, ok := m.known.Load(key)
	if !ok {
		value, err := work()
		held, _ = m.known.LoadOrStore(key, outcome[V]{value, err})
	}
	result := held.(outcome[V])
	return result.value, result.err
}

// Asset makes what a pak would hold for ref. It is the zero Asset if nothing
// could be made.
func (x *Extractor) Asset(ref asset.Ref) (a pak.Asset, err error) {
	switch ref.Key.Kind {
	case asset.GfxObjMesh:
		a.Mesh, err = x.gfxObj(id.GfxObj(ref.Key.ID))
	case asset.SetupMesh:
		a.Mesh, err = x.setup(id.Setup(ref.Key.ID))
	case asset.EnvCellMesh:
		a.Mesh, err = x.shell(ref.Cell)
	case asset.Texture:
		a.Image, err = texture.Load(x.dats, ref.Key)
	default:
		err = fmt.Errorf("%v is not extracted from the DATs", ref.Key)
	}
	return a, err
}

func (x *Extractor) gfxObj(which id.GfxObj) (*mesh.Mesh, error) {
	g, err := record.ReadGfxObj(x.dats, which)
	if err != nil {
		return nil, err
	}
	// Only a building has portals in its tree.
	building := slices.ContainsFunc(g.DrawingBSP, func(n record.BSPNode) bool { return len(n.Portals) > 0 })
	m, flaw := x.triangles(&g.Shape, g.Surfaces, building, nil)
	e, _ := x.extents.get(which, func() (extent, error) { return x.extentOf(g), nil })
	m.Levels, m.Bounds = e.levels, x.withLevels(which, e)
	return m, errors.Join(flaw, e.flaw)
}

// extent is a GfxObj's own bounds, and its detail levels.
type extent struct {
	bounds geom.Sphere
	levels []mesh.Level
	flaw   error
}

func (x *Extractor) extent(which id.GfxObj) (extent, error) {
	return x.extents.get(which, func() (extent, error) {
		g, err := record.ReadGfxObj(x.dats, which)
		if err != nil {
			return extent{}, err
		}
		return x.extentOf(g), nil
	})
}

func (x *Extractor) extentOf(g *record.GfxObj) extent {
	e := extent{bounds: boundsOf(g.Vertices)}
	if g.Degrade == 0 {
		return e
	}
	info, err := record.ReadDegradeInfo(x.dats, g.Degrade)
	if err != nil {
		e.flaw = fmt.Errorf("its detail levels: %w", err)
		return e
	}
	for i, from := range info.Levels {
		// The game goes out to Max whenever it runs at over 25 frames a second.
		level := mesh.Level{Distance: max(from.Ideal, from.Max) + record.DegradeOffset, Facing: from.Facing}
		if !geom.Finite(level.Distance) {
			e.flaw = fmt.Errorf("the distance of detail level %d is not a number", i)
			continue
		}
		if from.Ideal <= 0 && i < len(info.Levels)-1 {
			continue // never the one drawn, which is how the game hides its designers' markers
		}
		if from.GfxObj != 0 {
			level.Mesh = asset.GfxObj(from.GfxObj)
		}
		e.levels = append(e.levels, level)
	}
	return e
}

// withLevels returns bounds that hold every detail level, whichever way it faces.
func (x *Extractor) withLevels(which id.GfxObj, e extent) geom.Sphere {
	bounds := e.bounds
	for _, level := range e.levels {
		own := e
		if other := id.GfxObj(level.Mesh.ID); other == 0 {
			continue
		} else if other != which {
			var err error
			own, err = x.extent(other)
			if err != nil {
				continue // drawn as the placeholder, and reported by whoever asks for it
			}
		}
		if level.Facing > 1 {
			own.bounds = geom.Sphere{Radius: own.bounds.Center.Len() + own.bounds.Radius}
		}
		bounds = enclose(bounds, own.bounds)
	}
	return bounds
}

func (x *Extractor) setup(which id.Setup) (*mesh.Mesh, error) {
	s, err := record.ReadSetup(x.dats, which)
	if err != nil {
		return nil, err
	}
	m := &mesh.Mesh{}
	var flaw error
	for i, frame := range s.RestPose() {
		part := mesh.Part{Mesh: asset.GfxObj(s.Parts[i]), Frame: frame, Scale: s.Scale(i)}
		if !frame.Finite() || !part.Scale.Finite() {
			flaw = fmt.Errorf("the place of part %d is not a number", i)
			continue
		}
		part.Frame.Rotation = frame.Rotation.Unit()
		e, err := x.extent(s.Parts[i])
		if err != nil {
			flaw = fmt.Errorf("part %d: %w", i, err)
		}
		own, size := x.withLevels(s.Parts[i], e), part.Scale
		bounds := geom.Sphere{
			Center: part.Frame.Apply(own.Center.Mul(size)),
			Radius: float32(own.Radius * max(geom.Abs(size.X), geom.Abs(size.Y), geom.Abs(size.Z))),
		}
		if len(m.Parts) > 0 {
			bounds = enclose(m.Bounds, bounds)
		}
		m.Parts, m.Bounds = append(m.Parts, part), bounds
	}
	return m, flaw
}

// shell returns a cell's walls, in the cell's own space.
func (x *Extractor) shell(which id.Cell) (*mesh.Mesh, error) {
	cell, err := record.ReadEnvCell(x.dats, which)
	if err != nil {
		return nil, err
	}
	env, err := x.environments.get(cell.Environment, func() (*record.Environment, error) {
		return record.ReadEnvironment(x.dats, cell.Environment)
	})
	if err != nil {
		return nil, err
	}
	room := env.Room(cell.Room)
	if room == nil {
		return nil, fmt.Errorf("environment %v has no room %d", env.ID, cell.Room)
	}
	m, flaw := x.triangles(&room.Shape, cell.Surfaces, true, room.Portals)
	m.Bounds = boundsOf(room.Vertices)
	return m, flaw
}

func boundsOf(vertices []record.Vertex) geom.Sphere {
	var low, high geom.Vec3
	first := true
	for i := range vertices {
		if p := vertices[i].Position; !p.Finite() {
			continue
		} else if first {
			low, high, first = p, p, false
		} else {
			low = geom.V(min(low.X, p.X), min(low.Y, p.Y), min(low.Z, p.Z))
			high = geom.V(max(high.X, p.X), max(high.Y, p.Y), max(high.Z, p.Z))
		}
	}
	bounds := geom.Sphere{Center: low.Lerp(high, 0.5)}
	for i := range vertices {
		if p := vertices[i].Position; p.Finite() {
			bounds.Radius = max(bounds.Radius, p.Sub(bounds.Center).Len())
		}
	}
	return bounds
}

// enclose returns the least sphere that holds both.
func enclose(a, b geom.Sphere) geom.Sphere {
	apart := b.Center.Sub(a.Center).Len()
	switch {
	case apart+b.Radius <= a.Radius:
		return a
	case apart+a.Radius <= b.Radius:
		return b
	}
	radius := float32((apart + a.Radius + b.Radius) / 2)
	return geom.Sphere{Center: a.Center.Lerp(b.Center, (radius-a.Radius)/apart), Radius: radius}
}
