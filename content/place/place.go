package place

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"acdream/content/geom"
	"acdream/content/id"
)

const (
	maxTextBytes = 512
	maxMetres    = 50_000 // from a landblock's corner, on any axis; the world is smaller
)

// Place is a spot as a person names it. Only the landblock's content can turn it
// into a Position, because the point decides the cell.
type Place struct {
	Landblock id.Landblock
	Point     geom.Vec3 // metres from the landblock's corner
	Rotation  geom.Quat
	// OnGround marks a place that was given with no height.
	OnGround bool
	// Anywhere marks a place that names only a landblock. Point is its centre.
	Anywhere bool
	// Indoors marks a place that was given with an interior cell. That decides where
	// a dungeon and open land take up the same space.
	Indoors bool
}

// In returns the place that names only a landblock.
func In(block id.Landblock) Place {
	centre := geom.V(LandblockSide/2, LandblockSide/2, 0)
	return Place{Landblock: block, Point: centre, Rotation: geom.NoRotation, OnGround: true, Anywhere: true}
}

// Place returns the place that names this position.
func (p Position) Place() Place {
	return Place{Landblock: p.Cell.Landblock(), Point: p.Origin, Rotation: p.Rotation, Indoors: p.Cell.Interior()}
}

// Position returns the place as far as it is known without its landblock: in
// the outdoor cell there, and at height 0 if it stands on the ground.
func (p Place) Position() Position {
	return Outdoors(p.Landblock, geom.Frame{Origin: p.Point, Rotation: p.Rotation})
}

// Loc returns the position as the game's /loc prints it and @teleloc takes it.
func (p Position) Loc() string {
	o, q := p.Origin, p.Rotation
	// Adding zero turns -0 into 0.
	return fmt.Sprintf("%v [%f %f %f] %f %f %f %f", p.Cell, o.X+0, o.Y+0, o.Z+0, q.W+0, q.X+0, q.Y+0, q.Z+0)
}

const degreesForm = `(\d+(?:[.,]\d+)?|\.\d+)\s*°?\s*([nsew])`

var (
	preamble   = regexp.MustCompile(`^(?:.*\blocation(?: is)?\s*:|[@/]?teleloc\b)\s*`)
	coordsForm = regexp.MustCompile(`^\(?` + degreesForm + `[\s,;/]*` + degreesForm + `\)?\.?$`)
	cellForm   = regexp.MustCompile(`^((?:0x)?[0-9a-f]+)(?:$|[\s\[,](.*))`)
	noBrackets = strings.NewReplacer("[", " ", "]", " ")

	errNoForm = errors.New("write a landblock (A9B4), map coordinates (42.1N, 33.6E), or a cell and a position (0xA9B40019 [84 7.1 94.005])")
)

// Parse reads a place in any of these forms, in either letter case:
//
//	A9B4                  or 0xA9B4FFFF
//	42.1N, 33.6E          in either order, with decimal points or commas
//	0xA9B40019 [84 7.1 94.005] 1 0 0 0
//
// The last may lack its 0x, brackets and rotation, and may follow
// "Your location is:" or "@teleloc". A place off the map is refused.
func Parse(text string) (Place, error) {
	p, err := parse(text)
	if err != nil {
		return Place{}, fmt.Errorf("%.80q is not a place: %w", strings.TrimSpace(text), err)
	}
	return p, nil
}

func parse(text string) (Place, error) {
	if len(text) > maxTextBytes {
		return Place{}, fmt.Errorf("it is longer than %d bytes", maxTextBytes)
	}
	text = strings.Trim(strings.Join(strings.Fields(strings.ToLower(text)), " "), "\uFEFF\"' ")
	text = preamble.ReplaceAllString(text, "")
	// 1E1E is a landblock, not two coordinates east.
	if parts := coordsForm.FindStringSubmatch(text); parts != nil && strings.Trim(text, "0123456789e") != "" {
		return parseCoords(parts[1:3], parts[3:5])
	}
	parts := cellForm.FindStringSubmatch(text)
	if parts == nil {
		return Place{}, errNoForm
	}
	cell, err := parseCell(parts[1])
	if err != nil {
		return Place{}, err
	}
	if parts[2] != "" {
		return parsePoint(cell, parts[2])
	}
	if cell.Index() != 0xFFFF {
		return Place{}, fmt.Errorf("a cell needs a position, as in %v [84 7.1 94.005]; or name only its landblock, %04X", cell, uint16(cell.Landblock()))
	}
	return In(cell.Landblock()), nil
}

