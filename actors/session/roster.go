package session

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"acdream/actors/msg"
	"acdream/actors/runtime/kernel"
	"acdream/actors/runtime/sometimes"
	"acdream/net/message"
)

var characterRefused = sometimes.New("session: a change to the characters is refused")

// editPatience is how long a server has to answer for a character. It ignores some mistakes.
const editPatience = 20 * time.Second

// roster is the account's characters, and the one change to them that may be on its way.
type roster struct {
	list    *message.CharacterList // nil until the server has sent it
	request message.Message        // or nil
	askedAt time.Duration
	edits   int // that have ended
}

// listings returns the characters in the server's order.
func (r *roster) listings() (all []msg.Listing) {
	if r.list == nil {
		return nil
	}
	for _, m := range r.list.Characters {
		all = append(all, msg.Listing{GUID: m.ID, Name: printable(m.Name), Deleting: m.DeletedIn != 0})
	}
	return all
}

// names returns those of the characters that can be played.
func (r *roster) names() (names []string) {
	for _, l := range r.listings() {
		if !l.Deleting {
			names = append(names, l.Name)
		}
	}
	return names
}

// find returns the index of a character, or -1. With no name it takes the first. Servers put a '+' before the names of their staff.
func (r *roster) find(name string, deleting bool) int {
	bare := func(s string) string { return strings.TrimPrefix(printable(s), "+") }
	return slices.IndexFunc(r.listings(), func(l msg.Listing) bool {
		return l.Deleting == deleting && (name == "" || strings.EqualFold(bare(l.Name), bare(name)))
	})
}

// requestFor returns what to send for a change, or why it cannot be made.
func (r *roster) requestFor(m kernel.Message) (request message.Message, why string) {
	switch m := m.(type) {
	case msg.CreateCharacter:
		if r.list.Slots > 0 && len(r.list.Characters) >= int(r.list.Slots) {
			return nil, fmt.Sprintf("the account has all the %d characters that this server allows", r.list.Slots)
		}
		return &message.CreateCharacter{Account: r.list.Account, Draft: m.Draft, Slot: uint32(len(r.list.Characters))}, ""
	case msg.DeleteCharacter:
		if i := r.find(m.Character, false); i >= 0 && m.Character != "" {
			return &message.DeleteCharacter{Account: r.list.Account, Index: uint32(i)}, ""
		}
		return nil, noSuchCharacter(m.Character, r.names()).words
	case msg.RestoreCharacter:
		if i := r.find(m.Character, true); i >= 0 && m.Character != "" {
			return &message.RestoreCharacter{Character: r.list.Characters[i].ID}, ""
		}
		return nil, fmt.Sprintf("no character named %.40q is being deleted", m.Character)
	}
	return nil, "that is no change to the characters"
}

// answer reports whether a message of the server's ends the change on its way, and if it refuses that, why.
func (r *roster) answer(m message.Message) (ended bool, why string) {
	_, deleting := r.request.(*message.DeleteCharacter)
	switch m := m.(type) {
	case *message.CharacterList:
		r.list = m
		return deleting, ""
	case *message.CharacterError:
		return r.request != nil, editRefusal(m.Code)
	case *message.CharacterMade:
		if m.Verdict == message.VerdictMade && r.list != nil {
			r.put(m.Character)
		}
		return r.request != nil && !deleting, verdictWords(m.Verdict)
	}
	return false, ""
}

// put adds or replaces a row, since no new list follows.
func (r *roster) put(character message.Character) {
	list := *r.list
	list.Characters = slices.Clone(list.Characters)
	if i := slices.IndexFunc(list.Characters, func(c message.Character) bool { return c.ID == character.ID }); i >= 0 {
		list.Characters[i] = character
	} else {
		list.Characters = append(list.Characters, character)
	}
	r.list = &list
}

func verdictWords(v message.Verdict) string {
	switch v {
	case message.VerdictMade:
		return ""
	case message.VerdictNameTaken:
		return "another character has that name"
	case message.VerdictNameBanned:
		return "the server does not allow that name"
	case message.VerdictInvalid:
		return "the server does not accept that character"
	case message.VerdictPending, message.VerdictDatabaseDown:
		return "the server cannot store that character now; it may not offer that heritage"
	}
	return "the server does not allow this account to do that"
}

func editRefusal(code message.Refusal) string {
	switch code {
	case message.RefusalCannotDelete:
		return "the server could not delete that character"
	case message.RefusalNotYourCharacter:
		return "it is too late to restore that character"
	}
	return "the server is closed or shutting down, and changes no characters now"
}

// edit asks for a change to the characters.
func (c *connection) edit(m kernel.Message) {
	if c.stage != choosing || c.roster.request != nil {
		c.out.log.Warn("a change to the characters was asked for away from their list, or during another")
		return
	}
	request, why := c.roster.requestFor(m)
	if request == nil {
		c.endEdit(why)
		return
	}
	c.roster.request, c.roster.askedAt = request, c.awake
	c.send(request)
}

// aboutCharacters takes a message that answers a change, and reports whether it was one.
func (c *connection) aboutCharacters(m message.Message) bool {
	ended, why := c.roster.answer(m)
	if ended {
		c.endEdit(why)
	}
	return ended
}

func (c *connection) endEdit(why string) {
	c.roster.request = nil
	c.roster.edits++
	refusal := failure{}
	if why != "" {
		characterRefused.Reach()
		refusal = failure{reason: msg.EditRefused, words: why}
	}
	c.announce(refusal)
}
