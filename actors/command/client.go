package command

import (
	"strings"

	"acdream/net/message"
)

var clientRows = []Row{
	{
		Command: Mark{}, By: Client, Label: "Mark this moment", Keys: []KeyName{"F9"},
		Example: "mark it fell through", Help: "mark this moment in the journal", parse: parseMark,
	},
	{Command: Screenshot{}, By: Client, Label: "Screenshot", Keys: []KeyName{"F12"}},
	{Command: Shot{}, By: Client, Slashed: true, Example: "shot door.png", Help: "save a picture", parse: withFile(func(name string) Command { return Shot{name} })},
	{Command: Report{}, By: Client, Slashed: true, Example: "report here.json", Help: "save a report", parse: withFile(func(name string) Command { return Report{name} })},
	{Command: LogOff{}, By: Client},
	{Command: ChangeWorld{}, By: Client},
	{Command: Quit{}, By: Client, Example: "quit", Help: "log off and end"},
}

// Mark flags this moment in the journal.
type Mark struct{ Note string }

// Screenshot saves the window, panels and all, in the player's folder of pictures.
type Screenshot struct{}

// Shot saves a picture of the world in the file that Text names. World gets it
// first, and ends it once it has drawn a frame that is up to date.
type Shot struct{ Text string }

// Report saves a report in the file that Text names.
type Report struct{ Text string }

// LogOff leaves the world for the character list.
type LogOff struct{}

// ChangeWorld ends the run, and offers the choice of game files again.
type ChangeWorld struct{}

// Quit logs off and ends the program.
type Quit struct{}

func (Mark) Verb() Verb        { return "mark" }
func (Screenshot) Verb() Verb  { return "screenshot" }
func (Shot) Verb() Verb        { return "shot" }
func (Report) Verb() Verb      { return "report" }
func (LogOff) Verb() Verb      { return "log_off" }
func (ChangeWorld) Verb() Verb { return "change_world" }
func (Quit) Verb() Verb        { return "quit" }

// Saver is a command that writes a file.
type Saver interface {
	Command
	// File returns the file's name, and the ending that such a file has.
	File() (name, ending string)
}

func (s Shot) File() (name, ending string)   { return s.Text, ".png" }
func (r Report) File() (name, ending string) { return r.Text, ".json" }

func parseMark(note string) (Command, error) {
	if message.HoldsPassword("/mark " + note) {
		return nil, ErrPassword
	}
	return Mark{note}, nil
}

func withFile(build func(name string) Command) func(string) (Command, error) {
	return func(text string) (Command, error) { return withText(build)(strings.TrimSpace(strings.Trim(text, `"`))) }
}
