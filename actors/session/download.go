package session

import (
	"cmp"
	"fmt"
	"slices"

	"acdream/actors/msg"
	"acdream/content/dat"
	"acdream/content/id"
	"acdream/content/patch"
	"acdream/net/message"
)

// download is the patch that a server sends at login, on its way.
type download struct {
	revisions []*pendingRevision // that have not been handed on, oldest first
	wanted    map[datRecord]*pendingRevision
	progress  msg.Progress
}

type pendingRevision struct {
	patch.Revision
	missing int
}

type datRecord struct {
	file   message.DatFile
	record id.Record
}

func newDownload(m *message.DatPatch) *download {
	d := &download{wanted: map[datRecord]*pendingRevision{}, progress: msg.Progress{Total: int(m.Bytes)}}
	byAge := func(a, b message.DatRevision) int { return cmp.Compare(a.Iteration, b.Iteration) }
	for _, listed := range slices.SortedStableFunc(slices.Values(m.Revisions), byAge) {
		kind, known := listed.File.Kind()
		if !known {
			continue
		}
		r := &pendingRevision{Revision: patch.Revision{File: kind, Iteration: listed.Iteration, Purged: listed.Purge}}
		if kind == dat.Cell { // whose records are taken only a whole landblock at a time
			r.Purged = slices.Concat(listed.Purge, listed.Download)
		}
		for _, record := range listed.Download {
			// ACE lists a file's own list of iterations like any record, and never sends it.
			if key := (datRecord{listed.File, record}); d.wanted[key] == nil && record != dat.IterationID {
				d.wanted[key] = r
				r.missing++
			}
		}
		d.revisions = append(d.revisions, r)
	}
	return d
}

// add takes a record, unless it is none of this patch's.
func (d *download) add(m *message.DatData) error {
	key := datRecord{m.File, m.Record}
	r := d.wanted[key]
	if r == nil {
		return nil
	}
	record, err := recordOf(m)
	if err != nil {
		return err
	}
	delete(d.wanted, key)
	r.missing--
	d.progress.Done += len(m.Data)
	if r.File != dat.Cell {
		r.Records = append(r.Records, record)
	}
	return nil
}

// recordOf refuses a record that could not be read later, so that it is never stored.
func recordOf(m *message.DatData) (patch.Record, error) {
	if m.Compressed {
		if _, err := dat.Inflate(m.Data); err != nil {
			return patch.Record{}, fmt.Errorf("record %v is %w", m.Record, err)
		}
	}
	return patch.Record{ID: m.Record, Compressed: m.Compressed, Data: m.Data}, nil
}

// takeWhole returns the revisions that are complete, with all before them. Each is
// kept at once, so that a download which breaks off goes on from there at the next login.
func (d *download) takeWhole() (whole []patch.Change) {
	for len(d.revisions) > 0 && d.revisions[0].missing == 0 {
		whole = append(whole, patch.Change{Revision: &d.revisions[0].Revision})
		d.revisions = d.revisions[1:]
	}
	return whole
}

func (d *download) finished() bool { return len(d.revisions) == 0 }

func (d *download) percent() int {
	return 100 * min(d.progress.Done, d.progress.Total) / max(1, d.progress.Total)
}
