package rules

import (
	"cmp"
	"fmt"
	"slices"
)

// Trait names an attribute, a vital or a skill. One field is set.
type Trait struct {
	Attribute AttributeID
	Vital     VitalID
	Skill     SkillID
}

func (a AttributeID) String() string {
	if a < Strength || a > Self {
		return fmt.Sprint("attribute ", uint32(a))
	}
	return [...]string{"Strength", "Endurance", "Quickness", "Coordination", "Focus", "Self"}[a-Strength]
}

func (v VitalID) String() string {
	if i, ok := v.index(); ok {
		return [...]string{"Health", "Stamina", "Mana"}[i]
	}
	return fmt.Sprint("vital ", uint32(v))
}

// Name returns what a trait is called.
func (t *Tables) Name(which Trait) string {
	switch row := t.SkillRow(which.Skill); {
	case which.Attribute != 0:
		return which.Attribute.String()
	case which.Vital != 0:
		return which.Vital.String()
	case row != nil:
		return row.Name
	}
	return fmt.Sprint("skill ", uint32(which.Skill))
}

// Ladder is the total experience that each rank of a trait takes, from rank 0, and how much has gone into it.
type Ladder struct {
	totals []uint32
	Spent  uint32
}

// Ladder has no ranks for an untrained skill.
func (t *Tables) Ladder(s *Stats, which Trait) Ladder {
	if which.Attribute >= Strength && which.Attribute <= Self {
		return Ladder{t.XP.Attributes, s.Attributes[which.Attribute-Strength].Experience}
	}
	if i, ok := which.Vital.index(); ok {
		return Ladder{t.XP.Vitals, s.Vitals[i].Experience}
	}
	switch k := s.Skill(which.Skill); k.Training {
	case Trained:
		return Ladder{t.XP.Trained, k.Experience}
	case Specialised:
		return Ladder{t.XP.Specialised, k.Experience}
	}
	return Ladder{}
}

// Rank returns the rank that the experience spent has reached.
func (l Ladder) Rank() int { return reached(l.totals, l.Spent) }

func reached[T cmp.Ordered](totals []T, has T) int {
	if next := slices.IndexFunc(totals, func(total T) bool { return total > has }); next >= 0 {
		return max(0, next-1)
	}
	return max(0, len(totals)-1)
}

// Cost returns the experience for that many more ranks, or for as many as there are. It is zero at the top.
func (l Ladder) Cost(ranks int) uint32 {
	if len(l.totals) == 0 {
		return 0
	}
	return max(l.totals[min(l.Rank()+min(ranks, len(l.totals)), len(l.totals)-1)], l.Spent) - l.Spent
}

// Level returns the level that a total of experience reaches, and the total for the next, which is zero at the top.
func (t *Tables) Level(total uint64) (level int, next uint64) {
	level = max(1, reached(t.XP.Levels, total))
	if level+1 < len(t.XP.Levels) {
		next = t.XP.Levels[level+1]
	}
	return level, next
}
