// Package sounds computes the generated worlds' Waves, and the tables that name them.
package sounds

import (
	"acdream/content/id"
	"acdream/content/record"
	"acdream/content/sound"
	"acdream/content/worldgen/stock"
)

// Wave is one of the sounds.
type Wave int

// The sounds.
const (
	step Wave = iota
	otherStep
	swoosh
	groan
	Blow
	Creak
	Thud
	Chime
	Hex
	Fizzle
	Launch
	Burst
	Fanfare
	Hum
	departure
	arrival
	click
	query
	refusal
	wind
	water
	warble
	chirp
	cuckoo
)

// ID returns its record's.
func (w Wave) ID() id.Record { return 0x0A001001 + id.Record(w) }

// Hook returns one that plays it.
func (w Wave) Hook(when record.Direction) record.Hook {
	return record.Hook{Type: record.HookSound, Direction: when, Effect: record.Sound{Wave: w.ID()}}
}

// TableHook returns one that plays what a creature's table has for a type.
func TableHook(what record.SoundType) record.Hook {
	return record.Hook{Type: record.HookSoundTable, Effect: record.TableSound{Type: uint32(what)}}
}

// The tables.
const (
	Creatures id.Record = 0x20000001
	outdoors  id.Record = 0x20000002
)

// The indices of Ambience's tables.
const (
	Fields = iota
	Woods
	Heights
	Waters
)

// Ambience returns the Region's tables.
func Ambience() []record.AmbientTable {
	const breeze, waves, birds = uint32(sound.Ambient), uint32(sound.Ambient + 1), uint32(sound.Ambient + 2)
	table := func(all ...record.AmbientSound) record.AmbientTable {
		return record.AmbientTable{SoundTable: outdoors, Sounds: all}
	}
	return []record.AmbientTable{
		Fields:  table(record.AmbientSound{Type: breeze, Volume: 0.3}, record.AmbientSound{Type: birds, Volume: 0.3, Chance: 0.7, MinRate: 2, MaxRate: 7}),
		Woods:   table(record.AmbientSound{Type: breeze, Volume: 0.2}, record.AmbientSound{Type: birds, Volume: 0.5, Chance: 0.9, MinRate: 1, MaxRate: 4}),
		Heights: table(record.AmbientSound{Type: breeze, Volume: 0.9}),
		Waters:  table(record.AmbientSound{Type: waves, Volume: 1}),
	}
}

func hiss(seconds, from, to, gain, swell float32) layer {
	return layer{seconds: seconds, from: from, to: to, gain: gain, swell: swell, width: 1}
}

func tone(start, seconds, from, to, gain float32) layer {
	return layer{start: start, seconds: seconds, from: from, to: to, gain: gain, swell: 0.04}
}

func notes(gap, seconds, gain float32, pitches ...float32) (all []layer) {
	for i, pitch := range pitches {
		all = append(all, tone(float32(i)*gap, seconds, pitch, pitch, gain), tone(float32(i)*gap, seconds/2, 2*pitch, 2*pitch, gain/4))
	}
	return all
}

