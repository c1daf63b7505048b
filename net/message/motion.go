package message

import (
	"encoding/binary"

	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/place"
)

// UpdatePosition says where an object is.
type UpdatePosition struct {
	Object       id.Object
	Position     place.Position
	Velocity     geom.Vec3
	HasPlacement bool
	Placement    uint32
	Grounded     bool

	Instance, Sequence, Teleport, ForcePosition Sequence
}

func (m *UpdatePosition) layout(c *coder) {
	const grounded, noW = 0x4, 0x8
	u32(c, &m.Object)
	bits := bit(m.Grounded, grounded)
	f := c.mask(&bits)
	set(c, &m.Grounded, bits&grounded != 0)
	origin(c, &m.Position)
	for i, part := range components(&m.Position.Rotation) {
		if !f.has(noW<<i, *part == 0) { // these four bits mean "left out"
			f32(c, part)
		}
	}
	optional(&f, 0x1, &m.Velocity, vec3)
	if f.has(0x2, m.HasPlacement) {
		set(c, &m.HasPlacement, true)
		u32(c, &m.Placement)
	}
	sequences(c, &m.Instance, &m.Sequence, &m.Teleport, &m.ForcePosition)
}

// UpdateVector sets an object's velocity and spin, as when it jumps.
type UpdateVector struct {
	Object             id.Object
	Velocity, Omega    geom.Vec3
	Instance, Sequence Sequence
}

func (m *UpdateVector) layout(c *coder) {
	u32(c, &m.Object)
	vec3(c, &m.Velocity)
	vec3(c, &m.Omega)
	sequences(c, &m.Instance, &m.Sequence)
}

// UpdateMotion says how an object moves from now on.
type UpdateMotion struct {
	Object                            id.Object
	Instance, Sequence, ServerControl Sequence
	Motion                            Motion
}

func (m *UpdateMotion) layout(c *coder) {
	u32(c, &m.Object)
	u16(c, &m.Instance)
	stampedMotion(c, &m.Sequence, &m.ServerControl, &m.Motion)
}

// UpdatePositionAndMotion is an UpdatePosition and an UpdateMotion in one. ACE does not send it.
type UpdatePositionAndMotion struct {
	Position                UpdatePosition
	Sequence, ServerControl Sequence
	Motion                  Motion
}

func (m *UpdatePositionAndMotion) layout(c *coder) {
	m.Position.layout(c)
	stampedMotion(c, &m.Sequence, &m.ServerControl, &m.Motion)
}

// Split returns the two messages that m stands for.
func (m *UpdatePositionAndMotion) Split() (*UpdatePosition, *UpdateMotion) {
	return &m.Position, &UpdateMotion{m.Position.Object, m.Position.Instance, m.Sequence, m.ServerControl, m.Motion}
}

func stampedMotion(c *coder, sequence, serverControl *Sequence, m *Motion) {
	sequences(c, sequence, serverControl)
	c.boolean(1, &m.Autonomous)
	c.align()
	m.layout(c)
}

// embeddedMotion moves the motion within a Physics: its length, which may be zero, then the motion.
func embeddedMotion(c *coder, m **Motion) {
	size := c.count(4, 0)
	start := c.offset()
	if c.reading && size != 0 {
		*m = new(Motion)
	}
	if *m == nil {
		return
	}
	(*m).layout(c)
	if used := c.offset() - start; c.reading {
		c.span(size - used)
	} else {
		binary.LittleEndian.PutUint32(c.data[start-4:], uint32(used))
	}
	c.boolean(4, &(*m).Autonomous)
}

// Command is a stance or a motion as servers send it: the low 16 bits of its full id.
type Command uint16

// The commands of standing, walking and doors.
const (
	CommandReady         Command = 0x03
	CommandWalkForward   Command = 0x05
	CommandWalkBackwards Command = 0x06
	CommandRunForward    Command = 0x07
	CommandOn            Command = 0x0B
	CommandOff           Command = 0x0C
	CommandTurnRight     Command = 0x0D
	CommandTurnLeft      Command = 0x0E
	CommandSideStepRight Command = 0x0F
	CommandSideStepLeft  Command = 0x10
	CommandDead          Command = 0x11
	CommandFalling       Command = 0x15
	CommandNonCombat     Command = 0x3D
)

// Drive is a motion that goes on. A negative speed plays it backwards, which is
// how servers say "back" and "left". Speed is 1 if only the command was sent.
type Drive struct {
	Command Command
	Speed   float32
}

// Gesture is a motion that is played once, such as a wave.
type Gesture struct {
	Command Command
	Stamp   uint16 // a 15-bit sequence; the top bit is set if a client began it
	Speed   float32
}

func gesture(c *coder, m *Gesture) {
	u16(c, &m.Command)
	u16(c, &m.Stamp)
	f32(c, &m.Speed)
}

