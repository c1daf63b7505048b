package rules

import "slices"

// Options is the switches that a server keeps for a character, as two words in one.
type Options uint64

// OptionID is the number by which one switch is set. It is not its bit.
type OptionID uint32

// Option is one switch that a server acts on.
type Option struct {
	ID    OptionID
	Bit   Options
	Name  string // as it is typed
	Label string
}

// The options that the practice server acts on too.
const (
	OptionRepeatAttacks OptionID = 0x00
	OptionCharge        OptionID = 0x19
	OptionAllowGifts    OptionID = 0x06
	OptionConfirmCrafts OptionID = 0x1A
	OptionShowHelm      OptionID = 0x2F

	OptionIgnoreTrades   OptionID = 0x03
	OptionIgnoreOaths    OptionID = 0x01
	OptionIgnoreFellows  OptionID = 0x02
	OptionJoinFellows    OptionID = 0x12
	OptionAppearOffline  OptionID = 0x27
	OptionHearAllegiance OptionID = 0x1B
	OptionHearGeneral    OptionID = 0x23
	OptionHearTrade      OptionID = 0x24
	OptionHearLFG        OptionID = 0x25
	OptionHearRoleplay   OptionID = 0x26
	OptionHearSociety    OptionID = 0x2E
)

// AllOptions leaves out those that only the game's own client uses.
var AllOptions = [...]Option{
	{OptionRepeatAttacks, 0x2, "repeat-attacks", "Repeat attacks"},
	{OptionCharge, 0x10000000, "charge", "Charge into attacks"},
	{0x2A, 0x8000 << 32, "lead-missiles", "Lead a moving target with missiles"},
	{0x2B, 0x10000 << 32, "fast-missiles", "Shoot fast missiles"},
	{OptionConfirmCrafts, 0x80000000, "confirm-crafts", "Ask before crafting"},
	{0x22, 0x80 << 32, "salvage-many", "Salvage several materials at once"},
	{0x2D, 0x40000 << 32, "confirm-rares", "Ask before using a rare gem"},
	{OptionAllowGifts, 0x40, "allow-gifts", "Let others give you things"},
	{OptionIgnoreTrades, 0x20000, "ignore-trades", "Ignore offers to trade"},
	{OptionIgnoreOaths, 0x4, "ignore-allegiance", "Ignore offers of allegiance"},
	{OptionIgnoreFellows, 0x8, "ignore-fellowships", "Ignore invitations to fellowships"},
	{OptionJoinFellows, 0x20000000, "join-fellowships", "Join fellowships without being asked"},
	{0x11, 0x100000, "share-loot", "Share loot with your fellowship"},
	{0x10, 0x80000, "accept-permits", "Accept permission to loot corpses"},
	{0x09, 0x200, "deceive", "Try to deceive those who examine you"},
	{OptionAppearOffline, 0x1000 << 32, "appear-offline", "Appear offline to friends"},
	{OptionShowHelm, 0x100000 << 32, "show-helm", "Show your headgear"},
	{0x32, 0x800000 << 32, "show-cloak", "Show your cloak"},
	{OptionHearAllegiance, 0x40000000, "allegiance-chat", "Listen to allegiance chat"},
	{OptionHearGeneral, 0x100 << 32, "general-chat", "Listen to General"},
	{OptionHearTrade, 0x200 << 32, "trade-chat", "Listen to Trade"},
	{OptionHearLFG, 0x400 << 32, "lfg-chat", "Listen to LFG"},
	{OptionHearRoleplay, 0x800 << 32, "roleplay-chat", "Listen to Roleplay"},
	{OptionHearSociety, 0x80000 << 32, "society-chat", "Listen to society chat"},
}

// Name returns the option's, as it is typed.
func (which OptionID) Name() string { return which.row().Name }

func (which OptionID) bit() Options { return which.row().Bit }

func (which OptionID) row() Option {
	if i := slices.IndexFunc(AllOptions[:], func(o Option) bool { return o.ID == which }); i >= 0 {
		return AllOptions[i]
	}
	return Option{}
}

// Has reports whether a switch is on.
func (o Options) Has(which OptionID) bool { return o&which.bit() != 0 }

// With returns the options with one switch set.
func (o Options) With(which OptionID, on bool) Options {
	if on {
		return o | which.bit()
	}
	return o &^ which.bit()
}
