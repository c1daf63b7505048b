package bodies_test

import (
	"slices"
	"testing"
	"time"

	"acdream/actors/msg"
	"acdream/actors/world/bodies"
	"acdream/actors/world/objects"
	"acdream/content/anim"
	"acdream/content/appearance"
	"acdream/content/asset"
	"acdream/content/dat"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/landblock"
	"acdream/content/model"
	"acdream/content/particle"
	"acdream/content/physics"
	"acdream/content/record"
	"acdream/content/sky"
	"acdream/net/message"
	"acdream/render/scene"
)

const (
	prop, torch id.Setup              = 0x02000001, 0x02000002
	body, spark id.GfxObj             = 0x01000001, 0x01000002
	flames      id.ParticleEmitter    = 0x32000001
	propScript  id.PhysicsScript      = 0x33000001
	scripts     id.PhysicsScriptTable = 0x34000001
)

// props is a Set whose models come from a few records.
type props struct {
	*testing.T
	*bodies.Set
	records map[id.Record][]byte
	table   *objects.Table
	block   *landblock.Landblock
	self    *bodies.Self
	now     time.Duration
	waiting []msg.WantModel
	slow    func(model.Spec) bool // the models that do not come yet
	held    int
}

// newProps has a prop whose own script is some hooks, and whose flames are 20 particles that never die.
func newProps(t *testing.T, hooks ...record.Hook) *props {
	p := &props{
		T: t, Set: bodies.New(physics.NewSpace()), records: map[id.Record][]byte{}, table: objects.NewTable(),
		block: &landblock.Landblock{ID: town}, slow: func(model.Spec) bool { return false },
	}
	p.put(&record.Setup{ID: prop, Parts: []id.GfxObj{body}, Script: propScript}, script(propScript, hooks...), &record.ParticleEmitter{
		ID: flames, Trigger: record.EmitPerSecond, Motion: 1, HardwareGfxObj: spark, Interval: 1,
		MaxParticles: 20, InitialParticles: 20, Lifespan: 1e6, StartScale: 1, FinalScale: 1,
	})
	return p
}

func script(which id.PhysicsScript, hooks ...record.Hook) *record.PhysicsScript {
	s := &record.PhysicsScript{ID: which}
	for _, hook := range hooks {
		s.Steps = append(s.Steps, record.ScriptStep{Hook: hook})
	}
	return s
}

var burn = record.Hook{Type: record.HookCreateParticle, Effect: record.CreateEmitter{Emitter: flames, Part: -1, Offset: geom.At(geom.Vec3{}), Number: 1}}

func (p *props) put(records ...record.Record) {
	for _, r := range records {
		data, err := record.Encode(r)
		if err != nil {
			p.Fatal(err)
		}
		p.records[record.IDOf(r)] = data
	}
}

func (p *props) ReadAsset(which id.Record) (dat.Record, error) {
	if data, ok := p.records[which]; ok {
		return dat.Record{ID: which, Data: data}, nil
	}
	return dat.Record{}, dat.ErrNotFound
}

func (p *props) ReadCell(which id.Record) (dat.Record, error) { return p.ReadAsset(which) }

func (p *props) load(spec model.Spec) *model.Model {
	if e := spec.Event; e != (model.Event{}) {
		return &model.Model{Script: particle.LoadEvent(p, e.Table, e.Entry, e.Intensity)}
	}
	rig, err := anim.Load(p, anim.NewCache(1<<20), spec.Setup, 0)
	if err != nil {
		p.Fatal(err)
	}
	return &model.Model{
		Rig: rig, Parts: []appearance.Part{{Mesh: asset.GfxObj(rig.Setup.Parts[0])}},
		Script: particle.Load(p, rig.Setup.Script), Hooks: particle.LoadHooks(p, rig.Effects),
	}
}

func (p *props) ticks(n int) (frame *scene.Frame) {
	for range n {
		p.Sync(p.self, []*landblock.Landblock{p.block}, p.table)
		p.serve()
		p.now += msg.TickLength
		p.Advance(float32(msg.TickLength.Seconds()), at(96, 96))
		frame = &scene.Frame{Origin: town, Time: p.now}
		p.Draw(frame)
	}
	return frame
}

func (p *props) serve() {
	for _, demand := range p.Demands() {
		if want, ok := demand.(msg.WantModel); ok {
			p.waiting, p.held = append(p.waiting, want), p.held+1
		} else {
			p.held--
		}
	}
	p.waiting = slices.DeleteFunc(p.waiting, func(want msg.WantModel) bool {
		if !p.slow(want.Spec) {
			p.Ready(msg.ModelReady{Handle: want.Handle, Model: p.load(want.Spec)})
		}
		return !p.slow(want.Spec)
	})
}

