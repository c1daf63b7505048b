package anim

import (
	"cmp"
	"slices"

	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/internal/audit"
	"acdream/content/record"
)

const (
	// defaultRate is the frame rate of a Setup's own animation.
	defaultRate = 30
	maxRate     = 10_000
)

// Rig is a Setup with all that can animate it. It is never changed once it is made.
type Rig struct {
	// Setup has the parts, their scales, the model's size and its default scripts.
	Setup *record.Setup
	// Effects lists the hooks by which its animations start particles and
	// scripts or swap parts, for particle.LoadHooks.
	Effects  []record.Hook
	Problems []string // what made no sense and was left out
	Hash     uint64   // stands for the Rig in a journal

	table table
	idle  []clip // the Setup's own animation, if it has one
}

// Load reads a Setup and its animations. motions, if not zero, replaces the
// Setup's own motion table. Only an unreadable Setup is an error.
func Load(dats record.Source, cache *Cache, which id.Setup, motions id.MotionTable) (*Rig, error) {
	l := loader{src: &audit.Source{Source: dats}, cache: cache, animations: map[id.Animation]*animation{}}
	setup, err := record.ReadSetup(l.src, which)
	if err != nil {
		return nil, err
	}
	l.sanitize(setup)
	r := &Rig{Setup: setup}
	if setup.Animation != 0 {
		r.idle = l.clips([]record.Clip{{Animation: setup.Animation, HighFrame: -1, FrameRate: defaultRate}})
	}
	motions = cmp.Or(motions, setup.MotionTable)
	if motions != 0 {
		if t, err := record.ReadMotionTable(l.src, motions); err != nil {
			l.src.Skip("%v", err)
		} else {
			r.table = l.table(t)
		}
	}
	r.Effects, r.Problems, r.Hash = l.effects, l.src.Problems, l.src.Hash
	return r, nil
}

// Animated reports whether the parts can ever move. If not, the Setup's baked
// mesh shows it at rest.
func (r *Rig) Animated() bool { return len(r.idle) > 0 || len(r.table.cycles) > 0 }

// Pace returns how fast a state moves an object, by its motion table. A movement
// that the table does not give goes at its NominalPace. Only walking, running,
// sidestepping and turning move anything, so nobody drifts while they stand.
func (r *Rig) Pace(s State) Pace {
	s = s.normal()
	stance := r.table.stanceFor(s.Stance)
	mainMotion := r.mainMotion(stance, s)
	cycle := r.table.cycle(stance, mainMotion.Command)
	alone := cycle != nil && cycle.flags&record.ClearsModifiers != 0
	var pace Pace
	for _, m := range [...]Motion{s.Forward, s.Sidestep, s.Turn} {
		if leads := m == mainMotion; m.Command.moves() && (leads || !alone) {
			pace = pace.plus(r.table.pace(stance, m.Command, leads), m.Speed)
		}
	}
	return pace
}

// mainMotion returns the one motion of a state whose cycle plays.
func (r *Rig) mainMotion(stance Command, s State) Motion {
	rest := r.table.rest(stance)
	if s.Forward.Command == RunForward && r.table.cycle(stance, RunForward) == nil {
		s.Forward.Command = WalkForward
	}
	for _, m := range [...]Motion{s.Forward, s.Sidestep, s.Turn} {
		if m.Command != 0 && m.Command != rest.Command && r.table.cycle(stance, m.Command) != nil {
			return m
		}
	}
	return rest
}

// Holding returns, in object space, the frame of a thing that is held at one of
// the server's parent locations. pose and scale are as for Player.Pose. As in the
// game, a location on a part that the Setup lacks is on the object itself.
func (r *Rig) Holding(location uint32, pose []geom.Frame, scale float32) (geom.Frame, bool) {
	for _, hold := range r.Setup.Holds {
		if hold.Key != location {
			continue
		}
		frame := geom.Frame{Origin: hold.Frame.Origin.Scale(scale), Rotation: hold.Frame.Rotation}
		if hold.Part >= 0 && int(hold.Part) < len(pose) {
			frame = pose[hold.Part].Mul(frame)
		}
		return frame, true
	}
	return geom.Frame{}, false
}

