package panels

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"acdream/actors/command"
	"acdream/actors/view"
	"acdream/content/rules"
	"acdream/render/ui"
)

// spellbook lists the spells that the character knows, by school, level and name, and says what one takes.
type spellbook struct {
	filter spellFilter
	search ui.Field
	list   ui.List
	prose  prose

	listed spellFilter
	found  []*view.Spell
}

// spellFilter is what a list was made from. A school or a level of zero is all of them.
type spellFilter struct {
	school, level int
	words         string
	magic         *view.Magic
}

var levelNames = [...]string{"All", "I", "II", "III", "IV", "V", "VI", "VII", "VIII"}

func (*spellbook) Spec(c *Context) Spec {
	size := ui.Point{X: 540, Y: 330}
	return Spec{Name: command.SpellPanel, Unavailable: !c.HasCharacter(), WindowSpec: ui.WindowSpec{Title: "Spellbook", Size: size, Least: ui.Point{X: size.X, Y: 240}, At: c.Corner(size, 0.3, 0.5)}}
}

func (p *spellbook) Layout(c *Context, room ui.Rect) {
	if !c.HasCharacter() {
		return
	}
	u := c.UI
	u.Tabs(room.CutTop(lowRow), &p.filter.school, "All", "War", "Life", "Item", "Creature", "Void")
	room.CutTop(ui.RowGap)
	row := room.CutTop(lowRow)
	p.filter.level = (p.filter.level + len(levelNames) + u.Stepper(row.CutRight(190), "Level", levelNames[p.filter.level])) % len(levelNames)
	row.CutRight(ui.RowGap)
	if u.Field(row, "Search", "Search the spells", &p.search) {
		u.Blur()
	}
	room.CutTop(ui.Gap)
	p.find(c.Game.Magic)

	detail := room.CutRight(240)
	room.CutRight(ui.Gap)
	if len(p.found) == 0 {
		u.Paragraph(&room, ui.Body, ui.Muted, "You know no such spell. Scrolls teach them.")
	}
	rows := ui.Rows{Label: "Spells", MouseOnly: true, Count: len(p.found), Height: 32, Key: func(i int) ui.ID { return ui.ID(p.found[i].ID) }}
	p.list.Layout(u, room, rows, func(i int, box ui.Rect) {
		spell := p.found[i]
		ui.Drag(u, box, draggedSpell{spell})
		u.Icon(box.CutLeft(box.H), ui.IconID(spell.Icon))
		box.CutLeft(ui.RowGap)
		u.Entry(box, spell.Name, levelNames[min(spell.Level, len(levelNames)-1)], ui.Muted)
	})
	if i, chosen := p.list.Selected(); chosen {
		p.layoutSpell(c, detail, p.found[i])
	} else {
		u.Paragraph(&detail, ui.Small, ui.Muted, "Click a spell to read it. Drag it to the spell bar, where a right click takes it off again. Casting takes a wand or a staff.")
	}
}

func (p *spellbook) find(magic *view.Magic) {
	p.filter.words, p.filter.magic = p.search.Text(), magic
	if p.filter == p.listed {
		return
	}
	p.listed, p.found = p.filter, p.found[:0]
	for i := range magic.Book {
		s := &magic.Book[i]
		if cmp.Or(rules.School(p.filter.school), s.School) == s.School && cmp.Or(p.filter.level, s.Level) == s.Level &&
			strings.Contains(strings.ToLower(s.Name), strings.ToLower(strings.TrimSpace(p.filter.words))) {
			p.found = append(p.found, s)
		}
	}
	slices.SortStableFunc(p.found, func(a, b *view.Spell) int { return cmp.Compare(a.Name, b.Name) })
}

func (p *spellbook) layoutSpell(c *Context, room ui.Rect, spell *view.Spell) {
	u, row := c.UI, room.CutBottom(lowRow)
	room.CutBottom(ui.Gap)
	switch {
	case u.Primary(row.CutLeft(70), "Cast"):
		castByHand(c, spell.ID)
	case u.Button(row.CutRight(76), "Forget"):
		c.Ask(Confirm{Words: "Forget " + spell.Name + "? You would have to learn it again.", Then: command.ForgetSpell{Spell: command.Spell{ID: spell.ID}}})
	case u.Button(row.Inset(ui.RowGap, 0), "To bar"):
		c.Ask(Tell{pinSpell{spell.ID}})
	}
	p.prose.layout(u, room, c.Game.Magic.Hash+uint64(spell.ID), func() []view.Fact {
		facts := []view.Fact{{Value: spell.Description}, {Label: "School", Value: spell.School.String()}, {Label: "Mana", Value: grouped(spell.Mana)}}
		if spell.Duration > 0 {
			facts = append(facts, view.Fact{Label: "Lasts", Value: timeLeft(spell.Duration)})
		}
		for _, part := range spell.Components {
			has := fmt.Sprintf("%d, of your %d", part.Count, part.Carried)
			if part.Carried < 0 {
				has = grouped(part.Count)
			} else if part.Carried < part.Count {
				has = "you lack it"
			}
			facts = append(facts, view.Fact{Label: part.Name, Value: has})
		}
		return facts
	})
}
