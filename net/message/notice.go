package message

import (
	"fmt"
	"slices"
	"strings"
)

// Notice is the number of a stock sentence, mostly a reason why something cannot be done.
type Notice uint32

// Some notices.
const (
	NoticeTooBusy           Notice = 0x001D
	NoticeCancelled         Notice = 0x0036
	NoticeCannotCraft       Notice = 0x0437
	NoticeWrongPlace        Notice = 0x03F0
	NoticeNoRoom            Notice = 0x03F2
	NoticeObjectGone        Notice = 0x0037
	NoticeTooFar            Notice = 0x0039
	NoticeKilledYourself    Notice = 0x004A
	NoticeMovedTooFar       Notice = 0x0498
	NoticeChargedTooFar     Notice = 0x003D
	NoticeUnknownSpell      Notice = 0x03FC
	NoticeNoComponents      Notice = 0x0400
	NoticeNoMana            Notice = 0x0401
	NoticeFizzled           Notice = 0x0402
	NoticeSpellOutOfRange   Notice = 0x0406
	NoticeNoTarget          Notice = 0x042C
	NoticeNoPortalTie       Notice = 0x04A3
	NoticeInTheAir          Notice = 0x04EB
	NoticeMissileOutOfRange Notice = 0x0550
	NoticeNotOnline         Notice = 0x052B

	NoticeHasPatron       Notice = 0x040B
	NoticeTakesNoOaths    Notice = 0x040D
	NoticeNoAllegiance    Notice = 0x0414
	NoticeTakesNoFellows  Notice = 0x0417
	NoticeIsAFellow       Notice = 0x041A
	NoticeNotLeader       Notice = 0x041D
	NoticeFellowshipFull  Notice = 0x041E
	NoticeTakesNoTrades   Notice = 0x044C
	NoticeTooFarToTrade   Notice = 0x044E
	NoticeAlreadyTrading  Notice = 0x044F
	NoticeTradeClosed     Notice = 0x0451
	NoticeTradeInCombat   Notice = 0x0455
	NoticeTradeFailed     Notice = 0x0456
	NoticeHouseOwned      Notice = 0x0460
	NoticeCannotBuyHouse  Notice = 0x0461
	NoticeOwnsNoHouse     Notice = 0x047F
	NoticeFellowDeclined  Notice = 0x04DB
	NoticeNoFellowship    Notice = 0x050F
	NoticeTradeDone       Notice = 0x0529
	NoticeRankTooLow      Notice = 0x0535
	NoticeNoHometown      Notice = 0x054C
	NoticeFriendsFull     Notice = 0x0561
	NoticeNoSuchCharacter Notice = 0x04B8
)

// RefusesRecall reports whether n is one of the ways in which a server refuses or breaks off a recall.
func (n Notice) RefusesRecall() bool {
	const noLifestone, failed, foughtRecently, inAcademy, olthoi = 0x049E, 0x049F, 0x04CC, 0x055D, 0x0593
	const noMansion, smallMansion, closedMansion, notPK, notPKLite = 0x0480, 0x0481, 0x0482, 0x055F, 0x0560
	switch n {
	case NoticeTooBusy, NoticeMovedTooFar, noLifestone, failed, foughtRecently, inAcademy, olthoi,
		NoticeOwnsNoHouse, NoticeNoAllegiance, NoticeNoHometown, noMansion, smallMansion, closedMansion, notPK, notPKLite:
		return true
	}
	return false
}

// line words a notice. detail is what the server gave for the gap in it, if anything.
func (n Notice) line(detail string) string {
	words, known := sentences[n]
	if !known {
		words = fmt.Sprintf("The server sent a notice that acdream does not know (0x%04X).", uint32(n))
	}
	before, rest, hasGap := strings.Cut(words, "{")
	if !hasGap {
		return strings.TrimSpace(words + " " + detail)
	}
	standIn, after, _ := strings.Cut(rest, "}")
	if detail == "" {
		detail = standIn
	}
	return before + detail + after
}

// WeenieError is a stock sentence.
type WeenieError struct{ Notice Notice }

func (m *WeenieError) Line() string    { return m.Notice.line("") }
func (m *WeenieError) layout(c *coder) { u32(c, &m.Notice) }

// WeenieErrorWithText is a stock sentence, and the words for its gap.
type WeenieErrorWithText struct {
	Notice Notice
	Text   string
}

func (m *WeenieErrorWithText) Line() string { return m.Notice.line(m.Text) }

func (m *WeenieErrorWithText) layout(c *coder) {
	u32(c, &m.Notice)
	text(c, &m.Text)
}

// UseDone ends a Use. Notice is zero if all went well.
type UseDone struct{ Notice Notice }

func (m *UseDone) Line() string    { return m.Notice.line("") }
func (m *UseDone) layout(c *coder) { u32(c, &m.Notice) }

// tidings is the notices about people, groups and houses that report no failure.
var tidings = [...]Notice{
	NoticeTradeClosed, NoticeTradeDone, 0x045E, 0x04B6, 0x050B, 0x050C, 0x050D, 0x050E, 0x051B, 0x051C, 0x0534, 0x0539, 0x053A, 0x053B, 0x053E, 0x0541,
	0x0543, 0x0546, 0x0549, 0x056B, 0x056E, 0x0572, 0x0574, 0x0575, 0x0578, 0x0579, 0x057B, 0x057C, 0x0580, 0x0583,
}

// RefusalIn returns the words of a message that may refuse a request of that sort, or "".
func RefusalIn(m Message) string {
	switch m := m.(type) {
	case *WeenieError:
		if !slices.Contains(tidings[:], m.Notice) {
			return m.Line()
		}
	case *WeenieErrorWithText:
		if !slices.Contains(tidings[:], m.Notice) {
			return m.Line()
		}
	}
	return ""
}
