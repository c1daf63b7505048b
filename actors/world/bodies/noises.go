package bodies

import (
	"cmp"

	"acdream/content/id"
	"acdream/content/place"
	"acdream/content/record"
)

const (
	// earshot is how far a body can be heard, in metres.
	earshot = 60
	// maxNoises bounds those of one tick.
	maxNoises = 256
)

// Noise is a sound that a body makes: a wave or, with none, a type of its table's.
type Noise struct {
	At    place.Position
	Table id.Record
	Type  record.SoundType
	record.SoundChoice
}

// Noises returns those since the last call. The list is good until the bodies next advance.
func (s *Set) Noises() []Noise {
	heard := s.noises
	s.noises = s.noises[:0]
	return heard
}

// Sound has an object make a sound, if it has a body.
func (s *Set) Sound(of id.Object, what record.SoundType, volume float32) {
	if b := s.live[of]; b != nil {
		s.noise(b, Noise{Type: what, SoundChoice: record.SoundChoice{Probability: 1, Volume: volume}})
	}
}

func (s *Set) listen(b *body, hook record.Hook) {
	const usualPriority = 0.5
	switch h := hook.Effect.(type) {
	case record.Sound:
		s.noise(b, Noise{SoundChoice: record.SoundChoice{Wave: h.Wave, Priority: usualPriority, Probability: 1, Volume: 1}})
	case record.TweakedSound:
		s.noise(b, Noise{SoundChoice: record.SoundChoice{Wave: h.Wave, Priority: h.Priority, Probability: h.Probability, Volume: h.Volume}})
	case record.TableSound:
		s.noise(b, Noise{Type: record.SoundType(h.Type), SoundChoice: record.SoundChoice{Probability: 1, Volume: 1}})
	}
}

func (s *Set) noise(b *body, n Noise) {
	if b.object.Kind != nil {
		n.Table = b.object.Kind.SoundTable
	}
	if m := b.model(); m != nil && m.Rig != nil {
		n.Table = cmp.Or(n.Table, m.Rig.Setup.SoundTable)
	}
	n.At = b.at
	if cmp.Or(n.Wave, n.Table) != 0 && len(s.noises) < maxNoises && b.at.In(s.ear.Cell.Landblock()).Origin.Sub(s.ear.Origin).Len() <= earshot {
		s.noises = append(s.noises, n)
	}
}
