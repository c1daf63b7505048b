package bake

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/google/go-cmp/cmp"
	"go.uber.org/goleak"

	"acdream/content/asset"
	"acdream/content/dat"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/pak"
	"acdream/content/record"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err, want error, says string) {
	t.Helper()
	if !errors.Is(err, want) || !strings.Contains(err.Error(), says) {
		t.Fatalf("got error %v, want %q saying %q", err, want, says)
	}
}

// world has forty empty GfxObjs and a Setup. The rest of it is broken: a GfxObj,
// a Surface, the Region, a cell, and the room of another cell.
func world(t *testing.T, iteration int) *dat.Set {
	t.Helper()
	dir := t.TempDir()
	for _, kind := range []dat.Kind{dat.Portal, dat.Cell, dat.Language} {
		w, err := dat.Create(filepath.Join(dir, kind.FileName()), kind, iteration)
		check(t, err)
		switch kind {
		case dat.Portal:
			for i := range id.GfxObj(40) {
				check(t, record.Write(w, &record.GfxObj{ID: 0x01000001 + i}))
			}
			check(t, w.Add(0x01000100, []byte{1, 2, 3}))
			check(t, record.Write(w, &record.Setup{ID: 0x02000001, Parts: []id.GfxObj{0x01000001, 0x01000100}}))
			check(t, record.Write(w, &record.Surface{ID: 0x08000001, Flags: record.SurfaceImage, Texture: 0x05000001}))
		case dat.Cell:
			check(t, w.Add(0xA9B40100, []byte{1, 2, 3}))
			check(t, record.Write(w, &record.EnvCell{ID: 0xFEFE0101, Environment: 0x0D000001, Frame: geom.At(geom.Vec3{})}))
		}
		check(t, w.Close())
	}
	dats, err := dat.Open(dir)
	check(t, err)
	t.Cleanup(func() { check(t, dats.Close()) })
	return dats
}

func newPath(t *testing.T) string { return pak.DefaultPath(t.TempDir()) }

// onlyFile returns the content of path, which must be alone in its folder.
func onlyFile(t *testing.T, path string) []byte {
	t.Helper()
	if entries, err := os.ReadDir(filepath.Dir(path)); err != nil || len(entries) != 1 {
		t.Errorf("the folder holds %v (%v)", entries, err)
	}
	data, err := os.ReadFile(path)
	check(t, err)
	return data
}

