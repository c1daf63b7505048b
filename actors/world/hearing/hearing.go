// Package hearing is the feature that decides what sounds, how loud, and from which side. An edge plays it.
package hearing

import (
	"cmp"
	"slices"

	"acdream/actors/runtime/kernel"
	"acdream/actors/view"
	"acdream/actors/world/feature"
	"acdream/content/id"
	"acdream/content/place"
	"acdream/content/record"
	"acdream/content/sound"
	"acdream/net/message"
)

const (
	// fullRange is how far a sound carries at its whole volume, in metres. Beyond that it falls with the square.
	fullRange = 5
	// maxCues is how many bodies are heard in one tick, the loudest first.
	maxCues = 12
)

// Feature implements feature.Feature.
type Feature struct {
	feature.Base
	ambience
	travelling bool
	selected   id.Object
}

func (*Feature) Hear(w feature.World, m message.Message) {
	const roar, lostSouls, squeal, lastThunder = 101, 114, 117, 123
	switch m := m.(type) {
	case *message.PlaySound:
		w.Bodies.Sound(m.Object, record.SoundType(m.Entry), m.Intensity)
	case *message.Environment:
		if m.Change >= roar && m.Change <= lostSouls {
			signal(w, sound.Roar+record.SoundType(m.Change-roar))
		} else if m.Change >= squeal && m.Change <= lastThunder {
			signal(w, sound.Squeal+record.SoundType(m.Change-squeal))
		}
	case *message.Question, *message.TradeOpened:
		signal(w, sound.Query)
	case *message.TransientText, *message.ItemRefused:
		signal(w, sound.Refusal)
	}
}

func (f *Feature) Handle(w feature.World, m kernel.Message) {
	if _, tick := m.(kernel.Tick); !tick {
		return
	}
	if travelling := w.Trip != nil; travelling != f.travelling && w.Online() {
		signal(w, map[bool]record.SoundType{true: sound.EnterPortal, false: sound.ExitPortal}[travelling])
	}
	if w.Selected != f.selected && w.Selected != 0 {
		signal(w, sound.Selection)
	}
	f.travelling, f.selected = w.Trip != nil, w.Selected
	f.tend(w)
	hearBodies(w)
}

func hearBodies(w feature.World) {
	var cues []sound.Cue
	for _, n := range w.Bodies.Noises() {
		if w.Trip == nil && (n.Probability >= 1 || w.Out.Rand().Float32() < n.Probability) {
			cue := sound.Cue{Wave: n.Wave, Table: n.Table, Type: n.Type, Priority: n.Priority}
			cue.Volume, cue.Pan = reach(n.At, w.Avatar.Eye())
			cue.Volume *= min(n.Volume, 1)
			cues = append(cues, cue)
		}
	}
	slices.SortStableFunc(cues, func(a, b sound.Cue) int { return cmp.Compare(b.Volume, a.Volume) })
	for _, cue := range cues[:min(len(cues), maxCues)] {
		emit(w, cue)
	}
}

// reach returns how loud a sound arrives, and from which side. What is very near is on no side, and nothing is wholly on one.
func reach(from, ear place.Position) (volume, pan float32) {
	way := ear.Rotation.Inverse().Rotate(from.In(ear.Cell.Landblock()).Origin.Sub(ear.Origin))
	distance := max(way.Len(), fullRange)
	return fullRange * fullRange / (distance * distance), 0.9 * way.X / distance
}

func signal(w feature.World, what record.SoundType) {
	emit(w, sound.Cue{Table: sound.InterfaceTable, Type: what, Volume: 1, Class: sound.Interface})
}

func emit(w feature.World, cue sound.Cue) {
	if cue.Loop == 0 {
		cue.Roll = w.Out.Rand().Uint32()
	}
	w.Emit(view.Sounded{At: w.Now, Cue: cue, Patches: w.Stream.Patches})
}
