package dat

import (
	"iter"
	"math"

	"acdream/content/id"
)

// node is a view of a directory node where it lies in the mapping. A block's
// payload is a whole number of words, so no word is split between two blocks.
type node struct {
	data    []byte
	payload uint32
	count   uint32
	blocks  [nodeSize/(minBlockSize-linkSize) + 1]uint32
}

func (f *File) loadNode(n *node, offset uint32, depth int) error {
	if depth >= maxTreeDepth {
		return Corruptf("the directory loops at offset 0x%X, or is over %d levels deep", offset, maxTreeDepth)
	}
	next, err := f.link(offset)
	if err != nil {
		return Corruptf("the directory leads to offset 0x%X, where no node is", offset)
	}
	n.data, n.payload, n.blocks[0] = f.data, f.payloadSize(), offset
	n.count = n.word(countOffset)
	if n.count > nodeEntries {
		return Corruptf("the directory node at offset 0x%X claims %d entries, and has room for %d", offset, n.count, nodeEntries)
	}
	for i := uint32(1); i*n.payload < entriesOffset+n.count*entrySize; i++ {
		n.blocks[i] = next
		next, err = f.link(next)
		if err != nil || n.blocks[i] == n.blocks[i-1] || n.blocks[i] == offset {
			return Corruptf("the block chain of the directory node at offset 0x%X is broken or loops", offset)
		}
	}
	return nil
}

func (n *node) word(at uint32) uint32 {
	return le.Uint32(n.data[n.blocks[at/n.payload]+linkSize+at%n.payload:])
}

func (n *node) branch(i uint32) uint32 { return n.word(i * 4) }

func (n *node) leaf() bool { return n.branch(0) == 0 || n.branch(0) == communityLeaf }

func (n *node) id(i uint32) id.Record { return id.Record(n.word(entriesOffset + i*entrySize + 4)) }

func (n *node) entry(i uint32) Entry {
	at := entriesOffset + i*entrySize
	return Entry{n.word(at), n.id(i), n.word(at + 8), n.word(at + 12), n.word(at + 16), n.word(at + 20)}
}

// search returns the number of entries below record.
func (n *node) search(record id.Record) uint32 {
	low, high := uint32(0), n.count
	for low < high {
		if middle := (low + high) / 2; n.id(middle) < record {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low
}

// Lookup finds a record's entry. It allocates nothing.
func (f *File) Lookup(record id.Record) (entry Entry, found bool, err error) {
	err = f.guarded(record, func() error {
		var n node
		for offset, depth := f.header.Root, 0; ; depth++ {
			if err := f.loadNode(&n, offset, depth); err != nil {
				return err
			}
			i := n.search(record)
			found = i < n.count && n.id(i) == record
			if found {
				entry = n.entry(i)
			}
			if found || n.leaf() {
				return nil
			}
			offset = n.branch(i)
		}
	})
	return entry, found && err == nil, err
}

// All yields every entry in order of id. An error ends the sequence.
func (f *File) All() iter.Seq2[Entry, error] { return f.Range(0, math.MaxUint32) }

// Range is All for the ids from first to last, both included. It reads only the
// part of the directory that holds them.
func (f *File) Range(first, last id.Record) iter.Seq2[Entry, error] {
	return f.rangeToDepth(first, last, maxTreeDepth)
}

func (f *File) rangeToDepth(first, last id.Record, deepest int) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		w := walk{file: f, first: first, last: last, deepest: deepest, previous: -1}
		w.visit(f.header.Root, 0, yield)
	}
}

type walk struct {
	file        *File
	first, last id.Record
	deepest     int
	previous    int64 // ids must rise, which also keeps a node from being walked twice
}

// visit walks a subtree and reports whether to go on. It copies each node out,
// so that the caller's loop body runs outside the guard against faults.
func (w *walk) visit(offset uint32, depth int, yield func(Entry, error) bool) bool {
	var (
		entries    [nodeEntries]Entry
		branches   [nodeBranches]uint32
		start, end uint32
		descend    bool
	)
	err := w.file.guarded(0, func() error {
		var n node
		if err := w.file.loadNode(&n, offset, depth); err != nil {
			return err
		}
		start, descend = n.search(w.first), !n.leaf() && depth < w.deepest
		for end = start; end < n.count && n.id(end) <= w.last; end++ {
			entries[end], branches[end] = n.entry(end), n.branch(end)
		}
		branches[end] = n.branch(end)
		return nil
	})
	for i := start; err == nil; i++ {
		if descend && !w.visit(branches[i], depth+1, yield) {
			return false
		}
		if i == end {
			return true
		}
		entry := entries[i]
		if int64(entry.ID) <= w.previous || entry.ID < w.first {
			err = &Error{w.file.path, entry.ID, Corruptf("it is out of order in the directory node at offset 0x%X", offset)}
			break
		}
		w.previous = int64(entry.ID)
		if !yield(entry, nil) {
			return false
		}
	}
	yield(Entry{}, err)
	return false
}
