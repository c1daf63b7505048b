package anim

import (
	"slices"

	"acdream/content/geom"
	"acdream/content/record"
)

const (
	// maxQueued bounds how far an object can fall behind its orders, in clips.
	maxQueued = 24
	// maxSteps bounds the frames that one Advance crosses.
	maxSteps = 256
)

// posture is a stance and the motion whose cycle plays in it.
type posture struct {
	stance Command
	Motion
}

// passing reports whether the way into the posture shows nothing worth waiting for.
func (p posture) passing() bool {
	return p.Command == Ready || p.Command == Falling || p.Command.moves()
}

// playing is a clip in a Player's queue.
type playing struct {
	*clip
	speed float32
}

func (p playing) backwards() bool { return p.rate*p.speed < 0 }

// frame returns the n'th frame to be shown.
func (p playing) frame(n int) *record.Pose {
	if p.backwards() {
		n = p.frames - 1 - n
	}
	return &p.Frames[p.low+n]
}

// Player is the animation of one object. It does not move the object: Pace says
// how fast that goes.
type Player struct {
	rig      *Rig
	still    []geom.Frame // the pose of the parts that nothing animates
	state    State
	airborne bool

	// queue holds links, then the clips of the cycle. Its last clip loops if it
	// is the cycle's, and otherwise stays on its last frame.
	queue  []playing
	cyclic int     // how many clips at the end of the queue are the cycle's
	at     float32 // frames into queue[0]
	goal   posture // where the queue ends

	// The last change of posture can be taken back until it starts to play, so
	// that tapping keys does not pile up links.
	undoAt   int // its first clip in the queue, or 0
	undoFrom posture
}

// NewPlayer returns a Player that is in a state already, with no links to play:
// a door that is first seen open does not swing.
func NewPlayer(rig *Rig, state State) *Player {
	p := new(Player)
	p.Reset(rig, state)
	return p
}

// Reset makes p a new Player, in the same memory.
func (p *Player) Reset(rig *Rig, state State) {
	*p = Player{rig: rig, still: rig.Setup.RestPose(), state: state.normal(), queue: p.queue}
	p.jumpTo(p.wanted())
}

// Rig returns what the Player plays.
func (p *Player) Rig() *Rig { return p.rig }

// State returns what was last set.
func (p *Player) State() State { return p.state }

// Pace returns the Rig's Pace for the state.
func (p *Player) Pace() Pace { return p.rig.Pace(p.state) }

// Busy reports whether a link or an action has yet to end.
func (p *Player) Busy() bool {
	links := len(p.queue) - p.cyclic
	return links > 0 && (len(p.queue) > 1 || int(p.at) < p.queue[0].frames)
}

// SetPlacement picks the still pose, such as how a sword lies in a hand. It
// shows wherever nothing animates. A new Player is in record.RestingPlacement.
func (p *Player) SetPlacement(placement uint32) { p.still = p.rig.Setup.Pose(placement) }

// Set changes the state, by way of the table's links. Servers send emotes and
// blows as the forward command: such a one plays once for each call, and any
// other state can be set again at no cost.
func (p *Player) Set(state State) {
	p.state = state.normal()
	p.goTo(p.wanted())
	if forward := p.state.Forward; forward.Command != 0 && !forward.Command.moves() &&
		p.rig.table.cycle(p.goal.stance, forward.Command) == nil {
		p.Act(forward)
	}
}

// SetAirborne says whether the object is in a jump or a fall. Leaving the ground
// and landing cut short whatever was playing.
func (p *Player) SetAirborne(airborne bool) {
	if airborne == p.airborne {
		return
	}
	p.airborne = airborne
	if to := p.wanted(); to != p.goal {
		p.jumpTo(p.goal)
		p.goTo(to)
	}
}

// Act plays an action once, after all that is queued, and then goes back to the
// state. It reports whether the table has the action and there is room for it.
func (p *Player) Act(action Motion) bool {
	t, now := &p.rig.table, p.goal
	action = action.normal()
	action.Speed = geom.Abs(action.Speed)
	rest, from := t.rest(now.stance), now.Motion
	direct, _ := t.link(now.stance, from, action)
	if direct == nil {
		from = rest
	}
	e, speed := t.link(now.stance, from, action)
	if e == nil || len(p.queue) >= maxQueued {
		return false
	}
	p.dropCycle()
	p.pushLinks(now.stance, now.Motion, from)
	p.push(e, speed)
	p.pushLinks(now.stance, from, now.Motion)
	p.pushCycle(now)
	p.undoAt = 0
	return true
}

func (p *Player) wanted() posture {
	t := &p.rig.table
	stance := t.stanceFor(p.state.Stance)
	if p.airborne && p.state.Forward.Command != Dead && t.cycle(stance, Falling) != nil {
		return posture{stance, Motion{Falling, 1}}
	}
	return posture{stance, p.rig.mainMotion(stance, p.state)}
}

func (p *Player) jumpTo(to posture) {
	p.queue, p.at, p.undoAt = p.queue[:0], 0, 0
	p.pushCycle(to)
	if p.cyclic > 0 {
		return
	}
	// A posture with no clips of its own is the last frame of the way into it.
	p.pushLinks(to.stance, p.rig.table.rest(to.stance), to.Motion)
	if len(p.queue) > 0 {
		p.queue = slices.Delete(p.queue, 0, len(p.queue)-1)
		p.at = float32(p.queue[0].frames)
	}
}

