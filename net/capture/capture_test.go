package capture

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"io"
	"net"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/gopacket/gopacket"
	"github.com/gopacket/gopacket/layers"
	"github.com/gopacket/gopacket/pcapgo"

	"acdream/net/message"
	"acdream/net/packet"
)

// The files in these tests are written by gopacket, so that the reader does not only agree with itself.

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

var be = binary.BigEndian

type sent struct {
	fromServer bool
	packet     packet.Packet
}

func fragments(queue packet.Queue, sequence uint32, data []byte) (all []sent) {
	parts := slices.Collect(slices.Chunk(data, packet.MaxFragmentData))
	for i, part := range parts {
		f := packet.Fragment{Sequence: sequence, Count: uint16(len(parts)), Index: uint16(i), Queue: queue, Data: part}
		all = append(all, sent{queue == packet.QueueUI, packet.Packet{Flags: packet.FlagKeyed | packet.FlagFragments, Key: 77, Fragments: []packet.Fragment{f}}})
	}
	return all
}

func talk(t testing.TB, sequence uint32, line string) []sent {
	queue, data, err := new(message.Encoder).Encode(&message.Talk{Text: line})
	must(t, err)
	return fragments(queue, sequence, data)
}

func session(t testing.TB) []sent {
	return slices.Concat(
		[]sent{{true, packet.Packet{Flags: packet.FlagConnect}}, {false, packet.Packet{Flags: packet.FlagAck, Ack: 2}}},
		talk(t, 1, strings.Repeat("hello ", 100)),
		fragments(packet.QueueUI, 0, []byte("news")),
		[]sent{{true, packet.Packet{Flags: packet.FlagAck, Ack: 3}}},
	)
}

// ip puts a datagram between a client and a server that is on no usual port.
func ip(t testing.TB, fromServer, v6 bool, data []byte) []byte {
	from, to, udp := net.IP{192, 0, 2, 2}, net.IP{192, 0, 2, 1}, &layers.UDP{SrcPort: 50000, DstPort: 7777}
	if fromServer {
		from, to, udp.SrcPort, udp.DstPort = to, from, udp.DstPort, udp.SrcPort
	}
	var header gopacket.SerializableLayer = &layers.IPv4{Version: 4, Protocol: layers.IPProtocolUDP, SrcIP: from, DstIP: to}
	if v6 {
		header = &layers.IPv6{Version: 6, NextHeader: layers.IPProtocolUDP, SrcIP: from.To16(), DstIP: to.To16()}
	}
	out := gopacket.NewSerializeBuffer()
	must(t, gopacket.SerializeLayers(out, gopacket.SerializeOptions{FixLengths: true}, header, udp, gopacket.Payload(data)))
	return out.Bytes()
}

func packets(t testing.TB, all []sent) (frames [][]byte) {
	for _, s := range all {
		frames = append(frames, ip(t, s.fromServer, false, s.packet.Bytes()))
	}
	return frames
}

const step = 1500 * time.Millisecond

func write(t testing.TB, format string, link layers.LinkType, frames [][]byte) []byte {
	var out bytes.Buffer
	var w interface {
		WritePacket(gopacket.CaptureInfo, []byte) error
	}
	finish := func() error { return nil }
	switch format {
	case "pcapng":
		ng, err := pcapgo.NewNgWriter(&out, link)
		must(t, err)
		w, finish = ng, ng.Flush
	case "gzip":
		zip := gzip.NewWriter(&out)
		_, err := zip.Write(write(t, "pcap", link, frames))
		must(t, errors.Join(err, zip.Close()))
		return out.Bytes()
	default:
		classic := pcapgo.NewWriter(&out)
		if format == "nanos" {
			classic = pcapgo.NewWriterNanos(&out)
		}
		must(t, classic.WriteFileHeader(65535, link))
		w = classic
	}
	for i, f := range frames {
		must(t, w.WritePacket(gopacket.CaptureInfo{Timestamp: time.Unix(1.7e9, 0).Add(time.Duration(i) * step), CaptureLength: len(f), Length: len(f)}, f))
	}
	must(t, finish())
	return out.Bytes()
}

