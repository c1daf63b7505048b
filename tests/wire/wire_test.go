package wire

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io"
	"os"
	"slices"
	"testing"

	"acdream/actors/world/character"
	"acdream/content/id"
	"acdream/content/rules"
	"acdream/net/capture"
	"acdream/net/message"
	"acdream/net/packet"
	"acdream/net/transport"
	"acdream/tests/fixture"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type expectedMessage struct {
	Dir      string
	Queue    packet.Queue
	Sequence uint32 `json:"fragment_sequence"`
	Hex      string
	Fields   fields
}

type expectedCapture struct {
	Packets []struct {
		Dir       string
		Sequence  uint32
		Key       id.Record
		Fragments int
	}
	Messages []expectedMessage
}

var captures = []string{"login_enter_world", "login_1", "login_2", "login_6", "equip_second_half", "ace_lossy_session"}

func external[T any](t *testing.T, name string) (value T) {
	text, err := os.ReadFile(fixture.External(t, name))
	must(t, err)
	must(t, json.Unmarshal(text, &value))
	return value
}

func load(t *testing.T, name string) (datagrams []capture.Datagram, want expectedCapture) {
	file, err := os.ReadFile(fixture.External(t, "net/captures/"+name+".pcap"))
	must(t, err)
	r, err := capture.NewReader(bytes.NewReader(file))
	must(t, err)
	for d, err := r.Next(); !errors.Is(err, io.EOF); d, err = r.Next() {
		must(t, err)
		datagrams = append(datagrams, d)
	}
	return datagrams, external[expectedCapture](t, "net/captures/"+name+".json")
}

// inOrder returns one direction's messages as their sender numbered them.
func (c expectedCapture) inOrder(dir string) []expectedMessage {
	list := slices.DeleteFunc(slices.Clone(c.Messages), func(m expectedMessage) bool { return m.Dir != dir })
	slices.SortFunc(list, func(a, b expectedMessage) int { return cmp.Compare(a.Sequence, b.Sequence) })
	return list
}

func sameMessages(t *testing.T, got []transport.Message, want []expectedMessage) {
	t.Helper()
	if !slices.EqualFunc(got, want, func(g transport.Message, w expectedMessage) bool {
		return g.Queue == w.Queue && hex.EncodeToString(g.Data) == w.Hex
	}) {
		t.Errorf("got %d messages, and they are not the %d expected", len(got), len(want))
	}
}

// check decodes a message, compares its fields, and writes it again. It returns nil for an unknown one.
func check(t *testing.T, want expectedMessage) message.Message {
	t.Helper()
	data, err := hex.DecodeString(want.Hex)
	must(t, err)
	decode, encoder := message.DecodeFromServer, message.Encoder{}
	if want.Dir == "c2s" {
		decode = message.DecodeFromClient
	}
	m, err := decode(data)
	if errors.Is(err, message.ErrUnknown) && want.Fields == nil {
		return nil
	}
	must(t, err)
	checkFields(t, m, want.Fields)

	word := func(i int) uint32 { return binary.LittleEndian.Uint32(data[4*i:]) }
	switch word(0) {
	case 0xF7B0:
		encoder = message.Encoder{Player: id.Object(word(1)), Sequence: word(2) - 1}
	case 0xF7B1:
		encoder.Sequence = word(1) - 1
	}
	queue, again, err := encoder.Encode(m)
	must(t, err)
	if queue != want.Queue || !rewritten(m, again, data) {
		t.Errorf("%s written again, for queue %d:\n%x\nwant, for queue %d:\n%x", message.Name(m), queue, again, want.Queue, data)
	}
	return m
}

// rewritten reports whether again is the original, but for the fields that decoding drops.
func rewritten(m message.Message, again, original []byte) bool {
	switch m.(type) {
	case *message.CreateObject, *message.UpdateObject:
		back, err := message.DecodeFromServer(again)
		_, twice, _ := new(message.Encoder).Encode(cmp.Or(back, m))
		return err == nil && bytes.Equal(twice, again)
	case *message.PlayerDescription:
		return true
	case *message.Enchant:
		return len(again) == len(original)
	}
	return bytes.Equal(again, original)
}

func TestMessagesThatACEWrote(t *testing.T) {
	all := fixture.JSON[struct{ Messages []expectedMessage }](t, "net/ace_written.json").Messages
	if len(all) == 0 {
		t.Fatal("no messages")
	}
	for _, want := range all {
		check(t, want)
	}
}

