package journal

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"sync"
	"time"

	"github.com/zeebo/xxh3"

	"github.com/klauspost/compress/zstd"

	"acdream/actors/runtime/kernel"
)

// Journal is a file that has been opened and had its checksums checked. It is
// held in memory, still compressed, and never changes.
type Journal struct {
	Name   string
	Format int
	Header Header
	Bytes  int
	// Steps and Duration, which is logical time, cover the good chunks.
	Steps    kernel.Step
	Duration time.Duration
	// Short is nil if the journal holds its run to the end. Otherwise it says
	// why not, and wraps ErrCut or ErrDamaged.
	Short error

	Vocabulary kernel.Vocabulary // that it was opened with

	headerJSON []byte
	data       []byte
	chunks     []chunk // of steps
	timings    []chunk
	faults     map[kernel.Step]kernel.Fault
}

// Open reads a journal of any format up to this build's. It fails only if not
// even the header can be read; see Journal.Short for the rest.
func Open(path string, vocabulary kernel.Vocabulary) (*Journal, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("opening the journal: %w", err)
	}
	defer file.Close() //nolint:errcheck // only read
	var data bytes.Buffer
	_, err = data.ReadFrom(io.LimitReader(file, int64(len(magic))))
	if err == nil && data.String() == magic {
		if info, err := file.Stat(); err == nil && info.Size() > MaxBytes {
			return nil, fmt.Errorf("%s %w: it has %d bytes, and no journal passes %d", path, ErrDamaged, info.Size(), int64(MaxBytes))
		}
		_, err = data.ReadFrom(io.LimitReader(file, MaxBytes))
	}
	if err != nil {
		return nil, fmt.Errorf("opening the journal: %w", err)
	}
	return FromBytes(path, data.Bytes(), vocabulary)
}

// FromBytes opens a journal that is already in memory. The name is for errors.
func FromBytes(name string, data []byte, vocabulary kernel.Vocabulary) (*Journal, error) {
	if len(data) == 0 {
		return nil, fmt.Errorf("%s %w: it is empty", name, ErrForeign)
	}
	if n := min(len(data), len(magic)); string(data[:n]) != magic[:n] {
		return nil, fmt.Errorf("%s %w", name, ErrForeign)
	}
	if len(data) < preambleSize {
		return nil, fmt.Errorf("%s %w within its header, so nothing of the run is in it", name, ErrCut)
	}
	j := &Journal{Name: name, Format: int(le.Uint32(data[len(magic):])), Bytes: len(data), Vocabulary: vocabulary, data: data, faults: map[kernel.Step]kernel.Fault{}}
	if j.Format > Format {
		return nil, fmt.Errorf("%s %w: it has format %d, and this build reads up to %d", name, ErrNewer, j.Format, Format)
	}
	if j.Format < 1 {
		return nil, j.damaged(len(magic), "there is no format %d", j.Format)
	}
	first, err := j.chunkAt(data, preambleSize, 0)
	if errors.Is(err, ErrCut) {
		err = fmt.Errorf("%s %w within its header, so nothing of the run is in it", name, ErrCut)
	}
	if err == nil {
		err = j.readHeader(first)
	}
	if err != nil {
		return nil, err
	}
	j.Short = j.scan(data, first)
	return j, nil
}

func (j *Journal) damaged(offset int, format string, args ...any) error {
	return fmt.Errorf("%s %w at offset %d: %s", j.Name, ErrDamaged, offset, fmt.Sprintf(format, args...))
}

func (j *Journal) readHeader(c chunk) error {
	if c.Kind != headerChunk {
		return j.damaged(c.offset, "the first chunk is not a header")
	}
	j.headerJSON = c.body
	return j.DecodeHeader(&j.Header)
}

// DecodeHeader fills in the program's own header, to which into must point.
func (j *Journal) DecodeHeader(into ProgramHeader) error {
	if err := json.Unmarshal(j.headerJSON, into); err != nil {
		return j.damaged(preambleSize, "its header is unreadable: %v", err)
	}
	return nil
}

