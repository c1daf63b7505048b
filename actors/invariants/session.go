package invariants

import (
	"fmt"
	"strings"
	"time"

	"acdream/actors/msg"
	"acdream/actors/practice"
	"acdream/actors/runtime/kernel"
	"acdream/actors/runtime/sim"
	"acdream/actors/view"
	"acdream/net/message"
)

// logOffNews is how long a log-off may take to reach a server, through any loss that explore makes.
const logOffNews = 10 * time.Second

// session holds Session to the order of a login and a log-off, and to passing on each message once.
type session struct {
	phase     msg.Phase // as Session has last announced it
	made      bool      // it has passed on PlayerCreate
	wantsOff  bool
	leftAt    time.Duration
	counted   int  // the last number that World has heard
	mayGoLost bool // a number may have been on its way as the player left
}

func (s *session) delivered(f *facts, in kernel.Envelope) {
	switch m := in.Message.(type) {
	case msg.LogOff:
		s.wantsOff, s.mayGoLost = s.phase == msg.InWorld || s.wantsOff, true
	case view.Heard:
		if f.scripted && f.strict {
			s.heard(f, m.Text)
		}
	}
}

func (s *session) heard(f *facts, line string) {
	var n int
	if prefix, _, _ := strings.Cut(practice.CountFormat, "%"); !strings.HasPrefix(line, prefix) {
		return
	}
	if _, err := fmt.Sscanf(line, practice.CountFormat, &n); err != nil || n <= s.counted || n > s.counted+1 && !s.mayGoLost {
		f.fail(NewsInOrder, "the server has counted to %d, and next the player hears %q", s.counted, line)
	}
	s.counted = n
}

func (s *session) handled(f *facts, h sim.Handling) {
	for _, out := range h.Sent {
		switch m := out.Message.(type) {
		case msg.SessionState:
			if out.To == msg.World {
				s.announced(f, m)
			}
		case msg.FromServer:
			_, made := m.Message.(*message.PlayerCreate)
			s.made = s.made || made
		}
	}
	if s.wantsOff && s.made && s.phase == msg.InWorld {
		f.fail(ProtocolOrder, "the player has asked to log off, and stays in the world")
	}
	if server := f.server(); server != nil && f.strict && s.phase == msg.LoggingOff && f.now-s.leftAt >= logOffNews {
		if player, inWorld := server.Player(f.who); inWorld && !player.Leaving {
			f.fail(ProtocolOrder, "the client has been logging off for %v, and the server has not heard of it", f.now-s.leftAt)
		}
	}
}

func (s *session) announced(f *facts, m msg.SessionState) {
	switch {
	case m.Failure != "" && m.Reason != msg.EditRefused && f.strict:
		f.fail(ProtocolOrder, "the connection fails with no cause: %s", m.Failure)
	case m.Phase == msg.LoggingOff && !s.wantsOff:
		f.fail(ProtocolOrder, "the client logs off unasked")
	case m.Phase == msg.LoggingOff:
		s.leftAt = f.now
	case m.Phase != msg.InWorld:
		s.made, s.wantsOff = false, false
	}
	s.phase = m.Phase
}

func (s *session) audit(f *facts) {
	if server := f.server(); server != nil && server.Idle() && f.strict && !s.mayGoLost && server.Counted() != s.counted {
		f.fail(NewsInOrder, "the server has counted to %d, and the player has heard only %d", server.Counted(), s.counted)
	}
}
