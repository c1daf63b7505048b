package bulk

import (
	"encoding/binary"

	"acdream/content/dat"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/record"
	"acdream/content/worldgen/noise"
	"acdream/content/worldgen/shape"
	"acdream/content/worldgen/stock"
)

// The retail game's counts. Records is that of the portal file, less its iteration record.
const (
	gfxObjs    = 15318
	polygons   = 869000
	setups     = 5935
	animations = 2066
	records    = 79693
	texts      = 117
)

// What is left of the portal file's records and bytes is shared out among kinds that it also has.
const (
	degradeInfos = 4100
	motionTables = 400
	emitters     = 2000
	scripts      = 4200
	sounds       = 800
	soundBytes   = 40000
)

// Models makes up the meshes, Setups and animations. Nothing that has any may be made afterwards.
func (f *Filler) Models() {
	s := f.stock
	var parts []stock.Part
	left := func() int { return gfxObjs - s.Count(stock.GfxObjs) }
	graded := degradeInfos - s.Count(stock.DegradeInfos)
	total := left() - graded
	f.forEach(total, func(i int) {
		budget := (polygons - s.Polygons()) / left()
		if left() > 20 {
			budget = budget * noise.Pick(f.dice, 1, 1, 2, 2, 3, 4, 6, 8, 16, 37) / 8
		}
		if f.dice.Below(total-i) < graded {
			graded--
			paint := f.near(i, total)
			far := stock.Level{Mesh: f.form(paint, budget/2), Reach: 300, Facing: f.facing(), Owner: f.dice.Below(4) == 0}
			parts = append(parts, s.Graded(stock.Level{Mesh: f.form(paint, budget*3/2), Reach: 40}, far))
		} else {
			parts = append(parts, s.Part(f.form(f.near(i, total), budget)))
		}
	})
	if s.Err() != nil {
		return
	}

	scripts := f.effects(parts)
	for count := setups - s.Count(stock.Setups); count > 0; count-- {
		// Most Setups are a thing of a few parts, and some are creatures of many.
		size := noise.Pick(f.dice, 1, 1, 1, 1, 2, 2, 3, 4, 17, 34)
		first := count * (len(parts) - size) / setups
		prop := stock.Prop{Parts: parts[first : first+size], Pose: f.pose(size)}
		f.vary(&prop, scripts)
		if model := s.Prop(prop); size < 17 {
			f.Props = append(f.Props, model, id.Model(parts[first].ID))
		}
	}
	for s.Count(stock.Animations) < animations {
		size := noise.Pick(f.dice, 3, 17, 17, 34, 34)
		from, to := f.pose(size), f.pose(size)
		s.Animation(stock.Once(10+f.dice.Below(80), func(t float32) []geom.Frame {
			pose := make([]geom.Frame, size)
			for i := range pose {
				pose[i] = from[i].Lerp(to[i], t)
			}
			return pose
		}))
	}
	f.motionTables()
}

// facing picks one of the ways that detail levels turn, each about as often as retail's do.
func (f *Filler) facing() stock.Facing {
	switch roll := f.dice.Below(degradeInfos); {
	case roll < 573:
		return stock.Upright
	case roll < 573+259:
		return stock.Billboard
	case roll < 573+259+11:
		return stock.AboutY
	}
	return stock.Fixed
}

// vary gives a Setup a way to collide, a second placement and a script, each about as often as retail's have them.
func (f *Filler) vary(prop *stock.Prop, scripts []id.PhysicsScript) {
	switch roll := f.dice.Below(setups); {
	case roll < 3605:
		prop.Ball = geom.Sphere{Center: geom.V(0, 0, 0.5), Radius: 0.5}
	case roll >= 3605+1652:
		prop.Radius, prop.Height = 0.5, 1.5
	}
	if f.dice.Below(170) < 62 {
		prop.Default = f.pose(len(prop.Parts))
		prop.Default[0].Origin.Z = 0.3
	}
	if f.dice.Below(setups) < 2161 {
		prop.Script = noise.Pick(f.dice, scripts...)
	}
}

// motionTables makes tables that have only rows with no clips.
func (f *Filler) motionTables() {
	const ready, turnRight, stepRight record.Command = 0x41000003, 0x6500000D, 0x6500000F
	for f.stock.Count(stock.MotionTables) < motionTables {
		f.stock.Put(&record.MotionTable{
			ID: id.MotionTable(f.stock.Next(stock.MotionTables)), DefaultStyle: stock.Peace,
			StyleDefaults: []record.StyleDefault{{Style: stock.Peace, Command: ready}},
			Cycles:        []record.Motion{{Key: record.KeyOf(stock.Peace, ready)}},
			Modifiers: []record.Motion{
				{Key: record.KeyOf(stock.Peace, turnRight), Omega: geom.V(0, 0, -1.5)}, {Key: record.KeyOf(stock.Peace, stepRight), Velocity: geom.V(1, 0, 0)},
			},
		})
	}
}

