package practice

import (
	"acdream/actors/msg"
	"acdream/actors/roles"
	"acdream/actors/runtime/kernel"
)

// partnerWorkers is how many the partner's Dat and Pak each have. A journal's header does not say.
const partnerWorkers = 2

// PartnerRoles returns the actors of a scenario's second client. They stay idle unless the scenario gives them an input.
func PartnerRoles(content *roles.Content) []kernel.Role {
	all := roles.All(content, partnerWorkers)
	for i := range all {
		role := &all[i]
		role.Address, role.Overseer, role.Rename = msg.Partner.Address(role.Address), msg.Partner.Address(role.Overseer), msg.Partner.Address
	}
	return all
}

// Surplus returns, by name, how many more things the two players have between them than they began with.
// It is empty unless both are in the world.
func (s *Server) Surplus() map[string]int {
	surplus := map[string]int{}
	for _, who := range msg.Clients {
		if _, inWorld := s.Player(who); !inWorld {
			return nil
		}
		has, _ := s.Possessions(who)
		for _, thing := range has {
			surplus[thing.Name] += thing.Count
		}
		for _, stock := range s.config.Population.Kit {
			surplus[stock.Name] -= stock.Count
		}
	}
	return surplus
}
