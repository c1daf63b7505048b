package realm

import (
	"slices"

	"acdream/content/id"
	"acdream/content/rules"
	"acdream/net/message"
)

const (
	maxFellows = 9
	shareRange = 200 // metres
)

// fellowship is shared by its members. It lasts no longer than their stay.
type fellowship struct {
	name           string
	leader         id.Object
	members        []*player
	sharesXP, open bool
}

// fellowships is the feature by which players hunt together.
type fellowships struct{ *world }

func (f fellowships) handle(p *player, m message.Message) {
	switch m := m.(type) {
	case *message.StartFellowship:
		f.leave(p, &message.FellowLeft{About: message.About{Object: p.ID}})
		p.fellowship = &fellowship{name: clipLine(m.Text), leader: p.ID, members: []*player{p}, sharesXP: m.On}
		f.describe(p.fellowship)
	case *message.WatchFellows:
		p.watchesFellows = m.On
	case *message.LeaveFellowship:
		if own := p.fellowship; own != nil && m.On && f.leads(p) {
			for _, member := range own.members {
				member.fellowship = nil
				f.send(member, &message.FellowshipEnded{})
			}
		} else if !m.On {
			f.leave(p, &message.FellowLeft{About: message.About{Object: p.ID}})
		}
	case *message.Recruit:
		f.recruit(p, f.player(m.Object))
	case *message.Dismiss:
		if other := f.player(m.Object); f.leads(p) && other != nil && other != p && other.fellowship == p.fellowship {
			f.leave(other, &message.FellowDismissed{About: m.About})
		}
	case *message.MakeLeader:
		if other := f.player(m.Object); f.leads(p) && other != nil && other.fellowship == p.fellowship {
			p.fellowship.leader = other.ID
			f.describe(p.fellowship)
		}
	case *message.OpenFellowship:
		if f.leads(p) {
			p.fellowship.open = m.On
			f.describe(p.fellowship)
		}
	}
}

// leads refuses one who does not.
func (f fellowships) leads(p *player) bool {
	switch {
	case p.fellowship == nil:
		f.refuse(p, message.NoticeNoFellowship)
	case p.fellowship.leader != p.ID:
		f.refuse(p, message.NoticeNotLeader)
	default:
		return true
	}
	return false
}

func (f fellowships) recruit(p, other *player) {
	switch {
	case other == nil || other.leaving || (p.fellowship == nil || !p.fellowship.open) && !f.leads(p):
	case other.character.Options.Has(rules.OptionIgnoreFellows):
		f.refuse(p, message.NoticeTakesNoFellows)
	case other.fellowship != nil || other.character.Options.Has(rules.OptionJoinFellows):
		f.answered(p, other, true)
	default:
		questions(f).request(p, other, message.FellowshipQuestion)
	}
}

func (f fellowships) answered(host, guest *player, yes bool) {
	switch own := host.fellowship; {
	case own == nil:
	case !yes:
		f.refuse(host, message.NoticeFellowDeclined)
	case guest.fellowship != nil:
		f.refuse(host, message.NoticeIsAFellow)
	case len(own.members) >= maxFellows:
		f.refuse(host, message.NoticeFellowshipFull)
	default:
		for _, member := range own.members {
			f.send(member, &message.FellowChanged{Fellow: f.fellow(guest)})
		}
		own.members, guest.fellowship = append(own.members, guest), own
		f.describe(own)
	}
}

// leave tells all the members, the one who goes included.
func (f fellowships) leave(p *player, news message.Message) {
	own := p.fellowship
	if own == nil {
		return
	}
	for _, member := range own.members {
		f.send(member, news)
	}
	own.members, p.fellowship = without(own.members, p), nil
	if own.leader == p.ID && len(own.members) > 0 {
		own.leader = own.members[0].ID
		f.describe(own)
	}
}

func (f fellowships) fellow(p *player) message.Fellow {
	m := message.Fellow{Object: p.ID, Name: p.Name, Level: uint32(p.character.Stats.Int(rules.IntLevel))}
	for i, which := range rules.AllVitals {
		level, most := f.rules.Vital(&p.character.Stats, which)
		m.Now[i], m.Most[i] = uint32(level), uint32(most.Current)
	}
	return m
}

func (f fellowships) describe(own *fellowship) {
	m := &message.Fellowship{Name: own.name, Leader: own.leader, SharesXP: own.sharesXP, Evenly: true, Open: own.open}
	for _, member := range own.members {
		m.Members = append(m.Members, f.fellow(member))
	}
	for _, member := range own.members {
		f.send(member, m, &message.FellowsDescribed{})
	}
}

// showVitals tells the members who have asked for that.
func (f fellowships) showVitals(p *player) {
	if p.fellowship == nil {
		return
	}
	for _, member := range p.fellowship.members {
		if member.watchesFellows {
			f.send(member, &message.FellowChanged{Fellow: f.fellow(p)})
		}
	}
}

// reward gives a kill to the killer and to the members nearby. Two get three quarters of its experience each, and more get less.
func (f fellowships) reward(killer *player, slain string, xp int64) {
	hunters := []*player{killer}
	if own := killer.fellowship; own != nil && own.sharesXP {
		hunters = slices.DeleteFunc(slices.Clone(own.members), func(p *player) bool { return distance(p.object, killer.object) > shareRange })
	}
	for _, p := range hunters {
		advancement(f).earn(p, xp*int64(len(hunters)+1)/int64(2*len(hunters)))
		errands(f).count(p, slain)
	}
}
