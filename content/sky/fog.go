package sky

import (
	"time"

	"acdream/content/geom"
)

// Fog is a coloured fog that a server lays over the land, by the number that it sends.
type Fog uint32

// The fogs.
const (
	NoFog Fog = iota
	RedFog
	BlueFog
	WhiteFog
	GreenFog
	BlackFog
	BlindingFog // in the retail client it also blanks the radar
)

// fogs has the retail client's values. Colours are of 255.
var fogs = [...]struct {
	color, ambient  Color
	brightness, far float32
}{
	RedFog:      {Color{150, 0, 0}, Color{150, 0, 0}, 0.4, 50},
	BlueFog:     {Color{50, 0, 150}, Color{50, 0, 150}, 0.3, 50},
	WhiteFog:    {Color{100, 100, 100}, Color{100, 100, 100}, 0.4, 30},
	GreenFog:    {Color{30, 100, 0}, Color{30, 100, 0}, 0.3, 50},
	BlackFog:    {Color{}, Color{150, 150, 150}, 0.8, 40},
	BlindingFog: {Color{}, Color{150, 150, 150}, 0.8, 40},
}

// FogTime is how long one fog takes to give way to the next.
const FogTime = 3 * time.Second

// ServerFog is the fog that a server has asked for. The zero ServerFog is none.
type ServerFog struct {
	from, to Fog
	began    time.Duration
}

// Set starts a change of fog. A number that names none, such as a sound's, changes nothing.
func (f *ServerFog) Set(fog Fog, now time.Duration) {
	if fog <= BlindingFog && fog != f.to {
		*f = ServerFog{f.to, fog, now}
	}
}

// Over returns a sky as it is under the fog.
func (f ServerFog) Over(s State, now time.Duration) State {
	from, to := s.under(f.from), s.under(f.to)
	if f.from == f.to || now >= f.began+FogTime {
		return to
	}
	share := float32(now-f.began) / float32(FogTime)
	for i := range s.Fog {
		s.Fog[i], s.Ambient[i] = geom.Lerp(from.Fog[i], to.Fog[i], share), geom.Lerp(from.Ambient[i], to.Ambient[i], share)
	}
	// It is the fog's density that changes evenly. Its distance would close in only at the last moment.
	s.FogFar = 1 / geom.Lerp(1/max(from.FogFar, 1), 1/max(to.FogFar, 1), share)
	s.FogNear = float32(s.FogFar * geom.Lerp(from.FogNear/max(from.FogFar, 1), to.FogNear/max(to.FogFar, 1), share))
	s.Overcast = geom.Lerp(from.Overcast, to.Overcast, share)
	return s
}

func (s State) under(fog Fog) State {
	if fog == NoFog {
		return s
	}
	look := fogs[fog]
	for i := range s.Fog {
		s.Fog[i], s.Ambient[i] = look.color[i]/255, float32(look.ambient[i]*look.brightness)/255
	}
	s.FogNear, s.FogFar, s.Overcast = 0, look.far, 1
	return s
}
