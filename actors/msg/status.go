package msg

import (
	"acdream/actors/report"
	"acdream/actors/script"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/place"
)

// A Snapshot holds the MaxThings nearest things within ThingRange metres, the reach of the game's radar.
const (
	MaxThings  = 64
	ThingRange = 75
)

// Snapshot is what the screens show of the world after one tick. It rides with Draw.
type Snapshot struct {
	Online                bool
	Name                  string // the character's; empty offline
	Position              place.Position
	Heading               float32
	Underground           bool // in a dungeon, where map coordinates mean nothing
	Viewpoint             script.Viewpoint
	JumpCharge            float32 // from 0 to 1
	Health, Stamina, Mana report.Vital
	Things                []Thing // nearest first
	Objects, Parked       int
	Window                *StreamWindow
}

// Thing is a named object near the player.
type Thing struct {
	GUID id.Object
	Name string // with no control characters
	// From and To are its feet before and after the tick, in metres from the frame's Origin.
	From, To       geom.Vec3
	Height, Radius float32
	Kind           ThingKind
	InSight        bool // by the cells' lists; a wall or a hill may still hide it
}

// ThingKind is how a Thing is shown.
type ThingKind uint8

// The kinds.
const (
	Item ThingKind = iota
	Door
	Portal
	Creature
	Person // one who cannot be attacked
	Player
)

// StreamWindow is the state of each landblock around the player.
type StreamWindow struct {
	Center id.Landblock
	Side   int
	Blocks []BlockState // Side rows, from the south-west corner
	Hash   uint64
}

// BlockState is how far a landblock has come.
type BlockState uint8

// The states.
const (
	BlockUnwanted BlockState = iota
	BlockLoading
	BlockFar
	BlockNear
	BlockKept // in full detail, though it has left the window
	BlockAbsent
	BlockFailed
)

// AskCache asks Dat or Pak for a Cache.
type AskCache struct{}

// Cache is how the cache of Dat or Pak is doing.
type Cache struct {
	Owner                        Address
	Bytes, Limit, Hits, Requests int
}

func (AskCache) About() Subject { return Subject{} }
func (Cache) About() Subject    { return Subject{} }
