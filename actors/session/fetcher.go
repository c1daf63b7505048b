package session

import (
	"fmt"
	"slices"
	"time"

	"acdream/content/id"
	"acdream/content/patch"
	"acdream/net/message"
)

const (
	// A server says nothing of a landblock that it lacks, or if it does not patch at all.
	// One that has patched before is given longer, for ACE shares one queue's pace among its players.
	strangerPatience = 3 * time.Second
	patcherPatience  = 15 * time.Second
	// cellsAtOnce take ACE four seconds, which is then the most that a teleport waits behind them.
	cellsAtOnce = 64
)

// fetcher gets whole landblocks from a server, during one stay in the world.
//
// A server answers in order, but not for a cell that it lacks. So each round of
// requests ends with one for the terrain, and that answer ends the round.
type fetcher struct {
	wanted  []id.Landblock // nearest first
	fetches map[id.Landblock]*fetch
	heard   time.Duration // when a record last came
	bytes   int
}

// fetch is one landblock.
type fetch struct {
	records []patch.Record
	has     map[id.Record]bool
	named   map[id.Cell]bool // by any of the records
	unasked []id.Cell

	waiting bool // for the end of a round
	askedAt time.Duration
	overdue bool
	done    bool
}

func terrainRequest(block id.Landblock) *message.DatRequest {
	return &message.DatRequest{Type: message.TypeLandBlock, Record: block.Terrain()}
}

// requests returns what to ask for now: the terrain of every landblock that is newly
// wanted, and the cells of one at a time.
func (f *fetcher) requests(now time.Duration) (all []*message.DatRequest) {
	for _, block := range f.wanted {
		if f.fetches[block] == nil {
			f.fetches[block] = &fetch{has: map[id.Record]bool{}, named: map[id.Cell]bool{}, waiting: true, askedAt: now}
			all = append(all, terrainRequest(block))
		}
	}
	busy := slices.ContainsFunc(f.wanted, func(block id.Landblock) bool {
		l := f.fetches[block]
		return l.waiting && !l.overdue && len(l.named) > 0
	})
	next := slices.IndexFunc(f.wanted, func(block id.Landblock) bool {
		l := f.fetches[block]
		return !l.waiting && len(l.unasked) > 0
	})
	if busy || next < 0 {
		return all
	}
	l := f.fetches[f.wanted[next]]
	n := min(len(l.unasked), cellsAtOnce)
	for _, cell := range l.unasked[:n] {
		all = append(all, &message.DatRequest{Type: message.TypeEnvCell, Record: cell.Record()})
	}
	l.unasked, l.waiting, l.askedAt = l.unasked[n:], true, now
	return append(all, terrainRequest(f.wanted[next]))
}

// add takes a record, and returns its landblock if that is now whole. room is how many bytes may be held.
func (f *fetcher) add(now time.Duration, m *message.DatData, room int) (*patch.Landblock, error) {
	block := id.Cell(m.Record).Landblock()
	l := f.fetches[block]
	if m.File != message.DatCell || l == nil || l.done {
		return nil, nil
	}
	f.heard = now
	if !l.has[m.Record] {
		record, err := recordOf(m)
		if f.bytes+len(m.Data) > room {
			err = fmt.Errorf("this server's patches are over the limit of %d MiB", patch.MaxBytes>>20)
		}
		if err != nil {
			f.end(l)
			l.waiting = true // and so it will be overdue
			return nil, err
		}
		f.bytes += len(m.Data)
		l.keep(record)
	}
	if m.Record != block.Terrain() {
		return nil, nil
	}
	l.waiting, l.overdue = false, false
	if len(l.unasked) > 0 {
		return nil, nil
	}
	whole := &patch.Landblock{ID: block, Records: l.records}
	f.end(l)
	return whole, nil
}

func (l *fetch) keep(record patch.Record) {
	l.has[record.ID], l.records = true, append(l.records, record)
	for _, cell := range record.CellsNamed() {
		if !l.named[cell] {
			l.named[cell], l.unasked = true, append(l.unasked, cell)
		}
	}
}

func (f *fetcher) end(l *fetch) {
	for _, record := range l.records {
		f.bytes -= len(record.Data)
	}
	*l = fetch{done: true}
}

// takeOverdue returns, once each, the landblocks that the server has been silent about for too long.
func (f *fetcher) takeOverdue(now, patience time.Duration) (blocks []id.Landblock) {
	for _, block := range f.wanted {
		if l := f.fetches[block]; l != nil && l.waiting && !l.overdue && now-max(l.askedAt, f.heard) >= patience {
			l.overdue, blocks = true, append(blocks, block)
		}
	}
	return blocks
}
