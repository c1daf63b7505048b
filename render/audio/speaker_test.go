package audio

import (
	"bytes"
	"errors"
	"io"
	"testing"
	"testing/synctest"

	"acdream/content/sound"
	"acdream/content/worldgen/sounds"
	"acdream/tests/worlds"
)

func TestTheDeviceGetsWhatIsPlayedAtThePlayersVolume(t *testing.T) {
	dats := worlds.BuiltIn(t).DATs
	synctest.Test(t, func(t *testing.T) {
		s := Start(func(io.Reader) (io.Closer, error) { return io.NopCloser(nil), nil }, dats, func(err error) { t.Error(err) })
		defer s.Close()
		silent := func() bool {
			synctest.Wait()
			out := make([]byte, 4096)
			n, err := s.Read(out)
			return err == nil && n == len(out) && bytes.Count(out, []byte{0}) == n
		}
		s.SetVolumes([...]float32{1, 1, 1})
		before := silent()
		s.Play(sound.Cue{Wave: sounds.Creak.ID(), Volume: 1}, nil)
		during := silent()
		s.SetVolumes([...]float32{0, 1, 1})
		if muted := silent(); !before || during || !muted {
			t.Errorf("silent before: %t; during: %t; muted: %t", before, during, muted)
		}
	})
}

func TestWithNoDeviceNothingWaits(t *testing.T) {
	var reports []error
	s := Start(func(io.Reader) (io.Closer, error) { return nil, ErrNoDevice }, nil, func(err error) { reports = append(reports, err) })
	for range 10 * queue {
		s.Play(sound.Cue{}, nil)
	}
	if s.Close(); len(reports) != 1 || !errors.Is(reports[0], ErrNoDevice) {
		t.Errorf("%v", reports)
	}
}
