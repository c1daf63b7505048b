package online

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"acdream/actors/msg"
	"acdream/actors/report"
	"acdream/content/asset"
	"acdream/content/geom"
	"acdream/content/place"
	"acdream/content/rules"
	"acdream/content/worldgen"
	"acdream/net/message"
	"acdream/net/server/island"
	"acdream/net/server/realm"
	"acdream/render/scene"
	"acdream/tests/worlds"
)

func origin(p report.Player) geom.Vec3 { return geom.V(p.Position[0], p.Position[1], p.Position[2]) }

// nearestPart returns the part of the frame that is nearest a point.
func (p *player) nearestPart(to geom.Vec3) (scene.Part, float32) {
	part := slices.MinFunc(p.frame.Parts, func(a, b scene.Part) int {
		return int(math.Copysign(1, float64(a.To.Origin.Sub(to).Len()-b.To.Origin.Sub(to).Len())))
	})
	return part, part.To.Origin.Sub(to).Len()
}

func nearestPortal(atlas *worldgen.Atlas) worldgen.Portal {
	far := func(p worldgen.Portal) float32 {
		return p.At.In(atlas.Start.Cell.Landblock()).Origin.Sub(atlas.Start.Origin).Len()
	}
	return slices.MinFunc(atlas.Portals, func(a, b worldgen.Portal) int { return int(far(a) - far(b)) })
}

