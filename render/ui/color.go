package ui

// Color is RGBA, not premultiplied.
type Color [4]uint8

// The palette.
var (
	Ink     = Color{236, 232, 222, 255}
	Muted   = Color{160, 168, 180, 255}
	Accent  = Color{226, 186, 110, 255}
	Warning = Color{244, 150, 128, 255}
	Night   = Color{16, 20, 28, 255}
	Glass   = Night.Fade(0.8) // over the world
	Well    = Color{8, 11, 16, 255}
	Raised  = Color{38, 45, 58, 255}
	Edge    = Color{62, 72, 90, 255}
	Red     = Color{200, 80, 72, 255}
	Amber   = Color{206, 156, 62, 255}
	Blue    = Color{78, 132, 204, 255}
	Green   = Color{108, 184, 120, 255}
	Violet  = Color{196, 146, 240, 255}
)

// white leaves a picture as it is.
var white = Color{255, 255, 255, 255}

// Fade returns the colour with only a share of its opacity.
func (c Color) Fade(share float32) Color {
	c[3] = uint8(float32(c[3]) * max(0, min(1, share)))
	return c
}
