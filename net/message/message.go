// Package message owns the layout of the game's messages, in both directions.
//
// A message is a 32-bit opcode and a body, little-endian, with padding counted
// from the opcode. Two opcodes are envelopes:
//
//	event   0xF7B0, player, sequence, type, body    from the server
//	action  0xF7B1, sequence, type, body            from the client
//
// Each message states its layout once, and that serves to read and to write it.
// Messages are passed as pointers and never changed once built. Every float in a
// decoded message is finite.
package message

import (
	"errors"
	"fmt"
	"reflect"

	"acdream/content/id"
	"acdream/net/packet"
)

// Message is a pointer to one of this package's message structs.
type Message interface{ layout(c *coder) }

// The two ways in which decoding fails.
var (
	// ErrUnknown marks a message that this package has no layout for.
	ErrUnknown = errors.New("unknown message")
	// ErrMalformed marks a message that does not fit its layout.
	ErrMalformed = errors.New("malformed message")
)

// DecodeFromServer reads a message that a server sent. Bytes past the known
// layout are ignored, as the retail client ignores them.
func DecodeFromServer(data []byte) (Message, error) { return decode(data, false) }

// DecodeFromClient reads a message that a client sent.
func DecodeFromClient(data []byte) (Message, error) { return decode(data, true) }

func decode(data []byte, fromClient bool) (Message, error) {
	c := coder{data: data, reading: true}
	return c.decode(fromClient)
}

func (c *coder) decode(fromClient bool) (Message, error) {
	t := tag{fromClient: fromClient}
	t.layout(c, &Encoder{})
	if c.err != nil {
		return nil, fmt.Errorf("%w: header: %w", ErrMalformed, c.err)
	}
	k, ok := kindByTag[t]
	if !ok {
		return nil, fmt.Errorf("%w: %v", ErrUnknown, t)
	}
	m := k.create()
	m.layout(c)
	if c.err != nil {
		return nil, fmt.Errorf("%w: %s (%v): %w", ErrMalformed, Name(m), t, c.err)
	}
	return m, nil
}

// Encoder writes the messages of one side of a connection, and numbers its
// events or actions from 1. The zero value is ready to use.
type Encoder struct {
	// Player is whom a server's events are addressed to.
	Player id.Object
	// Sequence is the number of the last event or action written.
	Sequence uint32
}

// Encode returns m's bytes and the queue that they travel on. It fails only if
// a list or an id is too large for its field.
func (e *Encoder) Encode(m Message) (packet.Queue, []byte, error) {
	k, ok := kindByType[reflect.TypeOf(m)]
	if !ok {
		return 0, nil, fmt.Errorf("%w: %T", ErrUnknown, m)
	}
	next := *e
	if k.enveloped() {
		next.Sequence++
	}
	c := coder{data: make([]byte, 0, 64)}
	k.layout(&c, &next)
	m.layout(&c)
	if c.err != nil {
		return 0, nil, fmt.Errorf("encode %s: %w", Name(m), c.err)
	}
	*e = next
	return k.queue, c.data, nil
}

// Name returns the name of m's type, such as "CreateObject".
func Name(m Message) string { return reflect.TypeOf(m).Elem().Name() }

// FromClient reports whether m is of a kind that only clients send.
func FromClient(m Message) bool { return kindByType[reflect.TypeOf(m)].fromClient }

// Sequence is a 16-bit counter that wraps.
type Sequence uint16

// After reports whether s is newer than o. At exactly half the period the
// smaller number is the newer, as in the retail client.
func (s Sequence) After(o Sequence) bool {
	ahead := s - o
	return ahead != 0 && ahead < 0x8000 || ahead == 0x8000 && s < o
}
