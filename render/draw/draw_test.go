package draw

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"acdream/content/asset"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/landblock"
	"acdream/content/mesh"
	"acdream/content/sky"
	"acdream/content/terrain"
	"acdream/render/camera"
	"acdream/render/scene"
)

const home id.Landblock = 0xA9B4

// world has a store in which each asset's handle is its key's id.
type world struct {
	*Store
	builder *Builder
	bounds  map[asset.Key]geom.Sphere
	frame   scene.Frame
}

func newWorld() *world {
	store := NewStore()
	w := &world{Store: store, builder: NewBuilder(store), bounds: map[asset.Key]geom.Sphere{}, frame: scene.Frame{Origin: home}}
	w.look(geom.Vec3{}, geom.Vec3{Y: 1}, home.Cell(1))
	return w
}

func (w *world) look(eye, target geom.Vec3, cell id.Cell) {
	w.frame.Camera = scene.Camera{Motion: scene.Still(camera.LookAt(eye, target)), Cell: cell, FOV: 90}
}

func (w *world) build() *List { return w.builder.Build(&w.frame, 1, 1, 1000) }

// add lets each batch have the same triangle, over which its texture repeats once in two metres.
func (w *world) add(key asset.Key, m *mesh.Mesh, handle Handle) {
	m.Vertices, m.Indices = []mesh.Vertex{{}, {Position: geom.Vec3{X: 2}, U: 1}, {Position: geom.Vec3{Z: 2}, V: 1}}, []uint32{0, 1, 2}
	w.Remove(key)
	w.Add(NewMesh(key, m, Stretch{Buffer: handle}, 0))
	w.bounds[key] = m.Bounds
}

func (w *world) show(block *landblock.Landblock) {
	w.Put(NewBlock(block, w.bounds))
	if block.Terrain != nil {
		w.SetGround(block.ID, Stretch{Buffer: 1})
	}
}

func (w *world) model(n id.GfxObj, change func(*mesh.Mesh)) asset.Key {
	m := &mesh.Mesh{Bounds: geom.Sphere{Radius: 1}, Batches: []mesh.Batch{{Count: 3}}}
	if change != nil {
		change(m)
	}
	w.add(asset.GfxObj(n), m, Handle(n))
	return asset.GfxObj(n)
}

func (w *world) place(key asset.Key, at geom.Vec3) *scene.Part {
	w.frame.Parts = append(w.frame.Parts, scene.Part{Mesh: key, Motion: scene.Still(geom.At(at)), Scale: unscaled, Opacity: 1})
	return &w.frame.Parts[len(w.frame.Parts)-1]
}

// meshes returns the handle of each instance that some calls draw.
func meshes(calls []Call) (handles []Handle) {
	for _, call := range calls {
		handles = append(handles, slices.Repeat([]Handle{call.Mesh.Buffer}, int(call.Instances))...)
	}
	return handles
}

func expect(t *testing.T, what string, calls []Call, want ...Handle) {
	t.Helper()
	if got := meshes(calls); !slices.Equal(got, want) {
		t.Errorf("%s: meshes %v are drawn, want %v", what, got, want)
	}
}

// forest has 81 landblocks, each with so many models of 200 kinds and all blends.
func forest(each int) *world {
	w := newWorld()
	for n := range id.GfxObj(200) {
		w.model(n+1, func(m *mesh.Mesh) {
			m.Bounds.Radius = 5
			m.Batches = append(m.Batches, mesh.Batch{Count: 3, Material: mesh.Material{Blend: mesh.Blend(n % 4)}})
		})
	}
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 81 {
		block := &landblock.Landblock{Terrain: &terrain.Patch{}}
		block.ID, _ = id.LandblockAt(home.X()+i/9-4, home.Y()+i%9-4)
		for range each {
			block.Placements = append(block.Placements, landblock.Placement{
				Mesh: asset.GfxObj(id.GfxObj(1 + random.IntN(200))), Scale: 1, Frame: geom.At(geom.V(random.Float32(), random.Float32(), 0).Scale(192)),
			})
		}
		w.show(block)
	}
	return w
}

func TestCallsFollowMaterialsAndNotInstances(t *testing.T) {
	count := func(l *List) int { return len(l.Solid[Outdoor].Opaque) + len(l.Solid[Outdoor].CutOut) + len(l.Blended) }
	few, many := forest(130).build(), forest(1300).build()
	if len(many.Instances) < 9*len(few.Instances) || count(few) != 400+exactBlends || count(many) > count(few) {
		t.Errorf("%d instances take %d calls, and %d take %d", len(few.Instances), count(few), len(many.Instances), count(many))
	}
}

func BenchmarkBuildAtRadiusFour(b *testing.B) {
	w := forest(130)
	w.build()
	b.ReportAllocs()
	for b.Loop() {
		w.build()
	}
}

