package realm

import (
	"time"

	"acdream/content/rules"

	"acdream/content/place"
	"acdream/net/message"
)

// As on ACE.
const (
	recallTime  = 14 * time.Second
	recallRange = 8 // metres that the player may move meanwhile
	fadeTime    = 2 * time.Second
	dyingTime   = 15 * time.Second

	gestureLifestone   message.Command = 0x153
	gestureMarketplace message.Command = 0x166
	effectFadeOut                      = 0x74
)

// recalls is the feature that takes a player somewhere safe: by a gesture, by a spell, or by dying.
// The start stands for the marketplace, and for the lifestone of one who has used none.
type recalls struct{ *world }

func (f recalls) handle(p *player, m message.Message) {
	switch m.(type) {
	case *message.RecallToLifestone:
		f.byGesture(p, "lifestone", gestureLifestone, f.lifestoneOf(p.character))
	case *message.RecallToMarketplace:
		f.byGesture(p, "marketplace", gestureMarketplace, f.config.Population.Start)
	case *message.Suicide:
		f.byDying(p)
	}
}

// byGesture works in portal space too.
func (f recalls) byGesture(p *player, where string, gesture message.Command, to place.Position) {
	if p.recalling || p.dead {
		f.send(p, &message.WeenieError{Notice: message.NoticeTooBusy})
		return
	}
	if p.mode() != rules.Peace {
		stances(f).set(p, rules.Peace)
	}
	p.recalling = true
	f.sendInEarshot(p.object, &message.SystemText{Text: p.Name + " begins a recall to the " + where + "."})
	f.setMotion(p.object, gesturing(gesture, uint16(p.sequences.Movement)))
	f.after(recallTime, p.object, gestureEnds{p.Position, to})
}

type gestureEnds struct{ from, to place.Position }

func (e gestureEnds) happen(w *world, o *object) {
	p := o.player
	if !p.leaving && offset(e.from, p.Position).Len() > recallRange {
		p.recalling = false
		w.send(p, &message.WeenieError{Notice: message.NoticeMovedTooFar})
		return
	}
	recalls{w}.finish(p, e.to)
}

// bySpell fades the player out first. Like ACE it never fades them in: that is the client's work.
func (f recalls) bySpell(p *player, to place.Position) {
	if p.recalling || !p.alive() {
		f.send(p, &message.WeenieError{Notice: message.NoticeTooBusy})
		return
	}
	p.recalling = true
	f.broadcast(p.object, &message.PlayEffect{Object: p.ID, Entry: effectFadeOut, Intensity: 1})
	f.after(fadeTime, p.object, fadeEnds{to})
}

type fadeEnds struct{ to place.Position }

func (e fadeEnds) happen(w *world, o *object) { recalls{w}.finish(o.player, e.to) }

func (f recalls) byDying(p *player) {
	if p.recalling || !p.alive() {
		f.send(p, &message.WeenieError{Notice: message.NoticeTooBusy})
		return
	}
	p.recalling = true
	chat(f).say(p.object, "Farewell.")
	f.after(dyingTime, p.object, dies{})
}

type dies struct{}

func (dies) happen(w *world, o *object) {
	if p := o.player; !p.leaving && !p.dead {
		deaths{w}.die(p, o)
	}
}

func (f recalls) finish(p *player, to place.Position) {
	p.recalling = false
	if !p.leaving && !p.dead {
		teleports(f).arrive(p, to)
	}
}
