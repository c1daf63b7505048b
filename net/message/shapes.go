package message

import "acdream/content/id"

// Many messages are only one of these.
type (
	// Bare has no fields.
	Bare struct{}
	// Words is a name or a sentence from a client.
	Words struct{ Text string }
	// Switch turns something on or off.
	Switch struct{ On bool }
	// About names an object, which is often a player.
	About struct{ Object id.Object }
	// Number is an id or a choice.
	Number struct{ N uint32 }
	// WordsSwitch turns something on or off for the player of that name.
	WordsSwitch struct {
		Words
		Switch
	}
)

func (*Bare) layout(*coder)       {}
func (m *Words) layout(c *coder)  { clientText(c, &m.Text) }
func (m *Switch) layout(c *coder) { flag(c, &m.On) }
func (m *About) layout(c *coder)  { u32(c, &m.Object) }
func (m *Number) layout(c *coder) { u32(c, &m.N) }

func (m *WordsSwitch) layout(c *coder) {
	m.Words.layout(c)
	m.Switch.layout(c)
}
