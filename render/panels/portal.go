package panels

import "acdream/render/ui"

// portalSpace says that the player is between two places.
type portalSpace struct{}

func (*portalSpace) Layout(c *Context, _ ui.Rect) {
	if !c.Scene.InPortalSpace {
		return
	}
	u, at := c.UI, c.UI.Screen.Middle()
	u.Round(at.Around(260, 96), 12, ui.Glass)
	at.Y -= 12
	u.Text(at.Around(260, 40), ui.Title, ui.Centre, ui.Ink, "In portal space")
	at.Y += 36
	u.Waiting(at.Around(190, 4))
}
