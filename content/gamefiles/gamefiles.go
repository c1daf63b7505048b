// Package gamefiles is the one way to open a world: its DATs, and the pak that is
// baked from them. It finds both, and makes the built-in world and a pak where they are needed.
package gamefiles

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"acdream/content/bake"
	"acdream/content/builtin"
	"acdream/content/dat"
	"acdream/content/fingerprint"
	"acdream/content/pak"
)

// Location says where a world's files are. The zero Location is the built-in world.
type Location struct {
	DatDir string // empty for the built-in world
	Pak    string // empty for the usual place; see PakPath
}

// BuiltIn reports whether this is the built-in world.
func (l Location) BuiltIn() bool { return l.DatDir == "" }

// Stage is a part of opening that may take long.
type Stage uint8

// The stages.
const (
	Generating Stage = iota // the built-in world
	Baking
)

// Job is the work of a Stage. It calls progress only if there is anything to do.
type Job = func(ctx context.Context, progress func(done, total int)) error

// Show runs a Job, and shows the user how far it is.
type Show func(ctx context.Context, stage Stage, job Job) error

func (s Show) run(ctx context.Context, stage Stage, job Job) error {
	if s == nil {
		return job(ctx, func(int, int) {})
	}
	return s(ctx, stage, job)
}

// Options says how to open a world. Every field is optional.
type Options struct {
	// Bake bakes a pak that is missing, stale or damaged. The built-in world's always is.
	Bake bool
	// CacheIfReadOnly bakes into the user's cache folder if no pak is named, and
	// the folder of the DATs cannot be written.
	CacheIfReadOnly bool
	Show            Show
	// Waiting is called if another bake of the same pak has to end first.
	Waiting func()
	// Baked is called after a bake.
	Baked func(*bake.Result)
}

// Files is an open world.
type Files struct {
	// Location is the one that was opened. It names the pak if CacheIfReadOnly has placed it.
	Location Location
	DATs     *dat.Set
	Pak      *pak.Reader
}

// Open opens the DATs and their pak.
func (l Location) Open(ctx context.Context, options Options) (*Files, error) {
	dats, err := l.OpenDATs(ctx, options.Show)
	if err != nil {
		return nil, err
	}
	files := &Files{Location: l, DATs: dats}
	var result *bake.Result
	err = options.Show.run(ctx, Baking, func(ctx context.Context, progress func(done, total int)) (err error) {
		mend, baking := options.Bake || l.BuiltIn(), bake.Options{Progress: progress, Waiting: options.Waiting}
		files.Pak, result, err = bake.Open(ctx, dats, l.PakPath(dats), mend, baking)
		readOnly := errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS)
		if !readOnly || !options.CacheIfReadOnly || l.Pak != "" {
			return err
		}
		files.Location.Pak, err = cachedPak(dats)
		if err != nil {
			return err
		}
		files.Pak, result, err = bake.Open(ctx, dats, files.Location.Pak, mend, baking)
		return err
	})
	if err != nil {
		return nil, errors.Join(err, dats.Close())
	}
	if result != nil && options.Baked != nil {
		options.Baked(result)
	}
	return files, nil
}

// Close closes the pak, and then the DATs. Nothing may be reading them.
func (f *Files) Close() error { return errors.Join(f.Pak.Close(), f.DATs.Close()) }

// OpenDATs opens the DATs alone. show may be nil.
func (l Location) OpenDATs(ctx context.Context, show Show) (*dat.Set, error) {
	dir := l.DatDir
	if l.BuiltIn() {
		err := show.run(ctx, Generating, func(ctx context.Context, progress func(done, total int)) (err error) {
			dir, err = builtin.Ensure(ctx, progress)
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return dat.Open(dir)
}

// PakPath returns the pak that goes with the DATs: the one named, or the one beside
// them, or else one that CacheIfReadOnly has baked.
func (l Location) PakPath(dats *dat.Set) string {
	if l.Pak != "" {
		return l.Pak
	}
	beside := pak.DefaultPath(dats.Dir())
	if !exists(beside) {
		if cached, err := cachedPak(dats); err == nil && exists(cached) {
			return cached
		}
	}
	return beside
}

func cachedPak(dats *dat.Set) (string, error) {
	cache, errCache := os.UserCacheDir()
	source, errSource := fingerprint.Of(dats)
	if err := errors.Join(errSource, errCache); err != nil {
		return "", err
	}
	return filepath.Join(cache, "acdream", fmt.Sprintf("%016x.pak", source.Fingerprint)), nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
