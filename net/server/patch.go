package server

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"time"

	"acdream/content/dat"
	"acdream/content/id"
	"acdream/net/message"
)

// As on ACE.
const (
	patchDelay    = 5 * time.Second // from the offer to the first record
	patchInterval = time.Minute / 1000
	// maxPatchQueue is more than a retail portal DAT has records.
	maxPatchQueue = 1 << 17
)

// patcher is the part of the server that checks a client's DATs, and sends it newer records.
type patcher struct{ *Server }

// patchQueue is the records that wait to be sent to one client.
type patchQueue struct {
	offered bool // and the client has yet to say that it is done
	records []queuedRecord
	running bool
}

type queuedRecord struct {
	file   message.DatFile
	record id.Record
}

// checkDats accepts a client's DATs, offers to patch them, or turns the client away.
func (s patcher) checkDats(c *connection, theirs []message.DatVersion) {
	var behind []message.DatVersion
	for _, ours := range s.config.Dats {
		i := slices.IndexFunc(theirs, func(v message.DatVersion) bool { return v.File == ours.File })
		switch {
		case i >= 0 && theirs[i].Iteration > ours.Iteration:
			s.refuse(c, "its DATs differ", &message.Booted{Reason: " because your DAT files are newer than the server's"})
			return
		case i >= 0 && theirs[i] == ours:
		case i < 0 || s.config.PatchFrom == nil:
			s.refuse(c, "its DATs differ", &message.Booted{Reason: " because your DAT files are incomplete"})
			return
		default:
			behind = append(behind, theirs[i])
		}
	}
	if len(behind) == 0 {
		s.send(c, &message.DatsAccepted{})
	} else if !c.patches.offered {
		s.offerPatch(c, behind)
	}
}

func (s patcher) offerPatch(c *connection, behind []message.DatVersion) {
	offer := new(message.DatPatch)
	var records []queuedRecord
	for _, theirs := range behind {
		revisions, err := s.revisionsAfter(theirs)
		if err != nil {
			s.refuse(c, err.Error(), &message.Booted{Reason: " because the server cannot read its own files"})
			return
		}
		offer.Revisions = append(offer.Revisions, revisions...)
		for _, r := range revisions {
			for _, record := range r.Download {
				if data := s.recordData(queuedRecord{r.File, record}); data != nil {
					offer.Bytes += uint32(len(data.Data))
					records = append(records, queuedRecord{r.File, record})
				}
			}
		}
	}
	s.config.log(fmt.Sprintf("%q is sent a patch of %d iterations and %d bytes", c.account.Name, len(offer.Revisions), offer.Bytes))
	s.send(c, offer)
	c.patches.offered = true
	s.queueRecords(c, patchDelay, records...)
}

func (s patcher) patchFile(name message.DatFile) *dat.File {
	kind, _ := name.Kind()
	return s.config.PatchFrom.File(kind)
}

// revisionsAfter lists each later iteration of a file, with the records that it was the last to change.
func (s patcher) revisionsAfter(theirs message.DatVersion) ([]message.DatRevision, error) {
	file := s.patchFile(theirs.File)
	var revisions []message.DatRevision
	for n := theirs.Iteration + 1; n <= uint32(file.Iteration().Count); n++ {
		revisions = append(revisions, message.DatRevision{File: theirs.File, Iteration: n})
	}
	for entry, err := range s.changes(theirs.File) {
		if err != nil {
			return nil, err
		}
		i, found := slices.BinarySearchFunc(revisions, entry.Iteration, func(r message.DatRevision, n uint32) int { return cmp.Compare(r.Iteration, n) })
		switch {
		case !found:
		case theirs.File == message.DatCell:
			revisions[i].Purge = append(revisions[i].Purge, entry.ID)
		default:
			revisions[i].Download = append(revisions[i].Download, entry.ID)
		}
	}
	return revisions, nil
}

// changes yields the records of a file that a patch may have, with their iterations.
func (s patcher) changes(name message.DatFile) iter.Seq2[dat.Entry, error] {
	file := s.patchFile(name)
	if s.config.PatchOnly == nil {
		return file.All()
	}
	return func(yield func(dat.Entry, error) bool) {
		for _, record := range s.config.PatchOnly[name] {
			entry, found, err := file.Lookup(record)
			entry.Iteration = uint32(file.Iteration().Count)
			if (found || err != nil) && !yield(entry, err) {
				return
			}
		}
	}
}

// patchTaken answers the client's word that it has the whole patch.
func (s patcher) patchTaken(c *connection) {
	if c.patches.offered {
		c.patches.offered = false
		s.send(c, &message.DatsAccepted{})
	}
}

// requestRecord queues a record of the cell DAT for a player. One that is not there gets no answer.
func (s patcher) requestRecord(c *connection, m *message.DatRequest) {
	if s.config.PatchFrom == nil || m.Type < message.TypeLandBlock || m.Type > message.TypeEnvCell {
		return
	}
	wanted := []id.Record{m.Record}
	if m.Type == message.TypeLandBlock {
		wanted = []id.Record{id.Cell(m.Record).Landblock().Info(), m.Record}
	}
	for _, record := range wanted {
		if _, found, err := s.patchFile(message.DatCell).Lookup(record); err != nil {
			s.config.log(err.Error())
		} else if found {
			s.queueRecords(c, patchInterval, queuedRecord{message.DatCell, record})
		}
	}
}

func (s patcher) queueRecords(c *connection, delay time.Duration, records ...queuedRecord) {
	q := &c.patches
	q.records = append(q.records, records[:min(len(records), maxPatchQueue-len(q.records))]...)
	if !q.running {
		q.running = true
		s.timers.After(delay, timer{c, recordDue})
	}
}

func (s patcher) sendNextRecord(c *connection) {
	q := &c.patches
	if len(q.records) == 0 || c.account == nil {
		q.running = false
		return
	}
	if data := s.recordData(q.records[0]); data != nil {
		s.send(c, data)
	}
	q.records = q.records[1:]
	s.timers.After(patchInterval, timer{c, recordDue})
}

// recordData returns a record as it is sent: compressed, if that makes it smaller.
// It returns nil for one that cannot be sent, as a file's list of iterations cannot on ACE.
func (s patcher) recordData(r queuedRecord) *message.DatData {
	if r.record == dat.IterationID {
		return nil
	}
	file := s.patchFile(r.file)
	entry, _, lookupErr := file.Lookup(r.record)
	stored, readErr := file.Read(r.record)
	packed, packErr := dat.Deflate(stored.Data)
	if err := cmp.Or(lookupErr, readErr, packErr); err != nil {
		s.config.log(err.Error())
		return nil
	}
	data := &message.DatData{File: r.file, Record: r.record, Iteration: entry.Iteration, Data: stored.Data}
	if len(packed) < len(stored.Data) {
		data.Compressed, data.Data = true, packed
	}
	return data
}
