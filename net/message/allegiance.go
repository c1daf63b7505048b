package message

import (
	"fmt"

	"acdream/content/id"
	"acdream/content/place"
)

// Requests of any member. Those with Words take a name.

type (
	// Swear takes a player as patron.
	Swear struct{ About }
	// BreakOath leaves a patron, or drops a vassal.
	BreakOath struct{ About }
	// AskAllegiance turns reports of one's own allegiance on or off.
	AskAllegiance struct{ Switch }
	// AskAllegianceOf asks about the named member.
	AskAllegianceOf struct{ Words }
	// RecallToHometown goes to the allegiance's bindstone.
	RecallToHometown struct{ Bare }
	// RecallToMansion goes to the monarch's house.
	RecallToMansion struct{ Bare }
	// AskMotto asks for the message of the day.
	AskMotto struct{ Bare }
	// AskBanner asks for the allegiance's name.
	AskBanner struct{ Bare }
)

// Requests of a monarch or an officer. The banner is the allegiance's name, and the motto its message of the day.

type (
	// SetMotto sets the message of the day.
	SetMotto struct{ Words }
	// ClearMotto removes the message of the day.
	ClearMotto struct{ Bare }
	// SetBanner names the allegiance.
	SetBanner struct{ Words }
	// ClearBanner removes the allegiance's name.
	ClearBanner struct{ Bare }
	// RemoveOfficer takes the named member's office away.
	RemoveOfficer struct{ Words }
	// ListOfficers asks who holds office.
	ListOfficers struct{ Bare }
	// ClearOfficers takes every office away.
	ClearOfficers struct{ Bare }
	// ListOfficerTitles asks what each office is called.
	ListOfficerTitles struct{ Bare }
	// ClearOfficerTitles gives the offices their usual names.
	ClearOfficerTitles struct{ Bare }
	// ApproveVassal lets the named player swear while the allegiance is locked.
	ApproveVassal struct{ Words }
	// Ban keeps the named player out of the allegiance.
	Ban struct{ Words }
	// Unban lifts the named player's ban.
	Unban struct{ Words }
	// ListBans asks who is banned.
	ListBans struct{ Bare }
	// Gag silences a member in the allegiance's chat, if it is On.
	Gag struct{ WordsSwitch }
	// Expel puts the whole account out, if it is On.
	Expel struct{ WordsSwitch }
	// LockAllegiance takes 1 off, 2 on, 3 toggle, 4 check, 5 list the approved, or 6 clear them.
	LockAllegiance struct{ Number }
	// ShareMansion takes 1 check, 2 and 3 to open and close it to guests, or 4 and 5 its storage.
	ShareMansion struct{ Number }
)

// SetOfficer gives a member a rank from 1 to 3.
type SetOfficer struct {
	Words
	Number
}

func (m *SetOfficer) layout(c *coder) {
	m.Words.layout(c)
	m.Number.layout(c)
}

// SetOfficerTitle names such a rank.
type SetOfficerTitle SetOfficer

func (m *SetOfficerTitle) layout(c *coder) {
	m.Number.layout(c)
	m.Words.layout(c)
}

// KickFromChat puts a member out of the allegiance's room.
type KickFromChat struct{ Name, Reason string }

func (m *KickFromChat) layout(c *coder) {
	clientText(c, &m.Name)
	clientText(c, &m.Reason)
}

// Sworn is a member of an allegiance.
type Sworn struct {
	Object, Patron id.Object // the monarch has no Patron
	Name           string
	Level          uint32
	Rank           uint16
	Online, Tithes bool
	// Tithed is the experience passed up, and Unclaimed what waits for the member's return.
	Tithed, Unclaimed   uint32
	Sex, Heritage       uint8
	Loyalty, Leadership uint16
}

func sworn(c *coder, m *Sworn) {
	const online, hasAge, hasLevel, tithes = 0x1, 0x4, 0x8, 0x10
	u32(c, &m.Object)
	u32(c, &m.Unclaimed)
	u32(c, &m.Tithed)
	has := c.number(4, uint64(bit(m.Online, online)|hasAge|hasLevel|bit(m.Tithes, tithes)))
	set(c, &m.Online, has&online != 0)
	set(c, &m.Tithes, has&tithes != 0)
	u8(c, &m.Sex)
	u8(c, &m.Heritage)
	u16(c, &m.Rank)
	if has&hasLevel != 0 {
		u32(c, &m.Level)
	}
	u16(c, &m.Loyalty)
	u16(c, &m.Leadership)
	c.span(8) // how long it has belonged
	text(c, &m.Name)
}

// Tree is one member's part of an allegiance: the monarch, and then the patron, the member and the vassals.
// A patron's own Patron is given as the monarch, however far above that is.
type Tree struct {
	Size, Followers uint32
	Banner, Motto   string
	Room            uint32
	Hometown        place.Position
	Members         []Sworn
}

func (m *Tree) layout(c *coder) {
	const version = 11
	u32(c, &m.Size)
	u32(c, &m.Followers)
	n := c.count(2, len(m.Members))
	if got := c.number(2, version); got != version {
		c.fail("the tree has version %d", got)
	}
	table(c, new([]int64), 256, 8, i64) // officers
	list(c, new([]string), 4, text)     // and their titles
	c.span(4 * 4)                       // broadcasts made today
	text(c, &m.Motto)
	text(c, new(string))
	u32(c, &m.Room)
	position(c, &m.Hometown)
	text(c, &m.Banner)
	c.span(3 * 4)
	first := true
	items(c, &m.Members, n, 36, func(c *coder, s *Sworn) {
		if !first {
			u32(c, &s.Patron)
		}
		first = false
		sworn(c, s)
	})
}

// Allegiance is the player's.
type Allegiance struct {
	Rank uint32
	Tree
}

func (m *Allegiance) layout(c *coder) {
	u32(c, &m.Rank)
	m.Tree.layout(c)
}

// AllegianceOf is another member's part of it.
type AllegianceOf struct {
	Member id.Object
	Tree
}

func (m *AllegianceOf) layout(c *coder) {
	u32(c, &m.Member)
	m.Tree.layout(c)
}

func (m *AllegianceOf) Line() (line string) {
	for _, s := range m.Members {
		line += fmt.Sprintf("%s: level %d, rank %d\n", s.Name, s.Level, s.Rank)
	}
	return line + fmt.Sprintf("Followers: %d", m.Followers)
}

// AllegianceDescribed follows each Allegiance.
type AllegianceDescribed struct{ Number }

// SwornMoved says that a member has come or gone.
type SwornMoved struct {
	About
	Switch
}

func (m *SwornMoved) layout(c *coder) {
	m.About.layout(c)
	m.Switch.layout(c)
}
