package fingerprint

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"acdream/content/dat"
	"acdream/content/pak"
	"acdream/tests/fixture"
)

// world is a folder of DATs whose cell file is large, with a cache folder of its own.
type world struct {
	*testing.T
	dir, cell string
}

func newWorld(t *testing.T, grain time.Duration) world {
	w := world{T: t, dir: fixture.World(t)}
	cache := t.TempDir()
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, cache)
	}
	former := timeGrain
	timeGrain = grain
	t.Cleanup(func() { timeGrain = former })
	w.cell = filepath.Join(w.dir, dat.Cell.FileName())
	w.must(os.Truncate(w.cell, dat.SmallFile+100))
	return w
}

func (w world) must(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w world) fingerprint(how func(*dat.Set) (pak.Source, error)) uint64 {
	w.Helper()
	dats, err := dat.Open(w.dir)
	w.must(err)
	source, err := how(dats)
	w.must(errors.Join(err, dats.Close()))
	return source.Fingerprint
}

// flip changes one byte in place, and sets the modification time back as cp -p would.
func (w world) flip(path string, at int64) {
	time.Sleep(20 * time.Millisecond) // more than a tick of the system's clock for files
	info, err := os.Stat(path)
	w.must(err)
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	w.must(err)
	b := []byte{0}
	_, errRead := file.ReadAt(b, at)
	_, errWrite := file.WriteAt([]byte{^b[0]}, at)
	w.must(errors.Join(errRead, errWrite, file.Close(), os.Chtimes(path, time.Time{}, info.ModTime())))
}

func (w world) entries() []string {
	path, err := stamp{}.entryPath()
	w.must(err)
	found, err := filepath.Glob(filepath.Join(filepath.Dir(path), "*"))
	w.must(err)
	return found
}

func TestAnyChangedByteIsNoticedAndSoIsItsMending(t *testing.T) {
	w := newWorld(t, 0)
	whole := w.fingerprint(Of)
	for path, at := range map[string]int64{w.cell: dat.SmallFile + 99, filepath.Join(w.dir, dat.Portal.FileName()): 0} {
		w.flip(path, at)
		if w.fingerprint(Of) == whole {
			t.Errorf("a change to %s goes unseen", path)
		}
		w.flip(path, at)
		if w.fingerprint(Of) != whole {
			t.Errorf("%s is as it was, and the fingerprint is not", path)
		}
	}
}

func TestAnUnchangedFileIsNotReadAgainUnlessThatIsAsked(t *testing.T) {
	w := newWorld(t, 0)
	whole := w.fingerprint(Of)
	path := w.entries()[0]
	text, err := os.ReadFile(path)
	var kept entry
	w.must(errors.Join(err, json.Unmarshal(text, &kept)))
	kept.Hash++
	planted, err := json.Marshal(kept)
	w.must(errors.Join(err, os.WriteFile(path, planted, 0o600)))
	if w.fingerprint(Of) == whole {
		t.Error("the remembered hash was not used")
	}
	if w.fingerprint(Afresh) != whole || w.fingerprint(Of) != whole {
		t.Error("Afresh did not put a wrong hash right")
	}
	w.must(os.WriteFile(path, text[:len(text)/2], 0o600))
	if w.fingerprint(Of) != whole {
		t.Error("a damaged entry was used")
	}
}

func TestAFileThatWasJustWrittenIsNotRemembered(t *testing.T) {
	w := newWorld(t, time.Hour)
	w.fingerprint(Of)
	if w.entries() != nil {
		t.Errorf("the cache holds %v", w.entries())
	}
}

// Paks and journals of the first release hold this value.
func TestSmallDATsKeepTheirSampledFingerprint(t *testing.T) {
	w := world{T: t, dir: fixture.World(t)}
	sampled := w.fingerprint(func(dats *dat.Set) (s pak.Source, err error) {
		s.Fingerprint, err = dats.SampledFingerprint()
		return s, err
	})
	if got := w.fingerprint(Of); got != sampled {
		t.Errorf("got %016x, want %016x", got, sampled)
	}
}
