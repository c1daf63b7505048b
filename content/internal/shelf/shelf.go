// Package shelf holds a few records in memory, for tests that need DATs with
// exactly those.
package shelf

import (
	"testing"

	"acdream/content/dat"
	"acdream/content/id"
	"acdream/content/record"
)

// Shelf is a record.Source. It has one space of ids, for assets and cells alike.
type Shelf map[id.Record][]byte

// Of returns a Shelf with the records on it. Of two with one id, the later stays.
func Of(t testing.TB, records ...record.Record) Shelf {
	t.Helper()
	s := Shelf{}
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
func (s Shelf) ReadAsset(which id.Record) (dat.Record, error) {
	data, ok := s[which]
	if !ok {
		return dat.Record{}, &dat.Error{File: "shelf", Record: which, Err: dat.ErrNotFound}
	}
	return dat.Record{File: "shelf", ID: which, Data: data}, nil
}

// ReadCell implements record.Source.
func (s Shelf) ReadCell(which id.Record) (dat.Record, error) { return s.ReadAsset(which) }
