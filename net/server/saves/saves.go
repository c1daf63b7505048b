// Package saves keeps a practice server's accounts, characters and surroundings in a bbolt file. docs/server.md has the format.
package saves

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strconv"
	"time"

	"acdream/net/server/realm"

	"acdream/net/server"

	"github.com/zeebo/xxh3"
	"go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

const (
	// Format is the version that this build writes.
	Format = 3
	// FileName is that of the save within its folder.
	FileName = "acdream.save"
	// maxRecord bounds one account or character, in bytes.
	maxRecord = 16 << 20
)

// ErrInUse means that another program has the save open.
var ErrInUse = errors.New("another acdream has it open")

var metaBucket, accountBucket, characterBucket, formatKey = []byte("meta"), []byte("accounts"), []byte("characters"), []byte("format")

// Format 2 added the leavings, and format 3 the rest of the surroundings, which are in the meta bucket.
var leavingBucket, surroundingsKey = []byte("leavings"), []byte("surroundings")

// File is a server.Store.
type File struct {
	// New says that the folder had no save.
	New bool

	db   *bbolt.DB
	path string
}

// Open opens the save in a folder. It makes either if it is not there.
func Open(dir string) (*File, error) {
	f := &File{path: filepath.Join(dir, FileName)}
	err := f.guard(func() (err error) {
		if err := f.prepare(dir); err != nil {
			return err
		}
		f.db, err = bbolt.Open(f.path, 0o600, &bbolt.Options{Timeout: 100 * time.Millisecond})
		switch {
		case errors.Is(err, bolterrors.ErrTimeout):
			return ErrInUse
		case errors.As(err, new(*fs.PathError)):
			return err
		case err != nil:
			return damaged(fmt.Errorf("it is damaged, or is not a save: %w", err))
		}
		return f.begin()
	})
	if err != nil && f.db != nil {
		return nil, errors.Join(err, f.db.Close())
	}
	return f, err
}

// prepare makes the folder. It refuses the empty file that a failed copy leaves, which bbolt would take for a new one.
func (f *File) prepare(dir string) error {
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return fmt.Errorf("%s is a file: name the folder that %s is in", dir, FileName)
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	info, err := os.Stat(f.path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		f.New = true
	case err != nil:
		return err
	case info.Size() == 0:
		return damaged(errors.New("it is empty"))
	}
	return nil
}

func damaged(cause error) error {
	return fmt.Errorf("%w; put back a copy, or move it away to start afresh", cause)
}

// guard names the file in an error. bbolt panics on a page that is damaged, and faults on one that is cut off.
func (f *File) guard(work func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if fault := recover(); fault != nil {
			err = damaged(fmt.Errorf("it is damaged or cut short: %v", fault))
		}
		if err != nil {
			err = fmt.Errorf("the save %s: %w", f.path, err)
		}
	}()
	return work()
}

// begin checks the format, and sets up a file that is new. One of an older format stays as it is until the first Save.
func (f *File) begin() error {
	empty := false
	err := f.db.View(func(tx *bbolt.Tx) error {
		first, _ := tx.Cursor().First()
		empty = first == nil
		switch meta := tx.Bucket(metaBucket); {
		case empty:
		case meta == nil || tx.Bucket(accountBucket) == nil || tx.Bucket(characterBucket) == nil:
			return errors.New("it is another program's database")
		case !slices.Contains([]string{"1", "2", strconv.Itoa(Format)}, string(meta.Get(formatKey))):
			return fmt.Errorf("it has format %.20q, which takes a newer acdream", meta.Get(formatKey))
		}
		return nil
	})
	if err != nil || !empty {
		return err
	}
	return f.db.Update(func(tx *bbolt.Tx) error {
		meta, errMeta := tx.CreateBucket(metaBucket)
		_, errAccounts := tx.CreateBucket(accountBucket)
		_, errCharacters := tx.CreateBucket(characterBucket)
		if err := errors.Join(errMeta, errAccounts, errCharacters); err != nil {
			return err
		}
		return meta.Put(formatKey, []byte(strconv.Itoa(Format)))
	})
}

