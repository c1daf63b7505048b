package fingerprint

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/djherbis/times"
	"github.com/zeebo/xxh3"

	"acdream/content/dat"
	"acdream/content/output"
)

// timeGrain is the coarsest step of a disk's clock, FAT's. A second write within
// that of the first may leave the times as they were.
var timeGrain = 2 * time.Second

const maxEntryBytes = 64 << 10

// entry is the hash of one file, as it is kept in the cache folder.
type entry struct {
	stamp
	Hash uint64 `json:"hash,string"`
}

// stamp is what any write to a file changes. Times are in Unix nanoseconds.
type stamp struct {
	Path     string `json:"path"`
	Size     int64  `json:"size"`
	Modified int64  `json:"modified"`
	// Changed is the system's own note of the last write, which cp -p and unzip cannot set back.
	Changed int64 `json:"changed"`
}

func stampOf(f *dat.File) (stamp, error) {
	info, errInfo := f.Handle().Stat()
	at, errTimes := times.StatFile(f.Handle())
	if err := errors.Join(errInfo, errTimes); err != nil {
		return stamp{}, &dat.Error{File: f.Path(), Err: fmt.Errorf("%w: %w", dat.ErrIO, err)}
	}
	s := stamp{Path: output.Resolve(f.Path()), Size: info.Size(), Modified: info.ModTime().UnixNano()}
	if at.HasChangeTime() {
		s.Changed = at.ChangeTime().UnixNano()
	}
	return s, nil
}

// settled reports whether a write from now on is sure to change the stamp.
func (s stamp) settled() bool {
	return time.Since(time.Unix(0, s.Modified)).Abs() >= timeGrain && time.Since(time.Unix(0, s.Changed)).Abs() >= timeGrain
}

func (s stamp) entryPath() (string, error) {
	cache, err := os.UserCacheDir()
	return filepath.Join(cache, "acdream", "hashes", fmt.Sprintf("%016x.json", xxh3.HashString(s.Path))), err
}

// cachedHash returns a file's hash from the cache folder, or else works it out.
func cachedHash(f *dat.File) (uint64, error) {
	now, err := stampOf(f)
	if err != nil {
		return 0, err
	}
	if kept, err := load(now); err == nil && kept.Size == now.Size && kept.Modified == now.Modified && kept.Changed == now.Changed {
		return kept.Hash, nil
	}
	return hashAndRemember(f)
}

func load(s stamp) (kept entry, err error) {
	path, err := s.entryPath()
	if err != nil {
		return kept, err
	}
	file, err := os.Open(path)
	if err != nil {
		return kept, err
	}
	err = json.NewDecoder(io.LimitReader(file, maxEntryBytes)).Decode(&kept)
	return kept, errors.Join(err, file.Close())
}

func hashAndRemember(f *dat.File) (uint64, error) {
	// The stamp is taken first, so a write during the reading makes the entry stale.
	before, err := stampOf(f)
	if err != nil {
		return 0, err
	}
	settled, hash := before.settled(), xxh3.New()
	if err := readInto(hash, f); err != nil {
		return 0, err
	}
	if path, err := before.entryPath(); err == nil && settled {
		// Where the cache cannot be written, each start reads the file again: slower, and as right.
		_ = output.Own.Write(path, func(w io.Writer) error { return json.NewEncoder(w).Encode(entry{before, hash.Sum64()}) })
	}
	return hash.Sum64(), nil
}
