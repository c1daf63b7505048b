package panels

import (
	"cmp"
	"fmt"
	"iter"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"acdream/actors/command"
	"acdream/actors/view"
	"acdream/content/id"
	"acdream/render/ui"
)

const (
	dollWidth   = dollColumns*slotPitch - 4
	packsHeight = dollRows*slotPitch + 2*lowRow + 2*ui.Gap - 4
	// lowRow is the height of the buttons and fields of a window that the game goes on around.
	lowRow = 28
)

// packs shows what the player wears and carries.
type packs struct {
	slots
	open   id.Object // the side pack that is shown, or zero for the main one
	scroll ui.Scroll

	search   ui.Field
	searched search
	found    []id.Object

	amountField ui.Field
	selected    id.Object
	purse       ui.Memo[[3]int]
}

// search is what found was made from.
type search struct {
	words     string
	inventory *view.Inventory
}

func (*packs) Spec(c *Context) Spec {
	size := ui.Point{X: dollWidth + 14 + slotPitch + 6 + 6*slotPitch + 6, Y: packsHeight}
	return Spec{Name: command.PackPanel, Unavailable: !c.HasCharacter(), WindowSpec: ui.WindowSpec{Title: "Packs", Size: size, Least: size, At: c.Corner(size, 1, 1)}}
}

func (p *packs) Layout(c *Context, room ui.Rect) {
	if !c.HasCharacter() {
		return
	}
	p.layoutSelection(c, room.CutBottom(lowRow))
	room.CutBottom(ui.Gap)
	left := room.CutLeft(dollWidth)
	room.CutLeft(14)
	p.drawPurse(c, left.CutTop(lowRow))
	left.CutTop(ui.Gap)
	p.doll(c, left)

	if c.UI.Field(room.CutTop(lowRow), "Search", "Search all packs", &p.search) {
		c.UI.Blur()
	}
	room.CutTop(ui.Gap)
	inventory := c.Game.Inventory
	shown := p.layoutSidePacks(c, room.CutLeft(slotPitch))
	room.CutLeft(6)
	if p.search.Text() != "" {
		p.grid(c, room, &p.scroll, 0, p.find(inventory), 0)
	} else if size := inventory.Items.Get(shown.GUID); size != nil {
		p.grid(c, room, &p.scroll, shown.GUID, shown.Items, int(size.ItemRoom))
	}
}

func (p *packs) drawPurse(c *Context, box ui.Rect) {
	s := c.Game.Character.Sheet
	color := ui.Green
	if s.Burden > s.Capacity {
		color = ui.Red
	}
	c.UI.Bar(box, float32(s.Burden)/float32(max(1, s.Capacity)), color.Fade(0.5))
	c.UI.Legend(box, ui.Small, ui.Centre, ui.Ink, p.purse.Of([...]int{s.Coins, s.Burden, s.Capacity}, func(n [3]int) string {
		return fmt.Sprintf("%s pyreals  ·  burden %d%%", grouped(n[0]), 100*n[1]/max(1, n[2]))
	}))
}

// layoutSidePacks shows the main pack and the others in a column, and returns the one that is open.
func (p *packs) layoutSidePacks(c *Context, column ui.Rect) *view.Pack {
	u, inventory := c.UI, c.Game.Inventory
	main := &inventory.Packs[0]
	shown, pitch := main, min(slotPitch, (column.H-slotPitch+4)/float32(max(1, len(main.Packs))))
	box := slotAt(column, 1, 0)
	p.draw(c, box, nil)
	u.Text(box, ui.Small, ui.Centre, ui.Ink, "Main")
	if u.Spot(box, "Main") {
		p.open = 0
	}
	takeDrop(c, box, main.GUID, 0, nil)
	marked := box
	for i, guid := range main.Packs {
		box.Y += pitch
		item := inventory.Items.Get(guid)
		if p.item(c, box, item) && item.ItemRoom > 0 {
			p.open = guid
		}
		takeDrop(c, box, main.GUID, i, item)
		if guid == p.open {
			shown, marked = inventory.Pack(guid), box
		}
	}
	u.Arrow(ui.Point{X: marked.X + slotPitch, Y: marked.Middle().Y}, 90, 5, ui.Accent)
	if shown == nil {
		return &view.Pack{GUID: p.open}
	}
	return shown
}

func (p *packs) find(inventory *view.Inventory) []id.Object {
	if now := (search{p.search.Text(), inventory}); now != p.searched {
		p.searched, p.found = now, p.found[:0]
		for _, items := range [...]iter.Seq[*view.Item]{inventory.InPacks, inventory.OnBody} {
			for item := range items {
				if strings.Contains(strings.ToLower(item.Name), strings.ToLower(strings.TrimSpace(now.words))) {
					p.found = append(p.found, item.GUID)
				}
			}
		}
	}
	return p.found
}

// layoutSelection names the selected item, and offers what can be done with it.
func (p *packs) layoutSelection(c *Context, row ui.Rect) {
	u, item := c.UI, c.Game.Inventory.Items.Get(c.Game.Targets.Selected)
	if c.Game.Targets.Selected != p.selected {
		p.selected, p.amount = c.Game.Targets.Selected, 0
		p.amountField.Set("")
	}
	if item == nil || item.GUID == c.Game.Inventory.Open {
		u.Text(row, ui.Small, ui.Left, ui.Muted, "Double-click to use or wear. Drag to move, drop or give. Right-click to examine.")
		return
	}
	button := func(label string) bool {
		defer row.CutRight(ui.RowGap)
		return u.Button(row.CutRight(u.Width(ui.Body, label)+2*ui.Gap+2), label)
	}
	target := command.Target{Object: item.GUID}
	switch {
	case button("Drop"):
		c.Give(command.Drop{Target: target, Count: p.amount})
	case button("Examine"):
		c.Give(command.Examine{Target: target})
	case button("Use"):
		c.Give(command.Use{Target: target})
	case item.Stack > 1 && button("Split"):
		c.Give(command.Split{Target: target, Count: cmp.Or(p.amount, item.Count()/2)})
	case item.Stack > 1:
		p.amount = amountField(u, row.CutRight(96), "Amount", "Amount", &p.amountField)
	case item.Workmanship > 0 && button("Salvage"):
		c.Ask(Confirm{Words: "Salvage the " + item.Name + "? It will be destroyed.", Then: command.Salvage{Target: target}})
	}
	u.Text(row, ui.Strong, ui.Left, ui.Ink, item.Name)
}

// grouped writes a number with commas.
func grouped[N int | int64](n N) string { return message.NewPrinter(language.English).Sprint(n) }
