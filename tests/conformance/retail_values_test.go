package conformance

import (
	"fmt"
	"reflect"
	"slices"

	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/record"
)

// valueCheck collects the ways in which one record differs from what is published of it.
type valueCheck struct{ differences []string }

func expect[T any](c *valueCheck, what string, got, want T) {
	if !reflect.DeepEqual(got, want) {
		c.differences = append(c.differences, fmt.Sprintf("%s: got %+v, want %+v", what, got, want))
	}
}

// itemAt returns the zero value past the end of a list, so that a short list is a difference and no panic.
func itemAt[T any](list []T, i int) (item T) {
	if i < len(list) {
		return list[i]
	}
	return item
}

func itemWhere[T any](list []T, wanted func(T) bool) (item T) {
	if i := slices.IndexFunc(list, wanted); i >= 0 {
		return list[i]
	}
	return item
}

func sorted[T ~uint16 | ~uint32](list ...T) []T { return slices.Sorted(slices.Values(list)) }

// publishedRecord is a record of the last retail files, and a check of what is known of it.
type publishedRecord struct {
	id     id.Record
	inCell bool
	check  func(*valueCheck, record.Record)
}

func published[T any, P interface {
	*T
	record.Record
}](which id.Record, check func(*valueCheck, P)) publishedRecord {
	p := publishedRecord{id: which, check: func(c *valueCheck, r record.Record) { check(c, r.(P)) }}
	switch record.Record(P(nil)).(type) {
	case *record.LandBlock, *record.LandBlockInfo, *record.EnvCell:
		p.inCell = true
	}
	return p
}

// turnedAt is a frame that is turned about z, by the w and z of its quaternion.
func turnedAt(x, y, z, qw, qz float32) geom.Frame {
	return geom.Frame{Origin: geom.V(x, y, z), Rotation: geom.Quat{W: qw, Z: qz}}
}

// rootHalf is the square root of a half, as the game's tools rounded it.
const rootHalf = 0.707107

// publishedRecords holds the values that the tests of Chorizite's DatReaderWriter (MIT licence) read from the
// last retail files. They cover every kind that we decode but the Palette, of which they give none.
var publishedRecords = slices.Concat(publishedLand, publishedModels, publishedSurfaces, publishedMotion)

