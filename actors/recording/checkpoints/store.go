// Package checkpoints keeps the states of a replay, so that any step can be reached without a
// whole one. They are in the user's cache folder, and can always be made again.
//
// A file is named KEY-STEP-NANOSECONDS.acc. The key stands for the executable, the journal and the
// content. The file is an XXH3 of its name and of the rest, in 8 bytes, and a zstd frame of a snapshot.
package checkpoints

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/klauspost/compress/zstd"
	"github.com/zeebo/xxh3"

	"acdream/actors/recording"
	"acdream/actors/runtime/digest"
	"acdream/actors/runtime/journal"
	"acdream/actors/runtime/kernel"
	"acdream/actors/runtime/snapshot"
	"acdream/content/output"
)

const (
	// DefaultLimit is how many bytes the checkpoints of all journals may take together.
	DefaultLimit = 512 << 20
	// perJournal is how many a long journal gets, unless they are large.
	perJournal = 128
	// leastSteps between two is about what it costs to restore one.
	leastSteps = 2048

	extension = ".acc"
)

// Store is the checkpoints of one journal. Several processes may use one at once.
type Store struct {
	dir, key string
	limit    int64
	spacing  kernel.Step
	entries  []Entry // by step
}

// Entry is one checkpoint: the state after a step.
type Entry struct {
	Step kernel.Step
	Time time.Duration // logical
	size int64
}

// DefaultDir returns the usual folder, which need not exist yet.
func DefaultDir() (string, error) {
	cache, err := os.UserCacheDir()
	return filepath.Join(cache, "acdream", "checkpoints"), err
}

// Open lists what this build has saved of a journal on some content. limit is in bytes, for all of dir.
func Open(dir string, limit int64, j *recording.Journal, content recording.Content) (*Store, error) {
	executable := journal.ThisBuild().Executable
	if executable == "" {
		return nil, errors.New("this program cannot read its own file, and so cannot tell its checkpoints from another build's")
	}
	key := digest.Of(struct {
		Executable           string
		Journal, Fingerprint uint64
	}{executable, j.Hash(), content.Fingerprint})
	s := &Store{dir: dir, key: fmt.Sprintf("%016x", key), limit: limit, spacing: max(leastSteps, j.Steps/perJournal)}
	files, err := s.list()
	for _, file := range files {
		e := Entry{size: file.Size()}
		if _, err := fmt.Sscanf(file.Name(), s.key+"-%d-%d", &e.Step, &e.Time); err == nil && file.Name() == s.name(e) {
			s.add(e)
		}
	}
	return s, err
}

func (s *Store) name(e Entry) string {
	return fmt.Sprintf("%s-%d-%d%s", s.key, e.Step, int64(e.Time), extension)
}

func (s *Store) add(e Entry) {
	i, _ := slices.BinarySearchFunc(s.entries, e, func(x, y Entry) int { return cmp.Compare(x.Step, y.Step) })
	s.entries = slices.Insert(s.entries, i, e)
}

// list returns the checkpoints of every journal.
func (s *Store) list() (files []fs.FileInfo, err error) {
	all, err := os.ReadDir(s.dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, entry := range all {
		// Another process may have deleted it meanwhile.
		if info, err := entry.Info(); err == nil && filepath.Ext(entry.Name()) == extension {
			files = append(files, info)
		}
	}
	return files, err
}

// Spacing returns the number of steps whose multiples may have a checkpoint.
func (s *Store) Spacing() kernel.Step { return s.spacing }

// Entries returns the checkpoints in order, until the next Read or Write.
func (s *Store) Entries() []Entry { return s.entries }

// Wants reports whether a step should get a checkpoint. Large ones stand further apart, so that a journal takes at most half of the limit.
func (s *Store) Wants(step kernel.Step) bool {
	for _, e := range slices.Backward(s.entries) {
		if e.Step <= step {
			return step-e.Step >= s.spacing*kernel.Step(1+e.size/max(1, s.limit/2/perJournal))
		}
	}
	return true
}

var codec = sync.OnceValues(func() (*zstd.Encoder, *zstd.Decoder) {
	// The only errors are for options that make no sense.
	encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1), zstd.WithEncoderCRC(false))
	decoder, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(snapshot.MaxBytes))
	return encoder, decoder
})

func checksum(name string, body []byte) uint64 { return xxh3.HashSeed(body, xxh3.HashString(name)) }

// Write saves a snapshot, and deletes the checkpoints that were used longest ago until all are within the limit.
func (s *Store) Write(e Entry, state []byte) error {
	encoder, _ := codec()
	data := encoder.EncodeAll(state, make([]byte, 8))
	binary.LittleEndian.PutUint64(data, checksum(s.name(e), data[8:]))
	e.size = int64(len(data))
	if err := output.Own.WriteBytes(filepath.Join(s.dir, s.name(e)), data); err != nil {
		return err
	}
	s.add(e)
	files, err := s.list()
	slices.SortFunc(files, func(x, y fs.FileInfo) int { return y.ModTime().Compare(x.ModTime()) })
	var total int64
	for _, file := range files {
		total += file.Size()
		if total > s.limit {
			err = errors.Join(err, s.remove(file.Name()))
		}
	}
	return err
}

func (s *Store) remove(name string) error {
	if err := os.Remove(filepath.Join(s.dir, name)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// Read returns a checkpoint's snapshot. If it fails, call Discard.
func (s *Store) Read(e Entry) ([]byte, error) {
	path := filepath.Join(s.dir, s.name(e))
	if e.size > s.limit {
		return nil, fmt.Errorf("%s is larger than all checkpoints may be", path)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	_ = os.Chtimes(path, time.Time{}, time.Now()) // it only decides which is deleted first
	return decode(s.name(e), data)
}

func decode(name string, data []byte) ([]byte, error) {
	if len(data) < 8 || binary.LittleEndian.Uint64(data) != checksum(name, data[8:]) {
		return nil, fmt.Errorf("%s fails its checksum", name)
	}
	_, decoder := codec()
	return decoder.DecodeAll(data[8:], nil)
}

// Discard deletes a checkpoint that cannot be used, so that it is made again.
func (s *Store) Discard(e Entry) error {
	s.entries = slices.DeleteFunc(s.entries, func(o Entry) bool { return o.Step == e.Step })
	return s.remove(s.name(e))
}
