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

// Image is a texture ready for upload. It is never changed once it is made.
type Image struct {
	Format        Format
	Width, Height int
	// Levels holds the pixels, top row first, and then any mipmaps, each half
	// the size of the last.
	Levels [][]byte
	Hash   uint64 // of the payload; stands for the image in a journal
	// Mapped says that Levels lie in a mapped file. Read them through a Staging.
	Mapped bool
}

// Bytes returns the size of all levels together.
func (m *Image) Bytes() int {
	total := 0
	for _, level := range m.Levels {
		total += len(level)
	}
	return total
}
