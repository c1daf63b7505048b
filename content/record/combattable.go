package record

import "acdream/content/id"

// CombatTable says which motion a body makes for each attack. Only a server uses it.
type CombatTable struct {
	ID        id.Record
	Maneuvers []Maneuver
}

// Maneuver is one row of a CombatTable.
type Maneuver struct{ Stance, Height, AttackType, LeastSkill, Motion uint32 }

func (t *CombatTable) key() *uint32 { return (*uint32)(&t.ID) }

func (t *CombatTable) layout(c *codec) {
	c.echo(t)
	counted(c, &t.Maneuvers)
}
