package output

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"time"

	"github.com/gofrs/flock"
)

// ErrInUse follows the name of a file whose lock another run holds.
var ErrInUse = errors.New("is being written by another acdream")

// Lock is the sole right, among acdream's processes, to write one file. It is the
// system's lock on an empty file beside that one, so a process that dies holds up nobody.
type Lock struct{ file *flock.Flock }

// TryLock takes the lock of the file at path, or gives ErrInUse. Its folder must exist.
func TryLock(path string) (*Lock, error) {
	file := flock.New(Resolve(path)+".lock", flock.SetPermissions(0o644))
	for {
		locked, err := file.TryLock()
		if err != nil {
			return nil, cannotWrite(path, err)
		}
		if !locked {
			return nil, fmt.Errorf("%s %w", path, ErrInUse)
		}
		// The last holder removes the file, and a lock on a removed file excludes nobody.
		held, err := file.Stat()
		if err != nil {
			return nil, errors.Join(err, file.Unlock())
		}
		if named, err := os.Stat(file.Path()); err == nil && os.SameFile(held, named) {
			return &Lock{file}, nil
		}
		if err := file.Unlock(); err != nil {
			return nil, err
		}
	}
}

// WaitLock waits for the lock until ctx ends. If it has to wait, it first calls waiting, unless that is nil.
func WaitLock(ctx context.Context, path string, waiting func()) (*Lock, error) {
	for ; ; waiting = nil {
		lock, err := TryLock(path)
		if !errors.Is(err, ErrInUse) {
			return lock, err
		}
		if waiting != nil {
			waiting()
		}
		select {
		case <-ctx.Done():
			return nil, fmt.Errorf("%w: %w", err, ctx.Err())
		case <-time.After(20 * time.Millisecond):
		}
	}
}

// Release gives the lock back. A lock file that cannot be removed is no error: it is used again.
func (l *Lock) Release() error {
	remove := func() {
		// One that holds anything is somebody's own file, such as Cargo.lock.
		if info, err := os.Lstat(l.file.Path()); err == nil && info.Size() == 0 {
			_ = os.Remove(l.file.Path())
		}
	}
	if runtime.GOOS == "windows" {
		defer remove() // Windows removes only a file that nobody has open
	} else {
		remove()
	}
	return l.file.Unlock()
}