func (p *props) stand(x, y, scale float32, animated bool) {
	p.block.Lively = append(p.block.Lively, int32(len(p.block.Placements)))
	p.block.Placements = append(p.block.Placements, landblock.Placement{Model: id.Model(prop), Frame: at(x, y).Frame, Scale: scale, Animated: animated, Scripted: true})
}

func (p *props) spawn(guid id.Object, physics message.Physics) {
	p.table.Apply(&message.CreateObject{Object: guid, Physics: physics})
}

func (p *props) setState(guid id.Object, state message.State) {
	o := p.table.Get(guid)
	p.table.Apply(&message.SetState{Object: guid, State: state, Sequence: o.Sequences.State + 1})
	p.StateChanged(o)
}

func (p *props) givesEverythingBack() {
	p.Clear()
	if p.serve(); p.held != 0 {
		p.Errorf("%d models were never released", p.held)
	}
}

func partsOf(parts []scene.Part, which id.GfxObj) []scene.Part {
	return slices.DeleteFunc(slices.Clone(parts), func(p scene.Part) bool { return p.Mesh != asset.GfxObj(which) })
}

func TestTheNearestFireHasItsParticles(t *testing.T) {
	p := newProps(t, burn)
	for i := range 200 {
		p.stand(float32(i)/2, 10, 1, false)
	}
	p.stand(96, 97, 1, false)
	sparks := partsOf(p.ticks(3).Parts, spark)
	all := len(sparks)
	if near := len(slices.DeleteFunc(sparks, func(p scene.Part) bool { return p.To.Origin.Y != 97 })); near != 20 || all != 2048 {
		t.Errorf("of %d particles, the fire at 1 m has %d", all, near)
	}
}

func TestScriptsRestyleStaticsAndLiveObjects(t *testing.T) {
	p := newProps(t,
		record.Hook{Type: record.HookScale, Effect: record.Rescale{End: 3}},
		record.Hook{Type: record.HookLuminous, Effect: record.Ramp{End: 0.5}},
		record.Hook{Type: record.HookDiffusePart, Effect: record.PartRamp{End: 0.25}},
	)
	p.stand(90, 90, 2, true)
	p.spawn(1, message.Physics{Setup: prop, Position: at(92, 90), Scale: 0.5})
	parts := p.ticks(3).Parts
	for _, part := range parts {
		if part.Scale != geom.V(3, 3, 3) || part.Luminosity != 0.5 || part.Dimness != 0.75 {
			t.Errorf("a part is %+v", part)
		}
	}
	if len(parts) != 2 {
		t.Errorf("there are %d parts", len(parts))
	}
}

func TestAStreamSlidesOnceForAllItsPieces(t *testing.T) {
	p := newProps(t, record.Hook{Type: record.HookTextureVelocity, Effect: record.Scroll{V: -1.5}})
	p.stand(90, 90, 1, false)
	p.stand(92, 90, 1, false)
	frame := p.ticks(30)
	if s := frame.Slides; len(frame.Parts) != 0 || len(s) != 1 || s[0].Mesh != asset.GfxObj(body) ||
		geom.Abs(s[0].To[1]+0.5) > 1e-3 || geom.Abs(s[0].From[1]+0.45) > 1e-3 {
		t.Errorf("after a second there are %d parts, and the slides %v", len(frame.Parts), s)
	}
}

func TestAnAnimationSwapsAPart(t *testing.T) {
	const lid, opening = id.GfxObj(0x01000BB4), id.Animation(0x03000001)
	p := newProps(t)
	poses := slices.Repeat([]record.Pose{{Parts: []geom.Frame{geom.At(geom.Vec3{})}}}, 30)
	poses[10].Hooks = []record.Hook{{Type: record.HookReplacePart, Effect: record.ReplacePart{GfxObj: lid}}}
	p.put(&record.Setup{ID: prop, Parts: []id.GfxObj{body}, Animation: opening}, &record.Animation{ID: opening, Parts: 1, Frames: poses})
	p.spawn(1, message.Physics{Setup: prop, Position: at(92, 90)})
	if before, after := p.ticks(5).Parts[0].Mesh, p.ticks(15).Parts[0].Mesh; before != asset.GfxObj(body) || after != asset.GfxObj(lid) {
		t.Errorf("the part is %v, and then %v", before, after)
	}
	if needs := p.load(model.Spec{Setup: prop}).Needs(); !slices.Contains(needs, asset.GfxObj(lid)) {
		t.Errorf("the model needs only %v", needs)
	}
}

