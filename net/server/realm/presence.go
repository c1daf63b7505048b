package realm

import (
	"acdream/content/id"
	"acdream/content/place"
	"acdream/content/rules"
	"acdream/net/message"
)

// presence is the feature by which characters enter the world and leave it.
type presence struct{ *world }

// Online returns how many characters are in the world.
func (r *Realm) Online() int { return len(r.world.players) }

// InWorld reports whether a character is in the world. It may be on its way out.
func (r *Realm) InWorld(character id.Object) bool { return r.world.player(character) != nil }

// Enter brings a character into the world, in portal space. It does nothing
// for one that is there already, or that AddCharacter did not make.
func (r *Realm) Enter(character id.Object) {
	if c := r.world.characters[character]; c != nil && !r.InWorld(character) {
		presence{r.world}.enter(c)
	}
}

func (f presence) handle(p *player, m message.Message) {
	if _, ok := m.(*message.LogOff); ok {
		p.leaving, p.approaching, p.viewing = true, ref{}, ref{}
		trades(f).close(p)
		fellowships(f).leave(p, &message.FellowLeft{About: message.About{Object: p.ID}})
		people(f).announce(p)
		allegiances(f).announce(p)
		f.touch(p.character)
		if !p.dead {
			f.setMotion(p.object, standing(message.CommandReady))
		}
		f.after(f.config.LogOffDelay, p.object, logOffEnds{})
	}
}

func (f presence) enter(c *Character) {
	if level, most := f.rules.Vital(&c.Stats, rules.Health); level == 0 { // it left while it lay dead, before there was a corpse
		c.Position, c.DiedAt = f.lifestoneOf(c), place.Position{}
		c.Stats.SetVitalLevel(rules.Health, uint32(wakingLevel(most)))
	}
	c.Stats.SetInt(rules.Int{Key: rules.IntCombatMode, Value: int32(rules.Peace)})
	o := objects(f).register(Object{ID: c.ID, Name: c.Name, Look: c.Look, Position: f.clearSpot(c.ID, c.Position), State: stateInPortal})
	c.Logins++
	o.sequences.Instance, o.motion = c.Logins, standing(message.CommandReady)
	p := &player{object: o, character: c, knowledge: newKnowledge()}
	o.player, o.holdings = p, &holdings{itemRoom: playerItemRoom, packRoom: playerPackRoom}
	keeping(f).unpack(p)
	gear(f).dress(p)
	c.Stats.SetInt(rules.Int{Key: rules.IntBurden, Value: int32(o.burden())})
	c.Stats.SetInt(rules.Int{Key: rules.IntCoins, Value: int32(o.count(CoinClass))})
	f.send(p, p.description(), &message.PlayerCreate{Object: o.ID}, o.describe())
	for _, thing := range o.held() {
		f.send(p, thing.describe())
		belongings(f).showContents(p, thing)
	}
	f.players = append(f.players, p)
	objects(f).insert(o)
	f.after(heartbeat, o, heartbeatDue{})
	fog(f).greet(p)
	c.Ties.Home.RentPaid = false
	people(f).greet(p)
	deeds(f).greet(p)
	allegiances(f).describe(p)
	allegiances(f).announce(p)
	f.inform(p, "Welcome to "+f.config.Name+", a practice server. Say @help to see its commands.")
	if len(f.config.Population.Errands) > 0 && !c.Progress.Outfitted {
		f.inform(p, "The Greeter has something for you. Double-click to talk.")
	}
	if f.config.Notice != "" {
		f.inform(p, f.config.Notice)
	}
}

func (p *player) description() *message.PlayerDescription {
	d := &message.PlayerDescription{Name: p.Name, Stats: p.character.Stats}
	d.Options, d.SpellBars, d.Corpse, d.Contents = p.character.Options, p.character.SpellBars, p.character.DiedAt, p.contents()
	for _, o := range p.holdings.worn {
		d.Worn = append(d.Worn, message.Worn{Object: o.ID, Slots: o.item.wornAt, Layers: o.item.kind.Layers})
	}
	for index, guid := range p.shortcuts {
		if guid != 0 {
			d.Shortcuts = append(d.Shortcuts, message.Shortcut{Index: uint32(index), Object: guid})
		}
	}
	return d
}

type logOffEnds struct{}

func (logOffEnds) happen(w *world, o *object) {
	p := o.player
	keeping{w}.pack(p)
	w.players = without(w.players, p)
	for _, k := range p.known {
		k.forget()
	}
	w.clients.Left(p.ID) // first, since a client is not sent the delete of its own character
	objects{w}.remove(o)
}
