package realm

import "acdream/net/message"

// deeds is the feature that shows errands as contracts, and gives a title for each. Both are numbered from 1, in the errands' order.
type deeds struct{ *world }

func (f deeds) handle(p *player, m message.Message) {
	switch m := m.(type) {
	case *message.SetTitle:
		if m.N >= 1 && int64(m.N) <= int64(p.character.Progress.Done) {
			p.character.Ties.Title = m.N
			f.touch(p.character)
			f.send(p, &message.TitleEarned{Title: m.N, Shown: true})
		}
	case *message.AbandonContract: // which starts it over
		if at := &p.character.Progress; errands(f).current(p) != nil && int64(m.N) == int64(at.Done)+1 {
			at.Kills = 0
			f.touch(p.character)
			f.showContracts(p)
		}
	}
}

func (f deeds) greet(p *player) {
	titles := &message.Titles{Shown: p.character.Ties.Title}
	for done := range min(p.character.Progress.Done, len(f.config.Population.Errands)) {
		titles.Earned = append(titles.Earned, uint32(done+1))
	}
	f.send(p, titles)
	f.showContracts(p)
}

func (f deeds) showContracts(p *player) {
	m, at := &message.Contracts{}, p.character.Progress
	if errand := errands(f).current(p); errand != nil {
		stage := message.StageCounting + message.ContractStage(at.Kills)
		if at.Kills >= errand.Count {
			stage = message.StageDone
		}
		m.Contracts = []message.Contract{{ID: uint32(at.Done + 1), Stage: stage}}
	}
	f.send(p, m)
}
