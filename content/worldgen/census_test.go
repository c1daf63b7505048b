package worldgen

import (
	"slices"
	"testing"

	"acdream/content/dat"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/place"
	"acdream/content/record"
	"acdream/content/worldgen/shape"
)

// census counts the shapes that a world's records have, by name. It reads nothing but the records.
type census struct {
	t      *testing.T
	dats   *dat.Set
	counts map[string]int
	meshes map[id.GfxObj]meshFacts
	blank  map[id.Model]bool // the models that are never drawn
	rooms  map[id.Environment]*record.Environment
}

type meshFacts struct{ exists, solid, blank bool }

func (c *census) count(name string, is bool) {
	n := c.counts[name]
	if is {
		n++
	}
	c.counts[name] = n
}

// each reads every record of the portal file that has a top byte.
func each[ID ~uint32, R any](c *census, top uint8, read func(record.Source, ID) (*R, error), visit func(*R)) {
	first := id.Record(top) << 24
	for entry, err := range c.dats.File(dat.Portal).Range(first, first|0xFFFFFF) {
		visit(must(read(c.dats, ID(must(entry, err)(c.t).ID)))(c.t))
	}
}

func takeCensus(t *testing.T, dats *dat.Set) map[string]int {
	c := &census{t, dats, map[string]int{}, map[id.GfxObj]meshFacts{}, map[id.Model]bool{}, map[id.Environment]*record.Environment{}}
	each(c, 0x01, record.ReadGfxObj, c.mesh)
	each(c, 0x02, record.ReadSetup, c.setup)
	each(c, 0x03, record.ReadAnimation, c.animation)
	each(c, 0x09, record.ReadMotionTable, c.motionTable)
	each(c, 0x0D, record.ReadEnvironment, c.environment)
	for i := range id.WorldSide * id.WorldSide {
		block, _ := id.LandblockAt(i/id.WorldSide, i%id.WorldSide)
		if cells := must(dats.Cells(block))(t); len(cells) > 0 {
			c.landblock(block, cells)
		}
	}
	c.sky(must(record.ReadRegion(dats))(t).Sky)
	return c.counts
}

func (c *census) mesh(g *record.GfxObj) {
	facts := meshFacts{exists: true, solid: len(g.PhysicsBSP) > 0}
	if g.Degrade != 0 {
		levels := must(record.ReadDegradeInfo(c.dats, g.Degrade))(c.t).Levels
		facts.blank = levels[0].Max == 0 && levels[1].GfxObj == 0 && len(g.Polygons) > 0
		c.count("meshes whose nearest level is another", levels[0].GfxObj != g.ID)
		for _, level := range levels {
			c.count("detail levels of mode 2", level.Facing == 2)
			c.count("detail levels of mode 4", level.Facing == 4)
			c.count("detail levels of mode 5", level.Facing == 5)
		}
	}
	for _, p := range g.PhysicsPolygons {
		slope := geom.Degrees(geom.Atan2(planeOf(&g.Shape, p).Normal.Cross(shape.Up).Len(), planeOf(&g.Shape, p).Normal.Z))
		c.count("solid slopes of 39°", geom.Abs(slope-39) < 0.1 && len(g.PhysicsPolygons) == 6)
	}
	c.meshes[g.ID], c.blank[id.Model(g.ID)] = facts, facts.blank
}

func planeOf(s *record.Shape, p record.Polygon) geom.Plane {
	var points []geom.Vec3
	for _, i := range p.Vertices {
		points = append(points, s.Vertices[i].Position)
	}
	return shape.PlaneOf(points)
}

