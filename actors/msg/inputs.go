package msg

import "acdream/actors/runtime/kernel"

// Mark flags a moment of a run, so that it is easy to find in the journal.
// World ignores it.
type Mark struct{ Note string }

func (Mark) About() kernel.Subject { return kernel.Subject{} }

// inputs lists what an edge may send beside ticks, under the name that journals store. Old
// journals hold these names and those of the fields, so neither may change. A
// new field's zero value must mean what the input meant without it.
var inputs = map[string]kernel.Message{
	"Configure":        Configure{},
	"Steer":            Steer{},
	"Look":             Look{},
	"Command":          Command{},
	"AskReport":        AskReport{},
	"Quit":             Quit{},
	"Mark":             Mark{},
	"AskCache":         AskCache{},
	"Applied":          Applied{},
	"Login":            Login{},
	"Overhear":         Overhear{},
	"Enter":            Enter{},
	"CreateCharacter":  CreateCharacter{},
	"DeleteCharacter":  DeleteCharacter{},
	"RestoreCharacter": RestoreCharacter{},
	"LogOff":           LogOff{},
	"Datagram":         Datagram{},
	"EndOfCapture":     EndOfCapture{},
	"Permit":           Permit{},
	"AskCensus":        AskCensus{},
	"Act":              Act{},
	"Transmit":         Transmit{},
}
