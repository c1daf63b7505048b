package udp

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"acdream/net/packet"
	"acdream/net/transport"
	"acdream/tests/fixture"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func listen(t *testing.T) *Listener {
	t.Helper()
	l, err := Listen(t.Context(), Address{Host: "127.0.0.1"}, Faults{})
	must(t, err)
	t.Cleanup(func() { must(t, l.Close()) })
	return l
}

func dial(t *testing.T, l *Listener, password string, faults Faults) *Client {
	t.Helper()
	c, err := Dial(t.Context(), l.Address(), password, faults)
	must(t, err)
	t.Cleanup(func() { _ = c.Close() })
	return c
}

func TestParseAddress(t *testing.T) {
	for text, want := range map[string]string{
		"play.example.test:9050":   "play.example.test:9050",
		"  play.example.test  ":    "play.example.test:9000",
		"play.example.test : 9050": "play.example.test:9050",
		"127.0.0.1 9050":           "127.0.0.1:9050",
		"127.0.0.1":                "127.0.0.1:9000",
		"::1":                      "[::1]:9000",
		"[::1]":                    "[::1]:9000",
		"[::1]:9050":               "[::1]:9050",
		"":                         "",
		":9000":                    "",
		"host:":                    "",
		"host:65535":               "",
		"host:nine":                "",
		"my host:9000":             "",
		"http://host:9000":         "",
	} {
		got, err := ParseAddress(text)
		if want == "" && err == nil || want != "" && (err != nil || got.String() != want) {
			t.Errorf("%q: got %v, %v; want %q", text, got, err, want)
		}
	}
}

func TestLoginGetsItsPasswordAsACEAcceptedIt(t *testing.T) {
	vectors := fixture.JSON[struct {
		Logins []struct {
			Account, Password, Hex string
			Timestamp              uint32
		} `json:"login_requests"`
	}](t, "net/transport.json")
	l := listen(t)
	for _, v := range vectors.Logins {
		blank := packet.Packet{Flags: packet.FlagLogin, Login: packet.Login{Version: packet.Version, Auth: packet.AuthPassword, Stamp: v.Timestamp, Account: v.Account}}
		must(t, dial(t, l, v.Password, Faults{}).Send(transport.Datagram{Data: blank.Bytes()}))
		if got := <-l.Arrivals(); hex.EncodeToString(got.Data) != v.Hex || got.Second {
			t.Errorf("%s: got %x, want %s", v.Account, got.Data, v.Hex)
		}
	}
}

func TestDialRefusesWithoutShowingThePassword(t *testing.T) {
	server := listen(t).Address()
	for _, password := range []string{strings.Repeat("hunter2", 20), "hunter2密"} {
		if _, err := Dial(t.Context(), server, password, Faults{}); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("got %v", err)
		}
	}
}

func TestOnlyTheServersDatagramsGetIn(t *testing.T) {
	server, stranger := listen(t), listen(t)
	c := dial(t, server, "hunter2", Faults{})
	must(t, c.Send(transport.Dial(0, "tester").Flush(0)[0]))
	login := <-server.Arrivals()
	must(t, stranger.Send(login.From, transport.Datagram{Data: []byte("stranger")}))
	must(t, server.Send(login.From, login.Datagram))
	must(t, server.Send(login.From, transport.Datagram{Data: []byte("first")}))
	must(t, server.Send(login.From, transport.Datagram{Data: []byte("second"), Second: true}))
	for _, want := range []string{"first", "second"} {
		if got, err := c.Receive(); string(got) != want {
			t.Fatalf("got %q, %v; want %q", got, err, want)
		}
	}
	if c.Foreign() != 2 {
		t.Errorf("counted %d foreign datagrams, want the stranger's and the echo", c.Foreign())
	}
	must(t, c.Close())
	if _, err := c.Receive(); !errors.Is(err, net.ErrClosed) {
		t.Errorf("after Close: %v", err)
	}
}

