package record

import (
	"context"
	"errors"
	"path/filepath"

	"acdream/content/dat"
	"acdream/content/id"
)

// Report is what Verify found.
type Report struct {
	Records  int            `json:"records"` // of a known kind, sound or not
	Skipped  int            `json:"skipped"` // of other kinds: read, but not decoded
	Kinds    map[string]int `json:"kinds"`   // Records, by the kind's name
	Failures []Failure      `json:"failures"`
}

// Failure is a record that could not be read or decoded.
type Failure struct {
	File  string    `json:"file"`
	ID    id.Record `json:"id"` // zero if the fault is in the directory
	Error string    `json:"error"`
}

// Verify reads every record of the files, and decodes those of a known kind. It
// returns an error only if ctx ends first.
func Verify(ctx context.Context, files []*dat.File) (Report, error) {
	report := Report{Kinds: map[string]int{}, Failures: []Failure{}}
	var counts [len(kinds)]int
	var scratch Scratch
	for _, file := range files {
		for entry, err := range file.All() {
			if ctx.Err() != nil {
				return Report{}, ctx.Err()
			}
			if err == nil {
				kind := KindOf(file.Kind(), entry.ID)
				counts[kind]++
				err = scratch.verify(file, entry, kind)
			}
			if err != nil {
				report.Failures = append(report.Failures, failureOf(file, err))
			}
		}
	}
	report.Skipped = counts[Unknown]
	for kind, n := range counts {
		if Kind(kind) != Unknown && n > 0 {
			report.Records += n
			report.Kinds[Kind(kind).String()] = n
		}
	}
	return report, nil
}

func (s *Scratch) verify(file *dat.File, entry dat.Entry, kind Kind) error {
	stored, err := s.keep(file.ReadEntryInto(s.data, entry))
	if err == nil && kind != Unknown {
		_, err = s.decode(kind, stored)
	}
	return err
}

func failureOf(file *dat.File, err error) Failure {
	var record id.Record
	if located, ok := errors.AsType[*dat.Error](err); ok {
		record, err = located.Record, located.Err
	}
	return Failure{filepath.Base(file.Path()), record, err.Error()}
}
