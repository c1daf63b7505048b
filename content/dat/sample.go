package dat

import (
	"math"

	"github.com/zeebo/xxh3"
)

// SmallFile is the size up to which a file takes only a few milliseconds to hash.
const SmallFile = 16 << 20

// SampledFingerprint is how journals without "hashed_whole" name their DATs, so it
// must never change. It misses many edits: all else uses package fingerprint. It covers:
//
//   - every byte of a small file;
//   - the header, the iteration and every directory entry of a larger file;
//   - the same of a larger cell file, but without the leaves of its directory.
func (s *Set) SampledFingerprint() (uint64, error) {
	hash := xxh3.New()
	for _, f := range s.Files() {
		if err := f.sample(hash); err != nil {
			return 0, err
		}
	}
	return hash.Sum64(), nil
}

func (f *File) sample(hash *xxh3.Hasher) error {
	whole, deepest := len(f.data) <= SmallFile, maxTreeDepth
	err := f.guarded(0, func() (err error) {
		if whole {
			_, err = hash.Write(f.data)
			return err
		}
		if f.kind == Cell {
			deepest, err = f.leafDepth()
			if err != nil {
				return err
			}
			deepest--
		}
		_, err = hash.Write(append(f.data[headerOffset:firstBlock:firstBlock], f.iteration.Raw...))
		return err
	})
	if err != nil || whole {
		return err
	}
	var scratch []byte
	for entry, err := range f.rangeToDepth(0, math.MaxUint32, deepest) {
		if err != nil {
			return err
		}
		scratch = appendEntry(scratch[:0], entry)
		if _, err := hash.Write(scratch); err != nil {
			return err
		}
	}
	return nil
}

func (f *File) leafDepth() (int, error) {
	var n node
	for offset, depth := f.header.Root, 0; ; offset, depth = n.branch(0), depth+1 {
		if err := f.loadNode(&n, offset, depth); err != nil || n.leaf() {
			return depth, err
		}
	}
}
