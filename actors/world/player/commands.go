package player

import (
	"cmp"
	"time"

	"acdream/actors/command"
	"acdream/actors/msg"
	"acdream/actors/runtime/kernel"
	"acdream/actors/view"
	"acdream/actors/world/feature"
	"acdream/net/message"
)

func (*Feature) Plan(c command.Command) feature.Task {
	switch c := c.(type) {
	case command.Face, command.Pitch, command.Jump:
		return turnOrJump{Command: c}
	case command.View, command.Fly:
		return changeView{Command: c}
	case command.Move:
		return run{Move: c}
	case command.Wait:
		return wait{c}
	case command.Loc:
		return loc{}
	case command.Teleport:
		return &teleport{to: c.Place}
	case command.Lifestone:
		return &recall{action: &message.RecallToLifestone{}, timing: feature.InPortalSpace}
	case command.Order:
		if form := c.Form(); form.Recalls {
			return &recall{action: form.Action(""), timing: feature.InPortalSpace}
		}
	case command.Marketplace:
		return &recall{action: &message.RecallToMarketplace{}, timing: feature.InPortalSpace}
	case command.Die: // which ACE refuses in portal space
		return &recall{action: &message.Suicide{}, timing: feature.InWorldUnlessStuck}
	}
	return nil
}

type turnOrJump struct {
	feature.Simple
	command.Command
}

func (t turnOrJump) Start(c feature.Call) feature.Status {
	switch asked := t.Command.(type) {
	case command.Face:
		if asked.Place == nil {
			c.Avatar.Face(asked.Degrees)
		} else {
			c.Avatar.LookAt(asked.Place.Landblock, asked.Place.Point)
		}
	case command.Pitch:
		c.Avatar.SetPitch(asked.Degrees)
	case command.Jump:
		if !asked.Charged {
			c.Avatar.Jump(cmp.Or(asked.Power, 1))
		} else if c.Avatar.View() != command.Flight { // where the key only rises
			c.Avatar.Jump(c.Avatar.Charge())
		}
	}
	return feature.Succeeded
}

type changeView struct {
	feature.Simple
	command.Command
}

func (changeView) Timing(*feature.State) feature.Timing { return feature.Anytime }

func (t changeView) Start(c feature.Call) feature.Status {
	asked, isView := t.Command.(command.View)
	switch ground := c.Avatar.GroundView(); {
	case !isView && c.Avatar.View() == command.Flight:
		c.Avatar.SetView(ground)
	case !isView:
		c.Avatar.SetView(command.Flight)
	case asked.Viewpoint != "":
		c.Avatar.SetView(asked.Viewpoint)
	case ground == command.Chase:
		c.Avatar.SetView(command.FirstPerson)
	default:
		c.Avatar.SetView(command.Chase)
	}
	return feature.Succeeded
}

// inSteps rounds a time to a whole number of steps.
func inSteps(d time.Duration) time.Duration { return d.Round(msg.TickLength) }

type run struct {
	feature.Simple
	command.Move
}

func (t run) Start(c feature.Call) feature.Status {
	if (t.Direction == command.Up || t.Direction == command.Down) && c.Avatar.View() != command.Flight {
		return feature.Fail(command.Impossible, `up and down need flight: put "view fly" first`)
	}
	c.Avatar.Push(t.Direction, c.Awake+inSteps(t.Duration))
	return feature.Running
}

func (t run) Poll(c feature.Call, _ kernel.Message) feature.Status {
	return feature.SucceedIf(c.Age >= inSteps(t.Duration))
}

type wait struct{ command.Wait }

func (wait) Timing(*feature.State) feature.Timing { return feature.Anytime }
func (wait) Start(feature.Call) feature.Status    { return feature.Running }

func (t wait) Poll(c feature.Call, _ kernel.Message) feature.Status {
	return feature.SucceedIf(c.Age >= inSteps(t.Duration))
}

type loc struct{ feature.Simple }

func (loc) Timing(*feature.State) feature.Timing { return feature.InWorldUnlessStuck }

func (loc) Start(c feature.Call) feature.Status {
	at := c.Avatar.Body.Position
	if c.Trip != nil && c.Trip.Known {
		at = c.Trip.Position
	}
	c.Print(view.System, "Your location is: "+at.Loc())
	return feature.Succeeded
}
