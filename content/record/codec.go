package record

import (
	"encoding/binary"
	"fmt"
	"iter"
	"unsafe"

	"acdream/content/dat"
	"acdream/content/geom"
)

// MaxCount limits a list whose items vary in size. Every list must fit in what is
// left of its record, which is checked before anything is allocated.
const MaxCount = 1 << 20

// codec carries fields between a struct and its bytes, in either direction. Writing
// never changes the struct. The first error sticks: from then on a read leaves its
// field zero and every list is empty.
type codec struct {
	data    []byte
	at      int
	writing bool
	err     error

	// A mesh has thousands of short lists. They are cut from these.
	shorts []uint16
	uvs    []UV

	scratch *Scratch // optional; where the long lists come from
}

func (c *codec) left() int { return len(c.data) - c.at }

func (c *codec) failf(format string, args ...any) {
	switch {
	case c.err != nil:
	case c.writing:
		c.err = fmt.Errorf(format, args...)
	default:
		c.err = dat.Corruptf("at offset %d of %d: %s", c.at, len(c.data), fmt.Sprintf(format, args...))
		c.at = len(c.data)
	}
}

func (c *codec) unsupportedf(format string, args ...any) {
	if c.err == nil {
		c.err = fmt.Errorf("%w: at offset %d: %s", dat.ErrUnsupported, c.at, fmt.Sprintf(format, args...))
		c.at = len(c.data)
	}
}

// plain types lie in memory as they do in a file: no pointers, no padding, and
// little-endian, as every processor is that the client runs on.
type plain interface {
	~uint8 | ~uint16 | ~int16 | ~uint32 | ~int32 | ~uint64 | ~float32 | ~float64 |
		geom.Vec3 | geom.Frame | geom.Plane | geom.Sphere | [Posts]TerrainWord | [Posts]uint8 | [256]float32 |
		UV | polygonHeader | vertexHeader | BSPPortal | Static | cellHeader | CellPortal | Restriction |
		Attachment | Cylinder | Light | DegradeLevel | SceneObject | StyleDefault | Clip | ScriptChoice | Spread |
		Grid | SkyObject | SkyReplacement | Lighting | AmbientSound | AlphaMap | TerrainTexture | RegionMisc |
		Formula | SkillCost | StartPlace | TextureSwap | ColourRange | Maneuver | EnumValue
}

func init() {
	if binary.NativeEndian.Uint16([]byte{1, 0}) != 1 {
		panic("record: a big-endian processor cannot read the game's records")
	}
}

func (c *codec) raw(memory []byte) {
	switch {
	case c.writing:
		c.data = append(c.data, memory...)
	case len(memory) <= c.left():
		c.at += copy(memory, c.data[c.at:])
	default:
		c.failf("the record ends within a field of %d bytes", len(memory))
	}
}

func bytesOf[T any](first *T, n int) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(first)), n*int(unsafe.Sizeof(*first)))
}

func field[T plain](c *codec, v *T) {
	// A load of a known size takes a third of the time of a copy.
	if size := int(unsafe.Sizeof(*v)); !c.writing && size <= c.left() {
		*v = *(*T)(unsafe.Pointer(&c.data[c.at]))
		c.at += size
		return
	}
	c.raw(bytesOf(v, 1))
}

func fields[T plain](c *codec, vs ...*T) {
	for _, v := range vs {
		field(c, v)
	}
}

// value is field for what the struct does not hold as it is stored: it writes v,
// or returns what it reads.
func value[T plain](c *codec, v T) T {
	if !c.writing {
		v = *new(T)
	}
	field(c, &v)
	return v
}

// set stores what was read.
func set[T any](c *codec, to *T, v T) {
	if !c.writing {
		*to = v
	}
}

func bit(mask uint32, on bool) uint32 {
	if on {
		return mask
	}
	return 0
}

// flag is a boolean in a word.
func (c *codec) flag(v *bool) { set(c, v, value(c, bit(1, *v)) != 0) }

// echo is the record's own id, which most types begin with.
func (c *codec) echo(r Record) {
	if got := value(c, *r.key()); got != *r.key() {
		c.failf("it calls itself 0x%08X", got)
	}
}

// align pads to a multiple of four from the record's start. Padding holds garbage.
func (c *codec) align() {
	var padding [3]byte
	if c.writing {
		c.at = len(c.data)
	}
	c.raw(padding[:-c.at&3])
}

// count is the length of a list, stored as a T.
func count[T uint8 | uint16 | uint32](c *codec, n int) int {
	if int(T(n)) != n {
		c.failf("a list of %d is too long for its place", n)
	}
	return int(value(c, T(n)))
}

