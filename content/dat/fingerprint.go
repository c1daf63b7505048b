package dat

import (
	"math"

	"github.com/zeebo/xxh3"
)

// hashWholeUpTo is the size of file that takes a few milliseconds to hash.
const hashWholeUpTo = 16 << 20

// Fingerprint identifies the content of the files, whatever their names, place or
// times. It is worked out on each call, from:
//
//   - every byte of a file of up to 16 MiB;
//   - the header, the iteration and every directory entry of a larger file. Tools
//     stamp an entry with the time when they write its record, so an edit in place
//     shows; bytes changed with a hex editor do not;
//   - the same of a larger cell file, but without the leaves of its directory,
//     which are 20 MB strewn over the file. An edit in place shows there only if it
//     takes or frees a block, or raises the iteration.
func (s *Set) Fingerprint() (uint64, error) {
	hash := xxh3.New()
	for _, f := range s.Files() {
		if err := f.fingerprint(hash); err != nil {
			return 0, err
		}
	}
	return hash.Sum64(), nil
}

func (f *File) fingerprint(hash *xxh3.Hasher) error {
	whole, deepest := len(f.data) <= hashWholeUpTo, maxTreeDepth
	err := f.guarded(0, func() (err error) {
		if whole {
			_, err = hash.Write(f.data)
			return err
		}
		if f.kind == Cell {
			if deepest, err = f.leafDepth(); err != nil {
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