var publishedLand = []publishedRecord{
	published(0x9AB1FFFF, func(c *valueCheck, r *record.LandBlock) {
		expect(c, "has info", r.HasInfo, false)
		post := func(i int) [3]uint8 { return [3]uint8{r.Terrain[i].Road(), r.Terrain[i].Type(), r.Terrain[i].Scene()} }
		expect(c, "road, type and scene of posts 0, 1 and 80", [][3]uint8{post(0), post(1), post(80)}, [][3]uint8{{0, 13, 9}, {0, 9, 13}, {0, 13, 11}})
		h := r.Heights
		expect(c, "heights 0, 1, 40, 79 and 80", []uint8{h[0], h[1], h[40], h[79], h[80]}, []uint8{120, 139, 93, 93, 110})
	}),
	published(0x1455FFFE, func(c *valueCheck, r *record.LandBlockInfo) {
		expect(c, "cells", r.NumCells, 5)
		expect(c, "restrictions", len(r.Restrictions), 0)
		expect(c, "buildings", r.Buildings, []record.Building{{
			Model: 0x010011A9, Leaves: 127, Frame: turnedAt(174.003, 17.634, 70, 0.392739, -0.91965),
			Portals: []record.BuildingPortal{{Flags: 3, OtherCell: 260, OtherPortal: 1, VisibleCells: []uint16{256, 257, 258, 259, 260}}},
		}})
	}),
	published(0x5262FFFE, func(c *valueCheck, r *record.LandBlockInfo) {
		expect(c, "cells", r.NumCells, 74)
		expect(c, "buildings and statics", len(r.Buildings)+len(r.Statics), 0)
		expect(c, "restrictions", len(r.Restrictions), 1)
		expect(c, "the restricting house", itemAt(r.Restrictions, 0).Object, 0x7526200C)
	}),
	published(0x00020102, func(c *valueCheck, r *record.EnvCell) {
		expect(c, "surfaces", sorted(r.Surfaces...), sorted[id.Surface](0x0800010C, 0x0800010D, 0x0800010E, 0x08000034, 0x0800010F, 0x0800010C))
		expect(c, "environment", r.Environment, 0x0D0002E6)
		expect(c, "room", r.Room, 2)
		expect(c, "frame", r.Frame, turnedAt(0, -40, -12, -rootHalf, -rootHalf))
		expect(c, "portals", r.Portals, []record.CellPortal{
			{Flags: record.PortalSide, Polygon: 3, OtherCell: 0x104, OtherPortal: 3},
			{Flags: record.PortalSide | record.ExactMatch, Polygon: 4, OtherCell: 0x101, OtherPortal: 1},
			{Flags: record.ExactMatch, Polygon: 5, OtherCell: 0x103, OtherPortal: 2},
		})
		expect(c, "visible cells", sorted(r.VisibleCells...), []uint16{
			0x100, 0x101, 0x103, 0x104, 0x105, 0x106, 0x107, 0x108, 0x109, 0x10A, 0x10B, 0x10C, 0x10D, 0x10E, 0x10F, 0x110, 0x111, 0x112, 0x113, 0x114,
		})
	}),
	published(0x7D64010D, func(c *valueCheck, r *record.EnvCell) {
		expect(c, "seen outside", r.SeenOutside, true)
		expect(c, "restriction", r.Restriction, 0)
		expect(c, "surfaces", len(r.Surfaces), 16)
		expect(c, "first and last surface", []id.Surface{itemAt(r.Surfaces, 0), itemAt(r.Surfaces, 15)}, []id.Surface{0x08000372, 0x0800071B})
		expect(c, "environment", r.Environment, 0x0D0003B2)
		expect(c, "room", r.Room, 13)
		expect(c, "frame", r.Frame, turnedAt(85.5, 109.5, 12, rootHalf, -rootHalf))
		expect(c, "portals", r.Portals, []record.CellPortal{
			{Flags: record.ExactMatch, Polygon: 13, OtherCell: 0x105, OtherPortal: 1}, {Flags: record.ExactMatch, Polygon: 12, OtherCell: 0x109},
		})
		seen := r.VisibleCells
		expect(c, "visible cells", len(seen), 13)
		expect(c, "visible cells 0, 1 and 12", []uint16{itemAt(seen, 0), itemAt(seen, 1), itemAt(seen, 12)}, []uint16{0x100, 0x101, 0x10C})
		expect(c, "statics", r.Statics, []record.Static{
			{Model: 0x0200033F, Frame: turnedAt(77, 118, 12, rootHalf, -rootHalf)},
			{Model: 0x0200016D, Frame: turnedAt(79.725, 113.1, 12, rootHalf, -rootHalf)},
			{Model: 0x0200036E, Frame: turnedAt(80.5, 118.4, 12, rootHalf, -rootHalf)},
			{Model: 0x02000372, Frame: turnedAt(80.675, 114.325, 14.375, rootHalf, -rootHalf)},
		})
	}),
	published(0x0D00062E, func(c *valueCheck, r *record.Environment) {
		room := itemAt(r.Rooms, 0)
		expect(c, "rooms", len(r.Rooms), 1)
		expect(c, "vertices, polygons and physics polygons", []int{len(room.Vertices), len(room.Polygons), len(room.PhysicsPolygons)}, []int{8, 6, 6})
		expect(c, "vertex 0", itemAt(room.Vertices, 0).Position, geom.V(4, -0.6, 1.8))
		polygon := func(what string, got record.Polygon, surface int16, vertices ...uint16) {
			got.Key = 0
			expect(c, what, got, record.Polygon{Vertices: vertices, Mode: record.NoFrontUVs, FrontSurface: surface, BackSurface: -1})
		}
		polygon("polygon 0", itemAt(room.Polygons, 0), 0, 0, 1, 2, 3)
		polygon("polygon 5", itemAt(room.Polygons, 5), 0, 7, 6, 5, 4)
		polygon("physics polygon 0", itemAt(room.PhysicsPolygons, 0), -1, 3, 2, 1, 0)
		polygon("physics polygon 5", itemAt(room.PhysicsPolygons, 5), -1, 3, 0, 5, 4)
		cell, solid, drawn := itemAt(room.CellBSP, 0), itemAt(room.PhysicsBSP, 0), itemAt(room.DrawingBSP, 0)
		expect(c, "the roots' tags", fmt.Sprint(cell.Tag, solid.Tag, drawn.Tag), "BPnn BPnN BPIn")
		expect(c, "the roots' distances", []float32{cell.Plane.D, solid.Plane.D, drawn.Plane.D}, []float32{-1.8, 1.8, -1.8})
		ahead, behind := itemAt(room.PhysicsBSP, int(solid.Pos)), itemAt(room.PhysicsBSP, int(solid.Neg))
		expect(c, "the physics root's children", fmt.Sprint(ahead.Tag, ahead.Leaf, behind.Tag), "LEAF 0 BPnN")
		expect(c, "the drawing root's front child", itemAt(room.DrawingBSP, int(drawn.Pos)).Tag.String(), "BPIn")
	}),
	published(0x12000074, func(c *valueCheck, r *record.Scene) {
		object := func(what string, o record.SceneObject, model id.Model, numbers ...float32) {
			expect(c, what, o.Model, model)
			expect(c, what+": frequency, displacement, scales and rotation",
				[]float32{o.Frequency, o.DisplaceX, o.DisplaceY, o.MinScale, o.MaxScale, o.MaxRotation}, numbers)
		}
		expect(c, "objects", len(r.Objects), 3)
		object("object 0", itemAt(r.Objects, 0), 0x02000247, 0.352, 7.38, 7.02, 0.7, 1.5, 360)
		object("object 2", itemAt(r.Objects, 2), 0, 1, -0.66, 1.38, 1, 1, 360)
		expect(c, "object 2 is the server's", itemAt(r.Objects, 2).ServerObject, 1)
	}),
	published(record.RegionID, func(c *valueCheck, r *record.Region) {
		expect(c, "number", r.Number, 1)
		expect(c, "name", r.Name, "Dereth")
		expect(c, "loose ids", r.Misc, &record.RegionMisc{
			Version: 1, Map: 0x0600127D, TestMap: 0x06000261, TestMapSize: 4, ClearCell: 0x01000FDE, ClearMonster: 0x01001612,
		})
	}),
}

