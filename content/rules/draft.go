package rules

import (
	"errors"
	"fmt"
	"regexp"
	"slices"

	"acdream/content/record"
)

// The bounds of a new character.
const (
	LeastAttribute, MostAttribute = 10, 100
	// SkillCount is how many skills a Draft has, for all the ids that there have ever been.
	SkillCount = 55
	MaxName    = 32
)

// Draft is a character that has yet to be made.
type Draft struct {
	Name           string
	Heritage, Sex  uint32 // by id
	Template, Town uint32 // by index
	Attributes     [6]uint32
	Skills         [SkillCount]Training // zero for an id that the SkillTable lacks
	Looks          Looks
}

// ErrNoCharGen means DATs with which no character can be made.
var ErrNoCharGen = errors.New("these DATs have no table of heritages, so no character can be made with them")

// Heritage returns a heritage by its id, or nil.
func (t *Tables) Heritage(which uint32) *record.Heritage {
	if i := slices.IndexFunc(t.CharGen.Heritages, func(h record.Heritage) bool { return h.ID == which }); i >= 0 {
		return &t.CharGen.Heritages[i]
	}
	return nil
}

// Body returns a draft's sex, or nil.
func (t *Tables) Body(d *Draft) *record.Sex {
	if h := t.Heritage(d.Heritage); h != nil {
		if i := slices.IndexFunc(h.Sexes, func(s record.Sex) bool { return s.ID == d.Sex }); i >= 0 {
			return &h.Sexes[i]
		}
	}
	return nil
}

// NewDraft returns a nameless character of a heritage: of its first sex and home town, and of its first template that has skills.
func (t *Tables) NewDraft(h *record.Heritage) Draft {
	d := Draft{Heritage: h.ID}
	if towns := t.Towns(h); len(towns) > 0 {
		d.Town = towns[0]
	}
	if len(h.Sexes) > 0 {
		d.SetSex(&h.Sexes[0])
	}
	t.UseTemplate(&d, max(0, slices.IndexFunc(h.Templates, func(t record.Template) bool { return len(t.Trained)+len(t.Specialised) > 0 })))
	return d
}

// SetSex gives a draft the plainest looks of a sex.
func (d *Draft) SetSex(sex *record.Sex) { d.Sex, d.Looks = sex.ID, plainLooks(sex) }

// Towns returns those in which a heritage may start, its own first.
func (t *Tables) Towns(h *record.Heritage) (towns []uint32) {
	for _, town := range slices.Concat(h.HomeTowns, h.OtherTowns) {
		if town >= 0 && int(town) < len(t.CharGen.Towns) && !slices.Contains(towns, uint32(town)) {
			towns = append(towns, uint32(town))
		}
	}
	return towns
}

// UseTemplate sets a draft's attributes and skills. A skill that costs nothing is trained.
func (t *Tables) UseTemplate(d *Draft, index int) {
	h := t.Heritage(d.Heritage)
	if h == nil || index >= len(h.Templates) {
		return
	}
	m := &h.Templates[index]
	d.Template, d.Attributes, d.Skills = uint32(index), [...]uint32{m.Strength, m.Endurance, m.Quickness, m.Coordination, m.Focus, m.Self}, [SkillCount]Training{}
	for _, row := range t.Skills {
		switch which := SkillID(row.ID); {
		case which >= SkillCount:
		case slices.Contains(m.Specialised, row.ID):
			d.Skills[which] = Specialised
		case slices.Contains(m.Trained, row.ID), t.SkillCost(h, which, Trained) == 0:
			d.Skills[which] = Trained
		default:
			d.Skills[which] = Untrained
		}
	}
}

