// Package fingerprint identifies a set of DATs by every one of their bytes,
// whatever their names, place or times.
//
// The game's files take 1.4 GB, so the hash of a large file is remembered in the
// user's cache folder, for as long as the file's size and times stay the same.
package fingerprint

import (
	"encoding/binary"
	"fmt"
	"io"

	"github.com/zeebo/xxh3"

	"acdream/content/dat"
	"acdream/content/pak"
)

// Of returns the iterations and the fingerprint of some DATs.
func Of(dats *dat.Set) (pak.Source, error) { return identify(dats, cachedHash) }

// Afresh is Of that reads every file again. So it also sees damage on the disk, which changes no time.
func Afresh(dats *dat.Set) (pak.Source, error) { return identify(dats, hashAndRemember) }

// identify hashes each small file's bytes, and each large file's own hash.
func identify(dats *dat.Set, hashOf func(*dat.File) (uint64, error)) (pak.Source, error) {
	all := xxh3.New()
	for _, f := range dats.Files() {
		if f.Size() <= dat.SmallFile {
			if err := readInto(all, f); err != nil {
				return pak.Source{}, err
			}
			continue
		}
		hash, err := hashOf(f)
		if err == nil {
			err = binary.Write(all, binary.LittleEndian, hash)
		}
		if err != nil {
			return pak.Source{}, err
		}
	}
	n := dats.Iterations()
	iterations := pak.Iterations{
		Portal: uint32(n[dat.Portal]), Cell: uint32(n[dat.Cell]), HighRes: uint32(n[dat.HighRes]), Language: uint32(n[dat.Language]),
	}
	return pak.Source{Iterations: iterations, Fingerprint: all.Sum64()}, nil
}

// readInto goes round the file's mapping, which would keep all that it touched in memory.
func readInto(hash io.Writer, f *dat.File) error {
	size := int64(f.Size())
	n, err := io.CopyBuffer(hash, io.NewSectionReader(f.Handle(), 0, size), make([]byte, 256<<10))
	if err == nil && n < size {
		err = fmt.Errorf("it was cut short while open: %w", io.ErrUnexpectedEOF)
	}
	if err != nil {
		return &dat.Error{File: f.Path(), Err: fmt.Errorf("%w: %w", dat.ErrIO, err)}
	}
	return nil
}