func (j *Journal) chunkAt(data []byte, offset int, index uint32) (chunk, error) {
	c, rest := chunk{offset: offset}, data[offset:]
	// After a power cut, a file may end in blocks that were never written.
	if _, err := binary.Decode(rest, le, &c.frame); err != nil || len(bytes.TrimLeft(rest, "\x00")) == 0 {
		return c, j.cut(offset)
	}
	switch {
	case checksum(rest[:frameSize-4]) != c.FrameCRC:
		return c, j.damaged(offset, "the frame of chunk %d fails its checksum", index)
	case c.Index != index:
		return c, j.damaged(offset, "chunk %d stands where chunk %d should", c.Index, index)
	case max(c.Stored, c.Inflated) > maxBody:
		return c, j.damaged(offset, "chunk %d is larger than %d bytes", index, maxBody)
	case int(c.Stored) > len(rest)-frameSize:
		return c, j.cut(offset)
	}
	c.body = rest[frameSize:][:c.Stored]
	if checksum(c.body) != c.BodyCRC {
		return c, j.damaged(offset, "chunk %d fails its checksum", index)
	}
	return c, nil
}

func (j *Journal) cut(offset int) error {
	return fmt.Errorf("%s %w at offset %d: the run was killed or still goes on, the disk was full, or the copy is not whole", j.Name, ErrCut, offset)
}

// scan follows the chunks after c to the end. A step's fault may lie in a
// later chunk than the step, so all faults are gathered here.
func (j *Journal) scan(data []byte, c chunk) error {
	for {
		var err error
		c, err = j.chunkAt(data, c.offset+frameSize+len(c.body), c.Index+1)
		if err != nil {
			return err
		}
		switch c.Kind {
		case stepsChunk:
			if c.Steps <= j.Steps || c.Steps-j.Steps > kernel.Step(c.Inflated) || c.Time < j.Duration {
				return j.damaged(c.offset, "chunk %d cannot end at step %d and time %v", c.Index, c.Steps, c.Time)
			}
			j.chunks, j.Steps, j.Duration = append(j.chunks, c), c.Steps, c.Time
		case timingsChunk:
			j.timings = append(j.timings, c)
		case faultsChunk:
			if err := j.readFaults(c); err != nil {
				return err
			}
		case endChunk:
			if end := c.offset + frameSize + len(c.body); end < len(data) {
				return j.damaged(end, "%d bytes follow its end", len(data)-end)
			}
			if len(c.body) > 0 {
				return fmt.Errorf("%s %w, because its recording stopped: %q", j.Name, ErrCut, clip(string(c.body)))
			}
			return nil
		default:
			return j.damaged(c.offset, "chunk %d is of no known kind (%d)", c.Index, c.Kind)
		}
	}
}

var decompressor = sync.OnceValue(func() *zstd.Decoder {
	// The only errors are for options that make no sense.
	decoder, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(maxBody))
	return decoder
})

func (j *Journal) inflate(c chunk) (fields, error) {
	body, err := decompressor().DecodeAll(c.body, make([]byte, 0, c.Inflated))
	if err == nil && len(body) != int(c.Inflated) {
		err = fmt.Errorf("it gives %d bytes, not %d", len(body), c.Inflated)
	}
	if err != nil {
		return fields{}, j.damaged(c.offset, "chunk %d does not inflate: %v", c.Index, err)
	}
	return fields{rest: body}, nil
}

func (j *Journal) readFaults(c chunk) error {
	in, err := j.inflate(c)
	for err == nil && len(in.rest) > 0 {
		step, fault := in.fault()
		if in.bad || len(j.faults) == maxFaults {
			return j.damaged(c.offset, "chunk %d holds a malformed fault, or passes %d of them", c.Index, maxFaults)
		}
		j.faults[step] = fault
	}
	return err
}

// Hash stands for the whole file.
func (j *Journal) Hash() uint64 { return xxh3.Hash(j.data) }

// Damage returns Short if the journal is damaged, and nil if it is whole or only cut off.
func (j *Journal) Damage() error {
	if errors.Is(j.Short, ErrDamaged) {
		return j.Short
	}
	return nil
}

// Entries yields the steps of the good chunks in order. An error ends the sequence.
func (j *Journal) Entries() iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		for cursor := j.Cursor(); ; {
			e, err := cursor.Next()
			if errors.Is(err, io.EOF) || !yield(e, err) || err != nil {
				return
			}
		}
	}
}
