// Package msg is the vocabulary of the game's actors: their addresses, and every
// message that passes between them.
//
// A message is a value that is never changed after it is sent. It holds no map,
// function or channel, because a journal takes its digest. Large content is
// passed as a pointer to a struct with a Hash field, which stands for it there.
package msg

import (
	"reflect"
	"strings"

	"acdream/actors/runtime/kernel"
	"acdream/content/id"
)

// Vocabulary is what the runtime is told of this package.
var Vocabulary = kernel.Vocabulary{
	Inputs:      inputs,
	Fatal:       Control,
	AddressName: AddressName,
	SubjectText: subjectText,
	OutcomeName: func(outcome uint8) string { return Outcome(outcome).String() },
	Detail:      detail,
}

// At returns the subject of a message about one landblock.
func At(block id.Landblock) kernel.Subject {
	return kernel.Subject{Place: uint16(block), HasPlace: true}
}

// Of returns the subject of a message about one object.
func Of(object id.Object) kernel.Subject { return kernel.Subject{Thing: uint32(object)} }

// objectAt returns the subject of a message about an object in a cell, which may be zero.
func objectAt(object id.Object, cell id.Cell) kernel.Subject {
	return kernel.Subject{Place: uint16(cell.Landblock()), HasPlace: cell != 0, Thing: uint32(object)}
}

// LandblockOf returns the landblock that a subject names, if it names one.
func LandblockOf(s kernel.Subject) (id.Landblock, bool) { return id.Landblock(s.Place), s.HasPlace }

// ObjectOf returns the object that a subject names, or zero.
func ObjectOf(s kernel.Subject) id.Object { return id.Object(s.Thing) }

func subjectText(s kernel.Subject) string {
	var parts []string
	if object := ObjectOf(s); object != 0 {
		parts = append(parts, "object "+object.String())
	}
	if block, ok := LandblockOf(s); ok {
		parts = append(parts, "landblock "+block.String())
	}
	return strings.Join(parts, "  ")
}

// detail names what a message carries: the CreateObject in a FromServer, or the LandblockJob in a Request.
func detail(m kernel.Message) string {
	var carried reflect.Type
	switch m := m.(type) {
	case Command:
		return string(m.Command.Verb())
	case Act:
		return string(m.Kind)
	case FromServer:
		carried = reflect.TypeOf(m.Message)
	case ToServer:
		carried = reflect.TypeOf(m.Message)
	case Apply:
		carried = reflect.TypeOf(m.Change)
	case Cancel:
		carried = reflect.TypeOf(m.Job)
	case Request:
		carried = reflect.TypeOf(m.Job)
	case Answer:
		carried = reflect.TypeOf(m.Job)
	case Work:
		carried = reflect.TypeOf(m.Job)
	case Worked:
		carried = reflect.TypeOf(m.Job)
	}
	if carried == nil {
		return ""
	}
	if carried.Kind() == reflect.Pointer {
		carried = carried.Elem()
	}
	return carried.Name()
}
