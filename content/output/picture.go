package output

import (
	"image"
	"image/png"
	"io"
)

// WritePicture saves a picture as a PNG.
func (k Kind) WritePicture(path string, picture image.Image) error {
	return k.Write(path, func(w io.Writer) error { return png.Encode(w, picture) })
}
