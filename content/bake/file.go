package bake

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"syscall"
	"time"

	"github.com/gofrs/flock"

	"acdream/content/pak"
)

// The files that stand beside a pak while it is baked.
const (
	lockSuffix    = ".lock"
	partialSuffix = ".baking"
)

// target is the sole right to replace the pak at path.
type target struct {
	path string
	lock *flock.Flock
}

// claim waits until no other bake is writing to path. The lock is the system's,
// so a bake that was killed holds up nobody.
func claim(ctx context.Context, path string, waiting func()) (*target, error) {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		path = resolved
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return nil, cannotWrite(path, err)
	}
	t := &target{path, flock.New(path+lockSuffix, flock.SetPermissions(0o644))}
	for {
		locked, err := t.lock.TryLock()
		if err == nil && !locked {
			if waiting != nil {
				waiting()
			}
			_, err = t.lock.TryLockContext(ctx, 50*time.Millisecond)
		}
		if err != nil {
			return nil, cannotWrite(path, err)
		}
		// The last holder removes the file, and a lock on a removed file excludes nobody.
		held, err := t.lock.Stat()
		if err != nil {
			return nil, errors.Join(err, t.lock.Unlock())
		}
		if named, err := os.Stat(t.lock.Path()); err == nil && os.SameFile(held, named) {
			return t, nil
		}
		if err := t.lock.Unlock(); err != nil {
			return nil, err
		}
	}
}

// release ignores a failure to remove the lock file, which is empty and is used
// again. Windows removes only a file that nobody has open, so there it goes last.
func (t *target) release() error {
	if runtime.GOOS == "windows" {
		defer func() { _ = os.Remove(t.lock.Path()) }()
	} else {
		_ = os.Remove(t.lock.Path())
	}
	return t.lock.Unlock()
}

// mayReplace refuses whatever is not known to be one of our paks.
func (t *target) mayReplace(force bool) error {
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
	if err = errors.Join(err, stop()); err == nil {
		err = file.Sync()
	}
	if err = errors.Join(err, file.Close()); err != nil {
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
