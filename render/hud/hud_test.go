package hud

import (
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"acdream/actors/command"
	"acdream/actors/msg"
	"acdream/actors/view"
	"acdream/net/message"
	"acdream/net/serverlist"
	"acdream/net/udp"
	"acdream/render/chart"
	"acdream/render/input"
	"acdream/render/panels"
	"acdream/render/screens"
	"acdream/render/settings"
	"acdream/render/ui"
	"acdream/tests/worlds"
)

func says(text string) panels.Run { return panels.Run{Command: command.Say{Text: text}} }

func TestTheKeyboardReachesEveryCharacter(t *testing.T) {
	p := newPlayer(t)
	screen := &screens.Characters{Last: "I"}
	for _, name := range strings.Fields("A B C D E F G H I J K") {
		screen.Listed = append(screen.Listed, msg.Listing{Name: name})
	}
	p.show(screen)
	for _, step := range []struct {
		key   input.Key
		times int
		want  string
	}{{input.KeyArrowDown, 0, "I"}, {input.KeyArrowDown, 2, "K"}, {input.KeyArrowUp, 10, "A"}} {
		p.press(slices.Repeat([]input.Key{step.key}, step.times)...)
		p.press(input.KeyEnter)
		p.hasAsked(screens.Answer{To: screen, Choice: screens.Accept, Text: step.want})
	}
}

func TestTheFirstStartOffersTheBuiltInWorldOnEnter(t *testing.T) {
	p, start := newPlayer(t), &screens.Start{Found: []string{"/games/ac"}}
	p.show(start)
	p.press(input.KeyEnter)
	p.clickOn("Asheron's Call")
	p.press(input.KeyTab, input.KeySpace)
	p.hasAsked(screens.Answer{To: start, Choice: screens.Accept}, screens.Answer{To: start, Choice: screens.Accept, Text: "/games/ac"}, screens.Answer{To: start, Choice: screens.Browse})

	bake := &screens.Progress{Title: "Baking", Done: 1, Total: 3}
	p.show(bake)
	p.press(input.KeyEnter)
	p.hasAsked()
	p.clickOn("Cancel")
	p.hasAsked(screens.Answer{To: bake, Choice: screens.Back})
}

func TestKeysTypedAtTheLoginReachOnlyItsAnswer(t *testing.T) {
	p := newPlayer(t)
	login := &screens.Login{Account: "alice", Servers: []serverlist.Server{{Name: "Home", Address: udp.Address{Host: "127.0.0.1", Port: 9050}}}}
	p.show(login)
	p.clickOn("Home")
	p.typeIn("wasd qfm")
	p.hasAsked()
	p.press(input.KeyEnter)
	p.hasAsked(screens.Answer{To: login, Choice: screens.Accept, Text: "127.0.0.1:9050", Account: "alice", Password: "wasd qfm"})

	// Any password of that length looks the same.
	before := slices.Clone(p.Draw(p.view).Vertices)
	p.do(input.Event{Kind: input.KeyDown, Key: input.KeyA, Mods: input.Control})
	p.typeIn("iiiiiiii")
	if !slices.Equal(p.Draw(p.view).Vertices, before) {
		t.Error("the password shows")
	}

	p.clickOn("Server")
	p.typeIn("/x")
	p.press(input.KeyEnter)
	if p.hasAsked(); !strings.Contains(login.Problem, "no usable port") {
		t.Errorf("a bad address gives %q", login.Problem)
	}
}

func TestTheJumpKeyChargesUntilItIsLetGo(t *testing.T) {
	p := newPlayer(t)
	steers := func(s msg.Steer) panels.Request { return panels.Input{Message: s} }
	p.do(down(input.KeySpace))
	p.hasAsked(steers(msg.Steer{Up: 1, Jump: true}))
	before := p.Draw(p.view).Version
	if p.view.Game.Player.JumpCharge = 0.5; p.Draw(p.view).Version == before {
		t.Error("no bar shows the charge")
	}
	p.do(up(input.KeySpace))
	p.hasAsked(panels.Run{Command: command.Jump{Charged: true}}, steers(msg.Steer{}))

	p.do(down(input.KeySpace))
	p.do(input.Event{Kind: input.FocusLost}, up(input.KeySpace))
	p.hasAsked(steers(msg.Steer{Up: 1, Jump: true}), steers(msg.Steer{}))
}

