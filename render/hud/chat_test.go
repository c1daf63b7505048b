package hud

import (
	"strings"
	"testing"

	"acdream/actors/command"
)

func TestRecallsAndCommandsOfTheServers(t *testing.T) {
	p := newPlayer(t)
	p.view.Game.Player.Online = true
	for _, line := range []string{"/ls", "@LS", "/mp", "@marketplace", "/die", "/acehelp commands", "/ pop"} {
		p.say(line)
	}
	p.hasAsked(Run{command.Lifestone{}}, Run{command.Lifestone{}}, Run{command.Marketplace{}}, Run{command.Marketplace{}}, Run{command.Die{}},
		says("@acehelp commands"), says("@pop"))

	p.say("/die of shame")
	p.view.Game.Player.Online = false
	p.say("/telport A9B4")
	if p.hasAsked(); !strings.Contains(p.lastLine(), `"teleport"`) {
		t.Errorf("offline, an unknown command gives %q", p.lastLine())
	}
}

func TestOnlyAFilesNameWritesAFile(t *testing.T) {
	p := newPlayer(t)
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
	p := newPlayer(t)
	p.view.Game.Player.Online = true
	for _, line := range []string{
		"passwd hunter2 new", "/password hunter2 new", "@changepassword hunter2 new", "/mark passwd hunter2 new",
		"/t Bob, @pw hunter2", "@tell Bob, password hunter2", "/say passwd hunter2 new", "/passwd,hunter2", "/use @passwd hunter2",
	} {
		p.say(line)
		if p.hasAsked(); strings.Contains(p.lastLine(), "hunter2") || !strings.Contains(p.lastLine(), "not sent") || len(p.chat.history) > 0 {
			t.Errorf("%s gives %q, and a history of %q", line, p.lastLine(), p.chat.history)
		}
	}
}
