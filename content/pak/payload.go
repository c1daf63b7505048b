package pak

import (
	"errors"
	"fmt"
	"slices"

	"github.com/zeebo/xxh3"

	"acdream/content/asset"
	"acdream/content/geom"
	"acdream/content/mesh"
	"acdream/content/texture"
)

// Asset is a mesh or an image, as its key's kind decides.
type Asset struct {
	Mesh  *mesh.Mesh
	Image *texture.Image
}

// Bytes returns what the asset takes in memory.
func (a Asset) Bytes() int {
	if a.Mesh != nil {
		return a.Mesh.Bytes()
	}
	if a.Image != nil {
		return a.Image.BytesInMemory()
	}
	return 0
}

// A mesh's payload is a meshHead, then batches, parts, levels, vertices and
// indices. In that order each array is aligned, and is used where it lies.
type meshHead struct {
	Key                                       asset.Key
	Batches, Parts, Levels, Vertices, Indices uint32
	Bounds                                    geom.Sphere
	_                                         uint32
}

func (h *meshHead) payloadSize() int64 {
	size := func(n uint32, each int) int64 { return int64(n) * int64(each) }
	return size(1, sizeOf[meshHead]()) + size(h.Batches, sizeOf[batch]()) + size(h.Parts, sizeOf[mesh.Part]()) +
		size(h.Levels, sizeOf[mesh.Level]()) + size(h.Vertices, sizeOf[mesh.Vertex]()) + size(h.Indices, sizeOf[uint32]())
}

// batch is a mesh.Batch with no padding, and no bool that a file could fill with nonsense.
type batch struct {
	Texture             asset.Key
	First, Count        uint32
	Color               [4]uint8
	Luminosity, Diffuse float32
	Blend, Wrap         uint16
}

// Encode returns the payload that a pak holds for an asset.
func Encode(key asset.Key, a Asset) (payload []byte, err error) {
	switch {
	case key.Kind.IsMesh() && a.Mesh != nil:
		payload = encodeMesh(key, a.Mesh)
	case key.Kind == asset.Texture && a.Image != nil:
		payload, err = encodeImage(key, a.Image)
	default:
		err = fmt.Errorf("a pak cannot hold this as %v", key)
	}
	if err != nil {
		return nil, err
	}
	if len(payload) > maxPayload {
		return nil, tooLarge(len(payload))
	}
	// Whatever the reader would refuse is reported now, while its source is known.
	_, err = decode(key, payload, 0)
	return payload, err
}

func tooLarge(bytes int) error {
	return fmt.Errorf("%d bytes are more than the %d that a pak holds of one asset", bytes, maxPayload)
}

// AsLoaded returns an asset as a pak would give it back: checked, and with its Hash.
func AsLoaded(key asset.Key, a Asset) (Asset, error) {
	payload, err := Encode(key, a)
	if err != nil {
		return Asset{}, err
	}
	loaded, err := decode(key, payload, xxh3.Hash(payload))
	if loaded.Image != nil {
		loaded.Image.Levels = a.Image.Levels
	}
	return loaded, err
}

func encodeMesh(key asset.Key, m *mesh.Mesh) []byte {
	head := meshHead{
		Key: key, Bounds: m.Bounds, Batches: uint32(len(m.Batches)), Parts: uint32(len(m.Parts)),
		Levels: uint32(len(m.Levels)), Vertices: uint32(len(m.Vertices)), Indices: uint32(len(m.Indices)),
	}
	batches := make([]batch, len(m.Batches))
	for i, b := range m.Batches {
		s := b.Material
		batches[i] = batch{s.Texture, b.First, b.Count, s.Color, s.Luminosity, s.Diffuse, uint16(s.Blend), 0}
		if s.Wrap {
			batches[i].Wrap = 1
		}
	}
	return slices.Concat(bytesOf(&head), sliceBytes(batches), sliceBytes(m.Parts), sliceBytes(m.Levels),
		sliceBytes(m.Vertices), sliceBytes(m.Indices))
}

var errLength = errors.New("its length does not fit its counts")

// decode checks all that a GPU would trust. The asset shares payload's memory.
func decode(key asset.Key, payload []byte, hash uint64) (a Asset, err error) {
	var named asset.Key
	copy(bytesOf(&named), payload)
	switch {
	case named != key:
		err = fmt.Errorf("its payload is %v", named)
	case key.Kind.IsMesh():
		a.Mesh, err = decodeMesh(payload, hash)
	default:
		a.Image, err = decodeImage(payload, hash)
	}
	return a, err
}

func decodeMesh(payload []byte, hash uint64) (*mesh.Mesh, error) {
	var head meshHead
	rest := payload[copy(bytesOf(&head), payload):]
	if head.payloadSize() != int64(len(payload)) {
		return nil, errLength
	}
	m := &mesh.Mesh{Bounds: head.Bounds, Hash: hash}
	batches, rest := view[batch](rest, int(head.Batches))
	m.Parts, rest = view[mesh.Part](rest, int(head.Parts))
	m.Levels, rest = view[mesh.Level](rest, int(head.Levels))
	m.Vertices, rest = view[mesh.Vertex](rest, int(head.Vertices))
	m.Indices, _ = view[uint32](rest, int(head.Indices))
	if len(m.Indices) > 0 && slices.Max(m.Indices) >= head.Vertices {
		return nil, fmt.Errorf("an index is past its %d vertices", head.Vertices)
	}
	m.Batches = slices.Grow(m.Batches, len(batches))
	for i, b := range batches {
		if uint64(b.First)+uint64(b.Count) > uint64(head.Indices) || b.Count%3 != 0 ||
			b.Blend > uint16(mesh.LastBlend) || b.Wrap > 1 || !noneOr(b.Texture, asset.Texture) {
			return nil, fmt.Errorf("batch %d makes no sense", i)
		}
		m.Batches = append(m.Batches, mesh.Batch{First: b.First, Count: b.Count, Material: mesh.Material{
			Texture: b.Texture, Color: b.Color, Luminosity: b.Luminosity, Diffuse: b.Diffuse, Blend: mesh.Blend(b.Blend), Wrap: b.Wrap == 1,
		}})
	}
	// Only GfxObjs may be named, so that Setups cannot nest.
	if slices.ContainsFunc(m.Parts, func(p mesh.Part) bool { return !noneOr(p.Mesh, asset.GfxObjMesh) }) ||
		slices.ContainsFunc(m.Levels, func(l mesh.Level) bool { return !noneOr(l.Mesh, asset.GfxObjMesh) }) {
		return nil, errors.New("a part or a detail level is not a GfxObj")
	}
	return m, nil
}

func noneOr(key asset.Key, kind asset.Kind) bool { return key == asset.Key{} || key.Kind == kind }