func TestChat(t *testing.T) {
	p := newPlayer(t)
	p.say("walk with me")
	p.say("@who")
	p.say("/t Baker, hello")
	p.typeIn("/LOC")
	p.press(input.KeyEnter)
	p.say("/mark here")
	p.say("/quit")
	p.hasAsked(says("walk with me"), says("@who"), panels.Run{Command: command.Tell{Name: "Baker", Text: "hello"}},
		panels.Run{Command: command.Loc{}}, panels.Run{Command: command.Mark{Note: "here"}}, panels.Run{Command: command.Quit{}})

	p.press(input.KeyEnter, input.KeyArrowUp, input.KeyArrowUp, input.KeyArrowUp, input.KeyArrowUp, input.KeyArrowUp, input.KeyEnter)
	p.hasAsked(says("@who"))

	p.clipboard = "one\r\n/quit\x1b"
	p.press(input.KeyEnter)
	p.typeIn("é!")
	p.press(input.KeyArrowLeft, input.KeyBackspace)
	p.do(input.Event{Kind: input.KeyDown, Key: input.KeyV, Mods: input.Control})
	p.press(input.KeyEnter)
	p.hasAsked(says("one  /quit!"))
}

func TestNoKeySticks(t *testing.T) {
	for name, interrupt := range map[string]func(*player){
		"focus": func(p *player) { p.do(input.Event{Kind: input.FocusLost}) },
		"chat":  func(p *player) { p.do(down(input.KeyEnter), up(input.KeyW)) },
		"menu":  func(p *player) { p.do(down(input.KeyEscape), up(input.KeyW)) },
		"map":   func(p *player) { p.do(down(input.KeyM), up(input.KeyW)); p.asked = slices.Delete(p.asked, 1, 2) }, // less its DrawChart
		"login": func(p *player) { p.show(&screens.Login{}) },
	} {
		t.Run(name, func(t *testing.T) {
			p := newPlayer(t)
			p.do(down(input.KeyW))
			interrupt(p)
			p.hasAsked(panels.Input{Message: msg.Steer{Forward: 1}}, panels.Input{Message: msg.Steer{}})
		})
	}
}

func TestSelectAndUse(t *testing.T) {
	p, middle := newPlayer(t), image.Pt(640, 360)
	theBaker, thePortal := command.Target{Object: baker, Name: "Baker"}, command.Target{Object: portal, Name: "Portal"}
	p.clickAt(middle)
	p.hasAsked(panels.Run{Command: command.Select{Target: theBaker}})
	p.view.Game.Targets.Selected = baker
	p.view.Now += time.Second
	p.do()
	p.clickAt(middle)
	p.hasAsked()
	p.clickAt(middle)
	p.press(input.KeyTab, input.KeyR)
	p.hasAsked(panels.Run{Command: command.Use{Target: theBaker}}, panels.Run{Command: command.Select{Target: thePortal}}, panels.Run{Command: command.Use{}})
	p.clickAt(image.Pt(900, 360))
	p.hasAsked(panels.Run{Command: command.Select{}})
}

func TestSettingsAndKeysApplyAtOnce(t *testing.T) {
	p, want := newPlayer(t), settings.Default().Preferences
	p.press(input.KeyEscape)
	p.clickOn("Settings")
	p.press(input.KeyArrowRight)
	want.Display.Radius++
	p.hasAsked(panels.Prefer{Preferences: want})
	p.clickOn("Field of view")
	want.Display.FOV = 75
	p.hasAsked(panels.Prefer{Preferences: want})
	p.clickOn("Invert the mouse")
	want.Mouse.InvertY = true
	p.hasAsked(panels.Prefer{Preferences: want})

	p.clickOn("Keys…")
	p.clickOn("Run forward")
	p.press(input.KeyM)
	p.hasAsked() // M is the map's, so it asks first
	p.clickOn("Move it")
	for _, next := range []command.Panel{panels.Settings, panels.Menu} {
		if p.press(input.KeyEscape); !p.isOpen(next) {
			t.Errorf("Escape did not go back to %s", next)
		}
	}
	p.press(input.KeyEscape)
	want.Keys = want.Keys.With(command.HoldForward.Verb(), input.KeyM, input.KeyW, input.KeyArrowUp)
	p.do(down(input.KeyM), input.Event{Kind: input.ButtonDown, Button: input.RightButton}, input.Event{Kind: input.MouseMove, DY: 10})
	p.hasAsked(panels.Prefer{Preferences: want}, panels.Input{Message: msg.Steer{Forward: 1}}, panels.Input{Message: msg.Look{Pitch: 2}})
}

