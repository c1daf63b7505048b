package transport

import (
	"slices"
	"testing"
	"time"

	"acdream/net/packet"
)

// A login that is doubled on its way makes a server offer two sets of keys, in an order that the client cannot tell.
func TestAClientThatMayHaveTheWrongKeysLogsInAgain(t *testing.T) {
	c := Dial(0, "tester")
	c.Flush(0)
	for seed := range uint32(2) {
		c.Receive(0, Accept(0, packet.Connect{ServerTime: 7, ServerSeed: seed}).Flush(0)[0].Data)
	}
	c.Receive(time.Second, (&packet.Packet{Flags: packet.FlagAck, Sequence: 3, Ack: 1}).Bytes())
	c.Flush(3 * time.Second)
	again := slices.ContainsFunc(c.Flush(6*time.Second), func(d Datagram) bool {
		p, err := packet.Parse(d.Data)
		return err == nil && p.Flags == packet.FlagLogin
	})
	if !again {
		t.Error("it took a plain acknowledgement for proof of its keys")
	}
}

func TestTheServersFirstMessageShowsWhichKeysItHasKept(t *testing.T) {
	for kept := range 3 {
		c := Dial(0, "tester")
		c.Flush(0)
		var servers []*Conn
		for n := range uint32(3) {
			server := Accept(0, packet.Connect{ServerTime: 7, Cookie: uint64(n), ServerSeed: n})
			c.Receive(0, server.Flush(0)[0].Data)
			server.Receive(0, c.Flush(0)[0].Data)
			servers = append(servers, server)
		}
		if err := servers[kept].Send(1, []byte("greetings")); err != nil {
			t.Fatal(err)
		}
		for _, d := range servers[kept].Flush(time.Millisecond) {
			c.Receive(time.Millisecond, d.Data)
		}
		if m, ok := c.Next(); !ok || string(m.Data) != "greetings" || !c.Established() {
			t.Errorf("from the server that made offer %d it gets %+v", kept, m)
		}
	}
}
