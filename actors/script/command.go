// Package script reads the commands that scripts and the chat box share.
package script

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/agnivade/levenshtein"

	"acdream/content/id"
	"acdream/content/place"
	"acdream/net/message"
)

// Verb is the first word of a command. Journals store these words.
type Verb string

// The verbs.
const (
	Teleport Verb = "teleport"
	Settle   Verb = "settle"
	Face     Verb = "face"
	Pitch    Verb = "pitch"
	Move     Verb = "move"
	Jump     Verb = "jump"
	View     Verb = "view"
	Wait     Verb = "wait"
	Say      Verb = "say"
	Tell     Verb = "tell"
	Use      Verb = "use"
	Loc      Verb = "loc"
	Shot     Verb = "shot"
	Report   Verb = "report"
	Quit     Verb = "quit"

	Lifestone   Verb = "lifestone"
	Marketplace Verb = "marketplace"
	Die         Verb = "die"
)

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

// Command is one parsed command. Only the fields that its verb takes are set.
type Command struct {
	Verb      Verb
	Place     *place.Place // where to go or, in place of Degrees, what to face
	Degrees   float32
	Direction Direction
	Duration  time.Duration
	Viewpoint Viewpoint
	Power     float32   // of a jump, from LeastPower to 1; zero means 1
	Charged   bool      // a jump has the power that holding its key has built up
	Name      string    // whom to tell, or what to use
	Object    id.Object // what to use, if it was picked rather than named
	Text      string    // what to say, or the file to write
}

// LeastPower is the weakest jump, which the game still makes 0.35 m high.
const LeastPower = 0.001

// MaxDuration is the longest that one command may take.
const MaxDuration = 24 * time.Hour

// Usage describes a verb.
type Usage struct {
	Verb     Verb
	Example  string
	Does     string
	argument func(c *Command, text string) error
}

// Usages lists the verbs, in the order that help shows them.
var Usages = []Usage{
	{Teleport, "teleport 42.1N, 33.6E", "go to a place; on a server this asks the server", placeArgument},
	{Settle, "settle", "wait until in the world, with nothing left to load", noArgument},
	{Face, "face 90", "turn to a heading, in degrees clockwise from north", degreesArgument},
	{Pitch, "pitch -15", "tilt the view, in degrees above the horizon", degreesArgument},
	{Move, "move forward 2s", "run forward, back, left or right; in flight also up or down", moveArgument},
	{Jump, "jump 0.3", "jump, at a power from 0 to 1; with no number, at full power", powerArgument},
	{View, "view chase", "choose the camera: chase, first or fly", viewArgument},
	{Wait, "wait 500ms", "let time pass", durationArgument},
	{Say, "say hello", "speak to those nearby", sayArgument},
	{Tell, "tell Baker, hello", "speak to one person", tellArgument},
	{Use, "use Door", "use the nearest object of that name", func(c *Command, text string) error { return need(&c.Name, text) }},
	{Loc, "loc", "print where you are", noArgument},
	{Lifestone, "lifestone", "recall to your lifestone; ls for short", noArgument},
	{Marketplace, "marketplace", "recall to the marketplace; mp for short", noArgument},
	{Die, "die", "die, with the usual losses, and wake at your lifestone", noArgument},
	{Shot, "shot door.png", "save a picture", fileArgument},
	{Report, "report here.json", "save a report", fileArgument},
	{Quit, "quit", "log off and end", noArgument},
}

// shortForms are those of the game's own client.
var shortForms = map[string]Verb{"ls": Lifestone, "mp": Marketplace}

var (
	// ErrUnknown marks a line whose first word is no verb.
	ErrUnknown = errors.New("is not a command")
	// ErrPassword refuses a line before it is a command, since every command enters the journal.
	ErrPassword = errors.New("that line looks as if it held a password, so it was not sent: acdream records chat. Change a password with another client")
)

