package command

import (
	"strconv"

	"acdream/content/id"
)

var targetRows = []Row{
	{
		Command: Use{}, Label: "Use what is selected", Keys: []KeyName{"R"},
		Example: "use Door", Help: "use the nearest object of that name, or one that you carry; also: use Key on Chest",
		parse: withTarget(func(t Target) Command { return Use{Target: t} }),
	},
	{
		Command: Select{}, Example: "select Baker", Help: "select the nearest object of that name",
		parse: withTarget(func(t Target) Command { return Select{t} }),
	},
	{
		Command: Examine{}, Label: "Examine what is selected", Keys: []KeyName{"E"},
		Example: "examine Baker", Help: "look closely at a thing, a creature or a ware",
		parse: withTarget(func(t Target) Command { return Examine{t} }),
	},
	{Command: SelectNext{}, By: Screens, Label: "Select the next in view", Keys: []KeyName{"Tab"}},
}

// Target is an object: the one with that guid, or else the nearest of that name, or else the selection.
type Target struct {
	Object id.Object
	Name   string
}

func withTarget(build func(Target) Command) func(string) (Command, error) {
	return withText(func(name string) Command { return build(TargetOf(name)) })
}

// Use uses an object, and walks up to it first if the server says so. A Name may be two, with "on" between them.
// Unless it has only a Name, it does what a double click means: a loose item is picked up, and gear is put on or taken off.
type Use struct {
	Target
	On id.Object
}

// Examine asks the server about an object.
type Examine struct{ Target }

// Select makes an object the selection. With the zero Target it selects nothing.
type Select struct{ Target }

// SelectNext selects the next thing that is on the screen.
type SelectNext struct{}

func (Use) Verb() Verb        { return "use" }
func (Examine) Verb() Verb    { return "examine" }
func (Select) Verb() Verb     { return "select" }
func (SelectNext) Verb() Verb { return "select_next" }

// TargetOf takes a name, or a guid such as 0x8000001A.
func TargetOf(name string) Target {
	if guid, err := strconv.ParseUint(name, 0, 32); err == nil && len(name) == len("0x8000001A") && name[1] == 'x' {
		return Target{Object: id.Object(guid)}
	}
	return Target{Name: name}
}