func TestAHeldTorchLightsWhileItIsLitAndPresent(t *testing.T) {
	p := newProps(t)
	p.put(&record.Setup{ID: prop, Parts: []id.GfxObj{body}, Holds: []record.Attachment{{Key: 1, Frame: geom.At(geom.Vec3{X: 1})}}},
		&record.Setup{ID: torch, Parts: []id.GfxObj{spark}, Lights: []record.Light{{Frame: geom.At(geom.Vec3{Z: 2}), Color: 0xFFFF0000, Intensity: 100, Falloff: 4}}})
	p.spawn(1, message.Physics{Setup: prop, Position: at(92, 90)})
	p.spawn(2, message.Physics{Setup: torch, State: message.StateLightingOn, Parent: message.Attachment{Object: 1, Location: 1}})
	player := p.table.Get(1)
	p.self = &bodies.Self{Object: player, Position: player.Position, Hidden: true} // seen from its own eyes
	flame := geom.V(93, 90, ground+2)
	if got := p.ticks(4).Lights; !slices.Equal(got, []scene.Light{{From: flame, To: flame, Color: [3]float32{1, 0, 0}, Intensity: 100, Falloff: 4}}) {
		t.Errorf("the lights are %+v", got)
	}
	p.setState(1, message.StateHidden)
	away := len(p.ticks(1).Lights)
	p.setState(1, 0)
	back := len(p.ticks(1).Lights)
	p.setState(2, 0)
	if out := len(p.ticks(1).Lights); away != 0 || back != 1 || out != 0 {
		t.Errorf("%d lights in portal space, %d after it, and %d once the torch is out", away, back, out)
	}
}

func TestABodyShowsAgainAfterARecall(t *testing.T) {
	const hide, unhide = 0x74, 0x75
	fade := func(from, to, seconds float32) record.Hook {
		return record.Hook{Type: record.HookTransparent, Effect: record.Ramp{Start: from, End: to, Time: seconds}}
	}
	for name, c := range map[string]struct {
		ticksHidden, bubbles int
		slow, lacking        uint32
	}{
		"as usual":                   {ticksHidden: 60, bubbles: 20},
		"undone within a tick":       {},
		"the fading out loads last":  {slow: hide},
		"the fading in loads slowly": {ticksHidden: 60, bubbles: 20, slow: unhide},
		"the table has no fading in": {lacking: unhide},
	} {
		p := newProps(t)
		table := &record.PhysicsScriptTable{ID: scripts}
		for i, hooks := range [][]record.Hook{
			{fade(0, 1, 0.5)}, {{Type: record.HookDestroyParticle, Effect: record.EmitterRef{Number: 1}}, fade(1, 0, 0.5)}, {fade(1, 1, 0), burn},
		} {
			s := script(id.PhysicsScript(0x33000010+i), hooks...)
			p.put(s)
			if entry := uint32(hide + i); entry != c.lacking {
				table.Events = append(table.Events, record.ScriptEvent{Event: entry, Choices: []record.ScriptChoice{{UpTo: 1, Script: s.ID}}})
			}
		}
		p.put(table)
		p.slow = func(spec model.Spec) bool { return c.slow != 0 && spec.Event.Entry == c.slow }
		p.spawn(1, message.Physics{Setup: prop, ScriptTable: scripts, Position: at(92, 90)})
		p.Play(1, model.Spec{Setup: prop, Event: model.Event{Table: scripts, Entry: hide, Intensity: 1}})
		if left := p.ticks(30).Parts; len(left) != 0 && c.slow != hide {
			t.Errorf("%s: the recall leaves %+v", name, left)
		}
		p.setState(1, message.StateHidden)
		if c.ticksHidden > 0 {
			if parts := p.ticks(c.ticksHidden).Parts; len(parts) != c.bubbles || len(partsOf(parts, body)) != 0 {
				t.Errorf("%s: portal space shows %d parts", name, len(parts))
			}
		}
		p.setState(1, 0)
		p.ticks(map[uint32]int{hide: 10, unhide: 300}[c.slow])
		p.slow = func(model.Spec) bool { return false }
		if parts := p.ticks(60).Parts; len(parts) != 1 || parts[0].Opacity != 1 {
			t.Errorf("%s: in the end there are %d parts: %+v", name, len(parts), partsOf(parts, body))
		}
		p.givesEverythingBack()
	}
}

func TestTheSkyRunsItsScriptsWhileTheirSetupsAreUp(t *testing.T) {
	p := newProps(t, burn)
	var state sky.State
	state.Objects[0] = sky.Object{Mesh: asset.Setup(prop), Rotation: geom.NoRotation}
	state.Objects[1] = sky.Object{Mesh: asset.Setup(prop), Rotation: geom.NoRotation, Index: 7, Properties: 13}
	for _, want := range [][2]int{{20, 20}, {20, 20}, {20, 0}} {
		if want[1] == 0 {
			state.Objects[1] = sky.Object{}
		}
		p.SetSky(&state)
		if frame := p.ticks(3); [2]int{len(frame.Overhead), len(frame.Weather)} != want || len(frame.Parts) != 0 {
			t.Errorf("%d particles overhead, %d in front and %d on the land, want %v", len(frame.Overhead), len(frame.Weather), len(frame.Parts), want)
		}
	}
	p.givesEverythingBack()
}
