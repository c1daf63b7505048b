// Package scenery scatters trees and rocks over a landblock. No file lists them:
// every client and server derives the same ones from hashes of where they stand.
package scenery

import (
	"iter"

	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/place"
	"acdream/content/record"
	"acdream/content/terrain"
)

// Library supplies the records that scenery refers to.
type Library interface {
	// Scene returns nil for a scene that cannot be read.
	Scene(id.Scene) *record.Scene
	Footprint(id.Model) Footprint
}

// Footprint is the circles of a model that must lie within its landblock.
type Footprint []geom.Sphere

// SetupFootprint returns the footprint of a Setup. It depends on what the Setup
// collides with, and so on whether any of its parts has a physics tree.
func SetupFootprint(setup *record.Setup, hasPhysicsTree bool) Footprint {
	if hasPhysicsTree || len(setup.Cylinders) == 0 && len(setup.Spheres) > 0 {
		return Footprint{setup.SortingSphere}
	}
	var circles Footprint
	for _, c := range setup.Cylinders {
		circles = append(circles, geom.Sphere{Center: c.Base, Radius: c.Radius})
	}
	return circles
}

// Site is the landblock to be planted.
type Site struct {
	Block     id.Landblock
	Terrain   *terrain.Patch
	Buildings []record.Building
}

// Verdict says whether an object is placed, or the first reason why not.
type Verdict string

// The verdicts, in the order in which they are tried.
const (
	OutOfBounds Verdict = "bounds"
	OnRoad      Verdict = "road"
	ByBuilding  Verdict = "building" // in the same outdoor cell as a building's origin
	WrongSlope  Verdict = "slope"
	Overhanging Verdict = "within_block"
	Placed      Verdict = "placed"
)

// Candidate is an object that chance has put at a spot. Unless it is Placed, only
// the x and y of its Frame mean anything.
type Candidate struct {
	Vertex  int // x*9+y
	Scene   id.Scene
	Index   int // among the scene's objects
	Model   id.Model
	Frame   geom.Frame
	Scale   float32
	Verdict Verdict
}

// Candidates yields every candidate of a site, in the game's order.
func Candidates(region *record.Region, library Library, site Site) iter.Seq[Candidate] {
	return func(yield func(Candidate) bool) {
		for vertex, word := range site.Terrain.Words {
			at := gridPoint{uint32(site.Block.X()*8 + vertex/9), uint32(site.Block.Y()*8 + vertex%9)}
			choices := scenesOf(region, record.TerrainWord(word))
			if len(choices) == 0 {
				continue
			}
			scene := library.Scene(choices[at.sceneIndex(len(choices))])
			if scene == nil {
				continue
			}
			for i := range scene.Objects {
				object := &scene.Objects[i]
				if object.ServerObject != 0 || !(at.draw(forFrequency, i) < float64(object.Frequency)) {
					continue
				}
				c := Candidate{Vertex: vertex, Scene: scene.ID, Index: i, Model: object.Model}
				c.Verdict = site.judge(&c, object, at, library)
				if !yield(c) {
					return
				}
			}
		}
	}
}

func scenesOf(region *record.Region, word record.TerrainWord) []id.Scene {
	if int(word.Type()) >= len(region.TerrainTypes) {
		return nil
	}
	slots := region.TerrainTypes[word.Type()].SceneTypes
	if int(word.Scene()) >= len(slots) {
		return nil
	}
	if index := int(slots[word.Scene()]); index >= 0 && index < len(region.SceneTypes) {
		return region.SceneTypes[index].Scenes
	}
	return nil
}

// judge fills in the candidate's frame and scale as far as it gets.
func (s Site) judge(c *Candidate, object *record.SceneObject, at gridPoint, library Library) Verdict {
	x, y := at.displace(object, c.Index)
	spot := geom.V(float32(c.Vertex/9*place.CellSide)+x, float32(c.Vertex%9*place.CellSide)+y, 0)
	c.Frame = geom.Frame{Origin: spot, Rotation: object.Frame.Rotation.Unit()}
	switch {
	case !inBlock(spot, 0):
		return OutOfBounds
	case s.Terrain.OnRoad(spot.X, spot.Y):
		return OnRoad
	case s.builtOn(spot):
		return ByBuilding
	}
	height, normal := s.Terrain.Ground(spot.X, spot.Y)
	if !(normal.Z >= object.MinSlope && normal.Z <= object.MaxSlope) {
		return WrongSlope
	}
	c.Frame.Origin.Z = height
	switch {
	case object.Align != 0:
		c.Frame.Rotation = withHeading(c.Frame.Rotation, normal.Neg().Heading())
	case object.MaxRotation > 0:
		c.Frame.Rotation = withHeading(c.Frame.Rotation, float32(at.draw(forHeading, c.Index)*float64(object.MaxRotation)))
	}
	// The game tests the footprint before it scales the model.
	for _, circle := range library.Footprint(c.Model) {
		if !inBlock(c.Frame.Apply(circle.Center), circle.Radius) {
			return Overhanging
		}
	}
	c.Scale = object.MaxScale
	if object.MinScale != object.MaxScale {
		c.Scale = object.MinScale * geom.Pow(object.MaxScale/object.MinScale, float32(at.draw(forScale, c.Index)))
	}
	return Placed
}

func inBlock(p geom.Vec3, margin float32) bool {
	return min(p.X, p.Y) >= margin && max(p.X, p.Y) < place.LandblockSide-margin
}

func (s Site) builtOn(spot geom.Vec3) bool {
	for _, b := range s.Buildings {
		if origin := b.Frame.Origin; inBlock(origin, 0) &&
			place.Outdoors(s.Block, b.Frame).Cell == place.Outdoors(s.Block, geom.At(spot)).Cell {
			return true
		}
	}
	return false
}

// withHeading turns a rotation to a heading. It keeps the pitch, which a few retail
// rocks have, and loses any roll.
func withHeading(rotation geom.Quat, heading float32) geom.Quat {
	return geom.FromHeadingPitch(heading, geom.Degrees(geom.Atan2(rotation.Rotate(geom.Vec3{Y: 1}).Z, 1)))
}
