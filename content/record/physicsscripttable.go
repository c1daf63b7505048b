package record

import (
	"slices"

	"acdream/content/id"
)

// PhysicsScriptTable picks a script for an event that the server names.
type PhysicsScriptTable struct {
	ID     id.PhysicsScriptTable
	Events []ScriptEvent
}

// ScriptEvent is the scripts for one event, weakest first.
type ScriptEvent struct {
	Event   uint32
	Choices []ScriptChoice
}

// ScriptChoice is the script for intensities up to a bound.
type ScriptChoice struct {
	UpTo   float32
	Script id.PhysicsScript
}

// Script returns the script for an event of some intensity, or zero.
func (p *PhysicsScriptTable) Script(event uint32, intensity float32) id.PhysicsScript {
	if i := slices.IndexFunc(p.Events, func(e ScriptEvent) bool { return e.Event == event }); i >= 0 {
		for _, choice := range p.Events[i].Choices {
			if intensity <= choice.UpTo {
				return choice.Script
			}
		}
	}
	return 0
}

// ReadPhysicsScriptTable reads and decodes a PhysicsScriptTable.
func ReadPhysicsScriptTable(src Source, which id.PhysicsScriptTable) (*PhysicsScriptTable, error) {
	return loadAsset[PhysicsScriptTable](src, KindPhysicsScriptTable, which.Record())
}

func (p *PhysicsScriptTable) key() *uint32 { return (*uint32)(&p.ID) }

func (p *PhysicsScriptTable) layout(c *codec) {
	c.echo(p)
	for event := range eachCounted(c, &p.Events, 8) {
		field(c, &event.Event)
		counted(c, &event.Choices)
	}
}
