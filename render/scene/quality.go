package scene

// Quality is how finely the player wants a renderer to draw. A field that is zero
// leaves the choice to the renderer, and one that asks too much gets the driver's most.
type Quality struct {
	Samples    int // to a pixel; 1 turns anti-aliasing off
	Anisotropy int // texture samples along a slant; 1 turns it off
	Shadows    Switch
	// Scale is the size at which the world is drawn, as a share of the window's.
	// The overlay is always drawn at the window's size.
	Scale float64
}

// Switch is a feature that is on, off, or left to the renderer.
type Switch uint8

// The positions of a Switch.
const (
	Automatic Switch = iota
	Off
	On
)
