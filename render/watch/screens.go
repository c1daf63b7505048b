package watch

import (
	"fmt"

	"acdream/actors/msg"
	"acdream/content/text"
	"acdream/render/hud"
	"acdream/render/input"
	"acdream/render/loop"
	"acdream/render/panels"
	"acdream/render/settings"
)

// newHUD returns a HUD with the run's timeline.
func (r *replayer) newHUD() *hud.HUD {
	h := hud.New(settings.Default().Preferences, nil)
	h.Timeline = &panels.Timeline{Length: r.length}
	for _, entry := range r.marks {
		label := fmt.Sprintf("Marked at step %d", entry.Step)
		// A mark whose note does not decode still has its place.
		input, _ := entry.Input()
		if mark, ok := input.(msg.Mark); ok && mark.Note != "" {
			label += fmt.Sprintf(": %.200s", text.Plain(mark.Note))
		}
		h.Timeline.Marks = append(h.Timeline.Marks, panels.Mark{At: entry.Time, Label: label})
	}
	return h
}

// updateHUD keeps the HUD and the replay in step. It is on the render goroutine.
func (r *replayer) updateHUD(h *hud.HUD, events []input.Event, screen *loop.Loop) {
	for range len(r.heard) {
		h.Notify(<-r.heard)
	}
	if p := r.shown.Load(); p != nil {
		h.Timeline.Now, h.Timeline.State = p.now, p.state
	}
	for _, request := range h.Handle(events) {
		if seek, ok := request.(panels.Seek); ok {
			r.seek.Store(new(seek))
		} else if request == (panels.Measure{}) {
			h.Notify(screen.Gauges())
		}
	}
}
