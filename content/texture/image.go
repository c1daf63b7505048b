// Package texture turns the game's images into a form that a GPU takes.
package texture

// Format is a pixel layout that a GPU takes as it is.
type Format uint8

// The formats. DXT blocks are passed through from the DATs untouched.
const (
	RGBA8 Format = iota + 1 // straight alpha
	DXT1
	DXT3
	DXT5
)

// SmallSide is the longest edge of a small level. Those come with every image,
// and the large ones are read only when a view needs them.
const SmallSide = 32

// Image is a texture ready for upload. It is never changed once it is made.
type Image struct {
	Format        Format
	Width, Height int
	// Levels holds the pixels, top row first, and then any mipmaps, each half
	// the size of the last. Where there is a Source, the large ones are nil.
	Levels [][]byte
	Source Source
	Hash   uint64 // of the payload; stands for the image in a journal
}

// Source reads the large levels of one image. Any goroutine may use it.
type Source interface {
	// ReadLevel fills pixels, which has the level's size.
	ReadLevel(level int, pixels []byte) error
}

// FirstSmall returns the first small level or, if none is, the last level.
func (m *Image) FirstSmall() int {
	level := 0
	for level < len(m.Levels)-1 && max(m.Width, m.Height)>>level > SmallSide {
		level++
	}
	return level
}

// Bytes returns the size of all levels together.
func (m *Image) Bytes() int {
	total := 0
	for level := range m.Levels {
		total += m.Format.Size(m.LevelSize(level))
	}
	return total
}

// BytesInMemory leaves out the levels that are still with the Source.
func (m *Image) BytesInMemory() int {
	total := 0
	for _, level := range m.Levels {
		total += len(level)
	}
	return total
}
