package rules

import (
	"cmp"
	"fmt"
	"strings"

	"acdream/content/record"
)

// Choice is a new character in words, in any letter case. An empty one means what NewDraft gives.
type Choice struct{ Heritage, Sex, Template, Town string }

// Choose returns the nameless draft of a Choice. For a word that the tables lack, the error lists those that they have.
func (t *Tables) Choose(c Choice) (Draft, error) {
	heritages := t.CharGen.Heritages
	if len(heritages) == 0 {
		return Draft{}, ErrNoCharGen
	}
	i, err := pick("heritage", c.Heritage, heritages, func(h record.Heritage) string { return h.Name })
	h := &heritages[max(0, i)]
	d, towns := t.NewDraft(h), t.Towns(h)
	sex, errSex := pick("sex", c.Sex, h.Sexes, func(s record.Sex) string { return s.Name })
	if sex >= 0 {
		d.SetSex(&h.Sexes[sex])
	}
	template, errTemplate := pick("template", c.Template, h.Templates, func(m record.Template) string { return m.Name })
	if template >= 0 {
		t.UseTemplate(&d, template)
	}
	town, errTown := pick("town", c.Town, towns, func(town uint32) string { return t.CharGen.Towns[town].Name })
	if town >= 0 {
		d.Town = towns[town]
	}
	return d, cmp.Or(err, errSex, errTemplate, errTown, t.Check(&d))
}

// pick returns -1 for no word, and for a wrong one.
func pick[T any](what, word string, list []T, name func(T) string) (int, error) {
	var names []string
	for i, item := range list {
		if strings.EqualFold(name(item), strings.TrimSpace(word)) {
			return i, nil
		}
		names = append(names, name(item))
	}
	if word == "" {
		return -1, nil
	}
	return -1, fmt.Errorf("there is no %s %.40q: choose one of %q", what, word, names)
}
