package panels

import (
	"slices"
	"strings"
	"testing"

	"acdream/actors/command"
	"acdream/actors/view"
	"acdream/render/input"
)

type chatter struct {
	*rig
	chat *chat
}

func newChatter(t *testing.T) chatter {
	p := &chat{}
	return chatter{newRig(t, p), p}
}

func (p chatter) say(line string) {
	p.press(input.KeyEnter)
	p.typeIn(line)
	p.press(input.KeyEnter)
}

func (p chatter) lastLine() string { return p.chat.log.lines[len(p.chat.log.lines)-1].Text }

func says(text string) Run { return Run{command.Say{Text: text}} }

func TestRecallsAndCommandsOfTheServers(t *testing.T) {
	p := newChatter(t)
	p.Game.Player.Online = true
	for _, line := range []string{"/ls", "@LS", "/mp", "@marketplace", "/die", "/acehelp commands", "/ pop"} {
		p.say(line)
	}
	p.hasAsked(Run{command.Lifestone{}}, Run{command.Lifestone{}}, Run{command.Marketplace{}}, Run{command.Marketplace{}}, Run{command.Die{}},
		says("@acehelp commands"), says("@pop"))

	p.say("/die of shame")
	p.Game.Player.Online = false
	p.say("/telport A9B4")
	if p.hasAsked(); !strings.Contains(p.lastLine(), `"teleport"`) {
		t.Errorf("offline, an unknown command gives %q", p.lastLine())
	}
}

func TestOnlyAFilesNameWritesAFile(t *testing.T) {
	p := newChatter(t)
	for _, line := range []string{"/report Baker is cheating", "/report Baker", "/report Baker sent me x.json", `/report "Baker" x.json"`, "/shot in the dark", "/shot x.json"} {
		p.say(line)
		if p.hasAsked(); !strings.Contains(p.lastLine(), "saves a file") {
			t.Errorf("%s gives %q", line, p.lastLine())
		}
	}
	p.say("/report here.JSON")
	p.say(`/shot "my door.png"`)
	p.hasAsked(Run{command.Report{Text: "here.JSON"}}, Run{command.Shot{Text: "my door.png"}})
}

func TestAPasswordGoesNowhere(t *testing.T) {
	p := newChatter(t)
	p.Game.Player.Online = true
	for _, line := range []string{
		"passwd hunter2 new", "/password hunter2 new", "@changepassword hunter2 new", "/mark passwd hunter2 new",
		"/t Bob, @pw hunter2", "@tell Bob, password hunter2", "/say passwd hunter2 new", "/passwd,hunter2", "/use @passwd hunter2",
		"@passwd old hunter2", "/passwd old hunter2", " @ PASSWD old hunter2", "/say @passwd old hunter2", "@accountcreate bob hunter2",
	} {
		p.say(line)
		if p.hasAsked(); strings.Contains(p.lastLine(), "hunter2") || !strings.Contains(p.lastLine(), "not sent") || len(p.chat.line.history) > 0 || p.chat.line.Text() != "" {
			t.Errorf("%s gives %q, and a history of %q", line, p.lastLine(), p.chat.line.history)
		}
	}
}

func TestWhatIsHeardIsOnlyShown(t *testing.T) {
	p := newChatter(t)
	p.notify(view.Heard{Channel: view.Tell, Text: "/quit\x1b[2J\n"})
	p.notify(view.Done{})
	if p.hasAsked(); p.lastLine() != "/quit[2J" {
		t.Errorf("a server's line shows as %q", p.lastLine())
	}
	p.notify(view.Done{Result: command.Result{Code: command.Refused, Words: "it is locked"}})
	if p.lastLine() != "It is locked." {
		t.Errorf("a failure shows as %q", p.lastLine())
	}
}

func TestChatScrollsBackAndIsBounded(t *testing.T) {
	p := newChatter(t)
	for i := range 3 * maxChatLines {
		p.chat.Notify(p.Context, view.Heard{Text: strings.Repeat("word ", i%50+1)})
	}
	p.press(input.KeyEnter)
	newest := p.draw().Version
	p.press(input.KeyPageUp)
	older := p.draw().Version
	p.notify(view.Heard{Text: "news"})
	if now := p.draw().Version; older == newest || now != older || len(p.chat.log.lines) != maxChatLines {
		t.Errorf("versions %d, %d and %d, with %d lines", newest, older, now, len(p.chat.log.lines))
	}
}

func TestTabCompletesEveryCommandOfTheTable(t *testing.T) {
	for row := range command.Typed() {
		verb := "/" + string(row.Verb())
		var line chatLine
		line.Set(verb[:2])
		line.complete(1)
		if !slices.ContainsFunc(line.offers, func(offer string) bool { return strings.TrimSpace(offer) == verb }) {
			t.Errorf("%s offers %q, and not %s", verb[:2], line.offers, verb)
		}
	}
	p := newChatter(t)
	p.typeIn("/TEL")
	for _, want := range []string{"/teleport ", "/tell ", "/teleport "} {
		p.press(input.KeyTab)
		if got := p.chat.line.Text(); got != want {
			t.Errorf("Tab gives %q, want %q", got, want)
		}
	}
	p.typeIn("A9")
	p.press(input.KeyTab)
	if got := p.chat.line.Text(); got != "/teleport A9" {
		t.Errorf("Tab changed an argument: %q", got)
	}
}

func TestHelpListsTheTable(t *testing.T) {
	p := newChatter(t)
	p.chat.Perform(p.Context, command.Help{})
	for i, row := range slices.Collect(command.Typed()) {
		if got := p.chat.log.lines[i].Text; !strings.HasPrefix(got, "/"+row.Example) {
			t.Errorf("help for %s is %q", row.Verb(), got)
		}
	}
}
