package world

import (
	"time"

	"acdream/actors/msg"
	"acdream/actors/report"
	"acdream/actors/world/avatar"
	"acdream/actors/world/visibility"
	"acdream/content/anim"
	"acdream/content/id"
	"acdream/content/model"
	"acdream/content/place"
	"acdream/content/sky"
	"acdream/net/message"
)

// server is what a server has said of the player and of itself.
type server struct {
	overheard bool // from a capture, whose own client moves the player
	player    id.Object
	placed    bool // the player has had a first position
	name      string
	stats     message.Stats
	fog       sky.ServerFog
	// The sequences of the last teleport and correction that were obeyed.
	teleport, force message.Sequence
	teleports       int

	uses          uses
	toldOfBarrier bool

	timed   bool
	epoch   float64 // its clock, when logical time was zero
	traffic report.Traffic

	fetching fetching

	askedAt, createdAt time.Duration // of the last action sent, and object received
}

func (a *Actor) fromSession(m msg.Message) {
	switch m := m.(type) {
	case msg.Overhear:
		a.server.overheard, a.avatar.Online = true, true
	case msg.ServerTime:
		a.server.timed, a.server.epoch = true, m.Seconds-a.now.Seconds()
	case msg.Traffic:
		a.server.traffic = m.Counts
	case msg.SessionState:
		if m.Phase != msg.InWorld && m.Phase != msg.LoggingOff && !a.server.overheard {
			a.objects.Clear()
			a.sight = visibility.New(a.objects)
			a.server = server{timed: a.server.timed, epoch: a.server.epoch, traffic: a.server.traffic, teleports: a.server.teleports}
			a.arrival, a.avatar.Stance, a.avatar.Dead = &arrival{}, 0, false
		}
		a.avatar.Online = true
	}
}

func (a *Actor) toServer(ctx msg.Context, m message.Message) {
	if _, ok := m.(*message.Use); ok {
		// ACE ends a use when it hears of a jump or of a change of keys. A step of
		// an instant sends those that the next tick would send after it.
		const instant = 1e-3
		a.avatar.Steer = a.steering()
		a.movePlayer(ctx, instant)
	}
	a.server.askedAt = a.now
	ctx.Send(msg.Session, msg.ToServer{Message: m})
}

func (a *Actor) fromServer(ctx msg.Context, m message.Message) {
	if both, ok := m.(*message.UpdatePositionAndMotion); ok {
		position, motion := both.Split()
		a.fromServer(ctx, position)
		a.fromServer(ctx, motion)
		return
	}
	if gone, ok := m.(*message.DeleteObject); ok && gone.Object == a.server.player && gone.Object != 0 {
		return // as in the retail client, the player is never deleted
	}
	if a.refuseRecall(ctx, m) {
		return // the command's end tells the player
	}
	a.sight.Apply(a.now, m, a.land.cell)
	a.warnOfRefusal(ctx)
	if a.server.stats.Apply(m) {
		a.avatar.Skills = skillsOf(&a.server.stats)
	}
	a.server.uses.heardOf(message.SubjectOf(m))
	if done, ok := m.(*message.UseDone); ok {
		if commanded := a.used(done); commanded {
			return
		}
	}
	if chat, ok := m.(message.Chat); ok {
		a.notes.hear(ctx, channelOf(m), chat.Line())
	}
	switch m := m.(type) {
	case *message.PlayerDescription:
		a.server.name = m.Name
	case *message.PlayerCreate:
		a.server.player, a.avatar.Body.Self, a.arrival = m.Object, m.Object, &arrival{announce: true}
		a.entered()
	case *message.CreateObject:
		a.server.createdAt = a.now
		if m.Object == a.server.player {
			a.entered()
		}
	case *message.PlayerTeleport:
		if a.self() != nil && m.Sequence.After(a.server.teleport) {
			a.arrival = &arrival{announce: true}
			a.server.teleports++
		}
	case *message.UpdatePosition:
		if m.Object == a.server.player {
			a.moved(m)
		}
	case *message.UpdateMotion:
		if self := a.self(); self != nil && self.Motion == &m.Motion && !m.Motion.Autonomous {
			a.ordered(&m.Motion)
		}
	case *message.SetState:
		if o := a.objects.Get(m.Object); o != nil {
			a.stage.StateChanged(o)
		}
	case *message.Environment:
		a.server.fog.Set(sky.Fog(m.Change), a.now)
	case *message.PlayScript:
		a.stage.Play(m.Object, model.Spec{Script: m.Script})
	case *message.PlayEffect:
		if o := a.objects.Get(m.Object); o != nil {
			a.stage.Play(m.Object, model.Spec{Setup: o.Kind.Model.Setup, Event: model.Event{Table: o.Kind.ScriptTable, Entry: m.Entry, Intensity: m.Intensity}})
		}
	}
}

