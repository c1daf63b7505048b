package app

import (
	"bytes"
	_ "embed" // for the picture
	"fmt"
	"image"
	"image/draw"
	"image/jpeg"
	"sync"
)

//go:embed backdrop.jpg
var backdropFile []byte

// backdrop returns the title screen's picture, which is a shot of the built-in world.
var backdrop = sync.OnceValues(func() (*image.NRGBA, error) {
	decoded, err := jpeg.Decode(bytes.NewReader(backdropFile))
	if err != nil {
		return nil, fmt.Errorf("the title's picture: %w", err)
	}
	picture := image.NewNRGBA(decoded.Bounds())
	draw.Draw(picture, picture.Rect, decoded, image.Point{}, draw.Src)
	return picture, nil
})
