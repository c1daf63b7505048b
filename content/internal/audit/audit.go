// Package audit keeps account of a load from the DATs: a hash of all that was
// read, which stands for the result in a journal, and what had to be skipped.
package audit

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/zeebo/xxh3"

	"acdream/content/dat"
	"acdream/content/id"
	"acdream/content/record"
)

// maxProblems keeps a ruined file from flooding the log.
const maxProblems = 32

// Source is a record.Source for one load.
type Source struct {
	record.Source
	Hash     uint64
	Problems []string
}

// ReadAsset reads a record and mixes it into Hash.
func (s *Source) ReadAsset(which id.Record) (dat.Record, error) {
	stored, err := s.Source.ReadAsset(which)
	s.Mix(uint64(which))
	s.Mix(xxh3.Hash(stored.Data))
	return stored, err
}

// Mix makes Hash depend on something that was not read through s.
func (s *Source) Mix(value uint64) {
	var b [8]byte
	binary.LittleEndian.PutUint64(b[:], value)
	s.Hash = xxh3.HashSeed(b[:], s.Hash)
}

// Skip notes a problem, once.
func (s *Source) Skip(format string, args ...any) {
	if problem := fmt.Sprintf(format, args...); len(s.Problems) < maxProblems && !slices.Contains(s.Problems, problem) {
		s.Problems = append(s.Problems, problem)
	}
}
