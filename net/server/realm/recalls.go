package realm

import (
	"time"

	"acdream/content/place"
	"acdream/net/message"
)

// As on ACE.
const (
	recallTime  = 14 * time.Second
	recallRange = 8 // metres that the player may move meanwhile
	fadeTime    = 2 * time.Second
	dyingTime   = 15 * time.Second
	deadTime    = 3 * time.Second

	gestureLifestone   message.Command = 0x153
	gestureMarketplace message.Command = 0x166
	effectFadeOut                      = 0x74
)

// recalls is the feature that takes a player back to the start, which stands for the
// lifestone and the marketplace: by a gesture, by a spell, or by dying.
type recalls struct{ *world }

func (f recalls) handle(p *player, m message.Message) {
	switch m.(type) {
	case *message.RecallToLifestone:
		f.byGesture(p, "lifestone", gestureLifestone)
	case *message.RecallToMarketplace:
		f.byGesture(p, "marketplace", gestureMarketplace)
	case *message.Suicide:
		f.byDying(p)
	}
}

// byGesture works in portal space too.
func (f recalls) byGesture(p *player, where string, gesture message.Command) {
	if p.recalling {
		f.send(p, &message.WeenieError{Notice: message.NoticeTooBusy})
		return
	}
	p.recalling = true
	f.sendInEarshot(p.object, &message.SystemText{Text: p.Name + " begins a recall to the " + where + "."})
	f.setMotion(p.object, gesturing(gesture, uint16(p.sequences.Movement)))
	f.after(recallTime, p.object, gestureEnds{from: p.Position})
}

type gestureEnds struct{ from place.Position }

func (e gestureEnds) happen(w *world, o *object) {
	p := o.player
	if !p.leaving && offset(e.from, p.Position).Len() > recallRange {
		p.recalling = false
		w.send(p, &message.WeenieError{Notice: message.NoticeMovedTooFar})
		return
	}
	recalls{w}.finish(p)
}

// bySpell fades the player out first. Like ACE it never fades them in: that is the client's work.
func (f recalls) bySpell(p *player) {
	if p.recalling || p.inPortal() {
		f.send(p, &message.WeenieError{Notice: message.NoticeTooBusy})
		return
	}
	p.recalling = true
	f.broadcast(p.object, &message.PlayEffect{Object: p.ID, Entry: effectFadeOut, Intensity: 1})
	f.after(fadeTime, p.object, fadeEnds{})
}

type fadeEnds struct{}

func (fadeEnds) happen(w *world, o *object) { recalls{w}.finish(o.player) }

func (f recalls) byDying(p *player) {
	if p.recalling || p.inPortal() {
		f.send(p, &message.WeenieError{Notice: message.NoticeTooBusy})
		return
	}
	p.recalling = true
	chat(f).say(p.object, "Farewell.")
	f.after(dyingTime, p.object, dies{})
	f.after(dyingTime+deadTime, p.object, revives{})
}

type dies struct{}

func (dies) happen(w *world, o *object) {
	w.send(o.player, &message.WeenieError{Notice: message.NoticeKilledYourself})
	if !o.player.leaving {
		w.setMotion(o, standing(message.CommandDead))
	}
}

type revives struct{}

func (revives) happen(w *world, o *object) {
	recalls{w}.finish(o.player)
	if !o.player.leaving {
		w.setMotion(o, standing(message.CommandReady))
	}
}

func (f recalls) finish(p *player) {
	p.recalling = false
	if !p.leaving {
		teleports(f).begin(p, f.config.Population.Start)
	}
}
