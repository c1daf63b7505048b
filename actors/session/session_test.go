package session

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"go.uber.org/zap"

	"acdream/actors/msg"
	"acdream/actors/runtime/kernel"
	"acdream/actors/view"
	"acdream/content/patch"
	pcap "acdream/net/capture"
	"acdream/net/message"
	"acdream/net/packet"
	"acdream/net/transport"
	"acdream/tests/fixture"
)

// play holds the actor, the far end of its connection, and a transcript of
// what the server, World and Control were told.
type play struct {
	t       *testing.T
	cell    *kernel.Cell
	now     time.Duration
	server  *transport.Conn
	encoder message.Encoder
	cut     bool // the network is down
	logins  int
	lines   []string
	state   msg.SessionState
	traffic view.Traffic
	clocks  []float64

	patchDir string
	patches  *patch.Set // that World has
}

func newPlay(t *testing.T) *play {
	p := &play{t: t, patchDir: t.TempDir()}
	p.cell = kernel.NewCell(msg.Vocabulary, kernel.Role{Address: msg.Session, New: func() kernel.Actor { return New(p.patchDir) }}, 1, zap.NewNop())
	return p
}

func (p *play) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

func (p *play) note(format string, args ...any) {
	p.lines = append(p.lines, fmt.Sprintf(format, args...))
}

var phaseNames = [...]string{"disconnected", "connecting", "list", "world", "logging off"}

func (p *play) tell(m kernel.Message) {
	sent, _ := p.cell.Deliver(0, kernel.Envelope{Message: m}, kernel.Fault{})
	for _, e := range sent {
		switch m := e.Message.(type) {
		case msg.Transmit:
			p.transmitted(m.Datagram.Data)
		case msg.SessionState:
			p.state = m
			if e.To == msg.Control {
				p.note("state %s", phaseNames[m.Phase])
			}
		case msg.FromServer:
			p.note("world %s", message.Name(m.Message))
		case msg.Notify:
			p.note("chat %s", m.Text)
		case msg.Patches:
			p.patches = m.Set
		case msg.LandblockFetched:
			p.note("fetched %04X %v", uint16(m.ID), m.Set != nil)
			p.patches = m.Set
		case msg.KeepPatch:
			p.note("keep %s", describe(m.Change))
		case msg.Traffic:
			p.traffic = m.Counts
		case msg.ServerTime:
			p.clocks = append(p.clocks, m.Seconds)
		default:
			p.t.Fatalf("%+v", m)
		}
	}
	if p.server != nil && !p.cut {
		for _, d := range p.server.Flush(p.now) {
			p.tell(msg.Datagram{Data: d.Data})
		}
	}
}

func (p *play) transmitted(data []byte) {
	if p.cut {
		return
	}
	if packet.IsLogin(data) {
		login, err := packet.Parse(data)
		p.must(err)
		p.note("login %s %q", login.Login.Account, string(login.Login.Password))
		p.logins++
		p.server = transport.Accept(p.now, packet.Connect{ServerTime: 3e8, Cookie: uint64(p.logins), ServerSeed: uint32(p.logins)})
	}
	open := p.server.Err() == nil
	p.server.Receive(p.now, data)
	for raw, ok := p.server.Next(); ok; raw, ok = p.server.Next() {
		m, err := message.DecodeFromClient(raw.Data)
		p.must(err)
		p.note("server %s%v", message.Name(m), strings.TrimPrefix(fmt.Sprint(m), "&"))
	}
	if open && p.server.Err() != nil {
		p.note("goodbye")
	}
}

func (p *play) wait(d time.Duration) {
	for end := p.now + d; p.now < end; {
		p.now += 100 * time.Millisecond
		p.tell(kernel.Tick{Now: p.now})
	}
}

// say has the server send messages.
func (p *play) say(messages ...message.Message) {
	for _, m := range messages {
		queue, data, err := p.encoder.Encode(m)
		p.must(errors.Join(err, p.server.Send(queue, data)))
	}
	p.wait(100 * time.Millisecond)
}

