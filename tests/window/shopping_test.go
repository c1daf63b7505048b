//go:build linux && cgo

package window

import (
	"image"
	"os"
	"slices"
	"strconv"
	"time"

	"acdream/actors/msg"
	"acdream/actors/view"
	"acdream/content/dat"
	"acdream/content/rules"
	"acdream/net/message"
	"acdream/net/server"
	"acdream/net/server/realm"
	"acdream/render/hud"
	"acdream/render/input"
	"acdream/render/panels"
	"acdream/render/scene"
	"acdream/render/screens"
	"acdream/render/settings"
)

func makeACharacterAndShop(d *desktop, dats *dat.Set) {
	r := serve(d.T, dats)
	tables, err := rules.Load(dats)
	must(d.T, err)
	d.start("--dat-dir", dats.Dir(), "--server", r.Address().String())
	d.shows(&screens.Login{})
	d.typeLine("alice")
	d.typeLine(password)

	characters, creation := &screens.Characters{Listed: []msg.Listing{{Name: "Alice"}}}, screens.NewCreation(tables)
	d.shows(characters)
	d.click(characters, "New character")
	d.shows(creation)
	d.xdotool("type", "--delay", "30", "Mara")
	d.click(creation, "Create")
	d.shows(characters)
	d.click(&screens.Characters{Listed: []msg.Listing{{Name: "Alice"}, {Name: "Mara"}}}, "Mara")
	d.showsTheWorld()

	has := func(name string, wanted func(realm.Possession) bool) func() bool {
		return func() bool {
			return slices.ContainsFunc(r.marasThings(), func(p realm.Possession) bool { return p.Name == name && wanted(p) })
		}
	}
	twin := newTwin(d, r.marasThings())
	twin.press(input.KeyI, "i")
	d.repeats("the dagger to be wielded", has("Dagger", func(p realm.Possession) bool { return p.WornAt != 0 }), func() {
		d.drag(twin.find("Dagger"), twin.find("Wield"))
	})

	d.chat("/use Smith")
	d.logs("Smith tells you")
	twin.frame.Game.Shop = &view.Shop{Vendor: 1, Rates: rules.Rates{Sells: 1.25}, Wares: []view.Ware{
		{Item: view.Item{GUID: 2, Name: "A dagger"}, Stock: message.Unlimited},
		{Item: view.Item{GUID: 3, Name: "Broad Sword", Item: rules.Item{Value: 340}}, Stock: message.Unlimited},
	}}
	twin.do()
	ware := twin.find("Broad Sword")
	twin.clickAt(ware)
	d.repeats("a sword to be bought", has("Broad Sword", func(realm.Possession) bool { return true }), func() {
		d.clickAt(ware, 1)
		d.clickAt(twin.find("Buy for 425"), 1)
	})
	d.chat("/quit")
	d.endsCleanly()
}

func comeBack(d *desktop) {
	var items []int
	for _, line := range []string{"/split 1 Bread", "/examine Bread"} {
		d.start("--skip-start")
		d.showsTheWorld()
		d.chat(line)
		d.chat("/examine Dagger")
		d.logs("Workmanship")
		items = append(items, len(d.report().Character.Items))
		must(d.T, d.client.Process.Signal(os.Interrupt))
		d.endsCleanly()
	}
	const kit = 6
	if !slices.Equal(items, []int{kit + 1, kit + 1}) {
		d.Errorf("the player had %v items", items)
	}
}

func (r practice) marasThings() (all []realm.Possession) {
	must(r.T, r.Do(func(s *server.Server) { all, _ = s.Realm.Possessions("Mara") }))
	return all
}

// repeats does something again every few seconds, because the window that it is meant for may not have opened yet.
func (d *desktop) repeats(what string, done func() bool, do func()) {
	d.Helper()
	var last time.Time
	d.until(what, func() bool {
		finished := done()
		if !finished && time.Since(last) > 3*time.Second {
			do()
			last = time.Now()
		}
		return finished
	})
}

func (d *desktop) drag(from, to image.Point) {
	move := func(at image.Point) []string { return []string{"mousemove", strconv.Itoa(at.X), strconv.Itoa(at.Y)} }
	d.xdotool(slices.Concat(move(from), []string{"mousedown", "1"}, move(from.Add(to).Div(2)), move(to), []string{"mouseup", "1"})...)
}

// twin lays out here what the client shows, to learn where its widgets are.
type twin struct {
	*desktop
	hud   *hud.HUD
	frame panels.Frame
}

func newTwin(d *desktop, things []realm.Possession) *twin {
	self := things[0].Holder
	inventory := &view.Inventory{Packs: []view.Pack{{GUID: self}}}
	inventory.Items.Set(self, &view.Item{GUID: self, Item: rules.Item{ItemRoom: 102}})
	for _, p := range things {
		inventory.Packs[0].Items = append(inventory.Packs[0].Items, p.ID)
		inventory.Items.Set(p.ID, &view.Item{GUID: p.ID, Name: p.Name})
	}
	return &twin{d, hud.New(settings.Default().Preferences, nil), panels.Frame{Size: size, Scene: &scene.Frame{}, Game: view.Filled(view.View{
		Player: &view.Player{Online: true}, Character: &view.Character{Name: "Mara", Sheet: &view.Sheet{}}, Inventory: inventory,
	})}}
}

func (t *twin) do(events ...input.Event) {
	t.hud.Draw(t.frame)
	t.hud.Handle(events)
	t.hud.Draw(t.frame)
}

// press is for both the twin and the client.
func (t *twin) press(key input.Key, name string) {
	t.desktop.press(name)
	t.do(input.Event{Kind: input.KeyDown, Key: key}, input.Event{Kind: input.KeyUp, Key: key})
}

func (t *twin) clickAt(at image.Point) {
	down := input.Event{Kind: input.ButtonDown, Button: input.LeftButton, X: float32(at.X), Y: float32(at.Y)}
	up := down
	up.Kind = input.ButtonUp
	t.do(down, up)
}

func (t *twin) find(label string) image.Point {
	t.Helper()
	at, ok := t.hud.Locate(label)
	if !ok {
		t.Fatalf("there is no %q", label)
	}
	return at
}
