package realm

import (
	"time"

	"acdream/net/message"
)

const doorOpenTime = 30 * time.Second

// doors is the feature that opens and closes doors. One that is left open closes itself.
type doors struct{ *world }

func (f doors) toggle(door *object) {
	if door.motion.Forward.Command == message.CommandOff {
		f.open(door)
	} else {
		f.close(door)
	}
}

func (f doors) open(door *object) {
	f.setMotion(door, standing(message.CommandOn))
	f.setState(door, door.State|message.StateEthereal)
	f.plan(doorOpenTime, door, doorCloses{})
}

func (f doors) close(door *object) {
	door.cancelPlan()
	f.setMotion(door, standing(message.CommandOff))
	f.setState(door, door.State&^message.StateEthereal)
}

type doorCloses struct{}

func (doorCloses) happen(w *world, door *object) { doors{w}.close(door) }
