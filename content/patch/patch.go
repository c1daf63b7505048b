// Package patch holds what a server has changed of the player's DATs. The DATs
// themselves are never written: a [Set] lies over them, and a [View] reads through both.
//
// A server patches in two ways. At login it sends the assets of each iteration that
// the client lacks, and names the landblocks that have changed. Those landblocks are
// then stale, and each is fetched whole when the player comes near it.
package patch

import (
	"cmp"
	"encoding/binary"
	"maps"
	"slices"

	"github.com/zeebo/xxh3"

	"acdream/content/dat"
	"acdream/content/id"
)

// MaxBytes limits the patches of one server, in memory and on disk.
const MaxBytes = 512 << 20

// Change is one step in the life of a Set. One field is set. A store keeps these
// under the names of their fields, so names are only ever added.
type Change struct {
	Revision  *Revision
	Landblock *Landblock
	// Reset undoes all earlier changes, for a server that has gone back to other DATs.
	Reset bool
}

// Revision is one iteration of one DAT.
type Revision struct {
	File      dat.Kind
	Iteration uint32
	Records   []Record
	// Purged names assets that are gone. In the cell file, each makes its whole landblock stale.
	Purged []id.Record
}

// Record is a record as the server sent it.
type Record struct {
	ID         id.Record
	Compressed bool // Data is the size and a zlib stream
	Data       []byte
}

// Read returns the record's own bytes, which belong to the caller.
func (r Record) Read() (dat.Record, error) {
	stored := dat.Record{File: origin, ID: r.ID}
	if !r.Compressed {
		stored.Data = slices.Clone(r.Data)
		return stored, nil
	}
	data, err := dat.Inflate(r.Data)
	if err != nil {
		return dat.Record{}, stored.Fault(err)
	}
	stored.Data = data
	return stored, nil
}

// origin stands for a file's name in errors.
const origin = "the server's patch"

// Bytes returns about what the change takes in memory.
func (c Change) Bytes() (total int) {
	const overhead = 64
	var records []Record
	switch {
	case c.Revision != nil:
		records, total = c.Revision.Records, overhead*len(c.Revision.Purged)
	case c.Landblock != nil:
		records = c.Landblock.Records
	}
	for _, r := range records {
		total += overhead + len(r.Data)
	}
	return total
}

// Set is a server's patches at one moment. It never changes, so actors may share
// it. A nil Set has no patches.
type Set struct {
	Hash uint64 // of the changes that made it

	bytes      int
	iterations map[dat.Kind]uint32
	assets     map[id.Record]*Record // nil where purged
	assetHash  uint64
	landblocks map[id.Landblock]replacement
	stale      map[id.Landblock]bool
}

// replacement is every record of a landblock, in the order of their ids.
type replacement struct {
	records []Record
	hash    uint64
}

// With returns s after the changes. A revision that it has already changes nothing,
// for two clients of one server may both have stored it.
func (s *Set) With(changes ...Change) *Set {
	for i, c := range slices.Backward(changes) {
		if c.Reset {
			return (*Set)(nil).With(changes[i+1:]...)
		}
	}
	if len(changes) == 0 {
		return s
	}
	next := s.clone(slices.ContainsFunc(changes, func(c Change) bool { return c.Revision != nil }))
	for _, c := range changes {
		switch {
		case c.Revision != nil && c.Revision.Iteration > next.iterations[c.Revision.File]:
			next.revise(c.Revision)
		case c.Landblock != nil:
			next.replace(c.Landblock)
		default:
			continue
		}
		next.bytes += c.Bytes()
	}
	return next
}

// clone returns a copy that may be changed: in its landblocks, and if asked in its assets.
func (s *Set) clone(assetsToo bool) *Set {
	if s == nil {
		return &Set{
			iterations: map[dat.Kind]uint32{}, assets: map[id.Record]*Record{},
			landblocks: map[id.Landblock]replacement{}, stale: map[id.Landblock]bool{},
		}
	}
	next := *s
	next.landblocks, next.stale = maps.Clone(s.landblocks), maps.Clone(s.stale)
	if assetsToo {
		next.iterations, next.assets = maps.Clone(s.iterations), maps.Clone(s.assets)
	}
	return &next
}

func (s *Set) revise(r *Revision) {
	s.iterations[r.File] = r.Iteration
	s.Hash = mix(s.Hash, uint64(r.File), uint64(r.Iteration))
	if r.File == dat.Cell {
		for _, purged := range r.Purged {
			s.stale[id.Cell(purged).Landblock()] = true
			s.Hash = mix(s.Hash, uint64(purged))
		}
		return
	}
	for _, purged := range r.Purged {
		s.assets[purged] = nil
		s.assetHash = mix(s.assetHash, uint64(purged))
	}
	for i, record := range r.Records {
		s.assets[record.ID] = &r.Records[i]
		s.assetHash = mix(s.assetHash, uint64(record.ID), xxh3.Hash(record.Data))
	}
	s.Hash = mix(s.Hash, s.assetHash)
}

func (s *Set) replace(l *Landblock) {
	next := replacement{records: slices.SortedFunc(slices.Values(l.Records), func(a, b Record) int { return cmp.Compare(a.ID, b.ID) })}
	next.hash = mix(uint64(l.ID))
	for _, record := range next.records {
		next.hash = mix(next.hash, uint64(record.ID), xxh3.Hash(record.Data))
	}
	s.landblocks[l.ID] = next
	delete(s.stale, l.ID)
	s.Hash = mix(s.Hash, next.hash)
}

func mix(words ...uint64) uint64 {
	data := make([]byte, 0, 32)
	for _, word := range words {
		data = binary.LittleEndian.AppendUint64(data, word)
	}
	return xxh3.Hash(data)
}

// Bytes returns the sum of the Bytes of the changes that made s.
func (s *Set) Bytes() int {
	if s == nil {
		return 0
	}
	return s.bytes
}

// Iteration returns the last revision that s has of a file, or zero.
func (s *Set) Iteration(file dat.Kind) uint32 {
	if s == nil {
		return 0
	}
	return s.iterations[file]
}

// Stale reports whether the server has changed a landblock since we had it. Until it
// is fetched, a View gives what we had.
func (s *Set) Stale(block id.Landblock) bool { return s != nil && s.stale[block] }

// HasAsset reports whether s replaces, adds or purges an asset.
func (s *Set) HasAsset(record id.Record) bool {
	if s == nil {
		return false
	}
	_, has := s.assets[record]
	return has
}

// AssetHash is equal for sets with the same assets, and zero for one with none.
func (s *Set) AssetHash() uint64 {
	if s == nil {
		return 0
	}
	return s.assetHash
}

// LandblockHash is equal for sets with the same records of a landblock, and zero for one with none.
func (s *Set) LandblockHash(block id.Landblock) uint64 {
	if s == nil {
		return 0
	}
	return s.landblocks[block].hash
}