func TestTheBuiltInTown(t *testing.T) {
	content, atlas := worlds.BuiltIn(t), worldgen.NewAtlas(0)
	town := func(t *testing.T) *network { return newNetwork(t, content, island.Population(atlas)) }

	t.Run("two clients see and hear each other", func(t *testing.T) {
		r := town(t)
		watcher, walker := r.join("one"), r.join("two")
		walker.do("face 180", "move forward 1s", "say Well met", "settle")
		if chat := watcher.report().Chat; !slices.Contains(chat, `Two says, "Well met"`) {
			t.Errorf("the watcher heard %q", chat)
		}
		// The watcher's picture follows on every tick, not only at each second's update.
		r.check(walker.sim.Input(msg.Control, msg.World, msg.Steer{Forward: 1, Walk: true}))
		r.pass(time.Second / 2)
		strides := map[geom.Quat]bool{}
		for range 45 {
			r.tick()
			part, off := watcher.nearestPart(origin(walker.report().Player).Add(geom.V(0, 0, 0.5)))
			if step := part.To.Origin.Sub(part.From.Origin).Len(); off > 0.8 || step > 0.4 {
				t.Fatalf("the figure is %v m off, and moved %v m in a tick", off, step)
			}
			strides[part.To.Rotation] = true
		}
		if len(strides) < 10 {
			t.Errorf("its legs had %d poses", len(strides))
		}
		r.check(walker.sim.Input(msg.Control, msg.World, msg.Steer{}))
		r.pass(2 * time.Second)
		self := walker.report().Player
		if seen, _ := watcher.object(self.GUID); !seen.Shown || *seen.Position != self.Position {
			t.Errorf("the walker is at %+v, and is seen as %+v", self, seen)
		}
	})

	t.Run("movement goes out as the retail client sends it", func(t *testing.T) {
		p := town(t).join("one")
		p.do("face 180", "wait 2s")
		p.sent = nil
		p.do("move forward 500ms", "wait 3s", "jump", "wait 3s")
		var got []string
		for _, m := range p.sent {
			name := message.Name(m)
			if keys, ok := m.(*message.MoveToState); ok {
				name += fmt.Sprintf(" %X %d", keys.Forward.Command, keys.Forward.Hold)
			}
			got = append(got, name)
		}
		want := []string{"MoveToState 45000005 2", "AutonomousPosition", "MoveToState 0 0", "AutonomousPosition", "Jump", "AutonomousPosition"}
		if !slices.Equal(got, want) {
			t.Errorf("it sent %q, want %q", got, want)
		}
		if there, _ := p.server.Realm.Player("one"); there.Position.Origin != origin(p.report().Player) {
			t.Errorf("the server has the player at %v", there.Position)
		}
	})

	t.Run("a door stops the player until it is opened", func(t *testing.T) {
		p, door := town(t).join("one"), atlas.Doors[0]
		for _, side := range []float32{-2, 2} {
			from := place.Outdoors(door.Cell.Landblock(), door.Mul(geom.At(geom.V(0, side, 0.1))))
			if p.goTo(from); p.report().Player.Cell.Interior() {
				continue
			}
			// At rest the leaves stand a third open. Only the server's motion table shuts them.
			past := func() float32 { return -door.Local(origin(p.report().Player)).Y * side / 2 }
			if p.do(fmt.Sprint("face ", door.Origin.Sub(from.Origin).Heading()), "move forward 1s"); past() < -0.6 || past() > -0.48 {
				t.Fatalf("the player is %v m past a closed door", past())
			}
			if p.do("use Door", "wait 2s", "move forward 400ms"); past() < 1 || !p.report().Player.Cell.Interior() {
				t.Errorf("the player is %v m past an open door, in %v", past(), p.report().Player.Cell)
			}
			return
		}
		t.Fatal("the door has no outside")
	})

	t.Run("the way to a door leads round a market stall", func(t *testing.T) {
		p := town(t).join("one")
		p.do("move forward 1500ms")
		began := p.now
		if p.do("use Door"); p.now-began > 8*time.Second {
			t.Errorf("it took %v", p.now-began)
		}
	})

	t.Run("a use is not ended by news of the move before it", func(t *testing.T) {
		p, portal := town(t).join("one"), nearestPortal(atlas)
		if p.do("move back 200ms", "use "+portal.Name, "settle"); p.report().Player.Cell != portal.Destination.Cell {
			t.Errorf("the player is at %+v", p.report().Player)
		}
	})

	t.Run("a player with no stamina runs as one with no skill", func(t *testing.T) {
		covered := func(stamina uint32) float32 {
			p := town(t).join("one")
			p.check(p.sim.Input(msg.Control, msg.World, msg.FromServer{Message: &message.UpdateVitalLevel{ID: rules.Stamina, Current: stamina}}))
			p.do("face 180", "move forward 500ms")
			return origin(p.report().Player).Sub(atlas.Start.Origin).Len()
		}
		if fresh, spent := covered(1), covered(0); spent <= 0 || fresh < 1.8*spent {
			t.Errorf("fresh it ran %v m, and spent %v m", fresh, spent)
		}
	})

	t.Run("using a portal walks to it and goes through", func(t *testing.T) {
		p := town(t).join("one")
		portal := nearestPortal(atlas)
		if p.do("use "+portal.Name, "settle"); p.report().Player.Cell != portal.Destination.Cell {
			t.Errorf("the player is at %+v, and was told %q", p.report().Player, p.report().Chat)
		}
	})

	t.Run("dyed textures are shared, and freed with their last wearer", func(t *testing.T) {
		r := newNetwork(t, content, realm.Population{Start: atlas.Start})
		p := r.join("one")
		textures := func() int { p.do("wait 1s", "settle"); return p.report().Resources.Textures }
		wearer := realm.Object{Look: realm.Look{Setup: worldgen.HumanSetup, Appearance: atlas.Looks[1]}, Position: atlas.Start}
		none := textures()
		first, err := r.server.Realm.Create(wearer)
		r.check(err)
		one := textures()
		second, err := r.server.Realm.Create(wearer)
		r.check(err)
		two := textures()
		if len(p.frame.Swaps) == 0 || p.frame.Swaps[0].To.Kind != asset.DyedTexture {
			t.Errorf("the frame's swaps are %v", p.frame.Swaps)
		}
		r.check(r.server.Realm.Delete(first))
		stillOne := textures()
		r.check(r.server.Realm.Delete(second))
		if gone := textures(); one <= none || two != one || stillOne != one || gone != none {
			t.Errorf("textures went %d, %d, %d, %d, %d", none, one, two, stillOne, gone)
		}
	})

	t.Run("the player has a name and vitals, and logging off empties the world", func(t *testing.T) {
		p := town(t).join("one")
		if r := p.report(); r.Player.Name == "" || r.Player.Health.Max == 0 || len(r.Failures) > 0 || len(p.agrees()) < 10 {
			t.Errorf("the player is %+v, with the failures %v", r.Player, r.Failures)
		}
		p.check(p.sim.Input(msg.Control, msg.Session, msg.LogOff{}))
		if p.pass(2 * time.Second); p.state.Phase != msg.AtCharacterList || len(p.report().Objects) > 0 {
			t.Fatalf("after logging off: %+v, with %d objects", p.state, len(p.report().Objects))
		}
		p.check(p.sim.Input(msg.Control, msg.Session, msg.Enter{Character: p.state.Characters[0].Name}))
		if p.do("settle"); len(p.agrees()) < 10 {
			t.Error("the town is empty on entering again")
		}
	})
}
