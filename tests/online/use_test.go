package online

import (
	"slices"
	"strings"
	"testing"
	"time"

	"acdream/actors/command"
	"acdream/actors/msg"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/place"
	"acdream/content/worldgen"
	"acdream/net/message"
	"acdream/net/server/realm"
	"acdream/tests/worlds"
)

// begin starts a command, and does not wait for it.
func (p *player) begin(line string) {
	c, err := command.Parse(line)
	p.check(err)
	p.done = nil
	p.check(p.sim.Input(msg.Control, msg.World, msg.Command{Command: c}))
}

// failure waits for the command to end, and returns its error.
func (p *player) failure() string {
	p.Helper()
	for end := p.now + time.Minute; p.done == nil; p.tick() {
		if p.now > end {
			p.Fatal("the command did not end")
		}
	}
	return p.done.Words
}

func (p *player) steer(s msg.Steer) { p.check(p.sim.Input(msg.Control, msg.World, s)) }

// hear gives the client a message that the practice server has no cause to send.
func (p *player) hear(m message.Message) {
	p.check(p.sim.Input(msg.Control, msg.World, msg.FromServer{Message: m}))
}

func (p *player) at() geom.Vec3 { return origin(p.report().Player) }

// south returns a spot on the open road from the start.
func south(atlas *worldgen.Atlas, metres, up float32) place.Position {
	return place.Outdoors(atlas.Start.Cell.Landblock(), geom.At(atlas.Start.Origin.Add(geom.V(0, -metres, up))))
}

func TestUse(t *testing.T) {
	content, atlas := worlds.BuiltIn(t), worldgen.NewAtlas(0)
	scene := func(t *testing.T, at place.Position, scale float32) (*player, id.Object) {
		r := newNetwork(t, content, realm.Population{Start: atlas.Start})
		r.lag = 50 * time.Millisecond
		chest, err := r.server.Realm.Create(realm.Object{
			Name: "Chest", Look: realm.Look{Setup: worldgen.HumanSetup, Scale: scale}, Position: at, State: message.StateEthereal,
		})
		r.check(err)
		return r.join("one"), chest
	}

	for name, c := range map[string]struct{ metres, up, scale float32 }{
		"in reach": {1, 0, 1}, "a small thing": {6, 0, 0.1}, "a large thing": {8, 0, 4}, "a thing that lies higher": {6, 1.2, 0.5},
	} {
		t.Run(name, func(t *testing.T) {
			p, _ := scene(t, south(atlas, c.metres, c.up), c.scale)
			began := p.now
			if p.do("use Chest"); p.now-began > 4*time.Second {
				t.Errorf("it took %v", p.now-began)
			}
		})
	}

	t.Run("a thing that moves off is followed", func(t *testing.T) {
		p, chest := scene(t, south(atlas, 4, 0), 1)
		p.sent = nil
		for p.begin("use Chest"); !slices.ContainsFunc(p.sent, func(m message.Message) bool { return message.Name(m) == "AutonomousPosition" }); {
			p.tick()
		}
		p.check(p.server.Realm.Move(chest, south(atlas, 9, 0)))
		if failure := p.failure(); failure != "" || p.at().Sub(atlas.Start.Origin).Len() < 6 {
			t.Errorf("at %v: %q", p.at(), failure)
		}
	})

	for want, c := range map[string]struct {
		up      float32
		disturb func(p *player, chest id.Object)
	}{
		`you could not reach "Chest"`:       {9, func(*player, id.Object) {}},
		`you stopped on the way to "Chest"`: {0, func(p *player, _ id.Object) { p.steer(msg.Steer{Turn: 1}); p.tick(); p.steer(msg.Steer{}) }},
		`"Chest" is no longer there`:        {0, func(p *player, chest id.Object) { p.check(p.server.Realm.Delete(chest)) }},
	} {
		t.Run(want, func(t *testing.T) {
			p, chest := scene(t, south(atlas, 10, c.up), 1)
			p.begin("use Chest")
			p.pass(time.Second)
			c.disturb(p, chest)
			if got := p.failure(); got != want {
				t.Errorf("it ended with %q", got)
			}
			stopped := p.at()
			p.done = nil
			if p.pass(8 * time.Second); p.done != nil || p.at() != stopped || strings.Contains(strings.Join(p.report().Chat, ""), "Chest") {
				t.Errorf("afterwards: %+v, at %v from %v, having heard %q", p.done, p.at(), stopped, p.report().Chat)
			}
		})
	}

	t.Run("a thing that the server does not have", func(t *testing.T) {
		p, _ := scene(t, south(atlas, 10, 0), 1)
		p.hear(&message.CreateObject{Object: 0x7000, Physics: message.Physics{Position: south(atlas, 1, 0)}, Weenie: message.Weenie{Name: "Ghost"}})
		if p.begin("use Ghost"); p.failure() != `"Ghost" is no longer there` {
			t.Errorf("it ended with %q", p.failure())
		}
	})

	t.Run("a refusal is told once", func(t *testing.T) {
		p, _ := scene(t, south(atlas, 10, 0), 1)
		refusal := &message.UseDone{Notice: message.NoticeTooBusy}
		p.begin("use Chest")
		p.tick()
		if p.hear(refusal); p.failure() != refusal.Line() || slices.Contains(p.report().Chat, refusal.Line()) {
			t.Errorf("it ended with %q, having heard %q", p.failure(), p.report().Chat)
		}
	})
}
