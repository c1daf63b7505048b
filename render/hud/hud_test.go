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
	"acdream/net/serverlist"
	"acdream/net/udp"
	"acdream/render/chart"
	"acdream/render/input"
	"acdream/render/settings"
	"acdream/tests/worlds"
)

func says(text string) Run { return Run{command.Say{Text: text}} }

func TestTheKeyboardReachesEveryCharacter(t *testing.T) {
	p := newPlayer(t)
	screen := &Characters{Names: strings.Fields("A B C D E F G H I J K"), Last: "I"}
	p.show(screen)
	for _, step := range []struct {
		key   input.Key
		times int
		want  string
	}{{input.KeyArrowDown, 0, "I"}, {input.KeyArrowDown, 2, "K"}, {input.KeyArrowUp, 10, "A"}} {
		p.press(slices.Repeat([]input.Key{step.key}, step.times)...)
		p.press(input.KeyEnter)
		p.hasAsked(Answer{To: screen, Choice: Accept, Text: step.want})
	}
}

func TestTheFirstStartOffersTheBuiltInWorldOnEnter(t *testing.T) {
	p, start := newPlayer(t), &Start{Found: []string{"/games/ac"}}
	p.show(start)
	p.press(input.KeyEnter)
	p.clickOn("Asheron's Call")
	p.press(input.KeyTab, input.KeySpace)
	p.hasAsked(Answer{To: start, Choice: Accept}, Answer{To: start, Choice: Accept, Text: "/games/ac"}, Answer{To: start, Choice: Browse})

	bake := &Progress{Title: "Baking", Done: 1, Total: 3}
	p.show(bake)
	p.press(input.KeyEnter)
	p.hasAsked()
	p.clickOn("Cancel")
	p.hasAsked(Answer{To: bake, Choice: Back})
}

