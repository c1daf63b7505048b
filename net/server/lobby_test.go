package server

import (
	"strings"
	"testing"
	"time"

	"acdream/content/place"
	"acdream/content/rules"
	"acdream/net/message"
	"acdream/net/packet"
	"acdream/net/server/realm"
	"acdream/net/transport"
)

func TestFromLoginToLogOffAndBack(t *testing.T) {
	w := newWorld(t, Config{Config: realm.Config{LogOffDelay: ACELogOffDelay}, Clock: 5000})
	c := w.login("ALICE", "secret")
	list := c.expect("DatInterrogation CharacterList ServerName")[1].(*message.CharacterList)
	equal(t, "character", list.Characters[0], message.Character{ID: firstPlayerID, Name: "Alice"})
	equal(t, "clock", int(c.conn.ServerTime(w.Now())), 5000)
	c.do(&message.DatVersions{Files: testDats}).expect("DatsAccepted")
	c.do(&message.EnterWorldRequest{}).expect("ServerReady")
	c.do(&message.EnterWorld{Character: firstPlayerID, Account: "ALICE"}).expect("CharacterError")

	enter := &message.EnterWorld{Character: firstPlayerID, Account: list.Account}
	heard := c.do(enter).expect("PlayerDescription Friends Squelches Titles Contracts Allegiance AllegianceDescribed Rooms SystemText PlayerCreate CreateObject")
	stats := heard[0].(*message.PlayerDescription).Stats
	tables := rules.Least()
	health, most := tables.Vital(&stats, rules.Health)
	equal(t, "run skill, health and its most", [3]int{tables.Skill(&stats, rules.SkillRun).Current, health, most.Current}, [3]int{100, 30, 30})
	equal(t, "state", heard[len(heard)-1].(*message.CreateObject).Physics.State, message.StateHidden|message.StateIgnoreCollisions|message.StateGravity|message.StateEdgeSlide)

	c.walk(at(101, 100)).expect("")
	equal(t, "before LoginComplete", c.self().Position, at(100, 100))
	c.do(&message.LoginComplete{}).expect("SetState")
	c.walk(at(102, 100)).expect("UpdatePosition")

	c.do(&message.LogOff{})
	w.run(ACELogOffDelay - step)
	c.expect("UpdateMotion")
	w.run(step)
	c.expect("LoggedOff CharacterList ServerName")
	again := one[*message.CreateObject](c.do(enter)).Physics
	equal(t, "place on return", again.Position, at(102, 100))
	equal(t, "instance", again.Sequences.Instance, 2)
}

func TestRefusals(t *testing.T) {
	var log strings.Builder
	w := newWorld(t, Config{Banned: []string{"Mallory"}, Characterless: []string{"new"}, Log: func(line string) { log.WriteString(line) }})
	first := w.login("alice", "secret")
	first.expect("DatInterrogation CharacterList ServerName")

	reason := w.login("alice", "guess").expect("Booted")[0].(*message.Booted).Reason
	equal(t, reason, strings.Contains(reason, "password"), true)
	first.expect("")

	for _, c := range []*client{w.login("alice", "secret"), first} {
		equal(t, "second login", c.expect("CharacterError")[0].(*message.CharacterError).Code, message.RefusalAccountOnline)
	}
	first.do(&message.EnterWorldRequest{}).expect("")
	w.login("mallory", "secret").expect("Banned")
	w.login(strings.Repeat("x", 51), "secret").expect("CharacterError")

	empty := w.login("new", "secret")
	equal(t, "characters", len(one[*message.CharacterList](empty).Characters), 0)
	equal(t, "entry with none", one[*message.CharacterError](empty.do(&message.EnterWorld{Account: "new"})).Code, message.RefusalNotYourCharacter)

	for says, files := range map[string][]message.DatVersion{"newer": {{File: message.DatPortal, Iteration: 8}}, "incomplete": nil} {
		reason := one[*message.Booted](w.login(says, "secret").do(&message.DatVersions{Files: files})).Reason
		equal(t, reason, strings.Contains(reason, "DAT files are "+says), true)
	}
	w.run(lingerTime + step)
	equal(t, "connections left", len(w.connections), 1)
	equal(t, log.String(), strings.Contains(log.String(), "wrong password") && !strings.Contains(log.String(), "secret") && !strings.Contains(log.String(), "guess"), true)
}

func TestTheCharacterOutlastsItsConnection(t *testing.T) {
	w := newWorld(t, Config{Config: realm.Config{LogOffDelay: ACELogOffDelay}})
	w.join("alice").conn.Close()
	w.run(lingerTime - 2*step)
	equal(t, "while the connection lingers", one[*message.CharacterError](w.login("alice", "secret")).Code, message.RefusalAccountOnline)
	w.run(2 * step)
	c := w.enter("alice")
	equal(t, "refusal", one[*message.CharacterError](c).Code, message.RefusalCharacterInWorld)
	w.run(ACELogOffDelay)
	one[*message.PlayerCreate](c.do(&message.EnterWorld{Character: firstPlayerID, Account: "alice"}))
}

