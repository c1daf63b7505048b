package landblock

import (
	"errors"
	"fmt"
	"slices"

	"acdream/content/cache"
	"acdream/content/dat"
	"acdream/content/id"
	"acdream/content/physics"
	"acdream/content/record"
	"acdream/content/scenery"
	"acdream/content/terrain"
	"acdream/content/texture"
)

// ErrAbsent means that a landblock has no terrain record: it is open sea.
var ErrAbsent = errors.New("the DATs have no such landblock")

// Limits on what records that refer to one another may multiply into. Both are
// far above anything in the game.
const (
	maxPlacements    = 1 << 18 // and lights, in a landblock
	maxSetupPolygons = 1 << 16 // that collide, in all the parts of a Setup
)

// Source is where a Loader reads; a *dat.Set is one.
type Source interface {
	record.Source
	Cells(id.Landblock) ([]id.Cell, error)
}

// Loader assembles landblocks. It keeps the models and rooms that it has used
// lately, so it belongs to one goroutine: give each worker its own. What it has
// kept never changes a result.
type Loader struct {
	source Source
	region *record.Region

	models *cache.Cache[id.Model, *model]
	parts  *cache.Cache[id.GfxObj, outcome[record.Shape]]
	scenes *cache.Cache[id.Scene, outcome[record.Scene]]
	rooms  *cache.Cache[roomKey, outcome[room]]

	// Most of a GfxObj or an Environment is only drawn, and is not kept.
	partScratch, roomScratch record.Scratch
	environment              struct {
		id                          id.Environment
		outcome[record.Environment] // in roomScratch
	}
	placements []Placement // lent to each assembly in turn, as are the next two
	statics    []physics.Static
	digest     digest
}

// outcome lets a cache remember a failure as well.
type outcome[T any] struct {
	value *T
	err   error
}

func outcomeOf[T any](value *T, err error) outcome[T] { return outcome[T]{value, err} }

// NewLoader reads the Region, without which there is no terrain.
func NewLoader(source Source) (*Loader, error) {
	region, err := record.ReadRegion(source)
	if err != nil {
		return nil, err
	}
	return newLoader(source, region, kept), nil
}

// kept is how many a Loader keeps of each thing that it has read.
const kept = 2048

func newLoader(source Source, region *record.Region, kept int) *Loader {
	return &Loader{
		source: source, region: region,
		models: cache.New[id.Model, *model](kept), parts: cache.New[id.GfxObj, outcome[record.Shape]](kept),
		scenes: cache.New[id.Scene, outcome[record.Scene]](kept), rooms: cache.New[roomKey, outcome[room]](kept),
	}
}

// Fork returns a Loader for another goroutine, without reading anything. It may
// be called while l is in use.
func (l *Loader) Fork() *Loader { return newLoader(l.source, l.region, kept) }

// Region returns the world's Region. Do not change it.
func (l *Loader) Region() *record.Region { return l.region }

// Art lists the textures of the terrain. It reads them anew on every call.
func (l *Loader) Art() *terrain.Art { return terrain.NewArt(l.region, texture.Keyer(l.source)) }

// Load assembles a landblock. It fails with ErrAbsent for open sea, and with the
// record's own error if the terrain or the LandBlockInfo is corrupt. Any other
// bad record becomes one of the landblock's Problems.
func (l *Loader) Load(which id.Landblock, detail Detail) (*Landblock, error) {
	a, land, err := l.begin(which, detail)
	if err != nil {
		return nil, err
	}
	if detail == Near || maySeal(which, land) {
		if err := a.addContents(land); err != nil {
			return nil, err
		}
	}
	a.Hash, a.needs = a.hash(&l.digest), a.Needs()
	return a.Landblock, nil
}

func (l *Loader) begin(which id.Landblock, detail Detail) (*assembly, *record.LandBlock, error) {
	land, err := record.ReadLandBlock(l.source, which)
	if errors.Is(err, dat.ErrNotFound) {
		return nil, nil, fmt.Errorf("landblock %v: %w", which, ErrAbsent)
	}
	if err != nil {
		return nil, nil, err
	}
	return &assembly{loader: l, Landblock: &Landblock{ID: which, Detail: detail, Terrain: terrain.New(l.region, which, land)}}, land, nil
}

// maySeal is the part of ACE's rule for a sealed dungeon that needs only the
// terrain: all heights 0, except on an island in the far north-west.
func maySeal(which id.Landblock, land *record.LandBlock) bool {
	onIsland := which.X() < 0x08 && which.Y() > 0xF7
	return !onIsland && land.Heights == [record.Posts]uint8{}
}

// Scenery returns every candidate for a landblock's scenery, placed or not. A
// sealed dungeon has them like any other, though Load leaves them out.
func (l *Loader) Scenery(which id.Landblock) ([]scenery.Candidate, error) {
	a, land, err := l.begin(which, Near)
	if err != nil {
		return nil, err
	}
	info, err := a.info(land)
	if err != nil {
		return nil, err
	}
	return slices.Collect(a.scenery(info)), nil
}

// Shape returns what a live object with that model collides with, and the size of
// its body. With an error, the shape is what could be read, and may be nil. parts,
// if any are given, replace all those of a Setup.
func (l *Loader) Shape(which id.Model, parts ...id.GfxObj) (*physics.Shape, error) {
	m := l.model(which)
	if len(parts) > 0 {
		m = l.withParts(m, parts)
	}
	var errs []error
	for _, fault := range m.faults {
		errs = append(errs, fault.err)
	}
	return m.liveShape(), errors.Join(errs...)
}