type loader struct {
	src        *audit.Source
	cache      *Cache
	animations map[id.Animation]*animation // nil for one that cannot be played
	effects    []record.Hook
}

// sanitize takes the nonsense out of a Setup that nobody else has seen yet. Its lists
// of plain numbers are the source's own memory, and are copied first.
func (l *loader) sanitize(s *record.Setup) {
	bad := func(broken bool, what string, key uint32) bool {
		if broken {
			l.src.Skip("setup %v: %s %d makes no sense", s.ID, what, key)
		}
		return broken
	}
	s.Placements = slices.DeleteFunc(s.Placements, func(p record.Placement) bool {
		return bad(!allFinite(p.Parts), "placement", p.Key)
	})
	s.Holds = slices.DeleteFunc(slices.Clone(s.Holds), func(h record.Attachment) bool {
		return bad(!h.Frame.Finite(), "holding location", h.Key)
	})
	s.Scales = slices.Clone(s.Scales)
	for i, scale := range s.Scales {
		if bad(!scale.Finite(), "the scale of part", uint32(i)) {
			s.Scales[i] = geom.V(1, 1, 1)
		}
	}
}

func (l *loader) table(from *record.MotionTable) table {
	t := table{
		stance: Command(from.DefaultStyle), rests: map[Command]Command{},
		cycles: map[slot]*entry{}, modifiers: map[slot]*entry{}, links: map[linkKey]*entry{},
	}
	for _, d := range from.StyleDefaults {
		t.rests[Command(d.Style)] = Command(d.Command)
	}
	for _, m := range from.Cycles {
		t.cycles[slotOf(m.Key)] = l.entry(from.ID, m)
	}
	for _, m := range from.Modifiers {
		t.modifiers[slotOf(m.Key)] = l.entry(from.ID, m)
	}
	for _, group := range from.Links {
		for _, m := range group.To {
			t.links[linkKey{slotOf(group.From), Command(m.Key)}] = l.entry(from.ID, m)
		}
	}
	return t
}

func (l *loader) entry(table id.MotionTable, m record.Motion) *entry {
	e := &entry{clips: l.clips(m.Clips), flags: m.Flags}
	if pace := paceOf(m, e.clips); pace.Velocity.Finite() && geom.Finite(pace.Turn) {
		e.pace = pace
	} else {
		l.src.Skip("motion table %v: the velocity of 0x%08X is not a number", table, uint32(m.Key))
	}
	return e
}

func (l *loader) clips(from []record.Clip) []clip {
	var clips []clip
	for _, c := range from {
		a := l.animation(c.Animation)
		if a == nil {
			continue
		}
		if !geom.Finite(c.FrameRate) || geom.Abs(c.FrameRate) > maxRate {
			l.src.Skip("animation %v cannot be played at %v frames a second", c.Animation, c.FrameRate)
			continue
		}
		// Taken as unsigned, -1 is past the end, and so means the last frame.
		last := uint32(len(a.Frames) - 1)
		low := min(uint32(c.LowFrame), last)
		high := max(low, min(uint32(c.HighFrame), last))
		clips = append(clips, clip{a, int(low), int(high-low) + 1, c.FrameRate})
	}
	return clips
}

func (l *loader) animation(which id.Animation) *animation {
	a, seen := l.animations[which]
	if seen {
		return a
	}
	a, err := l.cache.get(l.src.Source, which)
	l.animations[which] = a
	if err != nil {
		l.src.Skip("%v", err)
		return nil
	}
	l.src.Mix(a.hash)
	for _, pose := range a.Frames {
		for _, hook := range pose.Hooks {
			switch hook.Effect.(type) {
			case record.CreateEmitter, record.CallScript, record.ReplacePart:
				if !slices.Contains(l.effects, hook) {
					l.effects = append(l.effects, hook)
				}
			}
		}
	}
	return a
}
