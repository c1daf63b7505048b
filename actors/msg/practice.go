package msg

import (
	"time"

	"acdream/actors/runtime/kernel"
	"acdream/content/id"
	"acdream/content/place"
)

// In an exploration the practice server is an actor too, so that a journal holds all that it was told.
// It gets each Tick, and each Transmit from Socket, and sends Socket a Datagram. So it does with the partner's socket.

// Act is something that a scenario has the server do. Kind says which fields count.
// The player and the client that it concerns are those whose Control sends it.
type Act struct {
	Kind     ActKind
	Object   id.Object
	Sort     Sort
	Move     string // of an ActPartner
	Count    int
	Position place.Position
	Habits   Habits
	Data     []byte
	Length   time.Duration
	// Early means that it does not wait for the player to be on the way into the world.
	Early bool
	// Disrupts means that from now on a command may fail, and the connection may end.
	Disrupts bool
}

// ActKind is a kind of Act. Journals store these words.
type ActKind string

// The kinds.
const (
	ActOpen     ActKind = "open"     // starts the server with Habits, and puts new characters at Position
	ActCreate   ActKind = "create"   // Object, of a Sort, at Position
	ActMove     ActKind = "move"     // Object to Position
	ActDelete   ActKind = "delete"   // Object
	ActTeleport ActKind = "teleport" // the player to Position
	ActGrant    ActKind = "grant"    // gives the player a Count of the item that Sort names
	ActPartner  ActKind = "partner"  // is only in old journals, and does nothing
	ActCount    ActKind = "count"    // tells the player the next number
	ActSend     ActKind = "send"     // the message in Data, of which the server itself takes no notice
	ActSilence  ActKind = "silence"  // neither hears nor speaks for Length
	ActNewPort  ActKind = "new port" // hears the client from another, as after each login
	ActShutDown ActKind = "shut down"
	ActRepeat   ActKind = "repeat" // every datagram so far, as a capture would
)

// Sort is what ActCreate makes.
type Sort string

// The sorts.
const (
	SortThing    Sort = ""
	SortDoor     Sort = "door"
	SortGuard    Sort = "guard"    // who holds something, and answers
	SortStroller Sort = "stroller" // who walks to and fro
	SortPortal   Sort = "portal"   // to where new characters start

	// These need Habits.Goods. Each is the built-in world's object of that name.
	SortApple   Sort = "Apple"
	SortChest   Sort = "Chest"
	SortBaker   Sort = "Baker"
	SortSmith   Sort = "Smith"
	SortGreeter Sort = "Greeter"
	SortRat     Sort = "Field Rat"

	SortKiller Sort = "killer" // a wolf that kills with one bite
)

// Habits is how a scenario's server differs from the usual one.
type Habits struct {
	SlowLogOff, Patches, Bans, NoCharacter bool
	// Goods gives it the built-in world's items, and a new character their kit.
	Goods bool
}

func (m Act) About() kernel.Subject { return objectAt(m.Object, m.Position.Cell) }