func BenchmarkPutTheLargestDungeon(b *testing.B) {
	w, block := newWorld(), corridor(nil, 4213)
	for b.Loop() {
		w.show(block)
	}
}

func TestWhatIsOutOfViewOrUnfitIsLeftOut(t *testing.T) {
	w := newWorld()
	w.place(w.model(1, nil), geom.V(10.5, 10, 0))
	w.place(w.model(2, nil), geom.V(13, 10, 0))
	w.place(w.model(3, nil), geom.V(0, -10, 0))
	w.place(w.model(4, nil), geom.V(0, float32(math.NaN()), 0))
	w.place(asset.GfxObj(5), geom.V(0, 10, 0))
	w.place(w.model(6, func(m *mesh.Mesh) { m.Batches[0].Material.Texture = asset.Image(9, 0, false) }), geom.V(0, 10, 0))
	w.show(&landblock.Landblock{ID: home, Placements: []landblock.Placement{
		{Mesh: w.model(7, nil), Frame: geom.At(geom.V(0, 10, 0)), Scale: 1},
		{Mesh: w.model(8, nil), Frame: geom.At(geom.V(0, 10, 0)), Scale: 1, Animated: true},
	}})
	expect(t, "at first", w.build().Solid[Outdoor].Opaque, 7, 1)
	w.Remove(asset.GfxObj(7))
	w.Add(NewTexture(asset.Image(9, 0, false), Layered{Array: 9}))
	expect(t, "later", w.build().Solid[Outdoor].Opaque, 1, 6)
}

func TestSetupsExpandAndLevelsFollowDistance(t *testing.T) {
	w := newWorld()
	crown := w.model(1, func(m *mesh.Mesh) {
		m.Levels = []mesh.Level{{Mesh: asset.GfxObj(1), Distance: 50}, {Mesh: w.model(2, nil), Distance: 100, Facing: faceAboutZ}, {Distance: math.MaxFloat32}}
	})
	tree := w.place(w.model(3, func(m *mesh.Mesh) {
		*m = mesh.Mesh{Bounds: geom.Sphere{Radius: 4}, Parts: []mesh.Part{{Mesh: crown, Frame: geom.At(geom.Vec3{Z: 3}), Scale: unscaled}}}
	}), geom.Vec3{})
	tree.Scale = geom.V(2, 2, 2)
	// At twice the size, each level lasts twice as far.
	for distance, want := range map[float32][]Handle{99: {1}, 101: {2}, 199: {2}, 201: nil} {
		tree.Motion = scene.Still(geom.At(geom.V(0.6, 0.8, 0).Scale(distance)))
		l := w.build()
		expect(t, "a tree", l.Solid[Outdoor].Opaque, want...)
		if distance == 101 {
			if got := l.Instances[0]; got.Origin.Z != 6 || got.Y.Sub(geom.V(1.2, 1.6, 0)).Len() > 1e-4 || got.Z != (geom.Vec3{Z: 2}) {
				t.Errorf("the card is at %+v", got.Transform)
			}
		}
	}
}

func TestFacingKeepsTheAxisAndTheHand(t *testing.T) {
	for mode := uint32(faceFully); mode <= faceAboutZ; mode++ {
		before := transformOf(geom.Frame{Origin: geom.V(3, 4, 5), Rotation: geom.FromHeadingPitch(200, 20)}, unscaled)
		at := before
		at.face(mode)
		kept := map[uint32]geom.Vec3{faceFully: at.Y.Sub(at.Origin.Unit()), faceAboutX: at.X.Sub(before.X), faceAboutY: at.Y.Sub(before.Y), faceAboutZ: at.Z.Sub(before.Z)}
		// The axis that points away lies in the plane of the kept one and the line of sight.
		away := map[uint32]geom.Vec3{faceFully: at.Y, faceAboutX: at.Z, faceAboutY: at.X, faceAboutZ: at.Y}[mode]
		edgeOn := map[uint32]geom.Vec3{faceFully: at.X, faceAboutX: at.Y, faceAboutY: at.Z, faceAboutZ: at.X}[mode]
		if kept[mode].Len() > 1e-4 || at.X.Cross(at.Y).Sub(at.Z).Len() > 1e-4 || away.Dot(at.Origin) <= 0 || geom.Abs(edgeOn.Dot(at.Origin)) > 1e-4 {
			t.Errorf("mode %d gives %+v", mode, at)
		}
	}
}

