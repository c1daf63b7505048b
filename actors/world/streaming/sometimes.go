package streaming

import "acdream/actors/runtime/sometimes"

// What explore should sometimes reach here.
var (
	oldEpoch = sometimes.New("world: a message comes from a streamer that has been started again")
)
