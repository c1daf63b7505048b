package output

import (
	"image"
	"image/png"
	"io"
)

// WritePicture saves a picture as a PNG.
func WritePicture(path string, picture image.Image) error {
	return PNG.Write(path, func(w io.Writer) error { return png.Encode(w, picture) })
}
