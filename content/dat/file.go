package dat

import (
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"sync/atomic"

	"github.com/edsrzf/mmap-go"

	"acdream/content/id"
)

// File is one DAT, mapped read-only.
type File struct {
	path      string
	kind      Kind
	header    Header
	iteration Iteration
	data      []byte
	handle    *os.File // nil for a DAT in memory
	unmap     func() error
	closed    atomic.Bool

	// Cutting a mapped file short makes whole pages fault, but the rest of the
	// page that is cut reads as zeros. The last byte that is not zero tells of both.
	canaryAt int
	canary   byte
}

var errChanged = fmt.Errorf("%w: the file was cut short or changed while open, or its disk is gone; start again once it is whole", ErrIO)

// OpenFile opens one DAT of any kind. It reads the header and the iteration, no more.
func OpenFile(path string) (*File, error) {
	// Opening a pipe would wait for a writer.
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, &Error{File: path, Err: fmt.Errorf("%w: this is a folder or a device, not a DAT file", ErrUnsupported)}
	}
	if info.Size() == 0 {
		return FromBytes(path, nil)
	}
	handle, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	mapping, err := mmap.Map(handle, mmap.RDONLY, 0)
	if err != nil {
		return nil, errors.Join(&Error{File: path, Err: fmt.Errorf("%w: %w", ErrIO, err)}, handle.Close())
	}
	unmap := func() error { return errors.Join(mapping.Unmap(), handle.Close()) }
	f, err := FromBytes(path, mapping)
	if err != nil {
		return nil, errors.Join(err, unmap())
	}
	f.handle, f.unmap = handle, unmap
	return f, nil
}

// FromBytes opens a DAT that is already in memory. The name is for errors.
func FromBytes(name string, data []byte) (*File, error) {
	f := &File{path: name, data: data}
	if err := f.readHeader(); err != nil {
		return nil, &Error{File: name, Err: err}
	}
	stored, err := f.Read(IterationID)
	if errors.Is(err, ErrNotFound) {
		return nil, &Error{File: name, Err: Corruptf("the iteration record is missing, as in a half-copied file")}
	}
	if err != nil {
		return nil, err
	}
	f.iteration, err = parseIteration(stored.Data)
	if err != nil {
		return nil, stored.Fault(err)
	}
	return f, nil
}

func (f *File) readHeader() (err error) {
	defer catchFault(debug.SetPanicOnFault(true), &err)
	size, h := len(f.data), &f.header
	if size < firstBlock {
		return Corruptf("it has only %d bytes, so it is half-copied or not a DAT", size)
	}
	if _, err := binary.Decode(f.data[headerOffset:], le, h); err != nil {
		return err
	}
	var known bool
	f.kind, known = h.kind()
	switch {
	case h.Magic != magic && le.Uint32(f.data[oldHeaderOffset:]) == magic:
		return errPre2005
	case h.Magic != magic:
		return Corruptf("it is not a DAT: there is no header at offset 0x%X", headerOffset)
	case h.BlockSize < minBlockSize || h.BlockSize > maxBlockSize || h.BlockSize%4 != 0:
		return Corruptf("the header gives a block size of %d", h.BlockSize)
	case int64(size) < int64(h.FileSize):
		return Corruptf("it is half-copied: cut short at %d of its %d bytes", size, h.FileSize)
	case !known:
		return Corruptf("the header names data set %d, which the game does not have", h.DataSet)
	}
	lastPage := (size - 1) &^ (os.Getpagesize() - 1)
	for f.canaryAt = size - 1; f.canaryAt > lastPage && f.data[f.canaryAt] == 0; {
		f.canaryAt--
	}
	f.canary = f.data[f.canaryAt]
	return nil
}

var errPre2005 = fmt.Errorf("%w: this is a pre-2005 DAT, from before Throne of Destiny; use the files of a later client, best the last (2017)", ErrUnsupported)

// catchFault is deferred, with the goroutine's former setting, around every
// touch of the mapping. It turns SIGBUS into an error.
func catchFault(former bool, err *error) {
	debug.SetPanicOnFault(former)
	if cause := recover(); cause != nil {
		if _, fault := cause.(interface{ Addr() uintptr }); !fault {
			panic(cause)
		}
		*err = errChanged
	}
}

// guarded runs read, which may touch the mapping, and names the record in its error.
func (f *File) guarded(record id.Record, read func() error) error {
	err := func() (err error) {
		if f.closed.Load() {
			return ErrClosed
		}
		defer catchFault(debug.SetPanicOnFault(true), &err)
		err = read()
		if f.data[f.canaryAt] != f.canary {
			return errChanged
		}
		return err
	}()
	if err != nil {
		return &Error{f.path, record, err}
	}
	return nil
}

// Path returns the name that the file was opened by.
func (f *File) Path() string { return f.path }

// Size returns the file's length as it was when it was opened.
func (f *File) Size() int { return len(f.data) }

// Handle returns the open file, which is the one mapped even if another has taken its
// name. It is nil for a DAT in memory. The caller must not close it.
func (f *File) Handle() *os.File { return f.handle }

// Kind returns what the header says that the file is, whatever its name.
func (f *File) Kind() Kind { return f.kind }

// Header returns the header as it was when the file was opened.
func (f *File) Header() Header { return f.header }

// Iteration returns the patches that the file has had.
func (f *File) Iteration() Iteration { return f.iteration }

// Close releases the file. Let reads finish first; later ones get ErrClosed.
// Closing twice is safe.
func (f *File) Close() error {
	if f.closed.Swap(true) || f.unmap == nil {
		return nil
	}
	return f.unmap()
}
