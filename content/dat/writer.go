package dat

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/klauspost/compress/zlib"

	"acdream/content/id"
)

const (
	// The game refuses a record whose layout version is 0.
	recordFlags    = 2 << 16
	iterationFlags = 1 << 16
	// writtenDate is the game's last day. A fixed date makes equal input give equal files.
	writtenDate = 1485820800
	// spareBlocks start the free list, which tools that edit a DAT expect.
	spareBlocks = 8
)

// Writer makes a new DAT. Records go to disk as they come; it keeps 24 bytes for
// each. It is for one goroutine. After an error every call returns that error.
type Writer struct {
	path      string
	file      *os.File
	out       *bufio.Writer
	header    Header
	block     []byte
	entries   []Entry
	iteration uint32
	err       error
}

// Create starts a file that has had the patches 1 to iteration. Nothing appears at
// path until Close succeeds.
func Create(path string, kind Kind, iteration int) (*Writer, error) {
	return CreateWithRuns(path, kind, []Run{{1, int32(iteration)}})
}

// CreateWithRuns is Create for any set of patches, in rising order.
func CreateWithRuns(path string, kind Kind, runs []Run) (*Writer, error) {
	if slices.ContainsFunc(runs, func(run Run) bool { return run.Length < 1 }) {
		return nil, &Error{path, IterationID, errors.New("a run of patches needs at least one")}
	}
	file, err := os.Create(path + ".part")
	if err != nil {
		return nil, err
	}
	k := kinds[kind]
	w := &Writer{path: path, file: file, out: bufio.NewWriterSize(file, 1<<20), block: make([]byte, k.blockSize)}
	w.header = Header{Magic: magic, BlockSize: k.blockSize, DataSet: k.dataSet, DataSubset: k.subset, EngineVersion: k.packEngine}
	for _, run := range runs {
		w.iteration = uint32(run.First + run.Length - 1)
	}
	w.write(make([]byte, firstBlock))
	if err := w.add(IterationID, iterationFlags, appendIteration(nil, runs)); err != nil {
		return nil, errors.Join(err, w.Abort())
	}
	return w, nil
}

// Add stores a record. Records may come in any order, but each only once.
func (w *Writer) Add(record id.Record, data []byte) error { return w.add(record, recordFlags, data) }

// AddCompressed stores a record as a zlib stream, as some community tools do. No
// retail record is stored so, and ACE cannot read one.
func (w *Writer) AddCompressed(record id.Record, data []byte) error {
	if len(data) > MaxRecordSize {
		return w.Add(record, data)
	}
	stored, err := Deflate(data)
	w.fail(record, err)
	return w.add(record, recordFlags|flagCompressed, stored)
}

// Deflate returns what Inflate takes.
func Deflate(data []byte) ([]byte, error) {
	stored := bytes.NewBuffer(le.AppendUint32(nil, uint32(len(data))))
	stream := zlib.NewWriter(stored)
	_, err := stream.Write(data)
	err = errors.Join(err, stream.Close())
	return stored.Bytes(), err
}

// SetIteration says which patch last changed the records that are added from now
// on. Until it is called, that is the file's last.
func (w *Writer) SetIteration(iteration uint32) { w.iteration = iteration }

func (w *Writer) add(record id.Record, flags uint32, data []byte) error {
	if len(data) > MaxRecordSize {
		w.fail(record, fmt.Errorf("%d bytes is over the limit of %d", len(data), MaxRecordSize))
	}
	if w.err == nil {
		w.entries = append(w.entries, Entry{flags, record, w.chain(data), uint32(len(data)), writtenDate, w.iteration})
	}
	return w.err
}

func (w *Writer) fail(record id.Record, err error) {
	if w.err == nil && err != nil {
		w.err = &Error{w.path, record, err}
	}
}

func (w *Writer) write(data []byte) {
	if w.header.FileSize >= freeBit-uint32(len(data)) {
		w.fail(0, errors.New("a DAT cannot reach 2 GiB"))
	}
	if w.err == nil {
		_, err := w.out.Write(data)
		w.fail(0, err)
		w.header.FileSize += uint32(len(data))
	}
}

