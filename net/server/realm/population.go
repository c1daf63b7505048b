package realm

import (
	"time"

	"acdream/content/appearance"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/place"
	"acdream/content/rules"
	"acdream/net/message"
)

// Population is what a world starts with. A realm never changes it, so many may share one.
type Population struct {
	// Start is where a new character stands: Holtburg, if it has no cell.
	Start place.Position
	// Looks go to new characters in turn. With none, they get the retail human.
	Looks   []Look
	Objects []Object
	// Kinds lists every sort of item that there can be, and Kit what each new character gets.
	Kinds []*Kind
	Kit   []Stock
	// Skills is what a character that nobody has chosen has trained, besides running and jumping.
	Skills []rules.SkillID
	Spells map[rules.SpellID]*Spell

	// What greeters say first, give, and ask for.
	Welcome string
	Outfits []Outfit
	Errands []Errand
}

// Look is what an object is drawn as.
type Look struct {
	Setup       id.Setup
	MotionTable id.MotionTable
	ScriptTable id.PhysicsScriptTable
	Appearance  appearance.Desc
	Scale       float32 // zero means 1
}

// Object is a thing to put in the world. With none of Door, Lifestone, Portal, Life, Chest and Stock it only stands there.
type Object struct {
	// ID is its guid. With zero, the realm picks one from 0x80000000 up.
	ID   id.Object
	Name string
	Look
	Position place.Position
	// State is added to the flags that its kind has.
	State message.State
	// Decay, unless zero, is how long it lasts.
	Decay time.Duration

	Door, Lifestone bool
	Portal          *place.Position // where it leads
	Life            *Life
	Chest           *Chest
	House           *House
	Stock           *Stock // makes it an item that can be picked up
}

// Life makes an object a creature or, if it has Lines, a townsperson.
type Life struct {
	// Route is the points that it strolls along, there and back, starting from its
	// own position. The straight way from each to the next must be clear.
	Route []place.Position
	// Pace is the speed of its walk cycle, in metres a second. It strolls at half that.
	Pace   float32
	Lines  []string // what it answers, in turn
	Wields []Wielded
	Trade  *Trade
	Foe    *Foe
	Greets bool  // it hands out the Population's Outfits and Errands
	Likes  *Kind // what it takes as a gift, for experience
}

// Wielded is a thing in a creature's hand.
type Wielded struct {
	Name string
	Look
	// Location is a holding location of the wielder's Setup, and Placement a pose of its own.
	Location, Placement uint32
}

func (p *Population) fillIn(land Land) {
	if p.Start.Cell == 0 {
		p.Start = land.Resolve(place.Place{Landblock: 0xA9B4, Point: geom.V(84, 7.1, 0), Rotation: geom.NoRotation, OnGround: true})
	}
	if len(p.Looks) == 0 {
		p.Looks = []Look{{Setup: 0x02000001, MotionTable: 0x09000001, ScriptTable: 0x34000004}}
	}
}