func TestKeysTypedAtTheLoginReachOnlyItsAnswer(t *testing.T) {
	p := newPlayer(t)
	login := &Login{Account: "alice", Servers: []serverlist.Server{{Name: "Home", Address: udp.Address{Host: "127.0.0.1", Port: 9050}}}}
	p.show(login)
	p.clickOn("Home")
	p.typeIn("wasd qfm")
	p.hasAsked()
	p.press(input.KeyEnter)
	p.hasAsked(Answer{To: login, Choice: Accept, Text: "127.0.0.1:9050", Account: "alice", Password: "wasd qfm"})

	// Any password of that length looks the same.
	before := p.Draw(p.view).Version
	login.fields[passwordField].Set("iiiiiiii")
	if p.Draw(p.view).Version != before {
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
	steers := func(s msg.Steer) Request { return Input{s} }
	p.do(down(input.KeySpace))
	p.hasAsked(steers(msg.Steer{Up: 1, Jump: true}))
	before := p.Draw(p.view).Version
	if p.view.Game.Player.JumpCharge = 0.5; p.Draw(p.view).Version == before {
		t.Error("no bar shows the charge")
	}
	p.do(up(input.KeySpace))
	p.hasAsked(Run{command.Jump{Charged: true}}, steers(msg.Steer{}))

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
	p.hasAsked(says("walk with me"), says("@who"), Run{command.Tell{Name: "Baker", Text: "hello"}},
		Run{command.Loc{}}, Run{command.Mark{Note: "here"}}, Run{command.Quit{}})

	p.press(input.KeyEnter, input.KeyArrowUp, input.KeyArrowUp, input.KeyArrowUp, input.KeyArrowUp, input.KeyArrowUp, input.KeyEnter)
	p.hasAsked(says("@who"))

	p.clipboard = "one\r\n/quit\x1b"
	p.press(input.KeyEnter)
	p.typeIn("é!")
	p.press(input.KeyArrowLeft, input.KeyBackspace)
	p.do(input.Event{Kind: input.KeyDown, Key: input.KeyV, Mods: input.Control})
	p.press(input.KeyEnter)
	p.hasAsked(says("one  /quit!"))

	p.view.Game.Player.Online = false
	if p.say("/jumb"); !strings.Contains(p.lastLine(), `the nearest is "jump"`) {
		t.Errorf("a mistyped command gives %q", p.lastLine())
	}
	p.Hear(view.Heard{Channel: view.Tell, Text: "/quit\x1b[2J\n"})
	if p.do(); p.lastLine() != "/quit[2J" {
		t.Errorf("a server's line shows as %q", p.lastLine())
	}
	p.hasAsked()
}

func TestChatScrollsBackAndIsBounded(t *testing.T) {
	p := newPlayer(t)
	for i := range 3 * maxChatLines {
		p.Hear(view.Heard{Text: strings.Repeat("word ", i%50+1)})
	}
	p.press(input.KeyEnter)
	newest := p.Draw(p.view).Version
	p.press(input.KeyPageUp)
	older := p.Draw(p.view).Version
	p.Hear(view.Heard{Text: "news"})
	if now := p.Draw(p.view).Version; older == newest || now != older || len(p.chat.lines) != maxChatLines {
		t.Errorf("versions %d, %d and %d, with %d lines", newest, older, now, len(p.chat.lines))
	}
}

func TestAPasswordLineGoesNowhere(t *testing.T) {
	p := newPlayer(t)
	for _, line := range []string{"@passwd old s3cret", "/passwd old s3cret", " @ PASSWD old s3cret", "/say @passwd old s3cret", "@accountcreate bob s3cret"} {
		p.say(line)
		if p.hasAsked(); len(p.chat.history) > 0 || p.chat.field.Text() != "" || strings.Contains(p.lastLine(), "s3cret") {
			t.Errorf("after %q the history is %q, and the chat says %q", line, p.chat.history, p.lastLine())
		}
	}
}

func TestNoKeySticks(t *testing.T) {
	for name, interrupt := range map[string]func(*player){
		"focus": func(p *player) { p.do(input.Event{Kind: input.FocusLost}) },
		"chat":  func(p *player) { p.do(down(input.KeyEnter), up(input.KeyW)) },
		"menu":  func(p *player) { p.do(down(input.KeyEscape), up(input.KeyW)) },
		"map":   func(p *player) { p.atlas.asked = true; p.do(down(input.KeyM), up(input.KeyW)) },
		"login": func(p *player) { p.show(&Login{}) },
	} {
		t.Run(name, func(t *testing.T) {
			p := newPlayer(t)
			p.do(down(input.KeyW))
			interrupt(p)
			p.hasAsked(Input{msg.Steer{Forward: 1}}, Input{msg.Steer{}})
		})
	}
}

func TestSelectAndUse(t *testing.T) {
	p, middle := newPlayer(t), image.Pt(640, 360)
	theBaker, thePortal := command.Target{Object: baker, Name: "Baker"}, command.Target{Object: portal, Name: "Portal"}
	p.clickAt(middle)
	p.hasAsked(Run{command.Select{Target: theBaker}})
	p.view.Game.Targets.Selected = baker
	p.view.Now += time.Second
	p.do()
	p.clickAt(middle)
	p.hasAsked()
	p.clickAt(middle)
	p.press(input.KeyTab, input.KeyR)
	p.hasAsked(Run{command.Use{Target: theBaker}}, Run{command.Select{Target: thePortal}}, Run{command.Use{}})
	p.clickAt(image.Pt(900, 360))
	p.hasAsked(Run{command.Select{}})
}

func TestANameBehindAWallIsNotDrawn(t *testing.T) {
	p := newPlayer(t)
	before := len(p.world.plates)
	hidden := &view.Targets{Things: slices.Clone(p.view.Game.Targets.Things)}
	hidden.Things[0].Screened = true
	game := *p.view.Game
	game.Targets, p.view.Game = hidden, &game
	if p.do(); before != 2 || len(p.world.plates) != 1 {
		t.Errorf("%d names are drawn, and then %d", before, len(p.world.plates))
	}
}

func TestTheMapTeleportsOnlyOffline(t *testing.T) {
	p, mapMiddle := newPlayer(t), image.Pt(640, 370) // the title is taller than the footer
	p.press(input.KeyM)
	p.hasAsked(DrawChart{})
	p.SetChart(chart.Draw(t.Context(), worlds.Conformance(t).DATs))
	p.clickAt(mapMiddle)
	p.hasAsked()
	p.view.Game.Player.Online = false
	p.clickAt(mapMiddle)
	if len(p.asked) != 1 || p.panel != noPanel {
		t.Fatalf("asked for %v", p.asked)
	}
	middle := p.atlas.part.Middle()
	want := p.atlas.chart.Position(middle.X, middle.Y).Cell.Landblock()
	if c := p.asked[0].(Run).Command.(command.Teleport); !c.Place.OnGround || c.Place.Landblock.Distance(want) > 1 {
		t.Errorf("got %+v, want a teleport near %v", c.Place, want)
	}
}

func TestSettingsAndKeysApplyAtOnce(t *testing.T) {
	p, want := newPlayer(t), settings.Default().Preferences
	p.press(input.KeyEscape)
	p.clickOn("Settings")
	p.press(input.KeyArrowRight)
	want.Display.Radius++
	p.hasAsked(Prefer{want})
	p.clickOn("Field of view")
	want.Display.FOV = 75
	p.hasAsked(Prefer{want})
	p.clickOn("Invert the mouse")
	want.Mouse.InvertY = true
	p.hasAsked(Prefer{want})

	p.clickOn("Keys…")
	p.clickOn("Run forward")
	p.press(input.KeyM, input.KeyEscape)
	want.Keys = want.Keys.With(command.HoldForward.Verb(), input.KeyM)
	p.do(down(input.KeyW))
	p.do(down(input.KeyM), input.Event{Kind: input.ButtonDown, Button: input.RightButton}, input.Event{Kind: input.MouseMove, DY: 10})
	p.hasAsked(Prefer{want}, Input{msg.Steer{Forward: 1}}, Input{msg.Look{Pitch: 2}})
}

func TestGraphicsApplyAtOnce(t *testing.T) {
	p, want := newPlayer(t), settings.Default().Preferences
	p.open(settingsPanel)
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
		p.hasAsked(Prefer{want})
	}
	p.clickOn("Reset")
	p.hasAsked(Prefer{settings.Default().Preferences})
}

