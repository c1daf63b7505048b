package screens

import (
	"cmp"
	"fmt"
	"slices"

	"acdream/content/record"
	"acdream/content/rules"
	"acdream/content/text"
	"acdream/render/ui"
)

// choice is one row of a Creation. It has a step or a slide.
type choice struct {
	label, text, tip string
	step             func(by int)

	slide func(to float64)
	value float64
	over  ui.Range
}

// layout reports whether the player has changed it.
func (r *choice) layout(u *ui.UI, box ui.Rect) bool {
	u.Tip(box, r.tip)
	if r.slide != nil {
		value := r.value
		moved := u.Slider(box, r.label, r.text, &value, r.over)
		if moved {
			r.slide(value)
		}
		return moved
	}
	by := u.Stepper(box, r.label, r.text)
	if by != 0 {
		r.step(by)
	}
	return by != 0
}

// among is a choice from a list, which goes round. at may be -1, for none of them.
func among[T any](label string, list []T, at int, name func(T) string, choose func(i int)) []choice {
	if len(list) == 0 {
		return nil
	}
	at = max(0, at)
	return []choice{{label: label, text: text.Plain(name(list[at])), step: func(by int) { choose((at + by + len(list)) % len(list)) }}}
}

// numbered is a choice from a list whose items have no names.
func numbered(label string, count int, index *uint32) []choice {
	return among(label, make([]struct{}, count), int(*index), func(struct{}) string { return fmt.Sprintf("%d of %d", *index+1, count) }, func(i int) { *index = uint32(i) })
}

func shade(label string, value *float64) []choice {
	return []choice{{label: label, value: *value, over: ui.Range{Most: 1, Step: 0.05}, slide: func(to float64) { *value = to }}}
}

func (s *Creation) who(*record.Sex) []choice {
	t, d := s.Tables, &s.draft
	all, h := t.CharGen.Heritages, t.Heritage(d.Heritage)
	towns := t.Towns(h)
	return slices.Concat(
		among("Heritage", all, slices.IndexFunc(all, func(o record.Heritage) bool { return o.ID == h.ID }), func(h record.Heritage) string { return h.Name }, func(i int) { s.setHeritage(&all[i]) }),
		among("Sex", h.Sexes, slices.IndexFunc(h.Sexes, func(o record.Sex) bool { return o.ID == d.Sex }), func(sex record.Sex) string { return sex.Name }, func(i int) { d.SetSex(&h.Sexes[i]) }),
		among("Template", h.Templates, int(d.Template), func(m record.Template) string { return m.Name }, func(i int) { t.UseTemplate(d, i) }),
		among("Town", towns, slices.Index(towns, d.Town), func(town uint32) string { return t.CharGen.Towns[town].Name }, func(i int) { d.Town = towns[i] }),
	)
}

// setHeritage keeps the player's other choices, if they suit the new heritage.
func (s *Creation) setHeritage(h *record.Heritage) {
	kept, fresh := s.draft, s.Tables.NewDraft(h)
	kept.Heritage, kept.Town = h.ID, fresh.Town
	s.draft = fresh
	if s.Tables.Check(&kept) == nil {
		s.draft = kept
	}
}

func (s *Creation) face(body *record.Sex) []choice {
	l := &s.draft.Looks
	return slices.Concat(
		shade("Skin", &l.SkinShade), numbered("Hair", len(body.HairStyles), &l.HairStyle), numbered("Hair colour", len(body.HairColours), &l.HairColour),
		shade("Hair shade", &l.HairShade), numbered("Eyes", len(body.Eyes), &l.Eyes), numbered("Eye colour", len(body.EyeColours), &l.EyeColour),
		numbered("Nose", len(body.Noses), &l.Nose), numbered("Mouth", len(body.Mouths), &l.Mouth),
	)
}

func (s *Creation) clothes(body *record.Sex) (rows []choice) {
	for i, garments := range rules.Wardrobe(body) {
		label, worn, colours := [...]string{"Headgear", "Shirt", "Trousers", "Footwear"}[i], &s.draft.Looks.Clothes[i], body.ClothingColours
		var none uint32 // how many choices come before the garments; NoHat is one less than zero
		if i == 0 {
			garments, none = slices.Concat([]record.Garment{{Name: "None"}}, garments), 1
		}
		rows = append(rows, among(label, garments, int(worn.Style+none), func(g record.Garment) string { return g.Name }, func(i int) { worn.Style = uint32(i) - none })...)
		if worn.Style != rules.NoHat && len(garments) > 0 {
			at := slices.Index(colours, worn.Colour)
			name := func(uint32) string { return fmt.Sprintf("%d of %d", at+1, len(colours)) }
			rows = slices.Concat(rows, among("   colour", colours, at, name, func(i int) { worn.Colour = colours[i] }), shade("   shade", &worn.Shade))
		}
	}
	return rows
}

// attributes lets each go as high as the points that are left allow.
func (s *Creation) attributes(*record.Sex) (rows []choice) {
	left, _ := s.Tables.Credits(&s.draft)
	for i, value := range s.draft.Attributes {
		rows = append(rows, choice{
			label: (rules.Strength + rules.AttributeID(i)).String(), text: fmt.Sprint(value), value: float64(value),
			over:  ui.Range{Least: rules.LeastAttribute, Most: rules.MostAttribute, Step: 1},
			slide: func(to float64) { s.draft.Attributes[i] = min(uint32(to), value+uint32(max(0, left))) },
		})
	}
	return rows
}

func (s *Creation) skills(*record.Sex) (rows []choice) {
	t, d := s.Tables, &s.draft
	h, stats := t.Heritage(d.Heritage), t.Stats(d)
	_, left := t.Credits(d)
	for _, row := range slices.SortedFunc(slices.Values(t.Skills), func(x, y record.Skill) int { return cmp.Compare(x.Name, y.Name) }) {
		which := rules.SkillID(row.ID)
		if which >= rules.SkillCount || row.InCreation == 0 {
			continue
		}
		degree := max(d.Skills[which], rules.Untrained)
		more := func(to rules.Training) int { return t.SkillCost(h, which, to) - t.SkillCost(h, which, degree) }
		words := fmt.Sprint([...]string{"Untrained", "Trained", "Specialised"}[degree-1], " ", t.Skill(&stats, which).Base)
		if degree < rules.Specialised && more(degree+1) <= int(h.SkillCredits) {
			words += fmt.Sprintf("  ·  next %d", more(degree+1))
		}
		rows = append(rows, choice{label: text.Plain(row.Name), text: words, tip: text.Plain(row.Description), step: func(by int) {
			if to := rules.Training(int(degree) + by); to >= rules.Untrained && to <= rules.Specialised && more(to) <= max(0, left) {
				d.Skills[which] = to
			}
		}})
	}
	return rows
}
