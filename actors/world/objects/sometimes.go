package objects

import "acdream/actors/runtime/sometimes"

// What explore should sometimes reach here.
var (
	staleNews = sometimes.New("world: an update is older than the last")
)
