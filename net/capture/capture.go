// Package capture reads the game's datagrams out of pcap and pcapng files, as
// Wireshark, tcpdump and the community's packet logger write them, gzipped or not.
// No password that the file holds comes out of it.
package capture

import (
	"bufio"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net/netip"
	"slices"
	"time"

	"github.com/gopacket/gopacket/layers"

	"acdream/net/packet"
)

// The ways in which a file can be unusable. After ErrCutOff or ErrDamaged, what
// was read before is good.
var (
	ErrNotCapture = errors.New("not a pcap or pcapng file; unpack it if it is an archive, or save it from Wireshark as pcapng")
	ErrCutOff     = errors.New("the capture is cut off")
	ErrDamaged    = errors.New("the capture is damaged")
	ErrNoGame     = errors.New("the capture holds none of the game's traffic")
)

// Datagram is one of the game's datagrams.
type Datagram struct {
	At         time.Duration // since the first; never less than that of the one before
	FromServer bool
	// Client tells sessions apart, where a capture holds those of several clients.
	Client netip.AddrPort
	Data   []byte
}

// Counters says what became of a file's frames.
type Counters struct {
	Frames    int
	Datagrams int
	Cut       int // frames that may be the game's, and of which the capture kept too little
	Redacted  int // datagrams that had something taken out
}

// Reader reads one file, from start to end.
type Reader struct {
	file        *file
	dissector   dissector
	counters    Counters
	unknownLink *uint16
	start, last time.Duration
	servers     recent[netip.AddrPort]
	harmless    recent[clientMessage]
	ahead       []parsed // read, and not yet redacted
	err         error    // what follows those
}

type parsed struct {
	Datagram
	packet *packet.Packet
}

// recent is a set that forgets its oldest members.
type recent[T comparable] []T

func (r *recent[T]) add(v T) {
	const most = 64
	if !slices.Contains(*r, v) {
		*r = append((*r)[max(0, len(*r)+1-most):], v)
	}
}

// NewReader reads a file's header.
func NewReader(r io.Reader) (*Reader, error) {
	in := bufio.NewReader(r)
	if magic, _ := in.Peek(2); string(magic) == "\x1f\x8b" { // openFile meets any error again
		unzipped, err := gzip.NewReader(in)
		if err != nil {
			return nil, fmt.Errorf("%w: %w", ErrDamaged, err)
		}
		in = bufio.NewReader(unzipped)
	}
	f, err := openFile(in)
	if err != nil {
		return nil, err
	}
	return &Reader{file: f, dissector: newDissector()}, nil
}

// Counters returns the counts so far.
func (r *Reader) Counters() Counters { return r.counters }

// Next returns the next of the game's datagrams, passing over all other traffic.
// At the end it returns io.EOF, or ErrNoGame if there were none.
func (r *Reader) Next() (Datagram, error) {
	for r.err == nil && (len(r.ahead) == 0 || len(r.ahead) < maxAhead && r.undecided(r.ahead[0])) {
		r.err = r.read()
	}
	if len(r.ahead) == 0 {
		return Datagram{}, r.err
	}
	first := r.ahead[0]
	r.ahead = r.ahead[1:]
	if r.redact(first) {
		r.counters.Redacted++
		first.Data = first.packet.Bytes()
	}
	return first.Datagram, nil
}

// read takes one frame.
func (r *Reader) read() error {
	f, err := r.file.next()
	if errors.Is(err, io.EOF) && r.counters.Datagrams == 0 {
		return r.noGame()
	} else if err != nil {
		return err
	}
	r.counters.Frames++
	if d, ok := r.datagram(f); ok {
		r.counters.Datagrams++
		if r.counters.Datagrams == 1 {
			r.start = f.at
		}
		r.last = max(r.last, f.at-r.start)
		d.At = r.last
		r.noteHarmless(d)
		r.ahead = append(r.ahead, d)
	}
	return nil
}

func (r *Reader) noGame() error {
	if r.unknownLink != nil {
		return fmt.Errorf("%w that can be read: its link type is %d; capture on an Ethernet, loopback or raw IP interface", ErrNoGame, *r.unknownLink)
	}
	if r.counters.Cut > 0 {
		return fmt.Errorf("%w that is whole: %d frames are cut short; capture with no snap length (tcpdump -s 0)", ErrNoGame, r.counters.Cut)
	}
	return fmt.Errorf("%w in its %d frames; capture whole UDP packets, on the interface that reaches the server", ErrNoGame, r.counters.Frames)
}

func (r *Reader) datagram(f frame) (parsed, bool) {
	link := linkDecoder(layers.LinkType(f.link))
	if link == nil {
		r.unknownLink = &f.link
		return parsed{}, false
	}
	found := r.dissector.dissect(f, link)
	if found.udp != nil {
		if d, ok := r.parse(*found.udp); ok {
			return d, true
		}
	}
	if found.cut && !found.other && (found.udp == nil || r.mayBeGame(*found.udp)) {
		r.counters.Cut++
	}
	return parsed{}, false
}

// statedSize returns the size that a packet's header gives the whole packet, or 0 if there is no header.
func statedSize(data []byte) int {
	if len(data) < packet.HeaderSize {
		return 0
	}
	return packet.HeaderSize + int(binary.LittleEndian.Uint16(data[16:]))
}

// mayBeGame judges a datagram that is cut short.
func (r *Reader) mayBeGame(udp flow) bool {
	isServer := func(end netip.AddrPort) bool { return usualPort(end) || slices.Contains(r.servers, end) }
	return isServer(udp.from) || isServer(udp.to) || statedSize(udp.data) == udp.stated
}

// usualPort reports whether an end has one of the ports that retail servers had.
func usualPort(end netip.AddrPort) bool { return end.Port() >= 9000 && end.Port() <= 9013 }

func (r *Reader) parse(udp flow) (_ parsed, ok bool) {
	data := udp.data[:min(len(udp.data), statedSize(udp.data))] // with no stated lengths, padding may follow
	p, err := packet.Parse(data)
	if err != nil {
		return parsed{}, false
	}
	d := parsed{Datagram{Client: udp.from, Data: data}, p}
	d.FromServer, ok = r.direction(udp, p)
	if !ok {
		return parsed{}, false
	}
	if d.FromServer {
		d.Client = udp.to
	}
	return d, true
}

// direction goes by what only one side sends, then by the ends that have been
// seen to be servers, and last by the usual ports.
func (r *Reader) direction(udp flow, p *packet.Packet) (fromServer, known bool) {
	on := func(queues ...packet.Queue) bool {
		return slices.ContainsFunc(p.Fragments, func(f packet.Fragment) bool { return slices.Contains(queues, f.Queue) })
	}
	switch {
	case p.Flags.Has(packet.FlagLogin|packet.FlagCookie) || on(packet.QueueActions):
		r.servers.add(udp.to)
		return false, true
	case p.Flags.Has(packet.FlagConnect) || on(packet.QueueUI, packet.QueueObjects):
		r.servers.add(udp.from)
		return true, true
	case slices.Contains(r.servers, udp.from):
		return true, true
	case slices.Contains(r.servers, udp.to):
		return false, true
	}
	return usualPort(udp.from), usualPort(udp.from) != usualPort(udp.to)
}
