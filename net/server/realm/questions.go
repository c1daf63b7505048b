package realm

import (
	"acdream/content/id"
	"acdream/net/message"
)

// question waits for a player's yes or no. Its id has no Kind once it is answered.
type question struct {
	id message.QuestionID
	// subject is who asks, or else the tool for target.
	subject, target id.Object
}

// questions is the feature that gives an answer to the feature that asked.
type questions struct{ *world }

func (f questions) handle(p *player, m message.Message) {
	answer, ok := m.(*message.Answer)
	asked := p.question
	if !ok || asked.id != answer.ID {
		return
	}
	p.question.id.Kind = 0
	switch asker := f.player(asked.subject); {
	case asked.id.Kind == craftQuestion:
		if tool, target := f.owned(p, asked.subject), f.owned(p, asked.target); answer.Yes && tool != nil && improves(tool, target) {
			crafts(f).tinker(p, tool, target)
		}
	case asker == nil:
	case asked.id.Kind == message.FellowshipQuestion:
		fellowships(f).answered(asker, p, answer.Yes)
	case asked.id.Kind == message.OathQuestion:
		allegiances(f).answered(asker, p, answer.Yes)
	}
}

func (f questions) ask(p *player, kind uint32, subject, target id.Object, words string) {
	p.question = question{message.QuestionID{Kind: kind, Context: p.question.id.Context + 1}, subject, target}
	f.send(p, &message.Question{ID: p.question.id, Text: words})
	f.after(questionTime, p.object, questionLapses{p.question.id})
}

// request puts one player's question to another, unless that one has a question open.
func (f questions) request(from, to *player, kind uint32) {
	if to.question.id.Kind != 0 {
		f.inform(from, to.Name+" is busy.")
		return
	}
	f.ask(to, kind, from.ID, 0, from.Name)
}

type questionLapses struct{ id message.QuestionID }

func (e questionLapses) happen(w *world, o *object) {
	if asked := &o.player.question; asked.id == e.id {
		asked.id.Kind = 0
		w.send(o.player, &message.QuestionWithdrawn{ID: e.id})
	}
}
