// Package audio plays World's cues on the sound device. One goroutine reads the records. The device's own mixes, and waits for nothing.
package audio

import (
	"encoding/binary"
	"errors"
	"io"
	"math"
	"sync"
	"sync/atomic"

	"acdream/content/dat"
	"acdream/content/patch"
	"acdream/content/sound"
)

// queue is how many cues, and how many voices, may wait. More are dropped, since they would be late.
const queue = 256

// ErrNoDevice means that the game goes on in silence.
var ErrNoDevice = errors.New("there is no sound, because no sound device could be opened")

// Speaker plays the sounds of one run.
type Speaker struct {
	cues    chan cue
	voices  chan sound.Voice
	volumes atomic.Pointer[[sound.Classes]float32]
	stop    chan struct{}
	stopped sync.WaitGroup

	mixer *sound.Mixer
	mixed [2048]float32
}

type cue struct {
	sound.Cue
	patches *patch.Set
}

// Device starts to read a stream of 32-bit float stereo at sound.Rate.
type Device func(io.Reader) (io.Closer, error)

// Start returns at once. report gets each bad record once, and the device's failure to open.
func Start(device Device, dats *dat.Set, report func(error)) *Speaker {
	s := &Speaker{cues: make(chan cue, queue), voices: make(chan sound.Voice, queue), stop: make(chan struct{}), mixer: sound.NewMixer()}
	s.SetVolumes([sound.Classes]float32{})
	s.stopped.Go(func() {
		playing, err := device(s)
		if err == nil {
			s.load(dats, report)
			err = playing.Close()
		}
		if err != nil {
			report(err)
		}
	})
	return s
}

func (s *Speaker) load(dats *dat.Set, report func(error)) {
	records := &patch.View{DATs: dats}
	bank := sound.NewBank(records, report)
	for {
		select {
		case <-s.stop:
			return
		case c := <-s.cues:
			if c.patches != records.Patches {
				records = &patch.View{DATs: dats, Patches: c.patches}
				bank = sound.NewBank(records, report)
			}
			if voice, sounds := bank.Voice(c.Cue); sounds {
				offer(s.voices, voice)
			}
		}
	}
}

func offer[T any](to chan T, value T) {
	select {
	case to <- value:
	default:
	}
}

// Play never waits.
func (s *Speaker) Play(c sound.Cue, patches *patch.Set) { offer(s.cues, cue{c, patches}) }

// SetVolumes may be called by any goroutine.
func (s *Speaker) SetVolumes(volumes [sound.Classes]float32) { s.volumes.Store(&volumes) }

// Close returns when the DATs are no longer read.
func (s *Speaker) Close() {
	close(s.stop)
	s.stopped.Wait()
}

// Read is for the device.
func (s *Speaker) Read(to []byte) (int, error) {
	for len(s.voices) > 0 {
		s.mixer.Play(<-s.voices)
	}
	s.mixer.Volumes = *s.volumes.Load()
	mixed := s.mixed[:min(len(s.mixed), len(to)/8*2)]
	s.mixer.Mix(mixed)
	for i, sample := range mixed {
		binary.LittleEndian.PutUint32(to[4*i:], math.Float32bits(sample))
	}
	return 4 * len(mixed), nil
}