func TestAChordAndAMouseButtonCanBeBound(t *testing.T) {
	p := newPlayer(t)
	chord := input.Event{Kind: input.KeyDown, Key: input.KeyW, Mods: input.Control}
	p.press(input.KeyF1)
	for _, keys := range [][]input.Event{{down(input.KeyLeftControl), chord, up(input.KeyW), up(input.KeyLeftControl)}, {down(input.KeyButton4)}} {
		p.clickOn("Use what is selected")
		p.do(keys...)
	}
	p.press(input.KeyEscape)
	if got := p.context.KeyNames("use"); got != "R, Button4, Control+W" {
		t.Errorf("its keys are %s", got)
	}
	p.asked = nil
	p.do(chord, up(input.KeyW), down(input.KeyButton4))
	p.do(input.Event{Kind: input.KeyDown, Key: input.KeyW, Mods: input.Shift})
	p.hasAsked(panels.Run{Command: command.Use{}}, panels.Run{Command: command.Use{}}, panels.Input{Message: msg.Steer{Forward: 1}})
}

func TestTheCameraOrbitsWithoutTurningTheBody(t *testing.T) {
	p := newPlayer(t)
	p.do(down(input.KeyMiddleButton), input.Event{Kind: input.MouseMove, DX: 100})
	p.hasAsked(panels.Input{Message: msg.Steer{Orbiting: true}}, panels.Input{Message: msg.Look{Orbit: 20}})
}

func TestGraphicsApplyAtOnce(t *testing.T) {
	p, want := newPlayer(t), settings.Default().Preferences
	p.open(panels.Settings)
	p.do()
	p.clickOn("Graphics…")
	for _, change := range []func(*settings.Graphics){
		func(g *settings.Graphics) { g.AntiAliasing = 1 },
		func(g *settings.Graphics) { g.Anisotropy = 1 },
		func(g *settings.Graphics) { g.Shadows = settings.SwitchChoices[1] },
		func(g *settings.Graphics) { g.RenderScale = 1.05 },
	} {
		p.press(input.KeyArrowRight, input.KeyArrowDown)
		change(&want.Graphics)
		p.hasAsked(panels.Prefer{Preferences: want})
	}
	p.clickOn("Reset")
	p.hasAsked(panels.Prefer{Preferences: settings.Default().Preferences})
}

func TestAReplayTakesOnlySeeks(t *testing.T) {
	p := newPlayer(t)
	p.Timeline = &panels.Timeline{Length: 100 * time.Second, Marks: []panels.Mark{{At: 50200 * time.Millisecond}}}
	p.do(down(input.KeyW))
	p.press(input.KeyEnter, input.KeyF9, input.KeyM, input.KeyF)
	p.clickOn("Timeline")
	p.hasAsked(panels.Seek{To: 50200 * time.Millisecond})
}

