// Package dat reads and writes the container that holds all of the game's data,
// and finds the four such files of an installation. It knows records only as
// bytes; package record gives them meaning.
//
// A file is little-endian throughout:
//
//	0x000  banner and journal slot, both ignored
//	0x140  Header
//	0x400  blocks, each a 4-byte link to the next of its chain and then payload
//
// A record is one chain of blocks. So is each node of the directory, a B-tree
// that holds entries in its inner nodes as well as its leaves:
//
//	0x000  62 branches; the first is 0 or 0xCDCDCDCD in a leaf
//	0x0F8  number of entries
//	0x0FC  61 entries of six words: flags, id, first block, size, date, iteration
//
// Readers keep no cursor and take no lock: any number may share a File or a Set.
package dat

import (
	"encoding/binary"
	"errors"
	"fmt"

	"acdream/content/id"
)

// MaxRecordSize limits a record, stored or inflated. The game's largest is 16 MiB.
const MaxRecordSize = 64 << 20

const (
	magic           = 0x5442
	headerOffset    = 0x140
	oldHeaderOffset = 0x12C // before June 2005
	headerEnd       = 0x190
	firstBlock      = 0x400 // in retail files; community tools start right after the header
	linkSize        = 4
	freeBit         = 1 << 31 // marks the link of a free block, and so caps a file at 2 GiB
	minBlockSize    = 256
	maxBlockSize    = 1 << 20

	nodeBranches   = 62
	nodeEntries    = nodeBranches - 1
	entrySize      = 24
	countOffset    = nodeBranches * 4
	entriesOffset  = countOffset + 4
	nodeSize       = entriesOffset + nodeEntries*entrySize
	communityLeaf  = 0xCDCDCDCD
	maxTreeDepth   = 16 // the game's deepest directory has 4 levels
	flagCompressed = 1

	highResSubset = 0x69466948 // "HiFi"
)

var le = binary.LittleEndian

// Every error of a reader wraps one of these, or an error of package os.
var (
	// ErrNotFound means that the file is sound and has no such record.
	ErrNotFound = errors.New("no such record")
	// ErrCorrupt means that the bytes break the format's rules.
	ErrCorrupt = errors.New("corrupt")
	// ErrUnsupported means a form that the game once had or allows, and acdream does not read.
	ErrUnsupported = errors.New("unsupported")
	// ErrIO means that the bytes could not be had: the file changed while open, or the disk failed.
	ErrIO = errors.New("cannot be read")
	// ErrClosed means a read after Close.
	ErrClosed = errors.New("already closed")
)

// Error says which record of which file a fault concerns.
type Error struct {
	File   string
	Record id.Record // zero for the file as a whole
	Err    error
}

func (e *Error) Error() string {
	text := e.File + ": "
	if e.Record != 0 {
		text += "record " + e.Record.String() + ": "
	}
	text += e.Err.Error()
	if errors.Is(e.Err, ErrCorrupt) {
		text += "; copy the file again from a good installation"
	}
	return text
}

func (e *Error) Unwrap() error { return e.Err }

// Corruptf returns an error that wraps ErrCorrupt.
func Corruptf(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrCorrupt, fmt.Sprintf(format, args...))
}

// Kind is the part that a file plays in a Set.
type Kind uint8

// The kinds, in the order of lookup.
const (
	Portal Kind = iota
	HighRes
	Language
	Cell
	kindCount
)

var kinds = [kindCount]struct {
	name, file                             string
	dataSet, subset, blockSize, packEngine uint32
}{
	Portal:   {"portal", "client_portal.dat", 1, 0, 1024, 110},
	HighRes:  {"high-res", "client_highres.dat", 1, highResSubset, 1024, 110},
	Language: {"language", "client_local_English.dat", 3, 1, 1024, 110},
	Cell:     {"cell", "client_cell_1.dat", 2, 1, 256, 22},
}

func (k Kind) String() string { return kinds[k].name }

// FileName returns the name that the game gives a file of this kind.
func (k Kind) FileName() string { return kinds[k].file }

// Header is laid out as the file's is. Offsets and sizes are in bytes.
type Header struct {
	Magic     uint32
	BlockSize uint32 // with the link
	FileSize  uint32
	// DataSet and DataSubset together name the file to a server.
	DataSet, DataSubset           uint32
	FreeHead, FreeTail, FreeCount uint32
	Root                          uint32
	_                             [4]uint32 // a disused LRU list, and the id of a name table
	EngineVersion, GameVersion    uint32
	VersionMajor                  [16]byte
	VersionMinor                  uint32
}

func (h *Header) kind() (Kind, bool) {
	if h.DataSet == kinds[HighRes].dataSet && h.DataSubset == highResSubset {
		return HighRes, true
	}
	for k := range kindCount {
		if h.DataSet == kinds[k].dataSet {
			return k, true
		}
	}
	return 0, false
}

// Entry is what the directory says of a record.
type Entry struct {
	Flags     uint32 // bit 0: compressed; high half: the version of the record's layout
	ID        id.Record
	Offset    uint32 // of the first block
	Size      uint32 // as stored
	Date      uint32 // Unix time
	Iteration uint32 // the patch that last changed it
}

// Compressed reports whether the record is stored as its size and a zlib stream.
func (e Entry) Compressed() bool { return e.Flags&flagCompressed != 0 }

// Record is a record's bytes, which belong to the caller, and where they came from.
type Record struct {
	File string
	ID   id.Record
	Data []byte
}

// Fault returns err as a fault of this record.
func (r Record) Fault(err error) error { return &Error{r.File, r.ID, err} }
