package dat

import (
	"bytes"
	"io"

	"github.com/klauspost/compress/zlib"

	"acdream/content/id"
)

// Read returns a record, inflated if need be.
func (f *File) Read(record id.Record) (Record, error) {
	entry, found, err := f.Lookup(record)
	if err != nil {
		return Record{}, err
	}
	if !found {
		return Record{}, &Error{f.path, record, ErrNotFound}
	}
	return f.ReadEntry(entry)
}

// ReadEntry is Read for an entry of this file that is already at hand.
func (f *File) ReadEntry(entry Entry) (Record, error) { return f.ReadEntryInto(nil, entry) }

// ReadEntryInto is ReadEntry that uses the buffer's memory if there is enough of it.
func (f *File) ReadEntryInto(buffer []byte, entry Entry) (Record, error) {
	var data []byte
	err := f.guarded(entry.ID, func() (err error) {
		data, err = f.chain(buffer, entry.Offset, entry.Size)
		if err == nil && entry.Compressed() {
			data, err = Inflate(data)
		}
		return err
	})
	if err != nil {
		return Record{}, err
	}
	return Record{f.path, entry.ID, data}, nil
}

func (f *File) payloadSize() uint32 { return f.header.BlockSize - linkSize }

// link checks that a block lies at offset and is in use, and returns its link.
func (f *File) link(offset uint32) (uint32, error) {
	if offset < headerEnd || int64(offset)+int64(f.header.BlockSize) > int64(len(f.data)) {
		return 0, badBlock(offset)
	}
	next := le.Uint32(f.data[offset:])
	if next&freeBit != 0 {
		return 0, Corruptf("the block at offset 0x%X is marked as free", offset)
	}
	return next, nil
}

func badBlock(offset uint32) error {
	if offset == 0 {
		return Corruptf("a block chain ends too early")
	}
	return Corruptf("a block chain leads to offset 0x%X, where the file has no block", offset)
}

// chain copies out the payload of a chain. It follows the links once before it
// allocates, so that a loop or a false size costs no memory.
func (f *File) chain(buffer []byte, first, size uint32) ([]byte, error) {
	if size > MaxRecordSize || int64(size) > int64(len(f.data)) {
		return nil, Corruptf("its size of %d bytes is over the file's, or the limit of %d", size, MaxRecordSize)
	}
	if size == 0 {
		return nil, nil
	}
	payload, next := f.payloadSize(), first
	for held := uint32(0); held < size; held += payload {
		var err error
		next, err = f.link(next)
		if err != nil {
			return nil, err
		}
	}
	if next != 0 {
		return nil, Corruptf("the block chain at offset 0x%X loops, or runs on past its %d bytes", first, size)
	}
	if cap(buffer) < int(size) {
		buffer = make([]byte, size)
	}
	data := buffer[:size]
	for rest, at := data, first; len(rest) > 0; {
		next, err := f.link(at)
		if err != nil {
			return nil, err
		}
		rest, at = rest[copy(rest, f.data[at+linkSize:][:payload]):], next
	}
	return data, nil
}

// maxDeflateRatio is the most that DEFLATE can make of one byte.
const maxDeflateRatio = 1032

// Inflate undoes the compression of a record, in a file or from a server: its size in 4 bytes, and a zlib stream.
func Inflate(stored []byte) ([]byte, error) {
	if len(stored) < 4 {
		return nil, Corruptf("a compressed record of %d bytes has no room for its size", len(stored))
	}
	size := int64(le.Uint32(stored))
	if size > MaxRecordSize || size > int64(len(stored))*maxDeflateRatio {
		return nil, Corruptf("%d compressed bytes claim to hold %d (the limit is %d)", len(stored), size, MaxRecordSize)
	}
	stream, err := zlib.NewReader(bytes.NewReader(stored[4:]))
	if err != nil {
		return nil, Corruptf("inflating: %v", err)
	}
	data := make([]byte, size)
	if _, err := io.ReadFull(stream, data); err != nil {
		return nil, Corruptf("inflating to %d bytes: %v", size, err)
	}
	// Only reading on to the end checks the stream's checksum.
	switch extra, err := io.Copy(io.Discard, io.LimitReader(stream, 1)); {
	case err != nil:
		return nil, Corruptf("inflating: %v", err)
	case extra > 0:
		return nil, Corruptf("it inflates to more than its stated %d bytes", size)
	}
	return data, nil
}
