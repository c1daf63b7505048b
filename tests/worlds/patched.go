package worlds

import (
	"errors"
	"path/filepath"
	"slices"
	"testing"

	"acdream/content/dat"
	"acdream/content/id"
	"acdream/content/record"
)

// Patched makes two folders of the world in dir: a player's, and that of a server which
// has patched it. The server has other colours, larger models, other ground in Holtburg and
// other walls in every room. The player has never had the landblock east of Holtburg.
func Patched(t testing.TB, dir string) (players, servers string) {
	t.Helper()
	dats, err := dat.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	players, servers = t.TempDir(), t.TempDir()
	for _, file := range dats.Files() {
		err = errors.Join(err, split(file, players, servers))
	}
	if err = errors.Join(err, dats.Close()); err != nil {
		t.Fatal(err)
	}
	return players, servers
}

func split(file *dat.File, players, servers string) error {
	kind, was := file.Kind(), file.Iteration().Count
	is := was
	if kind == dat.Portal || kind == dat.Cell {
		is += 2
	}
	older, err := dat.Create(filepath.Join(players, kind.FileName()), kind, was)
	if err != nil {
		return err
	}
	newer, err := dat.Create(filepath.Join(servers, kind.FileName()), kind, is)
	if err != nil {
		return errors.Join(err, older.Abort())
	}
	for entry, listErr := range file.All() {
		stored, readErr := file.ReadEntry(entry)
		if err = errors.Join(err, listErr, readErr); err != nil || entry.ID == dat.IterationID {
			continue
		}
		if kind != dat.Cell || id.Cell(entry.ID).Landblock() != 0xAAB4 {
			err = older.Add(entry.ID, stored.Data)
		}
		decoded, _ := record.Decode(record.KindOf(kind, entry.ID), stored) // what cannot be decoded is copied
		later := change(decoded)
		newer.SetIteration(uint32(was + later))
		if later == 0 {
			err = errors.Join(err, newer.Add(entry.ID, stored.Data))
		} else {
			err = errors.Join(err, record.Write(newer, decoded))
		}
	}
	return errors.Join(err, older.Close(), newer.Close())
}

// change alters a record, and returns in which of the two patches, or zero.
func change(r record.Record) (patch int) {
	switch r := r.(type) {
	case *record.Palette:
		for i := range r.Colors {
			r.Colors[i] ^= 0x00FF00FF
		}
		return 1
	case *record.Surface:
		if r.ID%4 == 0 {
			r.Luminosity = 0.5
			return 2
		}
	case *record.GfxObj:
		if r.ID%3 == 0 {
			for i := range r.Vertices {
				r.Vertices[i].Position.Z *= 1.25
			}
			return 2
		}
	case *record.LandBlock:
		if r.ID == id.Landblock(0xA9B4).Terrain() {
			slices.Reverse(r.Terrain[:])
			return 1
		}
	case *record.EnvCell:
		slices.Reverse(r.Surfaces)
		return 2
	}
	return 0
}