// ParseLine reads one command.
func ParseLine(line string) (Command, error) {
	word, rest := cutWord(line)
	if verb, ok := shortForms[strings.ToLower(word)]; ok {
		word = string(verb)
	}
	nearest, least := Usages[0], math.MaxInt
	for _, usage := range Usages {
		if strings.EqualFold(word, string(usage.Verb)) {
			c := Command{Verb: usage.Verb}
			if err := usage.argument(&c, rest); errors.Is(err, ErrPassword) {
				return Command{}, err
			} else if err != nil {
				return Command{}, fmt.Errorf("%s: %w; for example: %s", usage.Verb, err, usage.Example)
			}
			return c, nil
		}
		if d := levenshtein.ComputeDistance(fmt.Sprintf("%.20s", strings.ToLower(word)), string(usage.Verb)); d < least {
			nearest, least = usage, d
		}
	}
	if message.HoldsPassword("/" + line) { // and so not even its first word is repeated
		return Command{}, ErrPassword
	}
	return Command{}, fmt.Errorf("%.40q %w; the nearest is %q, as in: %s", word, ErrUnknown, nearest.Verb, nearest.Example)
}

func cutWord(text string) (word, rest string) {
	text = strings.TrimSpace(text)
	if i := strings.IndexFunc(text, unicode.IsSpace); i >= 0 {
		return text[:i], strings.TrimSpace(text[i:])
	}
	return text, ""
}

func noArgument(_ *Command, text string) error {
	if text != "" {
		return fmt.Errorf("nothing may follow it, but %.40q does", text)
	}
	return nil
}

func need(field *string, text string) error {
	if *field = strings.TrimSpace(text); *field == "" {
		return errors.New("something must follow it")
	}
	return nil
}

func fileArgument(c *Command, text string) error { return need(&c.Text, strings.Trim(text, `"`)) }

func sayArgument(c *Command, text string) error {
	if message.HoldsPassword(text) {
		return ErrPassword
	}
	return need(&c.Text, text)
}

func tellArgument(c *Command, text string) error {
	if message.HoldsPassword("/tell " + text) {
		return ErrPassword
	}
	name, words, ok := strings.Cut(text, ",")
	if !ok {
		return errors.New("a comma must follow the name")
	}
	if err := need(&c.Name, name); err != nil {
		return err
	}
	return need(&c.Text, words)
}

func placeArgument(c *Command, text string) error {
	p, err := place.Parse(text)
	c.Place = &p
	return err
}

func degreesArgument(c *Command, text string) error {
	degrees, err := strconv.ParseFloat(strings.Replace(strings.TrimSuffix(text, "°"), ",", ".", 1), 32)
	if err != nil || !(math.Abs(degrees) <= 3600) {
		return fmt.Errorf("%.40q is not an angle in degrees", text)
	}
	c.Degrees = float32(degrees)
	return nil
}

func powerArgument(c *Command, text string) error {
	if text == "" {
		return nil
	}
	power, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 32)
	if err != nil || !(power >= 0 && power <= 1) {
		return fmt.Errorf("%.40q is not a power from 0 to 1", text)
	}
	c.Power = max(float32(power), LeastPower)
	return nil
}

func durationArgument(c *Command, text string) error {
	d, err := time.ParseDuration(strings.ToLower(strings.ReplaceAll(strings.Join(strings.Fields(text), ""), ",", ".")))
	if err != nil || d < 0 || d > MaxDuration {
		return fmt.Errorf("%.40q is not a time of up to 24h with its unit", text)
	}
	c.Duration = d
	return nil
}

func moveArgument(c *Command, text string) error {
	word, rest := cutWord(text)
	if err := oneOf(&c.Direction, word, Forward, Back, Left, Right, Up, Down); err != nil {
		return err
	}
	return durationArgument(c, rest)
}

func viewArgument(c *Command, text string) error {
	return oneOf(&c.Viewpoint, text, Chase, FirstPerson, Flight)
}

func oneOf[T ~string](field *T, word string, choices ...T) error {
	for _, choice := range choices {
		if strings.EqualFold(word, string(choice)) {
			*field = choice
			return nil
		}
	}
	return fmt.Errorf("%.40q is not one of %v", word, choices)
}
