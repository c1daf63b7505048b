package server

import (
	"acdream/content/id"
	"acdream/net/message"
)

// players implements realm.Clients, by keeping the connection of each character in the world.
type players struct {
	server      *Server
	byCharacter map[id.Object]*connection
}

func (p *players) attach(c *connection, character id.Object) {
	p.byCharacter[character] = c
	c.playing, c.encoder = character, message.Encoder{Player: character}
}

func (p *players) detach(c *connection) {
	delete(p.byCharacter, c.playing)
	c.playing = 0
}

func (p *players) Send(to id.Object, m message.Message) {
	if c := p.byCharacter[to]; c != nil {
		p.server.send(c, m)
	}
}

func (p *players) Broadcast(to []id.Object, m message.Message) {
	encoded, ok := p.server.encode(new(message.Encoder), m)
	if !ok {
		return
	}
	for _, character := range to {
		if c := p.byCharacter[character]; c != nil {
			c.queue(encoded)
		}
	}
}

func (p *players) Left(character id.Object) {
	if c := p.byCharacter[character]; c != nil {
		p.detach(c)
		p.server.send(c, &message.LoggedOff{})
		lobby{p.server}.listCharacters(c)
	}
}
