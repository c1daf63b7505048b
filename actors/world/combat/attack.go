package combat

import (
	"cmp"
	"time"

	"acdream/actors/command"
	"acdream/actors/msg"
	"acdream/actors/runtime/kernel"
	"acdream/actors/runtime/sometimes"
	"acdream/actors/world/feature"
	"acdream/actors/world/magic"
	"acdream/actors/world/player"
	"acdream/content/id"
	"acdream/content/rules"
	"acdream/content/text"
	"acdream/net/message"
)

const (
	// fallTime is how long a dead creature may take to become a corpse.
	fallTime = 6 * time.Second
	// mostIdle is how many series in a row may end with no blow, and with the foe no nearer.
	mostIdle = 4
	// stalemate is how long a fight may go on with no blow landing or missing.
	stalemate = 45 * time.Second
	// pause is the least time between the end of a series and the next.
	pause = 300 * time.Millisecond
)

var (
	foeChanged    = sometimes.New("world: an attack takes the place of another")
	diedAttacking = sometimes.New("world: the player dies while attacking")
)

// attack is a running command.Attack. A server strikes in series, each of which ends with the same
// message whatever the reason, so this begins one after another until it sees a death.
type attack struct {
	feature.Simple
	feature.Readying
	command.Attack
	feature *Feature
	number  int // among the feature's attacks
	foe     id.Object
	name    string
	trips   int // the server's count of teleports at the start

	halts    int
	sent     bool // the series that the server has is this attack's
	power    float32
	height   rules.Height
	distance float32 // as the last series began
	struck   bool    // in that series
	idle     int
	reason   string // the last refusal
	activeAt time.Duration
	hasStood bool // the player has been off the keys, so a key now means stop

	spell  feature.Task // in magic mode, the cast that is under way
	slain  bool
	fallen time.Duration
}

func (t *attack) Start(c feature.Call) feature.Status {
	o, status := c.Quarry(t.Target)
	if o == nil {
		return status
	}
	f := t.feature
	if f.series && f.foe != o.GUID {
		foeChanged.Reach()
		c.Send(&message.CancelAttack{})
	}
	t.sent = f.series && f.foe == o.GUID
	if f.foe != o.GUID {
		f.fillsFrom = c.Now
	}
	f.attacks++
	t.halts = c.Halts
	t.number, t.foe, t.name, t.trips = f.attacks, o.GUID, feature.Quoted(o), c.Server.Teleports
	f.foe, c.Selected = o.GUID, o.GUID
	return feature.Running
}

func (t *attack) Poll(c feature.Call, m kernel.Message) feature.Status {
	t.listen(c, m)
	if t.slain && t.spell != nil && t.spell.Poll(c, m).Ended { // the caster is busy until then
		t.spell = nil
	}
	status := t.judge(c)
	if !status.Ended && !t.slain {
		status = t.fight(c, m)
	}
	if f := t.feature; status.Ended && f.attacks == t.number {
		if f.series && !t.slain {
			c.Send(&message.CancelAttack{})
		}
		f.foe, c.Stay.Casting = 0, 0
	}
	if status.Code == command.Cancelled && t.ByHand {
		return feature.Succeeded
	}
	return status
}

func (t *attack) listen(c feature.Call, m kernel.Message) {
	heard, _ := m.(msg.FromServer)
	switch m := heard.Message.(type) {
	case *message.HitDealt, *message.Missed, *message.Killed:
		t.struck, t.activeAt = true, c.Age
	case *message.SetStackSize: // a shot that may hit nothing
		arms, _ := c.Arms()
		t.struck = t.struck || arms.Mode() == rules.Missile
	case *message.TargetHealth:
		t.activeAt = c.Age
	case *message.TransientText, *message.WeenieError:
		t.reason = text.Plain(m.(message.Chat).Line())
	}
}

// judge ends the attack for any reason but the server's refusal.
func (t *attack) judge(c feature.Call) feature.Status {
	o := c.Objects.Get(t.foe)
	if health := t.feature.health; !t.slain && (o != nil && o.Dead() || health.Object == t.foe && health.Share <= 0) {
		t.slain, t.fallen = true, c.Age
	}
	t.hasStood = t.hasStood || !c.Avatar.Pushed()
	switch {
	case t.slain: // a script goes on to loot, so it waits for the corpse
		return feature.SucceedIf(t.spell == nil && (t.ByHand || o == nil) || c.Age-t.fallen >= fallTime)
	case c.Avatar.Dead: // which ends the fight as it was asked for
		diedAttacking.Reach()
		return feature.Succeeded
	case o == nil:
		return feature.Failf(command.NotFound, "%s is no longer there", t.name)
	case t.feature.attacks != t.number, t.halts != c.Halts, c.Server.Teleports != t.trips, t.hasStood && c.Avatar.Pushed():
		return feature.Failf(command.Cancelled, "you stopped attacking %s", t.name)
	case c.Age-t.activeAt >= stalemate:
		t.feature.series = false
		return feature.Failf(command.TimedOut, "you cannot get at %s", t.name)
	}
	return feature.Running
}

func (t *attack) fight(c feature.Call, m kernel.Message) feature.Status {
	f := t.feature
	arms, _ := c.Arms()
	switch {
	case t.spell != nil || arms.Mode() == rules.Magic:
		return t.cast(c, m)
	case f.series:
		if t.sent && (t.power != f.power || t.height != f.height) { // a server takes these for its next blow
			t.send(c, arms.Mode())
		}
		return feature.Running
	case t.sent:
		return t.review(c)
	}
	if status := t.Ready(c, arms.Mode()); !status.Worked() {
		return status
	}
	filled := (c.Now-f.fillsFrom).Seconds() >= float64(f.power) && c.Now-f.endedAt >= pause
	if filled && t.hasStood && c.Avatar.Body.OnGround {
		t.struck, t.reason, t.distance = false, "", c.Distance(t.foe)
		player.Flush(c.World)
		t.send(c, arms.Mode())
	}
	return feature.Running
}

func (t *attack) send(c feature.Call, mode rules.CombatMode) {
	f := t.feature
	t.sent, t.power, t.height, f.series = true, f.power, f.height, true
	blow := &message.MeleeAttack{Target: t.foe, Height: f.height, Power: f.power}
	if mode == rules.Missile {
		c.Send((*message.MissileAttack)(blow))
	} else {
		c.Send(blow)
	}
}

// review follows the end of a series that left both alive.
func (t *attack) review(c feature.Call) feature.Status {
	t.sent = false
	t.idle++
	if t.struck || c.Distance(t.foe) < t.distance-1 {
		t.idle = 0
	}
	if t.idle >= mostIdle {
		return feature.Fail(command.Refused, cmp.Or(t.reason, "you cannot get at "+t.name))
	}
	return feature.SucceedIf(t.struck && t.once(c))
}

func (t *attack) once(c feature.Call) bool {
	return t.ByHand && !c.Stay.Options.Has(rules.OptionRepeatAttacks)
}

func (t *attack) cast(c feature.Call, m kernel.Message) feature.Status {
	if t.spell == nil {
		t.spell = magic.Harm(t.foe)
		if status := t.spell.Start(c); status.Ended {
			return status
		}
	}
	status := t.spell.Poll(c, m)
	if !status.Worked() || t.once(c) {
		return status
	}
	t.spell = nil
	return feature.Running
}
