package recording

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
	"strings"
	"time"

	"go.uber.org/zap"

	"acdream/actors/runtime/journal"
	"acdream/content/output"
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
var runName = regexp.MustCompile(`^run-\d{8}-\d{6}\.\d{3}-\d+\` + journal.Extension + `$`)

// FloodDir returns the folder of floods within DefaultDir. It has a limit of its
// own, so that a flood never makes room by deleting a player's run.
func FloodDir(dir string) string { return filepath.Join(dir, "floods") }

// Latest returns the newest run or flood that was recorded into dir.
func Latest(dir string) (path string, err error) {
	var newest string
	for _, folder := range []string{dir, FloodDir(dir)} {
		runs, failure := runsIn(folder)
		err = cmp.Or(err, failure)
		if len(runs) > 0 && runs[len(runs)-1].Name() > newest {
			newest = runs[len(runs)-1].Name()
			path = filepath.Join(folder, newest)
		}
	}
	if path == "" {
		return "", cmp.Or(err, fmt.Errorf("no run has been recorded in %s", dir))
	}
	return path, nil
}

// Numbered returns the name for the nth journal of a command that makes several. The first, 0, has path itself.
func Numbered(path string, n int) string {
	if path == "" || n == 0 || output.IsStream(path) {
		return path
	}
	extension := filepath.Ext(path)
	return fmt.Sprintf("%s-%d%s", strings.TrimSuffix(path, extension), n, extension)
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
		info, err := entry.Info()
		if err != nil {
			continue
		}
		if ours, err := output.Journal.Holds(filepath.Join(dir, entry.Name())); ours && err == nil {
			runs = append(runs, info)
		}
	}
	return runs, nil
}

// destination is where a Recorder writes.
type destination struct {
	path  string
	file  io.WriteCloser
	limit int64
}

func openDestination(options Options, now time.Time) (destination, error) {
	if options.Path != "" {
		file, err := output.Journal.Begin(options.Path)
		return destination{options.Path, file, cmp.Or(options.Limit, journal.MaxBytes)}, err
	}
	r := &run{dir: options.Dir, limit: cmp.Or(options.Limit, DefaultLimit), log: options.Log}
	if r.dir == "" {
		var err error
		if r.dir, err = DefaultDir(); err != nil {
			return destination{}, err
		}
	}
	if options.Flood {
		r.dir = FloodDir(r.dir)
	}
	if err := r.create(now); err != nil {
		return destination{}, err
	}
	return destination{r.Name(), r, r.limit}, nil
}

// run is a recording in the state folder. A locked file beside it shows other
// clients that it is in progress; the system lets go of that if the client dies.
type run struct {
	*os.File
	lock  *output.Lock
	dir   string
	limit int64
	size  int64
	room  int64 // the size up to which room has been made
	log   *zap.Logger
}

func (r *run) create(now time.Time) error {
	if err := os.MkdirAll(r.dir, 0o700); err != nil {
		return err
	}
	for ; ; now = now.Add(time.Millisecond) {
		path := filepath.Join(r.dir, fmt.Sprintf("run-%s-%d%s", now.Format("20060102-150405.000"), os.Getpid(), journal.Extension))
		if _, err := os.Lstat(path); err == nil {
			continue
		}
		var err error
		if r.lock, err = output.TryLock(path); errors.Is(err, output.ErrInUse) {
			continue
		} else if err != nil {
			return err
		}
		if r.File, err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600); err != nil {
			return errors.Join(err, r.lock.Release())
		}
		return nil
	}
}

func remove(path string) error {
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

func (r *run) Close() error { return errors.Join(r.File.Close(), r.lock.Release()) }

// Write first makes room, a sixty-fourth of the limit ahead, so the folder is seldom listed.
func (r *run) Write(data []byte) (int, error) {
	r.size += int64(len(data))
	if r.size > r.room {
		r.room = r.size + r.limit/64
		if err := r.prune(r.limit - r.room); err != nil {
			r.log.Warn("old journals could not be deleted", zap.Error(err))
		}
	}
	return r.File.Write(data)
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
		lock, failure := output.TryLock(path)
		if errors.Is(failure, output.ErrInUse) {
			continue
		}
		if failure == nil {
			if failure = remove(path); failure == nil {
				total -= other.Size()
			}
			failure = errors.Join(failure, lock.Release())
		}
		err = cmp.Or(err, failure)
	}
	return err
}
