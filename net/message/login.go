package message

import "acdream/content/id"

// CharacterList follows the handshake, and every log-off.
type CharacterList struct {
	Characters []Character // the last played comes first
	Slots      uint32
	Account    string // as EnterWorld must spell it
	GlobalChat bool
}

// Character is one entry of the list.
type Character struct {
	ID        id.Object
	Name      string
	DeletedIn uint32 // seconds; not zero while the character is being deleted
}

func character(c *coder, m *Character) {
	u32(c, &m.ID)
	text(c, &m.Name)
	u32(c, &m.DeletedIn)
}

func (m *CharacterList) layout(c *coder) {
	c.filler(0)
	list(c, &m.Characters, 12, character)
	list(c, new([]Character), 12, character) // deleted ones
	u32(c, &m.Slots)
	text(c, &m.Account)
	c.boolean(4, &m.GlobalChat)
	c.filler(1) // the account has the last expansion
}

// ServerName names the world, and says how full it is.
type ServerName struct {
	Online, Capacity int32
	Name             string
}

func (m *ServerName) layout(c *coder) {
	u32(c, &m.Online)
	u32(c, &m.Capacity)
	text(c, &m.Name)
}

// Refusal is the code in a CharacterError.
type Refusal uint32

// The refusals that servers use.
const (
	RefusalAccountOnline    Refusal = 0x01
	RefusalAccountUnread    Refusal = 0x03
	RefusalServerDown       Refusal = 0x04
	RefusalCannotDelete     Refusal = 0x06
	RefusalServerCrashed    Refusal = 0x08
	RefusalAccountInvalid   Refusal = 0x09
	RefusalNoSuchAccount    Refusal = 0x0A
	RefusalEnterFailed      Refusal = 0x0B
	RefusalCharacterInWorld Refusal = 0x0D
	RefusalNotYourCharacter Refusal = 0x0F
	RefusalCharacterLeaving Refusal = 0x10
	RefusalCannotPlace      Refusal = 0x14
	RefusalServerFull       Refusal = 0x15
	RefusalCharacterLocked  Refusal = 0x17
)

// CharacterError refuses a login, or entry to the world.
type CharacterError struct{ Code Refusal }

func (m *CharacterError) layout(c *coder) { u32(c, &m.Code) }

// Booted ends the connection. Reason may be empty, and otherwise continues the
// sentence "You have been booted", as in " because the password ... was not correct".
type Booted struct{ Reason string }

func (m *Booted) layout(c *coder) { lastText(c, &m.Reason) }

// lastText moves a string that the message may end without.
func lastText(c *coder, s *string) {
	if c.reading && c.left() > 0 || *s != "" {
		text(c, s)
	}
}

// Banned refuses an account.
type Banned struct {
	Seconds int32 // until the ban ends; zero or less is for good
	Reason  string
}

func (m *Banned) layout(c *coder) {
	u32(c, &m.Seconds)
	lastText(c, &m.Reason)
}

type (
	// EnterWorldRequest asks whether the server is ready for EnterWorld.
	EnterWorldRequest struct{}
	// ServerReady answers EnterWorldRequest.
	ServerReady struct{}
	// LoggedOff answers LogOff. A new CharacterList follows.
	LoggedOff struct{}
	// DatsAccepted says that the client's DATs match the server's.
	DatsAccepted struct{}
	// DatsDone answers DatsAccepted.
	DatsDone struct{}
)

func (*EnterWorldRequest) layout(*coder) {}
func (*ServerReady) layout(*coder)       {}
func (*LoggedOff) layout(*coder)         {}
func (*DatsAccepted) layout(*coder)      {}
func (*DatsDone) layout(*coder)          {}

// EnterWorld chooses a character.
type EnterWorld struct {
	Character id.Object
	Account   string
}

func (m *EnterWorld) layout(c *coder) {
	u32(c, &m.Character)
	clientText(c, &m.Account)
}

// LogOff asks to leave the world for the character list.
type LogOff struct{ Character id.Object }

func (m *LogOff) layout(c *coder) { u32(c, &m.Character) }

// English is the language of the only retail DATs in use.
const English = 1

// DatInterrogation asks for DatVersions.
type DatInterrogation struct {
	Region, NameLanguage uint32
	Product              uint32 // 1, with ProductHighRes if the server checks that DAT too
	Languages            []uint32
}

// ProductHighRes is a bit of DatInterrogation.Product.
const ProductHighRes = 4

func (m *DatInterrogation) layout(c *coder) {
	u32(c, &m.Region)
	u32(c, &m.NameLanguage)
	u32(c, &m.Product)
	list(c, &m.Languages, 4, u32)
}

// DatFile names a DAT in the interrogation.
type DatFile struct{ Type, ID uint32 }

// The DATs, in the order in which the retail client lists them.
var (
	DatPortal   = DatFile{0, 1}
	DatLanguage = DatFile{1, 3}
	DatCell     = DatFile{1, 2}
	DatHighRes  = DatFile{0x69466948, 1} // "HiFi"
)

// DatVersion says how many iterations (patches) a DAT holds.
type DatVersion struct {
	File      DatFile
	Iteration uint32
}

// datVersion writes the iterations as the one run from 1. In a set that is read,
// a negative number is the length of a run, and the run's first value follows it.
func datVersion(c *coder, m *DatVersion) {
	datFile(c, &m.File)
	u32(c, &m.Iteration)
	for left := int64(m.Iteration); left > 0 && c.err == nil; {
		word := int32(1)
		if left > 1 {
			word = int32(-left)
		}
		u32(c, &word)
		if word < 0 {
			c.filler(1)
		}
		left -= max(1, -int64(word))
	}
}

// DatVersions answers DatInterrogation.
type DatVersions struct {
	Language uint32
	Files    []DatVersion
}

func (m *DatVersions) layout(c *coder) {
	u32(c, &m.Language)
	list(c, &m.Files, 12, datVersion)
	list(c, new([]DatVersion), 12, datVersion) // DATs that have no key
	c.filler(0)
}