// chain writes data as consecutive blocks, and returns the offset of the first.
func (w *Writer) chain(data []byte) uint32 {
	first := w.header.FileSize
	for more := true; more; {
		n := copy(w.block[linkSize:], data)
		clear(w.block[linkSize+n:])
		data = data[n:]
		next := uint32(0)
		more = len(data) > 0
		if more {
			next = w.header.FileSize + w.header.BlockSize
		}
		le.PutUint32(w.block, next)
		w.write(w.block)
	}
	return first
}

// Close writes the directory and puts the file in place. If it fails, or an earlier
// call did, it leaves nothing behind.
func (w *Writer) Close() error {
	if w.file == nil {
		return w.err
	}
	slices.SortFunc(w.entries, func(a, b Entry) int { return cmp.Compare(a.ID, b.ID) })
	for i := 1; i < len(w.entries); i++ {
		if w.entries[i].ID == w.entries[i-1].ID {
			w.fail(w.entries[i].ID, errors.New("added twice"))
		}
	}
	w.header.Root = w.directory(w.entries)
	w.freeList()
	w.fail(0, w.out.Flush())
	header, err := binary.Append(nil, le, &w.header)
	if err == nil {
		_, err = w.file.WriteAt(header, headerOffset)
	}
	w.fail(0, err)
	if w.err != nil {
		return errors.Join(w.err, w.Abort())
	}
	part := w.file.Name()
	err = w.file.Close()
	if err == nil {
		err = os.Rename(part, w.path)
	}
	w.file = nil
	if err != nil {
		w.fail(0, errors.Join(err, os.Remove(part)))
		return w.err
	}
	w.err = ErrClosed
	return nil
}

// Abort discards the file. After Close it does nothing, so it can be deferred.
func (w *Writer) Abort() error {
	file := w.file
	if file == nil {
		return nil
	}
	w.file = nil
	w.fail(0, ErrClosed)
	return errors.Join(file.Close(), os.Remove(file.Name()))
}

// directory writes a B-tree a level at a time from the leaves up, and returns its
// root. Sharing each level out evenly keeps every node at least half full, as
// tools that later insert or delete require.
func (w *Writer) directory(entries []Entry) uint32 {
	var branches []uint32
	for {
		var separators []Entry
		var written []uint32
		for nodes := len(entries)/nodeBranches + 1; nodes > 0; nodes-- {
			count := (len(entries) - (nodes - 1)) / nodes
			below := branches[:min(count+1, len(branches))]
			written = append(written, w.node(entries[:count], below))
			entries, branches = entries[count:], branches[len(below):]
			if nodes > 1 {
				separators, entries = append(separators, entries[0]), entries[1:]
			}
		}
		if len(written) == 1 {
			return written[0]
		}
		entries, branches = separators, written
	}
}

func (w *Writer) node(entries []Entry, branches []uint32) uint32 {
	var image [nodeSize]byte
	for i, branch := range branches {
		le.PutUint32(image[i*4:], branch)
	}
	filled := le.AppendUint32(image[:countOffset], uint32(len(entries)))
	for _, entry := range entries {
		filled = appendEntry(filled, entry)
	}
	return w.chain(image[:])
}

func appendEntry(data []byte, e Entry) []byte {
	for _, word := range [...]uint32{e.Flags, uint32(e.ID), e.Offset, e.Size, e.Date, e.Iteration} {
		data = le.AppendUint32(data, word)
	}
	return data
}

func (w *Writer) freeList() {
	h := &w.header
	h.FreeHead, h.FreeCount = h.FileSize, spareBlocks
	h.FreeTail = h.FreeHead + (spareBlocks-1)*h.BlockSize
	clear(w.block)
	for left := spareBlocks - 1; left >= 0; left-- {
		next := uint32(0)
		if left > 0 {
			next = h.FileSize + h.BlockSize
		}
		le.PutUint32(w.block, freeBit|next)
		w.write(w.block)
	}
}