func TestEqualDyesShareACall(t *testing.T) {
	w := newWorld()
	cloth, dye, other := asset.Image(1, 0, false), asset.Key{Kind: asset.DyedTexture, ID: 2}, asset.Image(3, 0, false)
	w.Add(NewTexture(cloth, Layered{Array: 1}))
	w.Add(NewTexture(dye, Layered{Array: 2}))
	robe := w.model(1, func(m *mesh.Mesh) { m.Batches[0].Material.Texture = cloth })
	w.frame.Swaps = []scene.Swap{{From: cloth, To: dye}, {From: cloth, To: dye}, {From: other, To: dye}}
	for i := range uint16(5) { // the last two name swaps that do not exist
		part := w.place(robe, geom.V(0, 10, 0))
		part.FirstSwap, part.SwapCount = i, 1
	}
	calls := w.build().Solid[Outdoor].Opaque
	if len(calls) != 2 || calls[0].Texture.Array != 2 || calls[0].Instances != 2 || calls[1].Texture.Array != 1 || calls[1].Instances != 3 {
		t.Errorf("the calls are %+v", calls)
	}
}

func TestBlendedInstancesComeFarthestFirst(t *testing.T) {
	w := newWorld()
	glass := func(m *mesh.Mesh) { m.Batches[0].Material.Blend = mesh.Translucent }
	near, far := w.model(1, glass), w.model(2, glass)
	// The two meshes alternate in depth, in runs of one and two.
	const count = exactBlends + 20
	for i := range count {
		y := i * 7 % count
		w.place([]asset.Key{near, far}[y%3/2], geom.V(0, float32(5+y), 0))
	}
	l := w.build()
	var got []float32
	for _, call := range l.Blended {
		for _, instance := range l.Instances[call.FirstInstance:][:call.Instances] {
			if y := int(instance.Origin.Y) - 5; call.Mesh.Buffer != Handle(1+y%3/2) {
				t.Errorf("the instance at %d is drawn with mesh %d", y, call.Mesh)
			}
			got = append(got, instance.Origin.Y)
		}
	}
	nearest := slices.Clone(got[count-exactBlends:])
	slices.Reverse(nearest)
	slices.Sort(got)
	if len(slices.Compact(slices.Clone(got))) != count || len(got) != count || !slices.Equal(nearest, got[:exactBlends]) {
		t.Errorf("the last to be drawn are, from the end: %v", nearest)
	}
}

func cellID(n int) id.Cell { return home.Cell(uint16(id.FirstInterior + n)) }

// corridor has rooms of 10 m in a row to the north of y = 0, with meshes from 1 on.
// The first is entered from outdoors. Door i is 2 m wide, around x = doors[i] or 0.
func corridor(doors []float32, rooms int) *landblock.Landblock {
	block := &landblock.Landblock{ID: home, Terrain: &terrain.Patch{}}
	door := func(i int, to id.Cell, inwards float32) landblock.Portal {
		var x, y float32 = 0, float32(10 * i)
		if i < len(doors) {
			x = doors[i]
		}
		return landblock.Portal{To: to, Plane: geom.Plane{Normal: geom.Vec3{Y: inwards}, D: -inwards * y},
			Polygon: []geom.Vec3{{X: x - 1, Y: y, Z: -1}, {X: x + 1, Y: y, Z: -1}, {X: x + 1, Y: y, Z: 1}, {X: x - 1, Y: y, Z: 1}}}
	}
	for i := range rooms {
		center := geom.Vec3{Y: float32(10*i + 5)}
		cell := landblock.Cell{ID: cellID(i), Mesh: asset.GfxObj(id.GfxObj(i + 1)), Frame: geom.At(center), Bounds: geom.Sphere{Center: center, Radius: 8}}
		cell.Portals = []landblock.Portal{door(i, cellID(i-1), 1), door(i+1, cellID(i+1), -1)}
		block.Cells = append(block.Cells, cell)
		block.Placements = append(block.Placements, landblock.Placement{Mesh: asset.GfxObj(id.GfxObj(i + 101)), Cell: cell.ID, Frame: cell.Frame, Scale: 1})
		block.Lights = append(block.Lights, landblock.Light{Cell: cell.ID, Position: center, Intensity: 1, Falloff: 1})
	}
	block.Cells[0].Portals[0].To = 0
	return block
}

func (w *world) put(block *landblock.Landblock) {
	for i := range id.GfxObj(len(block.Cells)) {
		w.model(i+1, func(m *mesh.Mesh) { m.Bounds.Radius = 8 })
		w.model(i+101, nil)
	}
	w.show(block)
}

