package pak

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/google/go-cmp/cmp"

	"acdream/content/texture"
)

// writeLarge makes a pak of one image that is large enough to lend.
func writeLarge(t *testing.T) string {
	t.Helper()
	file, err := os.Create(filepath.Join(t.TempDir(), "test.pak"))
	check(t, err)
	blob, err := Pack(plainRef.Key, Asset{Image: &texture.Image{
		Format: texture.RGBA8, Width: 256, Height: 256, Levels: [][]byte{bytes.Repeat([]byte{1, 2, 3, 4}, 256*256), bytes.Repeat([]byte{5}, 4*128*128)},
	}})
	check(t, err)
	w := NewWriter(file, source, "a test")
	check(t, w.Add(blob))
	_, err = w.Finish(0)
	check(t, errors.Join(err, file.Close()))
	return file.Name()
}

func TestWhatIsLentIsWhatIsLoaded(t *testing.T) {
	r := open(t, writeLarge(t))
	loaded, err := r.Load(plainRef)
	check(t, err)
	lent, err := r.Lend(plainRef)
	check(t, err)
	if loaded.Image.Mapped || !lent.Image.Mapped {
		t.Fatalf("Load mapped it: %v; Lend did: %v", loaded.Image.Mapped, lent.Image.Mapped)
	}
	held, err := new(texture.Staging).Hold(lent.Image)
	check(t, err)
	check(t, r.Close())
	if !cmp.Equal(loaded.Image, held, cmp.Comparer(bytes.Equal)) {
		t.Error("the two differ")
	}
}

func TestSmallAssetsAreNotLent(t *testing.T) {
	r := open(t, write(t, 1))
	for _, ref := range refs {
		a, err := r.Lend(ref)
		check(t, err)
		if a.Image != nil && a.Image.Mapped {
			t.Errorf("%v is mapped", ref.Key)
		}
	}
}

func TestADamagedImageIsNotLent(t *testing.T) {
	path := writeLarge(t)
	edit(t, path, func(data []byte, _ *header) { data[100_000] ^= 1 })
	_, err := open(t, path).Lend(plainRef)
	wantError(t, err, ErrCorrupt)
}

func TestCutWhileAnImageIsLent(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows does not let a mapped file be cut")
	}
	path := writeLarge(t)
	r := open(t, path)
	lent, err := r.Lend(plainRef)
	check(t, err)
	check(t, os.Truncate(path, 100_000))
	_, err = new(texture.Staging).Hold(lent.Image)
	wantError(t, err, texture.ErrGone)
	_, err = r.Lend(plainRef)
	wantError(t, err, ErrCorrupt)
}
