package command

import (
	"errors"
	"fmt"
	"strconv"

	"acdream/content/id"
	"acdream/content/rules"
)

var itemRows = []Row{
	{Command: Pickup{}, Label: "Pick up what is selected", Keys: []KeyName{"G"}, Example: "pickup Apple", Help: "take a thing from the ground, or from the open container", Aliases: []string{"take"}, parse: withTarget(func(t Target) Command { return Pickup{t} })},
	{Command: Drop{}, Label: "Drop what is selected", Example: "drop Apple", Help: "put a thing on the ground", parse: withTarget(func(t Target) Command { return Drop{Target: t} })},
	{Command: Loot{}, Example: "loot Chest", Help: "open a chest or a corpse, and take all that is in it", parse: withTarget(func(t Target) Command { return Loot{t} })},
	{Command: Wield{}, Example: "wield Sword", Help: "wear or hold a thing, and take off what is in the way", Aliases: []string{"wear"}, parse: withTarget(func(t Target) Command { return Wield{Target: t} })},
	{Command: Unwield{}, Example: "unwield Sword", Help: "take a thing off", parse: withTarget(func(t Target) Command { return Unwield{t} })},
	{Command: Put{}, Example: "put Apple in Sack", Help: "move a thing to a pack, to the open container, to the main pack, or onto a stack", parse: withTarget(func(t Target) Command { return Put{Target: t} })},
	{Command: Split{}, Example: "split 5 Arrow", Help: "make a new stack of that many", parse: withCount(true, func(n int, name string) Command { return Split{Target{Name: name}, n} })},
	{Command: Give{}, Example: "give Apple to Baker", Help: "hand a thing over", parse: withTarget(func(t Target) Command { return Give{Target: t} })},
	{Command: Buy{}, Example: "buy 5 Arrow", Help: "buy from the vendor that you have used", parse: withCount(false, func(n int, name string) Command { return Buy{Target{Name: name}, n} })},
	{Command: Sell{}, Example: "sell Sword", Help: "sell a thing, or a whole stack, to that vendor", parse: withTarget(func(t Target) Command { return Sell{t} })},
	{Command: Salvage{}, Example: "salvage Sword", Help: "break a thing down to its material, with a tool that you carry", parse: withTarget(func(t Target) Command { return Salvage{t} })},
	{Command: Close{}, Example: "close", Help: "close the open container, shop and book"},
	{Command: SetShortcut{}, Example: "shortcut 1 Sword", Help: "put a thing on the shortcut bar; with no name, empty that place", parse: parseShortcut},
	{Command: Shortcut(1), By: Screens, Label: "Shortcut 1", Keys: []KeyName{"1"}},
	{Command: Shortcut(2), By: Screens, Label: "Shortcut 2", Keys: []KeyName{"2"}},
	{Command: Shortcut(3), By: Screens, Label: "Shortcut 3", Keys: []KeyName{"3"}},
	{Command: Shortcut(4), By: Screens, Label: "Shortcut 4", Keys: []KeyName{"4"}},
	{Command: Shortcut(5), By: Screens, Label: "Shortcut 5", Keys: []KeyName{"5"}},
	{Command: Shortcut(6), By: Screens, Label: "Shortcut 6", Keys: []KeyName{"6"}},
	{Command: Shortcut(7), By: Screens, Label: "Shortcut 7", Keys: []KeyName{"7"}},
	{Command: Shortcut(8), By: Screens, Label: "Shortcut 8", Keys: []KeyName{"8"}},
	{Command: Shortcut(9), By: Screens, Label: "Shortcut 9", Keys: []KeyName{"9"}},
}

// In each of these a Count of zero means the whole stack.
type (
	// Pickup takes an item into the packs, onto a stack of its kind if one has room.
	Pickup struct{ Target }
	// Drop puts an item on the ground.
	Drop struct {
		Target
		Count int
	}
	// Loot opens a container, and picks up all that is in it.
	Loot struct{ Target }
	// Wield puts an item on, at one of Slots if it fits there.
	Wield struct {
		Target
		Slots rules.Slots
	}
	// Unwield takes an item off.
	Unwield struct{ Target }
	// Put moves an item into a container, at a slot, or onto a stack. With no Into, the Name is two, with "in" between them.
	Put struct {
		Target
		Into        id.Object
		Slot, Count int
	}
	// Split makes a new stack.
	Split struct {
		Target
		Count int
	}
	// Give hands an item over. With no To, the Name is two, with "to" between them.
	Give struct {
		Target
		To    id.Object
		Count int
	}
	// Buy buys a ware. A Count of zero is one, or the whole of a stack that another player has sold.
	Buy struct {
		Target
		Count int
	}
	// Sell sells an item.
	Sell struct{ Target }
	// Salvage destroys an item for its material.
	Salvage struct{ Target }
	// Close closes a container, a shop or a book: that Object, or with none all three.
	Close struct{ Object id.Object }
	// SetShortcut fills a Place of the shortcut bar, from 1. With the zero Target it empties it.
	SetShortcut struct {
		Target
		Place int
	}
	// Shortcut uses what is in that place of the bar, from 1.
	Shortcut int
)

func (Pickup) Verb() Verb      { return "pickup" }
func (Drop) Verb() Verb        { return "drop" }
func (Loot) Verb() Verb        { return "loot" }
func (Wield) Verb() Verb       { return "wield" }
func (Unwield) Verb() Verb     { return "unwield" }
func (Put) Verb() Verb         { return "put" }
func (Split) Verb() Verb       { return "split" }
func (Give) Verb() Verb        { return "give" }
func (Buy) Verb() Verb         { return "buy" }
func (Sell) Verb() Verb        { return "sell" }
func (Salvage) Verb() Verb     { return "salvage" }
func (Close) Verb() Verb       { return "close" }
func (SetShortcut) Verb() Verb { return "shortcut" }
func (s Shortcut) Verb() Verb {
	return [...]Verb{"shortcut_1", "shortcut_2", "shortcut_3", "shortcut_4", "shortcut_5", "shortcut_6", "shortcut_7", "shortcut_8", "shortcut_9"}[s-1]
}

// MaxCount is the most of anything that one command may name.
const MaxCount = 100_000

// withCount returns the parser of a number and a name. If the number may be left out, it is then zero.
func withCount(needsCount bool, build func(count int, name string) Command) func(string) (Command, error) {
	return func(text string) (Command, error) {
		count, name, err := cutNumber(text)
		switch {
		case errors.Is(err, strconv.ErrSyntax) && !needsCount:
			return build(0, text), needed(text)
		case err != nil:
			word, _ := cutWord(text)
			return nil, fmt.Errorf("%.40q is not a number from 1 to %d", word, MaxCount)
		}
		return build(count, name), needed(name)
	}
}

// cutNumber takes a number from 1 to MaxCount off the front of a text.
func cutNumber(text string) (n int, rest string, err error) {
	word, rest := cutWord(text)
	n, err = strconv.Atoi(word)
	if err == nil && (n < 1 || n > MaxCount) {
		err = strconv.ErrRange
	}
	return n, rest, err
}

func parseShortcut(text string) (Command, error) {
	word, name := cutWord(text)
	place, err := strconv.Atoi(word)
	if err != nil || place < 1 || place > 9 {
		return nil, fmt.Errorf("%.40q is not a place from 1 to 9", word)
	}
	return SetShortcut{Target{Name: name}, place}, nil
}
