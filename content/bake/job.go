package bake

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"acdream/content/asset"
	"acdream/content/dat"
	"acdream/content/extract"
	"acdream/content/id"
	"acdream/content/pak"
	"acdream/content/record"
	"acdream/content/texture"
)

// Each stage's part in the progress: about its share of the time at retail size.
const (
	surfaceShare = 400
	cellShare    = 650
	gfxObjShare  = 1000
	setupShare   = 50
	shellShare   = 900
	textureShare = 7000
	allShares    = surfaceShare + cellShare + gfxObjShare + setupShare + shellShare + textureShare
)

// job is one bake. Workers only read it; what they make is taken in, in order,
// on the caller's goroutine.
type job struct {
	Options
	ctx       context.Context
	dats      *dat.Set
	extractor *extract.Extractor
	out       *pak.Writer
	failures  []Failure
	skipped   int
	progress  int // the shares of the stages that are over
}

// cellMesh is a cell and the geometry that it has.
type cellMesh struct {
	cell     id.Cell
	geometry asset.Geometry
}

func (j *job) run() (info pak.Info, err error) {
	textures, err := j.findTextures()
	if err != nil {
		return info, err
	}
	cells, shells, err := j.findCells()
	if err != nil {
		return info, err
	}
	for _, models := range []struct {
		kind    asset.Kind
		topByte id.Record
		share   int
	}{{asset.GfxObjMesh, 0x01, gfxObjShare}, {asset.SetupMesh, 0x02, setupShare}} {
		ids, err := j.list(models.topByte)
		if err != nil {
			return info, err
		}
		refs := make([]asset.Ref, len(ids))
		for i, which := range ids {
			refs[i].Key = asset.Key{Kind: models.kind, ID: uint64(which)}
		}
		if _, err := j.bake(refs, models.share); err != nil {
			return info, err
		}
	}
	failed, err := j.bake(shells, shellShare)
	if err != nil {
		return info, err
	}
	for _, c := range cells {
		if failed[asset.EnvCell(c.geometry)] {
			continue
		}
		if err := j.out.Alias(c.cell, c.geometry); err != nil {
			return info, err
		}
	}
	if _, err := j.bake(textures, textureShare); err != nil {
		return info, err
	}
	return j.out.Finish(j.skipped)
}

func (j *job) fail(which id.Record, err error, skipped bool) {
	j.failures = append(j.failures, Failure{which, err.Error(), skipped})
	if skipped {
		j.skipped++
	}
}

