package practice

import (
	"fmt"

	"acdream/actors/msg"
	"acdream/content/id"
	"acdream/net/message"
	"acdream/net/server/realm"
)

// Partner is the name of the second player, whose requests a scenario gives straight to the realm.
const Partner = "Partner"

func (s *Server) movePartner(act msg.Act) error {
	game := s.server.Realm
	if s.partner == 0 {
		s.partner = game.AddCharacter(Partner)
	}
	var request message.Message
	switch player, _ := s.Player(); act.Move {
	case msg.MoveEnter:
		game.Enter(s.partner)
		request = &message.LoginComplete{}
	case msg.MoveLeave:
		request = &message.LogOff{}
	case msg.MoveOpen:
		request = &message.OpenTrade{About: message.About{Object: player.ID}}
	case msg.MoveOffer:
		request = &message.Offer{Object: pick(game, act.Count)}
	case msg.MoveAccept:
		request = &message.AcceptTrade{}
	case msg.MoveClear:
		request = &message.ResetTrade{}
	default:
		return fmt.Errorf("this build has no move %.40q", act.Move)
	}
	game.Handle(s.partner, request)
	return nil
}

func pick(game *realm.Realm, n int) id.Object {
	has, _ := game.Possessions(Partner)
	if len(has) == 0 || n < 0 {
		return 0
	}
	return has[n%len(has)].ID
}

// Surplus returns, by name, how many more things the two players have between them than they began with.
// It is empty unless both are in the world.
func (s *Server) Surplus() map[string]int {
	surplus := map[string]int{}
	for _, who := range [...]string{Account, Partner} {
		if _, inWorld := s.server.Realm.Player(who); !inWorld {
			return nil
		}
		has, _ := s.server.Realm.Possessions(who)
		for _, thing := range has {
			surplus[thing.Name] += thing.Count
		}
		for _, stock := range s.config.Population.Kit {
			surplus[stock.Name] -= stock.Count
		}
	}
	return surplus
}
