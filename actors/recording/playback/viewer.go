package playback

import (
	"maps"
	"slices"
	"time"

	"acdream/actors/msg"
	"acdream/actors/runtime/kernel"
	"acdream/render/scene"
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

	config Config
	player *Player
	now    time.Duration // where the player is to get to
	speed  float64

	// ledger and made follow the player. While it seeks, the renderer hears nothing.
	ledger  scene.Ledger
	made    map[scene.Apply]scene.Apply // by the change that would undo each
	frame   kernel.Envelope
	seeking bool
}

// NewViewer returns a viewer at the start, playing at the game's own speed.
func NewViewer(config Config) *Viewer {
	v := &Viewer{config: config, speed: 1}
	v.rewind()
	return v
}

func (v *Viewer) rewind() {
	config := v.config
	config.Exit = v.exit
	v.player, v.ledger, v.made, v.frame = New(config), scene.Ledger{}, map[scene.Apply]scene.Apply{}, kernel.Envelope{}
}

func (v *Viewer) exit(out kernel.Envelope) {
	switch m := out.Message.(type) {
	case msg.Draw:
		v.frame = out
	case msg.Apply:
		// World's own ledger has passed every change that it sends.
		_ = v.ledger.Apply(m.Change)
		switch change := m.Change.(type) {
		case scene.Upload:
			v.made[scene.Free{Key: change.Key}] = change
		case scene.Put:
			v.made[scene.Drop{ID: change.Block.ID}] = change
		case scene.Land:
			v.made[scene.Land{}] = change
		default:
			delete(v.made, change)
		}
	}
	if !v.seeking {
		v.config.Exit(out)
	}
}

// Player returns the replay as far as it has come. A seek may replace it.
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

// Seek goes to a logical time, backwards by running again from the start. The
// renderer is spared what came between, and keeps the assets that it still needs.
func (v *Viewer) Seek(to time.Duration) error {
	undo, held := v.ledger.Undo(), maps.Clone(v.made)
	if to < v.player.Last().Time {
		v.rewind()
	}
	v.seeking = true
	err := v.advance(to)
	v.seeking = false

	// A key always names the same asset, but for a placeholder, which has no bytes.
	stays := func(change scene.Apply) bool {
		was, before := held[change].(scene.Upload)
		is, after := v.made[change].(scene.Upload)
		return before && after && was.Bytes() == is.Bytes()
	}
	changes := slices.DeleteFunc(undo, stays)
	for _, change := range slices.Backward(slices.DeleteFunc(v.ledger.Undo(), stays)) {
		changes = append(changes, v.made[change])
	}
	for _, change := range changes {
		v.config.Exit(kernel.Envelope{From: msg.World, To: msg.Render, Message: msg.Apply{Change: change}})
	}
	if v.frame.Message != nil {
		v.config.Exit(v.frame)
	}
	return err
}