// list returns the assets whose ids have a top byte, from every file that has any.
func (j *job) list(topByte id.Record) ([]id.Record, error) {
	var ids []id.Record
	for _, file := range j.dats.Files() {
		if file.Kind() == dat.Cell {
			continue
		}
		for entry, err := range file.Range(topByte<<24, topByte<<24|0xFFFFFF) {
			if err != nil {
				return nil, err
			}
			ids = append(ids, entry.ID)
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids), nil
}

// findTextures returns what the Surfaces and the terrain are painted with.
func (j *job) findTextures() ([]asset.Ref, error) {
	surfaces, err := j.list(0x08)
	if err != nil {
		return nil, err
	}
	found := map[asset.Key]id.Cell{}
	note := func(from id.Record, key asset.Key, err error) {
		if err != nil {
			j.fail(from, err, true)
		} else if key != (asset.Key{}) {
			found[key] = 0
		}
	}
	err = inParallel(j, surfaceShare, surfaces, func(surface id.Record) func() error {
		material, err := j.extractor.Material(id.Surface(surface))
		return func() error {
			note(surface, material.Texture, err)
			return nil
		}
	})
	if err != nil {
		return nil, err
	}
	region, err := record.ReadRegion(j.dats)
	if err != nil {
		j.fail(record.RegionID, err, true)
		region = &record.Region{}
	}
	var ground []id.SurfaceTexture
	t := &region.Textures
	for _, terrain := range t.Terrains {
		ground = append(ground, terrain.Texture, terrain.DetailTexture)
	}
	for _, mask := range slices.Concat(t.CornerMaps, t.SideMaps, t.RoadMaps) {
		ground = append(ground, mask.Texture)
	}
	slices.Sort(ground)
	keyOf := texture.Keyer(j.dats)
	for _, which := range slices.Compact(ground) {
		if which != 0 {
			key, err := keyOf(which)
			note(which.Record(), key, err)
		}
	}
	return sortedRefs(found), nil
}

func sortedRefs(found map[asset.Key]id.Cell) []asset.Ref {
	refs := make([]asset.Ref, 0, len(found))
	for _, key := range slices.SortedFunc(maps.Keys(found), asset.Key.Compare) {
		refs = append(refs, asset.Ref{Key: key, Cell: found[key]})
	}
	return refs
}

// findCells returns every cell in order, and each geometry with its first cell.
func (j *job) findCells() (cells []cellMesh, shells []asset.Ref, err error) {
	// Dungeons crowd into a few columns of the map, so the pieces are finer than that.
	const piece = 1 << 20
	starts := make([]id.Record, 1<<32/piece)
	for i := range starts {
		starts[i] = id.Record(i) * piece
	}
	first := map[asset.Key]id.Cell{}
	err = inParallel(j, cellShare, starts, func(start id.Record) func() error {
		found, broken, err := readCells(j.dats.File(dat.Cell), start, start+(piece-1))
		return func() error {
			for _, b := range broken {
				j.fail(b.cell.Record(), b.err, true)
			}
			for _, c := range found {
				if key := asset.EnvCell(c.geometry); first[key] == 0 {
					first[key] = c.cell
				}
			}
			cells = append(cells, found...)
			return err
		}
	})
	return cells, sortedRefs(first), err
}

type brokenCell struct {
	cell id.Cell
	err  error
}

func readCells(file *dat.File, first, last id.Record) (found []cellMesh, broken []brokenCell, err error) {
	for entry, err := range file.Range(first, last) {
		if err != nil {
			return nil, nil, err
		}
		which := id.Cell(entry.ID)
		if !which.Interior() {
			continue
		}
		var decoded record.Record
		stored, err := file.ReadEntry(entry)
		if err == nil {
			decoded, err = record.Decode(record.KindEnvCell, stored)
		}
		if cell, ok := decoded.(*record.EnvCell); ok {
			found = append(found, cellMesh{which, asset.GeometryOf(cell.Environment, cell.Room, cell.Surfaces)})
		} else {
			broken = append(broken, brokenCell{which, err})
		}
	}
	return found, broken, nil
}

// bake writes assets, which are in the order of their keys, and returns those that it could not.
func (j *job) bake(refs []asset.Ref, share int) (failed map[asset.Key]bool, err error) {
	failed = map[asset.Key]bool{}
	return failed, inParallel(j, share, refs, func(ref asset.Ref) func() error {
		a, flaw := j.extractor.Asset(ref)
		var blob pak.Blob
		made := a != pak.Asset{}
		if made {
			var err error
			blob, err = pak.Pack(ref.Key, a)
			made, flaw = err == nil, errors.Join(flaw, err)
		}
		return func() error {
			if flaw != nil && !isRetailFlaw(ref, flaw) {
				j.fail(recordOf(ref), fmt.Errorf("%v: %w", ref.Key.Kind, flaw), !made)
			}
			if !made {
				failed[ref.Key] = true
				return nil
			}
			return j.out.Add(blob)
		}
	})
}

// isRetailFlaw reports whether a flaw is one that every sound copy of the game has, and so is nothing to tell a player of.
func isRetailFlaw(ref asset.Ref, flaw error) bool {
	return ref.Key.Kind == asset.SetupMesh && slices.Contains(record.BrokenSetups[:], id.Setup(ref.Key.ID)) && errors.Is(flaw, dat.ErrNotFound)
}

func recordOf(ref asset.Ref) id.Record {
	switch ref.Key.Kind {
	case asset.EnvCellMesh:
		return ref.Cell.Record()
	case asset.Texture:
		image, _, _ := ref.Key.ImageParts()
		return image.Record()
	}
	return id.Record(ref.Key.ID)
}
