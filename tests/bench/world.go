package main

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"acdream/actors/command"
	"acdream/actors/runtime/digest"
	"acdream/actors/script"
	"acdream/content/dat"
	"acdream/content/gamefiles"
	"acdream/content/id"
	"acdream/content/pak"
	"acdream/content/place"
	"acdream/content/record"
	"acdream/content/worldgen"
)

var (
	//go:embed route.txt
	routeScript string
	//go:embed town.txt
	townScript string
)

// stop is a teleport of a script, and how long the script then waits.
type stop struct {
	place *place.Place
	dwell time.Duration
}

func stopsOf(text string) (stops []stop, err error) {
	lines, err := script.Parse(strings.NewReader(text))
	for _, line := range lines {
		switch c := line.Command.(type) {
		case command.Teleport:
			stops = append(stops, stop{place: &c.Place})
		case command.Wait:
			stops[len(stops)-1].dwell += c.Duration
		}
	}
	return stops, err
}

// prepare finds or makes the world and its pak. It writes nothing beside the user's own DATs.
func (b *bench) prepare() error {
	cache, err := os.UserCacheDir()
	if err != nil {
		return err
	}
	b.cache = filepath.Join(cache, "acdream", "bench")
	b.pak = filepath.Join(b.cache, "acdream.pak")
	if err := os.MkdirAll(b.cache, 0o755); err != nil {
		return err
	}
	if b.dir == "" {
		b.dir = filepath.Join(b.cache, worldgen.Version)
		if _, err := os.Stat(filepath.Join(b.dir, dat.Cell.FileName())); err != nil {
			fmt.Fprintln(os.Stderr, "generating a world of the retail size in", b.dir)
			if err := worldgen.Generate(context.Background(), b.dir, worldgen.Options{Scale: worldgen.Retail}); err != nil {
				return err
			}
		}
	}
	if err := b.withWorld(func(*dat.Set, *pak.Reader) error { return nil }); err != nil {
		return err
	}
	b.scratch, err = os.MkdirTemp(b.cache, "run-")
	return err
}

// withWorld opens the DATs and the pak, which it bakes if need be.
func (b *bench) withWorld(use func(*dat.Set, *pak.Reader) error) error {
	files, err := gamefiles.Location{DatDir: b.dir, Pak: b.pak}.Open(context.Background(), gamefiles.Options{Bake: true})
	if err != nil {
		return err
	}
	return errors.Join(use(files.DATs, files.Pak), files.Close())
}

// files returns the paths of the DATs and the pak.
func (b *bench) files() (paths []string, err error) {
	err = b.withWorld(func(dats *dat.Set, _ *pak.Reader) error {
		for _, file := range dats.Files() {
			paths = append(paths, file.Path())
		}
		paths = append(paths, b.pak)
		return nil
	})
	return paths, err
}

// halfWorld returns a folder of DATs that give a bake half as much to do: every
// other model, Surface and landblock.
func (b *bench) halfWorld() (dir string, err error) {
	err = b.withWorld(func(dats *dat.Set, baked *pak.Reader) error {
		dir = filepath.Join(b.cache, "half-"+baked.Info().Fingerprint)
		if err := os.MkdirAll(dir, 0o755); err != nil {
			return err
		}
		for _, file := range dats.Files() {
			path := filepath.Join(dir, file.Kind().FileName())
			if _, err := os.Stat(path); err == nil {
				continue
			}
			if err := halve(file, path); err != nil {
				return err
			}
		}
		return nil
	})
	return dir, err
}

func halve(file *dat.File, path string) (err error) {
	out, err := dat.Create(path, file.Kind(), file.Iteration().Count)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, out.Abort()) }()
	for entry, err := range file.All() {
		if err != nil {
			return err
		}
		if entry.ID == dat.IterationID || leftOut(file.Kind(), entry.ID) {
			continue
		}
		stored, err := file.ReadEntry(entry)
		if err == nil {
			err = out.Add(entry.ID, stored.Data)
		}
		if err != nil {
			return err
		}
	}
	return out.Close()
}

// leftOut tosses a coin, since neighbouring ids differ in size by a pattern.
func leftOut(file dat.Kind, which id.Record) bool {
	if file == dat.Cell {
		which >>= 16
	} else if kind := record.KindOf(file, which); kind != record.KindGfxObj && kind != record.KindSetup && kind != record.KindSurface {
		return false
	}
	return digest.Of(which)%2 == 1
}
