package session

import "acdream/actors/runtime/sometimes"

// What explore should sometimes reach here.
var (
	offWhileEntering = sometimes.New("session: a log-off is asked for while entering the world")
	entryRetried     = sometimes.New("session: the character is still in the world")
	redialled        = sometimes.New("session: a login is tried again")
	silenceEnded     = sometimes.New("session: a silent server speaks again")
	landblockFetched = sometimes.New("session: a landblock is fetched from the server")
)