// setupFlags returns those of a Setup's header: parents, scales, free heading, physics tree.
func setupFlags(s *record.Setup) [4]bool {
	return [4]bool{len(s.Parents) > 0, len(s.Scales) > 0, s.FreeHeading, s.HasPhysicsBSP}
}

var publishedModels = []publishedRecord{
	published(0x010005E8, func(c *valueCheck, r *record.GfxObj) {
		expect(c, "surfaces", r.Surfaces, []id.Surface{0x080001B8})
		expect(c, "vertices, polygons, physics polygons and physics nodes",
			[]int{len(r.Vertices), len(r.Polygons), len(r.PhysicsPolygons), len(r.PhysicsBSP)}, []int{4, 1, 0, 0})
		vertex := func(i int, x, u float32) {
			got := itemAt(r.Vertices, i)
			got.Key = 0
			expect(c, fmt.Sprint("vertex ", i), got, record.Vertex{Position: geom.V(x, 0, -0.0759375), Normal: geom.V(0, -1, 0), UVs: []record.UV{{U: u, V: 1}}})
		}
		vertex(0, 0.05, 1)
		vertex(3, -0.05, 0)
		expect(c, "sort centre", r.SortCenter, geom.V(0.024821, 0, 0.0127083))
		expect(c, "detail levels", r.Degrade, 0)
		root := itemAt(r.DrawingBSP, 0)
		expect(c, "drawing nodes", len(r.DrawingBSP), 1)
		expect(c, "the root's tag", root.Tag.String(), "BPOL")
		expect(c, "the root's polygons", root.Polygons, []uint16{0})
		expect(c, "the root's radius", root.Sphere.Radius, 0.126001)
	}),
	published(0x02000108, func(c *valueCheck, r *record.Setup) {
		expect(c, "flags", setupFlags(r), [4]bool{3: true})
		expect(c, "parts", r.Parts, []id.GfxObj{0x010008AB})
		expect(c, "placements", r.Placements, []record.Placement{{Pose: record.Pose{Parts: []geom.Frame{geom.At(geom.Vec3{})}}}})
		expect(c, "cylinders", len(r.Cylinders), 0)
		expect(c, "spheres", r.Spheres, []geom.Sphere{{Center: geom.V(0, -0.1475, 0.439), Radius: 0.439}})
		expect(c, "height, radius, step up and step down", []float32{r.Height, r.Radius, r.StepUp, r.StepDown}, []float32{0.878, 0.5269661, 0.3612, 0.3612})
		expect(c, "sorting sphere", r.SortingSphere, geom.Sphere{Center: geom.V(0.000971317, -0.0658602, 0.439), Radius: 0.520641})
		expect(c, "selection sphere", r.SelectionSphere, geom.Sphere{Center: geom.V(0, 0, 0.439), Radius: 0.5269661})
	}),
	published(0x02000172, func(c *valueCheck, r *record.Setup) {
		expect(c, "flags", setupFlags(r), [4]bool{0: true, 2: true})
		expect(c, "parts", r.Parts, []id.GfxObj{0x01000657})
		expect(c, "parents", r.Parents, []int32{-1})
	}),
	published(0x02000229, func(c *valueCheck, r *record.Setup) {
		expect(c, "flags", setupFlags(r), [4]bool{0: true, 2: true})
		expect(c, "parts", r.Parts, []id.GfxObj{0x010009BF})
		expect(c, "lights", r.Lights, []record.Light{{
			Frame: geom.Frame{Origin: geom.V(-0.0325001, 0.0525, 0.4975), Rotation: geom.Quat{W: 0.88112, X: -0.277816, Y: 0.115075, Z: -0.364972}},
			Color: 0xFFFAC800, Intensity: 100, Falloff: 5, ConeAngle: -431602080,
		}})
	}),
	published(0x02000240, func(c *valueCheck, r *record.Setup) {
		expect(c, "flags", setupFlags(r), [4]bool{true, true, true})
		expect(c, "parts, parents and scales", []int{len(r.Parts), len(r.Parents), len(r.Scales)}, []int{5, 5, 5})
		expect(c, "parts 0 and 4", []id.GfxObj{itemAt(r.Parts, 0), itemAt(r.Parts, 4)}, []id.GfxObj{0x01003769, 0x0100376D})
		expect(c, "scales 0 and 4", []geom.Vec3{r.Scale(0), r.Scale(4)}, []geom.Vec3{geom.V(0.532, 0.532, 0.532), geom.V(0.795999, 0.795999, 0.795999)})
	}),
	published(0x0200185A, func(c *valueCheck, r *record.Setup) {
		expect(c, "flags", setupFlags(r), [4]bool{0: true, 2: true})
		expect(c, "holding locations", len(r.Holds), 9)
		for _, want := range []record.Attachment{
			{Key: 0, Part: 9, Frame: geom.At(geom.V(0, 0.1, 0.1825))},
			{Key: 8, Part: 12, Frame: geom.Frame{Origin: geom.V(-0.045, 0, -0.076), Rotation: geom.Quat{W: rootHalf, X: rootHalf}}},
		} {
			expect(c, "holding location", itemWhere(r.Holds, func(h record.Attachment) bool { return h.Key == want.Key }), want)
		}
	}),
	published(0x11000000, func(c *valueCheck, r *record.DegradeInfo) {
		expect(c, "levels", len(r.Levels), 4)
		expect(c, "level 0", itemAt(r.Levels, 0), record.DegradeLevel{GfxObj: 0x01003769, Facing: 1, Min: 10, Ideal: 25, Max: 50})
		expect(c, "level 1", itemAt(r.Levels, 1), record.DegradeLevel{GfxObj: 0x0100376E, Facing: 1, Min: 25, Ideal: 50, Max: 100})
	}),
}

