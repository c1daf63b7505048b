// Package journal writes and reads the record of a run: every delivery in
// order, with the whole of each input and a digest of every other message.
//
// A file is little-endian throughout:
//
//	magic   "ACDJOURN"
//	format  4 bytes
//	chunks  a header; then steps, faults and timings, as they came; then an end
//
// Each chunk has a frame of 40 bytes that says how long it is, and that holds a
// CRC of itself and one of its body. So a torn tail, where the file stops
// short, is told apart from damage, where a CRC is wrong. The steps before
// either are good. docs/journal.md has every field.
package journal

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"time"

	"acdream/actors/runtime/kernel"
)

// Format is the version of the layout that this build writes. It reads all up to that.
const Format = 2

// Extension ends the names of journals.
const Extension = ".acj"

// MaxBytes is the size of the largest journal that is written or read.
const MaxBytes = 2 << 30

const (
	magic        = "ACDJOURN"
	preambleSize = len(magic) + 4
	frameSize    = 40

	chunkTarget = 256 << 10 // a chunk is closed once its body passes this
	maxPayload  = 1 << 20
	maxBody     = 2 << 20 // stored or inflated
	maxText     = 1 << 10 // a type's name, a fault's reason, or why a recording stopped
	maxTypes    = 1 << 12
	maxFaults   = 1 << 22
)

// What can be wrong with a file. Each follows the file's name.
var (
	ErrForeign = errors.New("is not an acdream journal")
	ErrNewer   = errors.New("was written by a newer acdream")
	ErrCut     = errors.New("is cut off")
	ErrDamaged = errors.New("is damaged")
)

var (
	le         = binary.LittleEndian
	castagnoli = crc32.MakeTable(crc32.Castagnoli)
)

func checksum(data []byte) uint32 { return crc32.Checksum(data, castagnoli) }

type chunkKind uint32

const (
	headerChunk chunkKind = iota + 1
	stepsChunk
	faultsChunk
	endChunk
	timingsChunk // from format 2 on
)

func (k chunkKind) compressed() bool { return k == stepsChunk || k == faultsChunk }

// The bits of a step's flags.
const (
	hasPlace = 1 << iota
	hasThing
)

// frame comes before each chunk's body, and is laid out as in the file.
type frame struct {
	Kind             chunkKind
	Stored, Inflated uint32 // the body's size
	BodyCRC          uint32
	Steps            kernel.Step   // in this chunk and all before it
	Time             time.Duration // logical, after those steps
	Index            uint32        // counts chunks, so that a lost one shows
	FrameCRC         uint32
}

// chunk is a frame and its body.
type chunk struct {
	frame
	body   []byte
	offset int // in the file; set only when reading
}
