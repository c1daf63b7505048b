package capture

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math/bits"
	"time"
)

// Limits on a file. A record's stated size is checked before it is allocated,
// which gopacket's readers do not do.
const (
	maxRecord     = 1 << 20
	maxInterfaces = 1 << 10
)

// frame is one captured frame.
type frame struct {
	at   time.Duration // on the capturing machine's clock
	link uint16
	data []byte
	cut  bool // by a snap length
}

type captureInterface struct {
	link      uint16
	perSecond uint64
}

// file reads the frames of a pcap or pcapng file.
type file struct {
	in         *bufio.Reader
	offset     int64 // of the record in hand
	consumed   int64
	records    int
	order      binary.ByteOrder
	ng         bool
	interfaces []captureInterface
	last       time.Duration
}

const (
	blockSection   = 0x0A0D0D0A
	blockInterface = 1
	blockSimple    = 3
	blockEnhanced  = 6
)

func openFile(in *bufio.Reader) (*file, error) {
	const micro, nano, headerSize = 0xA1B2C3D4, 0xA1B23C4D, 24
	f := &file{in: in}
	header, err := in.Peek(headerSize)
	if errors.Is(err, io.EOF) {
		return nil, ErrNotCapture
	} else if err != nil {
		return nil, err
	}
	if binary.LittleEndian.Uint32(header) == blockSection {
		f.ng = true
		return f, nil
	}
	perSecond := uint64(1e6)
	f.order = orderOf(header, micro)
	if f.order == nil {
		f.order, perSecond = orderOf(header, nano), 1e9
	}
	if f.order == nil {
		return nil, ErrNotCapture
	}
	f.interfaces = []captureInterface{{uint16(f.order.Uint32(header[20:])), perSecond}}
	_, err = f.take(headerSize)
	return f, err
}

// orderOf returns the byte order in which b starts with magic, or nil.
func orderOf(b []byte, magic uint32) binary.ByteOrder {
	for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
		if order.Uint32(b) == magic {
			return order
		}
	}
	return nil
}

func (f *file) take(n uint32) ([]byte, error) {
	if n > maxRecord {
		return nil, fmt.Errorf("%w: it states %d bytes, and the limit is %d", ErrDamaged, n, maxRecord)
	}
	b := make([]byte, n)
	if _, err := io.ReadFull(f.in, b); errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, ErrCutOff
	} else if err != nil {
		return nil, err
	}
	f.consumed += int64(n)
	return b, nil
}

// next returns the next frame, or io.EOF at a clean end.
func (f *file) next() (frame, error) {
	read := f.record
	if f.ng {
		read = f.block
	}
	for {
		if _, err := f.in.Peek(1); errors.Is(err, io.EOF) {
			return frame{}, io.EOF
		}
		f.records, f.offset = f.records+1, f.consumed
		got, err := read()
		if err != nil {
			return frame{}, fmt.Errorf("record %d, at byte %d: %w", f.records, f.offset, err)
		}
		if got.data != nil {
			return got, nil
		}
	}
}

func (f *file) record() (frame, error) {
	header, err := f.take(16)
	if err != nil {
		return frame{}, err
	}
	on := f.interfaces[0]
	data, err := f.take(f.order.Uint32(header[8:]))
	cut := f.order.Uint32(header[8:]) < f.order.Uint32(header[12:])
	return frame{on.time(uint64(f.order.Uint32(header))*on.perSecond + uint64(f.order.Uint32(header[4:]))), on.link, data, cut}, err
}

func (c captureInterface) time(ticks uint64) time.Duration {
	high, low := bits.Mul64(ticks%c.perSecond, 1e9)
	nanos, _ := bits.Div64(high, low, c.perSecond)
	return time.Duration(ticks/c.perSecond%(1<<32)*1e9 + nanos)
}

// block reads one pcapng block. Only some hold a frame.
func (f *file) block() (frame, error) {
	const framing = 12 // the type, and the length at each end
	header, err := f.in.Peek(framing)
	if err != nil {
		_, err = f.take(framing)
		return frame{}, err
	}
	if binary.LittleEndian.Uint32(header) == blockSection {
		f.order, f.interfaces = orderOf(header[8:], 0x1A2B3C4D), nil
	}
	if f.order == nil || f.order.Uint32(header[4:]) < framing {
		return frame{}, fmt.Errorf("%w: no block starts here", ErrDamaged)
	}
	block, err := f.take(f.order.Uint32(header[4:]))
	if err != nil {
		return frame{}, err
	}
	body := block[8 : len(block)-4]
	word := func(i int) uint32 { return f.order.Uint32(body[4*i:]) }
	switch f.order.Uint32(block) {
	case blockInterface:
		return frame{}, f.addInterface(body)
	case blockEnhanced:
		if len(body) < 20 || word(0) >= uint32(len(f.interfaces)) || word(3) > uint32(len(body)-20) {
			return frame{}, fmt.Errorf("%w: a frame names no interface, or overruns its block", ErrDamaged)
		}
		on := f.interfaces[word(0)]
		f.last = on.time(uint64(word(1))<<32 | uint64(word(2)))
		return frame{f.last, on.link, body[20:][:word(3)], word(3) < word(4)}, nil
	case blockSimple:
		if len(body) < 4 || len(f.interfaces) == 0 {
			return frame{}, fmt.Errorf("%w: a frame has no interface", ErrDamaged)
		}
		return frame{f.last, f.interfaces[0].link, body[4:][:min(word(0), uint32(len(body)-4))], uint32(len(body)-4) < word(0)}, nil
	}
	return frame{}, nil
}

func (f *file) addInterface(body []byte) error {
	const resolution = 9
	if len(body) < 8 || len(f.interfaces) == maxInterfaces {
		return fmt.Errorf("%w: an interface is cut short, or there are over %d", ErrDamaged, maxInterfaces)
	}
	added := captureInterface{f.order.Uint16(body), 1e6}
	for options := body[8:]; len(options) > 4; {
		if f.order.Uint16(options) == resolution {
			base, power := uint64(10), min(options[4], 19)
			if options[4] >= 0x80 {
				base, power = 2, min(options[4]-0x80, 63)
			}
			added.perSecond = 1
			for range power {
				added.perSecond *= base
			}
		}
		options = options[min(len(options), 4+(int(f.order.Uint16(options[2:]))+3)&^3):]
	}
	f.interfaces = append(f.interfaces, added)
	return nil
}