func expectImage(c *valueCheck, r *record.RenderSurface, side int, format record.PixelFormat, bytes int, palette id.Palette) {
	expect(c, "width, height and bytes", []int{r.Width, r.Height, len(r.Data)}, []int{side, side, bytes})
	expect(c, "format", r.Format, format)
	expect(c, "palette", r.Palette, palette)
}

var publishedSurfaces = []publishedRecord{
	published(0x0500330D, func(c *valueCheck, r *record.SurfaceTexture) {
		expect(c, "fields", *r, record.SurfaceTexture{ID: r.ID, Images: []id.RenderSurface{0x060074CD}})
	}),
	published(0x050023BF, func(c *valueCheck, r *record.SurfaceTexture) {
		expect(c, "fields", *r, record.SurfaceTexture{ID: r.ID, Images: []id.RenderSurface{0x06005731, 0x06005731}})
	}),
	published(0x060074CD, func(c *valueCheck, r *record.RenderSurface) { expectImage(c, r, 256, record.R8G8B8, 196608, 0) }),
	published(0x06000164, func(c *valueCheck, r *record.RenderSurface) {
		expect(c, "category", r.Category, 6)
		expectImage(c, r, 20, record.R8G8B8, 1200, 0)
	}),
	published(0x06007364, func(c *valueCheck, r *record.RenderSurface) {
		expect(c, "category", r.Category, 4)
		expectImage(c, r, 512, record.Index16, 524288, 0x0400007E)
	}),
	published(0x080001B8, func(c *valueCheck, r *record.Surface) {
		expect(c, "flags", r.Flags, record.SurfaceImage)
		expect(c, "texture", r.Texture, 0x05000FA0)
	}),
	published(0x08000DCB, func(c *valueCheck, r *record.Surface) {
		expect(c, "fields", *r, record.Surface{ID: r.ID, Flags: record.SurfaceImage, Texture: 0x05001A9A, Diffuse: 0.800781})
	}),
	published(0x08000219, func(c *valueCheck, r *record.Surface) {
		expect(c, "fields", *r, record.Surface{ID: r.ID, Flags: record.SurfaceSolid, Color: 0xFF6F3916, Diffuse: 1})
	}),
	published(0x0F000001, func(c *valueCheck, r *record.PaletteSet) {
		expect(c, "palettes", r.Palettes, []id.Palette{0x040005F3, 0x040005F4, 0x040005F5, 0x040005F2})
	}),
}