func TestCaptures(t *testing.T) {
	for _, name := range captures {
		t.Run(name, func(t *testing.T) {
			datagrams, want := load(t, name)
			if len(datagrams) != len(want.Packets) {
				t.Fatalf("%d datagrams, want %d", len(datagrams), len(want.Packets))
			}
			taps, got := map[string]*transport.Tap{"c2s": {}, "s2c": {}}, map[string][]transport.Message{}
			for i, d := range datagrams {
				p, err := packet.Parse(d.Data)
				must(t, err)
				w := want.Packets[i]
				if d.FromServer != (w.Dir == "s2c") || p.Sequence != w.Sequence || p.Key != uint32(w.Key) || len(p.Fragments) != w.Fragments {
					t.Errorf("datagram %d is %+v, want %+v", i, p, w)
				}
				if !bytes.Equal(p.Bytes(), d.Data) || bytes.Contains(d.Data, []byte("pppp")) {
					t.Errorf("datagram %d is not written again as it was, or holds the password", i)
				}
				got[w.Dir] = append(got[w.Dir], taps[w.Dir].Receive(d.At, d.Data)...)
			}
			for dir, tap := range taps {
				sameMessages(t, append(got[dir], tap.End()...), want.inOrder(dir))
			}
			for _, m := range want.Messages {
				check(t, m)
			}
		})
	}
}

// A live client checks keys and waits for gaps, so it can follow only captures that have it all.
func TestALiveClientFollowsCapturedServers(t *testing.T) {
	for _, name := range []string{"login_1", "login_2", "login_6", "ace_lossy_session"} {
		t.Run(name, func(t *testing.T) {
			datagrams, want := load(t, name)
			c, got := transport.Dial(0, "tester"), []transport.Message(nil)
			for _, d := range datagrams {
				if d.FromServer {
					c.Receive(d.At, d.Data)
				}
				for m, ok := c.Next(); ok; m, ok = c.Next() {
					got = append(got, m)
				}
			}
			sameMessages(t, got, want.inOrder("s2c"))
			if n := c.Counters(); n.BadChecksum+n.Malformed != 0 {
				t.Errorf("%+v", n)
			}
		})
	}
}

func TestOurHandshakeAndFirstMessageAreTheRetailClients(t *testing.T) {
	datagrams, want := load(t, "login_enter_world")
	c := transport.Dial(0, want.inOrder("s2c")[1].Fields["account"].(string))
	login, err := packet.Parse(datagrams[0].Data)
	must(t, err)
	login.Login.Stamp = 0
	if got := c.Flush(0)[0].Data; !bytes.Equal(got, login.Bytes()) {
		t.Errorf("login: %x, want %x", got, login.Bytes())
	}
	c.Receive(0, datagrams[1].Data)
	if got := c.Flush(0)[0]; !got.Second || !bytes.Equal(got.Data, datagrams[2].Data) {
		t.Errorf("cookie: %x, want %x", got.Data, datagrams[2].Data)
	}
	c.Receive(0, datagrams[3].Data)
	queue, data, err := new(message.Encoder).Encode(&message.DatVersions{Language: message.English, Files: []message.DatVersion{
		{File: message.DatPortal, Iteration: 2072}, {File: message.DatLanguage, Iteration: 994}, {File: message.DatCell, Iteration: 982},
	}})
	must(t, errors.Join(err, c.Send(queue, data)))
	out := c.Flush(0)
	if got, want := out[len(out)-1].Data[packet.HeaderSize:], datagrams[6].Data[packet.HeaderSize:]; !bytes.Equal(got, want) {
		t.Errorf("DAT versions: %x, want %x", got, want)
	}
}

// The character had rested, so the levels that the server sent are the maxima that it worked out.
func TestARealCharactersMaximaAreWorkedOutAsACEDid(t *testing.T) {
	tables := rules.Least()
	var stats rules.Stats
	name := ""
	for _, want := range external[struct{ Messages []expectedMessage }](t, "net/messages/enter_world_playlist.json").Messages {
		m := check(t, want)
		character.Apply(&stats, m, 0)
		if d, ok := m.(*message.PlayerDescription); ok {
			name = d.Name
		}
	}
	for _, vital := range []rules.VitalID{rules.Health, rules.Stamina, rules.Mana} {
		if current, most := tables.Vital(&stats, vital); current != most.Current || current == 0 {
			t.Errorf("vital %d is %d of %d", vital, current, most)
		}
	}
	t.Logf("%d enchantments, %+v", len(stats.Enchantments), tables.Mobility(&stats))
	if name != "Playerxxa" {
		t.Errorf("the name is %q", name)
	}
}
