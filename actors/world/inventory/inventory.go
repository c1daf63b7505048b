// Package inventory is the feature for the player's things, and for chests and corpses: it
// keeps the store of items up to date, and carries out the commands that move and use them.
package inventory

import (
	"cmp"
	"fmt"
	"strings"

	"acdream/actors/command"
	"acdream/actors/runtime/kernel"
	"acdream/actors/runtime/sometimes"
	"acdream/actors/view"
	"acdream/actors/world/feature"
	"acdream/actors/world/objects"
	"acdream/content/id"
	"acdream/content/rules"
	"acdream/net/message"
)

var walkedOff = sometimes.New("world: the player leaves an open container")

// Feature implements feature.Feature.
type Feature struct {
	feature.Base
	open     id.Object
	openedAt float32 // metres from it
}

func (f *Feature) Left() { *f = Feature{} }

func (f *Feature) Hear(w feature.World, m message.Message) {
	w.Forget(w.Items.Apply(m, w.Objects))
	switch m := m.(type) {
	case *message.ViewContents:
		if m.Object == w.Items.Inventory().Open {
			f.open, f.openedAt = m.Object, w.Distance(m.Object)
		}
	case *message.Salvaged:
		w.Print(view.System, salvageWords(m))
	}
}

// Handle closes a container that the player has left, which no server does, and which keeps others out of it.
func (f *Feature) Handle(w feature.World, m kernel.Message) {
	if _, tick := m.(kernel.Tick); !tick || f.open == 0 || w.Server.Overheard {
		return
	}
	if w.Items.Inventory().Open != f.open {
		f.open = 0
	} else if w.Strayed(f.open, f.openedAt) {
		walkedOff.Reach()
		closeContainer(w)
	}
}

func closeContainer(w feature.World) {
	w.Send(&message.CloseContainer{Object: w.Items.Inventory().Open})
	w.Forget(w.Items.Close())
}

// Close implements feature.Closer.
func (*Feature) Close(w feature.World, which id.Object) {
	if open := w.Items.Inventory().Open; open != 0 && (which == 0 || which == open) {
		closeContainer(w)
	}
}

func (*Feature) Plan(c command.Command) feature.Task {
	switch c := c.(type) {
	case command.Use, command.Loot, command.Salvage:
		return &handing{command: c}
	case command.Pickup, command.Drop, command.Wield, command.Unwield, command.Put, command.Split, command.Give:
		return &moves{command: c}
	case command.SetShortcut:
		return setShortcut{SetShortcut: c}
	}
	return nil
}

func (*Feature) Show(s *feature.State, v *view.View) { v.Inventory = s.Items.Inventory() }

// setShortcut gets no answer.
type setShortcut struct {
	feature.Simple
	command.SetShortcut
}

func (t setShortcut) Start(c feature.Call) feature.Status {
	index := uint32(t.Place - 1)
	if index >= view.ShortcutCount {
		return feature.Failf(command.Impossible, "the bar has no place %d", t.Place)
	}
	if t.Target == (command.Target{}) {
		c.Send(&message.RemoveShortcut{Index: index})
		c.Items.SetShortcut(index, 0)
		return feature.Succeeded
	}
	o, status := findOwn(c, t.Target, feature.InPacks, feature.OnBody)
	if o == nil {
		return status
	}
	c.Send(&message.AddShortcut{Shortcut: message.Shortcut{Index: index, Object: o.GUID}})
	c.Items.SetShortcut(index, o.GUID)
	return feature.Succeeded
}

// findOwn is Find for something that the player must have.
func findOwn(c feature.Call, target command.Target, scopes ...feature.Scope) (*objects.Object, feature.Status) {
	o, status := c.Find(target, scopes...)
	if o != nil && !c.Items.Owns(o.GUID) {
		return nil, feature.Failf(command.Impossible, "you do not have %s", feature.Quoted(o))
	}
	return o, status
}

func salvageWords(m *message.Salvaged) string {
	var lines []string
	for _, y := range m.Yields {
		lines = append(lines, fmt.Sprintf("You salvage %d %s, of workmanship %.2f.", y.Units, rules.MaterialName(y.Material), y.Workmanship))
	}
	return cmp.Or(strings.Join(lines, "\n"), "Nothing could be salvaged.")
}
