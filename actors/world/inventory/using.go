package inventory

import (
	"strings"
	"time"

	"acdream/actors/world/magic"

	"acdream/actors/command"
	"acdream/actors/runtime/kernel"
	"acdream/actors/world/feature"
	"acdream/actors/world/objects"
	"acdream/actors/world/player"
	"acdream/actors/world/targets"
	"acdream/content/id"
	"acdream/content/rules"
	"acdream/net/message"
)

// handing is a command whose tasks depend on what it names. They run in turn.
type handing struct {
	feature.Simple
	command command.Command
	tasks   []feature.Task
	started bool // the first of them
}

func (t *handing) Start(c feature.Call) (status feature.Status) {
	switch given := t.command.(type) {
	case command.Use:
		t.tasks, status = usesOf(c, given)
	case command.Loot:
		t.tasks, status = lootOf(c, given.Target)
	case command.Salvage:
		t.tasks, status = salvageOf(c, given.Target)
	}
	return status
}

func (t *handing) Poll(c feature.Call, m kernel.Message) feature.Status {
	for ; len(t.tasks) > 0; t.tasks, t.started = t.tasks[1:], false {
		status := feature.Running
		if !t.started {
			t.started, status = true, t.tasks[0].Start(c)
		}
		if !status.Ended {
			status = t.tasks[0].Poll(c, m)
		}
		if !status.Worked() {
			return status
		}
	}
	return feature.Succeeded
}

// asking is a task of one request.
type asking struct{ feature.Request }

func ask(request message.Message, awaits feature.Awaits) []feature.Task {
	t := &asking{}
	t.Next(request, awaits)
	return []feature.Task{t}
}

func (*asking) Start(c feature.Call) feature.Status {
	player.Flush(c.World)
	return feature.Running
}

// describing is a task that waits for the creates of new items.
type describing struct {
	feature.Simple
	since time.Duration
}

func (t *describing) Start(c feature.Call) feature.Status {
	t.since = c.Age
	return feature.Running
}

func (t *describing) Poll(c feature.Call, _ kernel.Message) feature.Status {
	return feature.SucceedIf(c.Items.Described() || c.Age-t.since >= describeTime)
}

func usesOf(c feature.Call, given command.Use) ([]feature.Task, feature.Status) {
	everywhere := []feature.Scope{feature.InSight, feature.InPacks, feature.OnBody, feature.InOpenContainer}
	o, status := c.Find(given.Target, everywhere...)
	on := command.Target{Object: given.On}
	if first, second, parted := c.Part(given.Name, "on", feature.InPacks, feature.OnBody); o == nil && parted {
		o, status = findOwn(c, first, feature.InPacks, feature.OnBody)
		on = second
	}
	switch {
	case o == nil:
		return nil, status
	case on != command.Target{}:
		return useOn(c, o, on, everywhere)
	case (given.Object != 0 || given.Name == "") && meant(c, o) != nil:
		return []feature.Task{&moves{command: meant(c, o)}}, feature.Running
	case !c.Items.Has(o.GUID):
		return []feature.Task{targets.Use(o)}, feature.Running
	case o.Kind.NeedsTarget() && o.Kind.Targets == rules.ItemCreature: // such as a healing kit
		return ask(&message.UseOn{Object: o.GUID, Target: c.Stay.Player}, feature.UseDone), feature.Running
	case o.Kind.NeedsTarget():
		return nil, feature.Failf(command.Impossible, "%s is used on something else: drag it there, or name that after \"on\"", feature.Quoted(o))
	}
	return ask(&message.Use{Object: o.GUID}, feature.UseDone), feature.Running
}

func useOn(c feature.Call, o *objects.Object, on command.Target, scopes []feature.Scope) ([]feature.Task, feature.Status) {
	target, status := c.Find(on, scopes...)
	if target == nil {
		return nil, status
	}
	if _, wielded := c.Arms(); wielded == o.GUID && o.Kind.Type&rules.ItemCaster != 0 && o.Kind.Spell != 0 {
		return []feature.Task{magic.OfCaster(c.State, target.GUID)}, feature.Running
	}
	return ask(&message.UseOn{Object: o.GUID, Target: target.GUID}, feature.UseDone), feature.Running
}

// meant returns the move that a double click on an object means, or nil if it means a use.
func meant(c feature.Call, o *objects.Object) command.Command {
	target := command.Target{Object: o.GUID}
	switch {
	case c.Items.Inventory().WornAt(o.GUID) != 0:
		return command.Unwield{Target: target}
	case c.Items.Owns(o.GUID) && o.Kind.Fits != 0:
		return command.Wield{Target: target}
	case !c.Items.Owns(o.GUID) && o.Kind.Type != 0 && loose(o):
		return command.Pickup{Target: target}
	}
	return nil
}

// lootOf does not use a container that is open, since that would close it.
func lootOf(c feature.Call, target command.Target) ([]feature.Task, feature.Status) {
	v := c.Items.Inventory()
	if open := v.Items.Get(v.Open); open != nil && strings.EqualFold(open.Name, target.Name) {
		target = command.Target{Object: v.Open}
	}
	o, status := c.Find(target, feature.InSight)
	switch {
	case o == nil:
		return nil, status
	case o.Kind.ItemRoom == 0 || o.Kind.Type&rules.ItemCreature != 0:
		return nil, feature.Failf(command.Impossible, "%s holds nothing", feature.Quoted(o))
	}
	taking := &moves{goal: &looting{container: o.GUID}}
	if o.GUID == v.Open {
		return []feature.Task{taking}, feature.Running
	}
	return []feature.Task{targets.Use(o), &opening{container: o.GUID, name: feature.Quoted(o)}, taking}, feature.Running
}

// opening waits for the contents of a container that has been used.
type opening struct {
	feature.Simple
	container id.Object
	name      string
	since     time.Duration
}

func (t *opening) Start(c feature.Call) feature.Status {
	t.since = c.Age
	return feature.Running
}

func (t *opening) Poll(c feature.Call, _ kernel.Message) feature.Status {
	open, late := c.Items.Inventory().Open == t.container, c.Age-t.since >= describeTime
	if !open && late {
		return feature.Failf(command.Refused, "%s did not open", t.name)
	}
	return feature.SucceedIf(open && (late || c.Items.Described()))
}

func salvageOf(c feature.Call, target command.Target) ([]feature.Task, feature.Status) {
	o, status := findOwn(c, target, feature.InPacks)
	if o == nil {
		return nil, status
	}
	if o.Kind.Material == 0 || o.Kind.Workmanship == 0 {
		return nil, feature.Failf(command.Impossible, "%s has no material to salvage", feature.Quoted(o))
	}
	for tool := range c.Items.Inventory().InPacks {
		if tool.Type&rules.ItemTinkeringTool != 0 {
			return append(ask(&message.Salvage{Tool: tool.GUID, Items: []id.Object{o.GUID}}, feature.Reply), &describing{}), feature.Running
		}
	}
	return nil, feature.Fail(command.Impossible, "salvaging takes a tool, such as an Ust, and you carry none")
}
