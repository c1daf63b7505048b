package message

import (
	"strings"

	"acdream/content/id"
)

// Requests about the player and other people. Those with Words take a name, unless they say otherwise.

type (
	// SoulEmote is the words of a pose. Its motion goes in a MoveToState.
	SoulEmote struct{ Words }
	// SetAway has the server answer tells with the words of SetAwayWords.
	SetAway struct{ Switch }
	// SetAwayWords sets what others are told while the player is away.
	SetAwayWords struct{ Words }

	// AddFriend puts the named player on the list of friends.
	AddFriend struct{ Words }
	// RemoveFriend takes one off that list.
	RemoveFriend struct{ About }
	// RemoveFriends empties that list.
	RemoveFriends struct{ Bare }

	// SetTitle picks the title that others see.
	SetTitle struct{ Number }
	// AbandonContract drops a contract.
	AbandonContract struct{ Number }

	// Permit lets another player loot one's next corpse. A consent is another's permit for the player.
	Permit struct{ Words }
	// Unpermit takes back the named player's leave to loot one's corpse.
	Unpermit struct{ Words }
	// ListConsents asks whose corpses the player may loot.
	ListConsents struct{ Bare }
	// DropConsent gives up the leave to loot the named player's corpse.
	DropConsent struct{ Words }
	// DropConsents gives up every such leave.
	DropConsents struct{ Bare }
	// AskAge asks how long a character has been played.
	AskAge struct{ Words }
	// AskBirth asks when a character was made.
	AskBirth struct{ Words }
	// EnterPKLite lets the player fight others who have done the same.
	EnterPKLite struct{ Bare }
	// RecallToArena goes to an arena for fights between players.
	RecallToArena struct{ Bare }
	// RecallToLiteArena is for those who kill players without loss.
	RecallToLiteArena struct{ Bare }

	// Ping is answered with Pong, after all that earlier requests have brought on at once.
	Ping struct{ Bare }
	// Pong answers a ping.
	Pong struct{ Bare }
)

// The channels that players have.
const (
	ChannelFellows   Channel = 0x800
	ChannelVassals   Channel = 0x1000
	ChannelPatron    Channel = 0x2000
	ChannelMonarch   Channel = 0x4000
	ChannelCoVassals Channel = 0x1000000
	ChannelBroadcast Channel = 0x2000000 // to the whole allegiance, by its leaders
)

// SayOnChannel speaks to a group.
type SayOnChannel struct {
	Channel Channel
	Text    string
}

func (m *SayOnChannel) layout(c *coder) {
	u32(c, &m.Channel)
	clientText(c, &m.Text)
}

// The kinds of room. The four that are open to all have those numbers as their ids too.
const (
	RoomAllegiance RoomKind = 1 + iota
	RoomGeneral
	RoomTrade
	RoomLFG
	RoomRoleplay
	RoomSociety
)

// SayInRoom speaks in one of the rooms that span the world.
type SayInRoom struct {
	Room    uint32
	Kind    RoomKind
	Speaker id.Object
	Text    string
}

func (m *SayInRoom) layout(c *coder) {
	const request, byID, trailer = 3, 2, 12
	var words coder
	wideText(&words, &m.Text)
	body := uint32(len(words.data)) + 8*4
	for _, word := range [...]uint32{body + 8*4, request, byID, 1, 0, 0, 0, 0, body, 0, byID, byID} {
		c.filler(word)
	}
	u32(c, &m.Room)
	wideText(c, &m.Text)
	c.filler(trailer)
	u32(c, &m.Speaker)
	c.filler(0)
	u32(c, &m.Kind)
}

// Rooms gives the id of each room. That of the allegiance or the society is zero for one who has none.
type Rooms struct{ Allegiance, General, Trade, LFG, Roleplay, Olthoi, Society uint32 }

func (m *Rooms) layout(c *coder) {
	for _, room := range [...]*uint32{&m.Allegiance, &m.General, &m.Trade, &m.LFG, &m.Roleplay, &m.Olthoi, &m.Society} {
		u32(c, room)
	}
	for society := range uint32(3) {
		c.filler(7 + society)
	}
}

// ChannelNames lists those who listen to one of the staff's channels.
type ChannelNames struct{ Names []string }

func (m *ChannelNames) Line() string    { return strings.Join(m.Names, ", ") }
func (m *ChannelNames) layout(c *coder) { list(c, &m.Names, 2, text) }

// ChannelIndex lists the staff's channels that the player may use.
type ChannelIndex struct{ ChannelNames }

// Age says how long a character has been played. Name is empty for the player.
type Age struct{ Name, Age string }

