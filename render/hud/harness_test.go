package hud

import (
	"image"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"acdream/actors/command"
	"acdream/actors/view"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/patch"
	"acdream/content/place"
	"acdream/render/input"
	"acdream/render/panels"
	"acdream/render/scene"
	"acdream/render/screens"
	"acdream/render/settings"
)

const (
	home   id.Landblock = 0xA9B4
	baker  id.Object    = 0x80000001
	portal id.Object    = 0x80000002
)

// player drives a HUD as a window would, with a frame after each thing that they do.
type player struct {
	testing.TB
	*HUD
	view      panels.Frame
	clipboard string
	asked     []panels.Request
}

// newPlayer stands facing north, with a baker ahead and a portal behind the baker.
func newPlayer(t testing.TB) *player {
	p := &player{TB: t}
	p.HUD = New(settings.Default().Preferences, func() string { return p.clipboard })
	thing := func(guid id.Object, name string, kind view.ThingKind, north float32) view.Thing {
		at := geom.V(96, north, 0)
		return view.Thing{GUID: guid, Name: name, Kind: kind, From: at, To: at, Height: 2, Radius: 0.5, InSight: true}
	}
	vital := view.Vital{Current: 20, Max: 30}
	p.view = panels.Frame{
		Size: image.Pt(1280, 720), Density: 1, Now: time.Minute,
		Scene: &scene.Frame{Origin: home, Camera: scene.Camera{Motion: scene.Still(geom.At(geom.V(96, 96, 1))), FOV: 60}},
		Game: view.Filled(view.View{
			Inventory:  &view.Inventory{Packs: make([]view.Pack, 1)},
			Player:     &view.Player{Online: true, Position: place.Outdoors(home, geom.At(geom.V(96, 96, 0))), Viewpoint: command.Chase},
			Character:  &view.Character{Name: "Alice", Health: vital, Stamina: vital, Mana: vital, Sheet: &view.Sheet{}},
			Targets:    &view.Targets{Things: []view.Thing{thing(baker, "Baker", view.Person, 101), thing(portal, "Portal", view.Portal, 110)}},
			Landblocks: &view.Landblocks{Center: home, Side: 17, Blocks: make([]view.BlockState, 17*17)},
		}),
	}
	p.do()
	return p
}

func (p *player) do(events ...input.Event) {
	p.asked = append(p.asked, p.Handle(events)...)
	p.view.Now += 16 * time.Millisecond
	p.Draw(p.view)
}

func (p *player) show(s screens.Screen) {
	p.Show(s)
	p.do()
}

func down(key input.Key) input.Event { return input.Event{Kind: input.KeyDown, Key: key} }
func up(key input.Key) input.Event   { return input.Event{Kind: input.KeyUp, Key: key} }

func (p *player) press(keys ...input.Key) {
	for _, key := range keys {
		p.do(down(key), up(key))
	}
}

// typeIn presses each letter's key too, as a keyboard does. All falls into one frame.
func (p *player) typeIn(text string) {
	var events []input.Event
	for _, r := range text {
		key, _ := input.ParseKey(string(r))
		events = append(events, down(key), input.Event{Kind: input.Text, Rune: r}, up(key))
	}
	p.do(events...)
}

func (p *player) say(line string) {
	p.press(input.KeyEnter)
	p.typeIn(line)
	p.press(input.KeyEnter)
}

func (p *player) clickAt(at image.Point) {
	e := input.Event{Kind: input.ButtonDown, Button: input.LeftButton, X: float32(at.X), Y: float32(at.Y)}
	release := e
	release.Kind = input.ButtonUp
	p.do(e, release)
}

func (p *player) find(label string) image.Point {
	p.Helper()
	at, ok := p.Locate(label)
	if !ok {
		p.Fatalf("there is no %q", label)
	}
	return at
}

func (p *player) clickOn(label string) {
	p.Helper()
	p.clickAt(p.find(label))
}

func (p *player) drag(from, to image.Point) {
	at := func(kind input.Kind, at image.Point) input.Event {
		return input.Event{Kind: kind, Button: input.LeftButton, X: float32(at.X), Y: float32(at.Y)}
	}
	p.do(at(input.ButtonDown, from))
	p.do(at(input.MouseMove, from.Add(to).Div(2)))
	p.do(at(input.MouseMove, to), at(input.ButtonUp, to))
}

func (p *player) open(window command.Panel) {
	p.context.Ask(panels.Open{Window: window})
	p.do()
}

func (p *player) isOpen(window command.Panel) bool { return p.layers.windows.named(window).isOpen() }

// hasAsked checks all that was asked for since the last call.
func (p *player) hasAsked(want ...panels.Request) {
	p.Helper()
	if diff := cmp.Diff(want, p.asked, cmp.Comparer(func(a, b screens.Screen) bool { return a == b }), cmpopts.EquateComparable(&patch.Set{})); diff != "" {
		p.Errorf("requests (-want +got):\n%s", diff)
	}
	p.asked = nil
}
