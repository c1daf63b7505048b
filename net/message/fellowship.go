package message

import "acdream/content/id"

// Requests about a fellowship.

type (
	// StartFellowship takes its name, and whether it shares experience.
	StartFellowship struct{ WordsSwitch }
	// LeaveFellowship disbands it too, if it is On and the player leads.
	LeaveFellowship struct{ Switch }
	// Recruit invites a player into the fellowship.
	Recruit struct{ About }
	// Dismiss puts a fellow out.
	Dismiss struct{ About }
	// MakeLeader hands the fellowship to a fellow.
	MakeLeader struct{ About }
	// OpenFellowship lets every member recruit.
	OpenFellowship struct{ Switch }
	// WatchFellows asks for the members' vitals as they change.
	WatchFellows struct{ Switch }
)

// News of a fellowship.

type (
	// FellowLeft names one who has quit.
	FellowLeft struct{ About }
	// FellowDismissed names one who was put out.
	FellowDismissed struct{ About }
	// FellowshipEnded says that it was disbanded.
	FellowshipEnded struct{ Bare }
	// FellowsDescribed ends a run of updates about fellows.
	FellowsDescribed struct{ Bare }
)

// Fellow is a member. The vitals are health, stamina and mana.
type Fellow struct {
	Object    id.Object
	Name      string
	Level     uint32
	Most, Now [3]uint32
}

func fellow(c *coder, m *Fellow) {
	u32(c, &m.Object)
	c.span(2 * 4) // experience and luminance that have yet to be shared
	u32(c, &m.Level)
	for _, vitals := range [...]*[3]uint32{&m.Most, &m.Now} {
		for i := range vitals {
			u32(c, &vitals[i])
		}
	}
	c.filler(0) // whether loot is shared, which ACE states in two ways
	text(c, &m.Name)
}

// Fellowship is the whole of the player's.
type Fellowship struct {
	Members                        []Fellow
	Name                           string
	Leader                         id.Object
	SharesXP, Evenly, Open, Locked bool
}

func (m *Fellowship) layout(c *coder) {
	table(c, &m.Members, 16, 48, fellow)
	text(c, &m.Name)
	u32(c, &m.Leader)
	for _, on := range [...]*bool{&m.SharesXP, &m.Evenly, &m.Open, &m.Locked} {
		flag(c, on)
	}
	table(c, new([]int64), 32, 8, i64) // who left a locked one, and when
	table(c, new([]string), 32, 24, func(c *coder, lock *string) {
		text(c, lock)
		c.span(5 * 4)
	})
}

// FellowChanged adds a member, or brings one up to date.
type FellowChanged struct{ Fellow Fellow }

func (m *FellowChanged) layout(c *coder) {
	fellow(c, &m.Fellow)
	c.filler(1)
}