// scenes brings up each thing that the HUD can show.
var scenes = map[string]func(*player){
	"world":    func(p *player) { p.press(input.KeyTab) },
	"chat":     func(p *player) { p.say("/help"); p.typeIn("/tell Zoë, hello") },
	"overlay":  func(p *player) { p.press(input.KeyF3); p.Notify(panels.Gauges{Mailboxes: make([]panels.Mailbox, 7)}) },
	"menu":     func(p *player) { p.press(input.KeyEscape) },
	"settings": func(p *player) { p.open(panels.Settings) },
	"graphics": func(p *player) { p.open("graphics") },
	"controls": func(p *player) { p.press(input.KeyF1) },
	"map": func(p *player) {
		p.press(input.KeyM)
		drawn, err := chart.Draw(p.Context(), worlds.Conformance(p).DATs)
		p.Notify(panels.Chart{Chart: drawn, Err: err})
	},
	"icon": func(p *player) {
		p.selectIcon()
		p.Notify(panels.Icons{Loaded: []ui.Icon{ui.NewIcon(bakersIcon, image.NewGray(image.Rect(0, 0, 32, 32)))}})
	},
	"tooltip": func(p *player) {
		p.open(panels.Settings)
		at := p.find("Field of view")
		p.do(input.Event{Kind: input.MouseMove, X: float32(at.X), Y: float32(at.Y)})
		p.view.Now += ui.TipDelay
	},
	"portal":   func(p *player) { p.view.Scene.InPortalSpace = true },
	"timeline": func(p *player) { p.Timeline = &panels.Timeline{Length: time.Minute, Marks: make([]panels.Mark, 2)} },
	"start": func(p *player) {
		p.show(&screens.Start{Found: []string{"a", "b", "c"}, Problem: ui.Sentence(strings.Repeat("no good ", 99))})
	},
	"folders":  func(p *player) { p.show(&screens.Folders{Names: make([]string, 99), HoldsGame: true, Problem: "No."}) },
	"progress": func(p *player) { p.show(&screens.Progress{Title: "Baking", Done: 1, Total: 3}) },
	"login":    func(p *player) { p.show(&screens.Login{Servers: make([]serverlist.Server, 40), Problem: "No."}) },
	"packs":    func(p *player) { p.carry(100); p.open(command.PackPanel) },
	"sheet":    func(p *player) { p.open(command.SheetPanel) },
	"shop": func(p *player) {
		p.carry(3)
		p.view.Game.Shop = &view.Shop{Vendor: baker, Name: "Baker", Wares: []view.Ware{{Item: view.Item{GUID: 9, Name: "Pie"}, Stock: message.Unlimited}}}
		p.do() // it asks to be opened
		p.do()
	},
	"characters": func(p *player) { p.show(&screens.Characters{Listed: make([]msg.Listing, 11)}) },
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	for name, bringUp := range scenes {
		p := newPlayer(t)
		bringUp(p)
		p.do()
		p.Draw(p.view)
		version := p.Draw(p.view).Version
		// The graph of frame times moves, and allocates nothing either.
		still := func() bool { return name == "overlay" || p.Draw(p.view).Version == version }
		if n := testing.AllocsPerRun(20, func() { p.Handle(nil); p.Draw(p.view) }); n != 0 || !still() {
			t.Errorf("%s: %v allocations a frame; still: %v", name, n, still())
		}
	}
}

func TestEveryScreenFitsItsWindow(t *testing.T) {
	for name, bringUp := range scenes {
		p := newPlayer(t)
		bringUp(p)
		prefs := p.context.Preferences()
		prefs.Display.Scale = 2
		p.adopt(prefs)
		for _, size := range []image.Point{{640, 360}, {1280, 720}, {2560, 1440}, {800, 1200}} {
			p.view.Size = size
			for _, v := range p.Draw(p.view).Vertices {
				if !(v.X >= -1 && v.Y >= -1 && v.X <= float32(size.X+1) && v.Y <= float32(size.Y+1)) {
					t.Errorf("%s at %v reaches to %v, %v", name, size, v.X, v.Y)
					break
				}
			}
		}
	}
}

// FuzzEvents does anything at all on every screen, in a window of any size.
func FuzzEvents(f *testing.F) {
	f.Add(uint16(1280), uint16(720), []byte{1, 50, 0, 4, 'a', 0, 1, 53, 0, 1, 50, 0, 1, 51, 0, 6, 128, 128})
	f.Add(uint16(1), uint16(0), []byte{1, 37, 0, 1, 52, 0, 8, 9, 9, 1, 51, 0, 1, 13, 0})
	long := make([]byte, 9000)
	for i, random := 0, rand.New(rand.NewPCG(1, 2)); i < len(long); i++ {
		long[i] = byte(random.IntN(128))
	}
	f.Add(uint16(640), uint16(384), long)
	f.Fuzz(func(t *testing.T, width, height uint16, script []byte) {
		p := newPlayer(t)
		p.view.Size = image.Pt(int(width%1400), int(height%800))
		all := []screens.Screen{nil, &screens.Start{}, &screens.Folders{Names: []string{"a"}}, &screens.Login{}, &screens.Characters{}}
		for ; len(script) >= 3; script = script[3:] {
			kind, a, b := input.Kind(script[0]%12), script[1], script[2]
			if kind == 0 {
				p.show(all[int(a)%len(all)])
				continue
			}
			p.do(input.Event{
				Kind: kind, Key: input.Key(a), Button: input.Button(1 + b%2), Mods: input.Mods(b % 16), Rune: rune(a) | rune(b)<<8,
				X: float32(a) * 5, Y: float32(b) * 3, DY: float32(int8(a)),
			})
		}
		if n := len(p.Draw(p.view).Vertices); n%3 != 0 {
			t.Errorf("%d vertices", n)
		}
	})
}
