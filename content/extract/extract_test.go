package extract_test

import (
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"acdream/content/asset"
	"acdream/content/extract"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/internal/testdats"
	"acdream/content/mesh"
	"acdream/content/record"
)

const (
	model  id.GfxObj  = 0x01000001
	wood   id.Surface = 0x08000001
	red    id.Surface = 0x08000002
	unseen id.Surface = 0x08000003
	absent id.Surface = 0x08000004
)

var (
	white      = [4]uint8{255, 255, 255, 255}
	woodImage  = asset.Image(0x06000001, 0x04000001, false)
	woodLook   = mesh.Material{Texture: woodImage, Color: white, Diffuse: 1}
	redLook    = mesh.Material{Color: [4]uint8{200, 10, 20, 255}, Diffuse: 1}
	surfaces   = []id.Surface{wood, red, unseen, absent}
	quad       = []uint16{0, 1, 2, 3}
	firstUVs   = []uint8{0, 0, 0, 0}
	secondUVs  = []uint8{1, 1, 1, 1}
	notANumber = float32(math.NaN())
)

func extractor(t *testing.T, records ...record.Record) *extract.Extractor {
	return extract.New(testdats.Of(t, append([]record.Record{
		&record.Surface{ID: wood, Flags: record.SurfaceImage, Texture: 0x05000001, Diffuse: 1},
		&record.Surface{ID: red, Flags: record.SurfaceSolid, Color: 0x00C80A14, Diffuse: 1},
		&record.Surface{ID: unseen, Flags: record.SurfaceSolid | record.SurfaceTranslucent, Translucency: 1},
		&record.SurfaceTexture{ID: 0x05000001, Images: []id.RenderSurface{0x06000009, 0x06000001}},
		&record.RenderSurface{ID: 0x06000001, Width: 1, Height: 1, Format: record.Index16, Palette: 0x04000001, Data: []byte{0, 0}},
	}, records...)...))
}

// square is a metre across and faces up. Its second UVs are its first, moved by 5.
func square(polygons ...record.Polygon) record.Shape {
	s := record.Shape{Polygons: polygons, DrawingBSP: record.BSP{{}}}
	for _, p := range []geom.Vec3{{}, {X: 1}, {X: 1, Y: 1}, {Y: 1}} {
		s.Vertices = append(s.Vertices, record.Vertex{Position: p, Normal: geom.V(0, 0, 1), UVs: []record.UV{{U: p.X, V: p.Y}, {U: p.X + 5, V: p.Y}}})
	}
	return s
}

// face sums up the triangles of one material that face one way.
type face struct {
	Material mesh.Material
	Up       bool
	Area     float32
	MaxU     float32
}

func facesOf(t *testing.T, m *mesh.Mesh) (faces []face) {
	for _, b := range m.Batches {
		for i := b.First; i < b.First+b.Count; i += 3 {
			p, q, r := m.Vertices[m.Indices[i]], m.Vertices[m.Indices[i+1]], m.Vertices[m.Indices[i+2]]
			cross := q.Position.Sub(p.Position).Cross(r.Position.Sub(p.Position))
			if p.Normal != cross.Unit() {
				t.Errorf("the normal %v is against the winding", p.Normal)
			}
			if n := len(faces); n == 0 || faces[n-1].Material != b.Material || faces[n-1].Up != (cross.Z > 0) {
				faces = append(faces, face{Material: b.Material, Up: cross.Z > 0})
			}
			f := &faces[len(faces)-1]
			f.Area, f.MaxU = f.Area+cross.Len()/2, max(f.MaxU, p.U, q.U, r.U)
		}
	}
	return faces
}

