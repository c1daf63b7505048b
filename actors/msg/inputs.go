package msg

import (
	"iter"
	"maps"
	"reflect"
)

// Mark flags a moment of a run, so that it is easy to find in the journal.
// World ignores it.
type Mark struct{ Note string }

func (Mark) About() Subject { return Subject{} }

// inputs lists what an edge may send, under the name that journals store. Old
// journals hold these names and those of the fields, so neither may change. A
// new field's zero value must mean what the input meant without it.
var inputs = map[string]Message{
	"Tick":         Tick{},
	"Configure":    Configure{},
	"Steer":        Steer{},
	"Look":         Look{},
	"Command":      Command{},
	"AskReport":    AskReport{},
	"Quit":         Quit{},
	"Mark":         Mark{},
	"AskCache":     AskCache{},
	"Applied":      Applied{},
	"Login":        Login{},
	"Overhear":     Overhear{},
	"Enter":        Enter{},
	"LogOff":       LogOff{},
	"Datagram":     Datagram{},
	"EndOfCapture": EndOfCapture{},
	"Permit":       Permit{},
	"AskCensus":    AskCensus{},
}

var inputNames = func() map[reflect.Type]string {
	names := map[reflect.Type]string{}
	for name, m := range inputs {
		names[reflect.TypeOf(m)] = name
	}
	return names
}()

// Inputs yields the stored name and the zero value of every input, in no order.
func Inputs() iter.Seq2[string, Message] { return maps.All(inputs) }

// InputName returns the name that m is stored under, if an edge may send it.
func InputName(m Message) (string, bool) {
	name, ok := inputNames[reflect.TypeOf(m)]
	return name, ok
}

// InputNamed returns the zero value of the input that is stored under name.
func InputNamed(name string) (Message, bool) {
	m, ok := inputs[name]
	return m, ok
}
