package online

import (
	"slices"
	"testing"
	"time"

	"acdream/actors/command"
	"acdream/actors/msg"
	"acdream/content/geom"
	"acdream/content/rules"
	"acdream/content/worldgen"
	"acdream/net/message"
	"acdream/net/server/island"
	"acdream/net/server/realm"
	"acdream/tests/worlds"
)

func sentOf[M message.Message](p *player) (all []M) {
	for _, m := range p.sent {
		if m, ok := m.(M); ok {
			all = append(all, m)
		}
	}
	return all
}

// highest returns how far the player rises within three seconds.
func (p *player) highest() (metres float32) {
	ground := p.at().Z
	for range 90 {
		p.tick()
		metres = max(metres, p.at().Z-ground)
	}
	return metres
}

// top returns the height of the highest part near the player, above its feet.
func (p *player) top() (metres float32) {
	feet := p.at()
	for _, part := range p.frame.Parts {
		if way := part.To.Origin.Sub(feet); way.Len() < 2.5 {
			metres = max(metres, way.Z)
		}
	}
	return metres
}

func TestMovement(t *testing.T) {
	content, atlas := worlds.BuiltIn(t), worldgen.NewAtlas(0)
	empty := func(t *testing.T) *network {
		return newNetwork(t, content, realm.Population{Start: atlas.Start, Looks: island.Population(atlas).Looks})
	}
	letGo := msg.Command{Command: command.Jump{Charged: true}}

	t.Run("a jump is as high as its power", func(t *testing.T) {
		const full = 1.636 // metres, for a Jump skill of 100
		p := empty(t).join("one")
		for _, c := range []struct {
			line   string
			held   time.Duration
			power  float32
			height float32
		}{
			{"jump", 0, 1, full}, {"jump 0.3", 0, 0.3, 0.3 * full}, {"jump 0", 0, command.LeastPower, 0.35},
			{"", 0, command.LeastPower, 0.35}, {"", 15 * msg.TickLength, 0.5, full / 2}, {"", 3 * time.Second, 1, full},
		} {
			if p.sent = nil; c.line != "" {
				p.begin(c.line)
			} else {
				p.steer(msg.Steer{Jump: true})
				p.pass(c.held)
				p.check(p.sim.Input(msg.Control, msg.World, letGo))
				p.steer(msg.Steer{})
			}
			height, jumps := p.highest(), sentOf[*message.Jump](p)
			if geom.Abs(height-c.height) > 0.02 || len(jumps) != 1 || geom.Abs(jumps[0].Extent-c.power) > 1e-4 {
				t.Errorf("%+v: it rose %v m, and sent %+v", c, height, jumps)
			}
		}
	})

	t.Run("keys only aim a jump that is charged at rest", func(t *testing.T) {
		p := empty(t).join("one")
		p.do("face 180")
		start := p.at()
		p.steer(msg.Steer{Jump: true})
		p.tick()
		p.steer(msg.Steer{Jump: true, Forward: 1})
		if p.pass(time.Second); p.at() != start || !sentOf[*message.MoveToState](p)[0].LongJump {
			t.Errorf("it went from %v to %v, and sent %+v", start, p.at(), p.sent)
		}
		p.check(p.sim.Input(msg.Control, msg.World, letGo))
		p.pass(time.Second / 2)
		if way := p.at().Sub(start); way.Y > -3 || way.Z < 1 || sentOf[*message.MoveToState](p)[1].LongJump {
			t.Errorf("it leapt by %v, and sent %+v", way, p.sent)
		}
	})

	t.Run("the dead lie still until they are teleported", func(t *testing.T) {
		p := empty(t).join("one")
		p.do("face 180")
		standing := p.top()
		p.steer(msg.Steer{Forward: 1})
		p.pass(time.Second / 2)
		p.hear(&message.UpdateMotion{Object: p.report().Player.GUID, Instance: 1, Sequence: 100, Motion: message.Motion{
			Stance: message.CommandNonCombat, Forward: message.Drive{Command: message.CommandDead, Speed: 1},
		}})
		p.tick()
		fell := p.report().Player
		p.sent = nil
		p.steer(msg.Steer{Turn: 1, Right: 1})
		p.do("jump", "face 90", "wait 4s")
		p.steer(msg.Steer{})
		p.do("wait 1s")
		if now := p.report().Player; now.Position != fell.Position || now.Heading != fell.Heading || p.top() > standing/2 || len(sentOf[*message.MoveToState](p)) > 0 {
			t.Errorf("it is at %+v, %v m tall, and sent %+v", now, p.top(), p.sent)
		}
		p.goTo(atlas.Start)
		if p.do("face 180", "move forward 500ms", "wait 3s"); p.at().Sub(atlas.Start.Origin).Len() < 2 || p.top() < 0.9*standing {
			t.Errorf("alive again, it is at %v, %v m tall", p.at(), p.top())
		}
	})

	t.Run("the frozen hang in the air", func(t *testing.T) {
		p := empty(t).join("one")
		state := &message.SetState{Object: p.report().Player.GUID, Instance: 1, Sequence: 100, State: message.StateFrozen}
		p.do("jump", "wait 300ms")
		p.hear(state)
		p.tick()
		held := p.at()
		if p.do("move back 1s"); p.at() != held || held.Z < atlas.Start.Origin.Z+0.5 {
			t.Errorf("it went from %v to %v", held, p.at())
		}
		p.hear(&message.SetState{Object: state.Object, Instance: 1, Sequence: 101, State: message.StateEdgeSlide})
		if p.do("wait 2s"); p.at().Sub(atlas.Start.Origin).Len() > 0.02 {
			t.Errorf("thawed, it is at %v", p.at())
		}
	})

	t.Run("players collide only if they may fight", func(t *testing.T) {
		const peaceful, killer, free, lite = 0x02, 0x04, 0x20, 0x40
		r := empty(t)
		walker, other := r.join("one"), r.join("two")
		other.goTo(south(atlas, 3, 0))
		for _, statuses := range [][2]int32{{killer, killer}, {killer, peaceful}, {lite, lite}, {killer, lite}, {peaceful, free}, {peaceful, peaceful}} {
			walker.goTo(atlas.Start)
			for i, p := range []*player{walker, other} {
				walker.hear(&message.UpdateObjectInt{Object: p.report().Player.GUID, Int: rules.Int{Key: rules.IntKillerStatus, Value: statuses[i]}})
			}
			walker.do("face 180", "move forward 500ms")
			want := statuses[0] == statuses[1] && statuses[0] != peaceful || slices.Contains(statuses[:], free)
			if stopped := atlas.Start.Origin.Y-walker.at().Y < 2.5; stopped != want {
				t.Errorf("with the statuses %#x it came to %v", statuses, walker.at())
			}
		}
	})
}
