package scene

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"acdream/content/asset"
	"acdream/content/id"
)

// Resources is what a renderer holds. Placeholders do not count.
type Resources struct {
	Meshes   int `json:"meshes"`
	Textures int `json:"textures"`
	Bytes    int `json:"bytes"`
}

// Ledger keeps the books of a renderer, with or without GL: it counts what is
// held, and refuses an apply message that comes out of order. The zero Ledger
// holds nothing.
type Ledger struct {
	assets    map[asset.Key]entry
	blocks    map[id.Landblock][]asset.Ref
	land      bool
	resources Resources
}

type entry struct {
	Resources
	users int // landblocks
}

// Resources returns what is held.
func (l *Ledger) Resources() Resources { return l.resources }

// Apply enters a change in the books. After an error they are as they were.
func (l *Ledger) Apply(change Apply) error {
	if l.assets == nil {
		l.assets, l.blocks = map[asset.Key]entry{}, map[id.Landblock][]asset.Ref{}
	}
	switch change := change.(type) {
	case Upload:
		return l.upload(change)
	case Free:
		held, ok := l.assets[change.Key]
		if !ok {
			return fmt.Errorf("%v is freed but not held", change.Key)
		}
		if held.users > 0 {
			return fmt.Errorf("%v is freed while %d landblocks draw it", change.Key, held.users)
		}
		delete(l.assets, change.Key)
		l.count(held.Resources, -1)
	case Land:
		l.land = change.Art != nil
	case Put:
		if change.Block == nil {
			return errors.New("a Put has no landblock")
		}
		needs := change.Block.Needs()
		for _, ref := range needs {
			if _, ok := l.assets[ref.Key]; !ok {
				return fmt.Errorf("landblock %v is shown before the upload of %v", change.Block.ID, ref.Key)
			}
		}
		l.use(l.blocks[change.Block.ID], -1)
		l.use(needs, 1)
		l.blocks[change.Block.ID] = needs
	case Drop:
		needs, ok := l.blocks[change.ID]
		if !ok {
			return fmt.Errorf("landblock %v is dropped but not shown", change.ID)
		}
		l.use(needs, -1)
		delete(l.blocks, change.ID)
	}
	return nil
}

func (l *Ledger) upload(u Upload) error {
	if _, ok := l.assets[u.Key]; ok || BuiltIn(u.Key) {
		return fmt.Errorf("%v is uploaded twice", u.Key)
	}
	held := u.Resources()
	l.assets[u.Key] = entry{Resources: held}
	l.count(held, 1)
	return nil
}

func (l *Ledger) count(r Resources, sign int) {
	l.resources.Meshes += sign * r.Meshes
	l.resources.Textures += sign * r.Textures
	l.resources.Bytes += sign * r.Bytes
}

func (l *Ledger) use(refs []asset.Ref, sign int) {
	for _, ref := range refs {
		held := l.assets[ref.Key]
		held.users += sign
		l.assets[ref.Key] = held
	}
}

// Undo returns the changes that release all that is held, in a fixed order.
func (l *Ledger) Undo() []Apply {
	var changes []Apply
	for _, block := range slices.Sorted(maps.Keys(l.blocks)) {
		changes = append(changes, Drop{block})
	}
	if l.land {
		changes = append(changes, Land{})
	}
	for _, key := range slices.SortedFunc(maps.Keys(l.assets), asset.Key.Compare) {
		changes = append(changes, Free{key})
	}
	return changes
}
