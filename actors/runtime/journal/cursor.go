package journal

import (
	"encoding/binary"
	"io"
	"maps"
	"math"
	"slices"
	"strings"
	"time"
	"unicode"

	"acdream/actors/runtime/kernel"
)

// Cursor reads a journal's steps in order.
type Cursor struct {
	journal *Journal
	Position
	in  fields
	err error
}

// Position is where a Cursor stands, for a checkpoint.
type Position struct {
	opened     int // chunks
	left       int // bytes of the last of those
	step       kernel.Step
	time, wall time.Duration
	types      []typeName
	seqs       map[kernel.Address]uint64
}

// Cursor returns a cursor before the first step.
func (j *Journal) Cursor() *Cursor { return j.CursorAt(Position{}) }

// CursorAt returns a cursor that stands where one of the same journal stood.
func (j *Journal) CursorAt(at Position) *Cursor {
	c := &Cursor{journal: j, Position: at}
	c.types, c.seqs = slices.Clone(at.types), map[kernel.Address]uint64{}
	maps.Copy(c.seqs, at.seqs)
	if at.left > 0 {
		c.in, c.err = j.inflate(j.chunks[at.opened-1])
		c.in.rest = c.in.rest[max(0, len(c.in.rest)-at.left):]
	}
	return c
}

// Next returns the next step, or io.EOF after the last good chunk. Any error is final.
func (c *Cursor) Next() (Entry, error) {
	j := c.journal
	if c.err == nil && len(c.in.rest) == 0 {
		c.err = io.EOF
		if c.opened < len(j.chunks) {
			c.in, c.err = j.inflate(j.chunks[c.opened])
			c.opened++
		}
	}
	if c.err != nil {
		return Entry{}, c.err
	}
	e, within := c.decode(), &j.chunks[c.opened-1]
	c.left = len(c.in.rest)
	if c.in.bad || (len(c.in.rest) == 0) != (e.Step == within.Steps) {
		c.err = j.damaged(within.offset, "step %d in chunk %d is malformed", e.Step, within.Index)
		return Entry{}, c.err
	}
	return e, nil
}

func (c *Cursor) decode() Entry {
	in := &c.in
	c.step++
	e := Entry{Step: c.step, From: in.address(), To: in.address(), Fault: c.journal.faults[c.step], vocabulary: &c.journal.Vocabulary}
	index := int(in.number(uint64(min(len(c.types), maxTypes))))
	if index == len(c.types) {
		c.types = append(c.types, typeName{in.name(), in.name()})
	}
	e.Type, e.Detail = c.types[index].name, c.types[index].detail
	e.Seq = c.seqs[e.From] + in.signed()
	c.seqs[e.From] = e.Seq
	c.wall += time.Duration(in.number(uint64((math.MaxInt64-c.wall)/time.Microsecond))) * time.Microsecond
	flags := in.number(hasPlace | hasThing)
	if flags&hasPlace != 0 {
		e.Subject.Place, e.Subject.HasPlace = uint16(in.fixed(2)), true
	}
	if flags&hasThing != 0 {
		e.Subject.Thing = uint32(in.fixed(4))
	}
	if e.IsInput() {
		e.Payload = in.bytes(in.number(maxPayload))
	} else {
		e.Cause, e.Digest = c.step-kernel.Step(in.number(uint64(c.step))), in.fixed(8)
		in.bad = in.bad || e.Cause == c.step
	}
	if e.IsInput() && e.Type == tickName {
		var tick kernel.Tick
		err := payloadDecoding.Unmarshal(e.Payload, &tick)
		in.bad = in.bad || err != nil
		c.time = max(c.time, tick.Now)
	}
	e.Time, e.Wall = c.time, c.wall
	return e
}

// fields reads the fields of a chunk's body. One that is cut short or over its
// limit reads as zero, and sets bad.
type fields struct {
	rest []byte
	bad  bool
}

func (f *fields) number(limit uint64) uint64 {
	value, n := binary.Uvarint(f.rest)
	if n <= 0 || value > limit {
		f.bad = true
		return 0
	}
	f.rest = f.rest[n:]
	return value
}

// signed reads a difference, which wraps round if it is negative.
func (f *fields) signed() uint64 {
	zigzag := f.number(math.MaxUint64)
	return zigzag>>1 ^ -(zigzag & 1)
}

func (f *fields) address() kernel.Address { return kernel.Address(f.number(uint64(kernel.MaxAddress))) }

func (f *fields) bytes(n uint64) []byte {
	if n > uint64(len(f.rest)) {
		f.bad = true
		return nil
	}
	data := f.rest[:n:n]
	f.rest = f.rest[n:]
	return data
}

func (f *fields) fixed(size uint64) uint64 {
	var word [8]byte
	copy(word[:], f.bytes(size))
	return le.Uint64(word[:])
}

func (f *fields) text() string { return string(f.bytes(f.number(maxText))) }

// name reads a text that is printed as it is, and so must not drive a terminal.
func (f *fields) name() string {
	return strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return unicode.ReplacementChar
	}, f.text())
}

func (f *fields) fault() (kernel.Step, kernel.Fault) {
	return kernel.Step(f.number(math.MaxUint64)), kernel.Fault{
		Panic: f.number(1) == 1, Read: kernel.ReadFailure{Outcome: uint8(f.fixed(1)), Reason: f.text()},
	}
}
