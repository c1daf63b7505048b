package journal

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"time"

	"github.com/gofrs/flock"
	"go.uber.org/zap"
)

// DefaultDir returns the folder where runs are recorded unless a player says otherwise.
func DefaultDir() (string, error) {
	state := os.Getenv("XDG_STATE_HOME")
	var err error
	switch {
	case filepath.IsAbs(state): // the XDG rules say to ignore a relative one
	case runtime.GOOS == "windows":
		state, err = os.UserCacheDir() // %LocalAppData%
	case runtime.GOOS == "darwin":
		state, err = os.UserConfigDir() // ~/Library/Application Support
	default:
		state, err = os.UserHomeDir()
		state = filepath.Join(state, ".local", "state")
	}
	if err != nil {
		return "", fmt.Errorf("there is no state folder (%w): set XDG_STATE_HOME, or name a file with --record", err)
	}
	return filepath.Join(state, "acdream", "journals"), nil
}

// runName matches the names that recordings are given, which sort by age. A
// journal that a player has renamed is theirs to keep.
var runName = regexp.MustCompile(`^run-\d{8}-\d{6}\.\d{3}-\d+\` + Extension + `$`)

const lockSuffix = ".lock"

// Latest returns the newest run that was recorded into dir.
func Latest(dir string) (string, error) {
	runs, err := runsIn(dir)
	if len(runs) == 0 {
		return "", cmp.Or(err, fmt.Errorf("no run has been recorded in %s", dir))
	}
	return filepath.Join(dir, runs[len(runs)-1].Name()), nil
}

// runsIn lists the recordings in dir, oldest first.
func runsIn(dir string) ([]fs.FileInfo, error) {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var runs []fs.FileInfo
	for _, entry := range entries {
		if !entry.Type().IsRegular() || !runName.MatchString(entry.Name()) {
			continue
		}
		// Another client may have deleted it since the listing.
		if info, err := entry.Info(); err == nil && replaceable(filepath.Join(dir, entry.Name())) == nil {
			runs = append(runs, info)
		}
	}
	return runs, nil
}

// replaceable returns an error if there is a file at path that holds anything but a journal.
func replaceable(path string) error {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return nil // nothing is there to lose
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close() //nolint:errcheck // only read
	first := make([]byte, len(magic))
	if _, err := io.ReadFull(file, first); err != nil || string(first) != magic {
		return fmt.Errorf("%s %w, so it is left as it is: choose another name", path, ErrForeign)
	}
	return nil
}

// Create opens a file to write a journal to. It replaces an older journal, but
// no other file, so that a slip of the hand costs no script or capture. Only
// its owner may read it, because it holds their chat.
func Create(path string) (*os.File, error) {
	if err := replaceable(path); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
}

// destination is where a Recorder writes.
type destination struct {
	path  string
	file  io.WriteCloser
	limit int64
	grow  func(size int64)
}

func openDestination(options Options, now time.Time) (destination, error) {
	if options.Path != "" {
		file, err := Create(options.Path)
		return destination{options.Path, file, cmp.Or(options.Limit, MaxBytes), func(int64) {}}, err
	}
	r := &run{dir: options.Dir, limit: cmp.Or(options.Limit, DefaultLimit), log: options.Log}
	if r.dir == "" {
		var err error
		if r.dir, err = DefaultDir(); err != nil {
			return destination{}, err
		}
	}
	if err := r.create(now); err != nil {
		return destination{}, err
	}
	return destination{r.Name(), r, r.limit, r.grow}, nil
}

// run is a recording in the state folder. A locked file beside it shows other
// clients that it is in progress; the system lets go of that if the client dies.
type run struct {
	*os.File
	lock  *flock.Flock
	dir   string
	limit int64
	room  int64 // the size up to which room has been made
	log   *zap.Logger
}

func (r *run) create(now time.Time) error {
	if err := os.MkdirAll(r.dir, 0o700); err != nil {
		return err
	}
	for ; ; now = now.Add(time.Millisecond) {
		path := filepath.Join(r.dir, fmt.Sprintf("run-%s-%d%s", now.Format("20060102-150405.000"), os.Getpid(), Extension))
		if _, err := os.Lstat(path); err == nil {
			continue
		}
		r.lock = flock.New(path + lockSuffix)
		if held, err := r.lock.TryLock(); err != nil {
			return err
		} else if !held {
			continue
		}
		var err error
		if r.File, err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600); err != nil {
			return errors.Join(err, release(r.lock))
		}
		return nil
	}
}

func release(lock *flock.Flock) error { return errors.Join(lock.Unlock(), remove(lock.Path())) }

func remove(path string) error {
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

func (r *run) Close() error { return errors.Join(r.File.Close(), release(r.lock)) }

// grow makes room a sixty-fourth of the limit ahead, so the folder is seldom listed.
func (r *run) grow(size int64) {
	if size <= r.room {
		return
	}
	r.room = size + r.limit/64
	if err := r.prune(r.limit - r.room); err != nil {
		r.log.Warn("old journals could not be deleted", zap.Error(err))
	}
}

// prune deletes the oldest finished runs until the others take at most allowed bytes.
func (r *run) prune(allowed int64) error {
	runs, err := runsIn(r.dir)
	own := filepath.Base(r.Name())
	var total int64
	for _, other := range runs {
		if other.Name() != own {
			total += other.Size()
		}
	}
	for _, other := range runs {
		if total <= allowed || other.Name() == own {
			continue
		}
		path := filepath.Join(r.dir, other.Name())
		lock := flock.New(path + lockSuffix)
		finished, failure := lock.TryLock()
		if finished {
			if failure = remove(path); failure == nil {
				total -= other.Size()
			}
			failure = errors.Join(failure, release(lock))
		}
		err = cmp.Or(err, failure)
	}
	return err
}
