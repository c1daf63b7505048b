package creature

import (
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/record"
	"acdream/content/worldgen/art"
	"acdream/content/worldgen/noise"
	"acdream/content/worldgen/shape"
	"acdream/content/worldgen/sounds"
	"acdream/content/worldgen/stock"
)

// Beast is an animal that fights.
type Beast uint32

// The beasts. Their records' ids follow from their numbers, so add at the end.
const (
	Rat Beast = iota
	Boar
	Wolf
	Spider
	Wasp
	Toadstool
)

// Setup returns the id of a beast's model.
func (b Beast) Setup() id.Setup { return 0x02000130 + id.Setup(b) }

// Motions returns the id of its motion table.
func (b Beast) Motions() id.MotionTable { return 0x09000130 + id.MotionTable(b) }

// act is what a beast is doing at one moment.
type act struct {
	cycle  float32 // from 0 to 1, through a stride or a breath
	stride float32 // 1 while it runs
	lunge  float32 // from -1, drawn back, to 1
	fall   float32 // 1 when it lies dead
}

// anatomy is a beast's parts, and how they stand.
type anatomy struct {
	parts          []stock.Part
	pose           func(act) []geom.Frame
	height, radius float32
}

func beasts(s *stock.Stock, seed noise.Seed) {
	fur := func(back, belly uint32) shape.Paint {
		return s.Paint(art.Paint(64, func(u, v float32) art.Color {
			return art.RGB(belly).Mix(art.RGB(back), noise.Step(0.36, 0.2, geom.Abs(geom.Abs(u-0.5)-0.5))).Lit(float32(0.16 * seed.Tiled(u, v, 32, 4, 2)))
		}), 1, stock.Matte)
	}
	for b, a := range [...]anatomy{
		Rat:    quadruped{coat: fur(0x6C5440, 0xB09878), skin: 0xD8988C, length: 0.36, girth: 0.19, legs: 0.16, snout: 0.16, ears: 0.065, tail: 0.62, tailThick: 0.022}.build(s),
		Boar:   quadruped{coat: fur(0x44342C, 0x7C6450), skin: 0x9C7068, length: 0.62, girth: 0.36, legs: 0.36, snout: 0.24, ears: 0.08, tail: 0.2, tailThick: 0.02, tusks: true}.build(s),
		Wolf:   quadruped{coat: fur(0x585C68, 0xC8C4BC), skin: 0x28242C, length: 0.58, girth: 0.22, legs: 0.56, snout: 0.2, ears: 0.075, tail: 0.5, tailThick: 0.075}.build(s),
		Spider: spider(s, fur(0x7C2C24, 0x2C2428)), Wasp: wasp(s), Toadstool: toadstool(s, seed),
	} {
		putBeast(s, Beast(b), a)
	}
}

func putBeast(s *stock.Stock, b Beast, a anatomy) {
	const deathFrames = 18
	poser := func(at func(t float32) act) stock.Poser {
		return func(t float32) []geom.Frame { return a.pose(at(t)) }
	}
	idle := s.Animation(stock.Loop(60, poser(func(t float32) act { return act{cycle: t} })))
	trot := s.Animation(stock.Loop(14, poser(func(t float32) act { return act{cycle: t, stride: 1} })))
	death := s.Animation(stock.Once(deathFrames, poser(func(t float32) act { return act{fall: noise.Step(0, 1, t)} })))
	frames := stock.Once(26, poser(func(t float32) act {
		return act{lunge: float32(2*noise.Step(0.35, 0.5, t)) - noise.Step(0, 0.35, t) - noise.Step(0.55, 1, t)}
	}))
	frames[13].Hooks = []record.Hook{blowLands}
	bite := stock.Play(s.Animation(frames), 1)

	table := &record.MotionTable{ID: b.Motions(), DefaultStyle: stock.Peace}
	for _, style := range [...]record.Command{stock.Peace, Fists} {
		cycle := func(command record.Command, speed float32, clips []record.Clip) record.Motion {
			return record.Motion{Key: record.KeyOf(style, command), Clips: clips, Velocity: v(0, speed, 0)}
		}
		turn, dead := modifier(style, TurnRight), cycle(Dead, 0, stock.Hold(death, deathFrames-1))
		turn.Clips, dead.Flags = stock.Play(trot, 0.5), record.ClearsModifiers
		table.StyleDefaults = append(table.StyleDefaults, record.StyleDefault{Style: style, Command: Ready})
		table.Modifiers = append(table.Modifiers, modifier(style, TurnRight), modifier(style, StepRight))
		table.Cycles = append(table.Cycles, cycle(Ready, 0, stock.Play(idle, 1)), cycle(Walk, walkSpeed, stock.Play(trot, 1.3)), cycle(Run, runSpeed, stock.Play(trot, 1.4)), turn, dead)
		attacks := record.LinkGroup{From: record.KeyOf(style, Ready)}
		for _, command := range blows[0].commands {
			attacks.To = append(attacks.To, link(command, bite))
		}
		table.Links = append(table.Links, attacks, record.LinkGroup{From: record.KeyOf(style, 0), To: []record.Motion{link(Dead, stock.Play(death, 1))}})
	}
	s.Put(table)
	ball := min(a.radius, 0.5)
	setup := s.Setup(stock.Prop{ID: b.Setup(), Parts: a.parts, Pose: a.pose(act{}), Ball: geom.Sphere{Center: v(0, 0, ball), Radius: ball}})
	setup.Height, setup.Radius, setup.StepUp, setup.StepDown = a.height, a.radius, 0.5, 1
	setup.SoundTable = sounds.Creatures
	s.Put(setup)
}

