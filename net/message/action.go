package message

import (
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/place"
)

// LoginComplete says that the player has left portal space, after entering the
// world and after each teleport. Until it comes, a server ignores positions.
type LoginComplete struct{}

func (*LoginComplete) layout(*coder) {}

// Echo is the player's sequences as the client last saw them. It tells the
// server whether a move was made before or after a correction.
type Echo struct{ Instance, ServerControl, Teleport, ForcePosition Sequence }

func echoedPosition(c *coder, p *place.Position, e *Echo) {
	position(c, p)
	sequences(c, &e.Instance, &e.ServerControl, &e.Teleport, &e.ForcePosition)
}

// RawCommand is a stance or a motion as clients send it: its full id.
type RawCommand uint32

// The commands that the movement keys give. Running is RawWalkForward with HoldRun.
const (
	RawWalkForward   RawCommand = 0x45000005
	RawWalkBackwards RawCommand = 0x45000006
	RawTurnRight     RawCommand = 0x6500000D
	RawTurnLeft      RawCommand = 0x6500000E
	RawSideStepRight RawCommand = 0x6500000F
	RawSideStepLeft  RawCommand = 0x65000010
)

// HoldKey says whether the run key is down. Zero is not sent, and defers to MoveToState.Hold.
type HoldKey uint32

// The states of the run key.
const (
	HoldNone HoldKey = 1
	HoldRun  HoldKey = 2
)

// Key is one axis of movement as the player asked for it. The zero value is at rest.
type Key struct {
	Command RawCommand
	Hold    HoldKey
	Speed   float32 // 1 for a key that is down
}

// MoveToState goes out whenever the movement keys change. As in the retail
// client, fields at their defaults are not sent: leave them zero.
type MoveToState struct {
	Hold                    HoldKey
	Stance                  RawCommand // zero out of combat
	Forward, Sidestep, Turn Key
	Gestures                []Gesture
	Position                place.Position
	Echo                    Echo
	Grounded, LongJump      bool
}

func (m *MoveToState) layout(c *coder) {
	const grounded, longJump = 1, 2
	f := c.mask(new(uint32))
	optional(&f, 0x1, &m.Hold, u32)
	optional(&f, 0x2, &m.Stance, u32)
	for i, key := range [...]*Key{&m.Forward, &m.Sidestep, &m.Turn} {
		first := uint32(0x4) << (3 * i)
		optional(&f, first, &key.Command, u32)
		optional(&f, first<<1, &key.Hold, u32)
		speed(&f, first<<2, key.Command != 0, &key.Speed)
	}
	items(c, &m.Gestures, gestureCount(&f, 11, len(m.Gestures)), 8, gesture)
	echoedPosition(c, &m.Position, &m.Echo)
	flags := c.number(1, uint64(bit(m.Grounded, grounded)|bit(m.LongJump, longJump)))
	set(c, &m.Grounded, flags&grounded != 0)
	set(c, &m.LongJump, flags&longJump != 0)
	c.align()
}

// AutonomousPosition goes out about once a second while the player moves.
type AutonomousPosition struct {
	Position place.Position
	Echo     Echo
	Grounded bool
}

func (m *AutonomousPosition) layout(c *coder) {
	echoedPosition(c, &m.Position, &m.Echo)
	c.boolean(1, &m.Grounded)
	c.align()
}

// Jump goes out as the player leaves the ground.
type Jump struct {
	Extent   float32   // how full the power bar was, 0 to 1
	Velocity geom.Vec3 // in the player's own space: +y is forward
	Position place.Position
	Echo     Echo
}

func (m *Jump) layout(c *coder) {
	f32(c, &m.Extent)
	vec3(c, &m.Velocity)
	echoedPosition(c, &m.Position, &m.Echo)
}

// Talk says something aloud. A line that starts with '@' is a command to the server.
type Talk struct{ Text string }

func (m *Talk) layout(c *coder) { clientText(c, &m.Text) }

// Emote describes what the player does, to those nearby.
type Emote struct{ Text string }

func (m *Emote) layout(c *coder) { clientText(c, &m.Text) }

// Tell speaks to one player, by name.
type Tell struct{ Text, To string }

func (m *Tell) layout(c *coder) {
	clientText(c, &m.Text)
	clientText(c, &m.To)
}

// TellObject speaks to one creature, by id.
type TellObject struct {
	Text string
	To   id.Object
}

func (m *TellObject) layout(c *coder) {
	clientText(c, &m.Text)
	u32(c, &m.To)
}

// Use uses an object: a door, a portal, a townsperson. UseDone answers it.
type Use struct{ Object id.Object }

func (m *Use) layout(c *coder) { u32(c, &m.Object) }

// The recalls. Each takes a server some seconds, and ends in a teleport or a WeenieError.
type (
	// RecallToLifestone goes to the lifestone that the player last used.
	RecallToLifestone struct{}
	// RecallToMarketplace goes to the marketplace.
	RecallToMarketplace struct{}
	// Suicide kills the player, who comes back at the lifestone.
	Suicide struct{}
)

func (*RecallToLifestone) layout(*coder)   {}
func (*RecallToMarketplace) layout(*coder) {}
func (*Suicide) layout(*coder)             {}
