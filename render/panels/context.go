package panels

import (
	"cmp"
	"image"
	"strings"
	"time"

	"acdream/actors/command"
	"acdream/actors/view"
	"acdream/content/patch"
	"acdream/render/scene"
	"acdream/render/settings"
	"acdream/render/ui"
)

// Margin is the space between the screen's edge and what stands at it.
const Margin = 14

// Frame is what one frame shows.
type Frame struct {
	Size    image.Point // of the screen, in pixels
	Density float32     // of the display
	Now     time.Duration
	Clock   time.Time    // of day
	Scene   *scene.Frame // for its camera
	Between float32      // how far the scene's tick has gone, from 0 to 1
	Game    *view.View   // nil until there is a world
}

// Mode is what kind of run the panels are shown in.
type Mode struct {
	// Abilities says which of the menu's entries there is someone to carry out.
	Abilities struct{ LogOff, ChangeWorld bool }
	// Timeline makes it a replay, which gives the world no input.
	Timeline *Timeline
}

// Context is all that a panel can see and do.
type Context struct {
	UI *ui.UI
	Frame
	*Mode
	// Took is the time since the frame before.
	Took time.Duration
	// OnScreen means that a screen stands in place of the world, and InDialog that a dialog is open.
	OnScreen, InDialog bool
	// IsOpen reports whether a window is.
	IsOpen func(window command.Panel) bool
	// Asked is what has been asked for, until the HUD takes it.
	Asked []Request

	prefs               settings.Preferences
	keyNames, firstKeys map[command.Verb]string
}

// Playing reports whether there is a world that takes the player's input.
func (c *Context) Playing() bool { return !c.OnScreen && c.Timeline == nil }

// InWorld reports whether the player is somewhere, and that is what the scene shows.
func (c *Context) InWorld() bool { return c.Game != nil && !c.Scene.InPortalSpace }

// HasCharacter reports whether a server has described the player.
func (c *Context) HasCharacter() bool { return c.Game != nil && c.Game.Character.Sheet != nil }

// InGame reports whether the player has a character in the world, and can act.
func (c *Context) InGame() bool { return c.InWorld() && c.HasCharacter() && c.Playing() }

// Corner returns where a window with a title and that room stands at first: a share of the way across
// and down the screen, between the vitals and the bars.
func (c *Context) Corner(room ui.Point, across, down float32) ui.Point {
	free, size := c.UI.Screen.Inset(Margin, Margin), ui.WindowSpec{Title: "any"}.Framed(room)
	free.CutTop(vitalsHeight + ui.Gap)
	free.CutBottom(2*barHeight + ui.Gap)
	return ui.Point{X: free.X + across*(free.W-size.X), Y: free.Y + down*(free.H-size.Y)}
}

// Patches returns what the server has changed of the DATs, or nil.
func (c *Context) Patches() *patch.Set {
	if c.Game == nil {
		return nil
	}
	return c.Game.Patches
}

// Ask asks for something to be done after this pass.
func (c *Context) Ask(r Request) { c.Asked = append(c.Asked, r) }

// Give gives a command, whoever carries it out.
func (c *Context) Give(given command.Command) { c.Ask(Run{given}) }

// GiveTyped gives a command whose words the player has typed, and so may not be fit for the journal.
func (c *Context) GiveTyped(line string) {
	given, err := command.Parse(line)
	if err != nil {
		c.Ask(Toast{Words: ui.Sentence(err.Error())})
		return
	}
	c.Give(given)
}

// Preferences returns the player's preferences. To change one, ask for Prefer.
func (c *Context) Preferences() settings.Preferences { return c.prefs }

// SetPreferences is how the HUD answers Prefer.
func (c *Context) SetPreferences(prefs settings.Preferences) {
	c.prefs, c.keyNames, c.firstKeys = prefs, map[command.Verb]string{}, map[command.Verb]string{}
	for row := range command.Keyed() {
		c.keyNames[row.Verb()] = cmp.Or(strings.Join(prefs.Keys.Names(row.Verb()), ", "), "None")
		c.firstKeys[row.Verb()], _, _ = strings.Cut(c.keyNames[row.Verb()], ", ")
	}
}

// KeyNames returns the keys of a command, as a player reads them.
func (c *Context) KeyNames(verb command.Verb) string { return c.keyNames[verb] }

// FirstKey returns one of them, for where there is little room.
func (c *Context) FirstKey(verb command.Verb) string { return c.firstKeys[verb] }
