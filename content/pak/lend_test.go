package pak

import (
	"bytes"
	"os"
	"runtime"
	"testing"

	"acdream/content/texture"
)

func lend(t *testing.T, r *Reader) *texture.Image {
	t.Helper()
	lent, err := r.Lend(plainRef)
	check(t, err)
	return lent.Image
}

func read(m *texture.Image, level int) ([]byte, error) {
	if m.Levels[level] != nil {
		return m.Levels[level], nil
	}
	pixels := make([]byte, m.Format.Size(m.LevelSize(level)))
	return pixels, m.Source.ReadLevel(level, pixels)
}

func TestWhatIsLentIsWhatIsLoaded(t *testing.T) {
	r := open(t, write(t, 1))
	loaded, err := r.Load(plainRef)
	check(t, err)
	lent := lend(t, r)
	if lent.Hash != loaded.Image.Hash || lent.Bytes() != loaded.Image.Bytes() || lent.BytesInMemory() != 128+64 {
		t.Errorf("the lent image is %+v", lent)
	}
	for level, want := range loaded.Image.Levels {
		got, err := read(lent, level)
		if !bytes.Equal(got, want) || err != nil {
			t.Errorf("level %d differs: %v", level, err)
		}
	}
	check(t, r.Close())
	_, err = read(lent, 0)
	wantError(t, err, ErrClosed)
}

func TestADamagedLevelCostsOnlyItself(t *testing.T) {
	path := write(t, 1)
	edit(t, path, func(data []byte, h *header) { data[entries(data, h)[3].Large+5] ^= 1 })
	lent := lend(t, open(t, path))
	_, err := read(lent, 0)
	wantError(t, err, ErrCorrupt)
	_, err = read(lent, 1)
	check(t, err)
}

func TestCutWhileAnImageIsLent(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows does not let a mapped file be cut")
	}
	path := write(t, 1)
	lent := lend(t, open(t, path))
	check(t, os.Truncate(path, 300))
	_, err := read(lent, 0)
	wantError(t, err, ErrCorrupt)
}
