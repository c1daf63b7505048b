// Package packet owns the layout of one datagram, and its checksum.
//
// All is little-endian:
//
//	header     sequence u32, flags u32, checksum u32, id u16, time u16, size u16, iteration u16
//	sections   one for each of the flags from 0x100 up, in that order, with no tags
//	fragments  each: sequence u32, id u32, count u16, size u16, index u16, queue u16, data
//
// The checksum is hash(header) + (hash(sections and fragments) XOR key), where
// the key is the next word of the sender's Keys, or zero without FlagKeyed.
package packet

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"strings"
)

// Sizes in bytes.
const (
	HeaderSize         = 20
	FragmentHeaderSize = 16
	// MaxFragmentData is the most that a sender puts in one fragment.
	MaxFragmentData = 448
	// MaxBody is the most that a sender should put after the header. ACE sometimes puts more.
	MaxBody = FragmentHeaderSize + MaxFragmentData
)

// MaxRequests is the most sequences that the retail client accepts in one request.
const MaxRequests = 114

// The ways in which Parse fails.
var (
	ErrMalformed = errors.New("malformed packet")
	ErrChecksum  = errors.New("wrong checksum")
)

// Flags says what a packet holds.
type Flags uint32

// The flags. Most announce the field of Packet that has their name.
const (
	FlagResent     Flags = 0x00000001
	FlagKeyed      Flags = 0x00000002
	FlagFragments  Flags = 0x00000004
	FlagRequest    Flags = 0x00001000
	FlagReject     Flags = 0x00002000
	FlagAck        Flags = 0x00004000
	FlagDisconnect Flags = 0x00008000
	FlagLogin      Flags = 0x00010000
	FlagConnect    Flags = 0x00040000
	FlagCookie     Flags = 0x00080000
	FlagError      Flags = 0x00100000
	FlagFatalError Flags = 0x00200000
	FlagCommand    Flags = 0x00400000
	FlagTimeSync   Flags = 0x01000000
	FlagEcho       Flags = 0x02000000
	FlagEchoReply  Flags = 0x04000000
	FlagFlow       Flags = 0x08000000

	// Retail servers passed a client from one machine to another with these. ACE does not.
	flagServerSwitch Flags = 0x00000100
	flagLogonServer  Flags = 0x00000200
	flagReferral     Flags = 0x00000800
	flagWorldLogin   Flags = 0x00020000

	flagsUndefined Flags = 0xF0800000
)

// Has reports whether any of the given flags is set.
func (f Flags) Has(flags Flags) bool { return f&flags != 0 }

// Names returns those of the flags that are set, for people.
func (f Flags) Names() string {
	names := map[Flags]string{
		FlagResent: "resent", FlagKeyed: "keyed", FlagFragments: "fragments", FlagRequest: "request", FlagReject: "reject", FlagAck: "ack",
		FlagDisconnect: "disconnect", FlagLogin: "login", FlagConnect: "connect", FlagCookie: "cookie", FlagError: "error",
		FlagFatalError: "fatal-error", FlagCommand: "command", FlagTimeSync: "time-sync", FlagEcho: "echo", FlagEchoReply: "echo-reply", FlagFlow: "flow",
	}
	var set []string
	for flag := Flags(1); flag != 0; flag <<= 1 {
		if f.Has(flag) {
			set = append(set, cmp.Or(names[flag], fmt.Sprintf("0x%X", uint32(flag))))
		}
	}
	return strings.Join(set, " ")
}

// Packet is one datagram. Flags alone decides which sections are written.
type Packet struct {
	Sequence  uint32
	Flags     Flags
	ID        uint16 // from a client, the id that Connect gave it
	Time      uint16
	Iteration uint16
	// Key is the word in the checksum. Parse works out what it must have been,
	// and the receiver checks that against the sender's Keys.
	Key uint32

	Request   []uint32 // sequences to send again
	Reject    []uint32 // sequences that cannot be sent again
	Ack       uint32   // every sequence up to this one has arrived
	Login     Login
	Connect   Connect
	Cookie    uint64 // the ConnectResponse
	Error     uint64 // for either error flag: the id of a sentence in the language DAT
	Command   uint64
	TimeSync  float64 // the server's clock, in seconds
	Echo      float32 // the sender's own clock, in seconds
	EchoReply EchoReply
	Flow      Flow
	Fragments []Fragment
}

