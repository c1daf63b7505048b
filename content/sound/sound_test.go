package sound

import (
	"bytes"
	"math"
	"slices"
	"testing"
	"time"

	"acdream/content/dat"
	"acdream/content/id"
	"acdream/content/record"
)

func sine(hertz, rate, frames int) *Clip {
	c := &Clip{Rate: rate, Channels: 1}
	for i := range frames {
		c.Samples = append(c.Samples, int16(32000*math.Sin(2*math.Pi*float64(hertz*i)/float64(rate))))
	}
	return c
}

func mix(m *Mixer, frames int) []float32 {
	out := make([]float32, 2*frames)
	m.Mix(out)
	return out
}

// strength returns how much of a pitch the left channel has.
func strength(mixed []float32, hertz float64) float64 {
	var re, im float64
	for i := 0; i < len(mixed); i += 2 {
		sin, cos := math.Sincos(math.Pi * hertz * float64(i) / Rate)
		re, im = re+float64(mixed[i])*cos, im+float64(mixed[i])*sin
	}
	return math.Hypot(re, im) * 4 / float64(len(mixed))
}

func TestAClipKeepsItsPitchAndLengthAtAnyRate(t *testing.T) {
	for _, rate := range []int{8000, 11025, 32000, 44100, 48000} {
		m := NewMixer()
		m.Play(Voice{Clip: sine(440, rate, rate/2), Volume: 0.5, Pan: -1})
		if first, rest := mix(m, Rate/2), mix(m, 100); math.Abs(strength(first, 440)-0.49) > 0.02 || slices.Max(rest[4:]) != 0 {
			t.Errorf("at %d Hz it has a strength of %v, and then %v", rate, strength(first, 440), slices.Max(rest[4:]))
		}
	}
}

func TestManySoundsDoNotClip(t *testing.T) {
	out := mix(fullMixer(), Rate)
	if peak := max(slices.Max(out), -slices.Min(out)); peak > ceiling+1e-4 || peak < 0.9 {
		t.Errorf("the peak is %v", peak)
	}
}

func TestOnlyALesserVoiceIsCutOff(t *testing.T) {
	m := NewMixer()
	for i := range MaxVoices {
		m.Play(Voice{Clip: sine(200+50*i, Rate, Rate), Volume: 0.01, Priority: 0.2 + float32(i)/100})
	}
	m.Play(Voice{Clip: sine(9000, Rate, Rate), Volume: 0.01, Priority: 0.1})
	m.Play(Voice{Clip: sine(9500, Rate, Rate), Volume: 0.01, Priority: 0.9})
	out := mix(m, Rate/2)
	for hertz, want := range map[float64]bool{200: false, 250: true, 3350: true, 9000: false, 9500: true} {
		if heard := strength(out, hertz) > 0.005; heard != want {
			t.Errorf("%v Hz is heard: %t", hertz, heard)
		}
	}
}

func TestALoopGoesOnUntilItIsTurnedDown(t *testing.T) {
	m, loop := NewMixer(), Voice{Clip: sine(441, Rate, 1000), Volume: 0.5, Loop: 7, Class: Ambience}
	m.Play(loop)
	m.Play(loop)
	mix(m, 3*Rate)
	if got := strength(mix(m, Rate), 441); m.count != 1 || math.Abs(got-0.345) > 0.01 {
		t.Errorf("%d voices have a strength of %v", m.count, got)
	}
	m.Volumes[Ambience] = 0
	if slices.Max(mix(m, 100)) != 0 {
		t.Error("it is heard with its class turned off")
	}
	loop.Volume = 0
	m.Play(loop)
	if mix(m, 4*Rate); m.count != 0 {
		t.Error("it has not ended")
	}
}

// silentMP3 has frames of 1,152 samples at 44,100 Hz.
func silentMP3(frames int) *record.Wave {
	frame := append([]byte{0xFF, 0xFB, 0x90, 0xC4}, make([]byte, 413)...)
	return &record.Wave{Format: Format{Tag: MP3}.Bytes(), Data: bytes.Repeat(frame, frames)}
}

