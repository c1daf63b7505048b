package server

import (
	"errors"
	"fmt"
	"strings"

	"acdream/content/id"
	"acdream/content/place"
	"acdream/content/rules"
	"acdream/net/message"
)

// ErrNotInWorld means that an account has no character in the world.
var ErrNotInWorld = errors.New("not in the world")

// The physics flags of whatever walks, and of a player in portal space.
const (
	stateWalking  = message.StateReportCollisions | message.StateGravity | message.StateEdgeSlide
	stateInPortal = message.StateHidden | message.StateIgnoreCollisions | message.StateGravity | message.StateEdgeSlide
)

// player is a character in the world.
type player struct {
	*object
	account *account
	session *session // nil once the connection has gone
	sight

	airborne, leaving, recalling bool
	errand                       *object // what it is on its way to use
}

func (p *player) inPortal() bool { return p.State&message.StateHidden != 0 }

// Player is what the server holds true of a character in the world.
type Player struct {
	ID       id.Object
	Position place.Position
	// InPortal is set from entry or a teleport until the client's LoginComplete.
	InPortal bool
}

// Player returns an account's character, if it is in the world.
func (s *Server) Player(account string) (Player, bool) {
	p, err := s.playerOf(account)
	if err != nil {
		return Player{}, false
	}
	return Player{p.ID, p.Position, p.inPortal()}, true
}

func (s *Server) playerOf(account string) (*player, error) {
	if a := s.accounts[strings.ToLower(account)]; a != nil && a.player != nil {
		return a.player, nil
	}
	return nil, fmt.Errorf("%q is %w", account, ErrNotInWorld)
}

// Teleport sends an account's character through portal space.
func (s *Server) Teleport(account string, to place.Position) error {
	p, err := s.playerOf(account)
	if err = errors.Join(err, checkPosition(to)); err != nil {
		return err
	}
	s.teleport(p, to)
	return nil
}

// Every character has the same body, with a brisk run.
const (
	attribute = 60
	runSkill  = 100
	// runRate is the game's formula, for someone who carries nothing.
	runRate = 1 + 2.75*runSkill/(runSkill+200.0)
)

func stats() rules.Stats {
	tables := rules.Retail()
	s := rules.Stats{
		Ints: []rules.Int{{Key: rules.IntLevel, Value: 1}},
		Skills: []rules.Skill{
			{ID: rules.SkillJump, Training: rules.Trained, Start: runSkill - attribute},
			{ID: rules.SkillRun, Training: rules.Trained, Start: runSkill - attribute},
		},
	}
	for i := range s.Attributes {
		s.Attributes[i].Start = attribute
	}
	for i, which := range [...]rules.VitalID{rules.Health, rules.Stamina, rules.Mana} {
		_, most := tables.Vital(&s, which)
		s.Vitals[i].Current = uint32(most)
	}
	return s
}

func (s *Server) enter(c *session) {
	a := c.account
	o := s.adopt(Object{ID: a.character.ID, Name: a.character.Name, Look: a.look, Position: a.position, State: stateInPortal})
	a.logins++
	o.sequences.Instance, o.motion = a.logins, standing(message.CommandReady)
	p := &player{object: o, account: a, session: c, sight: newSight()}
	o.player, a.player, c.player = p, p, p
	c.encoder = message.Encoder{Player: o.ID}
	s.send(c, &message.PlayerDescription{Name: o.Name, Stats: stats()}, &message.PlayerCreate{Object: o.ID}, o.describe())
	s.players = append(s.players, p)
	s.insert(o)
	s.beat(p)
	s.inform(p, "Welcome to "+s.config.Name+", a practice server. Say @help to see its commands.")
}

// to sends to a player's client, if it still has one.
func (s *Server) to(p *player, m message.Message) {
	if p.session != nil {
		s.send(p.session, m)
	}
}

func (s *Server) inform(p *player, line string) {
	s.to(p, &message.SystemText{Text: line, Type: message.ChatBroadcast})
}

func (s *Server) logOff(p *player) {
	if p.leaving {
		return
	}
	p.leaving, p.errand = true, nil
	s.setMotion(p.object, standing(message.CommandReady))
	s.after(s.config.LogOffDelay, func() {
		c := p.session
		p.session, p.account.player, p.account.position = nil, nil, p.Position
		s.players = remove(s.players, p)
		for _, k := range p.known {
			k.forget()
		}
		s.remove(p.object)
		if c != nil {
			c.player = nil
			s.send(c, &message.LoggedOff{})
			s.listCharacters(c)
		}
	})
}

func (s *Server) teleport(p *player, to place.Position) {
	to.Rotation = to.Rotation.Unit()
	p.airborne, p.motion = false, standing(message.CommandReady)
	p.sequences.Teleport++
	p.delayed.until = s.now + CreateDelay
	s.to(p, &message.PlayerTeleport{Sequence: p.sequences.Teleport})
	s.broadcastPosition(p.object, to) // ACE says it twice: once early, so that loading can start
	if !p.inPortal() {
		s.setState(p.object, stateInPortal)
	}
	s.move(p.object, to)
}

// act carries out what a player in the world asks for.
func (s *Server) act(p *player, m message.Message) {
	if p.leaving {
		return
	}
	switch m := m.(type) {
	case *message.LogOff:
		s.logOff(p)
	case *message.LoginComplete:
		s.setState(p.object, stateWalking)
	case *message.MoveToState:
		s.endErrand(p)
		s.setMotion(p.object, interpret(m))
		s.walk(p, m.Position, m.Grounded)
	case *message.AutonomousPosition:
		s.walk(p, m.Position, m.Grounded)
	case *message.Jump:
		s.endErrand(p)
		s.jump(p, m)
	case *message.AskAppearance:
		s.tellAppearance(p, m.Object)
	case *message.Use:
		s.use(p, m.Object)
	case *message.DatRequest:
		s.requestRecord(p.session, m)
	case *message.RecallToLifestone:
		s.recall(p, "lifestone")
	case *message.RecallToMarketplace:
		s.recall(p, "marketplace")
	case *message.Suicide:
		s.suicide(p)
	case *message.Talk:
		s.talk(p, clip(m.Text))
	case *message.Emote:
		s.sayNearby(p.object, &message.HearEmote{Speaker: p.ID, Name: p.Name, Text: clip(m.Text)})
	case *message.Tell:
		s.tell(p, clip(m.Text), func(o *object) bool { return strings.EqualFold(o.Name, strings.TrimSpace(m.To)) })
	case *message.TellObject:
		s.tell(p, clip(m.Text), func(o *object) bool { return o.ID == m.To })
	}
}