// SkillCost returns the credits that a degree of a skill takes from a new character.
func (t *Tables) SkillCost(h *record.Heritage, which SkillID, degree Training) int {
	var trained, specialised int
	if i := slices.IndexFunc(h.SkillCosts, func(c record.SkillCost) bool { return SkillID(c.Skill) == which }); i >= 0 {
		trained, specialised = int(h.SkillCosts[i].Train), int(h.SkillCosts[i].Train)+int(h.SkillCosts[i].Specialise)
	} else if row := t.SkillRow(which); row != nil {
		trained, specialised = int(row.TrainedCost), int(row.SpecialisedCost)
	}
	return [...]int{Trained: trained, Specialised: specialised}[min(degree, Specialised)]
}

// Credits returns what a draft has left for attributes and for skills. Either is negative if too much is spent.
func (t *Tables) Credits(d *Draft) (attributes, skills int) {
	h := t.Heritage(d.Heritage)
	if h == nil {
		return 0, 0
	}
	attributes, skills = int(h.AttributeCredits), int(h.SkillCredits)
	for _, value := range d.Attributes {
		attributes -= int(value)
	}
	for which, degree := range d.Skills {
		skills -= t.SkillCost(h, SkillID(which), degree)
	}
	return attributes, skills
}

var namePattern = regexp.MustCompile(`^[A-Za-z]+([ '-][A-Za-z]+)*$`)

// CheckName says in words why the game would not take a name.
func CheckName(name string) error {
	switch {
	case name == "":
		return errors.New("the character needs a name")
	case len([]rune(name)) > MaxName:
		return fmt.Errorf("a name may have at most %d letters", MaxName)
	case !namePattern.MatchString(name):
		return errors.New("a name is the letters A to Z, with single spaces, hyphens or apostrophes between them")
	}
	return nil
}

// Check says in words why a server would refuse a draft, whatever its name.
func (t *Tables) Check(d *Draft) error {
	h, body := t.Heritage(d.Heritage), t.Body(d)
	attributes, skills := t.Credits(d)
	switch {
	case len(t.CharGen.Heritages) == 0:
		return ErrNoCharGen
	case body == nil || int(d.Template) >= len(h.Templates) || int(d.Town) >= len(t.CharGen.Towns) || !d.Looks.fit(body):
		return errors.New("the DATs have no such heritage, sex, template, town or looks")
	case slices.Min(d.Attributes[:]) < LeastAttribute || slices.Max(d.Attributes[:]) > MostAttribute:
		return fmt.Errorf("each attribute must be from %d to %d", LeastAttribute, MostAttribute)
	case attributes < 0:
		return fmt.Errorf("the attributes take %d points more than there are", -attributes)
	case skills < 0:
		return fmt.Errorf("the skills take %d credits more than there are", -skills)
	}
	for which, degree := range d.Skills {
		if degree > Specialised || degree != 0 && t.SkillRow(SkillID(which)) == nil {
			return fmt.Errorf("the DATs have no skill %d of degree %d", which, degree)
		}
	}
	return nil
}

// Stats returns the numbers with which a character that has passed Check begins.
func (t *Tables) Stats(d *Draft) Stats {
	const trainedRanks, specialisedStart = 5, 10
	_, credits := t.Credits(d)
	s := Stats{Ints: []Int{{IntLevel, 1}, {IntSkillCredits, int32(credits)}, {IntHeritage, int32(d.Heritage)}, {IntSex, int32(d.Sex)}}}
	for i, value := range d.Attributes {
		s.Attributes[i].Start = value
	}
	for which, degree := range d.Skills {
		k := Skill{ID: SkillID(which), Training: degree}
		switch degree {
		case 0:
			continue
		case Trained:
			k.Ranks, k.Experience = trainedRanks, Ladder{totals: t.XP.Trained}.Cost(trainedRanks)
		case Specialised:
			k.Start = specialisedStart
		}
		s.Skills = append(s.Skills, k)
	}
	for _, which := range AllVitals {
		_, most := t.Vital(&s, which)
		s.SetVitalLevel(which, uint32(most.Current))
	}
	return s
}
