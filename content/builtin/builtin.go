// Package builtin keeps the built-in world in the user's cache folder, as real DAT files.
package builtin

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"acdream/content/dat"
	"acdream/content/worldgen"
)

// Dir returns the folder of the built-in world, which need not exist yet.
func Dir() (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("no place for the built-in world: %w\nOr name DATs with --dat-dir", err)
	}
	return filepath.Join(cache, "acdream", worldgen.Version), nil
}

// Ensure returns the folder of the built-in world, which it generates first if
// it is missing or does not open. progress may be nil.
func Ensure(ctx context.Context, progress func(done, total int)) (dir string, err error) {
	dir, err = Dir()
	if err != nil || opens(dir) {
		return dir, err
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return "", fmt.Errorf("no place for the built-in world: %w", err)
	}
	// Several clients may start at once.
	lock := flock.New(filepath.Join(dir, ".ensure.lock"))
	if _, err := lock.TryLockContext(ctx, 50*time.Millisecond); err != nil {
		return "", fmt.Errorf("waiting for the built-in world in %s: %w", dir, err)
	}
	defer func() { err = errors.Join(err, lock.Close()) }()
	if opens(dir) {
		return dir, nil
	}
	// The folder is ours, so even a file that is too damaged to recognise may go.
	for _, kind := range []dat.Kind{dat.Portal, dat.HighRes, dat.Language, dat.Cell} {
		if err := os.Remove(filepath.Join(dir, kind.FileName())); err != nil && !errors.Is(err, os.ErrNotExist) {
			return "", fmt.Errorf("clearing the damaged built-in world: %w", err)
		}
	}
	return dir, worldgen.Generate(ctx, dir, worldgen.Options{Progress: progress})
}

func opens(dir string) bool {
	set, err := dat.Open(dir)
	return err == nil && set.Close() == nil
}
