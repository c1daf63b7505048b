package bake

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"acdream/content/dat"
	"acdream/content/output"
	"acdream/content/pak"
)

// partialSuffix ends the name of a pak while it is baked. The name is fixed, so
// that the next bake removes the gigabyte that a killed one has left.
const partialSuffix = ".baking"

// target is the sole right to replace the pak at path.
type target struct {
	path string
	lock *output.Lock
}

// claim waits until no other bake is writing to path.
func claim(ctx context.Context, path string, waiting func()) (*target, error) {
	path = output.Resolve(path)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return nil, cannotWrite(path, err)
	}
	lock, err := output.WaitLock(ctx, path, waiting)
	if err != nil {
		return nil, cannotWrite(path, err)
	}
	return &target{path, lock}, nil
}

func (t *target) release() error { return t.lock.Release() }

// mayReplace refuses whatever is not known to be one of our paks.
func (t *target) mayReplace(dats *dat.Set, force bool) error {
	for _, f := range dats.Files() {
		if output.Same(f.Path(), t.path) {
			return fmt.Errorf("%s is one of the DATs: --pak names the file to bake into", t.path)
		}
	}
	r, err := pak.Open(t.path)
	switch {
	case err == nil:
		return r.Close()
	case pak.Mendable(err), force && errors.Is(err, pak.ErrNotOurs):
		return nil
	}
	return err
}

// replace puts what write writes in the pak's place, or leaves the pak as it was.
func (t *target) replace(write func(*os.File) error) error {
	partial := t.path + partialSuffix
	if err := os.Remove(partial); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return cannotWrite(t.path, err)
	}
	file, err := os.OpenFile(partial, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return cannotWrite(t.path, err)
	}
	stop := syncMeanwhile(file)
	err = write(file)
	err = errors.Join(err, stop())
	if err == nil {
		err = file.Sync()
	}
	err = errors.Join(err, file.Close())
	if err != nil {
		return errors.Join(cannotWrite(t.path, err), os.Remove(partial))
	}
	if err := os.Rename(partial, t.path); err != nil {
		return errors.Join(fmt.Errorf("%w\nClose any program that has the pak open, and bake again", err), os.Remove(partial))
	}
	return nil
}

// syncMeanwhile keeps the disk at work while the processors are, so that the last
// Sync has little left to wait for. The system reports a failed write only once,
// so stop passes it on.
func syncMeanwhile(file *os.File) (stop func() error) {
	stopped, result := make(chan struct{}), make(chan error)
	go func() {
		var err error
		for {
			select {
			case <-stopped:
				result <- err
				return
			case <-time.After(250 * time.Millisecond):
				err = cmp.Or(err, file.Sync())
			}
		}
	}()
	return func() error {
		close(stopped)
		return <-result
	}
}

func cannotWrite(path string, err error) error {
	switch {
	case errors.Is(err, fs.ErrPermission), errors.Is(err, syscall.EROFS):
		return fmt.Errorf("%w\nThe folder %s is read-only: name a file in another with --pak", err, filepath.Dir(path))
	case errors.Is(err, syscall.ENOSPC):
		return fmt.Errorf("%w\nMake room, or name a file on another disk with --pak", err)
	}
	return fmt.Errorf("%s was left as it was: %w", path, err)
}
