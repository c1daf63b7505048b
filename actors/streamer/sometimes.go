package streamer

import "acdream/actors/runtime/sometimes"

// What explore should sometimes reach here.
var (
	lateAnswer      = sometimes.New("streamer: an answer crosses its cancellation")
	jobGivenUp      = sometimes.New("streamer: a job is given up after crashing its workers")
	requestRepeated = sometimes.New("streamer: a request is repeated after a crash of dat or pak")
	assetTakenUp    = sometimes.New("streamer: an asset is taken up again before it is freed")
	missRepeated    = sometimes.New("streamer: the window returns to a landblock that will not come")
	groundWithdrawn = sometimes.New("streamer: the collision that went ahead of a landblock is taken back")
	blockReloaded   = sometimes.New("streamer: a landblock is replaced by the server's")
)