func (m *Age) Line() string {
	if m.Name == "" {
		return "You have played for " + m.Age + "."
	}
	return m.Name + " has played for " + m.Age + "."
}

func (m *Age) layout(c *coder) {
	text(c, &m.Name)
	text(c, &m.Age)
}

// FriendsChange is what a Friends message does to the list.
type FriendsChange uint32

// The changes.
const (
	AllFriends    FriendsChange = 0
	FriendAdded   FriendsChange = 1
	FriendRemoved FriendsChange = 2
	FriendMoved   FriendsChange = 4 // has come or gone
)

// Friend is on the player's list.
type Friend struct {
	Object id.Object
	Name   string
	Online bool
}

// Friends changes the player's list.
type Friends struct {
	Friends []Friend
	Change  FriendsChange
}

func (m *Friends) layout(c *coder) {
	list(c, &m.Friends, 24, func(c *coder, f *Friend) {
		u32(c, &f.Object)
		flag(c, &f.Online)
		c.filler(0)
		text(c, &f.Name)
		list(c, new([]id.Object), 4, u32) // their friends
		list(c, new([]id.Object), 4, u32) // and whose they are
	})
	u32(c, &m.Change)
}

// AllChat stands for every ChatType in a squelch.
const AllChat ChatType = 1

// Squelch stops, or lets through again, what a character says. The server looks for Name if Object is zero.
type Squelch struct {
	Switch
	Object id.Object
	Name   string
	Type   ChatType
}

func (m *Squelch) layout(c *coder) {
	m.Switch.layout(c)
	u32(c, &m.Object)
	clientText(c, &m.Name)
	u32(c, &m.Type)
}

// SquelchAccount does so for all characters of the account that has the one of that name.
type SquelchAccount struct {
	Switch
	Words
}

func (m *SquelchAccount) layout(c *coder) {
	m.Switch.layout(c)
	m.Words.layout(c)
}

// SquelchType does so for a class of line, whoever says it.
type SquelchType struct {
	Switch
	Type ChatType
}

func (m *SquelchType) layout(c *coder) {
	m.Switch.layout(c)
	u32(c, &m.Type)
}

// Squelched is someone whom the server keeps from the player.
type Squelched struct {
	Object  id.Object
	Name    string
	Types   []uint32 // a bit for each ChatType
	Account bool
}

func (s *Squelched) layout(c *coder) {
	list(c, &s.Types, 4, u32)
	text(c, &s.Name)
	flag(c, &s.Account)
}

// Squelches replaces all that the player has squelched.
type Squelches struct {
	People []Squelched
	Types  []uint32 // from anyone
}

func (m *Squelches) layout(c *coder) {
	table(c, new([]string), 0, 8, func(c *coder, account *string) {
		text(c, account)
		c.filler(0)
	})
	table(c, &m.People, 32, 16, func(c *coder, s *Squelched) {
		u32(c, &s.Object)
		s.layout(c)
	})
	anyone := Squelched{Types: m.Types}
	anyone.layout(c)
	set(c, &m.Types, anyone.Types)
}

// Titles lists those that the player has earned.
type Titles struct {
	Shown  uint32
	Earned []uint32
}

func (m *Titles) layout(c *coder) {
	c.filler(1)
	u32(c, &m.Shown)
	list(c, &m.Earned, 4, u32)
}

// TitleEarned adds one, or only shows it.
type TitleEarned struct {
	Title uint32
	Shown bool
}

func (m *TitleEarned) layout(c *coder) {
	u32(c, &m.Title)
	flag(c, &m.Shown)
}

// ContractStage is how far a task has come. From StageCounting on it counts what has been done.
type ContractStage uint32

// The stages.
const (
	StageAvailable ContractStage = 1 + iota
	StageInProgress
	StageDone
	StageCounting
)

// Contract is a task that the server tracks for the player. The DATs have its words.
type Contract struct {
	ID                   uint32
	Stage                ContractStage
	DoneIn, RepeatableIn float64 // seconds
}

func contract(c *coder, m *Contract) {
	c.filler(0)
	u32(c, &m.ID)
	u32(c, &m.Stage)
	f64(c, &m.DoneIn)
	f64(c, &m.RepeatableIn)
}

// Contracts lists them all.
type Contracts struct{ Contracts []Contract }

func (m *Contracts) layout(c *coder) {
	table(c, &m.Contracts, 32, 32, func(c *coder, one *Contract) {
		c.filler(one.ID)
		contract(c, one)
	})
}

// ContractChanged adds, changes or removes one.
type ContractChanged struct {
	Contract Contract
	Removed  bool
}

func (m *ContractChanged) layout(c *coder) {
	contract(c, &m.Contract)
	flag(c, &m.Removed)
	c.filler(0)
}