func readAll(file []byte) (all []Datagram, err error) {
	r, err := NewReader(bytes.NewReader(file))
	for err == nil {
		var d Datagram
		d, err = r.Next()
		if err == nil {
			all = append(all, d)
		}
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return all, err
}

func TestEveryFormatAndLinkGivesTheSameDatagrams(t *testing.T) {
	want, pppoe := session(t), []byte{0x11, 0, 0, 1, 0, 0}
	for _, link := range []struct {
		kind   layers.LinkType
		header []byte
		v6     bool
	}{
		{layers.LinkTypeEthernet, append(make([]byte, 12), 8, 0), false},
		{layers.LinkTypeEthernet, append(make([]byte, 12), 0x81, 0, 0, 5, 0x86, 0xDD), true},
		{layers.LinkTypeEthernet, append(make([]byte, 12), 0x88, 0xA8, 0, 7, 0x81, 0, 0, 5, 8, 0), false},
		{layers.LinkTypeEthernet, slices.Concat(make([]byte, 12), []byte{0x88, 0x64}, pppoe, []byte{0, 0x21}), false},
		{layers.LinkTypeEthernet, slices.Concat(make([]byte, 12), []byte{0x81, 0, 0, 7, 0x88, 0x64}, pppoe, []byte{0, 0x57}), true},
		{layers.LinkTypePPPEthernet, slices.Concat(pppoe, []byte{0, 0x21}), false},
		{layers.LinkTypePPP, []byte{0xFF, 3, 0, 0x21}, false},
		{layers.LinkTypeNull, []byte{2, 0, 0, 0}, false},
		{layers.LinkTypeNull, []byte{24, 0, 0, 0}, true},
		{layers.LinkTypeLoop, []byte{0, 0, 0, 2}, false},
		{layers.LinkTypeLinuxSLL, append(make([]byte, 14), 8, 0), false},
		{layers.LinkTypeLinuxSLL2, append([]byte{8, 0}, make([]byte, 18)...), false},
		{layers.LinkTypeRaw, nil, true},
		{layers.LinkTypeIPv4, nil, false},
		{12, nil, false},
		{14, nil, true},
	} {
		onLink := func(ip []byte) []byte {
			frame := slices.Concat(link.header, ip, []byte("padding"))
			if at := bytes.Index(link.header, pppoe); at >= 0 {
				be.PutUint16(frame[at+4:], uint16(2+len(ip)))
			}
			return frame
		}
		var frames [][]byte
		for _, s := range want {
			frames = append(frames, onLink(ip(t, s.fromServer, link.v6, s.packet.Bytes())))
		}
		frames = append(frames, onLink(ip(t, true, link.v6, []byte("some other program's datagram"))))
		for _, format := range []string{"pcap", "nanos", "pcapng", "gzip"} {
			got, err := readAll(write(t, format, link.kind, frames))
			if err != nil || len(got) != len(want) {
				t.Fatalf("%s, %v: %d datagrams, %v", format, link.kind, len(got), err)
			}
			for i, d := range got {
				if d.At != time.Duration(i)*step || d.FromServer != want[i].fromServer || d.Client.Port() != 50000 || !bytes.Equal(d.Data, want[i].packet.Bytes()) {
					t.Errorf("%s, %v: datagram %d is %+v", format, link.kind, i, d)
				}
			}
		}
	}
}

func TestBigEndianFileWithTheLoggersMadeUpHeaders(t *testing.T) {
	frame := packets(t, session(t))[0]
	clear(frame[2:9]) // the IP length, id and time to live
	file, err := binary.Append(nil, be, []uint32{0xA1B2C3D4, 0x00020004, 0, 0, 65535, 101, 1, 2, uint32(len(frame)), 0})
	must(t, err)
	if got, err := readAll(append(file, frame...)); err != nil || len(got) != 1 {
		t.Errorf("%d datagrams, %v", len(got), err)
	}
}

// splitDatagram returns one of ACE's large datagrams, and its IP pieces out of order, one of them twice.
func splitDatagram(t testing.TB, v6 bool, id uint16) (datagram []byte, frames [][]byte) {
	large := packet.Packet{Flags: packet.FlagKeyed | packet.FlagFragments}
	for i := range uint32(8) {
		large.Fragments = append(large.Fragments, fragments(packet.QueueUI, i, bytes.Repeat([]byte{byte(i)}, 400))[0].packet.Fragments...)
	}
	whole, header := ip(t, true, v6, large.Bytes()), map[bool]int{false: 20, true: 40}[v6]
	for _, at := range []int{2960, 0, 0, 1480} {
		body := whole[header+at : min(len(whole), header+at+1480)]
		more := uint16(len(body) / 1480)
		piece := slices.Concat(whole[:header], body)
		if v6 { // a destination header, and then the fragment's
			piece = slices.Insert(piece, header, 44, 0, 1, 4, 0, 0, 0, 0, 17, 0, 0, 0, 0, 0, byte(id>>8), byte(id))
			piece[6] = 60
			be.PutUint16(piece[4:], uint16(len(piece)-header))
			be.PutUint16(piece[header+10:], uint16(at)|more)
		} else {
			be.PutUint16(piece[2:], uint16(len(piece)))
			be.PutUint16(piece[4:], id)
			be.PutUint16(piece[6:], uint16(at/8)|more<<13)
		}
		frames = append(frames, piece)
	}
	return large.Bytes(), frames
}

func TestDatagramsThatIPSplitAreJoinedAmongAnyNumberOfStrayPieces(t *testing.T) {
	const count = 1500 // enough for the stray pieces to be dropped several times
	for _, v6 := range []bool{false, true} {
		var want []byte
		var frames [][]byte
		for id := range uint16(count) {
			datagram, pieces := splitDatagram(t, v6, id)
			_, stray := splitDatagram(t, v6, count+id)
			want, frames = datagram, append(append(frames, stray[0]), pieces...)
		}
		got, err := readAll(write(t, "pcap", layers.LinkTypeRaw, frames))
		if err != nil || len(got) != count || slices.ContainsFunc(got, func(d Datagram) bool { return !bytes.Equal(d.Data, want) }) {
			t.Errorf("IPv6 %v: %d datagrams, %v", v6, len(got), err)
		}
	}
}

func TestOnlyTheGamesCutFramesAreCounted(t *testing.T) {
	const snap = 100
	_, v4 := splitDatagram(t, false, 1)
	_, v6 := splitDatagram(t, true, 1)
	tcp, foreign := ip(t, true, false, make([]byte, 500)), ip(t, true, false, make([]byte, 500))
	tcp[9], foreign[20] = 6, 0 // another protocol, and another port
	// The first long line comes before any server is known.
	frames := slices.Concat(packets(t, talk(t, 9, strings.Repeat("a", 200))), packets(t, session(t)), v4, v6, [][]byte{tcp, foreign})
	for i, frame := range frames {
		frames[i] = frame[:min(len(frame), snap)]
	}
	for _, format := range []string{"pcap", "pcapng"} {
		r, err := NewReader(bytes.NewReader(write(t, format, layers.LinkTypeRaw, frames)))
		for err == nil {
			_, err = r.Next()
		}
		if c := r.Counters(); !errors.Is(err, io.EOF) || c.Cut != 1+2+4+4 || c.Datagrams != 4 {
			t.Errorf("%s: %+v, %v", format, c, err)
		}
	}
	if _, err := readAll(write(t, "pcap", layers.LinkTypeRaw, frames[:1])); !errors.Is(err, ErrNoGame) || !strings.Contains(err.Error(), "snap length") {
		t.Errorf("with no whole frame: %v", err)
	}
}

func TestLossesAreTheNumbersThatNeverCome(t *testing.T) {
	// c is a handshake, a an acknowledgement, r a resend, and p any other packet.
	flags := map[byte]packet.Flags{'c': packet.FlagConnect, 'a': packet.FlagAck, 'r': packet.FlagKeyed | packet.FlagResent, 'p': packet.FlagKeyed}
	for story, want := range map[string]int{
		"c1 p2 a2 p3 p3 c1 p4": 0, "c1 p4": 2, "c1 p2 p9 p5 r3 r3 r8": 3, "c1 p2 a4": 2, "c1 p2 a3 r3": 0, "c1 p3 c2 p2 p4": 2,
		"r20 p500 p499 r7 p502": 1, "a70 p71": 0, "p90000 p2 p4": 1, "p5 p4000000000 p4000000002": 1,
	} {
		var losses Losses
		for word := range strings.FieldsSeq(story) {
			n, err := strconv.ParseUint(word[1:], 10, 32)
			must(t, err)
			p := packet.Packet{Sequence: uint32(n), Flags: flags[word[0]], Connect: packet.Connect{Cookie: n}}
			losses.Add(Datagram{Data: p.Bytes()})
		}
		if losses.Count() != want {
			t.Errorf("%s: %d lost, want %d", story, losses.Count(), want)
		}
	}
}

func TestNothingOfAPasswordComesOut(t *testing.T) {
	with := func(password string) []byte {
		long := talk(t, 3, "@passwd "+strings.Repeat(" ", 440)+password+" "+password)
		slices.Reverse(long)
		got, err := readAll(write(t, "pcap", layers.LinkTypeRaw, packets(t, slices.Concat(
			[]sent{{false, packet.Packet{Flags: packet.FlagLogin, Login: packet.Login{Account: "tester", Password: packet.Password(password)}}}},
			talk(t, 1, "@PassWd "+password+" "+password), talk(t, 2, "my passwd is safe"), long,
		))))
		must(t, err)
		var all []byte
		for _, d := range got {
			all = append(all, d.Data...)
		}
		return all
	}
	got := with("hunter2")
	if !bytes.Equal(got, with("another-length")) {
		t.Error("the output depends on the password")
	}
	if !bytes.Contains(got, []byte("tester")) || !bytes.Contains(got, []byte("my passwd is safe")) {
		t.Error("more than the password was left out")
	}
}

func TestBadFilesAreNamedAndKeepWhatCameBefore(t *testing.T) {
	frames := packets(t, session(t))
	classic, ng := write(t, "pcap", layers.LinkTypeRaw, frames), write(t, "pcapng", layers.LinkTypeRaw, frames)
	for name, c := range map[string]struct {
		file  []byte
		want  error
		words string
		kept  int
	}{
		"empty":       {nil, ErrNotCapture, "", 0},
		"foreign":     {[]byte(strings.Repeat("PK", 50)), ErrNotCapture, "", 0},
		"cut":         {classic[:len(classic)-3], ErrCutOff, "record 6, at byte", 5},
		"cut ng":      {ng[:len(ng)-3], ErrCutOff, "record 8, at byte", 5},
		"huge record": {append(slices.Clone(classic), bytes.Repeat([]byte{0xFF}, 16)...), ErrDamaged, "limit", 6},
		"zeros in ng": {append(slices.Clone(ng), make([]byte, 16)...), ErrDamaged, "no block", 6},
		"no frames":   {classic[:24], ErrNoGame, "0 frames", 0},
		"radio":       {write(t, "pcap", layers.LinkTypeIEEE802_11, frames), ErrNoGame, "link type is 105", 0},
	} {
		if got, err := readAll(c.file); !errors.Is(err, c.want) || !strings.Contains(err.Error(), c.words) || len(got) != c.kept {
			t.Errorf("%s: %d datagrams, %v", name, len(got), err)
		}
	}
}

func FuzzReader(f *testing.F) {
	for _, format := range []string{"pcap", "pcapng"} {
		f.Add(write(f, format, layers.LinkTypeRaw, packets(f, session(f))))
	}
	for _, v6 := range []bool{false, true} {
		_, pieces := splitDatagram(f, v6, 1)
		f.Add(write(f, "pcap", layers.LinkTypeRaw, pieces))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		got, _ := readAll(file)
		var losses Losses
		for i, d := range got {
			losses.Add(d)
			p, err := packet.Parse(d.Data)
			if err != nil || p.Login.Password != "" || losses.Count() < 0 || d.At < got[max(0, i-1)].At {
				t.Fatalf("datagram %d is %+v: %v", i, d, err)
			}
		}
	})
}