func TestAnMP3Decodes(t *testing.T) {
	if clip, err := Decode(silentMP3(5)); err != nil || clip.Frames() != 5*1152 || clip.Rate != 44100 {
		t.Errorf("%+v, %v", clip, err)
	}
}

type records map[id.Record]record.Record

func (r records) ReadCell(id.Record) (dat.Record, error) { return dat.Record{}, dat.ErrNotFound }

func (r records) ReadAsset(which id.Record) (dat.Record, error) {
	if r[which] == nil {
		return dat.Record{}, dat.ErrNotFound
	}
	data, err := record.Encode(r[which])
	return dat.Record{ID: which, Data: data}, err
}

func TestABadWaveIsReportedOnceAndSkipped(t *testing.T) {
	const good, bad, absent, table = 0x0A000001, 0x0A000002, 0x0A000003, 0x20000001
	var reports []error
	bank := NewBank(records{
		good: &record.Wave{ID: good, Format: PCM16(1, 8000).Bytes(), Data: make([]byte, 80)}, bad: &record.Wave{ID: bad, Format: PCM16(9, 0).Bytes()},
		table: &record.SoundTable{ID: table, Sounds: []record.Sounds{{Type: Death, Choices: []record.SoundChoice{{Wave: bad, Probability: 1}, {Wave: good, Probability: 0.5, Volume: 0.5}}}}},
	}, func(err error) { reports = append(reports, err) })
	for cue, want := range map[Cue]float32{
		{Wave: good, Volume: 1}: 1, {Wave: bad, Volume: 1}: 0, {Wave: absent, Volume: 1}: 0, {Table: table, Type: Death, Volume: 1}: 0,
		{Table: table, Type: Death, Volume: 1, Roll: 1}: 0.5, {Table: table, Type: Death, Volume: 1, Roll: 0xC000_0001}: 0, {Table: table, Type: Swoosh, Volume: 1}: 0,
	} {
		if voice, sounds := bank.Voice(cue); sounds != (want > 0) || sounds && voice.Volume != want {
			t.Errorf("%+v gives %+v", cue, voice)
		}
	}
	if len(reports) != 1 {
		t.Errorf("it reported %v", reports)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(PCM16(2, 22050).Bytes(), []byte{1, 2, 3, 4, 5, 6})
	f.Add(silentMP3(2).Format, silentMP3(2).Data)
	f.Fuzz(func(t *testing.T, format, data []byte) {
		clip, err := Decode(&record.Wave{Format: format, Data: data})
		if err != nil {
			return
		}
		m := NewMixer()
		m.Play(Voice{Clip: clip, Volume: 1, Loop: 1})
		if peak := slices.Max(mix(m, 256)); !(peak <= 1) {
			t.Errorf("the peak is %v", peak)
		}
	})
}

func fullMixer() *Mixer {
	m := NewMixer()
	for i := range MaxVoices {
		m.Play(Voice{Clip: sine(200+50*i, 22050, 22050), Volume: 1, Loop: uint32(i + 1)})
	}
	return m
}

func TestMixingAllocatesNothing(t *testing.T) {
	m, out, voice := fullMixer(), make([]float32, 1024), Voice{Clip: sine(300, Rate, 10), Volume: 1}
	if n := testing.AllocsPerRun(10, func() { m.Play(voice); m.Mix(out) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func BenchmarkMix(b *testing.B) {
	const frames, target = 1024, 50
	m, out := fullMixer(), make([]float32, 2*frames)
	b.ReportAllocs()
	for b.Loop() {
		m.Mix(out)
	}
	times := float64(time.Duration(b.N)*frames*time.Second/Rate) / float64(b.Elapsed())
	if b.ReportMetric(times, "times-real-time"); times < target {
		b.Errorf("%d voices mix %.0f times faster than real time", MaxVoices, times)
	}
}
