package upload

import (
	"image"
	"image/color"

	"acdream/content/geom"
	"acdream/content/mesh"
	"acdream/content/texture"
	"acdream/render/scene"
)

// placeholder is a chequered cube of one metre that stands on the origin.
var placeholder = func() *mesh.Mesh {
	m := &mesh.Mesh{Bounds: geom.Sphere{Center: geom.Vec3{Z: 0.5}, Radius: 0.87}}
	for _, n := range []geom.Vec3{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {Z: 1}, {Z: -1}} {
		across := geom.V(n.Z, n.X, n.Y)
		first := uint32(len(m.Vertices))
		for _, uv := range [][2]float32{{0, 0}, {1, 0}, {1, 1}, {0, 1}} {
			at := m.Bounds.Center.Add(n.Scale(0.5)).Add(across.Scale(uv[0] - 0.5)).Add(n.Cross(across).Scale(uv[1] - 0.5))
			m.Vertices = append(m.Vertices, mesh.Vertex{Position: at, Normal: n, U: uv[0], V: uv[1]})
		}
		m.Indices = append(m.Indices, first, first+1, first+2, first, first+2, first+3)
	}
	m.Batches = []mesh.Batch{{Count: uint32(len(m.Indices)), Material: mesh.Material{
		Texture: scene.Chequered, Color: [4]uint8{255, 255, 255, 255}, Luminosity: 0.3, Diffuse: 1,
	}}}
	return m
}()

func chequers() *texture.Image {
	const side = 32
	squares := image.NewNRGBA(image.Rect(0, 0, side, side))
	for i := range side * side {
		shade := uint8(255 - (i%side/8+i/side/8)%2*215)
		squares.SetNRGBA(i%side, i/side, color.NRGBA{R: shade, B: shade, A: 255})
	}
	return texture.FromRGBA(squares)
}

func plain() *texture.Image {
	return &texture.Image{Format: texture.RGBA8, Width: 1, Height: 1, Levels: [][]byte{{96, 116, 140, 255}}}
}