// expect checks the transcript since it was last checked.
func (p *play) expect(want ...string) {
	p.t.Helper()
	if diff := cmp.Diff(want, p.lines); diff != "" {
		p.t.Fatalf("transcript (-want +got):\n%s", diff)
	}
	p.lines = nil
}

var (
	dats = []message.DatVersion{{File: message.DatPortal, Iteration: 2072}, {File: message.DatHighRes, Iteration: 497}}
	list = &message.CharacterList{Account: "TESTER", Characters: []message.Character{
		{ID: 0x50000009, Name: "Gone", DeletedIn: 60}, {ID: 0x50000001, Name: "+Alpha"}, {ID: 0x50000002, Name: "Beta"},
	}}
)

// reach takes a new login as far as a stage.
func reach(t *testing.T, goal stage, login msg.Login) *play {
	p := newPlay(t)
	p.tell(login)
	if goal >= choosing {
		p.say(list, &message.DatInterrogation{}, &message.DatsAccepted{})
	}
	if goal >= asking && !login.Enter {
		p.tell(msg.Enter{})
	}
	if goal >= entering {
		p.say(&message.ServerReady{})
	}
	if goal >= playing {
		p.say(&message.PlayerCreate{})
	}
	p.lines = nil
	return p
}

func TestAWholeLife(t *testing.T) {
	p := newPlay(t)
	p.tell(msg.Login{Account: " Tester", Dats: dats})
	p.expect("state connecting", `login tester ""`)
	p.say(&message.DatInterrogation{Product: 1}, list, &message.ServerName{Name: "Test\x1b World"})
	p.expect("server DatVersions{1 [{{0 1} 2072}]}")
	p.say(&message.DatsAccepted{})
	p.expect("state list", "server DatsDone{}")
	if diff := cmp.Diff(msg.SessionState{Phase: msg.AtCharacterList, Server: "Test World", Characters: []msg.Listing{
		{GUID: 0x50000009, Name: "Gone", Deleting: true}, {GUID: 0x50000001, Name: "+Alpha"}, {GUID: 0x50000002, Name: "Beta"},
	}}, p.state); diff != "" {
		t.Error(diff)
	}

	p.tell(msg.ToServer{Message: &message.Talk{Text: "too soon"}})
	p.tell(msg.Enter{Character: "alpha"})
	p.say(&message.ServerReady{})
	p.expect("state world", "server EnterWorldRequest{}", "server EnterWorld{0x50000001 TESTER}")
	p.say(&message.PlayerDescription{}, &message.PlayerCreate{}, &message.CreateObject{})
	p.tell(msg.ToServer{Message: &message.LoginComplete{}})
	p.tell(msg.ToServer{Message: &message.Talk{Text: "@passwd old new"}})
	p.wait(10 * time.Minute)
	p.expect("world PlayerDescription", "world PlayerCreate", "world CreateObject", "server LoginComplete{}")

	p.tell(msg.LogOff{})
	p.wait(6 * time.Second)
	p.say(&message.LoggedOff{}, list, &message.CreateObject{}, &message.SystemText{})
	p.expect("state logging off", "server LogOff{0x50000001}", "state list", "world SystemText")

	p.tell(msg.Enter{Character: "Beta"})
	p.say(&message.ServerReady{})
	p.say(&message.PlayerCreate{})
	p.tell(msg.LogOff{Disconnect: true})
	p.say(&message.LoggedOff{}, list)
	p.expect("state world", "server EnterWorldRequest{}", "server EnterWorld{0x50000002 TESTER}", "world PlayerCreate",
		"state logging off", "server LogOff{0x50000002}", "goodbye", "state disconnected")
	if p.state.Reason != msg.NoFailure || p.state.Failure != "" || len(p.clocks) != 1 || p.clocks[0] != 3e8 {
		t.Errorf("it ended with %+v, having told the time as %v", p.state, p.clocks)
	}
}

