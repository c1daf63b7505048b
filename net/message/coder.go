package message

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
	"unicode/utf16"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"

	"acdream/content/geom"
	"acdream/content/place"
)

// coder walks a layout, either filling fields from data or appending them to it.
// Writing never changes a field, so a message may be shared while it is encoded.
// The first error sticks, and all later reads give zeros.
type coder struct {
	data    []byte
	at      int // where reading has got to
	reading bool
	err     error
	texts   *[]textSpan // if set, takes each string that is read
}

func (c *coder) offset() int {
	if c.reading {
		return c.at
	}
	return len(c.data)
}

func (c *coder) left() int { return len(c.data) - c.at }

func (c *coder) fail(format string, args ...any) {
	if c.err == nil {
		c.err = fmt.Errorf("at byte %d: %s", c.offset(), fmt.Sprintf(format, args...))
	}
}

// span returns the next n bytes: to be read, or zeroed and to be filled in.
// It returns nil if they are not there.
func (c *coder) span(n int) []byte {
	if !c.reading {
		c.data = append(c.data, make([]byte, n)...)
		return c.data[len(c.data)-n:]
	}
	if n < 0 || n > c.left() {
		c.fail("%d bytes wanted, %d left", n, c.left())
	}
	if c.err != nil {
		return nil
	}
	c.at += n
	return c.data[c.at-n : c.at]
}

// align pads to four bytes. Some writers leave out a message's last padding.
func (c *coder) align() {
	pad := -c.offset() & 3
	if c.reading {
		pad = min(pad, c.left())
	}
	c.span(pad)
}

// set stores a value that was read. It does nothing while writing.
func set[T any](c *coder, field *T, value T) {
	if c.reading {
		*field = value
	}
}

// number moves an unsigned integer of size bytes, and returns it.
func (c *coder) number(size int, v uint64) uint64 {
	var word [8]byte
	if c.reading {
		copy(word[:], c.span(size))
		return binary.LittleEndian.Uint64(word[:])
	}
	binary.LittleEndian.PutUint64(word[:], v)
	c.data = append(c.data, word[:size]...)
	return v
}

func u8[T ~uint8](c *coder, v *T)            { set(c, v, T(c.number(1, uint64(*v)))) }
func u16[T ~uint16](c *coder, v *T)          { set(c, v, T(c.number(2, uint64(*v)))) }
func u32[T ~uint32 | ~int32](c *coder, v *T) { set(c, v, T(c.number(4, uint64(*v)))) }

func i64(c *coder, v *int64) { set(c, v, int64(c.number(8, uint64(*v)))) }

// short moves in two bytes what is counted in more.
func short(c *coder, v *uint32) { set(c, v, uint32(c.number(2, uint64(min(*v, math.MaxUint16))))) }

func flag(c *coder, v *bool) { c.boolean(4, v) }

// filler moves a 32-bit word that nothing uses; servers and clients write v there.
func (c *coder) filler(v uint32) { c.number(4, uint64(v)) }

func (c *coder) boolean(size int, v *bool) { set(c, v, c.number(size, uint64(bit(*v, 1))) != 0) }

func bit(on bool, value uint32) uint32 {
	if on {
		return value
	}
	return 0
}

func (c *coder) float(v float32) float32 {
	return math.Float32frombits(uint32(c.number(4, uint64(math.Float32bits(v)))))
}

// f32 reads a NaN or an infinity as zero: one odd velocity is no reason to lose an object.
func f32(c *coder, v *float32) {
	if x := c.float(*v); geom.Finite(x) {
		set(c, v, x)
	}
}

func f64(c *coder, v *float64) {
	if x := math.Float64frombits(c.number(8, math.Float64bits(*v))); math.Abs(x) <= math.MaxFloat64 {
		set(c, v, x)
	}
}

func vec3(c *coder, v *geom.Vec3) {
	f32(c, &v.X)
	f32(c, &v.Y)
	f32(c, &v.Z)
}

// origin moves a position without its rotation.
func origin(c *coder, p *place.Position) {
	u32(c, &p.Cell)
	v := geom.V(c.float(p.Origin.X), c.float(p.Origin.Y), c.float(p.Origin.Z))
	if !v.Finite() {
		c.fail("the position is not finite")
	}
	set(c, &p.Origin, v)
}

func components(q *geom.Quat) [4]*float32 { return [4]*float32{&q.W, &q.X, &q.Y, &q.Z} }

func position(c *coder, p *place.Position) {
	origin(c, p)
	for _, part := range components(&p.Rotation) {
		f32(c, part)
	}
}

// text moves a Windows-1252 string. A character that it lacks is written as '?'.
func text(c *coder, s *string) {
	const long = 0xFFFF // a 32-bit length follows
	var raw []byte
	if !c.reading {
		raw = Windows1252(*s)
	}
	n := c.number(2, uint64(min(len(raw), long)))
	if n == long {
		n = c.number(4, uint64(len(raw)))
	}
	if span := c.span(int(n)); c.reading {
		*s = FromWindows1252(span)
		c.noteText(len(span), false)
	} else {
		copy(span, raw)
	}
	c.align()
}