// lengthwise lays an outline down, so that its top is in front and its forward side underneath.
func lengthwise(paint shape.Paint, sides int, o outline) *shape.Mesh {
	m := &shape.Mesh{}
	m.Add(o.loft(paint, sides), geom.Frame{Rotation: pitched(-90)})
	return m
}

// quadruped is measured in metres. length is from the middle to the shoulders' front, and girth is half the body's thickness.
type quadruped struct {
	coat                                              shape.Paint
	skin                                              uint32
	length, girth, legs, snout, ears, tail, tailThick float32
	tusks                                             bool
}

func (q quadruped) head(s *stock.Stock) *shape.Mesh {
	skin, r := s.Color(art.RGB(q.skin), stock.Matte), q.girth*0.66
	tip := float32(1.5*r) + q.snout
	m := lengthwise(q.coat, 10, outline{{-r, 0, 0, 0}, {-r / 2, r * 0.95, r, 0}, {r / 2, r, r * 0.95, 0}, {1.4 * r, r * 0.52, r * 0.52, r * 0.25}, {tip, r * 0.32, r * 0.3, r * 0.36}, {tip + 0.01, 0, 0, r * 0.36}})
	m.Put(shape.Ball(skin, r*0.27, 6), v(0, tip, -r*0.3))
	ivory := s.Color(art.RGB(0xF0E8D0), stock.Matte)
	for _, side := range [...]float32{-1, 1} {
		m.Put(shape.Ball(s.Color(art.RGB(0x181010), stock.Matte), r*0.13, 5), v(r*0.6*side, r*1.02, r*0.3))
		m.Add(outline{{0, q.ears * 0.5, q.ears * 0.3, 0}, {q.ears, q.ears * 0.75, q.ears * 0.25, 0}, {q.ears * 2.2, 0, 0, 0}}.loft(q.coat, 6), geom.Frame{Origin: v(r*0.55*side, 0, r*0.65), Rotation: rolled(-22 * side)})
		root := v(r*0.24*side, tip-float32(r*0.35), -r*0.55)
		if q.tusks {
			m.Limb(ivory, 5, root, root.Add(v(0.09*side, 0.07, 0.17)), 0.028, 0.003)
		} else {
			m.Limb(ivory, 4, root, root.Add(v(0, 0, -r*0.34)), r*0.08, 0.002)
		}
	}
	return m
}

func (q quadruped) build(s *stock.Stock) anatomy {
	l, g := q.length, q.girth
	body := lengthwise(q.coat, 12, outline{{-l, 0, 0, 0}, {-l * 0.82, g * 0.72, g * 0.78, 0}, {-l * 0.35, g * 0.86, g * 0.9, 0}, {l * 0.35, g * 0.95, g * 1.15, 0}, {l * 0.8, g * 0.8, g, -g * 0.12}, {l * 1.1, 0, 0, -g * 0.25}})
	reach := q.legs + float32(g*0.6)
	leg := s.Part(outline{{-reach, 0, 0, g * 0.1}, {-reach * 0.99, g * 0.22, g * 0.34, g * 0.1}, {-reach * 0.88, g * 0.15, g * 0.17, 0}, {-reach * 0.5, g * 0.2, g * 0.24, -g * 0.1}, {-reach * 0.1, g * 0.34, g * 0.55, 0}, {g * 0.4, 0, 0, 0}}.loft(q.coat, 7))
	tailPaint := q.coat
	if q.tailThick < 0.03 {
		tailPaint = s.Color(art.RGB(q.skin), stock.Matte)
	}
	tail := outline{{-q.tail, 0, 0, -q.tail * 0.25}, {-q.tail * 0.6, q.tailThick, q.tailThick, -q.tail * 0.04}, {0, 0.03, 0.03, 0}}.loft(tailPaint, 6)
	level := reach + float32(g*0.25)
	return anatomy{
		parts: []stock.Part{s.Part(body), s.Part(q.head(s)), s.Part(tail), leg, leg, leg, leg}, height: level + float32(g*1.3), radius: l + 0.1,
		pose: func(a act) []geom.Frame {
			beat := shape.Around(a.cycle)
			swing := float32(38 * a.stride * beat.Y)
			trunk := geom.Frame{
				Origin:   v(0, float32(0.3*a.lunge), geom.Lerp(level+float32(0.006*beat.X)+geom.Abs(swing)/900, float32(g*0.85), a.fall)),
				Rotation: rolled(88 * a.fall).Mul(pitched(8 * a.lunge)),
			}
			frames := []geom.Frame{
				trunk, joint(trunk, v(0, l*0.98, g*0.3), geom.FromHeading(12*beat.Y*(1-a.stride)).Mul(pitched(float32(-22*a.lunge)-10))),
				joint(trunk, v(0, -l*0.92, g*0.2), geom.FromHeading(16*shape.Around(2*a.cycle).Y).Mul(pitched(-58))),
			}
			for i := range 4 { // diagonal pairs move together
				x, y := float32(i%2*2-1), float32(i/2*2-1)
				frames = append(frames, joint(trunk, v(g*0.58*x, l*0.58*y, -g*0.25), pitched(float32(swing*x*y)+float32(22*a.lunge*y))))
			}
			return frames
		},
	}
}
