package view

import "acdream/content/place"

// Landmarks is the places that the map and the radar mark.
type Landmarks struct {
	// Seen lists the portals and lifestones that the player has been near, oldest first.
	Seen []Landmark
	// Waypoint and Corpse have no Cell if there is none.
	Waypoint, Corpse place.Position
	// Here is what the dungeon that the player is in is called, if a portal has said.
	Here string
}

// Landmark is a named place.
type Landmark struct {
	Name      string
	At        place.Position
	Lifestone bool
}
