//go:build cgo

package window

import (
	"image"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// monitorAt returns the monitor that holds a point of the desktop, else the first.
func monitorAt(x, y int) (found *glfw.Monitor, foundMode *glfw.VidMode) {
	for _, monitor := range glfw.GetMonitors() {
		left, top := monitor.GetPos()
		mode := monitor.GetVideoMode()
		if mode != nil && (found == nil || x >= left && x < left+mode.Width && y >= top && y < top+mode.Height) {
			found, foundMode = monitor, mode
		}
	}
	return found, foundMode
}

// keepInWorkArea shrinks and moves a window until it and its frame are clear of
// the screen's edges and its task bar. A laptop's scaling makes 1280 by 720 too large.
func keepInWorkArea(w *glfw.Window) {
	x, y := w.GetPos()
	width, height := w.GetSize()
	monitor, _ := monitorAt(x+width/2, y+height/2)
	if monitor == nil {
		return
	}
	areaX, areaY, areaWidth, areaHeight := monitor.GetWorkarea()
	left, top, right, bottom := w.GetFrameSize()
	room := image.Rectangle{image.Pt(areaX+left, areaY+top), image.Pt(areaX+areaWidth-right, areaY+areaHeight-bottom)}
	was := image.Rect(x, y, x+width, y+height)
	fitted := fitInto(was, room)
	if fitted.Size() != was.Size() {
		w.SetSize(fitted.Dx(), fitted.Dy())
	}
	if fitted != was {
		w.SetPos(fitted.Min.X, fitted.Min.Y)
	}
}

// fitInto changes a rectangle as little as it can. An empty room is one that the system does not know.
func fitInto(r, room image.Rectangle) image.Rectangle {
	if room.Empty() {
		return r
	}
	size := image.Pt(min(r.Dx(), room.Dx()), min(r.Dy(), room.Dy()))
	corner := image.Pt(max(room.Min.X, min(r.Min.X, room.Max.X-size.X)), max(room.Min.Y, min(r.Min.Y, room.Max.Y-size.Y)))
	return image.Rectangle{corner, corner.Add(size)}
}
