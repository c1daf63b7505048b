package loop

import (
	"time"

	"acdream/render/feed"
	"acdream/render/panels"
)

// View returns what a HUD needs to draw a frame of the window.
func (l *Loop) View(world *feed.Frame, between float32) panels.Frame {
	view := panels.Frame{Density: l.Window.Scale(), Now: time.Since(l.opened), Scene: world.Frame, Game: world.View, Between: between}
	view.Size.X, view.Size.Y = l.Window.Size()
	return view
}

// Gauges returns the renderer's figures, for a HUD.
func (l *Loop) Gauges() panels.Gauges {
	stats := l.Renderer.Stats()
	return panels.Gauges{DrawCalls: stats.DrawCalls, Triangles: stats.Triangles, GPUBytes: stats.Bytes + stats.FixedBytes}
}