func TestPolygons(t *testing.T) {
	wrapped := woodLook
	wrapped.Wrap = true
	tests := map[string]struct {
		polygon record.Polygon
		want    []face
		flaw    string
	}{
		"one side":     {record.Polygon{FrontUVs: secondUVs, BackSurface: 1}, []face{{woodLook, true, 1, 6}}, ""},
		"two sides":    {record.Polygon{FrontUVs: firstUVs, Sides: record.TwoSided, BackSurface: 1, Mode: record.WrapFront}, []face{{wrapped, true, 1, 1}, {wrapped, false, 1, 1}}, ""},
		"two surfaces": {record.Polygon{FrontSurface: 1, BackUVs: secondUVs, Sides: record.TwoSurfaces, Mode: record.WrapBack}, []face{{redLook, true, 1, 0}, {wrapped, false, 1, 6}}, ""},
		"no back":      {record.Polygon{FrontSurface: 1, Sides: record.TwoSurfaces, BackSurface: -1}, []face{{redLook, true, 1, 0}}, ""},
		"solid colour": {record.Polygon{FrontSurface: 1}, []face{{redLook, true, 1, 0}}, ""},
		"invisible":    {record.Polygon{FrontSurface: 2}, nil, ""},
		"no UVs":       {record.Polygon{}, []face{{woodLook, true, 1, 1}}, ""},
		"no such UV":   {record.Polygon{FrontUVs: []uint8{9, 9, 9, 9}}, []face{{woodLook, true, 1, 0}}, ""},
		"no such slot": {record.Polygon{FrontSurface: 4}, nil, "has surface 4 of 4"},
		"no such surface": {
			record.Polygon{FrontSurface: 3},
			[]face{{mesh.Material{Color: [4]uint8{255, 0, 255, 255}, Diffuse: 1}, true, 1, 0}},
			absent.String(),
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			test.polygon.Vertices = quad
			a, flaw := extractor(t, &record.GfxObj{ID: model, Surfaces: surfaces, Shape: square(test.polygon)}).Asset(asset.Ref{Key: asset.GfxObj(model)})
			if (flaw == nil) != (test.flaw == "") || flaw != nil && !strings.Contains(flaw.Error(), test.flaw) {
				t.Errorf("got the flaw %v, want %q", flaw, test.flaw)
			}
			if diff := cmp.Diff(test.want, facesOf(t, a.Mesh)); diff != "" {
				t.Error(diff)
			}
			if len(a.Mesh.Vertices) != 4*len(test.want) {
				t.Errorf("%d vertices for %d faces", len(a.Mesh.Vertices), len(test.want))
			}
		})
	}
}

func TestStructuresDrawNothingWithoutATexture(t *testing.T) {
	wall, doorway := record.Polygon{Vertices: quad, FrontUVs: firstUVs}, record.Polygon{Vertices: quad, FrontSurface: 1}
	house := square(wall, doorway)
	house.DrawingBSP = record.BSP{{Tag: record.TagPortal, Pos: 1, Neg: 2, Portals: []record.BSPPortal{{Polygon: 1}}}, {}, {}}
	room := record.Room{Shape: square(wall, doorway, record.Polygon{Vertices: quad}, wall), Portals: []uint16{1, 2, 3}, CellBSP: record.BSP{{}}}
	room.PhysicsBSP = record.BSP{{Tag: record.TagLeaf}}
	x := extractor(t,
		&record.GfxObj{ID: model, Surfaces: surfaces, Shape: house},
		&record.Environment{ID: 0x0D000001, Rooms: []record.Room{room}},
		&record.EnvCell{ID: 0xA9B40100, Environment: 0x0D000001, Surfaces: surfaces, Frame: geom.At(geom.V(50, 0, 0))},
		&record.EnvCell{ID: 0xA9B40101, Environment: 0x0D000001, Room: 1})
	// Of the room's openings, the last is a pane.
	for ref, area := range map[asset.Ref]float32{{Key: asset.GfxObj(model)}: 1, {Key: asset.EnvCell(1), Cell: 0xA9B40100}: 2} {
		a, err := x.Asset(ref)
		if diff := cmp.Diff([]face{{woodLook, true, area, 1}}, facesOf(t, a.Mesh)); diff != "" || err != nil {
			t.Error(ref, err, diff)
		}
		if a.Mesh.Bounds.Center != geom.V(0.5, 0.5, 0) {
			t.Errorf("%v is not in its own space: %v", ref, a.Mesh.Bounds)
		}
	}
	if a, err := x.Asset(asset.Ref{Key: asset.EnvCell(2), Cell: 0xA9B40101}); a.Mesh != nil || err == nil {
		t.Errorf("a cell with no room: got %v, %v", a, err)
	}
}

func TestMaterials(t *testing.T) {
	clipped := asset.Image(0x06000001, 0x04000001, true)
	for name, test := range map[string]struct {
		surface record.Surface
		want    mesh.Material
	}{
		"clip map":       {record.Surface{Flags: record.SurfaceClipMap}, mesh.Material{Texture: clipped, Color: white, Blend: mesh.CutOut}},
		"faded clip map": {record.Surface{Flags: record.SurfaceClipMap | record.SurfaceTranslucent}, mesh.Material{Texture: clipped, Color: white, Blend: mesh.Translucent}},
		"alpha":          {record.Surface{Flags: record.SurfaceImage | record.SurfaceAlpha}, mesh.Material{Texture: woodImage, Color: white, Blend: mesh.Translucent}},
		"flame": {
			record.Surface{Flags: record.SurfaceImage | record.SurfaceAlpha | record.SurfaceAdditive, Luminosity: 1, Diffuse: 0.5},
			mesh.Material{Texture: woodImage, Color: white, Blend: mesh.Additive, Luminosity: 1, Diffuse: 0.5},
		},
		"rain cloud": {
			record.Surface{Flags: record.SurfaceClipMap | record.SurfaceTranslucent | record.SurfaceAlpha | record.SurfaceAdditive},
			mesh.Material{Texture: clipped, Color: white, Blend: mesh.Translucent},
		},
		"faded flame": {
			record.Surface{Flags: record.SurfaceImage | record.SurfaceTranslucent | record.SurfaceAdditive, Translucency: 0.5},
			mesh.Material{Texture: woodImage, Color: white, Blend: mesh.PlainAdditive},
		},
		"added clip map": {record.Surface{Flags: record.SurfaceClipMap | record.SurfaceAdditive}, mesh.Material{Texture: clipped, Color: white, Blend: mesh.Additive}},
		"inverse": {
			record.Surface{Flags: record.SurfaceImage | record.SurfaceInverseAlpha | record.SurfaceTranslucent},
			mesh.Material{Texture: woodImage, Color: white, Blend: mesh.InverseTranslucent},
		},
		"inverse, added": {
			record.Surface{Flags: record.SurfaceImage | record.SurfaceInverseAlpha | record.SurfaceAdditive},
			mesh.Material{Texture: woodImage, Color: white, Blend: mesh.InverseAdditive},
		},
		"translucency without its flag": {
			record.Surface{Flags: record.SurfaceSolid, Color: 0xFF010203, Translucency: 0.75, Luminosity: notANumber},
			mesh.Material{Color: [4]uint8{1, 2, 3, 64}, Blend: mesh.Translucent},
		},
	} {
		test.surface.ID, test.surface.Texture = wood, 0x05000001
		got, err := extractor(t, &test.surface).Material(wood)
		if diff := cmp.Diff(test.want, got); diff != "" || err != nil {
			t.Error(name, err, diff)
		}
	}
}

