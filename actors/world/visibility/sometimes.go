package visibility

import "acdream/actors/runtime/sometimes"

// What explore should sometimes reach here.
var (
	deleteFirst      = sometimes.New("world: a delete comes before its create")
	doubtedKnown     = sometimes.New("world: the server turns out to know objects that were in doubt")
	doubtedForgotten = sometimes.New("world: the server turns out to have forgotten objects that were in doubt")
	revived          = sometimes.New("world: a forgotten object is brought back")
)
