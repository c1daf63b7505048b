package feature

import (
	"time"

	"acdream/actors/msg"
	"acdream/actors/report"
	"acdream/actors/view"
	"acdream/actors/world/avatar"
	"acdream/actors/world/bodies"
	"acdream/actors/world/items"
	"acdream/actors/world/land"
	"acdream/actors/world/objects"
	"acdream/actors/world/streaming"
	"acdream/actors/world/visibility"
	"acdream/content/id"
	"acdream/content/model"
	"acdream/content/place"
	"acdream/content/rules"
	"acdream/content/sky"
	"acdream/net/message"
)

// State is what more than one feature needs.
type State struct {
	Config msg.Configure
	Now    time.Duration // of the last step
	Awake  time.Duration // in all the steps taken: Now, without the pauses of our process
	Quit   bool
	Redraw bool // a frame is wanted before the next tick

	Tables  *rules.Tables // those of the DATs, once the Region has loaded
	Land    *land.Land
	Stream  streaming.Link
	Objects *objects.Table
	Sight   *visibility.Tracker // all that a server says of objects goes through it
	Bodies  *bodies.Set
	Items   *items.Store

	Avatar   *avatar.Avatar
	LastEye  place.Position // where the camera was before the last step
	Trip     *Trip          // nil unless the player is in portal space
	Course   Course
	Selected id.Object
	Halts    int      // counts the commands that end what takes long
	Preview  *Preview // nil unless a character is being made

	Server Server
	Stay   Stay

	requests requests
	Log      report.Log // of the events so far
}

// Preview is a figure that is shown in place of the world.
type Preview struct {
	Object *objects.Object
	Face   bool
}

// Server is what outlasts a log-off.
type Server struct {
	Overheard bool // from a capture, whose own client moves the player
	Teleports int  // that it has made

	Timed bool
	Epoch float64 // its clock, when logical time was zero
}

// Stay is what holds for one stay in a server's world.
type Stay struct {
	Player  id.Object
	Stats   rules.Stats
	Options rules.Options
	Shop    *view.Shop // or nil
	Fog     sky.ServerFog

	SpellBars rules.SpellBars
	// Casting is the spell that is under way, and LastHarm the last that was cast at a foe.
	Casting, LastHarm rules.SpellID

	// Order is the last motion that the server gave the player, and Orders counts them.
	Order  *message.Motion
	Orders int
	// Interruptions counts what the server has been sent that ends a walk which it has ordered.
	Interruptions int

	AskedAt, CreatedAt time.Duration // of the last action sent, and object received
}

// NewState returns a world with the player in portal space, bound for nowhere yet.
func NewState() *State {
	ground, table := land.New(), objects.NewTable()
	return &State{
		Land: ground, Objects: table, Sight: visibility.New(table), Bodies: bodies.New(ground.Space),
		Avatar: avatar.New(ground.Space), Trip: &Trip{}, Tables: rules.Least(), Items: items.New(),
	}
}

// EndStay forgets all that a server has said since the player entered its world.
func (s *State) EndStay() {
	s.Objects.Clear()
	s.Stream.ForgetFetches()
	s.Sight, s.Stay, s.Trip, s.Selected, s.requests = visibility.New(s.Objects), Stay{}, &Trip{}, 0, nil
	s.Items = items.New()
	s.Avatar.Stance, s.Avatar.Dead = 0, false
}

// human is the player's object offline. It is never changed.
var human = func() *objects.Object {
	spec := model.Spec{Setup: 0x02000001, MotionTable: 0x09000001}
	return &objects.Object{Kind: &objects.Kind{Model: spec, ModelKey: spec.Key(), Scale: 1}}
}()

// Online reports whether there is a server, or a capture of one.
func (s *State) Online() bool { return s.Avatar.Online }

// Self returns the player's own object, or nil until a server has described it.
func (s *State) Self() *objects.Object {
	switch {
	case !s.Online():
		return human
	case s.Stay.Player == 0:
		return nil
	}
	return s.Objects.Get(s.Stay.Player)
}