// packedCount is a length in one, two or four bytes. The high bytes come first,
// except that the long form's low half is little-endian.
func (c *codec) packedCount(n int) int {
	first := uint8(n)
	switch {
	case n >= 0x4000:
		first = 0xC0 | uint8(n>>24)
	case n >= 0x80:
		first = 0x80 | uint8(n>>8)
	}
	first = value(c, first)
	switch {
	case first < 0x80:
		return int(first)
	case first < 0xC0:
		return int(first&0x3F)<<8 | int(value(c, uint8(n)))
	}
	second := value(c, uint8(n>>16))
	return int(first&0x3F)<<24 | int(second)<<16 | int(value(c, uint16(n)))
}

// packedID is an id as its distance from base, in two or four bytes.
func packedID[T ~uint32](c *codec, v *T, base T) {
	delta := max(*v, base) - base
	first := uint16(delta)
	if delta >= 0x4000 {
		first = 0x8000 | uint16(delta>>16)
	}
	first = value(c, first)
	if first&0x8000 == 0 {
		set(c, v, base+T(first))
	} else {
		set(c, v, base+T(first&0x3FFF)<<16+T(value(c, uint16(delta))))
	}
}

// shortID is an id as its low half.
func shortID[T ~uint32](c *codec, v *T, base T) {
	if c.writing && *v&^0xFFFF != base {
		c.failf("0x%08X must be between 0x%08X and 0x%08X", uint32(*v), uint32(base), uint32(base)|0xFFFF)
	}
	set(c, v, base|T(value(c, uint16(*v))))
}

// expect reports whether there is a list to read into: n items, of at least size
// bytes each, that the record has room for. In writing, it checks that have is n.
func (c *codec) expect(have, n, size int) bool {
	switch {
	case c.writing && have != n:
		c.failf("a list has %d items where %d belong", have, n)
	case !c.writing && (n < 0 || int64(n)*int64(size) > int64(c.left())):
		c.failf("a count of %d needs more than the %d bytes that are left", n, c.left())
	}
	return !c.writing && c.err == nil && n > 0
}

// array is n plain items. In reading it points into the record's own bytes, if
// they happen to be aligned for T.
func array[T plain](c *codec, items *[]T, n int) {
	var item T
	if size := int(unsafe.Sizeof(item)); c.expect(len(*items), n, size) {
		if first := unsafe.Pointer(&c.data[c.at]); uintptr(first)%unsafe.Alignof(item) == 0 {
			*items = unsafe.Slice((*T)(first), n)
			c.at += n * size
			return
		}
		*items = make([]T, n)
	}
	c.raw(bytesOf(unsafe.SliceData(*items), len(*items)))
}

// counted is an array after its length in a word.
func counted[T plain](c *codec, items *[]T) { array(c, items, count[uint32](c, len(*items))) }

// pooled is array for short lists, which it copies into pieces of pool.
func pooled[T plain](c *codec, pool, items *[]T, n int) {
	if size := int(unsafe.Sizeof(*new(T))); c.expect(len(*items), n, size) {
		if n > len(*pool) {
			// Such lists make up a fifth or so of a mesh.
			*pool = make([]T, max(n, min(c.left()/size/8, 2048)))
		}
		*items, *pool = (*pool)[:n:n], (*pool)[n:]
	}
	c.raw(bytesOf(unsafe.SliceData(*items), len(*items)))
}

// sized makes room for a list of n structures, none under size bytes in the file.
func sized[T any](c *codec, items *[]T, n, size int) {
	if n > MaxCount {
		c.failf("a count of %d is over the limit of %d", n, MaxCount)
	}
	if c.expect(len(*items), n, size) {
		*items = zeroed[T](c.scratch, n)
	}
}

// each yields the items of a sized list, for the caller to lay out.
func each[T any](c *codec, items *[]T, n, size int) iter.Seq[*T] {
	sized(c, items, n, size)
	return func(yield func(*T) bool) {
		for i := 0; i < len(*items) && c.err == nil && yield(&(*items)[i]); {
			i++
		}
	}
}

// eachCounted is each after the length in a word.
func eachCounted[T any](c *codec, items *[]T, size int) iter.Seq[*T] {
	return each(c, items, count[uint32](c, len(*items)), size)
}

// eachPacked is each after a packedCount.
func eachPacked[T any](c *codec, items *[]T, size int) iter.Seq[*T] {
	return each(c, items, c.packedCount(len(*items)), size)
}

// packedArray is an array after a packedCount.
func packedArray[T plain](c *codec, items *[]T) { array(c, items, c.packedCount(len(*items))) }

// eachHashed is each for a hash table, whose number of buckets only the game's own reader uses.
func eachHashed[T any](c *codec, items *[]T, size int) iter.Seq[*T] {
	const buckets = 32
	n := count[uint16](c, len(*items))
	value[uint16](c, buckets)
	return each(c, items, n, size)
}

// smallHashCount is the length of the other kind of hash table, which has a byte for its size in buckets.
func (c *codec) smallHashCount(n int) int {
	value[uint8](c, 1)
	return c.packedCount(n)
}
