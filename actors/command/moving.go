package command

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"acdream/content/place"
)

var movingRows = []Row{
	{Command: HoldForward, By: Screens, Label: "Run forward", Keys: []KeyName{"W", "Up"}},
	{Command: HoldBack, By: Screens, Label: "Walk back", Keys: []KeyName{"X", "Down"}},
	{Command: HoldStop, By: Screens, Label: "Stop", Keys: []KeyName{"S"}},
	{Command: HoldTurnLeft, By: Screens, Label: "Turn left", Keys: []KeyName{"A", "Left"}},
	{Command: HoldTurnRight, By: Screens, Label: "Turn right", Keys: []KeyName{"D", "Right"}},
	{Command: HoldStepLeft, By: Screens, Label: "Step left", Keys: []KeyName{"Z"}},
	{Command: HoldStepRight, By: Screens, Label: "Step right", Keys: []KeyName{"C"}},
	{Command: RunOn{}, By: Screens, Label: "Keep running", Keys: []KeyName{"Q"}},
	{Command: HoldWalk, By: Screens, Label: "Go slowly", Keys: []KeyName{"LeftShift", "RightShift"}},
	{Command: HoldOrbit, By: Screens, Label: "Swing the camera round", Keys: []KeyName{"MiddleButton", "LeftAlt"}},
	{Command: Waypoint{}, Example: "waypoint 42.1N, 33.6E", Help: "mark a place on the map and the radar; with none, clear the mark", parse: parseWaypoint},
	{Command: Teleport{}, Example: "teleport 42.1N, 33.6E", Help: "go to a place; on a server this asks the server", parse: parseTeleport},
	{Command: Settle{}, Example: "settle", Help: "wait until in the world, with nothing left to load"},
	{Command: Face{}, Example: "face 90", Help: "turn to a heading, in degrees clockwise from north", parse: parseFace},
	{Command: Pitch{}, Example: "pitch -15", Help: "tilt the view, in degrees above the horizon", parse: parsePitch},
	{Command: Move{}, Example: "move forward 2s", Help: "run forward, back, left or right; in flight also up or down", parse: parseMove},
	{
		Command: Jump{Charged: true}, Label: "Hold to jump, or rise in flight", Keys: []KeyName{"Space"},
		Example: "jump 0.3", Help: "jump, at a power from 0 to 1; with no number, at full power", parse: parseJump,
	},
	{Command: HoldSink, By: Screens, Label: "Sink in flight", Keys: []KeyName{"LeftControl"}},
	{
		Command: View{}, Label: "First or third person", Keys: []KeyName{"V"},
		Example: "view chase", Help: "choose the camera: chase, first or fly", parse: parseView,
	},
	{Command: Fly{}, Label: "Fly the camera", Keys: []KeyName{"F"}},
	{Command: Wait{}, Example: "wait 500ms", Help: "let time pass", parse: parseWait},
	{Command: Loc{}, Example: "loc", Help: "print where you are"},
}

// Hold is a command that lasts while its key is down.
type Hold Verb

// The holds.
const (
	HoldForward   Hold = "forward"
	HoldBack      Hold = "back"
	HoldStop      Hold = "stop"
	HoldTurnLeft  Hold = "turn_left"
	HoldTurnRight Hold = "turn_right"
	HoldStepLeft  Hold = "step_left"
	HoldStepRight Hold = "step_right"
	HoldWalk      Hold = "walk"
	HoldSink      Hold = "sink"
	HoldOrbit     Hold = "orbit"
)

// RunOn starts or ends running with no key held.
type RunOn struct{}

// Teleport goes to a place.
type Teleport struct{ Place place.Place }

// Waypoint marks a place, or with none clears the mark.
type Waypoint struct{ Place *place.Place }

// Settle waits until the player is in the world, with nothing on its way.
type Settle struct{}

// Face turns to a heading or, if Place is set, looks at that.
type Face struct {
	Degrees float32
	Place   *place.Place
}

// Pitch tilts the view.
type Pitch struct{ Degrees float32 }

// Move holds a direction's key for a time.
type Move struct {
	Direction Direction
	Duration  time.Duration
}

// Jump leaves the ground.
type Jump struct {
	Power   float32 // from LeastPower to 1; zero means 1
	Charged bool    // it has the power that holding its key has built up
}

