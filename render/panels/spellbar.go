package panels

import (
	"strconv"

	"acdream/actors/command"
	"acdream/actors/runtime/kernel"
	"acdream/actors/view"
	"acdream/content/rules"
	"acdream/render/ui"
)

// spellBar shows one of the eight bars, after the caster's own spell. In magic mode the number keys cast from it.
type spellBar struct{ bar int }

// draggedSpell is a spell under the pointer.
type draggedSpell struct{ spell *view.Spell }

func (d draggedSpell) Draw(v *ui.Canvas, pointer ui.Point) {
	v.Icon(pointer.Around(ui.IconSide, ui.IconSide), ui.IconID(d.spell.Icon))
}

// pinSpell asks that a spell go to the end of the bar that is shown.
type pinSpell struct{ spell rules.SpellID }

func (pinSpell) About() kernel.Subject { return kernel.Subject{} }

func castByHand(c *Context, which rules.SpellID) {
	c.Give(command.Cast{Spell: command.Spell{ID: which}, ByHand: true})
}

func (p *spellBar) Notify(c *Context, event kernel.Message) {
	if pin, ok := event.(pinSpell); ok {
		c.Give(command.PinSpell{Spell: command.Spell{ID: pin.spell}, Bar: p.bar + 1})
	}
}

func (p *spellBar) Perform(c *Context, given command.Command) {
	if place, ok := given.(command.Shortcut); ok && c.InGame() && !c.InDialog && c.Game.Combat.Mode == rules.Magic {
		if spells := c.Game.Magic.Bars[p.bar]; int(place) <= len(spells) {
			castByHand(c, spells[place-1])
		}
	}
}

func (p *spellBar) Layout(c *Context, room ui.Rect) {
	const places = 10
	if !c.InGame() {
		return
	}
	u, magic, mode := c.UI, c.Game.Magic, c.Game.Combat.Mode
	if mode != rules.Magic && (mode > rules.Peace || !c.IsOpen(command.SpellPanel) && !holdsCaster(c.Game.Inventory)) {
		return
	}
	bar := upperBar(c, room)
	box := slotAt(bar, places+2, 0)
	u.Tip(box, "The next of the eight spell bars. Right-click for the one before.")
	if barButton(u, box, strconv.Itoa(p.bar+1), false) {
		p.bar = (p.bar + 1) % len(magic.Bars)
	} else if u.RightClicked(box) {
		p.bar = (p.bar + len(magic.Bars) - 1) % len(magic.Bars)
	}
	if own := &magic.OfCaster; own.ID != 0 && drawSpell(c, slotAt(bar, places+2, 1), own) {
		castByHand(c, own.ID)
	}
	for i := range places {
		p.layoutPlace(c, slotAt(bar, places+2, i+2), i)
	}
}

func holdsCaster(inventory *view.Inventory) bool {
	for _, worn := range inventory.Worn {
		if item := inventory.Items.Get(worn.GUID); item != nil && item.Type&rules.ItemCaster != 0 {
			return true
		}
	}
	return false
}

func (p *spellBar) layoutPlace(c *Context, box ui.Rect, i int) {
	u, magic := c.UI, c.Game.Magic
	var spell *view.Spell
	if spells := magic.Bars[p.bar]; i < len(spells) {
		spell = magic.Find(spells[i])
	}
	switch d, dropped := ui.Drop[draggedSpell](u, box); {
	case dropped:
		c.Give(command.PinSpell{Spell: command.Spell{ID: d.spell.ID}, Bar: p.bar + 1, Place: i + 1})
	case spell == nil:
		u.Round(box, 4, ui.Well.Fade(0.9))
	case drawSpell(c, box, spell):
		castByHand(c, spell.ID)
	case u.RightClicked(box):
		c.Give(command.UnpinSpell{Spell: command.Spell{ID: spell.ID}, Bar: p.bar + 1})
	}
	if i < view.ShortcutCount && c.Game.Combat.Mode == rules.Magic {
		drawKey(c, box, i)
	}
}

// drawSpell reports whether it was clicked.
func drawSpell(c *Context, box ui.Rect, spell *view.Spell) bool {
	u := c.UI
	u.Round(box, 4, ui.Well.Fade(0.9))
	u.Icon(box.Inset(4, 4), ui.IconID(spell.Icon))
	if !u.Icons.Ready(ui.IconID(spell.Icon)) {
		u.Text(box.Inset(2, 0), ui.Small, ui.Centre, ui.Muted, spell.Name)
	}
	if spell.ID == c.Game.Magic.Casting {
		u.Outline(box, 4, ui.Accent)
	}
	u.Tip(box, spell.Name)
	return u.Spot(box, spell.Name)
}
