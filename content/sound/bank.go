package sound

import (
	"errors"
	"fmt"

	"acdream/content/dat"
	"acdream/content/id"
	"acdream/content/record"
)

// maxBankSamples bounds what a Bank keeps. Past it, it starts afresh.
const maxBankSamples = 32 << 20

// Bank finds the Voice for a Cue, and keeps what it has read. It belongs to one goroutine.
type Bank struct {
	source  record.Source
	report  func(error)
	clips   map[id.Record]*Clip
	tables  map[id.Record]*record.SoundTable
	bad     map[id.Record]bool
	samples int
}

// NewBank returns a Bank that reports each damaged record once. One that the DATs lack is only silent.
func NewBank(source record.Source, report func(error)) *Bank {
	return &Bank{source: source, report: report, clips: map[id.Record]*Clip{}, tables: map[id.Record]*record.SoundTable{}, bad: map[id.Record]bool{}}
}

// Voice returns false if the cue comes to nothing.
func (b *Bank) Voice(cue Cue) (Voice, bool) {
	choice := record.SoundChoice{Wave: cue.Wave, Priority: cue.Priority, Probability: 1, Volume: 1}
	if cue.Wave == 0 {
		choice = b.choose(cue)
	}
	if choice.Wave == 0 || cue.Loop == 0 && !(float32(cue.Roll>>16)/(1<<16) < choice.Probability) {
		return Voice{}, false
	}
	clip := cached(b, b.clips, choice.Wave, func() (*Clip, error) {
		wave, err := record.ReadWave(b.source, choice.Wave)
		if err != nil {
			return nil, err
		}
		clip, err := Decode(wave)
		if err != nil {
			return nil, err
		}
		if b.samples += len(clip.Samples); b.samples > maxBankSamples {
			b.samples = len(clip.Samples)
			clear(b.clips)
		}
		return clip, nil
	})
	return Voice{Clip: clip, Volume: within(cue.Volume*choice.Volume, 0, 1), Pan: within(cue.Pan, -1, 1), Priority: within(choice.Priority, 0, 1), Class: cue.Class, Loop: cue.Loop}, clip != nil
}

// within makes zero of a NaN.
func within(v, least, most float32) float32 {
	if v >= least || v <= most {
		return min(max(v, least), most)
	}
	return 0
}

func (b *Bank) choose(cue Cue) record.SoundChoice {
	if table := cached(b, b.tables, cue.Table, func() (*record.SoundTable, error) { return record.ReadSoundTable(b.source, cue.Table) }); table != nil {
		for _, sounds := range table.Sounds {
			if sounds.Type == cue.Type && len(sounds.Choices) > 0 {
				return sounds.Choices[int(uint16(cue.Roll))%len(sounds.Choices)]
			}
		}
	}
	return record.SoundChoice{}
}

func cached[T any](b *Bank, cache map[id.Record]*T, which id.Record, read func() (*T, error)) *T {
	if kept := cache[which]; kept != nil || b.bad[which] {
		return kept
	}
	value, err := read()
	if err != nil {
		b.bad[which] = true
		if !errors.Is(err, dat.ErrNotFound) {
			b.report(fmt.Errorf("the sound %v is skipped: %w", which, err))
		}
		return nil
	}
	cache[which] = value
	return value
}
