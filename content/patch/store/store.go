// Package store keeps a server's patches on disk, so that they are fetched once.
// Several clients may share a store. Package patch has its layout, and reads it for the actors.
package store

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/zeebo/xxh3"

	"acdream/content/dat"
	"acdream/content/output"
	"acdream/content/patch"
)

// lockPatience is how long another client may take to add one change.
const lockPatience = 5 * time.Second

// Store is the patches of one server, for one version of the player's DATs. It belongs to one goroutine.
type Store struct {
	path  string
	sound int64 // how much of the file is known to be
}

// Open finds the store of a server, given as HOST:PORT, and returns what it holds
// now. It makes no file: a server that never patches leaves none.
func Open(dir, server string, dats *dat.Set) (*Store, patch.Ref, error) {
	n := dats.Iterations()
	name := fmt.Sprintf("%.150s-%d-%d-%d-%d%s", url.QueryEscape(strings.ReplaceAll(strings.ToLower(server), ":", "_")),
		n[dat.Portal], n[dat.Cell], n[dat.Language], n[dat.HighRes], patch.Extension)
	s := &Store{path: filepath.Join(dir, name)}
	file, err := os.Open(s.path)
	if errors.Is(err, fs.ErrNotExist) {
		return s, patch.Ref{}, nil
	} else if err != nil {
		return nil, patch.Ref{}, err
	}
	data, err := s.readOn(file)
	err = errors.Join(err, file.Close())
	if err != nil {
		return nil, patch.Ref{}, err
	}
	if len(data) == 0 {
		return s, patch.Ref{}, nil
	}
	return s, patch.Ref{Name: name, Bytes: s.sound, Sum: xxh3.Hash(data)}, nil
}

// readOn returns the sound bytes that have been added since it was last called.
func (s *Store) readOn(file *os.File) ([]byte, error) {
	data, err := io.ReadAll(io.NewSectionReader(file, s.sound, patch.MaxBytes-s.sound))
	if err != nil {
		return nil, err
	}
	frames := data
	if s.sound == 0 && len(data) > 0 {
		frames, err = patch.SplitHeader(data)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", s.path, err)
		}
	}
	_, used := patch.SplitFrames(frames)
	data = data[:len(data)-len(frames)+used]
	s.sound += int64(len(data))
	return data, nil
}

// Add puts a change at the end, in place of any that a crash has cut off.
func (s *Store) Add(ctx context.Context, change patch.Change) (err error) {
	frame, err := patch.Frame(change)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(s.path), 0o700); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, lockPatience)
	defer cancel()
	lock, err := output.WaitLock(ctx, s.path, nil)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, lock.Release()) }()
	file, err := os.OpenFile(s.path, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	return errors.Join(s.append(file, frame), file.Close())
}

func (s *Store) append(file *os.File, frame []byte) error {
	info, err := file.Stat()
	if err != nil {
		return err
	}
	if info.Size() < s.sound {
		// This change without the earlier ones would claim iterations that the store lacks.
		return fmt.Errorf("%s has been deleted or cut since the login", s.path)
	}
	if _, err := s.readOn(file); err != nil {
		return err
	}
	if s.sound == 0 {
		frame = append(patch.Header(), frame...)
	}
	if s.sound+int64(len(frame)) > patch.MaxBytes {
		return fmt.Errorf("%s is full, at %d MiB: delete it to start afresh", s.path, patch.MaxBytes>>20)
	}
	if err := file.Truncate(s.sound); err != nil {
		return err
	}
	if _, err := file.WriteAt(frame, s.sound); err != nil {
		return errors.Join(err, file.Truncate(s.sound))
	}
	s.sound += int64(len(frame))
	return nil
}
