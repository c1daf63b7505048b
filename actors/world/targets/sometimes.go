package targets

import "acdream/actors/runtime/sometimes"

// What explore should sometimes reach here.
var (
	useInterrupted  = sometimes.New("world: a use is broken off on the way")
	useOfWhatIsGone = sometimes.New("world: what is being used has gone")
)
