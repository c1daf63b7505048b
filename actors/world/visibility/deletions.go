package visibility

import (
	"time"

	"acdream/content/id"
	"acdream/net/message"
)

// deletionMemory is ample for the second by which ACE holds back creates after a
// teleport. It sends those even for objects that it has deleted meanwhile.
const deletionMemory = 10 * time.Second

type deletion struct {
	object   id.Object
	instance message.Sequence
	at       time.Duration
}

// deletions remembers the recent deletes that may have come before their creates.
type deletions struct {
	latest map[id.Object]deletion
	order  []deletion // oldest first
}

func (d *deletions) add(gone deletion) {
	d.latest[gone.object], d.order = gone, append(d.order, gone)
}

func (d *deletions) has(now time.Duration, guid id.Object, instance message.Sequence) bool {
	gone, found := d.latest[guid]
	return found && now-gone.at < deletionMemory && !instance.After(gone.instance)
}

func (d *deletions) expire(now time.Duration) {
	for ; len(d.order) > 0 && now-d.order[0].at >= deletionMemory; d.order = d.order[1:] {
		if oldest := d.order[0]; d.latest[oldest.object] == oldest {
			delete(d.latest, oldest.object)
		}
	}
}
