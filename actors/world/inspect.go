package world

import (
	"fmt"
	"time"

	"acdream/actors/world/feature"
)

// These tell a developer, and the invariants, how World stands. None changes it.

// State returns what the features share.
func (a *Actor) State() *feature.State { return a.state }

// Describe implements kernel.Describer.
func (a *Actor) Describe() string {
	s := a.state
	where := "at " + s.Avatar.Body.Loc()
	if s.Trip != nil {
		where = "in portal space"
	}
	blocks, full := s.Land.Len()
	applied, sent := s.Stream.Progress()
	return fmt.Sprintf("time %v; player %s; %d landblocks, %d in full detail; %d objects, %d parked, %d bodies; "+
		"%d commands waiting; %d of %d changes applied", s.Now.Round(time.Millisecond), where, blocks,
		full, s.Objects.Len(), s.Objects.Parked(), s.Bodies.Len(), a.tasks.Len(), applied, sent)
}

// Awaits implements kernel.Awaiter.
func (a *Actor) Awaits() (all []string) {
	s := a.state
	if s.Trip != nil && !s.Quit {
		all = append(all, "the end of portal space: "+tripAwaits(s))
	}
	if applied, sent := s.Stream.Progress(); applied < sent {
		all = append(all, fmt.Sprintf("the renderer's word on %d changes", sent-applied))
	} else if !s.Stream.Idle() {
		all = append(all, "streamer's word that all is loaded")
	}
	return all
}

func tripAwaits(s *feature.State) string {
	switch trip := s.Trip; {
	case !trip.Known:
		return "a destination"
	case s.AwaitsFetch(trip.Landblock()):
		return fmt.Sprintf("landblock %v from the server", trip.Landblock())
	case !s.CanArrive() && !trip.Missed:
		return fmt.Sprintf("landblock %v from streamer", trip.Landblock())
	case s.Sight.Unsure():
		return "the server's answers about objects"
	case trip.Announced:
		return "the server's answer to LoginComplete"
	}
	return "the time to send LoginComplete"
}
