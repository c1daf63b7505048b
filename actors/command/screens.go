package command

var screenRows = []Row{
	{Command: PackPanel, By: Screens, Label: "Packs", Keys: []KeyName{"I"}},
	{Command: SheetPanel, By: Screens, Label: "Character", Keys: []KeyName{"F8"}},
	{Command: SpellPanel, By: Screens, Label: "Spellbook", Keys: []KeyName{"K", "F5"}},
	{Command: PeoplePanel, By: Screens, Label: "People", Keys: []KeyName{"P", "F4"}},
	{Command: MapPanel, By: Screens, Label: "Map", Keys: []KeyName{"M"}},
	{Command: ControlsPanel, By: Screens, Label: "Controls", Keys: []KeyName{"F1"}},
	{Command: OverlayPanel, By: Screens, Label: "Developer's overlay", Keys: []KeyName{"F3"}},
	{Command: FullScreen{}, By: Screens, Label: "Full screen", Keys: []KeyName{"F11"}},
	{Command: Help{}, By: Screens, Slashed: true, Example: "help", Help: "list the commands", Aliases: []string{"?"}},
}

// Panel opens the panel of that name, or closes it.
type Panel Verb

// The panels that have a key.
const (
	PackPanel     Panel = "packs"
	SheetPanel    Panel = "character"
	SpellPanel    Panel = "spellbook"
	PeoplePanel   Panel = "people"
	MapPanel      Panel = "map"
	ControlsPanel Panel = "controls"
	OverlayPanel  Panel = "overlay"
)

// FullScreen changes between a window and the whole screen.
type FullScreen struct{}

// Help lists in the chat the commands that can be typed.
type Help struct{}

func (p Panel) Verb() Verb    { return Verb(p) }
func (FullScreen) Verb() Verb { return "full_screen" }
func (Help) Verb() Verb       { return "help" }