func TestBadRecordsAreListedAndTheRestBaked(t *testing.T) {
	var steps []int
	r, result, err := Open(t.Context(), world(t, 1), newPath(t), true, Options{Progress: func(done, _ int) { steps = append(steps, done) }})
	check(t, err)
	var got []Failure
	for _, f := range result.Failures {
		got = append(got, Failure{ID: f.ID, Skipped: f.Skipped})
	}
	want := []Failure{
		{0x08000001, "", true}, {record.RegionID, "", true}, {0xA9B40100, "", true},
		{0x01000100, "", true}, {0x02000001, "", false}, {0xFEFE0101, "", true},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if info := r.Info(); info.Keys != (pak.Counts{GfxObjMesh: 40, SetupMesh: 1}) || info.Skipped != 5 || info != result.Info {
		t.Errorf("got %+v and %+v", info, result.Info)
	}
	_, err = r.Load(asset.Ref{Key: asset.GfxObj(0x01000100)})
	wantError(t, err, pak.ErrMissing, "0x01000100")
	if len(steps) == 0 || !slices.IsSorted(steps) {
		t.Errorf("progress went %v", steps)
	}
	check(t, r.Close())
}

func TestStartUp(t *testing.T) {
	dats := world(t, 1)
	bakeThen := func(dats *dat.Set, change func([]byte) []byte) func(string) {
		return func(path string) {
			_, err := Bake(t.Context(), dats, path, Options{})
			check(t, err)
			check(t, os.WriteFile(path, change(onlyFile(t, path)), 0o644))
		}
	}
	for want, prepare := range map[error]func(path string){
		pak.ErrNoPak:        func(string) {},
		pak.ErrOtherDATs:    bakeThen(world(t, 2), bytes.Clone),
		pak.ErrOtherVersion: bakeThen(dats, func(b []byte) []byte { b[8]++; return b }),
		pak.ErrDamaged:      bakeThen(dats, func(b []byte) []byte { return b[:len(b)-1] }),
	} {
		path := newPath(t)
		prepare(path)
		_, _, err := Open(t.Context(), dats, path, false, Options{})
		wantError(t, err, want, "acdream bake --dat-dir ")
		for _, wantBake := range []bool{true, false} {
			r, result, err := Open(t.Context(), dats, path, true, Options{})
			check(t, err)
			check(t, r.Close())
			if (result != nil) != wantBake {
				t.Errorf("%v: baked is %v", want, result != nil)
			}
		}
		onlyFile(t, path)
	}
}

func TestAnotherProgramsFileNeedsForce(t *testing.T) {
	dats, path, theirs := world(t, 1), newPath(t), []byte("ACPK and years of work")
	check(t, os.WriteFile(path, theirs, 0o644))
	_, err := Bake(t.Context(), dats, path, Options{})
	wantError(t, err, pak.ErrNotOurs, "--force")
	_, _, err = Open(t.Context(), dats, path, true, Options{})
	wantError(t, err, pak.ErrNotOurs, "--force")
	if !bytes.Equal(onlyFile(t, path), theirs) {
		t.Fatal("the file was changed")
	}
	_, err = Bake(t.Context(), dats, path, Options{Force: true})
	check(t, err)
}

func TestFailedBakeLeavesTheOldPak(t *testing.T) {
	path := newPath(t)
	// A bake that was killed leaves both of these.
	check(t, errors.Join(os.WriteFile(path+partialSuffix, []byte("half"), 0o644), os.WriteFile(path+".lock", nil, 0o644)))
	_, err := Bake(t.Context(), world(t, 1), path, Options{})
	check(t, err)
	old := onlyFile(t, path)

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err = Bake(ctx, world(t, 2), path, Options{Progress: func(done, _ int) {
		if done > surfaceShare+cellShare {
			cancel()
		}
	}})
	wantError(t, err, context.Canceled, "left as it was")

	target, err := claim(t.Context(), path, nil)
	check(t, err)
	err = target.replace(func(file *os.File) error {
		_, err := file.WriteString("half")
		return errors.Join(err, syscall.ENOSPC)
	})
	wantError(t, err, syscall.ENOSPC, "Make room")
	check(t, target.release())
	if !bytes.Equal(onlyFile(t, path), old) {
		t.Error("the old pak was changed")
	}
}

func TestReadOnlyFolder(t *testing.T) {
	wantError(t, cannotWrite("a/b.pak", &fs.PathError{Err: syscall.EROFS}), syscall.EROFS, "--pak")
	dats, path := world(t, 1), newPath(t)
	check(t, os.Chmod(filepath.Dir(path), 0o555))
	if os.WriteFile(path, nil, 0o644) == nil {
		t.Skip("skipped: this user may write to a read-only folder")
	}
	_, err := Bake(t.Context(), dats, path, Options{})
	wantError(t, err, fs.ErrPermission, "--pak")
}

func TestBakesTakeTurns(t *testing.T) {
	const clients = 3
	dats, path := world(t, 1), newPath(t)
	first, err := claim(t.Context(), path, nil)
	check(t, err)

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err = Bake(ctx, dats, path, Options{Waiting: cancel})
	wantError(t, err, context.Canceled, path)

	var waiting, finished sync.WaitGroup
	baked := make(chan bool, clients)
	for range clients {
		waiting.Add(1)
		finished.Go(func() {
			r, result, err := Open(t.Context(), dats, path, true, Options{Waiting: sync.OnceFunc(waiting.Done)})
			if err == nil {
				err = r.Close()
			}
			if err != nil {
				t.Error(err)
			}
			if result != nil {
				baked <- true
			}
		})
	}
	waiting.Wait()
	check(t, first.release())
	finished.Wait()
	onlyFile(t, path)
	if len(baked) != 1 {
		t.Errorf("%d clients baked", len(baked))
	}
}