func sameWay(a, b Motion) bool { return a.Command == b.Command && (a.Speed < 0) == (b.Speed < 0) }

func (p *Player) goTo(to posture) {
	from := p.goal
	if from.stance == to.stance && sameWay(from.Motion, to.Motion) {
		p.goal = to
		for i := len(p.queue) - p.cyclic; i < len(p.queue); i++ {
			p.queue[i].speed = to.Speed
		}
		return
	}
	if to.Command == Dead || len(p.queue) >= maxQueued {
		p.jumpTo(from)
	}
	p.dropCycle()
	if p.undoAt > 0 {
		p.queue, from = p.queue[:min(p.undoAt, len(p.queue))], p.undoFrom
	}
	p.undoAt, p.undoFrom = 0, from
	if to.passing() && from.stance == to.stance {
		p.undoAt = len(p.queue)
	}
	if t := &p.rig.table; from.stance != to.stance {
		p.pushLinks(from.stance, from.Motion, t.rest(from.stance))
		if !p.pushStance(from.stance, to.stance) {
			p.pushStance(from.stance, t.stance)
			p.pushStance(t.stance, to.stance)
		}
		from.Motion = t.rest(to.stance)
	}
	p.pushLinks(to.stance, from.Motion, to.Motion)
	p.pushCycle(to)
}

func (p *Player) pushStance(from, to Command) bool {
	return from != to && p.push(p.rig.table.link(from, p.rig.table.rest(from), Motion{to, 1}))
}

// pushLinks goes straight from one motion to another if it can, or else by way of rest.
func (p *Player) pushLinks(stance Command, from, to Motion) {
	t := &p.rig.table
	if sameWay(from, to) || (from.Speed < 0) == (to.Speed < 0) && p.push(t.link(stance, from, to)) {
		return
	}
	rest := t.rest(stance)
	if !sameWay(from, rest) {
		p.push(t.link(stance, from, rest))
	}
	if !sameWay(rest, to) {
		p.push(t.link(stance, rest, to))
	}
}

func (p *Player) push(e *entry, speed float32) bool {
	if e == nil {
		return false
	}
	for i := range e.clips {
		p.queue = append(p.queue, playing{&e.clips[i], speed})
	}
	return true
}

func (p *Player) pushCycle(to posture) {
	links := len(p.queue)
	if !p.push(p.rig.table.cycle(to.stance, to.Command), to.Speed) {
		p.push(&entry{clips: p.rig.idle}, 1)
	}
	p.goal, p.cyclic = to, len(p.queue)-links
}

// dropCycle leaves the links that have yet to end.
func (p *Player) dropCycle() {
	if p.Busy() {
		p.queue = p.queue[:len(p.queue)-p.cyclic]
	} else {
		p.queue, p.at = p.queue[:0], 0
	}
	p.cyclic = 0
}

// Advance moves on by some seconds, and appends to fired the hooks of each frame
// that ends.
func (p *Player) Advance(seconds float32, fired []record.Hook) []record.Hook {
	for step := 0; step < maxSteps && seconds > 0 && len(p.queue) > 0; step++ {
		now, last := p.queue[0], len(p.queue) == 1
		rate, frame := geom.Abs(float32(now.rate*now.speed)), int(p.at)
		switch {
		case frame >= now.frames || rate == 0:
			if last {
				return fired
			}
			p.next()
			continue
		case last && p.cyclic > 0 && now.frames == 1:
			return fired // a held pose, whose hooks would fire without end
		}
		end := float32(frame + 1)
		if at := p.at + float32(seconds*rate); at < end {
			p.at = at
			break
		}
		seconds -= (end - p.at) / rate
		for _, hook := range now.frame(frame).Hooks {
			if hook.Direction == record.BothWays || (hook.Direction == record.Backward) == now.backwards() {
				fired = append(fired, hook)
			}
		}
		p.at = end
		switch {
		case frame+1 < now.frames:
		case !last:
			p.next()
		case p.cyclic > 0:
			p.at = 0
		}
	}
	return fired
}

func (p *Player) next() {
	p.queue, p.at = slices.Delete(p.queue, 0, 1), 0
	p.cyclic, p.undoAt = min(p.cyclic, len(p.queue)), max(p.undoAt-1, 0)
}

// Pose returns each part's frame in object space, for an object of some scale.
// It reuses the memory of into. A part's own scale is Setup.Scale times scale.
func (p *Player) Pose(into []geom.Frame, scale float32) []geom.Frame {
	into = append(into[:0], p.still...)
	if len(p.queue) > 0 {
		now := p.queue[0]
		frame := min(int(p.at), now.frames-1)
		next := frame + 1
		if next == now.frames {
			next = frame
			if len(p.queue) == 1 && p.cyclic > 0 {
				next = 0
			}
		}
		from, to := now.frame(frame).Parts, now.frame(next).Parts
		n := copy(into, from)
		if between := p.at - float32(frame); next != frame && between > 0 {
			for i := range n {
				into[i] = from[i].Lerp(to[i], between)
			}
		}
	}
	for i := range into {
		into[i].Origin = into[i].Origin.Scale(scale)
	}
	return into
}