func (c *census) setup(s *record.Setup) {
	solid, blank, broken := 0, true, false
	for _, part := range s.Parts {
		if c.meshes[part].solid {
			solid++
		}
		blank, broken = blank && c.meshes[part].blank, broken || !c.meshes[part].exists
	}
	c.blank[id.Model(s.ID)] = blank
	round := len(s.Cylinders)+len(s.Spheres) > 0
	c.count("Setups that cannot build their parts", broken)
	c.count("Setups with 49 BSP parts", solid == 49)
	c.count("Setups with BSP parts and a cylinder", solid > 0 && len(s.Cylinders) > 0)
	c.count("Setups with BSP parts and a sphere", solid > 0 && len(s.Spheres) > 0)
	c.count("Setups with only spheres", solid == 0 && round && len(s.Cylinders) == 0)
	c.count("Setups that do not collide", solid == 0 && !round)
	c.count("Setups whose placements 0 and 101 differ", !slices.Equal(s.Pose(record.DefaultPlacement), s.RestPose()))
	if s.Script == 0 {
		return
	}
	hooks := map[record.HookType]int{}
	c.hooks(s.Script, hooks, map[id.PhysicsScript]bool{})
	c.count("default scripts that call others", hooks[record.HookCallScript] > 0)
	c.count("default scripts that rescale", hooks[record.HookScale] > 0)
	c.count("default scripts with four emitters or more", hooks[record.HookCreateParticle] >= 4)
	c.count("default scripts that slide a texture", hooks[record.HookTextureVelocity]+hooks[record.HookTextureVelocityPart] > 0)
	c.count("default scripts that change luminosity", hooks[record.HookLuminous] > 0)
}

// hooks counts those of a script, and of the scripts that it calls.
func (c *census) hooks(script id.PhysicsScript, counts map[record.HookType]int, seen map[id.PhysicsScript]bool) {
	seen[script] = true
	for _, step := range must(record.ReadPhysicsScript(c.dats, script))(c.t).Steps {
		counts[step.Hook.Type]++
		if call, ok := step.Hook.Effect.(record.CallScript); ok && !seen[call.Script] {
			c.hooks(call.Script, counts, seen)
		}
	}
}

func (c *census) animation(a *record.Animation) {
	for _, frame := range a.Frames {
		for _, hook := range frame.Hooks {
			c.count("hooks that swap a part", hook.Type == record.HookReplacePart)
		}
	}
}

func (c *census) motionTable(m *record.MotionTable) {
	c.count("motion tables with several stances", len(m.StyleDefaults) > 2)
	rows := slices.Concat(m.Cycles, m.Modifiers)
	for _, group := range m.Links {
		c.count("links from nothing", uint16(group.From) == 0)
		rows = append(rows, group.To...)
	}
	for _, row := range rows {
		c.count("motion rows with no clips", len(row.Clips) == 0)
	}
}

func (c *census) environment(e *record.Environment) {
	c.rooms[e.ID] = e
	for i := range e.Rooms {
		r := &e.Rooms[i]
		last := r.CellBSP[len(r.CellBSP)-1]
		lastPortal := r.Polygons[len(r.Polygons)-1]
		corner := r.Vertices[lastPortal.Vertices[0]].Position
		c.count("rooms whose cell tree does not end in a BPFL node", last.Tag.String() != "BPFL")
		c.count("rooms whose last polygon is no portal", !slices.Contains(r.Portals, uint16(len(r.Polygons)-1)))
		c.count("rooms whose last plane is no portal's", geom.Abs(last.Plane.Distance(corner)) > 0.001)
		c.count("wedges", len(r.CellBSP) == 5)
		var floor, ceiling float32
		for _, node := range r.CellBSP {
			switch node.Plane.Normal.Z {
			case 1:
				floor = -node.Plane.D
			case -1:
				ceiling = node.Plane.D
			}
		}
		c.count("slabs 0.2 m thick", geom.Abs(ceiling-floor-0.2) < 0.001)
		for _, p := range r.Polygons {
			c.count("room polygons with one surface on two sides", p.Sides == record.TwoSided)
			c.count("room polygons with two surfaces", p.Sides == record.TwoSurfaces)
		}
	}
}

