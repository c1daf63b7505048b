package panels

import (
	"acdream/actors/view"
	"acdream/render/ui"
)

// drawIcon draws an object's icon between its underlay and its overlay.
func drawIcon(u *ui.UI, box ui.Rect, icon view.Icon) {
	u.Icon(box, ui.IconID(icon.Underlay), ui.IconID(icon.Image), ui.IconID(icon.Overlay))
}

// iconReady reports whether drawIcon has the icon itself to draw, and has it loaded if not.
func iconReady(u *ui.UI, icon view.Icon) bool { return u.Icons.Ready(ui.IconID(icon.Image)) }
