//go:build cgo

package opengl

import (
	"fmt"
	"testing"

	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/landblock"
	"acdream/content/mesh"
	"acdream/content/sky"
	"acdream/render/scene"
)

const hall = id.Cell(home)<<16 | id.FirstInterior

// house returns a meadow at height 0 with one room, 8 m square, sunk 2 m into it.
// The room has a red floor and a blue ceiling and sides. Its south end is open
// above ground, at y = 100, and so is its north end.
func (s *stage) house() *landblock.Landblock {
	east, north, up := geom.Vec3{X: 4}, geom.Vec3{Y: 4}, geom.Vec3{Z: 1}
	wall := mesh.Material{Color: blue, Luminosity: 1}
	shell := s.mesh(
		face{up.Scale(-2), east, north, glowing(red)}, face{up.Scale(4), north, east, wall},
		face{east.Add(up), north.Neg(), up.Scale(3), wall}, face{up.Sub(east), north, up.Scale(3), wall},
		face{north.Sub(up), east, up, wall}, face{north.Add(up).Neg(), east.Neg(), up, wall})
	center := geom.V(96, 104, 0)
	cell := landblock.Cell{ID: hall, Mesh: shell, Frame: geom.At(center), Bounds: geom.Sphere{Center: center, Radius: 7}, SeenOutside: true}
	for _, inwards := range []geom.Vec3{{Y: 1}, {Y: -1}} {
		door := face{center: center.Sub(inwards.Scale(4)).Add(up.Scale(2)), across: east, up: up.Scale(2)}
		cell.Portals = append(cell.Portals, landblock.Portal{Plane: geom.Plane{Normal: inwards, D: -inwards.Dot(door.center)}, Polygon: door.corners()})
	}
	block := meadow(home, 0)
	block.Cells = []landblock.Cell{cell}
	block.Lights = []landblock.Light{{Cell: hall, Position: center, Color: [3]float32{1, 1, 1}, Intensity: 50, Falloff: 8}}
	return block
}

func TestTerrainStaysOutOfRooms(t *testing.T) {
	bothWays(t, func(s *stage) {
		s.grass()
		s.apply(scene.Put{Block: s.house()})
		floor, south := geom.V(96, 105, -2), geom.V(96, 94, 0)
		for _, view := range []struct {
			what        string
			eye, target geom.Vec3
			cell        id.Cell
			want        rgba
		}{
			{"the sunken floor from inside", geom.V(96, 102, 2), floor, hall, red},
			{"the floor through the door", geom.V(96, 98, 3), floor, 0, red},
			{"the ground before the door", geom.V(96, 90, 3), geom.V(96, 99, 0), 0, green},
			{"the ground from inside", geom.V(96, 104, 2), south, hall, green},
			{"the ground through both doors", geom.V(96, 98, 3), geom.V(96, 125, 0), 0, green},
			{"the floor from a centimetre outside", geom.V(96, 99.99, 2), floor, 0, red},
			{"the ground from a centimetre inside", geom.V(96, 100.01, 2), south, hall, green},
			{"the floor from the threshold", geom.V(96, 100, 2), floor, 0, red},
			{"the ground from the threshold", geom.V(96, 100, 2), south, hall, green},
			{"the floor, just after stepping in", geom.V(96, 100.2, 2), floor, 0, red},
			{"the ground, just after stepping out", geom.V(96, 99.8, 2), south, hall, green},
		} {
			s.look(view.eye, view.target, view.cell)
			s.expectCenter(view.what, view.want)
		}
	})
}

func TestAPaneIsBlendedOnceWhereverItStandsInTheViewThroughTwoDoors(t *testing.T) {
	bothWays(t, func(s *stage) {
		s.grass()
		s.apply(scene.Put{Block: s.house()})
		s.place(s.card(glowing(green)), geom.V(96, 120, 2))
		pane := s.place(s.card(glowing(red)), geom.Vec3{})
		pane.Opacity = 0.5
		for y, want := range map[float32]rgba{99: {128, 128, 0, 255}, 102: {128, 128, 0, 255}, 115: {128, 128, 0, 255}, 125: green} {
			pane.Motion = scene.Still(geom.At(geom.V(96, y, 2)))
			s.look(geom.V(96, 95, 2), geom.V(96, 120, 2), 0)
			picture := s.shoot()
			s.expect(fmt.Sprint("through both doors, a pane at ", y), picture, 0.5, 0.5, want)
			s.expect(fmt.Sprint("the room's wall, with a pane at ", y), picture, 0.08, 0.5, map[bool]rgba{true: {128, 0, 128, 255}, false: blue}[y <= 102])
		}
	})
}

func TestAHillHidesADoor(t *testing.T) {
	s := newStage(t)
	s.grass()
	block := s.house()
	block.Terrain.Heights[4*9+3] = 10
	s.apply(scene.Put{Block: block})
	s.look(geom.V(96, 40, 8), geom.V(96, 104, -0.1), 0)
	s.expectCenter("the hill", green)
}

func TestWhatStandsInADoorwayShowsOnBothSides(t *testing.T) {
	s := newStage(t)
	s.grass()
	s.apply(scene.Put{Block: s.house()})
	plank := s.place(s.mesh(face{across: geom.Vec3{X: 1}, up: geom.Vec3{Y: 2}, material: glowing(yellow)}), geom.V(96, 100, 0.5))
	for _, plank.Cell = range []id.Cell{0, hall} {
		for _, end := range []float32{98.5, 101.5} {
			s.look(geom.V(96, 95, 3), geom.V(96, end, 0.5), 0)
			s.expectCenter("a plank from outside", yellow)
			s.look(geom.V(96, 105, 3), geom.V(96, end, 0.5), hall)
			s.expectCenter("a plank from inside", yellow)
		}
	}
}

func TestLampsLightLivePartsInTheirColour(t *testing.T) {
	s := newStage(t)
	s.frame.Sky.Ambient = sky.Color{}
	block := s.house()
	block.Lights[0].Color = [3]float32{1, 0, 0}
	s.apply(scene.Put{Block: block})
	s.place(s.card(mesh.Material{Color: white, Diffuse: 1}), geom.V(96, 106, 0)).Cell = hall
	s.look(geom.V(96, 101, 0), geom.V(96, 106, 0), hall)
	if c := s.shoot().NRGBAAt(side/2, side/2); int(c.R) < int(c.G)+100 || c.G != c.B {
		t.Errorf("a white card by a red lamp is %v", c)
	}
}

func TestASealedDungeonHasNoLandOrSky(t *testing.T) {
	s := newStage(t)
	s.grass()
	s.frame.Sky = sky.State{}
	block := s.house()
	block.Sealed = true
	s.apply(scene.Put{Block: block})
	s.look(geom.V(96, 103, 15), geom.V(96, 104, 0), 0)
	m := s.shoot()
	s.expect("the floor from above", m, 0.5, 0.5, red)
	s.expect("around it", m, 0.03, 0.03, black)
	s.look(geom.V(96, 104, 2), geom.V(96, 90, 2.5), hall)
	s.expectCenter("through a portal to nowhere", black)
}
