package message

import (
	"fmt"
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
)

// RefusesRecall reports whether n is one of the ways in which a server refuses or breaks off a recall.
func (n Notice) RefusesRecall() bool {
	const noLifestone, failed, foughtRecently, inAcademy, olthoi = 0x049E, 0x049F, 0x04CC, 0x055D, 0x0593
	switch n {
	case NoticeTooBusy, NoticeMovedTooFar, noLifestone, failed, foughtRecently, inAcademy, olthoi:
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
