package rules

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"acdream/content/record"
)

func (t *Tables) loadTitles(source record.Source) error {
	words := map[uint32]string{}
	return errors.Join(
		take(source, func(src record.Source) (*record.StringTable, error) {
			return record.ReadStringTable(src, record.TitleWordsID)
		}, func(r *record.StringTable) {
			for _, e := range r.Entries {
				words[e.Key] = strings.Join(e.Parts, "")
			}
		}),
		take(source, func(src record.Source) (*record.EnumNames, error) {
			return record.ReadEnumNames(src, record.TitleKeysID)
		}, func(r *record.EnumNames) {
			t.Titles = map[uint32]string{}
			for _, n := range r.Names {
				t.Titles[n.Key] = words[record.TextHash([]byte(n.Name))]
			}
		}),
	)
}

// Title returns a title's words, or its number if the DATs have none.
func (t *Tables) Title(which uint32) string {
	if words := t.Titles[which]; words != "" {
		return words
	}
	return fmt.Sprintf("Title %d", which)
}

// Contract does the same for a contract.
func (t *Tables) Contract(which uint32) record.Contract {
	if i := slices.IndexFunc(t.Contracts, func(c record.Contract) bool { return c.ID == which }); i >= 0 {
		return t.Contracts[i]
	}
	return record.Contract{ID: which, Name: fmt.Sprintf("Contract %d", which)}
}
