package message

// Environment changes the player's surroundings: 0 to 6 are the fogs of
// content/sky, and numbers from 101 on are sounds. ACE calls it AdminEnvirons.
type Environment struct{ Change uint32 }

func (m *Environment) layout(c *coder) { u32(c, &m.Change) }