func TestEachFailureHasItsReasonAndEndsForGood(t *testing.T) {
	says := func(messages ...message.Message) func(*play) { return func(p *play) { p.say(messages...) } }
	refuses := func(code message.Refusal) func(*play) { return says(&message.CharacterError{Code: code}) }
	cut := func(p *play) { p.cut = true }
	for _, c := range []struct {
		at     stage
		event  func(*play)
		reason msg.Reason
		words  string
	}{
		{greeting, says(&message.Booted{Reason: " because the password entered for this account was not correct"}), msg.WrongPassword, "password is wrong"},
		{playing, refuses(message.RefusalAccountOnline), msg.AccountOnline, "somewhere else"},
		{greeting, refuses(message.RefusalNoSuchAccount), msg.UnknownAccount, "no such account"},
		{greeting, says(&message.Banned{Seconds: 3 * 86400, Reason: " - macros"}), msg.AccountBanned, "banned for another 3 days: macros"},
		{greeting, says(list, &message.DatInterrogation{}, &message.Booted{Reason: " because old files.\nSee the site"}), msg.DatMismatch, "It says: old files. See the site"},
		{greeting, says(list, &message.DatInterrogation{}, offer), msg.ServerSilent, "while sending its patch"},
		{greeting, says(list, &message.DatInterrogation{}, offer, &message.DatError{}), msg.DatMismatch, "cannot send record"},
		{greeting, says(list, &message.DatInterrogation{}, &message.DatPatch{Bytes: 1 << 30}), msg.DatMismatch, "over the limit"},
		{greeting, says(list, offer, &message.DatData{File: message.DatPortal, Record: 1, Compressed: true}), msg.DatMismatch, "record 0x00000001 is corrupt"},
		{greeting, says(&message.CharacterList{}, &message.DatsAccepted{}), msg.NoCharacter, "no character yet"},
		{greeting, says(), msg.ServerSilent, "while logging in"},
		{asking, refuses(message.RefusalServerFull), msg.ServerClosed, "full or closed"},
		{entering, refuses(message.RefusalCharacterLocked), msg.EntryRefused, "still in the world"},
		{entering, says(), msg.ServerSilent, "while entering"},
		{playing, cut, msg.ConnectionLost, "gone silent"},
		{playing, func(p *play) { p.server.Close() }, msg.ConnectionLost, "closed the connection"},
		{playing, says(&message.Booted{}), msg.Booted, "ended the session"},
		{playing, refuses(message.RefusalServerDown), msg.ServerClosed, "shutting down"},
		{playing, says(&message.LoggedOff{}, list), msg.Booted, "logged your character off"},
	} {
		p := reach(t, c.at, msg.Login{Enter: true})
		c.event(p)
		p.wait(3 * time.Minute)
		if s := p.state; s.Phase != msg.Disconnected || s.Reason != c.reason || !strings.Contains(s.Failure, c.words) || p.logins != 1 {
			t.Errorf("want %q: %+v, after %d logins", c.words, s, p.logins)
		}
	}
}

func TestASilentServerAndThenALoginHoursLater(t *testing.T) {
	p := newPlay(t)
	p.cut = true
	p.tell(msg.Login{Account: "tester"})
	p.wait(21 * time.Second)
	p.expect("state connecting", "state disconnected")
	if p.state.Reason != msg.ServerSilent {
		t.Errorf("%+v", p.state)
	}
	p.cut, p.now = false, 3*time.Hour
	p.tell(msg.Login{Account: "tester"})
	p.tell(msg.Login{Account: "again"})
	p.say(list, &message.DatsAccepted{})
	p.expect("state connecting", `login tester ""`, "state list", "server DatsDone{}")
}

func TestAMuddledHandshakeIsTriedThreeTimes(t *testing.T) {
	p := reach(t, greeting, msg.Login{Account: "tester"})
	for range maxRedials {
		p.say(&message.CharacterError{Code: message.RefusalServerDown})
		p.wait(redialDelay - time.Second)
		p.expect("goodbye")
		p.wait(time.Second)
		p.expect(`login tester ""`)
	}
	p.say(&message.CharacterError{Code: message.RefusalServerDown})
	p.expect("goodbye", "state disconnected")
	if p.state.Reason != msg.ServerClosed {
		t.Errorf("%+v", p.state)
	}
}