var recipes = [...][]layer{
	step:      {hiss(0.11, 900, 350, 0.5, 0.06), tone(0, 0.07, 120, 60, 0.2)},
	otherStep: {hiss(0.12, 700, 300, 0.55, 0.06), tone(0, 0.07, 100, 55, 0.2)},
	swoosh:    {hiss(0.28, 500, 1900, 0.7, 0.5)},
	groan:     {{seconds: 0.6, from: 210, to: 80, gain: 0.25, swell: 0.1, rasp: 0.5, waver: 22, depth: 0.08}},
	Blow:      {tone(0, 0.16, 170, 55, 0.6), hiss(0.09, 1800, 600, 0.8, 0.03)},
	Creak:     {{seconds: 0.6, from: 150, to: 260, gain: 0.16, swell: 0.3, rasp: 1, waver: 31, depth: 0.12}, hiss(0.05, 2200, 1500, 0.5, 0.05)},
	Thud:      {tone(0, 0.25, 95, 45, 0.7), hiss(0.12, 500, 200, 0.9, 0.03)},
	Chime:     notes(0.07, 0.7, 0.15, 784, 988, 1175, 1568),
	Hex:       notes(0.09, 0.6, 0.16, 466, 415, 311, 220),
	Fizzle:    {{seconds: 0.45, from: 2600, to: 700, gain: 0.45, swell: 0.05, width: 1, waver: 40, depth: 0.3}},
	Launch:    {hiss(0.5, 300, 2200, 0.7, 0.3), tone(0, 0.4, 180, 520, 0.14)},
	Burst:     {hiss(0.6, 1200, 90, 1.3, 0.02), tone(0, 0.35, 110, 40, 0.45)},
	Fanfare:   notes(0.14, 1.1, 0.16, 392, 523, 659, 784, 1047),
	Hum:       {{seconds: 6, from: 110, to: 110, gain: 0.07, swell: 0.3, waver: 3, depth: 0.01}, {seconds: 6, from: 165, to: 167, gain: 0.05, swell: 0.4}, hiss(6, 500, 900, 0.1, 0.4)},
	departure: {hiss(1.2, 200, 2400, 0.4, 0.6), tone(0, 1.2, 160, 640, 0.12)},
	arrival:   {hiss(0.9, 2400, 250, 0.4, 0.1), tone(0, 0.9, 640, 200, 0.1)},
	click:     {tone(0, 0.04, 1400, 1100, 0.15)},
	query:     notes(0.12, 0.3, 0.18, 660, 880),
	refusal:   {{seconds: 0.18, from: 160, to: 140, gain: 0.16, swell: 0.05, rasp: 0.6}},
	wind:      {{seconds: 8.5, from: 330, to: 330, gain: 0.5, swell: 1, width: 0.8, waver: 0.25, depth: 0.35}, {seconds: 8.5, from: 800, to: 800, gain: 0.06, swell: 1, width: 0.3, waver: 0.375, depth: 0.25}},
	water:     {{seconds: 8.5, from: 750, to: 750, gain: 0.35, swell: 1, width: 1.4, waver: 0.25, depth: 0.6}, {seconds: 8.5, from: 1800, to: 1800, gain: 0.05, swell: 1, width: 0.5, waver: 7, depth: 0.3}},
	warble:    {{seconds: 0.6, from: 3100, to: 2500, gain: 0.25, swell: 0.2, waver: 17, depth: 0.12}},
	chirp:     {tone(0, 0.09, 2800, 4200, 0.3), tone(0.16, 0.09, 2800, 4200, 0.3), tone(0.32, 0.14, 4200, 3000, 0.3)},
	cuckoo:    {tone(0, 0.25, 740, 720, 0.25), tone(0.36, 0.4, 590, 570, 0.25)},
}

// Make puts every Wave and SoundTable in stock.
func Make(s *stock.Stock) {
	const buckets = 32
	for i, layers := range recipes {
		w := Wave(i)
		s.Put(&record.Wave{ID: w.ID(), Format: sound.PCM16(1, rate).Bytes(), Data: render(layers, w == wind || w == water, uint64(i))})
	}
	of := func(what record.SoundType, priority float32, waves ...Wave) record.Sounds {
		sounds := record.Sounds{Type: what}
		for _, w := range waves {
			sounds.Choices = append(sounds.Choices, record.SoundChoice{Wave: w.ID(), Priority: priority, Probability: 1, Volume: 1})
		}
		return sounds
	}
	s.Put(&record.SoundTable{ID: Creatures, Buckets: buckets, Sounds: []record.Sounds{of(sound.Death, 0.8, groan), of(sound.Swoosh, 0.5, swoosh), of(sound.Footstep, 0.1, step, otherStep)}})
	s.Put(&record.SoundTable{ID: outdoors, Buckets: buckets, Sounds: []record.Sounds{of(sound.Ambient, 1, wind), of(sound.Ambient+1, 1, water), of(sound.Ambient+2, 0.2, warble, chirp, cuckoo)}})
	s.Put(&record.SoundTable{ID: sound.InterfaceTable, Buckets: buckets, Sounds: []record.Sounds{
		of(sound.EnterPortal, 1, departure), of(sound.ExitPortal, 1, arrival), of(sound.Query, 1, query), of(sound.Refusal, 1, refusal), of(sound.Selection, 1, click),
	}})
}
