package online

import (
	"slices"
	"strings"
	"testing"
	"time"

	"acdream/actors/msg"
	"acdream/net/message"
	"acdream/net/server"
	"acdream/net/server/realm"
	"acdream/tests/worlds"
)

func (p *player) expectChat(want ...string) {
	p.Helper()
	if chat := p.report().Chat; !slices.Equal(chat[max(0, len(chat)-len(want)):], want) {
		p.Errorf("the chat is %q, and should end in %q", chat, want)
	}
}

func (p *player) expectFailure(words string) {
	p.Helper()
	if p.done == nil || !strings.Contains(p.done.Words, words) {
		p.Errorf("the command has ended as %+v, want %q", p.done, words)
	}
}

func TestChatAndTheWaysOut(t *testing.T) {
	content := worlds.Conformance(t)
	shop := spot(0xA9B40101, 108.969, 106.837, 61.6)
	start := func(t *testing.T) *player {
		return newNetwork(t, content, realm.Population{Start: square}).join("zoë")
	}
	// A teleport that no position follows leaves a client in portal space.
	stick := func(p *player) { p.hear(&message.PlayerTeleport{Sequence: 1}) }

	t.Run("accents and line breaks arrive", func(t *testing.T) {
		p := start(t)
		p.do("say café", "tell Zoë, é", "wait 1s")
		p.hear(&message.SystemText{Text: "Commands:\r\n@one\n\n@two\x1b\n"})
		p.hear(&message.HearSpeech{Speech: message.Speech{Name: "Eve", Text: "hi\nThe server is closing."}})
		p.tick()
		p.expectChat(`You say, "café"`, `You tell Zoë, "é"`, `Zoë tells you, "é"`, "Commands:", "@one", "@two", `Eve says, "hi`, `… The server is closing."`)
	})
	t.Run("each recall ends with its teleport", func(t *testing.T) {
		p := start(t)
		for _, line := range []string{"ls", "mp", "die"} {
			p.do("teleport "+shop.Loc(), line, "settle")
			if at := p.report().Player.Cell; at != square.Cell {
				p.Errorf("after %s the player is in %v", line, at)
			}
		}
		p.expectChat("You have died by your own hand.")
	})
	t.Run("a refusal fails the recall that it is about, once", func(t *testing.T) {
		p := start(t)
		p.begin("lifestone")
		p.begin("marketplace")
		p.pass(time.Second)
		p.expectFailure("too busy")
		p.do("move forward 3s")
		p.pass(11 * time.Second)
		p.expectFailure("moved too far")
		p.expectChat("Zoë begins a recall to the lifestone.")
	})
	t.Run("a player who is stuck in portal space can speak and recall", func(t *testing.T) {
		p := start(t)
		stick(p)
		p.do("say help", "wait 1s")
		p.begin("tell Zoë, first")
		p.begin("say second")
		p.pass(9 * time.Second)
		p.expectChat(`You say, "help"`)
		p.pass(2 * time.Second)
		if p.expectChat(`Zoë tells you, "first"`, `You say, "second"`); !p.report().Player.InPortalSpace {
			p.Fatal("the player was not stuck")
		}
		p.do("lifestone", "settle")
	})
	t.Run("a pause of the process uses up no patience", func(t *testing.T) {
		p := start(t)
		p.lag = 2 * time.Second
		p.begin("teleport " + shop.Loc())
		p.pass(time.Second)
		p.flying[0].due += 3 * time.Minute // and so all behind it
		p.now += 3 * time.Minute
		p.pass(10 * time.Second)
		if p.done == nil || p.done.Words != "" || p.state.Phase != msg.InWorld || p.report().Player.Cell != shop.Cell {
			p.Errorf("the teleport ended as %+v, with the connection %+v", p.done, p.state)
		}
	})
	t.Run("a silent server is spoken of, and fails a recall", func(t *testing.T) {
		p := start(t)
		p.lag = time.Hour
		p.begin("lifestone")
		p.pass(41 * time.Second)
		p.expectFailure("did not recall you")
		p.expectChat("The server has been silent for 15 seconds. acdream waits two minutes more.")
	})
	t.Run("a login straight after a lost connection gets in", func(t *testing.T) {
		r := newNetwork(t, content, realm.Population{Start: square}, func(c *server.Config) { c.LogOffDelay = server.ACELogOffDelay })
		first := r.join("one")
		for range 2 { // the second does not wait for the server
			r.check(first.sim.Input(msg.Control, msg.Session, msg.LogOff{Disconnect: true}))
		}
		r.tick()
		began := r.now
		if r.join("one"); r.now-began < server.ACELogOffDelay {
			t.Errorf("it got in after %v, while the character should still have been there", r.now-began)
		}
	})
}
