package replay_test

import (
	"bytes"
	"fmt"
	"net/netip"
	"testing"
	"time"

	"acdream/actors/view"

	"acdream/actors/client"
	"acdream/actors/command"
	"acdream/actors/msg"
	"acdream/actors/recording"
	"acdream/actors/roles"
	"acdream/actors/runtime/journal"
	"acdream/actors/runtime/kernel"
	"acdream/actors/runtime/sim"
	"acdream/content/worldgen"
	"acdream/net/message"
	"acdream/net/packet"
	"acdream/net/server"
	"acdream/net/server/island"
)

// simulated is a player on the built-in server in logical time, so that a long run is recorded quickly.
type simulated struct {
	testing.TB
	sim      *sim.Sim
	server   *server.Server
	renderer client.Headless
	now      time.Duration
	commands command.ID
	done     view.Done // the last
	view     *view.View
	struckAt time.Duration
	file     bytes.Buffer
	writer   *journal.Writer
}

func newSimulated(t testing.TB, content *roles.Content, configure msg.Configure) *simulated {
	config, err := server.ConfigFor(content.DATs, nil)
	must(t, err)
	config.Population = island.Population(worldgen.NewAtlas(0))
	s := &simulated{TB: t}
	s.server, err = server.New(config)
	must(t, err)
	s.writer = journal.NewWriter(&s.file, msg.Vocabulary, recording.Header{Header: journal.Header{Build: journal.ThisBuild()}, Workers: 2})
	s.sim = sim.New(sim.Config{Vocabulary: msg.Vocabulary, Roles: roles.All(content, 2), Recorder: s.writer, Exit: s.exit})
	s.give(msg.Control, msg.World, configure)
	s.give(msg.Control, msg.Session, msg.Login{Account: account, Dats: message.VersionsOf(content.DATs), Enter: true})
	return s
}

// simulate walks about the built-in world's towns, with a teleport to the next each two minutes and a mark half way.
func simulate(t testing.TB, content *roles.Content, configure msg.Configure, length time.Duration) *recording.Journal {
	s, atlas := newSimulated(t, content, configure), worldgen.NewAtlas(0)
	const leg, stay = 90, 3600 // ticks
	for tick, ticks := 1, int(length/msg.TickLength); tick <= ticks; tick++ {
		s.tick()
		switch {
		case tick == ticks/2:
			s.give(msg.Control, msg.World, msg.Mark{Note: "half way"})
		case tick%stay == 0:
			s.do("teleport " + atlas.Towns[tick/stay%len(atlas.Towns)].Arrival.Loc())
		case tick%leg == 0:
			s.do(fmt.Sprint("face ", tick/leg*100%360))
			s.do("move forward 3s")
		}
	}
	return s.journal()
}

// journal ends the run.
func (s *simulated) journal() *recording.Journal {
	s.give(msg.Control, msg.World, msg.AskReport{})
	must(s, s.writer.Close())
	j, err := recording.FromBytes("simulated", s.file.Bytes())
	must(s, err)
	return j
}

func (s *simulated) give(from, to kernel.Address, m kernel.Message) {
	must(s, s.sim.Input(from, to, m))
	must(s, s.sim.Settle())
}

func (s *simulated) do(line string) {
	s.commands++
	s.give(msg.Control, msg.World, msg.Command{ID: s.commands, Command: parse(s, line)})
}

func (s *simulated) tick() {
	s.now += msg.TickLength
	s.give(msg.Clock, msg.Session, kernel.Tick{Now: s.now})
	s.give(msg.Clock, msg.World, kernel.Tick{Now: s.now})
	for _, out := range s.server.Tick(s.now) {
		s.give(msg.Socket, msg.Session, msg.Datagram{Data: out.Data})
	}
}

func (s *simulated) exit(out kernel.Envelope) {
	must(s, s.renderer.Acknowledge(out, s.sim))
	switch m := out.Message.(type) {
	case view.Done:
		s.done = m
	case view.Struck:
		s.struckAt = s.now
	case msg.Draw:
		s.view = m.View
	}
	if m, ok := out.Message.(msg.Transmit); ok {
		var err error
		m.Datagram.Data, err = packet.WithPassword(m.Datagram.Data, password)
		must(s, err)
		s.server.Receive(s.now, netip.MustParseAddrPort("127.0.0.1:1"), m.Datagram)
	}
}
