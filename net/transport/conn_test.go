package transport

import (
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
	"time"

	"acdream/net/packet"
	"acdream/tests/fixture"
)

var connect = packet.Connect{ServerTime: 3e8, Cookie: 0xC00C1E, ClientID: 7, ServerSeed: 1, ClientSeed: 2}

const step = 50 * time.Millisecond

func parse(t testing.TB, d Datagram) *packet.Packet {
	t.Helper()
	p, err := packet.Parse(d.Data)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func drain(c *Conn) (all []string) {
	for m, ok := c.Next(); ok; m, ok = c.Next() {
		all = append(all, string(m.Data))
	}
	return all
}

// link joins a client (0) and a server (1).
type link struct {
	t      testing.TB
	now    time.Duration
	ends   [2]*Conn
	got    [2][]string
	paused [2]bool // takes no messages
	// delays says when copies of a packet arrive; nil is once, at the next step.
	delays func(from int, p *packet.Packet) []time.Duration
	flying []flight
}

type flight struct {
	at   time.Duration
	to   int
	data []byte
}

func newLink(t testing.TB) *link { return &link{t: t, ends: [2]*Conn{Dial(0, "tester")}} }

func established(t testing.TB) *link {
	l := newLink(t)
	l.run(time.Second)
	return l
}

func (l *link) run(d time.Duration) {
	for end := l.now + d; l.now < end; l.now += step {
		l.flying = slices.DeleteFunc(l.flying, func(f flight) bool {
			if f.at > l.now {
				return false
			}
			if packet.IsLogin(f.data) && (l.ends[1] == nil || !l.ends[1].Established()) {
				l.ends[1] = Accept(l.now, connect)
			}
			l.ends[f.to].Receive(l.now, f.data)
			return true
		})
		for side, c := range l.ends {
			if c != nil {
				l.service(side, c)
			}
		}
	}
}

func (l *link) service(side int, c *Conn) {
	if !l.paused[side] {
		l.got[side] = append(l.got[side], drain(c)...)
	}
	for _, d := range c.Flush(l.now) {
		delays := []time.Duration{0}
		if l.delays != nil {
			delays = l.delays(side, parse(l.t, d))
		}
		for _, delay := range delays {
			l.flying = append(l.flying, flight{l.now + delay, 1 - side, d.Data})
		}
	}
}

func (l *link) send(side int, texts ...string) {
	l.t.Helper()
	for _, text := range texts {
		if err := l.ends[side].Send(packet.QueueUI, []byte(text)); err != nil {
			l.t.Fatal(err)
		}
	}
}

// lose drops the first n packets that match.
func (l *link) lose(n int, match func(from int, p *packet.Packet) bool) {
	l.delays = func(from int, p *packet.Packet) []time.Duration {
		if n > 0 && match(from, p) {
			n--
			return nil
		}
		return []time.Duration{0}
	}
}

func texts(n, size int) (all []string) {
	for i := range n {
		all = append(all, fmt.Sprintf("%0*d", 1+i*37%size, i))
	}
	return all
}

func TestAnyBadNetworkDeliversOnceAndInOrder(t *testing.T) {
	for seed := range uint64(30) {
		random, l := rand.New(rand.NewPCG(seed, 0)), newLink(t)
		l.delays = func(int, *packet.Packet) (copies []time.Duration) {
			for chance := 0.75; random.Float64() < chance; chance = 0.2 {
				copies = append(copies, time.Duration(random.IntN(400))*time.Millisecond)
			}
			return copies
		}
		l.run(15 * time.Second)
		want := texts(200, 1000)
		l.send(0, want...)
		l.send(1, want...)
		l.run(40 * time.Second)
		for side, c := range l.ends {
			if n := c.Counters(); !slices.Equal(l.got[side], want) || !c.Idle() || n.BadChecksum != 0 || c.Err() != nil {
				t.Fatalf("seed %d, side %d: %d messages, %v, %+v", seed, side, len(l.got[side]), c.Err(), n)
			}
		}
	}
}

func TestTheLastPacketOfABurstIsRecovered(t *testing.T) {
	for side := range 2 {
		l := established(t)
		l.lose(1, func(_ int, p *packet.Packet) bool { return len(p.Fragments) > 0 })
		l.send(side, "only")
		l.run(time.Second)
		if !slices.Equal(l.got[1-side], []string{"only"}) || l.ends[side].Counters().Resent != 1 {
			t.Errorf("from side %d: got %q, %+v", side, l.got[1-side], l.ends[side].Counters())
		}
	}
}

func TestClientHandshakeTranscript(t *testing.T) {
	c, transcript := Dial(0, "tester"), ""
	for now := time.Duration(0); now < 9*time.Second; now += time.Second / 2 {
		if now == 3*time.Second {
			c.Receive(now, Accept(now, connect).Flush(now)[0].Data)
		}
		for _, d := range c.Flush(now) {
			if p := parse(t, d); p.Flags == packet.FlagLogin && !d.Second && p.Login.Password == "" {
				transcript += "L"
			} else if p.Cookie == connect.Cookie && d.Second && p.ID == 7 {
				transcript += "c"
			}
		}
		transcript += "."
	}
	// No Login for five seconds after the Connect: one would make ACE forget us.
	if want := "L....L..c.c.c.c.c.c.c.c.c.c.Lc.c."; transcript != want {
		t.Errorf("got  %s\nwant %s", transcript, want)
	}
	for c.Err() == nil {
		c.Flush(c.flushed + step)
	}
	if !errors.Is(c.Err(), ErrNoAnswer) || c.flushed != handshakeTimeout {
		t.Errorf("after %v: %v", c.flushed, c.Err())
	}
}

func TestAPauseOfOurOwnIsNoSilence(t *testing.T) {
	l := established(t)
	for _, pause := range []time.Duration{35 * time.Second, time.Hour} {
		l.now += pause
		l.run(3 * time.Second)
		for side, end := range l.ends {
			if end.Err() != nil || end.Silence() > 3*time.Second {
				t.Fatalf("after a pause of %v side %d has %v, and a silence of %v", pause, side, end.Err(), end.Silence())
			}
		}
	}
	dialling := Dial(0, "tester")
	dialling.Flush(0)
	if sent := dialling.Flush(time.Hour); dialling.Err() != nil || len(sent) != 1 {
		t.Errorf("a pause in the handshake gives %v, and %d datagrams", dialling.Err(), len(sent))
	}
}

func TestAConnectThatWasOvertakenByANewerOneIsIgnored(t *testing.T) {
	stale := connect
	stale.ServerTime, stale.Cookie = connect.ServerTime-4, connect.Cookie+1
	c := Dial(0, "tester")
	c.Flush(0)
	for _, offer := range []packet.Connect{connect, stale} {
		c.Receive(0, Accept(0, offer).Flush(0)[0].Data)
	}
	if p := parse(t, c.Flush(0)[0]); p.Cookie != connect.Cookie {
		t.Errorf("the client answers with cookie %x", p.Cookie)
	}
}

func TestAnAnswerToAnEarlierTryDoesNotCutAWaitShort(t *testing.T) {
	c := Dial(3*time.Second, "tester")
	c.Receive(0, (&packet.Packet{Flags: packet.FlagConnect, Connect: packet.Connect{Cookie: 7}}).Bytes())
	if early := c.Flush(0); len(early) > 0 {
		t.Errorf("it answers with flags 0x%X", parse(t, early[0]).Flags)
	}
	if due := c.Flush(3 * time.Second); len(due) != 1 || parse(t, due[0]).Flags != packet.FlagLogin {
		t.Errorf("when its login is due it sends %v", due)
	}
}

func TestARefusalThatOvertakesTheConnectIsRead(t *testing.T) {
	client, server := Dial(0, "tester"), Accept(0, connect)
	if err := server.Send(packet.QueueUI, []byte("go away")); err != nil {
		t.Fatal(err)
	}
	for _, d := range slices.Backward(server.Flush(0)) {
		client.Receive(0, d.Data)
		if d.Second {
			t.Error("sent from the second port before the handshake was done")
		}
	}
	if got := drain(client); !slices.Equal(got, []string{"go away"}) {
		t.Errorf("got %q", got)
	}
}

func TestAnIdleConnectionLivesAndKeepsTime(t *testing.T) {
	l, pokes := established(t), 0
	l.delays = func(from int, p *packet.Packet) []time.Duration {
		if p.Flags == packet.FlagCommand {
			pokes++
		} else if from == 0 && !p.Flags.Has(packet.FlagKeyed) {
			t.Errorf("the client sent a plain %+v", p)
		}
		return []time.Duration{100 * time.Millisecond}
	}
	l.run(5 * time.Minute)
	client, server := l.ends[0], l.ends[1]
	lag := server.ServerTime(l.now) - client.ServerTime(l.now)
	if client.Err() != nil || server.Err() != nil || lag < 0 || lag > 0.2 || client.RoundTrip().Round(step) != 200*time.Millisecond || pokes != 10 {
		t.Errorf("%v, %v; clock %v s behind, round trip %v, %d pokes", client.Err(), server.Err(), lag, client.RoundTrip(), pokes)
	}
}

func TestSilenceAndGoodbye(t *testing.T) {
	l := established(t)
	l.lose(1<<30, func(int, *packet.Packet) bool { return true })
	for _, side := range []int{1, 0} {
		after := [...]time.Duration{140 * time.Second, 60 * time.Second}[side]
		l.run(after - l.now)
		if l.ends[side].Err() != nil {
			t.Errorf("side %d gave up early", side)
		}
		l.run(2 * time.Second)
		if !errors.Is(l.ends[side].Err(), ErrTimedOut) {
			t.Errorf("side %d: %v", side, l.ends[side].Err())
		}
	}
	l = established(t)
	l.ends[0].Close()
	l.run(time.Second)
	if !errors.Is(l.ends[1].Err(), ErrPeerLeft) || !errors.Is(l.ends[0].Send(packet.QueueUI, nil), ErrClosed) {
		t.Errorf("after Close the server has %v", l.ends[1].Err())
	}
}

func TestAClientNeverRunsFurtherAheadThanACEAllows(t *testing.T) {
	l, furthest := established(t), uint32(0)
	start := l.ends[0].out.sequence - uint32(len(l.ends[0].out.unacknowledged))
	l.lose(1<<30, func(from int, p *packet.Packet) bool {
		if from == 0 {
			furthest = max(furthest, p.Sequence)
		}
		return from == 0
	})
	l.send(0, texts(2000, 400)...)
	l.run(55 * time.Second)
	if furthest-start != maxUnacknowledged {
		t.Errorf("it got %d ahead", furthest-start)
	}
}

func TestASlowReaderSlowsTheSenderAndLosesNothing(t *testing.T) {
	l, want := established(t), texts(5000, 400)
	l.paused[0] = true
	l.send(1, want...)
	l.run(2 * time.Minute)
	if len(l.ends[0].in.held) > maxUnacknowledged || l.ends[1].Backlog() == 0 {
		t.Errorf("%d packets are held, and %d bytes wait", len(l.ends[0].in.held), l.ends[1].Backlog())
	}
	l.paused[0] = false
	l.run(10 * time.Second)
	if !slices.Equal(l.got[0], want) {
		t.Errorf("%d messages arrived", len(l.got[0]))
	}
}

func TestSendIsBounded(t *testing.T) {
	c, large := established(t).ends[0], make([]byte, MaxMessage+1)
	err := c.Send(packet.QueueUI, large)
	if !errors.Is(err, ErrTooLarge) {
		t.Error(err)
	}
	for range MaxBacklog/MaxMessage + 1 {
		err = c.Send(packet.QueueUI, large[1:])
	}
	if !errors.Is(err, ErrBacklog) || c.Err() != nil {
		t.Error(err, c.Err())
	}
}

// script writes a server's packets by hand, for what ACE does and Accept does not.
type script struct {
	client   *Conn
	keys     *packet.Keys
	sequence uint32
}

func newScript(seed uint32) *script {
	s := &script{Dial(0, "tester"), packet.NewKeys(seed), 1}
	s.client.Receive(0, (&packet.Packet{Flags: packet.FlagConnect, Connect: packet.Connect{ServerSeed: seed}}).Bytes())
	return s
}

func (s *script) keyed(f packet.Fragment) []byte {
	s.sequence++
	return (&packet.Packet{Sequence: s.sequence, Flags: packet.FlagKeyed | packet.FlagFragments, Key: s.keys.Next(), Fragments: []packet.Fragment{f}}).Bytes()
}

func (s *script) message(n uint32) []byte {
	return s.keyed(packet.Fragment{Sequence: n, Count: 1, Data: fmt.Append(nil, n)})
}

func (s *script) reject(sequences ...uint32) []byte {
	s.sequence++
	return (&packet.Packet{Sequence: s.sequence, Flags: packet.FlagReject, Reject: sequences}).Bytes()
}

func (s *script) deliver(now time.Duration, datagrams ...[]byte) []string {
	for _, d := range datagrams {
		s.client.Receive(now, d)
	}
	got := drain(s.client)
	s.client.Flush(now)
	return append(got, drain(s.client)...)
}

func TestALostRejectionDoesNotShiftTheKeys(t *testing.T) {
	s := newScript(1)
	first, rejection, second, third := s.message(0), s.reject(2), s.message(1), s.message(2)
	if got := s.deliver(0, first, third, second, rejection, s.message(3)); !slices.Equal(got, []string{"0", "1", "2", "3"}) || s.client.Counters().Abandoned != 0 {
		t.Errorf("got %q, %+v", got, s.client.Counters())
	}
}

func TestAMessageThatCannotBeResentIsSkippedAndCounted(t *testing.T) {
	s := newScript(1)
	first, _, third := s.message(0), s.message(1), s.message(2)
	got := s.deliver(0, first, third, s.reject(3), s.message(3))
	got = append(got, s.deliver(gapPatience)...)
	if n := s.client.Counters(); !slices.Equal(got, []string{"0", "2", "3"}) || n.Abandoned != 1 || n.Skipped != 1 {
		t.Errorf("got %q, %+v", got, n)
	}
}

func TestForgedAndDamagedDatagramsAreCountedAndDropped(t *testing.T) {
	s := newScript(1)
	good := s.message(0)
	damaged := bytes.Clone(good)
	damaged[len(damaged)-1]++
	plain := packet.Packet{Sequence: 2, Flags: packet.FlagFragments, Fragments: []packet.Fragment{{Count: 1, Data: []byte("forged")}}}
	far := packet.Packet{Sequence: 1 << 31, Flags: packet.FlagKeyed}
	got := s.deliver(0, damaged, newScript(9).message(0), plain.Bytes(), far.Bytes(), good[:25], good, good)
	if n := s.client.Counters(); !slices.Equal(got, []string{"0"}) || n.BadChecksum != 3 || n.NoRoom != 1 || n.Malformed != 1 || n.Duplicate != 1 {
		t.Errorf("got %q, %+v", got, n)
	}
}

func TestWhatWaitsBehindAGapIsBounded(t *testing.T) {
	large := make([]byte, 60000)
	s := newScript(1)
	s.message(0)
	for i := range uint32(200) {
		s.deliver(0, s.keyed(packet.Fragment{Sequence: i + 1, Count: 1, Data: large}))
	}
	if in := s.client.in; in.heldBytes > maxHeldBytes || s.client.Counters().NoRoom == 0 || in.missing()[0] != 2 {
		t.Errorf("%d bytes are held", in.heldBytes)
	}
	s = newScript(1)
	for i := range uint32(300) {
		s.deliver(0, s.keyed(packet.Fragment{Sequence: i, Count: 2, Data: large}))
	}
	if !errors.Is(s.client.Err(), ErrOverflow) {
		t.Errorf("after 18 MB of halves: %v", s.client.Err())
	}
}

func TestACEsOwnSplittingIsUndoneInAnyOrder(t *testing.T) {
	bundles := fixture.JSON[struct {
		Bundles []struct {
			Name      string
			Seed      string   `json:"server_seed"`
			Messages  []string `json:"messages_hex"`
			Datagrams []string `json:"datagrams_hex"`
		}
	}](t, "net/transport.json").Bundles
	if len(bundles) == 0 {
		t.Fatal("no vectors")
	}
	random := rand.New(rand.NewPCG(1, 1))
	for _, b := range slices.Repeat(bundles, 5) {
		seed, err := strconv.ParseUint(b.Seed, 0, 32)
		s, got := newScript(uint32(seed)), []string(nil)
		for _, i := range random.Perm(len(b.Datagrams)) {
			datagram, bad := hex.DecodeString(b.Datagrams[i])
			err = errors.Join(err, bad)
			for _, m := range s.deliver(0, datagram) {
				got = append(got, hex.EncodeToString([]byte(m)))
			}
		}
		if err != nil || !slices.Equal(got, b.Messages) {
			t.Errorf("%s: %d of %d messages, %v", b.Name, len(got), len(b.Messages), err)
		}
	}
}

func TestTapWaitsForAResendAndThenSkips(t *testing.T) {
	var tap Tap
	s, got := newScript(1), ""
	note := func(messages []Message) {
		for _, m := range messages {
			got += string(m.Data) + " "
		}
		got += "| "
	}
	note(tap.Receive(0, s.message(50)))
	note(tap.Receive(0, s.message(52)))
	note(tap.Receive(time.Second, s.message(51)))
	note(tap.Receive(time.Second, s.message(51)))
	note(tap.Receive(time.Second, s.message(55)))
	note(tap.Wait(gapPatience))
	note(tap.Wait(gapPatience + time.Second))
	note(tap.Receive(time.Minute, s.message(57)))
	note(tap.Receive(time.Minute, Accept(0, connect).Flush(0)[0].Data))
	note(tap.Receive(time.Minute, s.message(1)))
	note(tap.End())
	if want := "50 | | 51 52 | | | | 55 | | 57 | | 1 | "; got != want || tap.Counters().Skipped != 4 {
		t.Errorf("got  %s\nwant %s\n%+v", got, want, tap.Counters())
	}
}

// FuzzReceive builds packets with good keys from the input, so as to get past the checksum.
func FuzzReceive(f *testing.F) {
	f.Add([]byte{0, 0, 0, 1, 0, 2, 1, 1, 2, 1, 1, 2, 3, 0, 0, 1, 3, 4, 4, 4})
	f.Fuzz(func(t *testing.T, input []byte) {
		s, tap, now := newScript(1), Tap{}, time.Duration(0)
		var keys []uint32
		for range 256 {
			keys = append(keys, s.keys.Next())
		}
		for b := range slices.Chunk(input[:len(input)/5*5], 5) {
			p := packet.Packet{Sequence: uint32(b[0]) + 2, Ack: uint32(b[2]), Request: []uint32{uint32(b[3])}, Reject: []uint32{uint32(b[3])}}
			p.Flags = packet.Flags(b[1]>>1&7) << 12
			if b[1]&1 == 0 {
				p.Flags |= packet.FlagKeyed | packet.FlagFragments
				p.Key = keys[b[0]-b[1]>>6]
				p.Fragments = []packet.Fragment{{Sequence: uint32(b[2]), Count: uint16(b[3] % 4), Index: uint16(b[4] % 4), Data: b}}
			}
			now += time.Duration(b[4]) * step
			s.deliver(now, p.Bytes())
			tap.Receive(now, p.Bytes())
			tap.Wait(now)
			if in := s.client.in; len(in.held) > int(in.highest+1-in.next) || in.heldBytes < 0 || in.messages.bytes < 0 {
				t.Fatalf("%+v", in)
			}
		}
	})
}
