package capture

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"io"
	"net"
	"slices"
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
		if d, err = r.Next(); err == nil {
			all = append(all, d)
		}
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return all, err
}

func TestEveryFormatAndLinkGivesTheSameDatagrams(t *testing.T) {
	want := session(t)
	for _, link := range []struct {
		kind   layers.LinkType
		header []byte
		v6     bool
	}{
		{layers.LinkTypeEthernet, append(make([]byte, 12), 8, 0), false},
		{layers.LinkTypeEthernet, append(make([]byte, 12), 0x81, 0, 0, 5, 0x86, 0xDD), true},
		{layers.LinkTypeNull, []byte{2, 0, 0, 0}, false},
		{layers.LinkTypeLoop, []byte{0, 0, 0, 2}, false},
		{layers.LinkTypeLinuxSLL, make([]byte, 16), false},
		{layers.LinkTypeLinuxSLL2, make([]byte, 20), false},
		{layers.LinkTypeRaw, nil, true},
	} {
		var frames [][]byte
		for _, s := range want {
			frames = append(frames, slices.Concat(link.header, ip(t, s.fromServer, link.v6, s.packet.Bytes()), []byte("padding")))
		}
		frames = append(frames, slices.Concat(link.header, ip(t, true, link.v6, []byte("some other program's datagram"))))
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

func TestADatagramThatIPSplitIsJoined(t *testing.T) {
	large := packet.Packet{Flags: packet.FlagKeyed | packet.FlagFragments}
	for i := range uint32(8) {
		large.Fragments = append(large.Fragments, fragments(packet.QueueUI, i, bytes.Repeat([]byte{byte(i)}, 400))[0].packet.Fragments...)
	}
	whole := ip(t, true, false, large.Bytes())
	var frames [][]byte
	for _, at := range []int{2960, 0, 0, 1480} {
		body := whole[20+at : min(len(whole), 20+at+1480)]
		piece := slices.Concat(whole[:20], body)
		be.PutUint16(piece[2:], uint16(len(piece)))
		if be.PutUint16(piece[6:], uint16(at/8)); len(body) == 1480 {
			piece[6] |= 0x20
		}
		frames = append(frames, piece)
	}
	if got, err := readAll(write(t, "pcap", layers.LinkTypeRaw, frames)); err != nil || len(got) != 1 || !bytes.Equal(got[0].Data, large.Bytes()) {
		t.Errorf("%d datagrams, %v", len(got), err)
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
	f.Fuzz(func(t *testing.T, file []byte) {
		got, _ := readAll(file)
		for i, d := range got {
			p, err := packet.Parse(d.Data)
			if err != nil || p.Login.Password != "" || d.At < got[max(0, i-1)].At {
				t.Fatalf("datagram %d is %+v: %v", i, d, err)
			}
		}
	})
}