// wideText moves a UTF-16 string, whose length takes a second byte from 128 on.
func wideText(c *coder, s *string) {
	const long = 0x80
	units := utf16.Encode([]rune(*s))
	c.limit(len(units), 1<<15-1)
	first := uint64(len(units))
	if first >= long {
		first = first>>8 | long
	}
	n := c.number(1, first)
	if n&long != 0 {
		n = n&^long<<8 | c.number(1, uint64(len(units)&0xFF))
	}
	items(c, &units, int(n), 2, u16)
	set(c, s, string(utf16.Decode(units)))
	c.noteText(2*len(units), true)
}

// Windows1252 returns s in the game's character set, with '?' for what that lacks.
func Windows1252(s string) []byte {
	// With a substitute for what it lacks, the encoder cannot fail.
	raw, _ := encoding.ReplaceUnsupported(charmap.Windows1252.NewEncoder()).Bytes([]byte(s))
	return bytes.ReplaceAll(raw, []byte{encoding.ASCIISub}, []byte{'?'})
}

// FromWindows1252 returns text in the game's character set as UTF-8.
func FromWindows1252(raw []byte) string {
	decoded, _ := charmap.Windows1252.NewDecoder().Bytes(raw) // every byte decodes
	return string(decoded)
}

// packed moves a number below 2³¹ in two bytes, or in four if it needs them.
func packed(c *coder, v *uint32) {
	const wide = 0x8000
	first := *v
	if first >= wide {
		first = first>>16 | wide
	}
	if *v >= 1<<31 {
		c.fail("0x%08X is too large to pack", *v)
	}
	n := c.number(2, uint64(first))
	if n&wide != 0 {
		n = n&^wide<<16 | c.number(2, uint64(*v&0xFFFF))
	}
	set(c, v, uint32(n))
}

// packedID moves an id without the top byte that all of its kind have. Zero stays zero.
func packedID[T ~uint32](c *coder, v *T, prefix uint32) {
	n := uint32(*v) &^ prefix
	packed(c, &n)
	if n != 0 {
		set(c, v, T(n|prefix))
	}
}

// count moves a length of size bytes.
func (c *coder) count(size, n int) int {
	c.limit(n, 1<<(8*min(size, 3))-1)
	return int(c.number(size, uint64(n)))
}

func (c *coder) limit(n, most int) {
	if n > most {
		c.fail("a list of %d is longer than its limit of %d", n, most)
	}
}

// items moves n items of at least size bytes each. A count that the message
// cannot hold is refused before anything is allocated.
func items[T any](c *coder, s *[]T, n, size int, item func(*coder, *T)) {
	if c.reading && n != 0 {
		if n < 0 || n > c.left()/size {
			c.fail("a list of %d does not fit in the %d bytes left", n, c.left())
		}
		if c.err != nil {
			return
		}
		*s = make([]T, n)
	}
	for i := range *s {
		item(c, &(*s)[i])
	}
}

// list moves a 32-bit count and its items.
func list[T any](c *coder, s *[]T, size int, item func(*coder, *T)) {
	items(c, s, c.count(4, len(*s)), size, item)
}

// table moves a hash table: a count, a number of buckets, and the entries.
func table[T any](c *coder, s *[]T, buckets uint16, size int, item func(*coder, *T)) {
	n := c.count(2, len(*s))
	u16(c, &buckets)
	items(c, s, n, size, item)
}

// mask is a word whose bits say which optional fields follow it.
type mask struct {
	c    *coder
	at   int
	bits uint32
}

// mask moves such a word. While writing, has and optional add bits to it afterwards.
func (c *coder) mask(bits *uint32) mask {
	at := c.offset()
	u32(c, bits)
	return mask{c, at, *bits}
}

// has reports whether a field is on the wire. A writer puts it there if it is
// needed, or if its bit was set already.
func (m *mask) has(bit uint32, needed bool) bool {
	if needed && !m.c.reading {
		m.bits |= bit
		binary.LittleEndian.PutUint32(m.c.data[m.at:], m.bits)
	}
	return m.bits&bit != 0
}

// optional moves a field that is left out when it is zero.
func optional[T comparable](m *mask, bit uint32, v *T, field func(*coder, *T)) {
	var zero T
	if m.has(bit, *v != zero) {
		field(m.c, v)
	}
}

// optionalTable moves a hash table that is left out when it is empty.
func optionalTable[T any](m *mask, bit uint32, s *[]T, buckets uint16, size int, item func(*coder, *T)) {
	if m.has(bit, len(*s) > 0) {
		table(m.c, s, buckets, size, item)
	}
}

// optionalPart moves a structure that is left out when it is nil.
func optionalPart[T any](m *mask, bit uint32, part **T, layout func(*T, *coder)) {
	if m.has(bit, *part != nil) {
		v := cmp.Or(*part, new(T))
		layout(v, m.c)
		set(m.c, part, v)
	}
}

// skip passes over an optional field of size bytes that nothing here uses.
func (m *mask) skip(bit uint32, size int) {
	if m.has(bit, false) {
		m.c.span(size)
	}
}
