// Package deeds is the feature for the titles that the player has earned, and the contracts that are under way.
package deeds

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"acdream/actors/command"
	"acdream/actors/view"
	"acdream/actors/world/feature"
	"acdream/content/rules"
	"acdream/content/text"
	"acdream/net/message"
)

// maxDeeds bounds each list against a server that never stops adding.
const maxDeeds = 4096

// Feature implements feature.Feature.
type Feature struct {
	feature.Base
	titles    message.Titles
	contracts []message.Contract
	shown     *view.Deeds // nil when it is out of date
	tables    uint64      // the hash of those that it was worded by
}

func (f *Feature) Left() { *f = Feature{} }

func (f *Feature) Hear(w feature.World, m message.Message) {
	switch m := m.(type) {
	case *message.Titles:
		f.titles = message.Titles{Shown: m.Shown, Earned: slices.Clone(m.Earned[:min(len(m.Earned), maxDeeds)])}
	case *message.TitleEarned:
		if !slices.Contains(f.titles.Earned, m.Title) && len(f.titles.Earned) < maxDeeds {
			f.titles.Earned = append(f.titles.Earned, m.Title)
			w.Print(view.System, "You have earned the title "+w.Tables.Title(m.Title)+".")
		}
		if m.Shown {
			f.titles.Shown = m.Title
		}
	case *message.Contracts:
		f.contracts = slices.Clone(m.Contracts[:min(len(m.Contracts), maxDeeds)])
	case *message.ContractChanged:
		f.contracts = slices.DeleteFunc(f.contracts, func(c message.Contract) bool { return c.ID == m.Contract.ID })
		if !m.Removed && len(f.contracts) < maxDeeds {
			f.contracts = append(f.contracts, m.Contract)
		}
	default:
		return
	}
	f.shown = nil
}

func (f *Feature) deeds(tables *rules.Tables) *view.Deeds {
	if f.shown != nil && f.tables == tables.Hash {
		return f.shown
	}
	f.shown, f.tables = &view.Deeds{}, tables.Hash
	for _, title := range f.titles.Earned {
		f.shown.Titles = append(f.shown.Titles, view.Title{ID: title, Name: text.Plain(tables.Title(title)), Shown: title == f.titles.Shown})
	}
	for _, c := range f.contracts {
		row := tables.Contract(c.ID)
		shown := view.Contract{ID: c.ID, Name: text.Plain(row.Name), Description: text.Plain(row.Description), Standing: "Under way", Where: row.Area}
		switch {
		case c.Stage == message.StageAvailable:
			shown.Standing, shown.Where = "Not begun", row.GiverAt
		case c.Stage == message.StageDone:
			shown.Standing, shown.Where = "Done", row.TakerAt
		case c.Stage >= message.StageCounting:
			shown.Standing = text.Plain(strings.Replace(cmp.Or(row.Progress, "%d"), "%d", strconv.Itoa(int(c.Stage-message.StageCounting)), 1))
		}
		f.shown.Contracts = append(f.shown.Contracts, shown)
	}
	return f.shown
}

func (f *Feature) Show(s *feature.State, v *view.View) { v.Deeds = f.deeds(s.Tables) }

func (f *Feature) Plan(c command.Command) feature.Task {
	return feature.Ordered(c, f, command.Title, command.Contracts)
}

// Write implements feature.Clerk.
func (f *Feature) Write(c feature.Call, o command.Order) (message.Message, feature.Status) {
	var names []string
	meant := func(which uint32, name, shown string) bool {
		names = append(names, shown)
		return o.Number != 0 && o.Number == which || strings.EqualFold(name, string(o.Choice))
	}
	heading, deeds := "Titles", f.deeds(c.Tables)
	if o.Topic == command.Title {
		for _, t := range deeds.Titles {
			if meant(t.ID, t.Name, t.Name) {
				return &message.SetTitle{Number: message.Number{N: t.ID}}, feature.Running
			}
		}
	} else {
		heading = "Contracts"
		for _, t := range deeds.Contracts {
			if meant(t.ID, t.Name, t.Name+" ("+t.Standing+")") {
				return &message.AbandonContract{Number: message.Number{N: t.ID}}, feature.Running
			}
		}
	}
	if o.Form().Takes != command.Nothing {
		return nil, feature.Failf(command.NotFound, "you have none named %.40q", o.Choice)
	}
	c.List(heading, names)
	return nil, feature.Succeeded
}

// Outcome implements feature.Clerk.
func (f *Feature) Outcome(_ feature.Call, _ command.Order, sent message.Message) feature.Status {
	title, isTitle := sent.(*message.SetTitle)
	return feature.Expect(!isTitle || f.titles.Shown == title.N)
}
