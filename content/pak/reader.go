package pak

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"runtime/debug"
	"sync/atomic"

	"github.com/zeebo/xxh3"

	"github.com/edsrzf/mmap-go"

	"acdream/content/asset"
)

// closing is the bit of Reader.users that Close sets.
const closing = 1 << 62

var (
	errCut   = fmt.Errorf("%w: the file was cut short while it was open", ErrCorrupt)
	errAlias = fmt.Errorf("%w: the cell was baked with another geometry", ErrCorrupt)
)

// Reader is an open pak. Any number of goroutines may use it, and none waits
// for another. Only the tables are read through the mapping.
type Reader struct {
	file    *os.File
	mapped  mmap.MMap
	header  header
	assets  table[entry]
	aliases table[alias]
	users   atomic.Int64 // calls in flight, and one for being open
}

// Open opens a pak, reading its header alone. What is wrong with a file is one
// of ErrNoPak, ErrNotOurs, ErrOtherVersion and ErrDamaged.
func Open(path string) (*Reader, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("%s %w", path, ErrNoPak)
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a file: --pak names the pak itself", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	r := &Reader{file: file}
	if err := r.start(); err != nil {
		return nil, errors.Join(fmt.Errorf("%s %w", path, err), file.Close())
	}
	return r, nil
}

func (r *Reader) start() error {
	info, err := r.file.Stat()
	if err != nil {
		return fmt.Errorf("cannot be read: %w", err)
	}
	start := make([]byte, min(info.Size(), int64(headerSize)))
	if _, err := r.file.ReadAt(start, 0); err != nil {
		return fmt.Errorf("cannot be read: %w", err)
	}
	r.header, err = parseHeader(start, info.Size())
	if err != nil {
		return err
	}
	assets, aliases, end := r.header.layout()
	r.mapped, err = mmap.MapRegion(r.file, int(end), mmap.RDONLY, 0, 0)
	if err != nil {
		return fmt.Errorf("cannot be mapped: %w", err)
	}
	r.assets = newTable[entry](r.mapped[assets:aliases], r.header.assets())
	r.aliases = newTable[alias](r.mapped[aliases:], int(r.header.Aliases))
	r.users.Store(1)
	return nil
}

// Close makes later calls fail with ErrClosed. It does not wait: calls in
// flight finish, and the last of them lets go of the file.
func (r *Reader) Close() error {
	if r.users.Or(closing)&closing != 0 {
		return ErrClosed
	}
	return r.release()
}

func (r *Reader) release() error {
	if r.users.Add(-1) != closing {
		return nil
	}
	return errors.Join(r.mapped.Unmap(), r.file.Close())
}

// use runs read with the file held open, and turns a fault in the mapping into an error.
func (r *Reader) use(read func() error) (err error) {
	for {
		n := r.users.Load()
		if n&closing != 0 {
			return ErrClosed
		}
		if r.users.CompareAndSwap(n, n+1) {
			break
		}
	}
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if cause := recover(); cause != nil {
			if _, fault := cause.(interface{ Addr() uintptr }); !fault {
				panic(cause)
			}
			err = errCut
		}
		if closeErr := r.release(); closeErr != nil {
			err = errors.Join(err, closeErr)
		}
	}()
	return read()
}

func (r *Reader) find(ref asset.Ref) (entry, error) {
	if ref.Key.Kind == asset.EnvCellMesh {
		a, err := r.aliases.find(alias{Cell: uint32(ref.Cell)}.key())
		if err != nil {
			return entry{}, err
		}
		if a.geometry() != ref.Key.ID {
			return entry{}, errAlias
		}
	}
	return r.assets.find(ref.Key)
}

// Probe reports whether the pak holds an asset. It reads no blob and allocates
// nothing. An error is ErrCorrupt, where the table cannot tell, or ErrClosed.
func (r *Reader) Probe(ref asset.Ref) (bool, error) {
	err := r.use(func() error {
		_, err := r.find(ref)
		return err
	})
	if errors.Is(err, ErrMissing) {
		return false, nil
	}
	return err == nil, err
}