func TestListenNamesATakenPort(t *testing.T) {
	taken := listen(t).Address()
	if _, err := Listen(t.Context(), taken, Faults{}); err == nil || !strings.Contains(err.Error(), taken.String()) {
		t.Errorf("got %v", err)
	}
}

func TestFaultsAreSeededAndAsLikelyAsStated(t *testing.T) {
	run := func() (order []int) {
		f := Lossy(0.1, 7).start(0)
		for i := range 10000 {
			for _, d := range f.pass(datagram{data: binary.LittleEndian.AppendUint16(nil, uint16(i))}) {
				order = append(order, int(binary.LittleEndian.Uint16(d.data)))
			}
		}
		return order
	}
	order, seen, late := run(), map[int]bool{}, 0
	for i, n := range order {
		seen[n] = true
		if i > 0 && n < order[i-1] {
			late++
		}
	}
	for what, n := range map[string]int{"lost": 10000 - len(seen), "doubled": len(order) - len(seen), "late": late} {
		if n < 750 || n > 1150 {
			t.Errorf("%d of 10,000 were %s", n, what)
		}
	}
	if fmt.Sprint(order) != fmt.Sprint(run()) {
		t.Error("the same seed gave another order")
	}
}

func numbered(i int) []byte {
	size := 4 + i%60
	if i%50 == 0 {
		size = 1500
	}
	return append(binary.LittleEndian.AppendUint32(nil, uint32(i)), bytes.Repeat([]byte{byte(i)}, size)...)
}

func TestTenThousandMessagesEachWayOverABadNetwork(t *testing.T) {
	const total = 10000
	l := listen(t)
	socket := dial(t, l, "secret", Lossy(0.1, 1))
	fromServer := make(chan []byte, 1<<16)
	go func() {
		for data, err := socket.Receive(); err == nil; data, err = socket.Receive() {
			fromServer <- data
		}
	}()

	// Time moves only while nothing arrives, so a busy machine cannot cause a time-out.
	var now time.Duration
	var peer netip.AddrPort
	ends := [2]*transport.Conn{transport.Dial(now, "tester")}
	var sent, got [2]int
	for got != [2]int{total, total} {
		select {
		case data := <-fromServer:
			ends[0].Receive(now, data)
		case a := <-l.Arrivals():
			if packet.IsLogin(a.Data) && (ends[1] == nil || !ends[1].Established()) {
				peer, ends[1] = a.From, transport.Accept(now, packet.Connect{Cookie: 1, ServerSeed: 2, ClientSeed: 3})
			}
			ends[1].Receive(now, a.Data)
		case <-time.After(2 * time.Millisecond):
			now += 50 * time.Millisecond
		}
		for side, c := range ends {
			if c == nil {
				continue
			}
			for ; c.Established() && sent[side] < total; sent[side]++ {
				must(t, c.Send(packet.QueueUI, numbered(sent[side])))
			}
			for m, ok := c.Next(); ok; m, ok = c.Next() {
				if !bytes.Equal(m.Data, numbered(got[side])) {
					t.Fatalf("side %d: message %d came as %x", side, got[side], m.Data)
				}
				got[side]++
			}
			for _, d := range c.Flush(now) {
				if side == 0 {
					must(t, socket.Send(d))
				} else {
					must(t, l.Send(peer, d))
				}
			}
			must(t, c.Err())
		}
	}
	for _, c := range ends {
		n := c.Counters()
		t.Logf("after %v: %+v", now, n)
		if n.Resent < 50 || n.Duplicate < 50 || n.BadChecksum+n.Malformed+n.Skipped != 0 {
			t.Errorf("counters: %+v", n)
		}
	}
}

func FuzzParseAddress(f *testing.F) {
	for _, seed := range []string{" localhost ", "127.0.0.1:9000", "[::1]:9000", "::1", "localhost 9100", "fe80::1%lo"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		address, err := ParseAddress(text)
		if err != nil {
			return
		}
		if again, err := ParseAddress(address.String()); err != nil || again != address {
			t.Errorf("%#v is read back as %#v: %v", address, again, err)
		}
	})
}
