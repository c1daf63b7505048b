package inspect

import (
	"acdream/actors/msg"
	"acdream/actors/recording/playback"
	"acdream/actors/runtime/journal"
	"acdream/actors/runtime/kernel"
	"acdream/actors/runtime/snapshot"
	"acdream/net/message"
	"acdream/net/packet"
)

// Contents gives the fields of a journal's messages, by replaying it.
type Contents struct {
	player   *playback.Player
	last     kernel.Message
	decoded  *datagram
	toClient [len(msg.Clients)]packet.Joiner
	toServer [len(msg.Clients)]packet.Joiner
}

// datagram is one as people read it.
type datagram struct {
	Bytes    int
	Sequence uint32
	Flags    string
	Ack      uint32
	Request  []uint32
	// Fragments counts those in it, and Messages holds those that they make whole, or why they cannot be read.
	Fragments int
	Messages  []any
	Error     string
}

// NewContents takes over config's Watch. It uses no checkpoint, since a message may have begun in any earlier datagram.
func NewContents(config playback.Config) *Contents {
	c := &Contents{}
	config.Watch = c.watch
	c.player = playback.New(config)
	return c
}

func (c *Contents) watch(e kernel.Envelope) {
	c.last, c.decoded = e.Message, nil
	who := msg.ClientOf(e.From, e.To)
	switch m := e.Message.(type) {
	case msg.Datagram:
		c.decoded = decodeDatagram(m.Data, &c.toClient[who], message.DecodeFromServer)
	case msg.Transmit:
		c.decoded = decodeDatagram(m.Datagram.Data, &c.toServer[who], message.DecodeFromClient)
	}
}

func decodeDatagram(data []byte, joiner *packet.Joiner, decode func([]byte) (message.Message, error)) *datagram {
	p, err := packet.Parse(data)
	if err != nil {
		return &datagram{Bytes: len(data), Error: err.Error()}
	}
	d := &datagram{Bytes: len(data), Sequence: p.Sequence, Flags: p.Flags.Names(), Ack: p.Ack, Request: p.Request, Fragments: len(p.Fragments)}
	each, _ := joiner.Add(p)
	for i, joined := range each {
		if !joined.Whole() || i > 0 && joined == each[i-1] {
			continue
		}
		if m, err := decode(joined.Data()); err != nil {
			d.Messages = append(d.Messages, err.Error())
		} else {
			d.Messages = append(d.Messages, m)
		}
	}
	return d
}

// Of replays up to a step, which must come after the last, and describes its message.
func (c *Contents) Of(e journal.Entry) (*snapshot.Tree, error) {
	// A difference in what that step's handler sends spoils only the later steps.
	if err := c.player.RunUntil(e.Step); c.player.Last().Step < e.Step {
		return nil, err
	}
	if c.decoded != nil {
		return snapshot.Describe(c.decoded), nil
	}
	tree := snapshot.Describe(c.last)
	tree.Type = "" // the step's line names it
	return tree, nil
}
