package realm

import (
	"acdream/content/rules"
	"acdream/net/message"
)

// shortcutCount is the length of the retail client's bar.
const shortcutCount = 18

// preferences is the feature that keeps a character's options and shortcuts.
type preferences struct{ *world }

func (f preferences) handle(p *player, m message.Message) {
	switch m := m.(type) {
	case *message.SetOption:
		p.character.Options = p.character.Options.With(m.Option, m.On)
		if m.Option == rules.OptionShowHelm {
			gear(f).redress(p, nil)
		}
	case *message.AddShortcut:
		if m.Shortcut.Index < shortcutCount {
			p.shortcuts[m.Shortcut.Index] = m.Shortcut.Object
		}
	case *message.RemoveShortcut:
		if m.Index < shortcutCount {
			p.shortcuts[m.Index] = 0
		}
	default:
		return
	}
	f.touch(p.character)
}
