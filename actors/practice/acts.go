package practice

import (
	"fmt"
	"slices"
	"sync"

	"acdream/actors/msg"
	"acdream/actors/runtime/kernel"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/place"
	"acdream/content/worldgen"
	"acdream/net/message"
	"acdream/net/packet"
	"acdream/net/server"
	"acdream/net/server/island"
	"acdream/net/server/realm"
)

// CountFormat is the line with which msg.ActCount tells its number.
const CountFormat = "The count is %d."

// Dungeon is the built-in world's sealed one.
const Dungeon id.Landblock = 0x01D9

// PatchedRecord is one of those that a server which patches sends at the login.
const PatchedRecord = id.Record(worldgen.DoorSetup)

var human = realm.Look{Setup: worldgen.HumanSetup, MotionTable: worldgen.HumanMotions, ScriptTable: worldgen.HumanScripts}

var builtin = sync.OnceValue(func() realm.Population { return island.Population(worldgen.NewAtlas(0)) })

func (s *Server) open(ctx kernel.Context, act msg.Act) (err error) {
	config := &s.config
	config.Seed, config.Population = ctx.Rand().Uint64(), realm.Population{Start: act.Position}
	if act.Habits.Goods {
		config.Population = builtin()
		config.Population.Start, config.Population.Objects = act.Position, nil
	}
	if act.Habits.SlowLogOff {
		config.LogOffDelay = server.ACELogOffDelay
	}
	if act.Habits.Bans {
		config.Banned = []string{Account}
	}
	if act.Habits.NoCharacter {
		config.Characterless = []string{Account}
	}
	if act.Habits.Patches {
		config.PatchFrom, config.PatchOnly = s.dats, map[message.DatFile][]id.Record{
			message.DatPortal: {PatchedRecord, id.Record(worldgen.HumanMotions)},
			message.DatCell:   {act.Position.Cell.Landblock().Terrain(), Dungeon.Terrain()},
		}
	}
	s.server, err = server.New(*config)
	return err
}

func (s *Server) act(ctx kernel.Context, who msg.Client, act msg.Act) (err error) {
	switch game := s.server.Realm; act.Kind {
	case msg.ActCreate:
		_, err = game.Create(s.object(act))
		s.deleted = slices.DeleteFunc(s.deleted, func(d Deletion) bool { return d.Object == act.Object })
	case msg.ActMove:
		err = game.Move(act.Object, act.Position)
	case msg.ActDelete:
		s.deleted = append(s.deleted, Deletion{act.Object, s.whoKnows(act.Object)})
		err = game.Delete(act.Object)
	case msg.ActTeleport:
		err = game.Teleport(AccountOf(who), act.Position)
	case msg.ActGrant:
		err = game.Grant(AccountOf(who), string(act.Sort), act.Count)
	case msg.ActPartner: // what came of it is in the old journal's datagrams
	case msg.ActCount:
		err = s.count(who)
	case msg.ActSend:
		s.server.SendToAll(packet.QueueObjects, act.Data)
	case msg.ActSilence:
		s.silentUntil = ctx.Now() + act.Length
	case msg.ActNewPort:
		s.logins[who]++
	case msg.ActShutDown:
		s.server.Shutdown()
	case msg.ActRepeat:
		for _, d := range s.sent[who] {
			ctx.Send(who.Address(msg.Socket), d)
		}
	default:
		err = fmt.Errorf("this build has no act %.40q", act.Kind)
	}
	return err
}

func (s *Server) count(who msg.Client) error {
	if player, inWorld := s.Player(who); !inWorld || player.Leaving {
		return realm.ErrNotInWorld
	}
	s.counted++
	queue, data, err := new(message.Encoder).Encode(&message.SystemText{Text: fmt.Sprintf(CountFormat, s.counted)})
	s.server.SendToAll(queue, data)
	return err
}

func (s *Server) object(act msg.Act) realm.Object {
	o := realm.Object{ID: act.Object, Name: "Thing", Look: realm.Look{Setup: worldgen.DoorSetup}, Position: act.Position}
	switch act.Sort {
	case msg.SortDoor:
		o.Name, o.MotionTable, o.Door = "Door", worldgen.DoorMotions, true
	case msg.SortGuard:
		shield := realm.Wielded{Name: "Shield", Look: realm.Look{Setup: worldgen.DoorSetup}, Location: worldgen.RightHand}
		o.Name, o.Look, o.Life = "Guard", human, &realm.Life{Lines: []string{"Move along."}, Wields: []realm.Wielded{shield}}
	case msg.SortStroller:
		end := place.Outdoors(o.Position.Cell.Landblock(), geom.At(o.Position.Origin.Add(geom.V(0, 3, 0))))
		o.Name, o.Look, o.Life = "Stroller", human, &realm.Life{Route: []place.Position{end}, Pace: 3}
	case msg.SortPortal:
		o.Name, o.Setup, o.Portal = "Portal", worldgen.PortalSetup, &s.config.Population.Start
	case msg.SortRat, msg.SortKiller:
		o, _ = island.Monster(string(msg.SortRat))
		if act.Sort == msg.SortKiller {
			o, _ = island.Monster("Grey Wolf")
			o.Life.Foe.Health, o.Life.Foe.Skill, o.Life.Foe.Damage = 5000, 500, 500
		}
		o.ID, o.Position = act.Object, act.Position
	case msg.SortApple, msg.SortChest, msg.SortBaker, msg.SortSmith, msg.SortGreeter:
		all := builtin().Objects
		o = all[slices.IndexFunc(all, func(o realm.Object) bool { return o.Name == string(act.Sort) })]
		o.ID, o.Position = act.Object, act.Position
		if o.Life != nil {
			o.Life = &realm.Life{Lines: o.Life.Lines, Trade: o.Life.Trade, Likes: o.Life.Likes, Greets: o.Life.Greets}
		}
	}
	return o
}
