package settings

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"acdream/content/output"
	"acdream/content/text"
)

// lockPatience is how long a save waits for another client's.
const lockPatience = 5 * time.Second

// Path returns where the player's settings are.
func Path() (string, error) {
	dir, err := os.UserConfigDir()
	if err != nil {
		return "", fmt.Errorf("there is no place for settings: %w", err)
	}
	return filepath.Join(dir, "acdream", "settings.toml"), nil
}

// Load reads a file. With any error it returns the defaults.
func Load(path string) (Settings, error) {
	f, err := os.Open(path)
	if err != nil {
		return Default(), err
	}
	s, err := Read(f)
	if err = errors.Join(err, f.Close()); err != nil {
		return Default(), fmt.Errorf("%s: %w", path, err)
	}
	return s, nil
}

// Store holds the settings of a run. Get and Update never wait, and any goroutine may call them.
type Store struct {
	// New says that there was no file, as at a player's first start.
	New bool
	// Problem is why the file could not be read. The store then has the defaults, and saves nothing.
	Problem error

	path    string
	saves   bool
	saved   Settings // as they were at the last save, which tells what has changed
	current atomic.Pointer[Settings]
	changed chan struct{}
}

// Open reads the file at path. With an empty path the settings last only for the run.
func Open(path string) *Store {
	s := &Store{path: path, changed: make(chan struct{}, 1)}
	read, err := Load(path)
	s.New = path == "" || errors.Is(err, fs.ErrNotExist)
	if !s.New {
		s.Problem = err
	}
	s.saves = path != "" && s.Problem == nil
	s.saved = read
	s.current.Store(&read)
	return s
}

// Dir returns the folder of the file, or "".
func (s *Store) Dir() string {
	dir, _ := filepath.Split(s.path)
	return dir
}

// Get returns the settings.
func (s *Store) Get() Settings { return *s.current.Load() }

// Update changes the settings. It may call change more than once.
func (s *Store) Update(change func(*Settings)) {
	for done := false; !done; {
		old := s.current.Load()
		next := *old
		change(&next)
		done = s.current.CompareAndSwap(old, &next)
	}
	select {
	case s.changed <- struct{}{}:
	default:
	}
}

// Changed holds a signal while there is something to Save.
func (s *Store) Changed() <-chan struct{} { return s.changed }

// Save writes what has changed since it last did, and leaves the rest of the file
// as it finds it: the player's comments, and what other clients have saved. It leaves
// alone a file that does not read, which someone may be editing. One goroutine calls it at a time.
func (s *Store) Save() (err error) {
	if !s.saves {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(s.path), 0o755); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), lockPatience)
	defer cancel()
	lock, err := output.WaitLock(ctx, s.path, nil)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, lock.Release()) }()
	now := s.Get()
	edited, err := s.edited(now)
	if err != nil {
		return fmt.Errorf("%s: %w", s.path, err)
	}
	if err := output.Own.WriteBytes(s.path, []byte(edited)); err != nil {
		return err
	}
	s.saved = now
	return nil
}

// edited returns the file with this store's changes, as UTF-8 with the line ends that it had.
func (s *Store) edited(now Settings) (string, error) {
	var raw strings.Builder
	file, err := os.Open(s.path)
	if errors.Is(err, fs.ErrNotExist) {
		err = Write(&raw, now)
		return raw.String(), err
	} else if err != nil {
		return "", err
	}
	source, err := text.Read(io.TeeReader(file, &raw), maxBytes)
	if err = errors.Join(err, file.Close()); err != nil {
		return "", err
	}
	source, err = edit(source, s.saved, now)
	if err != nil {
		return "", err
	}
	if strings.Contains(raw.String(), "\r") {
		source = strings.ReplaceAll(source, "\n", "\r\n")
	}
	_, err = Read(strings.NewReader(source)) // it may have grown past a limit
	return source, err
}