// gestureCount moves the number of gestures, which is kept in five bits of a mask.
func gestureCount(f *mask, shift, n int) int {
	const most = 31
	f.c.limit(n, most)
	f.has(uint32(n&most)<<shift, true)
	return int(f.bits >> shift & most)
}

// speed moves a speed that is left out when it is 1.
func speed(f *mask, bit uint32, commanded bool, v *float32) {
	if commanded {
		set(f.c, v, 1)
	}
	if f.has(bit, *v != 1 && (commanded || *v != 0)) {
		f32(f.c, v)
	}
}

// MotionType says which fields of a Motion count.
type MotionType uint8

// The types of motion that servers send.
const (
	MotionGeneral        MotionType = 0
	MotionMoveToObject   MotionType = 6
	MotionMoveToPosition MotionType = 7
	MotionTurnToObject   MotionType = 8
	MotionTurnToHeading  MotionType = 9
)

// Motion is what an object is doing.
type Motion struct {
	Type MotionType
	// Autonomous marks the echo of what a player's own client did.
	Autonomous bool
	Stance     Command
	LongJump   bool // crouching for a standing jump

	// For MotionGeneral. A Command that was not sent is zero, which for Forward means CommandReady.
	Style                   Command // the stance again
	Forward, Sidestep, Turn Drive
	Gestures                []Gesture
	Sticky                  id.Object // what it stays close to

	// For the other types.
	Goal Goal
}

// Goal is where an object is going or turning to.
type Goal struct {
	Target id.Object // for the types that name an object
	// Cell and Origin are the destination, or where Target was.
	Cell   id.Cell
	Origin geom.Vec3
	Flags  GoalFlags

	// Distance is how near to come, and FailDistance how far to go before giving up.
	Distance, MinDistance, FailDistance float32
	// Speed scales the walk or the turn, and RunRate the run.
	Speed, RunRate float32
	// RunBeyond is the distance from which it runs rather than walks.
	RunBeyond float32
	// Heading is where to face at the end. TargetHeading stands in for a Target that is not known.
	Heading, TargetHeading float32
}

// GoalFlags says how a Goal may be reached.
type GoalFlags uint32

// Some bits of GoalFlags.
const (
	GoalCanWalk      GoalFlags = 0x001
	GoalCanRun       GoalFlags = 0x002
	GoalFailWalk     GoalFlags = 0x020
	GoalCanCharge    GoalFlags = 0x010
	GoalFinalHeading GoalFlags = 0x040
	GoalSticky       GoalFlags = 0x080
	GoalMoveAway     GoalFlags = 0x100
	GoalMoveTowards  GoalFlags = 0x200
	GoalUseSpheres   GoalFlags = 0x400 // distances are between surfaces, not centres
)

func (m *Motion) layout(c *coder) {
	const sticky, longJump = 1, 2
	u8(c, &m.Type)
	flags := c.number(1, uint64(bit(m.Sticky != 0, sticky)|bit(m.LongJump, longJump)))
	set(c, &m.LongJump, flags&longJump != 0)
	u16(c, &m.Stance)
	g := &m.Goal
	switch m.Type {
	case MotionGeneral:
		m.general(c)
		if flags&sticky != 0 {
			u32(c, &m.Sticky)
		}
	case MotionMoveToObject:
		u32(c, &g.Target)
		g.move(c)
	case MotionMoveToPosition:
		g.move(c)
	case MotionTurnToObject:
		u32(c, &g.Target)
		f32(c, &g.TargetHeading)
		g.turn(c)
	case MotionTurnToHeading:
		g.turn(c)
	}
}

func (m *Motion) general(c *coder) {
	f := c.mask(new(uint32))
	optional(&f, 0x1, &m.Style, u16)
	drives := [...]*Drive{&m.Forward, &m.Sidestep, &m.Turn}
	for i, d := range drives {
		optional(&f, 0x2<<(2*i), &d.Command, u16)
	}
	for i, d := range drives {
		speed(&f, 0x4<<(2*i), d.Command != 0, &d.Speed)
	}
	items(c, &m.Gestures, gestureCount(&f, 7, len(m.Gestures)), 8, gesture)
	c.align()
}

func (g *Goal) move(c *coder) {
	u32(c, &g.Cell)
	vec3(c, &g.Origin)
	u32(c, &g.Flags)
	for _, v := range [...]*float32{&g.Distance, &g.MinDistance, &g.FailDistance, &g.Speed, &g.RunBeyond, &g.Heading, &g.RunRate} {
		f32(c, v)
	}
}

func (g *Goal) turn(c *coder) {
	u32(c, &g.Flags)
	f32(c, &g.Speed)
	f32(c, &g.Heading)
}