// parseCoords takes two pairs of a number and a compass letter.
func parseCoords(first, second []string) (Place, error) {
	if strings.Contains("ew", first[1]) {
		first, second = second, first
	}
	if !strings.Contains("ns", first[1]) || !strings.Contains("ew", second[1]) {
		return Place{}, errors.New("one coordinate must be north or south, and the other east or west")
	}
	var values [2]float64
	for i, pair := range [][]string{first, second} {
		value, err := strconv.ParseFloat(strings.Replace(pair[0], ",", ".", 1), 64)
		if err != nil {
			return Place{}, fmt.Errorf("%.20q is not a number of degrees", pair[0])
		}
		if strings.Contains("sw", pair[1]) {
			value = -value
		}
		values[i] = value
	}
	return Coords{North: values[0], East: values[1]}.Place()
}

// parseCell reads a cell id. A landblock comes back with the index 0xFFFF.
func parseCell(text string) (id.Cell, error) {
	digits := strings.TrimPrefix(text, "0x")
	if len(digits) == 4 {
		digits += "ffff"
	}
	var cell id.Cell
	// Some tools drop the leading zeros of a dungeon's cell.
	if len(digits) < 5 || cell.UnmarshalText([]byte(digits)) != nil {
		return 0, errNoForm
	}
	if block := cell.Landblock(); max(block.X(), block.Y()) >= id.WorldSide {
		return 0, fmt.Errorf("landblock %04X is off the map, which ends at FE in both directions", uint16(block))
	}
	return cell, nil
}

func parsePoint(cell id.Cell, text string) (Place, error) {
	n, err := parseNumbers(noBrackets.Replace(text))
	if err != nil {
		return Place{}, err
	}
	p := Place{Landblock: cell.Landblock(), Point: geom.V(n[0], n[1], n[2]), Rotation: geom.NoRotation, Indoors: cell.Interior()}
	if len(n) == 7 {
		q := geom.Quat{W: n[3], X: n[4], Y: n[5], Z: n[6]}
		if q == (geom.Quat{}) {
			return Place{}, errors.New("its rotation is all zeros; leave it out, or write 1 0 0 0 to face north")
		}
		p.Rotation = q.Unit()
	}
	// A dungeon at the edge of the map may reach beyond it.
	if !cell.Interior() && !onMap(worldMetres(p.Landblock, p.Point)) {
		return Place{}, errors.New("it is off the map")
	}
	return p, nil
}

// parseNumbers reads three or seven numbers. A comma within a word is a decimal
// comma if that gives such a count, and otherwise parts two numbers.
func parseNumbers(text string) ([]float32, error) {
	complete := func(words []string) bool { return len(words) == 3 || len(words) == 7 }
	words := strings.Fields(strings.ReplaceAll(" "+text+" ", ", ", " "))
	if !complete(words) {
		words = strings.Fields(strings.ReplaceAll(text, ",", " "))
	}
	if !complete(words) {
		return nil, fmt.Errorf("after the cell come 3 numbers (x y z), or 7 with a rotation, not %d", len(words))
	}
	numbers := make([]float32, len(words))
	for i, word := range words {
		value, err := strconv.ParseFloat(strings.Replace(word, ",", ".", 1), 32)
		numbers[i] = float32(value)
		if err != nil || !geom.Finite(numbers[i]) {
			return nil, fmt.Errorf("%.20q is not a number", word)
		}
		if geom.Abs(numbers[i]) > maxMetres {
			return nil, fmt.Errorf("%.20s is off the map", word)
		}
	}
	return numbers, nil
}