// LeastPower is the weakest jump, which the game still makes 0.35 m high.
const LeastPower = 0.001

// View chooses the camera. With no Viewpoint it changes between first and third person.
type View struct{ Viewpoint Viewpoint }

// Fly starts or ends flying the camera.
type Fly struct{}

// Wait lets time pass.
type Wait struct{ Duration time.Duration }

// Loc prints where the player is.
type Loc struct{}

func (h Hold) Verb() Verb   { return Verb(h) }
func (RunOn) Verb() Verb    { return "run_on" }
func (Teleport) Verb() Verb { return "teleport" }
func (Waypoint) Verb() Verb { return "waypoint" }
func (Settle) Verb() Verb   { return "settle" }
func (Face) Verb() Verb     { return "face" }
func (Pitch) Verb() Verb    { return "pitch" }
func (Move) Verb() Verb     { return "move" }
func (Jump) Verb() Verb     { return "jump" }
func (View) Verb() Verb     { return "view" }
func (Fly) Verb() Verb      { return "fly" }
func (Wait) Verb() Verb     { return "wait" }
func (Loc) Verb() Verb      { return "loc" }

// Timed is a command that takes a given time.
type Timed interface {
	Command
	Length() time.Duration
}

func (m Move) Length() time.Duration { return m.Duration }
func (w Wait) Length() time.Duration { return w.Duration }

// Length returns how long a Timed command takes, and zero for any other.
func Length(c Command) time.Duration {
	if timed, ok := c.(Timed); ok {
		return timed.Length()
	}
	return 0
}

// MaxDuration is the longest that one command may take.
const MaxDuration = 24 * time.Hour

// Direction is the way that Move goes.
type Direction string

// The directions. Up and Down need flight.
const (
	Forward Direction = "forward"
	Back    Direction = "back"
	Left    Direction = "left"
	Right   Direction = "right"
	Up      Direction = "up"
	Down    Direction = "down"
)

// Viewpoint is where the camera is.
type Viewpoint string

// The viewpoints.
const (
	Chase       Viewpoint = "chase"
	FirstPerson Viewpoint = "first"
	Flight      Viewpoint = "fly"
)

func parseTeleport(text string) (Command, error) {
	to, err := place.Parse(text)
	return Teleport{to}, err
}

func parseWaypoint(text string) (Command, error) {
	if text == "" {
		return Waypoint{}, nil
	}
	to, err := place.Parse(text)
	return Waypoint{&to}, err
}

func parseFace(text string) (Command, error) {
	degrees, err := parseDegrees(text)
	return Face{Degrees: degrees}, err
}

func parsePitch(text string) (Command, error) {
	degrees, err := parseDegrees(text)
	return Pitch{degrees}, err
}

func parseMove(text string) (Command, error) {
	word, rest := cutWord(text)
	direction, err := oneOf(word, Forward, Back, Left, Right, Up, Down)
	if err != nil {
		return nil, err
	}
	duration, err := parseDuration(rest)
	return Move{direction, duration}, err
}

func parseJump(text string) (Command, error) {
	if text == "" {
		return Jump{}, nil
	}
	power, err := parseShare(text)
	return Jump{Power: max(power, LeastPower)}, err
}

func parseView(text string) (Command, error) {
	viewpoint, err := oneOf(text, Chase, FirstPerson, Flight)
	return View{viewpoint}, err
}

func parseWait(text string) (Command, error) {
	duration, err := parseDuration(text)
	return Wait{duration}, err
}

// parseNumber takes a decimal comma too.
func parseNumber(text string) (float64, error) {
	return strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 32)
}

func parseDegrees(text string) (float32, error) {
	degrees, err := parseNumber(strings.TrimSuffix(text, "°"))
	if err != nil || !(math.Abs(degrees) <= 3600) {
		return 0, fmt.Errorf("%.40q is not an angle in degrees", text)
	}
	return float32(degrees), nil
}

func parseDuration(text string) (time.Duration, error) {
	d, err := time.ParseDuration(strings.ToLower(strings.ReplaceAll(strings.Join(strings.Fields(text), ""), ",", ".")))
	if err != nil || d < 0 || d > MaxDuration {
		return 0, fmt.Errorf("%.40q is not a time of up to 24h with its unit", text)
	}
	return d, nil
}
