// Package route reads and writes routes in the .nav format of VTank, which the game's players share.
package route

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"acdream/content/place"
	"acdream/content/text"
)

const (
	// Header is a file's first line.
	Header = "uTank2 NAV 1.2"
	// MaxBytes bounds a file.
	MaxBytes = 4 << 20

	metresPerUnit = 240
)

// Kind is what happens at a route's end.
type Kind int

// The kinds.
const (
	Circular Kind = 1 + iota // it starts over
	Linear                   // it turns back
	Follow                   // it has no stops, and goes after Route.Leader
	Once
)

// Action is what is done at a stop.
type Action int

// The actions. A Stop's Number is the spell of a Recall, the milliseconds of a Pause, and the heading of a Jump.
const (
	Walk Action = iota
	oldPortal
	Recall
	Pause
	Chat
	Vendor
	Portal
	Talk
	Checkpoint
	Jump
)

// extraLines is how many follow the five that every stop has.
var extraLines = [...]int{oldPortal: 1, Recall: 1, Pause: 1, Chat: 1, Vendor: 2, Portal: 6, Talk: 6, Jump: 3}

// Route is a list of stops.
type Route struct {
	Kind   Kind
	Leader string
	Stops  []Stop
}

// Stop is a place, and what is done there.
type Stop struct {
	Action Action
	Place  place.Place // of a Walk or a Checkpoint
	Text   string      // a name, or the line to type
	Number float64
	Power  float32 // of a Jump
}

type reader struct {
	lines []string
	at    int
	err   error
}

func (r *reader) fail(format string, args ...any) {
	if r.err == nil {
		r.err = fmt.Errorf("line %d: %s", r.at, fmt.Sprintf(format, args...))
	}
}

func (r *reader) line() string {
	if r.at++; r.at > len(r.lines) {
		r.fail("the file ends too soon")
		return ""
	}
	return strings.TrimSpace(r.lines[r.at-1])
}

// number takes the decimal comma that VTank writes in some countries.
func (r *reader) number() float64 {
	word := r.line()
	n, err := strconv.ParseFloat(strings.Replace(word, ",", ".", 1), 64)
	if err != nil || !(n > -1e10 && n < 1e10) {
		r.fail("%.40q is not a number", word)
		return 0
	}
	return n
}

// Read names the line of any fault.
func Read(from io.Reader) (Route, error) {
	source, err := text.Read(from, MaxBytes)
	if err != nil {
		return Route{}, err
	}
	r := &reader{lines: strings.Split(strings.TrimSpace(source), "\n")}
	if r.line() != Header {
		return Route{}, errors.New(`it is no route: the first line of a .nav file is "` + Header + `"`)
	}
	route := Route{Kind: Kind(r.number())}
	switch route.Kind {
	case Follow:
		route.Leader = r.line()
		return route, r.err
	case Circular, Linear, Once:
	default:
		r.fail("%d is no kind of route", route.Kind)
	}
	for n := r.number(); n >= 1 && r.err == nil; n-- {
		route.Stops = append(route.Stops, r.stop())
	}
	if r.at++; r.at <= len(r.lines) {
		r.fail("there are more stops than line 3 says")
	}
	return route, r.err
}

func (r *reader) stop() Stop {
	s := Stop{Action: Action(r.number())}
	if s.Action < 0 || s.Action > Jump {
		r.fail("%d is no kind of stop", s.Action)
		return s
	}
	east, north, up := r.number(), r.number(), r.number()
	r.line()
	end := r.at + extraLines[s.Action]
	switch s.Action {
	case Walk, Checkpoint:
		var err error
		if s.Place, err = (place.Coords{North: north, East: east}).Place(); err != nil {
			r.fail("%v", err)
		}
		s.Place.Point.Z, s.Place.OnGround = float32(up*metresPerUnit), up == 0
	case Recall, Pause:
		s.Number = r.number()
	case Chat, Portal, Talk:
		s.Text = r.line()
	case Vendor:
		r.line()
		s.Text = r.line()
	case Jump:
		s.Number = r.number()
		r.line()
		s.Power = float32(min(max(r.number()/1000, 0.01), 1))
	case oldPortal:
		r.fail("this stop names a portal by a number that no longer holds; add it again in VTank")
	}
	for r.at < end {
		r.line()
	}
	return s
}

// Write writes a route that is walked once.
func Write(to io.Writer, way []place.Position) error {
	lines := []string{Header, strconv.Itoa(int(Once)), strconv.Itoa(len(way))}
	for _, at := range way {
		c := at.Coords()
		lines = append(lines, "0", fmt.Sprintf("%.7f", c.East), fmt.Sprintf("%.7f", c.North), fmt.Sprintf("%.7f", at.Origin.Z/metresPerUnit), "0")
	}
	_, err := io.WriteString(to, strings.Join(lines, "\r\n")+"\r\n")
	return err
}
