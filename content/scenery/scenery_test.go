package scenery

import (
	"slices"
	"testing"

	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/record"
	"acdream/content/terrain"
)

type oneScene record.Scene

func (s *oneScene) Scene(id.Scene) *record.Scene { return (*record.Scene)(s) }

func (*oneScene) Footprint(id.Model) Footprint { return nil }

// plant scatters objects around one vertex in the middle of a level landblock.
// Every other vertex has a scene slot that leads nowhere.
func plant(objects ...record.SceneObject) []Candidate {
	region := &record.Region{
		TerrainTypes: []record.TerrainType{{SceneTypes: []int32{0, -1, 9}}},
		SceneTypes:   []record.SceneType{{Scenes: []id.Scene{0x12000001}}},
	}
	patch := &terrain.Patch{}
	for i := range patch.Words {
		patch.Words[i] = uint16(record.MakeTerrainWord(0, uint8(i%2), uint8(1+i%3)))
	}
	patch.Words[40] = 0
	return slices.Collect(Candidates(region, &oneScene{Objects: objects}, Site{Block: 0xA9B4, Terrain: patch}))
}

func TestOnlyTheClientsOwnObjectsArePlaced(t *testing.T) {
	got := plant(record.SceneObject{Frequency: 1, MaxSlope: 1, ServerObject: 1}, record.SceneObject{Frequency: 1, MaxSlope: 1})
	if len(got) != 1 || got[0].Index != 1 || got[0].Verdict != Placed || got[0].Frame != geom.At(geom.V(96, 96, 0)) {
		t.Errorf("got %+v", got)
	}
}

func TestAPitchedRockKeepsItsPitch(t *testing.T) {
	rock := record.SceneObject{Frame: geom.Frame{Rotation: geom.FromHeadingPitch(0, 2.2)}, Frequency: 1, MaxSlope: 1, MaxRotation: 360}
	for _, c := range plant(rock, rock, rock, rock) {
		forward, right := c.Frame.Rotation.Rotate(geom.V(0, 1, 0)), c.Frame.Rotation.Rotate(geom.V(1, 0, 0))
		if sin, _ := geom.Sincos(geom.Radians(2.2)); geom.Abs(forward.Z-sin) > 1e-4 || geom.Abs(right.Z) > 1e-6 || forward.Heading() == 0 {
			t.Errorf("it faces %v, with %v to its right", forward, right)
		}
	}
}