func TestOnlyCellsSeenThroughPortalsAreDrawn(t *testing.T) {
	w := newWorld()
	w.put(corridor([]float32{0, 0, 0, 4.5}, 6)) // the fourth door is out of line
	w.look(geom.V(0, 5, 0), geom.V(0, 50, 0), cellID(0))
	l := w.build()
	expect(t, "looking in", l.Solid[Own].Opaque, 1, 2, 3)
	expect(t, "furniture, as far as the next cell", l.Solid[Contents].Opaque, 101, 102, 103, 104)
	if !l.Outdoors.Empty() || len(l.Grounds) != 0 || len(l.Lamps) != 3 {
		t.Errorf("with the door behind: outdoors %v, %d grounds, %d lamps", l.Outdoors, len(l.Grounds), len(l.Lamps))
	}

	w.look(geom.V(0, 15, 0), geom.V(0, -50, 0), cellID(1))
	w.place(w.model(50, nil), geom.V(0, -20, 0))
	w.place(w.model(51, nil), geom.V(10, -20, 0))
	l = w.build()
	expect(t, "looking out", l.Solid[Own].Opaque, 2, 1)
	expect(t, "through the door", l.Solid[Outdoor].Opaque, 50)
	if l.Exits.Count != 6 || l.Entries.Count != 0 {
		t.Errorf("exits %v, entries %v", l.Exits, l.Entries)
	}

	w.look(geom.V(4, -5, 0), geom.V(0, 0, 0), home.Cell(1))
	expect(t, "from outdoors, at a slant", w.build().Solid[Entered].Opaque, 1)
	w.look(geom.V(20, 30, 0), geom.V(0, 0, 0), home.Cell(1))
	expect(t, "from behind the house", w.build().Solid[Entered].Opaque)
}

func TestPortalsThatFormLoopsEnd(t *testing.T) {
	w := newWorld()
	block := corridor(nil, 3)
	for i := range block.Cells {
		ahead := block.Cells[2].Portals[1]
		for to := range 3 {
			ahead.To = cellID(to)
			block.Cells[i].Portals = append(block.Cells[i].Portals, ahead, landblock.Portal{To: cellID(to)})
		}
	}
	w.put(block)
	w.look(geom.V(0, 5, 0), geom.V(0, 50, 0), cellID(0))
	expect(t, "each cell once", w.build().Solid[Own].Opaque, 1, 2, 3)
}

func TestTheNearestLampsAreKept(t *testing.T) {
	w := newWorld()
	block := &landblock.Landblock{ID: home, Terrain: &terrain.Patch{}}
	for i := 50; i > 0; i-- {
		block.Lights = append(block.Lights, landblock.Light{Position: geom.Vec3{Y: float32(3 * i)}, Intensity: 1, Falloff: 1})
	}
	w.show(block)
	w.place(w.model(1, nil), geom.Vec3{Y: 7.5})
	if l := w.build(); len(l.Lamps) != 0 {
		t.Errorf("%d street lamps are lit at noon", len(l.Lamps))
	}
	w.frame.Sky = sky.State{Sun: geom.Vec3{Z: 1}}
	if l := w.build(); len(l.Lamps) != MaxLamps || l.Lamps[MaxLamps-1].Center.Y != 3*MaxLamps || l.Instances[0].Lamps != 0b110 {
		t.Errorf("at night: lamps %+v, and %b on the model", l.Lamps, l.Instances[0].Lamps)
	}
}

func TestNeighboursShareTheirEdgeNormals(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var heights [17][17]float32
	for i := range 17 * 17 {
		heights[i/17][i%17] = 60 * random.Float32()
	}
	patches := map[[2]int]*terrain.Patch{}
	for n := range 4 {
		patch := &terrain.Patch{Diagonals: random.Uint64()}
		for i := range patch.Heights {
			patch.Heights[i] = heights[n/2*8+i/9][n%2*8+i%9]
		}
		patches[[2]int{n / 2, n % 2}] = patch
	}
	seen := map[[2]uint16]GroundVertex{}
	for at, patch := range patches {
		var around [4]*terrain.Patch
		for i, step := range Neighbours {
			around[i] = patches[[2]int{at[0] + step[0], at[1] + step[1]}]
		}
		var out [GroundVertices]GroundVertex
		block, _ := id.LandblockAt(at[0], at[1])
		Triangulate(&out, block, patch, around)
		for _, v := range out {
			if other, ok := seen[[2]uint16{v.X, v.Y}]; ok && (other.Normal != v.Normal || other.Height != v.Height) {
				t.Fatalf("one point is both %+v and %+v", other, v)
			}
			seen[[2]uint16{v.X, v.Y}] = v
		}
		// What is drawn is what is stood on.
		for tri := range slices.Chunk(out[:], 3) {
			x, y := float32(tri[0].X+tri[1].X+tri[2].X)*8-float32(192*at[0]), float32(tri[0].Y+tri[1].Y+tri[2].Y)*8-float32(192*at[1])
			ground, _ := patch.Ground(x, y)
			if drawn := (tri[0].Height + tri[1].Height + tri[2].Height) / 3; geom.Abs(drawn-ground) > 1e-3 {
				t.Fatalf("at %v, %v the ground is drawn at %v, and is at %v", x, y, drawn, ground)
			}
		}
	}
}
