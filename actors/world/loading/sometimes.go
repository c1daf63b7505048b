package loading

import "acdream/actors/runtime/sometimes"

// What explore should sometimes reach here.
var (
	modelInPortalSpace = sometimes.New("world: a model comes during portal space")
	modelUnwanted      = sometimes.New("world: a model comes that is no longer wanted")
	destinationMissed  = sometimes.New("world: a destination will not load")
)