// near returns the index of a paint, so that models made together share some.
func (f *Filler) near(i, total int) int { return i * (len(f.Paints) - 3) / total }

// form returns a turned shape of about count polygons, in up to three paints from the given one on.
func (f *Filler) form(paint, count int) *shape.Mesh {
	sides := 3
	for sides*sides < count {
		sides++
	}
	bands, size := max(2, (count+sides/2)/sides), f.dice.Range(0.3, 0.7)
	profile := make(shape.Profile, bands+1)
	for i := range profile {
		profile[i] = [2]float32{size * f.dice.Range(0.7, 1), size * 2.4 * float32(i) / float32(bands)}
	}
	profile[bands][0] = 0
	m, paints := shape.Wrap(f.Paints[paint], sides, profile), noise.Pick(f.dice, 1, 1, 2, 3)
	for i := range m.Faces {
		m.Faces[i].Paint = f.Paints[paint+i*paints/len(m.Faces)]
	}
	if f.dice.Below(5) == 0 {
		m.Block(geom.V(-size, -size, 0), geom.V(size, size, size*2.4))
	}
	return m
}

func (f *Filler) pose(parts int) []geom.Frame {
	pose := []geom.Frame{geom.At(geom.Vec3{})}
	for len(pose) < parts {
		pose = append(pose, geom.Frame{Origin: f.dice.Direction().Add(shape.Up).Scale(0.5), Rotation: geom.AxisAngle(f.dice.Direction(), 0.5)})
	}
	return pose
}

// effects makes emitters, and returns scripts that start about four each. Some also call another, or rescale.
func (f *Filler) effects(parts []stock.Part) (written []id.PhysicsScript) {
	s := f.stock
	var made []id.ParticleEmitter
	for s.Count(stock.Emitters) < emitters {
		part := noise.Pick(f.dice, parts...).ID
		emitter := record.ParticleEmitter{
			ID: id.ParticleEmitter(s.Next(stock.Emitters)), Trigger: record.EmitPerSecond, Motion: uint32(1 + f.dice.Below(12)),
			GfxObj: part, HardwareGfxObj: part, Interval: 0.1, MaxParticles: 20, Lifespan: 2,
			A: record.Spread{Vector: f.dice.Direction(), Min: 0.5, Max: 1}, StartScale: 0.2, FinalScale: 0.1, FinalTranslucency: 1,
		}
		s.Put(&emitter)
		made = append(made, emitter.ID)
	}
	for s.Count(stock.Scripts) < scripts {
		sources := make([]stock.Source, noise.Pick(f.dice, 1, 2, 3, 5, 8))
		for i := range sources {
			sources[i] = stock.Source{Emitter: noise.Pick(f.dice, made...), At: shape.Up}
		}
		steps := stock.Starting(sources...)
		switch roll := f.dice.Below(2161); {
		case roll < 43:
			steps = append(steps, stock.Step(0, record.HookScale, record.Rescale{End: 1.5}))
		case roll < 43+317 && len(written) > 0:
			steps = append(steps, stock.Step(1, record.HookCallScript, record.CallScript{Script: noise.Pick(f.dice, written...)}))
		}
		written = append(written, s.Steps(steps...))
	}
	return written
}

// Rest makes up the number of records, with sounds, palette sets and empty string tables. It comes last.
func (f *Filler) Rest(portal, language *dat.Writer) error {
	le := binary.LittleEndian
	for i := range uint32(sounds) {
		// A wave is its id, two sizes, a WAVEFORMATEX for 8-bit mono, and samples.
		wave := le.AppendUint32(le.AppendUint32(le.AppendUint32(nil, 0x0A000001+i), 18), soundBytes)
		wave = append(wave, 1, 0, 1, 0, 0x11, 0x2B, 0, 0, 0x11, 0x2B, 0, 0, 1, 0, 8, 0, 0, 0)
		for range soundBytes / 4 {
			wave = le.AppendUint32(wave, f.dice.Bits())
		}
		if err := portal.Add(id.Record(le.Uint32(wave)), wave); err != nil {
			return err
		}
	}
	for range records - sounds - f.stock.Total() {
		first := f.dice.Below(len(f.palettes) - 4)
		f.stock.Put(&record.PaletteSet{ID: id.PaletteSet(f.stock.Next(stock.PaletteSets)), Palettes: f.palettes[first : first+4]})
	}
	for i := range uint32(texts) {
		if id.Record(0x23000001+i) == record.TitleWordsID {
			continue
		}
		// A string table is its id, a language and a hash table.
		table := append(le.AppendUint32(le.AppendUint32(nil, 0x23000001+i), 1), 0, 0)
		if err := language.Add(id.Record(le.Uint32(table)), table); err != nil {
			return err
		}
	}
	return nil
}
