package record

import "acdream/content/id"

// PhysicsScript is a timed list of effects.
type PhysicsScript struct {
	ID    id.PhysicsScript
	Steps []ScriptStep // in the order of the file, which in retail files is by time
}

// ScriptStep is a hook and when it fires.
type ScriptStep struct {
	Time float64 // seconds from the start
	Hook Hook
}

// ReadPhysicsScript reads and decodes a PhysicsScript.
func ReadPhysicsScript(src Source, which id.PhysicsScript) (*PhysicsScript, error) {
	return loadAsset[PhysicsScript](src, KindPhysicsScript, which.Record())
}

func (p *PhysicsScript) key() *uint32 { return (*uint32)(&p.ID) }

func (p *PhysicsScript) layout(c *codec) {
	c.echo(p)
	for step := range eachCounted(c, &p.Steps, 16) {
		field(c, &step.Time)
		step.Hook.layout(c)
	}
}
