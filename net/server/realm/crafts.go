package realm

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"acdream/content/rules"
	"acdream/net/message"
)

const (
	// questionTime is how long a question stands, as on ACE.
	questionTime = 30 * time.Second
	// craftQuestion is the game's kind for it.
	craftQuestion = 5
	maxTinkers    = 10
)

// crafts is the feature by which items are used up or used on things: food, kits, keys, tinkering and salvage.
type crafts struct{ *world }

func (f crafts) handle(p *player, m message.Message) {
	switch m := m.(type) {
	case *message.UseOn:
		approaches(f).end(p)
		f.attempt(p, m)
	case *message.Salvage:
		f.salvage(p, m)
	}
}

func (f crafts) attempt(p *player, m *message.UseOn) {
	tool, target := f.owned(p, m.Object), f.byID[m.Target]
	switch standing := findable(p, target) && target != p.object; {
	case tool == nil || target == nil || !p.alive():
	case tool.item.kind.Type == rules.ItemCaster && tool.item.kind.Spell != 0 && tool.item.wornAt != 0:
		casting(f).begin(p, tool.item.kind.Spell, m.Target, tool)
		return
	case standing && !approaches(f).inReach(p, target):
		approaches(f).begin(p, target, m)
		return
	case tool.item.kind.Restores != 0 && target == p.object:
		f.restore(p, tool)
	case standing && target.chest != nil && target.chest.locked && target.Chest.Key == tool.item.kind:
		target.chest.locked = false
		f.inform(p, "You unlock the "+target.Name+".")
		f.wearOut(p, tool)
	case !improves(tool, f.owned(p, m.Target)):
		f.send(p, &message.TransientText{Text: "The " + tool.Name + " does nothing for the " + target.Name + "."})
		f.send(p, &message.UseDone{Notice: message.NoticeCannotCraft})
		return
	case p.character.Options.Has(rules.OptionConfirmCrafts):
		questions(f).ask(p, craftQuestion, tool.ID, target.ID, "Work the "+tool.Name+" into the "+target.Name+"? It will be used up.")
	default:
		f.tinker(p, tool, target)
	}
	f.send(p, &message.UseDone{})
}

func (f crafts) wearOut(p *player, o *object) {
	o.item.Used++
	if o.item.Used < int(o.item.kind.MaxUses) {
		f.send(p, &message.UpdateObjectInt{Object: o.ID, Int: rules.Int{Key: rules.IntUses, Value: int32(o.item.facts().Uses)}})
		f.touch(p.character)
		return
	}
	o.item.Used = 0
	belongings(f).consume(p, o, 1)
}

func (f crafts) restore(p *player, o *object) {
	kind := o.item.kind
	gained := vitals(f).change(p, kind.Restores, kind.Amount)
	f.inform(p, fmt.Sprintf("The %s gives you back %d %s.", o.Name, gained, strings.ToLower(kind.Restores.String())))
	f.wearOut(p, o)
}

// improves reports whether a tool can be worked into a target, which may be nil.
func improves(tool, target *object) bool {
	if target == nil || target.item.kind.Workmanship == 0 || target.item.kind.Type&tool.item.kind.Targets == 0 || target.item.Tinkers >= maxTinkers {
		return false
	}
	return tool.item.kind.Class == SalvageClass || tool.item.kind.Imbues != 0 && target.item.Underlay == 0
}

// tinker tells of the change as ACE does, by describing the whole item again.
func (f crafts) tinker(p *player, tool, target *object) {
	target.item.Tinkers++
	target.item.Underlay = cmp.Or(tool.item.kind.Imbues, target.item.Underlay)
	f.inform(p, "You work the "+tool.Name+" into the "+target.Name+".")
	f.send(p, (*message.UpdateObject)(target.describe()))
	belongings(f).consume(p, tool, 1)
}

// salvage turns each item into a bag of scrap, in the room that it leaves.
func (f crafts) salvage(p *player, m *message.Salvage) {
	const salvaging, units = 40, 100
	tool, scrap, result := f.owned(p, m.Tool), f.kindOf(SalvageClass), &message.Salvaged{Skill: salvaging}
	if tool == nil || tool.item.kind.Type != rules.ItemTinkeringTool || scrap == nil {
		return
	}
	for _, which := range m.Items {
		o := f.owned(p, which)
		if o == nil || o.item.wornAt != 0 || o.item.kind.Material == 0 || o.item.kind == scrap {
			result.Refused = append(result.Refused, which)
			continue
		}
		result.Yields = append(result.Yields, message.Yield{Material: scrap.Material, Workmanship: float64(o.item.kind.Workmanship), Units: units})
		belongings(f).consume(p, o, o.item.Count)
		belongings(f).grant(p, Stock{Kind: scrap})
	}
	f.send(p, result)
}
