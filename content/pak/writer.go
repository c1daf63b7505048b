package pak

import (
	"bufio"
	"fmt"
	"io"

	"github.com/zeebo/xxh3"
	"golang.org/x/sys/cpu"

	"acdream/content/asset"
	"acdream/content/id"
)

// Blob is an asset as a pak stores it.
type Blob struct {
	entry entry
	data  []byte
	large [][]byte // levels
}

// Pack does the slow part of writing an asset, so that many goroutines can share it.
func Pack(key asset.Key, a Asset) (Blob, error) {
	payload, err := Encode(key, a)
	if err != nil {
		return Blob{}, err
	}
	b := Blob{entry: entry{Kind: uint32(key.Kind), ID: key.ID, Hash: xxh3.Hash(payload), Size: uint32(len(payload))}, data: payload}
	if key.Kind == asset.Texture {
		b.large = a.Image.Levels[:a.Image.FirstSmall()]
	}
	return b, nil
}

// Writer writes a pak. It keeps only the tables and the images' blobs in memory.
type Writer struct {
	file    io.WriterAt
	out     *bufio.Writer
	err     error // of the last write
	header  header
	assets  []entry
	aliases []alias
	images  [][]byte // the blobs of the last assets, which follow all large levels
}

// NewWriter starts a pak in an empty file. build names the program that bakes it.
func NewWriter(file io.WriterAt, source Source, build string) *Writer {
	w := &Writer{
		file:   file,
		out:    bufio.NewWriterSize(io.NewOffsetWriter(file, int64(headerSize)), 1<<18),
		header: header{Format: Format, Bake: BakeVersion, Source: source, BlobEnd: uint64(headerSize)},
	}
	copy(w.header.Magic[:], magic)
	copy(w.header.Build[:], build)
	return w
}

// Add writes a blob. Blobs must come in the order of their keys.
func (w *Writer) Add(b Blob) (err error) {
	w.assets, err = appendRow(w.assets, b.entry)
	if err != nil {
		return err
	}
	w.header.Blobs[b.entry.Kind-1]++
	e := &w.assets[len(w.assets)-1]
	if e.key().Kind.IsMesh() {
		e.Offset = w.write(b.data)
	} else {
		e.Large = w.write(b.large...)
		e.LargeSize, w.images = w.header.BlobEnd-e.Large, append(w.images, b.data)
	}
	return w.err
}

// write returns where the pieces begin.
func (w *Writer) write(pieces ...[]byte) (offset uint64) {
	offset = w.header.BlobEnd
	for _, piece := range pieces {
		w.header.BlobEnd += uint64(len(piece))
		_, w.err = w.out.Write(piece) // a bufio.Writer repeats its first error
	}
	return offset
}

// Alias says which mesh a cell has. Cells must come in the order of their ids.
func (w *Writer) Alias(cell id.Cell, geometry asset.Geometry) (err error) {
	w.aliases, err = appendRow(w.aliases, alias{uint32(cell), uint32(geometry), uint32(geometry >> 32)})
	return err
}

func appendRow[R row](rows []R, r R) ([]R, error) {
	var last asset.Key
	if len(rows) > 0 {
		last = rows[len(rows)-1].key()
	}
	switch {
	case r.key().Compare(last) <= 0:
		return rows, fmt.Errorf("%v cannot follow %v in a pak", r.key(), last)
	case len(rows) == maxEntries:
		return rows, fmt.Errorf("a pak holds at most %d keys", maxEntries)
	}
	return append(rows, r), nil
}

// Finish writes the tables and, last of all, the header. skipped counts the
// records that could not be baked.
func (w *Writer) Finish(skipped int) (Info, error) {
	if cpu.IsBigEndian {
		return Info{}, errByteOrder
	}
	for i, blob := range w.images {
		w.assets[len(w.assets)-len(w.images)+i].Offset = w.write(blob)
	}
	h := &w.header
	h.Aliases, h.Skipped = uint32(len(w.aliases)), uint32(skipped)
	h.CRC = h.sum()
	tables, _, _ := h.layout()
	_, err := w.out.Write(make([]byte, uint64(tables)-h.BlobEnd))
	if err == nil {
		err = writeTable(w.out, w.assets)
	}
	if err == nil {
		err = writeTable(w.out, w.aliases)
	}
	if err == nil {
		err = w.out.Flush()
	}
	if err == nil {
		_, err = w.file.WriteAt(bytesOf(h), 0)
	}
	return h.info(), err
}
