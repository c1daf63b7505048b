package panels

import (
	"acdream/actors/command"
	"acdream/content/id"
)

// follower keeps a window open for as long as the game has an object open, and closes that if the player closes the window.
type follower struct {
	object id.Object
	seen   bool // the window has been open
}

// follow is for a Tick. It reports whether the object is a new one.
func (f *follower) follow(c *Context, window command.Panel, object id.Object) (opened bool) {
	switch {
	case object != f.object && object == 0:
		c.Ask(Close{window})
	case object != f.object:
		c.Ask(Open{window})
		opened = true
	case object != 0 && c.IsOpen(window):
		f.seen = true
		return false
	case f.seen:
		c.Give(command.Close{Object: object})
	}
	f.object, f.seen = object, false
	return opened
}