// Close lets another program open the save.
func (f *File) Close() error { return f.guard(f.db.Close) }

// Load implements server.Store.
func (f *File) Load() (all server.Saved, err error) {
	err = f.guard(func() error {
		return f.db.View(func(tx *bbolt.Tx) error {
			all.Surroundings = new(realm.Surroundings)
			return errors.Join(readAll(tx.Bucket(accountBucket), &all.Accounts), readAll(tx.Bucket(characterBucket), &all.Characters), readSurroundings(tx, all.Surroundings))
		})
	})
	return all, err
}

func readSurroundings(tx *bbolt.Tx, s *realm.Surroundings) (err error) {
	if stored := tx.Bucket(metaBucket).Get(surroundingsKey); stored != nil {
		*s, err = read[realm.Surroundings](surroundingsKey, stored)
	}
	if leavings := tx.Bucket(leavingBucket); leavings != nil {
		err = errors.Join(err, readAll(leavings, &s.Leavings))
	}
	return err
}

func read[T any](key, stored []byte) (T, error) {
	record, err := decode[T](stored)
	if err != nil {
		return record, damaged(fmt.Errorf("the record %.60q is damaged, or was edited: %w", key, err))
	}
	return record, nil
}

func readAll[T any](bucket *bbolt.Bucket, all *[]T) error {
	return bucket.ForEach(func(key, stored []byte) error {
		record, err := read[T](key, stored)
		if err != nil {
			return err
		}
		*all = append(*all, record)
		return nil
	})
}

// Save implements server.Store.
func (f *File) Save(changes server.Saved) error {
	return f.guard(func() error {
		return f.db.Update(func(tx *bbolt.Tx) (err error) {
			err = tx.Bucket(metaBucket).Put(formatKey, []byte(strconv.Itoa(Format)))
			if s := changes.Surroundings; s != nil {
				err = errors.Join(err, replaceLeavings(tx, s.Leavings), put(tx.Bucket(metaBucket), string(surroundingsKey), s))
			}
			for _, a := range changes.Accounts {
				err = errors.Join(err, put(tx.Bucket(accountBucket), a.Name, a))
			}
			for _, c := range changes.Characters {
				err = errors.Join(err, put(tx.Bucket(characterBucket), c.ID.String(), c))
			}
			for _, gone := range changes.Removed {
				err = errors.Join(err, tx.Bucket(characterBucket).Delete([]byte(gone.String())))
			}
			return err
		})
	})
}

func replaceLeavings(tx *bbolt.Tx, all []realm.Leaving) error {
	if err := tx.DeleteBucket(leavingBucket); err != nil && !errors.Is(err, bolterrors.ErrBucketNotFound) {
		return err
	}
	bucket, err := tx.CreateBucket(leavingBucket)
	for i := 0; err == nil && i < len(all); i++ {
		err = put(bucket, fmt.Sprintf("%08d", i), all[i])
	}
	return err
}

// A record is the XXH3 of its JSON in 8 bytes, and then that. bbolt itself checks only its first pages.

func put[T any](bucket *bbolt.Bucket, key string, record T) error {
	text, err := json.Marshal(record)
	if err != nil {
		return err
	}
	return bucket.Put([]byte(key), seal(text))
}

func seal(text []byte) []byte {
	return append(binary.LittleEndian.AppendUint64(nil, xxh3.Hash(text)), text...)
}

// decode refuses a field that it does not know, which the next save would lose.
func decode[T any](stored []byte) (record T, err error) {
	if len(stored) < 8 || len(stored) > maxRecord || binary.LittleEndian.Uint64(stored) != xxh3.Hash(stored[8:]) {
		return record, errors.New("its size or its checksum is wrong")
	}
	decoder := json.NewDecoder(bytes.NewReader(stored[8:]))
	decoder.DisallowUnknownFields()
	err = decoder.Decode(&record)
	return record, err
}
