//go:build cgo

package opengl

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"math/bits"
	"slices"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"acdream/content/asset"
	"acdream/content/geom"
	"acdream/content/mesh"
	"acdream/content/texture"
	"acdream/render/draw"
	"acdream/render/scene"
)

// uploaded is the objects of a mesh or a texture. A Setup and a placeholder have none.
type uploaded struct {
	array, vertices, indices object
	texture                  object
	side                     int // a texture's longer one
}

var (
	vertexLayout = []attribute{
		{count: 3, kind: gl.FLOAT},
		{count: 3, kind: gl.FLOAT, offset: unsafe.Offsetof(mesh.Vertex{}.Normal)},
		{count: 2, kind: gl.FLOAT, offset: unsafe.Offsetof(mesh.Vertex{}.U)},
	}
	instanceLayout = []attribute{
		{count: 4, kind: gl.FLOAT}, {count: 4, kind: gl.FLOAT, offset: 16}, {count: 4, kind: gl.FLOAT, offset: 32},
		{count: 3, kind: gl.UNSIGNED_INT, offset: unsafe.Offsetof(draw.Instance{}.Opacity), integer: true},
		{count: 2, kind: gl.FLOAT, offset: unsafe.Offsetof(draw.Instance{}.Luminosity)},
	}
)

func (r *Renderer) upload(u scene.Upload) error {
	if _, held := r.assets[u.Key]; held || u.Key == (asset.Key{}) {
		return fmt.Errorf("%v is uploaded twice", u.Key)
	}
	var made uploaded
	var err error
	if u.Key.Kind.IsMesh() {
		shape, array := placeholderMesh, r.cube.array
		if u.Mesh != nil {
			if made, err = uploadMesh(r.world, u.Mesh); err == nil {
				shape, array = u.Mesh, made.array
			}
		}
		r.store.AddMesh(u.Key, shape, draw.Handle(array.name))
	} else {
		if u.Texture != nil {
			made, err = r.uploadTexture(r.world, u.Texture)
		}
		r.store.AddTexture(u.Key, draw.Handle(r.textureOf(made).name))
	}
	r.assets[u.Key] = made
	if err != nil {
		return fmt.Errorf("%v cannot be drawn: %w", u.Key, err)
	}
	return nil
}

func (r *Renderer) textureOf(u uploaded) object {
	if u.texture.name == 0 {
		return r.checker
	}
	return u.texture
}

func (r *Renderer) free(key asset.Key) error {
	u, held := r.assets[key]
	if !held {
		return fmt.Errorf("%v is freed, but was not uploaded", key)
	}
	delete(r.blackHoles, draw.Handle(u.texture.name))
	r.world.release(&u.array, &u.vertices, &u.indices, &u.texture)
	r.store.Remove(key)
	delete(r.assets, key)
	return nil
}

// uploadMesh first checks all that the GPU would read, since it does not.
func uploadMesh(p *pool, m *mesh.Mesh) (uploaded, error) {
	for _, batch := range m.Batches {
		if end := uint64(batch.First) + uint64(batch.Count); end > uint64(len(m.Indices)) {
			return uploaded{}, fmt.Errorf("a batch ends at index %d of %d", end, len(m.Indices))
		}
		if batch.Material.Texture.Kind.IsMesh() {
			return uploaded{}, fmt.Errorf("its texture is %v", batch.Material.Texture)
		}
	}
	if len(m.Indices) == 0 {
		return uploaded{}, nil
	}
	if last := slices.Max(m.Indices); uint64(last) >= uint64(len(m.Vertices)) {
		return uploaded{}, fmt.Errorf("it names vertex %d of %d", last, len(m.Vertices))
	}
	u := uploaded{vertices: p.create(bufferKind), indices: p.create(bufferKind)}
	u.array = p.layout(u.vertices, unsafe.Sizeof(mesh.Vertex{}), vertexLayout...)
	fill(p, gl.ARRAY_BUFFER, u.vertices, m.Vertices, gl.STATIC_DRAW)
	fill(p, gl.ELEMENT_ARRAY_BUFFER, u.indices, m.Indices, gl.STATIC_DRAW)
	for i := range instanceLayout {
		gl.EnableVertexAttribArray(uint32(len(vertexLayout) + i))
		gl.VertexAttribDivisor(uint32(len(vertexLayout)+i), 1)
	}
	return u, nil
}

