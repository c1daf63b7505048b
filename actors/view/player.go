package view

import (
	"acdream/actors/command"
	"acdream/content/id"
	"acdream/content/place"
)

// Player is where the player is, and what the body is doing.
type Player struct {
	Online bool
	GUID   id.Object // zero offline
	// InPortalSpace means that Position is the last one, if there was any.
	InPortalSpace bool
	Position      place.Position
	Heading       float32
	Underground   bool // in a dungeon, where map coordinates mean nothing
	Viewpoint     command.Viewpoint
	JumpCharge    float32 // from 0 to 1
}