// skillsOf gives an exhausted player none. A server shows others that player at the slowest run.
func skillsOf(stats *message.Stats) avatar.Skills {
	if stamina, _ := stats.Vital(message.Stamina); stamina == 0 {
		return avatar.Skills{Load: stats.Load()}
	}
	return avatar.Skills{Run: stats.Run(), Jump: stats.Jump(), Load: stats.Load()}
}

// entered sends the player to where its own description stands, on entering the world.
func (a *Actor) entered() {
	self := a.self()
	if self == nil || !self.Placed() || a.arrival == nil || a.arrival.known || a.server.placed {
		return
	}
	a.server.placed = true
	a.server.teleport, a.server.force = self.Sequences.Teleport, self.Sequences.ForcePosition
	a.depart(self.Position, 0)
}

// depart sets out for where the server has put the player. Its objects will have come after a delay.
func (a *Actor) depart(to place.Position, delay time.Duration) {
	if _, ok := id.LandblockAt(to.Cell.Landblock().X(), to.Cell.Landblock().Y()); ok && to.Cell != 0 {
		a.await(&arrival{known: true, position: to, announce: true, delay: delay})
	}
}

// moved obeys a teleport or a correction. Any other position is the echo of a
// move that the player has made already, and is by now out of date.
func (a *Actor) moved(m *message.UpdatePosition) {
	self := a.self()
	if self == nil || self.Sequences.Instance.After(m.Instance) {
		return
	}
	teleported, forced := m.Teleport.After(a.server.teleport), m.ForcePosition.After(a.server.force)
	if forced {
		a.server.force = m.ForcePosition
	}
	switch {
	case teleported:
		// ACE takes the dead to their lifestone, and may never tell them to stand up.
		a.server.teleport, a.avatar.Dead = m.Teleport, false
		a.depart(m.Position, lastCreate)
	case a.arrival != nil:
		if a.arrival.known && forced {
			a.arrival.position = m.Position
		}
	case forced || a.server.overheard:
		to := m.Position
		if !a.server.overheard {
			to.Rotation = a.avatar.Body.Rotation
		}
		a.await(&arrival{known: true, position: to})
		a.avatar.Confirm()
	default:
		a.objects.Move(self, a.avatar.Body.Position)
	}
}

// ordered takes in a motion that the server gives the player.
func (a *Actor) ordered(m *message.Motion) {
	if m.Stance != 0 {
		a.avatar.Stance = anim.Command(m.Stance)
	}
	a.avatar.Dead = m.Type == message.MotionGeneral && m.Forward.Command == message.CommandDead
	a.server.uses.ordered(m)
	a.avatar.Obey(m)
}

// reviewSight forgets what the server has forgotten, and asks it where that is unclear.
func (a *Actor) reviewSight(ctx msg.Context) {
	a.sight.Tick(a.now)
	if a.server.overheard {
		a.sight.Guess(a.now, a.land.cell)
		return
	}
	for _, question := range a.sight.Questions(a.now, a.land.cell) {
		ctx.Send(msg.Session, msg.ToServer{Message: question})
	}
}

// quiet reports whether the server has had time to answer the last action, and
// has stopped sending objects or had long enough to.
func (s *server) quiet(now time.Duration) bool {
	const answer, lull, patience = 500 * time.Millisecond, 300 * time.Millisecond, 5 * time.Second
	return now-s.askedAt >= answer && (now-s.createdAt >= lull || now-s.askedAt >= patience)
}

func channelOf(m message.Message) msg.Channel {
	switch m.(type) {
	case *message.HearSpeech, *message.HearRangedSpeech, *message.HearRoom:
		return msg.Speech
	case *message.HearTell, *message.HearChannel:
		return msg.Tell
	case *message.HearEmote, *message.HearSoulEmote:
		return msg.Emote
	}
	return msg.System
}