// Connect is the ConnectRequest, a server's answer to a Login.
type Connect struct {
	ServerTime float64
	Cookie     uint64
	ClientID   uint32
	ServerSeed uint32 // of the keys that the server sends with
	ClientSeed uint32
	_          uint32
}

// EchoReply answers an Echo.
type EchoReply struct{ Echo, Difference float32 }

// Flow counts the bytes received in one of the peer's Time steps. Nothing acts on it.
type Flow struct {
	Bytes uint32
	Time  uint16
}

// Fragment is part Index of the Count parts of message number Sequence.
type Fragment struct {
	Sequence     uint32
	ID           uint32
	Count, Index uint16
	Queue        Queue
	Data         []byte
}

type section struct {
	flag  Flags
	field any // as encoding/binary takes it, or a list, or a Login
}

func (p *Packet) sections() [18]section {
	return [...]section{
		{flagServerSwitch, skipped(8)},
		{flagLogonServer, skipped(16)},
		{flagReferral, skipped(32)},
		{FlagRequest, &p.Request},
		{FlagReject, &p.Reject},
		{FlagAck, &p.Ack},
		{FlagDisconnect, skipped(0)},
		{FlagLogin, &p.Login},
		{flagWorldLogin, skipped(8)},
		{FlagConnect, &p.Connect},
		{FlagCookie, &p.Cookie},
		{FlagError, &p.Error},
		{FlagFatalError, &p.Error},
		{FlagCommand, &p.Command},
		{FlagTimeSync, &p.TimeSync},
		{FlagEcho, &p.Echo},
		{FlagEchoReply, &p.EchoReply},
		{FlagFlow, &p.Flow},
	}
}

// skipped is the size of a section that has no field.
type skipped uint8

var le = binary.LittleEndian

// Parse reads a datagram. The fragments' data is not copied. A plain checksum is
// checked here; a keyed one is the caller's to check, through Key.
func Parse(datagram []byte) (*Packet, error) {
	if len(datagram) < HeaderSize {
		return nil, fmt.Errorf("%w: %d bytes are too few for a header", ErrMalformed, len(datagram))
	}
	p := &Packet{
		Sequence: le.Uint32(datagram), Flags: Flags(le.Uint32(datagram[4:])),
		ID: le.Uint16(datagram[12:]), Time: le.Uint16(datagram[14:]), Iteration: le.Uint16(datagram[18:]),
	}
	body := datagram[HeaderSize:]
	if size := int(le.Uint16(datagram[16:])); size != len(body) || p.Flags.Has(flagsUndefined) {
		return nil, fmt.Errorf("%w: the header has flags 0x%08X and states %d bytes, and %d follow", ErrMalformed, p.Flags, size, len(body))
	}
	rest := body
	for _, s := range p.sections() {
		if !p.Flags.Has(s.flag) {
			continue
		}
		n, ok := s.read(rest)
		if !ok {
			return nil, fmt.Errorf("%w: section 0x%08X at byte %d is cut short", ErrMalformed, s.flag, len(datagram)-len(rest))
		}
		rest = rest[n:]
	}
	sum := Hash(body[:len(body)-len(rest)])
	for len(rest) > 0 {
		f, ok := readFragment(rest)
		if !ok || !p.Flags.Has(FlagFragments) {
			return nil, fmt.Errorf("%w: no fragment fits at byte %d", ErrMalformed, len(datagram)-len(rest))
		}
		p.Fragments = append(p.Fragments, f)
		sum += Hash(rest[:f.Size()])
		rest = rest[f.Size():]
	}
	p.Key = (le.Uint32(datagram[8:]) - headerHash(datagram)) ^ sum
	if p.Key != 0 && !p.Flags.Has(FlagKeyed) {
		return nil, ErrChecksum
	}
	return p, nil
}

