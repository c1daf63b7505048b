package population

import (
	"slices"
	"time"

	"acdream/actors/runtime/sometimes"
	"acdream/actors/world/feature"
	"acdream/content/id"
	"acdream/net/message"
)

var earlyItemNews = sometimes.New("world: news of an item comes before its create")

// maxEarly bounds earlyNews against a server that never sends the creates.
const maxEarly = 1024

// earlyNews is what has been said of items that are not known yet, oldest first.
// A server sends such news on a queue that overtakes its creates.
type earlyNews []heldNews

type heldNews struct {
	about id.Object
	at    time.Duration
	news  message.Message
}

func (e *earlyNews) hold(s *feature.State, m message.Message) {
	switch m.(type) {
	case *message.InventoryContain, *message.InventoryWield, *message.InventoryRemove, *message.SetStackSize,
		*message.UpdateObjectInt, *message.UpdateObjectText, *message.UpdateObjectRecord:
		if guid := message.SubjectOf(m); s.Objects.Get(guid) == nil {
			earlyItemNews.Reach()
			*e = append((*e)[max(0, len(*e)-maxEarly+1):], heldNews{guid, s.Awake, m})
		}
	}
}

// release applies what was held for an object that has just been created.
func (e *earlyNews) release(s *feature.State, guid id.Object) {
	for _, held := range *e {
		if held.about == guid && stillHolds(s, held) {
			s.Sight.Apply(s.Now, held.news, s.Land.Cell)
		}
	}
	*e = slices.DeleteFunc(*e, func(held heldNews) bool { return held.about == guid })
}

// stillHolds passes over news of what was given away, and is created only now that someone has dropped it.
func stillHolds(s *feature.State, held heldNews) bool {
	switch held.news.(type) {
	case *message.InventoryContain:
		return s.Items.Has(held.about)
	case *message.InventoryRemove:
		o := s.Objects.Get(held.about)
		return o != nil && !o.Placed()
	}
	return true
}

func (e *earlyNews) expire(now time.Duration) {
	*e = slices.DeleteFunc(*e, func(held heldNews) bool { return now-held.at >= feature.Patience })
}
