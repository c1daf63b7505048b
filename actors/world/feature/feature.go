// Package feature is what World's features are written against: the State that they
// share, the Task that a running command is, and the queue of requests to the server.
// It knows no feature, and no feature knows the actor.
package feature

import (
	"acdream/actors/command"
	"acdream/actors/runtime/kernel"
	"acdream/actors/view"
	"acdream/content/id"
	"acdream/net/message"
)

// Feature is one part of the game. It is plain data.
type Feature interface {
	// Hear takes in a message of the server's. The table of objects has had it already.
	Hear(w World, m message.Message)
	// Handle takes in any other message of World's, a Tick once its steps have been taken.
	Handle(w World, m kernel.Message)
	// Left is called when the player leaves a server's world, after the State has been cleared.
	Left()
	// Plan returns the Task that carries a command out, or nil if that is another feature's.
	Plan(c command.Command) Task
	// Show brings its section of the view up to date.
	Show(s *State, v *view.View)
}

// Closer is a Feature that has something open, which command.Close closes.
type Closer interface {
	// Close closes it if it is that object, or if which is zero.
	Close(w World, which id.Object)
}

// Base is a Feature that does nothing, to be embedded in one that does a little.
type Base struct{}

func (Base) Hear(World, message.Message)  {}
func (Base) Handle(World, kernel.Message) {}
func (Base) Left()                        {}
func (Base) Plan(command.Command) Task    { return nil }
func (Base) Show(*State, *view.View)      {}
