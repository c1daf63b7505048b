// Package pak reads and writes the file of baked meshes and textures that the
// client streams from. It knows nothing of how they are made.
//
// A pak is, with every number little-endian:
//
//	header   256 bytes, ending in their CRC
//	meshes   one blob each, back to back in key order
//	levels   the large levels of each image, likewise
//	images   one blob each, with the small levels
//	padding  zeros up to a multiple of 4,096
//	assets   pages of 48-byte entries, sorted by kind and id
//	aliases  pages of 12-byte entries, sorted by cell
//
// Each page is 4,096 bytes and ends in its CRC. The header decides the file's
// exact length, so a file that was cut short is refused when it is opened.
// docs/pak.md has every field.
package pak

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"unsafe"

	"golang.org/x/sys/cpu"

	"acdream/content/asset"
)

const (
	// Format is the version of the file's layout.
	Format = 2
	// BakeVersion is the version of what the payloads mean. Raise it whenever
	// the same DATs would be baked to other payloads.
	BakeVersion = 3

	magic      = "\x89acdpak\n"
	headerSize = int(unsafe.Sizeof(header{}))
	crcSize    = 4
	kinds      = int(asset.Texture)

	// maxPayload has room for a 4,096² RGBA image with its mipmaps.
	maxPayload = 128 << 20
	maxEntries = 1 << 26
	maxBlobEnd = 1 << 40
)

// The ways in which a request for an asset fails.
var (
	ErrMissing = errors.New("not in the pak")
	ErrCorrupt = errors.New("corrupt in the pak")
	ErrClosed  = errors.New("the pak is closed")
)

var errByteOrder = errors.New("paks need a little-endian processor")

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

func checksum(data []byte) uint32 { return crc32.Checksum(data, castagnoli) }

// Source identifies the DATs that a pak was baked from.
type Source struct {
	Iterations Iterations
	// Fingerprint tells apart DATs that were edited without a new iteration.
	Fingerprint uint64
}

// Iterations holds each DAT's iteration, or 0 for a file that was not there.
type Iterations struct {
	Portal   uint32 `json:"portal"`
	Cell     uint32 `json:"cell"`
	HighRes  uint32 `json:"highres"`
	Language uint32 `json:"language"`
}

// header is laid out as the file is. Every format keeps the first two fields.
type header struct {
	Magic   [len(magic)]byte
	Format  uint32
	Bake    uint32
	Source  Source
	BlobEnd uint64
	Blobs   [kinds]uint32
	Aliases uint32
	Skipped uint32
	Build   [180]byte
	CRC     uint32
}

func (h *header) sum() uint32 { return checksum(bytesOf(h)[:headerSize-crcSize]) }

func (h *header) assets() int {
	total := 0
	for _, n := range h.Blobs {
		total += int(n)
	}
	return total
}

// layout returns where the two tables start and where the file ends.
func (h *header) layout() (assets, aliases, end int64) {
	assets = (int64(h.BlobEnd) + pageSize - 1) / pageSize * pageSize
	aliases = assets + int64(pagesFor[entry](h.assets()))*pageSize
	return assets, aliases, aliases + int64(pagesFor[alias](int(h.Aliases)))*pageSize
}

// parseHeader takes the start of a file of the given size.
func parseHeader(start []byte, size int64) (header, error) {
	var h header
	if cpu.IsBigEndian {
		return h, errByteOrder
	}
	copy(bytesOf(&h), start)
	marked := bytes.HasPrefix([]byte(magic), start[:min(len(start), len(magic))])
	// If the rest of the header vouches for the mark, it is the mark that was damaged.
	copy(h.Magic[:], magic)
	intact := h.CRC == h.sum()
	switch {
	case !marked && !intact:
		return h, ErrNotOurs
	case len(start) >= int(unsafe.Offsetof(h.Bake)) && h.Format != Format:
		return h, fmt.Errorf("%w: its format is %d, and this build reads %d", ErrOtherVersion, h.Format, Format)
	case len(start) < headerSize:
		return h, fmt.Errorf("%w: it ends after %d bytes, inside its header", ErrDamaged, size)
	case !marked || !intact:
		return h, fmt.Errorf("%w: its header fails its CRC", ErrDamaged)
	case h.assets() > maxEntries || h.Aliases > maxEntries || h.BlobEnd < uint64(headerSize) || h.BlobEnd > maxBlobEnd:
		return h, fmt.Errorf("%w: its header claims an impossible size", ErrDamaged)
	}
	if _, _, end := h.layout(); end != size {
		return h, fmt.Errorf("%w: it has %d bytes, and its header says %d", ErrDamaged, size, end)
	}
	return h, nil
}

// entry is one row of the asset table, laid out as the file is.
type entry struct {
	ID     uint64
	Offset uint64
	Hash   uint64 // XXH3 of the payload
	Size   uint32
	Kind   uint32
	// Large is the offset of an image's large levels, which take LargeSize bytes.
	Large, LargeSize uint64
}

func (e entry) key() asset.Key { return asset.Key{Kind: asset.Kind(e.Kind), ID: e.ID} }

// alias is one row of the alias table. The geometry is split so that the row
// has no padding.
type alias struct{ Cell, Low, High uint32 }

func (a alias) key() asset.Key { return asset.Key{Kind: asset.EnvCellMesh, ID: uint64(a.Cell)} }

func (a alias) geometry() uint64 { return uint64(a.High)<<32 | uint64(a.Low) }

// bytesOf returns the memory of a value that has no pointers and no padding.
func bytesOf[T any](v *T) []byte { return sliceBytes(unsafe.Slice(v, 1)) }

func sliceBytes[T any](s []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(s))), len(s)*sizeOf[T]())
}

// view takes n values off the front of data without copying them. The caller
// has checked the length, and data is aligned for T.
func view[T any](data []byte, n int) (values []T, rest []byte) {
	if n == 0 {
		return nil, data
	}
	rest = data[n*sizeOf[T]():]
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(data))), n), rest
}

func sizeOf[T any]() int {
	var v T
	return int(unsafe.Sizeof(v))
}
