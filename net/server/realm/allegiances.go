package realm

import (
	"cmp"
	"slices"

	"acdream/content/id"
	"acdream/content/rules"
	"acdream/net/message"
)

const oathRange = 10 // metres

// allegiances is the feature of patrons and vassals. All that it keeps is each character's patron.
type allegiances struct{ *world }

func (f allegiances) handle(p *player, m message.Message) {
	switch m := m.(type) {
	case *message.AskAllegiance:
		f.describe(p)
	case *message.AskAllegianceOf:
		if c := f.someone(p, m.Text); c != nil && f.belongs(p) && f.monarchOf(c) == f.monarchOf(p.character) {
			f.send(p, &message.AllegianceOf{Member: c.ID, Tree: f.tree(c)})
		}
	case *message.Swear:
		if patron := f.player(m.Object); f.mayTake(p, patron) {
			questions(f).request(p, patron, message.OathQuestion)
		}
	case *message.BreakOath:
		f.part(p, f.characters[m.Object])
	case *message.AskBanner, *message.AskMotto:
		if f.belongs(p) {
			tree := f.tree(p.character)
			f.inform(p, tree.Banner+": "+cmp.Or(tree.Motto, "there is no message of the day."))
		}
	case *message.SetBanner:
		f.decree(p, &p.character.Ties.Banner, m.Text)
	case *message.ClearBanner:
		f.decree(p, &p.character.Ties.Banner, "")
	case *message.SetMotto:
		f.decree(p, &p.character.Ties.Motto, m.Text)
	case *message.ClearMotto:
		f.decree(p, &p.character.Ties.Motto, "")
	case *message.RecallToHometown, *message.RecallToMansion, *message.RecallToArena, *message.RecallToLiteArena:
		f.refuse(p, message.NoticeNoHometown)
	case *message.SetOfficer, *message.RemoveOfficer, *message.ListOfficers, *message.ClearOfficers, *message.SetOfficerTitle, *message.ListOfficerTitles,
		*message.ClearOfficerTitles, *message.ApproveVassal, *message.Ban, *message.Unban, *message.ListBans, *message.Gag, *message.Expel,
		*message.KickFromChat, *message.LockAllegiance, *message.ShareMansion:
		f.refuse(p, message.NoticeRankTooLow) // it has no officers, bans or locks
	}
}

// line lists a character, and each patron above it.
func (f allegiances) line(c *Character) (all []*Character) {
	for ; c != nil && !slices.Contains(all, c); c = f.characters[c.Ties.Patron] {
		all = append(all, c)
	}
	return all
}

func (f allegiances) vassals(of *Character) (all []*Character) {
	for _, c := range f.characters {
		if c.Ties.Patron == of.ID {
			all = append(all, c)
		}
	}
	slices.SortFunc(all, func(a, b *Character) int { return cmp.Compare(a.ID, b.ID) })
	return all
}

// monarchOf returns zero for one who has neither patron nor vassal.
func (f allegiances) monarchOf(c *Character) id.Object {
	if line := f.line(c); len(line) > 1 || len(f.vassals(c)) > 0 {
		return line[len(line)-1].ID
	}
	return 0
}

func (f allegiances) followers(of *Character) (n uint32) {
	for _, c := range f.characters {
		if c != of && slices.Contains(f.line(c), of) {
			n++
		}
	}
	return n
}

// belongs refuses one who is in no allegiance.
func (f allegiances) belongs(p *player) bool {
	if f.monarchOf(p.character) == 0 {
		f.refuse(p, message.NoticeNoAllegiance)
		return false
	}
	return true
}

func (f allegiances) decree(p *player, field *string, words string) {
	if f.monarchOf(p.character) != p.ID {
		f.refuse(p, message.NoticeRankTooLow)
		return
	}
	*field = clipLine(words)
	f.touch(p.character)
	f.describe(p)
}

func (f allegiances) mayTake(vassal, patron *player) bool {
	switch {
	case patron == nil || patron == vassal || patron.leaving:
	case len(f.line(vassal.character)) > 1:
		f.refuse(vassal, message.NoticeHasPatron)
	case patron.character.Options.Has(rules.OptionIgnoreOaths), slices.Contains(f.line(patron.character), vassal.character):
		f.refuse(vassal, message.NoticeTakesNoOaths)
	case distance(vassal.object, patron.object) > oathRange:
		f.refuse(vassal, message.NoticeTooFar)
	default:
		return true
	}
	return false
}

func (f allegiances) answered(vassal, patron *player, yes bool) {
	if !yes {
		f.inform(vassal, patron.Name+" declines your oath.")
	} else if f.mayTake(vassal, patron) {
		f.inform(vassal, patron.Name+" accepts your oath.")
		f.inform(patron, vassal.Name+" has sworn allegiance to you.")
		f.tie(vassal.character, patron.ID, patron.character)
	}
}

func (f allegiances) part(p *player, other *Character) {
	switch {
	case other != nil && other.Ties.Patron == p.ID:
		f.tie(other, 0, p.character)
	case other != nil && p.character.Ties.Patron == other.ID:
		f.tie(p.character, 0, other)
	default:
		f.refuse(p, message.NoticeNoAllegiance)
		return
	}
	f.inform(p, "You break with "+other.Name+".")
	if present := f.player(other.ID); present != nil {
		f.inform(present, p.Name+" has broken with you.")
	}
}

// tie changes a vassal's patron, and tells all who share a monarch with either side.
func (f allegiances) tie(vassal *Character, patron id.Object, other *Character) {
	vassal.Ties.Patron = patron
	f.touch(vassal)
	top := func(c *Character) *Character { line := f.line(c); return line[len(line)-1] }
	for _, p := range f.players {
		if t := top(p.character); t == top(vassal) || t == top(other) {
			f.describe(p)
		}
	}
}

func (f allegiances) describe(p *player) {
	f.send(p, &message.Allegiance{Rank: 1, Tree: f.tree(p.character)}, &message.AllegianceDescribed{}, channels(f).rooms(p))
}

func (f allegiances) tree(c *Character) (t message.Tree) {
	monarch := f.characters[f.monarchOf(c)]
	if monarch == nil {
		return t
	}
	t = message.Tree{Size: f.followers(monarch) + 1, Followers: f.followers(c), Banner: cmp.Or(monarch.Ties.Banner, monarch.Name), Motto: monarch.Ties.Motto}
	add := func(member *Character, patron id.Object) {
		if member != nil && (member != monarch || len(t.Members) == 0) {
			t.Members = append(t.Members, message.Sworn{
				Object: member.ID, Patron: patron, Name: member.Name, Level: uint32(member.Stats.Int(rules.IntLevel)), Rank: 1, Online: f.present(member.ID),
			})
		}
	}
	add(monarch, 0)
	add(f.characters[c.Ties.Patron], monarch.ID)
	add(c, c.Ties.Patron)
	for _, vassal := range f.vassals(c) {
		add(vassal, c.ID)
	}
	return t
}

// announce tells a player's patron and vassals that the player has come or gone.
func (f allegiances) announce(p *player) {
	for _, other := range f.players {
		if other.character.Ties.Patron == p.ID || p.character.Ties.Patron == other.ID {
			f.send(other, &message.SwornMoved{About: message.About{Object: p.ID}, Switch: message.Switch{On: !p.leaving}})
		}
	}
}
