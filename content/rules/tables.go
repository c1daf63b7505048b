package rules

import (
	"cmp"
	"errors"
	"slices"

	"github.com/zeebo/xxh3"

	"acdream/content/dat"
	"acdream/content/id"
	"acdream/content/record"
)

// Tables is one server's game, as its DATs give it. It is never changed once made.
type Tables struct {
	Vitals     [3]record.Formula // health, stamina, mana
	Skills     []record.Skill    // by id
	Spells     []record.Spell    // by id
	Components []record.Component
	// ComponentClasses gives the class of each component's item.
	ComponentClasses map[uint32]uint32
	XP               record.XPTable
	CharGen          record.CharGen
	Poses            record.PoseTable
	Titles           map[uint32]string
	Contracts        []record.Contract
	Hash             uint64
}

// Least returns the tables for DATs that have none: the retail game's formulas for the vitals, and for running and jumping.
func Least() *Tables {
	of := func(first, second AttributeID, divisor uint32) record.Formula {
		return record.Formula{FirstTimes: 1, SecondTimes: min(uint32(second), 1), Divisor: divisor, First: uint32(first), Second: uint32(second)}
	}
	return &Tables{
		Vitals: [3]record.Formula{of(Endurance, 0, 2), of(Endurance, 0, 1), of(Self, 0, 1)},
		Skills: []record.Skill{
			{ID: uint32(SkillJump), Name: "Jump", Formula: of(Strength, Coordination, 2)},
			{ID: uint32(SkillRun), Name: "Run", Formula: of(Quickness, 0, 1)},
		},
	}
}

// Load reads the tables. One that the DATs lack, or that cannot be read, stays as in Least.
// So the result is good even with an error, which joins those of the second kind.
func Load(dats record.Source) (*Tables, error) {
	t, source := Least(), &hashingSource{Source: dats}
	err := errors.Join(
		take(source, record.ReadVitalTable, func(r *record.VitalTable) { t.Vitals = [...]record.Formula{r.Health, r.Stamina, r.Mana} }),
		take(source, record.ReadSkillTable, func(r *record.SkillTable) { t.Skills = r.Skills }),
		take(source, record.ReadSpellTable, func(r *record.SpellTable) { t.Spells = r.Spells }),
		take(source, record.ReadComponentTable, func(r *record.ComponentTable) { t.Components = r.Components }),
		take(source, func(src record.Source) (*record.EnumMapper, error) {
			return record.ReadEnumMapper(src, record.ComponentMapperID)
		}, func(r *record.EnumMapper) {
			t.ComponentClasses = map[uint32]uint32{}
			for _, v := range r.Client.Values {
				t.ComponentClasses[v.Key] = v.Value
			}
		}),
		take(source, record.ReadXPTable, func(r *record.XPTable) { t.XP = *r }),
		take(source, record.ReadCharGen, func(r *record.CharGen) { t.CharGen = *r }),
		take(source, record.ReadPoseTable, func(r *record.PoseTable) { t.Poses = *r }),
		take(source, record.ReadContractTable, func(r *record.ContractTable) { t.Contracts = r.Contracts }),
		t.loadTitles(source),
	)
	slices.SortStableFunc(t.Skills, func(x, y record.Skill) int { return cmp.Compare(x.ID, y.ID) })
	slices.SortStableFunc(t.Spells, func(x, y record.Spell) int { return cmp.Compare(x.ID, y.ID) })
	slices.SortStableFunc(t.CharGen.Heritages, func(x, y record.Heritage) int { return cmp.Compare(x.ID, y.ID) })
	for _, h := range t.CharGen.Heritages {
		slices.SortStableFunc(h.Sexes, func(x, y record.Sex) int { return cmp.Compare(x.ID, y.ID) })
	}
	t.Hash = source.hash
	return t, err
}

func take[T any](source record.Source, read func(record.Source) (*T, error), keep func(*T)) error {
	r, err := read(source)
	if err == nil {
		keep(r)
	} else if !errors.Is(err, dat.ErrNotFound) {
		return err
	}
	return nil
}

type hashingSource struct {
	record.Source
	hash uint64
}

func (s *hashingSource) ReadAsset(which id.Record) (dat.Record, error) {
	stored, err := s.Source.ReadAsset(which)
	s.hash = xxh3.HashSeed(stored.Data, s.hash)
	return stored, err
}

// SkillRow returns a skill's row, or nil.
func (t *Tables) SkillRow(which SkillID) *record.Skill {
	if i, ok := slices.BinarySearchFunc(t.Skills, which, func(k record.Skill, which SkillID) int { return cmp.Compare(SkillID(k.ID), which) }); ok {
		return &t.Skills[i]
	}
	return nil
}

// SpellRow returns a spell's row, or nil.
func (t *Tables) SpellRow(which SpellID) *record.Spell {
	if i, ok := slices.BinarySearchFunc(t.Spells, which, func(s record.Spell, which SpellID) int { return cmp.Compare(s.ID, uint32(which)) }); ok {
		return &t.Spells[i]
	}
	return nil
}
