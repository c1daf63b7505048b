package landblock

import (
	"errors"
	"fmt"
	"strings"

	"acdream/content/cache"
	"acdream/content/id"
	"acdream/content/place"
	"acdream/content/scenery"
)

// Survey is an account of a landblock, for people and their tools.
type Survey struct {
	ID        id.Landblock    `json:"landblock"`
	Sealed    bool            `json:"sealed"`
	Statics   int             `json:"statics"`
	Buildings int             `json:"buildings"`
	Cells     int             `json:"cells"`
	Furniture int             `json:"furniture"`
	Scenery   []SurveyedModel `json:"scenery"`
	Problems  []Problem       `json:"problems"`
}

// SurveyedModel is one piece of scenery.
type SurveyedModel struct {
	ID       id.Model   `json:"id"`
	Position [3]float32 `json:"position"`
	Heading  float32    `json:"heading"`
	Scale    float32    `json:"scale"`
}

// Survey loads a landblock and gives an account of it.
func (l *Loader) Survey(which id.Landblock) (Survey, error) {
	block, err := l.Load(which, Near)
	if err != nil {
		return Survey{}, err
	}
	candidates, err := l.Scenery(which)
	if err != nil {
		return Survey{}, err
	}
	roles := map[Role]int{}
	for _, p := range block.Placements {
		roles[p.Role]++
	}
	s := Survey{
		ID: which, Sealed: block.Sealed, Statics: roles[Static], Buildings: roles[Building], Cells: len(block.Cells),
		Furniture: roles[Furniture], Scenery: []SurveyedModel{}, Problems: append([]Problem{}, block.Problems...),
	}
	for _, c := range candidates {
		if c.Verdict == scenery.Placed {
			s.Scenery = append(s.Scenery, SurveyedModel{c.Model, c.Frame.Origin.Array(), c.Frame.Rotation.Heading(), c.Scale})
		}
	}
	return s, nil
}

func (s Survey) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%v: %d statics, %d buildings, %d cells with %d pieces of furniture, %d pieces of scenery\n",
		s.ID, s.Statics, s.Buildings, s.Cells, s.Furniture, len(s.Scenery))
	if s.Sealed {
		text.WriteString("A sealed dungeon: its terrain and scenery are not shown.\n")
	}
	for _, m := range s.Scenery {
		fmt.Fprintf(&text, "%v %7.3f heading %5.1f scale %.2f\n", m.ID, m.Position, m.Heading, m.Scale)
	}
	for _, p := range s.Problems {
		fmt.Fprintln(&text, p.Message)
	}
	return text.String()
}

// Location is an account of a place.
type Location struct {
	Cell     id.Cell      `json:"cell"`
	Position [3]float32   `json:"position"`
	Heading  float32      `json:"heading"`
	Ground   *float32     `json:"ground"` // the height of the terrain; nil on the open sea
	Coords   place.Coords `json:"coords"`
}

func (l Location) String() string {
	ground := "open sea"
	if l.Ground != nil {
		ground = fmt.Sprintf("ground at %.3f", *l.Ground)
	}
	return fmt.Sprintf("%v %.3f  %v  %s", l.Cell, l.Position, l.Coords, ground)
}

// Locate resolves places, loading the landblocks that they are in.
func (l *Loader) Locate(places []place.Place) ([]Location, error) {
	blocks := cache.New[id.Landblock, outcome[Landblock]](64)
	load := func(which id.Landblock) outcome[Landblock] { return outcomeOf(l.Load(which, Near)) }
	locations := make([]Location, len(places))
	for i, p := range places {
		at, block := p.Position(), blocks.Load(p.Landblock, load)
		if block.err == nil {
			at = block.value.Resolve(p)
		} else if !errors.Is(block.err, ErrAbsent) {
			return nil, block.err
		}
		locations[i] = Location{Cell: at.Cell, Position: at.Origin.Array(), Heading: at.Rotation.Heading(), Coords: at.Coords()}
		block = blocks.Load(at.Cell.Landblock(), load)
		if block.err == nil {
			height, _ := block.value.Terrain.Ground(at.Origin.X, at.Origin.Y)
			locations[i].Ground = &height
		} else if !errors.Is(block.err, ErrAbsent) {
			return nil, block.err
		}
	}
	return locations, nil
}
