package rules

// Mobility is what a character's speed and jump depend on.
type Mobility struct {
	Run, Jump int     // skills
	Load      float32 // as Stats.Load
}

// Mobility gives an exhausted character no skills. A server shows it to others at the slowest run.
func (t *Tables) Mobility(s *Stats) Mobility {
	if stamina, _ := t.Vital(s, Stamina); stamina == 0 {
		return Mobility{Load: s.Load()}
	}
	return Mobility{Run: t.Skill(s, SkillRun).Current, Jump: t.Skill(s, SkillJump).Current, Load: s.Load()}
}

// unburdened returns the share of speed and jump that the load leaves.
func (m Mobility) unburdened() float32 { return max(0, min(1, 2-m.Load)) }

// RunRate returns the factor on the motion table's run.
func (m Mobility) RunRate() float32 {
	if m.Run >= 800 {
		return 4.5
	}
	return 1 + float32(float32(m.unburdened()*2.75)*(float32(m.Run)/float32(m.Run+200)))
}

// JumpHeight returns the height in metres of a jump at a power from 0 to 1.
func (m Mobility) JumpHeight(power float32) float32 {
	return max(0.35, power*m.unburdened()*(float32(22.2*(float32(m.Jump)/float32(m.Jump+1300)))+0.05))
}
