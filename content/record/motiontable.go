package record

import (
	"fmt"

	"acdream/content/geom"
	"acdream/content/id"
)

// Command is a full motion command, such as 0x41000003 (ready), or a style
// (stance), such as 0x8000003D (at peace).
type Command uint32

func (c Command) String() string { return fmt.Sprintf("0x%08X", uint32(c)) }

// MotionKey is a style and a command packed together.
type MotionKey uint32

// KeyOf packs a style, which may be zero, and a command.
func KeyOf(style, command Command) MotionKey { return MotionKey(style<<16 | command&0xFFFFFF) }

func (k MotionKey) String() string { return Command(k).String() }

// MotionTable says which animations carry out a command. Its lists are in the
// order of the file, which is not sorted.
type MotionTable struct {
	ID            id.MotionTable
	DefaultStyle  Command
	StyleDefaults []StyleDefault
	Cycles        []Motion // loops, by style and command
	Modifiers     []Motion // laid over a cycle; by style and command, or by command alone
	Links         []LinkGroup
}

// StyleDefault is what a creature does in a style when it is told nothing.
type StyleDefault struct{ Style, Command Command }

// LinkGroup is the transitions out of one motion. The Key of each is the full
// Command that it leads to.
type LinkGroup struct {
	From MotionKey
	To   []Motion
}

// The bits of Motion.Flags.
const (
	ClearsModifiers = 1 << iota
	OnlyFromDefault // allowed only while in the style's default motion
)

// Motion is clips to play in turn, of which there may be none.
type Motion struct {
	Key      MotionKey
	Flags    uint8
	Clips    []Clip
	Velocity geom.Vec3 // metres a second, in object space
	Omega    geom.Vec3 // radians a second
}

// Clip is a stretch of an animation.
type Clip struct {
	Animation           id.Animation
	LowFrame, HighFrame int32   // not checked; a HighFrame of -1 is the last
	FrameRate           float32 // frames a second; negative plays backwards
}

// ReadMotionTable reads and decodes a MotionTable.
func ReadMotionTable(src Source, which id.MotionTable) (*MotionTable, error) {
	return loadAsset[MotionTable](src, KindMotionTable, which.Record())
}

func (m *MotionTable) key() *uint32 { return (*uint32)(&m.ID) }

func (m *MotionTable) layout(c *codec) {
	c.echo(m)
	field(c, &m.DefaultStyle)
	counted(c, &m.StyleDefaults)
	c.motions(&m.Cycles)
	c.motions(&m.Modifiers)
	for group := range eachCounted(c, &m.Links, 8) {
		field(c, &group.From)
		c.motions(&group.To)
	}
}

func (c *codec) motions(motions *[]Motion) {
	const hasVelocity, hasOmega = 1, 2
	for m := range eachCounted(c, motions, 8) {
		field(c, &m.Key)
		clips := count[uint8](c, len(m.Clips))
		field(c, &m.Flags)
		present := value(c, uint8(bit(hasVelocity, m.Velocity != geom.Vec3{})|bit(hasOmega, m.Omega != geom.Vec3{})))
		c.align()
		array(c, &m.Clips, clips)
		if present&hasVelocity != 0 {
			field(c, &m.Velocity)
		}
		if present&hasOmega != 0 {
			field(c, &m.Omega)
		}
	}
}
