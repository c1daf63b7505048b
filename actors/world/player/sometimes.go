package player

import "acdream/actors/runtime/sometimes"

// What explore should sometimes reach here.
var (
	teleportInPortalSpace = sometimes.New("world: a teleport comes during portal space")
	corrected             = sometimes.New("world: the server corrects the player's position")
)
