package message

import (
	"cmp"
	"fmt"

	"acdream/content/id"
	"acdream/content/rules"
)

// SetCombatMode asks for a mode. The server may put it off or undo it, and says what holds in rules.IntCombatMode.
type SetCombatMode struct{ Mode rules.CombatMode }

func (m *SetCombatMode) layout(c *coder) { u32(c, &m.Mode) }

// MeleeAttack begins a series of blows, which an AttackDone with a Notice ends.
type MeleeAttack struct {
	Target id.Object
	Height rules.Height
	Power  float32 // from 0 to 1
}

func (m *MeleeAttack) layout(c *coder) {
	u32(c, &m.Target)
	u32(c, &m.Height)
	f32(c, &m.Power)
}

// MissileAttack is the same for shots and throws. Its Power is their accuracy.
type MissileAttack MeleeAttack

func (m *MissileAttack) layout(c *coder) { (*MeleeAttack)(m).layout(c) }

// CancelAttack ends the series after the blow that is under way.
type CancelAttack struct{}

func (*CancelAttack) layout(*coder) {}

// AttackDone follows each blow. With no Notice the server will repeat it. ACE ends
// every series with NoticeCancelled, which therefore has no words.
type AttackDone struct{ Notice Notice }

func (m *AttackDone) layout(c *coder) { u32(c, &m.Notice) }

func (m *AttackDone) Line() string { return m.Notice.line("") }

// AttackRepeats comes as the server begins a blow that it repeats by itself.
type AttackRepeats struct{}

func (*AttackRepeats) layout(*coder) {}

// AskHealth asks for a creature's TargetHealth, now and as it changes. Zero ends that.
type AskHealth struct{ Object id.Object }

func (m *AskHealth) layout(c *coder) { u32(c, &m.Object) }

// TargetHealth is the share of its health that a creature has left.
type TargetHealth struct {
	Object id.Object
	Share  float32
}

func (m *TargetHealth) layout(c *coder) {
	u32(c, &m.Object)
	f32(c, &m.Share)
}

// Blow is a hit, whoever dealt it.
type Blow struct {
	Name     string // of the other side
	Kind     rules.Damage
	Share    float64 // of the victim's whole health
	Amount   uint32
	Critical bool
	Manner   int64 // flags
}

func (m *Blow) head(c *coder) {
	text(c, &m.Name)
	u32(c, &m.Kind)
	f64(c, &m.Share)
	u32(c, &m.Amount)
}

func (m *Blow) tail(c *coder) {
	flag(c, &m.Critical)
	i64(c, &m.Manner)
}

// remarks words what was special about it.
func (m *Blow) remarks() (words string) {
	if m.Critical {
		words = "Critical hit! "
	}
	for bit, remark := range [...]string{"A critical hit is turned aside. ", "Reckless! ", "Sneak attack! ", "Overpowering! "} {
		if m.Manner>>bit&1 != 0 {
			words += remark
		}
	}
	return words
}

// Harm words the damage.
func (m *Blow) Harm() string {
	return fmt.Sprintf("%d %s damage", m.Amount, cmp.Or(m.Kind.String(), "plain"))
}

// HitDealt is a blow of the player's that did not kill.
type HitDealt struct{ Blow }

func (m *HitDealt) layout(c *coder) {
	m.head(c)
	m.tail(c)
}

func (m *HitDealt) Line() string {
	return m.remarks() + "You hit " + m.Name + " for " + m.Harm() + "."
}

// HitTaken is a blow to the player.
type HitTaken struct {
	Blow
	Part uint32 // of the body
}

func (m *HitTaken) layout(c *coder) {
	m.head(c)
	u32(c, &m.Part)
	m.tail(c)
}

func (m *HitTaken) Line() string {
	parts, where := [...]string{"head", "chest", "belly", "upper arm", "forearm", "hand", "thigh", "shin", "foot"}, "you"
	if m.Part < uint32(len(parts)) {
		where = "your " + parts[m.Part]
	}
	return m.remarks() + m.Name + " hits " + where + " for " + m.Harm() + "."
}

type (
	// Missed is a blow of the player's that was evaded.
	Missed struct{ Name string }
	// Evaded is a blow that the player evaded.
	Evaded struct{ Name string }
	// Killed takes the place of the HitDealt that kills.
	Killed struct{ Text string }
)

func (m *Missed) layout(c *coder) { text(c, &m.Name) }
func (m *Evaded) layout(c *coder) { text(c, &m.Name) }
func (m *Killed) layout(c *coder) { text(c, &m.Text) }

func (m *Missed) Line() string { return m.Name + " evades your attack." }
func (m *Evaded) Line() string { return "You evade " + m.Name + "." }
func (m *Killed) Line() string { return m.Text }