// Load returns an asset, with its Hash set. An error names the asset, and is
// ErrMissing, ErrCorrupt, ErrClosed or the disk's own.
func (r *Reader) Load(ref asset.Ref) (Asset, error) { return r.get(ref, false) }

// Lend is Load without an image's large levels. Its Source reads those, until Close.
func (r *Reader) Lend(ref asset.Ref) (Asset, error) { return r.get(ref, true) }

func (r *Reader) get(ref asset.Ref, lend bool) (Asset, error) {
	var a Asset
	err := r.use(func() error {
		e, err := r.find(ref)
		if err == nil {
			a, err = r.load(e, lend)
		}
		return err
	})
	switch {
	case err == nil:
		return a, nil
	case ref.Key.Kind == asset.EnvCellMesh:
		return Asset{}, fmt.Errorf("%v of cell %v: %w", ref.Key, ref.Cell, err)
	default:
		return Asset{}, fmt.Errorf("%v: %w", ref.Key, err)
	}
}

func (r *Reader) load(e entry, lend bool) (a Asset, err error) {
	corrupt := func(why error) (Asset, error) {
		return Asset{}, fmt.Errorf("%w: blob at offset %d: %w", ErrCorrupt, e.Offset, why)
	}
	if e.Size > maxPayload || e.Offset > r.header.BlobEnd || uint64(e.Size) > r.header.BlobEnd-e.Offset {
		return corrupt(errors.New("its entry claims an impossible size"))
	}
	payload := make([]byte, e.Size)
	if err := r.readAt(payload, int64(e.Offset)); err != nil {
		return Asset{}, err
	}
	if xxh3.Hash(payload) != e.Hash {
		return corrupt(errors.New("it fails its hash"))
	}
	a, err = decode(e.key(), payload, e.Hash)
	if err != nil {
		return corrupt(err)
	}
	if a.Image == nil {
		return a, nil
	}
	large, err := r.findLarge(e, a.Image, payload)
	if err != nil {
		return corrupt(err)
	}
	if !lend {
		return a, large.readInto(a.Image)
	}
	if e.LargeSize > 0 {
		a.Image.Source = large
	}
	return a, nil
}

func (r *Reader) readAt(into []byte, offset int64) error {
	_, err := r.file.ReadAt(into, offset)
	if errors.Is(err, io.EOF) {
		return errCut
	}
	return err
}

// Counts holds a number for each kind of asset.
type Counts struct {
	GfxObjMesh  int `json:"gfx_obj_mesh"`
	SetupMesh   int `json:"setup_mesh"`
	EnvCellMesh int `json:"env_cell_mesh"`
	Texture     int `json:"texture"`
}

// Info is what a pak's header says.
type Info struct {
	Format      int        `json:"format"`
	BakeVersion int        `json:"bake_version"`
	Build       string     `json:"build"`
	Iterations  Iterations `json:"iterations"`
	Fingerprint string     `json:"fingerprint"`
	Bytes       int64      `json:"bytes"`
	Keys        Counts     `json:"keys"` // every cell is a key
	Blobs       Counts     `json:"blobs"`
	Skipped     int        `json:"skipped"` // records that could not be baked
}

// Info returns what the header says.
func (r *Reader) Info() Info { return r.header.info() }

func (h *header) info() Info {
	blobs := Counts{int(h.Blobs[0]), int(h.Blobs[1]), int(h.Blobs[2]), int(h.Blobs[3])}
	keys := blobs
	keys.EnvCellMesh = int(h.Aliases)
	_, _, end := h.layout()
	return Info{
		Format: int(h.Format), BakeVersion: int(h.Bake), Build: string(bytes.TrimRight(h.Build[:], "\x00")),
		Iterations: h.Source.Iterations, Fingerprint: fmt.Sprintf("0x%016X", h.Source.Fingerprint),
		Bytes: end, Keys: keys, Blobs: blobs, Skipped: int(h.Skipped),
	}
}
