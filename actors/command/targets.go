package command

import "acdream/content/id"

var targetRows = []Row{
	{
		Command: Use{}, Label: "Use what is selected", Keys: []KeyName{"R"},
		Example: "use Door", Help: "use the nearest object of that name",
		parse: withText(func(name string) Command { return Use{Target{Name: name}} }),
	},
	{
		Command: Select{}, Example: "select Baker", Help: "select the nearest object of that name",
		parse: withText(func(name string) Command { return Select{Target{Name: name}} }),
	},
	{Command: SelectNext{}, By: Screens, Label: "Select the next in view", Keys: []KeyName{"Tab"}},
}

// Target is an object: the one with that guid, or else the nearest of that name, or else the selection.
type Target struct {
	Object id.Object
	Name   string
}

// Use uses an object, and walks up to it first if the server says so.
type Use struct{ Target }

// Select makes an object the selection. With the zero Target it selects nothing.
type Select struct{ Target }

// SelectNext selects the next thing that is on the screen.
type SelectNext struct{}

func (Use) Verb() Verb        { return "use" }
func (Select) Verb() Verb     { return "select" }
func (SelectNext) Verb() Verb { return "select_next" }
