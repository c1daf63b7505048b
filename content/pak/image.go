package pak

import (
	"errors"
	"fmt"
	"slices"

	"github.com/zeebo/xxh3"

	"acdream/content/asset"
	"acdream/content/texture"
)

// maxSide is the longest edge of an image, in pixels.
const maxSide = 16384

// An image's payload is an imageHead, the XXH3 of each large level, and then each
// small level's pixels. The large levels lie elsewhere, so that the payloads lie close together.
type imageHead struct {
	Key                           asset.Key
	Format, Width, Height, Levels uint32
}

func encodeImage(key asset.Key, m *texture.Image) ([]byte, error) {
	head := imageHead{key, uint32(m.Format), uint32(m.Width), uint32(m.Height), uint32(len(m.Levels))}
	payload := slices.Clone(bytesOf(&head))
	for level, pixels := range m.Levels[:m.FirstSmall()] {
		if len(pixels) != m.Format.Size(m.LevelSize(level)) {
			return nil, errLength
		}
		payload = append(payload, bytesOf(new(xxh3.Hash(pixels)))...)
	}
	return append(payload, slices.Concat(m.Levels[m.FirstSmall():]...)...), nil
}

// decodeImage leaves the large levels nil.
func decodeImage(payload []byte, hash uint64) (*texture.Image, error) {
	var head imageHead
	rest := payload[copy(bytesOf(&head), payload):]
	side := max(head.Width, head.Height)
	if head.Format < uint32(texture.RGBA8) || head.Format > uint32(texture.DXT5) ||
		min(head.Width, head.Height, head.Levels) == 0 || side > maxSide || side>>(head.Levels-1) == 0 {
		return nil, fmt.Errorf("no image has format %d, %d×%d pixels and %d levels", head.Format, head.Width, head.Height, head.Levels)
	}
	m := &texture.Image{
		Format: texture.Format(head.Format), Width: int(head.Width), Height: int(head.Height),
		Levels: make([][]byte, head.Levels), Hash: hash,
	}
	if m.Bytes() > maxPayload {
		return nil, tooLarge(m.Bytes())
	}
	sums := m.FirstSmall() * sizeOf[uint64]()
	if sums > len(rest) {
		return nil, errLength
	}
	rest = rest[sums:]
	for i := m.FirstSmall(); i < len(m.Levels); i++ {
		size := m.Format.Size(m.LevelSize(i))
		if size > len(rest) {
			return nil, errLength
		}
		m.Levels[i], rest = rest[:size:size], rest[size:]
	}
	if len(rest) > 0 {
		return nil, errLength
	}
	return m, nil
}

// largeLevels is where those of one image lie. It is a texture.Source.
type largeLevels struct {
	reader *Reader
	key    asset.Key
	starts []int64
	sums   []uint64
}

// findLarge takes an image as decodeImage made it of a payload.
func (r *Reader) findLarge(e entry, m *texture.Image, payload []byte) (*largeLevels, error) {
	if e.LargeSize != uint64(m.Bytes()-m.BytesInMemory()) || e.Large > r.header.BlobEnd || e.LargeSize > r.header.BlobEnd-e.Large {
		return nil, errors.New("its entry misplaces its large levels")
	}
	l := &largeLevels{reader: r, key: e.key(), starts: make([]int64, m.FirstSmall())}
	l.sums, _ = view[uint64](payload[sizeOf[imageHead]():], len(l.starts))
	at := int64(e.Large)
	for level := range l.starts {
		l.starts[level], at = at, at+int64(m.Format.Size(m.LevelSize(level)))
	}
	return l, nil
}

// ReadLevel fails as Reader.Load does.
func (l *largeLevels) ReadLevel(level int, pixels []byte) error {
	if err := l.reader.use(func() error { return l.read(level, pixels) }); err != nil {
		return fmt.Errorf("%v: %w", l.key, err)
	}
	return nil
}

func (l *largeLevels) read(level int, pixels []byte) error {
	if err := l.reader.readAt(pixels, l.starts[level]); err != nil {
		return err
	}
	if xxh3.Hash(pixels) != l.sums[level] {
		return fmt.Errorf("%w: level %d at offset %d fails its hash", ErrCorrupt, level, l.starts[level])
	}
	return nil
}

// readInto gives the image all its large levels.
func (l *largeLevels) readInto(m *texture.Image) error {
	for level := range l.starts {
		m.Levels[level] = make([]byte, m.Format.Size(m.LevelSize(level)))
		if err := l.read(level, m.Levels[level]); err != nil {
			return err
		}
	}
	return nil
}