var dxtFormats = map[texture.Format]uint32{
	texture.DXT1: gl.COMPRESSED_RGBA_S3TC_DXT1_EXT,
	texture.DXT3: gl.COMPRESSED_RGBA_S3TC_DXT3_EXT,
	texture.DXT5: gl.COMPRESSED_RGBA_S3TC_DXT5_EXT,
}

func (r *Renderer) checkTexture(m *texture.Image) error {
	if m.Width < 1 || m.Height < 1 || max(m.Width, m.Height) > r.maxSide {
		return fmt.Errorf("it is %d by %d, and this graphics driver takes 1 to %d", m.Width, m.Height, r.maxSide)
	}
	if _, dxt := dxtFormats[m.Format]; !dxt && m.Format != texture.RGBA8 || len(m.Levels) == 0 {
		return errors.New("it has no pixels of a known format")
	}
	for level, pixels := range m.Levels {
		width, height := m.LevelSize(level)
		if len(pixels) != m.Format.Size(width, height) || level >= bits.Len(uint(max(m.Width, m.Height))) {
			return fmt.Errorf("level %d has %d bytes, which is not %d by %d pixels", level, len(pixels), width, height)
		}
	}
	return nil
}

func (r *Renderer) uploadTexture(p *pool, m *texture.Image) (uploaded, error) {
	if err := r.checkTexture(m); err != nil {
		return uploaded{}, err
	}
	m, err := r.staging.Hold(m)
	if err != nil {
		return uploaded{}, err
	}
	format, dxt := dxtFormats[m.Format]
	u := uploaded{texture: p.create(textureKind), side: max(m.Width, m.Height)}
	gl.BindTexture(gl.TEXTURE_2D, u.texture.name)
	bytes := 0
	for level, pixels := range m.Levels {
		width, height := m.LevelSize(level)
		// Some drivers refuse DXT whose sides are not whole blocks.
		if dxt && r.info.DXT && m.Width%4 == 0 && m.Height%4 == 0 {
			gl.CompressedTexImage2D(gl.TEXTURE_2D, int32(level), format, int32(width), int32(height), 0, int32(len(pixels)), unsafe.Pointer(&pixels[0]))
		} else {
			pixels = m.RGBA(level).Pix
			gl.TexImage2D(gl.TEXTURE_2D, int32(level), gl.RGBA8, int32(width), int32(height), 0, gl.RGBA, gl.UNSIGNED_BYTE, unsafe.Pointer(&pixels[0]))
		}
		bytes += len(pixels)
	}
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAX_LEVEL, int32(len(m.Levels)-1))
	p.resize(u.texture, bytes)
	if m.Format == texture.DXT1 {
		r.blackHoles[draw.Handle(u.texture.name)] = true
	}
	return u, nil
}

// placeholderMesh is a chequered cube of one metre that stands on the origin.
var placeholderMesh = func() *mesh.Mesh {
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

func (r *Renderer) makePlaceholders() error {
	const side = 32
	squares := image.NewNRGBA(image.Rect(0, 0, side, side))
	for i := range side * side {
		shade := uint8(255 - (i%side/8+i/side/8)%2*215)
		squares.SetNRGBA(i%side, i/side, color.NRGBA{R: shade, B: shade, A: 255})
	}
	checker, errChecker := r.uploadTexture(r.fixed, texture.FromRGBA(squares))
	white, errWhite := r.uploadTexture(r.fixed, &texture.Image{Format: texture.RGBA8, Width: 1, Height: 1, Levels: [][]byte{{255, 255, 255, 255}}})
	plain, errPlain := r.uploadTexture(r.fixed, &texture.Image{Format: texture.RGBA8, Width: 1, Height: 1, Levels: [][]byte{{96, 116, 140, 255}}})
	cube, errCube := uploadMesh(r.fixed, placeholderMesh)
	r.checker, r.white, r.cube = checker.texture, white.texture, cube
	r.store.AddTexture(scene.Chequered, draw.Handle(r.checker.name))
	r.store.AddTexture(scene.Plain, draw.Handle(plain.texture.name))
	r.store.AddMesh(asset.Key{}, placeholderMesh, draw.Handle(cube.array.name))
	return errors.Join(errChecker, errWhite, errPlain, errCube)
}