var publishedMotion = []publishedRecord{
	published(0x03000514, func(c *valueCheck, r *record.Animation) {
		expect(c, "parts and frames", []int{r.Parts, len(r.Frames)}, []int{17, 44})
		expect(c, "the first frame's hooks", itemAt(r.Frames, 0).Hooks,
			[]record.Hook{{Type: record.HookSoundTable, Direction: record.Forward, Effect: record.TableSound{Type: 0x0F}}})
	}),
	published(0x09000202, func(c *valueCheck, r *record.MotionTable) {
		expect(c, "default style", r.DefaultStyle, 0x8000003D)
		expect(c, "style defaults", r.StyleDefaults, []record.StyleDefault{{Style: 0x8000003D, Command: 0x4000000C}})
	}),
	published(0x320009C4, func(c *valueCheck, r *record.ParticleEmitter) {
		expect(c, "trigger and motion", []uint32{r.Trigger, r.Motion}, []uint32{record.EmitPerSecond, 6})
		expect(c, "interval", r.Interval, 0.2)
		expect(c, "final translucency", r.FinalTranslucency, 1)
		expect(c, "follows its parent", r.FollowsParent, false)
	}),
	published(0x33000007, func(c *valueCheck, r *record.PhysicsScript) {
		expect(c, "the first hook", itemAt(r.Steps, 0).Hook.Type, record.HookCreateParticle)
	}),
	published(0x34000004, func(c *valueCheck, r *record.PhysicsScriptTable) {
		choices := func(event uint32) []record.ScriptChoice {
			return itemWhere(r.Events, func(e record.ScriptEvent) bool { return e.Event == event }).Choices
		}
		expect(c, "events", len(r.Events), 139)
		expect(c, "event 0xA5", itemAt(choices(0xA5), 0).Script, 0x3300125E)
		expect(c, "event 0xA1", itemAt(choices(0xA1), 0).UpTo, 1)
		expect(c, "event 0x4B", choices(0x4B), []record.ScriptChoice{{Script: 0x3300018F}, {UpTo: 0.5, Script: 0x33000190}, {UpTo: 1, Script: 0x33000191}})
	}),
}
