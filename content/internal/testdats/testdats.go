// Package testdats holds a few records in memory, for tests that need DATs with
// exactly those.
package testdats

import (
	"testing"

	"acdream/content/dat"
	"acdream/content/id"
	"acdream/content/record"
)

// Source is a record.Source. It has one space of ids, for assets and cells alike.
type Source map[id.Record][]byte

// Of returns a Source with the records in it. Of two with one id, the later stays.
func Of(t testing.TB, records ...record.Record) Source {
	t.Helper()
	s := Source{}
	for _, r := range records {
		data, err := record.Encode(r)
		if err != nil {
			t.Fatal(err)
		}
		s[record.IDOf(r)] = data
	}
	return s
}

// ReadAsset implements record.Source.
func (s Source) ReadAsset(which id.Record) (dat.Record, error) {
	data, ok := s[which]
	if !ok {
		return dat.Record{}, &dat.Error{File: "test DATs", Record: which, Err: dat.ErrNotFound}
	}
	return dat.Record{File: "test DATs", ID: which, Data: data}, nil
}

// ReadCell implements record.Source.
func (s Source) ReadCell(which id.Record) (dat.Record, error) { return s.ReadAsset(which) }