func TestAReplayTakesOnlySeeks(t *testing.T) {
	p := newPlayer(t)
	p.Timeline = &Timeline{Length: 100 * time.Second, Marks: []Mark{{At: 50200 * time.Millisecond}}}
	p.do(down(input.KeyW))
	p.press(input.KeyEnter, input.KeyF9, input.KeyM, input.KeyF)
	p.clickOn("Timeline")
	p.hasAsked(Seek{50200 * time.Millisecond})
}

// scenes brings up each thing that the HUD can show.
var scenes = map[string]func(*player){
	"world":    func(p *player) { p.press(input.KeyTab) },
	"chat":     func(p *player) { p.say("/help"); p.typeIn("/tell Zoë, hello") },
	"overlay":  func(p *player) { p.press(input.KeyF3); p.SetGauges(Gauges{Mailboxes: make([]Mailbox, 7)}) },
	"menu":     func(p *player) { p.press(input.KeyEscape) },
	"settings": func(p *player) { p.open(settingsPanel) },
	"graphics": func(p *player) { p.open(graphicsPanel) },
	"controls": func(p *player) { p.press(input.KeyF1) },
	"map":      func(p *player) { p.press(input.KeyM); p.SetChart(chart.Draw(p.Context(), worlds.Conformance(p).DATs)) },
	"portal":   func(p *player) { p.view.Frame.InPortalSpace = true },
	"timeline": func(p *player) { p.Timeline = &Timeline{Length: time.Minute, Marks: make([]Mark, 2)} },
	"start": func(p *player) {
		p.show(&Start{Found: []string{"a", "b", "c"}, Problem: Sentence(strings.Repeat("no good ", 99))})
	},
	"folders":    func(p *player) { p.show(&Folders{Names: make([]string, 99), HoldsGame: true, Problem: "No."}) },
	"progress":   func(p *player) { p.show(&Progress{Title: "Baking", Done: 1, Total: 3}) },
	"login":      func(p *player) { p.show(&Login{Servers: make([]serverlist.Server, 40), Problem: "No."}) },
	"characters": func(p *player) { p.show(&Characters{Names: make([]string, 11)}) },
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
		p.prefs.Display.Scale = 2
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
		screens := []Screen{nil, &Start{}, &Folders{Names: []string{"a"}}, &Login{}, &Characters{}}
		for ; len(script) >= 3; script = script[3:] {
			kind, a, b := input.Kind(script[0]%12), script[1], script[2]
			if kind == 0 {
				p.show(screens[int(a)%len(screens)])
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
