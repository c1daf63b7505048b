package settings

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync/atomic"
)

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
	current atomic.Pointer[Settings]
	changed chan struct{}
}

// Open reads the file at path. With an empty path the settings last only for the run.
func Open(path string) *Store {
	s := &Store{path: path, changed: make(chan struct{}, 1)}
	read, err := Load(path)
	if s.New = path == "" || errors.Is(err, fs.ErrNotExist); !s.New {
		s.Problem = err
	}
	s.saves = path != "" && s.Problem == nil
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

// Save replaces the file in one step. It leaves alone one that does not read,
// which someone may be editing. One goroutine calls it at a time.
func (s *Store) Save() error {
	if !s.saves {
		return nil
	}
	if _, err := Load(s.path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	path := s.path
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	var text bytes.Buffer
	if err := errors.Join(Write(&text, s.Get()), os.MkdirAll(filepath.Dir(path), 0o755)); err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(path), ".settings-*")
	if err != nil {
		return err
	}
	_, err = text.WriteTo(draft)
	if err = errors.Join(err, draft.Sync(), draft.Close()); err == nil {
		err = os.Rename(draft.Name(), path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(draft.Name()))
	}
	return nil
}
