package pool

import "acdream/actors/runtime/sometimes"

// What explore should sometimes reach here.
var (
	readJoined = sometimes.New("dat or pak: a request joins a read that has begun")
	staleWork  = sometimes.New("dat or pak: a worker answers an owner that has since crashed")
	cacheHit   = sometimes.New("dat or pak: a request is answered from the cache")
)
