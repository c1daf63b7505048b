package realm

import (
	"acdream/content/id"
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
		presence{r.world}.enter(character, c)
	}
}

func (f presence) handle(p *player, m message.Message) {
	if _, ok := m.(*message.LogOff); ok {
		p.leaving, p.approaching = true, ref{}
		f.setMotion(p.object, standing(message.CommandReady))
		f.after(f.config.LogOffDelay, p.object, logOffEnds{})
	}
}

func (f presence) enter(guid id.Object, c *character) {
	o := objects(f).register(Object{ID: guid, Name: c.name, Look: c.look, Position: c.position, State: stateInPortal})
	c.logins++
	o.sequences.Instance, o.motion = c.logins, standing(message.CommandReady)
	p := &player{object: o, character: c, knowledge: newKnowledge()}
	o.player = p
	f.send(p, &message.PlayerDescription{Name: o.Name, Stats: c.stats}, &message.PlayerCreate{Object: o.ID}, o.describe())
	f.players = append(f.players, p)
	objects(f).insert(o)
	f.after(heartbeat, o, heartbeatDue{})
	fog(f).greet(p)
	f.inform(p, "Welcome to "+f.config.Name+", a practice server. Say @help to see its commands.")
}

type logOffEnds struct{}

func (logOffEnds) happen(w *world, o *object) {
	p := o.player
	p.character.position = p.Position
	w.players = without(w.players, p)
	for _, k := range p.known {
		k.forget()
	}
	w.clients.Left(p.ID) // first, since a client is not sent the delete of its own character
	objects{w}.remove(o)
}
