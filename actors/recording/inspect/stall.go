package inspect

import (
	"errors"
	"fmt"
	"strings"

	"acdream/actors/invariants"
	"acdream/actors/msg"
	"acdream/actors/recording"
	"acdream/actors/recording/playback"
	"acdream/actors/runtime/kernel"
)

// Stall is how a run stood as it ended, with the causes behind its last progress.
type Stall struct {
	invariants.Stall
	Seconds float64 `json:"seconds_since"`
	Causes  []Line  `json:"causes"`
}

func (s Stall) String() string {
	lines := []string{s.Stall.String(), "The causes of that step:"}
	for _, l := range s.Causes {
		lines = append(lines, l.String())
	}
	return strings.Join(lines, "\n")
}

// WhyStalled replays a run up to where it broke an invariant, or else to where its player gave up or it ends.
func WhyStalled(j *recording.Journal, player *playback.Player) (Stall, error) {
	if player.Checker == nil {
		return Stall{}, errors.New("a flood is not checked for hangs: name a step, --object or --landblock")
	}
	end, err := beforeLeaving(j)
	if err != nil {
		return Stall{}, err
	}
	for player.Last().Step < end && player.Broken() == nil {
		if err := player.RunUntil(player.Last().Step + 1); err != nil {
			return Stall{}, err
		}
	}
	s := Stall{Stall: player.Checker.Stall()}
	s.Seconds = s.Since.Seconds()
	if s.Step == 0 {
		return s, fmt.Errorf("nothing happens in %s but the passing of time", j.Name)
	}
	s.Causes, err = Why(j, s.Step)
	return s, err
}

// beforeLeaving returns the last step before the log-off or the quit with which a player's run ends.
func beforeLeaving(j *recording.Journal) (kernel.Step, error) {
	end := j.Steps
	for e, err := range j.Entries() {
		if err != nil || j.Header.Broken != "" {
			return end, err
		}
		switch {
		case e.From != msg.Control:
		case e.Type == "LogOff", e.Type == "Quit":
			end = min(end, e.Step-1)
		case e.Type == "Login", e.Type == "Enter":
			end = j.Steps
		}
	}
	return end, nil
}
