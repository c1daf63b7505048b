package texture

import (
	"errors"
	"runtime/debug"
	"slices"
)

// ErrGone means that the file of a Mapped image was cut short or closed.
var ErrGone = errors.New("its file was cut short or closed while it was in use")

// Staging brings Mapped images into memory that cannot vanish. A fault is an error
// in Go, but in a graphics driver it is the end of the process. The zero Staging is ready.
type Staging struct {
	image  Image
	pixels []byte
}

// Hold returns m or, if it is Mapped, a copy that is good until the next call.
func (s *Staging) Hold(m *Image) (held *Image, err error) {
	if !m.Mapped {
		return m, nil
	}
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if cause := recover(); cause != nil {
			if _, fault := cause.(interface{ Addr() uintptr }); !fault {
				panic(cause)
			}
			held, err = nil, ErrGone
		}
	}()
	levels := s.image.Levels[:0]
	s.pixels = slices.Grow(s.pixels[:0], m.Bytes())
	for _, level := range m.Levels {
		s.pixels = append(s.pixels, level...)
		levels = append(levels, s.pixels[len(s.pixels)-len(level):])
	}
	s.image = *m
	s.image.Levels, s.image.Mapped = levels, false
	return &s.image, nil
}
