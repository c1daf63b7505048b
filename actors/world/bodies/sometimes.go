package bodies

import "acdream/actors/runtime/sometimes"

// What explore should sometimes reach here.
var (
	modelChanged = sometimes.New("world: a body changes its model")
)