// The retail cells hold 152,966 markers for the game's designers, such as red cones.
func TestAMarkerIsDrawnAtNoDistance(t *testing.T) {
	a, err := extractor(t,
		&record.GfxObj{ID: model, Surfaces: surfaces, Shape: square(record.Polygon{Vertices: quad}), Degrade: 0x11000001},
		&record.DegradeInfo{ID: 0x11000001, Levels: []record.DegradeLevel{{GfxObj: model, Facing: 1}, {Facing: 1, Ideal: math.MaxFloat32}}},
	).Asset(asset.Ref{Key: asset.GfxObj(model)})
	if diff := cmp.Diff([]mesh.Level{{Distance: math.MaxFloat32, Facing: 1}}, a.Mesh.Levels); diff != "" || err != nil {
		t.Error(err, diff)
	}
}

func TestLevelsAndParts(t *testing.T) {
	const card, tree = 0x01000002, 0x02000001
	tall := square(record.Polygon{Vertices: quad})
	tall.Vertices[2].Position.Z = 6
	turned := geom.Frame{Origin: geom.V(10, 0, 0), Rotation: geom.Quat{Z: 1}}
	resting := []geom.Frame{turned, geom.At(geom.V(notANumber, 0, 0))}
	x := extractor(t,
		&record.GfxObj{ID: model, Surfaces: surfaces, Shape: square(record.Polygon{Vertices: quad}), Degrade: 0x11000001},
		&record.GfxObj{ID: card, Surfaces: surfaces, Shape: tall},
		&record.DegradeInfo{ID: 0x11000001, Levels: []record.DegradeLevel{
			{GfxObj: model, Facing: 1, Min: 10, Ideal: 25, Max: 50}, {GfxObj: card, Facing: 5, Ideal: 100}, {Facing: 1, Ideal: math.MaxFloat32},
		}},
		&record.Setup{ID: tree, Parts: []id.GfxObj{model, model}, Scales: []geom.Vec3{{X: 1, Y: 1, Z: 2}, {X: 1, Y: 1, Z: 1}}, Placements: []record.Placement{
			{Pose: record.Pose{Parts: make([]geom.Frame, 2)}}, {Key: record.RestingPlacement, Pose: record.Pose{Parts: resting}},
		}})

	a, err := x.Asset(asset.Ref{Key: asset.GfxObj(model)})
	levels := []mesh.Level{{Mesh: asset.GfxObj(model), Distance: 100, Facing: 1}, {Mesh: asset.GfxObj(card), Distance: 150, Facing: 5}, {Distance: math.MaxFloat32, Facing: 1}}
	if diff := cmp.Diff(levels, a.Mesh.Levels); diff != "" || err != nil {
		t.Error(err, diff)
	}
	if b := a.Mesh.Bounds; geom.V(-1, -1, 6).Sub(b.Center).Len() > b.Radius {
		t.Errorf("%v does not hold the card when it turns", b)
	}

	a, err = x.Asset(asset.Ref{Key: asset.Setup(tree)})
	parts := []mesh.Part{{Mesh: asset.GfxObj(model), Frame: turned, Scale: geom.V(1, 1, 2)}}
	if diff := cmp.Diff(parts, a.Mesh.Parts); diff != "" || err == nil {
		t.Error("want the first part, and a flaw for the second:", err, diff)
	}
	if b := a.Mesh.Bounds; geom.V(9, -1, 12).Sub(b.Center).Len() > b.Radius {
		t.Errorf("%v does not hold the scaled part", b)
	}
}