func (s section) read(b []byte) (size int, ok bool) {
	switch field := s.field.(type) {
	case skipped:
		return int(field), int(field) <= len(b)
	case *Login:
		return len(b), field.read(b)
	case *[]uint32:
		if len(b) < 4 || le.Uint32(b) > uint32(len(b)-4)/4 {
			return 0, false
		}
		*field = make([]uint32, le.Uint32(b))
		n, err := binary.Decode(b[4:], le, *field)
		return 4 + n, err == nil
	default:
		n, err := binary.Decode(b, le, field)
		return n, err == nil
	}
}

func (s section) append(b []byte) []byte {
	switch field := s.field.(type) {
	case skipped:
		return append(b, make([]byte, field)...)
	case *Login:
		return field.append(b)
	case *[]uint32:
		return appendWords(appendWords(b, uint32(len(*field))), *field...)
	default:
		b, _ = binary.Append(b, le, field) // fails only for a type of no fixed size
		return b
	}
}

func appendWords(b []byte, words ...uint32) []byte {
	for _, w := range words {
		b = le.AppendUint32(b, w)
	}
	return b
}

func pair(low, high uint16) uint32 { return uint32(low) | uint32(high)<<16 }

// Size returns the bytes that f takes in a packet.
func (f Fragment) Size() int { return FragmentHeaderSize + len(f.Data) }

func readFragment(b []byte) (Fragment, bool) {
	if len(b) < FragmentHeaderSize {
		return Fragment{}, false
	}
	f := Fragment{Sequence: le.Uint32(b), ID: le.Uint32(b[4:]), Count: le.Uint16(b[8:]), Index: le.Uint16(b[12:]), Queue: Queue(le.Uint16(b[14:]))}
	size := int(le.Uint16(b[10:]))
	if size < FragmentHeaderSize || size > len(b) || f.Index >= f.Count {
		return Fragment{}, false
	}
	f.Data = b[FragmentHeaderSize:size:size]
	return f, true
}

// Bytes returns the datagram, with its checksum.
func (p *Packet) Bytes() []byte {
	room := 2 * HeaderSize
	for _, f := range p.Fragments {
		room += f.Size()
	}
	b := appendWords(make([]byte, 0, room), p.Sequence, uint32(p.Flags), 0, pair(p.ID, p.Time), pair(0, p.Iteration))
	for _, s := range p.sections() {
		if p.Flags.Has(s.flag) {
			b = s.append(b)
		}
	}
	sum := Hash(b[HeaderSize:])
	for _, f := range p.Fragments {
		b = appendWords(b, f.Sequence, f.ID, pair(f.Count, uint16(f.Size())), pair(f.Index, uint16(f.Queue)))
		b = append(b, f.Data...)
		sum += Hash(b[len(b)-f.Size():])
	}
	le.PutUint16(b[16:], uint16(len(b)-HeaderSize))
	le.PutUint32(b[8:], headerHash(b)+(sum^p.Key))
	return b
}

// headerHash hashes a header as if a fixed word stood in its checksum's place.
func headerHash(datagram []byte) uint32 {
	return Hash(datagram[:HeaderSize]) - le.Uint32(datagram[8:]) + 0xBADD70DD
}

// Hash is the game's 32-bit sum: of the length, each whole word, and the last
// bytes taken from the top down.
func Hash(b []byte) uint32 {
	sum := uint32(len(b)) << 16
	for ; len(b) >= 4; b = b[4:] {
		sum += le.Uint32(b)
	}
	for i, last := range b {
		sum += uint32(last) << (24 - 8*i)
	}
	return sum
}
