package invariants

import (
	"fmt"
	"strings"
	"time"

	"acdream/actors/view"
	"acdream/content/place"

	"acdream/actors/command"
	"acdream/actors/msg"
	"acdream/actors/runtime/explore"
	"acdream/actors/runtime/kernel"
	"acdream/net/message"
)

const (
	// Patience is how long World may wait with nothing to load and nothing that a server owes it. It
	// counts only the time in which World has stepped, and is twice the longest of World's own waits.
	Patience = 80 * time.Second
	// scriptPatience is how long a scenario may go with no input, in logical time.
	scriptPatience = 90 * time.Second
	// disruptedPatience is the same for one that may have to outwait a silent server.
	disruptedPatience = 240 * time.Second
)

// progress knows the last step that was more than the passing of time.
type progress struct {
	step    kernel.Step
	at      time.Duration
	what    kernel.Envelope
	inputAt time.Duration // of the last from Control

	stood    place.Position // the player, at World's last tick
	fought   bool           // since then
	awake    time.Duration  // World's, at its last tick
	inPortal time.Duration  // for which it has had nothing to wait for there
}

func (p *progress) delivered(f *facts, in kernel.Envelope) {
	if in.From == msg.Control {
		p.inputAt = f.now
	}
	if _, blow := in.Message.(view.Struck); blow {
		p.fought = true
	}
	if !routine(f, in.Message) {
		p.step, p.at, p.what = f.run.Steps(), f.now, in
	}
}

// routine reports whether a message goes on coming in a run that hangs.
func routine(f *facts, m kernel.Message) bool {
	switch m := m.(type) {
	case kernel.Tick, msg.Ticked, msg.Draw, msg.Datagram, msg.Transmit, msg.Traffic, msg.ServerTime,
		msg.AskCache, msg.Cache, msg.Steer, msg.Look, msg.Mark, msg.AskReport, msg.Reported:
		return true
	case msg.FromServer:
		switch m.Message.(type) {
		case *message.UpdatePosition, *message.UpdateMotion, *message.UpdatePositionAndMotion, *message.UpdateVector:
			return msg.ObjectOf(m.About()) != f.player
		}
	}
	return false
}

// Stall is how a run stands that may have hung.
type Stall struct {
	// Step is the last that made progress, and Since the logical time that has passed.
	Step    kernel.Step   `json:"step"`
	Since   time.Duration `json:"-"`
	What    string        `json:"what"`
	Awaited []string      `json:"awaited"`
}

func (c *Client) stall() Stall {
	p := &c.progress
	s := Stall{Step: p.step, Since: c.now - p.at, Awaited: []string{}}
	if m := p.what.Message; m != nil {
		name := strings.TrimSuffix(kernel.Name(m)+"/"+msg.Vocabulary.Detail(m), "/")
		s.What = fmt.Sprintf("%s > %s  %s", c.name(p.what.From), c.name(p.what.To), name)
	}
	for _, open := range c.commands.inOrder() {
		s.Awaited = append(s.Awaited, fmt.Sprintf("%s awaits the end of %s, given at step %d", c.name(msg.Control), open.command.Verb(), open.step))
	}
	for _, a := range [...]kernel.Address{msg.World, msg.Session, msg.Streamer, msg.Dat, msg.Pak} {
		if actor, ok := c.run.Actor(c.who.Address(a)).(kernel.Awaiter); ok {
			for _, what := range actor.Awaits() {
				s.Awaited = append(s.Awaited, c.name(a)+" awaits "+what)
			}
		}
	}
	return s
}

func (s Stall) String() string {
	text := fmt.Sprintf("The last progress was %v ago, at step %d: %s", s.Since.Round(time.Millisecond), s.Step, s.What)
	if len(s.Awaited) == 0 {
		return text + "\n  nothing is awaited"
	}
	return text + "\n  " + strings.Join(s.Awaited, "\n  ")
}

// Waiting reports whether World waits for something that needs no server's word.
func (c *Client) Waiting() bool {
	world := c.world()
	return world != nil && !c.quit && (world.Trip == nil && len(c.commands) > 0 || c.hasDestination())
}

func (c *Client) hasDestination() bool {
	world := c.world()
	return world.Trip != nil && (world.Trip.Known || c.trips.destination != 0 && c.trips.owed)
}

// checkForHang is called after each tick.
func (c *Client) checkForHang() {
	p, world := &c.progress, c.world()
	limit := disruptedPatience
	if c.strict {
		limit = scriptPatience
	}
	if c.scripted && c.now-p.inputAt > limit {
		c.fail(explore.ComesToRest, "%v after the last input the run still waits. %s", limit, c.stall())
	}
	passed := world.Awake - p.awake
	p.awake = world.Awake
	// A server may take minutes to send a landblock.
	if c.quit || !world.Stream.Idle() || world.Stream.Patches != nil || !c.hasDestination() {
		p.inPortal = 0
	} else {
		p.inPortal += passed
	}
	if p.inPortal > Patience {
		c.fail(explore.ComesToRest, "portal space has lasted %v with nothing to load. %s", Patience, c.stall())
	}
	if world.Trip == nil && world.Stream.Idle() && world.Stream.Patches == nil {
		c.ageCommands(passed, world.Avatar.Body.Position != p.stood, p.fought)
	}
	p.stood, p.fought = world.Avatar.Body.Position, false
}

// ageCommands lets a walk take as long as it moves the player, and a fight as long as there are blows.
func (c *Client) ageCommands(passed time.Duration, moved, fought bool) {
	for _, open := range c.commands.inOrder() {
		open.idle += passed
		if verb := open.command.Verb(); moved && verb == (command.Goto{}).Verb() || fought && verb == (command.Attack{}).Verb() {
			open.idle = 0
		}
		if open.idle > command.Length(open.command)+Patience {
			c.fail(explore.ComesToRest, "the command %s is %v overdue. %s", open.command.Verb(), Patience, c.stall())
		}
	}
}
