// Package examine is the feature for looking closely at things, and for writing on them.
package examine

import (
	"strings"

	"acdream/actors/command"
	"acdream/actors/runtime/digest"
	"acdream/actors/runtime/kernel"
	"acdream/actors/view"
	"acdream/actors/world/feature"
	"acdream/actors/world/items"
	"acdream/actors/world/shop"
	"acdream/content/text"
	"acdream/net/message"
)

// Feature implements feature.Feature.
type Feature struct {
	feature.Base
	examined *view.Examined // or nil
}

func (f *Feature) Left() { *f = Feature{} }

func (f *Feature) Hear(w feature.World, m message.Message) {
	appraisal, ok := m.(*message.Appraisal)
	if !ok {
		return
	}
	var item view.Item
	if ware := shop.Ware(w.Stay.Shop, command.Target{Object: appraisal.Object}); ware != nil {
		item = ware.Item
	} else if o := w.Objects.Get(appraisal.Object); o != nil {
		item = items.Describe(o)
	}
	scribe := message.Lookup(appraisal.Texts, message.TextScribe)
	examined := view.Examined{
		GUID: appraisal.Object, Name: item.Name, Icon: item.Icon, Facts: facts(appraisal, item, w.Tables),
		Inscription: strings.Join(text.Lines(message.Lookup(appraisal.Texts, message.TextInscription)), "\n"),
		Inscribable: item.Behaviour&message.BehaviourInscribable != 0 && w.Items.Owns(item.GUID) && (scribe == "" || w.Self() != nil && scribe == w.Self().Kind.Name),
	}
	if f.examined != nil {
		examined.Hash = f.examined.Hash // so that the same again is news too
	}
	examined.Hash = digest.Of(examined)
	f.examined = &examined
}

func (f *Feature) Plan(c command.Command) feature.Task {
	switch c := c.(type) {
	case command.Examine:
		return &examining{feature: f, target: c.Target}
	case command.Inscribe:
		return &inscribing{feature: f, text: c.Text}
	}
	return nil
}

func (f *Feature) Show(_ *feature.State, v *view.View) {
	v.Examined = view.OrEmpty(v.Examined, f.examined)
}

type examining struct {
	feature.Request
	feature *Feature
	target  command.Target
}

func (t *examining) Start(c feature.Call) feature.Status {
	o, status := c.Find(t.target, feature.InPacks, feature.OnBody, feature.InOpenContainer, feature.InSight)
	switch ware := shop.Ware(c.Stay.Shop, t.target); {
	case o != nil:
		t.Next(&message.Appraise{Object: o.GUID}, feature.Reply)
	case ware != nil:
		t.Next(&message.Appraise{Object: ware.GUID}, feature.Reply)
	default:
		return status
	}
	return feature.Running
}

// Poll answers in the chat what was asked for by name.
func (t *examining) Poll(c feature.Call, m kernel.Message) feature.Status {
	status := t.Await(c, m)
	if examined := t.feature.examined; status.Worked() && t.target.Name != "" && examined != nil {
		lines := []string{examined.Name}
		for _, fact := range examined.Facts {
			lines = append(lines, strings.TrimPrefix(fact.Label+": "+fact.Value, ": "))
		}
		c.Print(view.Emote, strings.Join(lines, "\n"))
	}
	return status
}

// inscribing gets no answer, so it examines the item again to see whether it worked.
type inscribing struct {
	feature.Request
	feature *Feature
	text    string
}

func (t *inscribing) Start(c feature.Call) feature.Status {
	switch examined := t.feature.examined; {
	case examined == nil:
		return feature.Fail(command.Impossible, "examine the thing first")
	case !examined.Inscribable:
		return feature.Failf(command.Impossible, "you cannot write on %.40q", examined.Name)
	default:
		c.Send(&message.Inscribe{Object: examined.GUID, Text: t.text})
		t.Next(&message.Appraise{Object: examined.GUID}, feature.Reply)
	}
	return feature.Running
}

func (t *inscribing) Poll(c feature.Call, m kernel.Message) feature.Status {
	status := t.Await(c, m)
	if examined := t.feature.examined; status.Worked() && examined != nil && (examined.Inscription == "") != (t.text == "") {
		return feature.Fail(command.Refused, "the server did not take the inscription")
	}
	return status
}