func (c *census) landblock(block id.Landblock, ids []id.Cell) {
	land, info := must(record.ReadLandBlock(c.dats, block))(c.t), must(record.ReadLandBlockInfo(c.dats, block))(c.t)
	c.count("dungeons under open land", len(info.Buildings) == 0 && land.Heights != [record.Posts]uint8{})
	// Mazes repeat themselves, so a few cells stand for a large one.
	for _, which := range ids[:min(len(ids), 150)] {
		cell := must(record.ReadEnvCell(c.dats, which))(c.t)
		at := cell.Frame.Origin
		c.count("SeenOutside cells with an origin outside their landblock", cell.SeenOutside && (min(at.X, at.Y) < 0 || max(at.X, at.Y) > place.LandblockSide))
		room := c.rooms[cell.Environment].Room(cell.Room)
		middle := meanVertex(room)
		shared := slices.ContainsFunc(info.Buildings, func(b record.Building) bool { return b.Frame == cell.Frame })
		c.count("cells in their building's frame, metres from its origin", shared && middle.Len() > 3)
		c.portals(cell, room, middle)
		for _, static := range cell.Statics {
			c.count("cell statics", true)
			c.count("cell statics that are invisible", c.blank[static.Model])
			c.count("statics of many parts that reach up through a slab", c.reachesThroughSlab(cell, static))
		}
	}
}

func meanVertex(r *record.Room) (mean geom.Vec3) {
	for i, vertex := range r.Vertices {
		mean = mean.Lerp(vertex.Position, 1/float32(i+1))
	}
	return mean
}

func (c *census) portals(cell *record.EnvCell, room *record.Room, middle geom.Vec3) {
	for _, portal := range cell.Portals {
		polygon := room.Polygons[portal.Polygon]
		plane := planeOf(&room.Shape, polygon)
		c.count("portals with flags 1", portal.Flags == 1)
		c.count("portals with flags 2", portal.Flags == 2)
		c.count("portals with flags 3", portal.Flags == 3)
		c.count("level portals", geom.Abs(plane.Normal.Z) > 0.999)
		c.count("portals with their room's centre on the wrong side", plane.Distance(middle) > 0 != (portal.Flags&record.PortalSide != 0))
		if len(polygon.FrontUVs) > 0 && c.counts["room polygons with UVs and no texture"] < 1000 {
			c.count("room polygons with UVs and no texture", !must(record.ReadSurface(c.dats, cell.Surfaces[polygon.FrontSurface]))(c.t).Textured())
		}
	}
}

// reachesThroughSlab reports whether a static has ten parts or more, of which one begins 0.2 m or more above a portal in its cell's ceiling.
func (c *census) reachesThroughSlab(cell *record.EnvCell, static record.Static) bool {
	_, which := record.SplitModel(static.Model)
	room := c.rooms[cell.Environment].Room(cell.Room)
	for _, portal := range cell.Portals {
		polygon := room.Polygons[portal.Polygon]
		if which == 0 || geom.Abs(planeOf(&room.Shape, polygon).Normal.Z) < 0.999 {
			continue
		}
		ceiling := cell.Frame.Apply(room.Vertices[polygon.Vertices[0]].Position).Z
		pose := must(record.ReadSetup(c.dats, which))(c.t).RestPose()
		if len(pose) >= 10 && static.Frame.Origin.Z < ceiling && static.Frame.Mul(pose[len(pose)-1]).Origin.Z > ceiling+0.199 {
			return true
		}
	}
	return false
}

func (c *census) sky(sky *record.Sky) {
	for _, day := range sky.Days {
		c.count("kinds of day", true)
		for _, object := range day.Objects {
			c.count("sky objects", true)
			c.count("sky objects with scripts", object.Script != 0)
			c.count("curtains of rain", object.Properties&4 != 0 && object.ScrollV != 0)
		}
	}
}