func TestTheHandshakeNeedsBothPorts(t *testing.T) {
	w := newWorld(t, Config{})
	c := w.dial("alice", "")
	login := c.conn.Flush(0)[0]
	w.Receive(0, c.address, transport.Datagram{Data: login.Data, Second: true})
	equal(t, "answers to a login on the second port", len(w.Tick(0)), 0)
	w.Receive(0, c.address, login)
	connect := w.Tick(0)[0]
	equal(t, "Connect comes from the second port", connect.Second, false)
	c.receive(0, connect.Data)
	cookie := c.conn.Flush(0)[0]
	w.Receive(0, c.address, transport.Datagram{Data: cookie.Data})
	equal(t, "answers to a cookie on the first port", len(w.Tick(0)), 0)

	w.Receive(0, c.address, login)
	w.Receive(0, c.address, cookie)
	equal(t, "answers after a repeated login", len(w.Tick(0)), 0)

	w.lose = func(o Output) bool {
		equal(t, "from the second port", o.Second, flagsOf(o.Data) == packet.FlagAck || !parse(t, o).Flags.Has(packet.FlagConnect))
		return false
	}
	w.run(6 * time.Second) // the client starts over
	c.expect("DatInterrogation CharacterList ServerName")
}

func TestAForgottenHandshakeDoesNotHoldItsAccount(t *testing.T) {
	w := newWorld(t, Config{})
	c := w.dial("alice", "")
	login := c.conn.Flush(0)[0]
	for range 3 { // the second copy ends the handshake, and the third begins another
		w.Receive(0, c.address, login)
	}
	w.run(step)
	c.expect("DatInterrogation CharacterList ServerName")
}

func parse(t *testing.T, o Output) *packet.Packet {
	p, err := packet.Parse(o.Data)
	must(t, err)
	return p
}

func TestAcksComeEveryTwoSeconds(t *testing.T) {
	w := newWorld(t, Config{})
	c := w.join("alice")
	var times []time.Duration
	w.lose = func(o Output) bool {
		if parse(t, o).Flags == packet.FlagAck {
			times = append(times, w.Now())
		}
		return false
	}
	for range 100 {
		c.walk(at(100, 100))
	}
	equal(t, "acks in ten seconds", len(times), 5)
	for i := 1; i < len(times); i++ {
		equal(t, "gap", times[i]-times[i-1], 2*time.Second)
	}
}

func TestNoResendUnaskedAndASilentDrop(t *testing.T) {
	w := newWorld(t, Config{})
	c, other := w.join("alice"), w.join("bob")
	c.heard, c.silent = nil, true
	other.say("hello")
	w.lose = func(o Output) bool {
		equal(t, "a resend or a goodbye", parse(t, o).Flags.Has(packet.FlagResent|packet.FlagDisconnect), false)
		return false
	}
	w.run(59 * time.Second)
	other.expect("HearSpeech")
	w.run(2 * time.Second)
	other.expect("UpdateMotion DeleteObject")
	c.expect("HearSpeech")
}

func FuzzReceive(f *testing.F) {
	var e message.Encoder
	for _, m := range []message.Message{
		&message.Talk{Text: "@teleloc 0xA9B40019 [84 7 94]"}, &message.Use{Object: firstDynamicID}, &message.Tell{To: "Baker"},
		&message.MoveToState{Position: at(1, 2)}, &message.Jump{}, &message.LogOff{},
	} {
		_, data, err := e.Encode(m)
		must(f, err)
		f.Add(data)
	}
	f.Add(transport.Dial(0, "bob").Flush(0)[0].Data)
	f.Fuzz(func(t *testing.T, data []byte) {
		w := newWorld(t, Config{}, realm.Object{Name: "Baker", Position: at(108, 100), Life: &realm.Life{Route: []place.Position{at(108, 130)}, Pace: 4, Lines: []string{"Bread!"}}})
		c, stranger := w.join("alice"), w.dial("", "")
		stranger.silent = true
		w.Receive(w.Now(), stranger.address, transport.Datagram{Data: data})
		must(t, c.conn.Send(packet.QueueActions, data))
		w.run(3 * time.Second)
		if p, ok := w.Realm.Player("alice"); ok {
			equal(t, "a position in the world", p.Position.Finite() && p.Position.Cell.Index() != 0 && p.Position.Origin.Len() <= 1e6, true)
		}
	})
}
