package feature

import "acdream/actors/runtime/sometimes"

// What explore should sometimes reach here.
var (
	groundAwaited = sometimes.New("world: the player waits for ground that has been unloaded")
	answerTooLate = sometimes.New("world: the server answers a command that has ended")
)