func TestALingeringConnectionIsOutwaitedOnce(t *testing.T) {
	online := &message.CharacterError{Code: message.RefusalAccountOnline}
	p := reach(t, greeting, msg.Login{Account: "tester"})
	p.say(online)
	p.wait(redialDelay)
	p.expect("goodbye", `login tester ""`)
	p.say(online)
	p.wait(time.Minute)
	p.expect("goodbye", "state disconnected")
	if p.state.Reason != msg.AccountOnline || !strings.Contains(p.state.Failure, "still online") {
		t.Errorf("%+v", p.state)
	}
}

func TestEntryIsTriedAgainWhileTheCharacterIsStillInTheWorld(t *testing.T) {
	stillThere := &message.CharacterError{Code: message.RefusalCharacterInWorld}
	p := reach(t, entering, msg.Login{Enter: true})
	for range maxEntryRetries {
		p.say(stillThere)
		p.wait(entryRetryDelay)
		p.say(&message.ServerReady{})
		p.expect("server EnterWorldRequest{}", "server EnterWorld{0x50000001 TESTER}")
	}
	p.say(stillThere)
	p.expect("goodbye", "state disconnected")
	if p.state.Reason != msg.EntryRefused || p.now < 10*time.Second {
		t.Errorf("after %v: %+v", p.now, p.state)
	}

	p = reach(t, entering, msg.Login{})
	p.say(stillThere)
	p.tell(msg.LogOff{})
	p.wait(time.Minute)
	p.expect("state list")
}

func TestEveryRefusalOfACEsHasASentence(t *testing.T) {
	for _, code := range []message.Refusal{0x01, 0x03, 0x04, 0x06, 0x09, 0x0A, 0x0B, 0x0D, 0x0F, 0x14, 0x15} {
		if words := refusal(code, entering).words; strings.ContainsAny(words, "0123456789") {
			t.Errorf("%#x reads %q", code, words)
		}
	}
}

func TestASilentServerIsWaitedForAndThePlayerTold(t *testing.T) {
	p := reach(t, playing, msg.Login{})
	p.cut = true
	p.wait(135 * time.Second)
	p.expect("chat The server has been silent for 15 seconds. acdream waits two minutes more.")
	p.cut = false
	p.wait(3 * time.Second)
	p.expect("chat The server answers again.")
}

func TestAPauseOfOurOwnUsesUpNoPatience(t *testing.T) {
	for _, at := range []stage{greeting, asking, entering, playing} {
		p := reach(t, at, msg.Login{})
		p.wait(time.Second)
		p.now += time.Hour
		p.wait(5 * time.Second)
		p.expect()
	}
}

func TestARefusedChoiceGoesBackToTheList(t *testing.T) {
	p := reach(t, choosing, msg.Login{})
	p.tell(msg.Enter{Character: "Gone"})
	if p.state.Reason != msg.NoSuchCharacter || !strings.Contains(p.state.Failure, "+Alpha, Beta") {
		t.Errorf("%+v", p.state)
	}
	p.tell(msg.Enter{Character: "Beta"})
	p.say(&message.ServerReady{}, &message.CharacterError{Code: message.RefusalCannotPlace})
	if p.state.Phase != msg.AtCharacterList || p.state.Reason != msg.EntryRefused {
		t.Errorf("%+v", p.state)
	}
}

func TestAServerThatChecksNoDatsIsStillJoined(t *testing.T) {
	p := reach(t, greeting, msg.Login{})
	p.say(list)
	p.wait(verdictPatience)
	p.expect("state list")
}

func TestQuitting(t *testing.T) {
	quit := msg.LogOff{Disconnect: true}
	for _, at := range []stage{greeting, choosing, asking} {
		p := reach(t, at, msg.Login{})
		p.tell(quit)
		p.tell(quit)
		p.expect("goodbye", "state disconnected", "state disconnected")
	}

	p := reach(t, entering, msg.Login{})
	p.tell(quit)
	p.expect()
	p.say(&message.PlayerCreate{})
	p.expect("world PlayerCreate", "state logging off", "server LogOff{0x50000001}")
	p.tell(quit)
	p.expect("goodbye", "state disconnected")

	p = reach(t, playing, msg.Login{})
	p.tell(quit)
	p.wait(quitPatience)
	p.expect("state logging off", "server LogOff{0x50000001}", "goodbye", "state disconnected")
	if p.state.Failure != "" {
		t.Errorf("%+v", p.state)
	}
}

