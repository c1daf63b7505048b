package playback

import (
	"time"

	"acdream/actors/msg"
	"acdream/actors/runtime/kernel"
)

// The range of a Viewer's speed, as a multiple of game time.
const (
	MinSpeed = 1.0 / 16
	MaxSpeed = 64
)

// Viewer plays a journal to a renderer, with pause, speed and seeking. What it
// sends to Config.Exit is always in an order that a renderer accepts.
type Viewer struct {
	Paused bool

	config  Config
	player  *Player
	now     time.Duration // where the player is to get to
	speed   float64
	seeking bool // and so the renderer hears nothing
}

// NewViewer returns a viewer at the start, playing at the game's own speed.
func NewViewer(config Config) *Viewer {
	v := &Viewer{config: config, speed: 1}
	config.Exit = func(out kernel.Envelope) {
		if !v.seeking {
			v.config.Exit(out)
		}
	}
	v.player = New(config)
	return v
}

// Player returns the replay as far as it has come.
func (v *Viewer) Player() *Player { return v.player }

// Now returns the logical time that is shown.
func (v *Viewer) Now() time.Duration { return v.now }

// Speed returns the multiple of game time that Pass plays at.
func (v *Viewer) Speed() float64 { return v.speed }

// SetSpeed sets the speed, within its range.
func (v *Viewer) SetSpeed(speed float64) { v.speed = min(max(speed, MinSpeed), MaxSpeed) }

// Pass plays what a stretch of real time covers, unless the viewer is paused.
func (v *Viewer) Pass(elapsed time.Duration) error {
	if v.Paused {
		return nil
	}
	return v.advance(v.now + time.Duration(float64(elapsed)*v.speed))
}

// StepTick pauses, and plays one tick.
func (v *Viewer) StepTick() error {
	v.Paused = true
	return v.advance(v.now + msg.TickLength)
}

func (v *Viewer) advance(to time.Duration) error {
	v.now = min(max(to, 0), v.config.Journal.Duration)
	return v.player.AdvanceTo(v.now)
}

// scrubReach is how far back from a seek each second is remembered, since whoever goes back once soon goes back again.
const scrubReach = 4 * time.Second

// Seek goes to a logical time, from the nearest checkpoint before it. The
// renderer is spared what came between, and keeps the assets that it still needs.
func (v *Viewer) Seek(to time.Duration) error {
	p, was, back := v.player, v.player.shown.held(), to < v.now
	to = min(max(to, 0), v.config.Journal.Duration)
	v.seeking = true
	p.startBeforeTime(to)
	for second := (to - scrubReach).Truncate(time.Second); back && second <= to; second += time.Second {
		if second > p.Last().Time && p.AdvanceTo(second) == nil {
			p.remember()
		}
	}
	err := v.advance(to)
	v.seeking = false
	for _, change := range was.changesTo(p.shown.held()) {
		v.config.Exit(kernel.Envelope{From: msg.World, To: msg.Render, Message: msg.Apply{Change: change}})
	}
	if p.shown.frame.Message != nil {
		v.config.Exit(p.shown.frame)
	}
	return err
}
