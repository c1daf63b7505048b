package message

import (
	"cmp"

	"acdream/content/id"
)

// Answers reports whether a message of the server's is the answer to a request that names its subject.
func Answers(request, m Message) bool {
	if refusal, ok := m.(*ItemRefused); ok {
		return moved(request) == refusal.Object && refusal.Object != 0
	}
	switch r := request.(type) {
	case *PutInContainer:
		return is(m, func(m *InventoryContain) bool { return m.Object == r.Object })
	case *Wield:
		return is(m, func(m *InventoryWield) bool { return m.Object == r.Object })
	case *Drop:
		return is(m, func(m *InventoryDrop) bool { return m.Object == r.Object })
	case *Merge:
		return resizes(m, r.Into)
	case *SplitToContainer, *SplitToGround:
		return resizes(m, moved(r))
	case *Give:
		return resizes(m, r.Object) || is(m, func(m *InventoryContain) bool { return m.Object == r.Object }) ||
			is(m, func(m *InventoryRemove) bool { return m.Object == r.Object }) || is(m, func(m *DeleteObject) bool { return m.Object == r.Object })
	case *Salvage:
		return is(m, func(*Salvaged) bool { return true })
	case *ForgetSpell:
		return is(m, func(m *SpellForgotten) bool { return m.Spell.ID == r.Spell })
	case *Ping:
		return is(m, func(*Pong) bool { return true })
	case *Appraise:
		return is(m, func(m *Appraisal) bool { return m.Object == r.Object })
	}
	return answersAdvancement(request, m) || answersPage(request, m)
}

func answersAdvancement(request, m Message) bool {
	switch r := request.(type) {
	case *RaiseAttribute:
		return is(m, func(m *UpdateAttribute) bool { return m.ID == r.Attribute })
	case *RaiseVital:
		return is(m, func(m *UpdateVital) bool { return m.ID == r.Vital })
	case *RaiseSkill:
		return is(m, func(m *UpdateSkill) bool { return m.Skill.ID == r.Skill })
	case *TrainSkill:
		return is(m, func(m *UpdateSkill) bool { return m.Skill.ID == r.Skill })
	}
	return false
}

func answersPage(request, m Message) bool {
	switch r := request.(type) {
	case *ReadPage:
		return is(m, func(m *PageText) bool { return m.PageOf == r.PageOf })
	case *AddPage:
		return is(m, func(m *PageAdded) bool { return m.Object == r.Object })
	case *WritePage:
		return is(m, func(m *PageWritten) bool { return m.PageOf == r.PageOf })
	case *TearPage:
		return is(m, func(m *PageTorn) bool { return m.PageOf == r.PageOf })
	}
	return false
}

func is[T Message](m Message, matches func(T) bool) bool {
	typed, ok := m.(T)
	return ok && matches(typed)
}

func resizes(m Message, stack id.Object) bool {
	return is(m, func(m *SetStackSize) bool { return m.Object == stack })
}

// moved returns the item that a request moves, or zero.
func moved(request Message) id.Object {
	switch r := request.(type) {
	case *PutInContainer:
		return r.Object
	case *Wield:
		return r.Object
	case *Drop:
		return r.Object
	case *Merge:
		return r.Object
	case *SplitToContainer:
		return r.Object
	case *SplitToGround:
		return r.Object
	case *Give:
		return r.Object
	}
	return 0
}

// Refusing returns the words with which an answer refuses its request, or "" if it does not.
func Refusing(answer Message) string {
	const unexplained = "the server refused"
	switch m := answer.(type) {
	case *UseDone:
		return m.Line()
	case *WeenieError:
		return m.Line()
	case *ItemRefused:
		return cmp.Or(m.Notice.line(""), unexplained)
	case interface{ refused() bool }:
		if m.refused() {
			return unexplained
		}
	}
	return ""
}

func (m *PageEdit) refused() bool { return !m.Done }