func TestBadInputIsCountedAndSkipped(t *testing.T) {
	p := reach(t, playing, msg.Login{})
	p.must(errors.Join(p.server.Send(packet.QueueUI, []byte{1, 2, 3, 4}), p.server.Send(packet.QueueObjects, []byte{0x45, 0xF7, 0, 0, 1})))
	p.tell(msg.Datagram{Data: []byte("noise")})
	p.say(&message.DeleteObject{})
	p.wait(reportInterval)
	p.expect("world DeleteObject")
	if p.traffic != (view.Traffic{BadDatagrams: 1, UnknownMessages: 1, MalformedMessages: 1}) {
		t.Errorf("%+v", p.traffic)
	}
}

func TestOverhearingStartsAnywhereSkipsGapsAndSendsNothing(t *testing.T) {
	p := newPlay(t)
	hear := func(sequence uint32, m message.Message) {
		queue, data, err := p.encoder.Encode(m)
		p.must(err)
		captured := packet.Packet{Sequence: 900, Flags: packet.FlagKeyed | packet.FlagFragments, Fragments: []packet.Fragment{{Sequence: sequence, Count: 1, Queue: queue, Data: data}}}
		p.tell(msg.Datagram{Data: captured.Bytes()})
	}
	p.tell(msg.Overhear{})
	hear(70, &message.CreateObject{})
	hear(72, &message.DeleteObject{})
	hear(73, &message.LoggedOff{})
	p.tell(msg.ToServer{Message: &message.LoginComplete{}})
	p.expect("state world", "world CreateObject")
	p.wait(6 * time.Second)
	p.expect("world DeleteObject")
	hear(80, &message.ServerReady{})
	hear(81, &message.PlayerCreate{})
	p.tell(msg.EndOfCapture{})
	p.expect("state list", "state world", "world PlayerCreate")
}

func TestOverhearingARealLogin(t *testing.T) {
	p := newPlay(t)
	file, err := os.ReadFile(fixture.External(t, "net/captures/login_enter_world.pcap"))
	p.must(err)
	r, err := pcap.NewReader(bytes.NewReader(file))
	p.must(err)
	p.tell(msg.Overhear{})
	for d, err := r.Next(); !errors.Is(err, io.EOF); d, err = r.Next() {
		p.must(err)
		if d.FromServer {
			p.wait(d.At - p.now)
			p.tell(msg.Datagram{Data: d.Data})
		}
	}
	p.tell(msg.EndOfCapture{})
	if n := strings.Count(strings.Join(p.lines, "\n"), "world CreateObject"); n != 136 || p.traffic.MalformedMessages+p.traffic.BadDatagrams != 0 || len(p.clocks) == 0 {
		t.Errorf("%d objects, %+v, clocks %v", n, p.traffic, p.clocks)
	}
}

// lossy is a source that has skipped some messages.
type lossy struct{ skipped uint64 }

func (*lossy) receive(time.Duration, []byte)    {}
func (*lossy) step(time.Duration)               {}
func (*lossy) serverTime(time.Duration) float64 { return 0 }
func (l *lossy) counters() transport.Counters   { return transport.Counters{Skipped: l.skipped} }

func TestThePlayerHearsOnceOfMessagesThatAreLostForGood(t *testing.T) {
	source, p := &lossy{}, &play{t: t}
	p.cell = kernel.NewCell(msg.Vocabulary, kernel.Role{Address: msg.Session, New: func() kernel.Actor { return &Actor{source: source} }}, 1, zap.NewNop())
	for _, source.skipped = range []uint64{0, 3, 3, 5} {
		p.tell(kernel.Tick{})
	}
	if len(p.lines) != 2 || !strings.Contains(p.lines[0], "could not send 3 of") || !strings.Contains(p.lines[1], "could not send 2 of") {
		t.Errorf("the player hears %q", p.lines)
	}
}
