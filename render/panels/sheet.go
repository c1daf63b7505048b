package panels

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"time"

	"acdream/actors/command"
	"acdream/actors/view"
	"acdream/content/id"
	"acdream/content/rules"
	"acdream/render/ui"
)

// The tabs of the sheet.
const (
	attributesTab = iota
	skillsTab
	spellsTab
	optionsTab
)

// sheet shows the character's numbers and options, and spends experience and skill credits.
type sheet struct {
	tab  int
	list ui.List

	worded          *view.Sheet
	level, holdings string
	rows            [optionsTab][]sheetRow
}

type sheetRow struct {
	name, value, button string
	color               ui.Color
	icon                id.RenderSurface
	ends                time.Duration   // of an enchantment
	spend               command.Command // nil if it cannot be afforded
}

func (*sheet) Spec(c *Context) Spec {
	size, title := ui.Point{X: 440, Y: 52 + lowRow + 2*ui.Gap + 9*(lowRow+ui.RowGap)}, "Character"
	if c.HasCharacter() {
		title = c.Game.Character.Name
	}
	return Spec{Name: command.SheetPanel, Unavailable: !c.HasCharacter(), WindowSpec: ui.WindowSpec{Title: title, Size: size, Least: ui.Point{X: size.X, Y: 220}, At: c.Corner(size, 0, 0)}}
}

func (p *sheet) Layout(c *Context, room ui.Rect) {
	if !c.HasCharacter() {
		return
	}
	u, s := c.UI, c.Game.Character.Sheet
	if s != p.worded {
		p.word(s)
	}
	u.Text(room.CutTop(26), ui.Body, ui.Left, ui.Ink, p.level)
	u.Text(room.CutTop(26), ui.Body, ui.Left, ui.Accent, p.holdings)
	room.CutTop(ui.Gap)
	if u.Tabs(room.CutTop(lowRow), &p.tab, "Attributes", "Skills", "Effects", "Options") {
		p.list = ui.List{}
	}
	room.CutTop(ui.Gap)
	rows := ui.Rows{Label: "Rows", MouseOnly: true, Count: len(rules.AllOptions), Height: lowRow, Key: func(i int) ui.ID { return ui.ID(i) }}
	if p.tab == optionsTab {
		p.list.Layout(u, room, rows, func(i int, box ui.Rect) {
			option := &rules.AllOptions[i]
			if on := c.Game.Character.Options.Has(option.ID); u.Toggle(box, option.Label, &on) {
				c.Give(command.SetOption{Option: option.ID, On: on})
			}
		})
		return
	}
	if rows.Count = len(p.rows[p.tab]); rows.Count == 0 {
		u.Text(room.CutTop(lowRow), ui.Body, ui.Left, ui.Muted, "No spell is at work on you.")
	}
	p.list.Layout(u, room, rows, func(i int, box ui.Rect) { p.rows[p.tab][i].layout(c, box) })
}

func (r *sheetRow) layout(c *Context, box ui.Rect) {
	u := c.UI
	if button := box.CutRight(150); r.spend == nil {
		u.Text(button, ui.Body, ui.Centre, ui.Muted.Fade(0.6), r.button)
	} else if u.Button(button, r.button) {
		c.Give(r.spend)
	}
	box.CutRight(ui.Gap)
	if r.icon != 0 {
		u.Icon(box.CutLeft(box.H).Inset(2, 2), ui.IconID(r.icon))
		box.CutLeft(ui.RowGap)
	}
	if r.ends != 0 {
		r.value = timeLeft(r.ends - c.Scene.Time)
	}
	u.Text(box.CutRight(u.Width(ui.Body, r.value)), ui.Body, ui.Right, r.color, r.value)
	u.Text(box, ui.Body, ui.Left, ui.Ink, r.name)
}

func (p *sheet) word(s *view.Sheet) {
	p.worded, p.rows = s, [optionsTab][]sheetRow{}
	p.level = fmt.Sprintf("Level %d  ·  %s XP", s.Level, grouped(s.TotalXP))
	if s.NextXP > 0 {
		p.level += ", next at " + grouped(s.NextXP)
	}
	if s.Vitae < 1 {
		p.level += fmt.Sprintf("  ·  vitae −%.0f%%", 100*(1-s.Vitae))
	}
	p.holdings = fmt.Sprintf("%s XP to spend  ·  %d credits  ·  burden %d%%", grouped(s.UnspentXP), s.SkillCredits, 100*s.Burden/max(1, s.Capacity))
	for _, t := range slices.Concat(s.Attributes, s.Vitals) {
		p.rows[attributesTab] = append(p.rows[attributesTab], traitRow(s, t))
	}
	for _, t := range slices.SortedFunc(slices.Values(s.Skills), func(x, y view.Trait) int {
		return cmp.Or(cmp.Compare(y.Training, x.Training), cmp.Compare(x.Name, y.Name))
	}) {
		p.rows[skillsTab] = append(p.rows[skillsTab], traitRow(s, t))
	}
	for _, e := range s.Enchantments {
		row := sheetRow{name: cmp.Or(e.Name, fmt.Sprint("Spell ", e.Spell.ID)), icon: e.Icon, ends: e.Ends, color: ui.Ink}
		if e.Surpassed {
			row.button = "surpassed"
		}
		if !e.Cooldown {
			p.rows[spellsTab] = append(p.rows[spellsTab], row)
		}
	}
}

// traitRow shows the base beside a number that spells have changed.
func traitRow(s *view.Sheet, t view.Trait) sheetRow {
	row := sheetRow{name: t.Name, value: strconv.Itoa(t.Current), color: ui.Ink, icon: t.Icon}
	if t.Current != t.Base {
		row.value, row.color = fmt.Sprintf("%d (%d)", t.Current, t.Base), map[bool]ui.Color{true: ui.Green, false: ui.Warning}[t.Current > t.Base]
	}
	if t.Training == rules.Specialised {
		row.name += ", specialised"
	}
	switch {
	case t.Training == rules.Untrained:
		row.button = fmt.Sprintf("Train: %d credits", t.Cost)
		if t.Cost <= s.SkillCredits {
			row.spend = command.Train{Skill: t.ID.Skill}
		}
	case t.Cost > 0:
		row.button = "Raise: " + grouped(t.Cost) + " XP"
		if int64(t.Cost) <= s.UnspentXP {
			row.spend = command.Raise{Trait: t.ID}
		}
	}
	return row
}
