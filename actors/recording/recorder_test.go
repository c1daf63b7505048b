package recording

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"acdream/actors/msg"
	"acdream/actors/runtime/journal"
	"acdream/actors/runtime/kernel"
	"acdream/content/output"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// noise is an input that does not compress.
func noise(size int) kernel.Envelope {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{byte(size), byte(size >> 8)}).Read(data)
	return kernel.Envelope{From: msg.Socket, To: msg.Session, Message: msg.Datagram{Data: data}}
}

func TestOldRunsMakeRoomButNothingElseIsDeleted(t *testing.T) {
	dir := t.TempDir()
	options := Options{Dir: dir, Limit: 100_000}
	run := func(size int) *Recorder {
		r, err := Start(Header{}, options)
		must(t, err)
		r.Delivered(noise(size))
		time.Sleep(2 * time.Millisecond) // names go by the millisecond
		return r
	}
	kept := []string{"bug" + journal.Extension, "run-20200101-000000.000-1" + journal.Extension}
	must(t, os.WriteFile(filepath.Join(dir, kept[0]), written(t, Header{}), 0o600))
	must(t, os.WriteFile(filepath.Join(dir, kept[1]), bytes.Repeat([]byte("notes"), 100_000), 0o600))
	inProgress := run(10)
	kept = append(kept, filepath.Base(inProgress.Path()), filepath.Base(inProgress.Path())+".lock")
	var newest string
	for i := range 6 {
		r := run(30_000)
		must(t, r.Close())
		if newest = r.Path(); i >= 3 {
			kept = append(kept, filepath.Base(newest))
		}
	}
	files, err := os.ReadDir(dir)
	must(t, err)
	var names []string
	for _, file := range files {
		names = append(names, file.Name())
	}
	if !slices.Equal(names, kept) {
		t.Errorf("the folder holds %q, want %q", names, kept)
	}
	if latest, err := Latest(dir); latest != newest {
		t.Errorf("the latest is %q, %v", latest, err)
	}
	must(t, inProgress.Close())
}

func TestOnlyAJournalIsReplaced(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "run")
	for range 2 {
		r, err := Start(Header{}, Options{Path: path})
		must(t, err)
		must(t, r.Close())
	}
	if j, err := Open(path); err != nil || j.Short != nil || j.Header.Build != journal.ThisBuild() || j.Header.Build.Executable == "" {
		t.Errorf("%+v, %v", j, err)
	}
	must(t, os.WriteFile(path, []byte("settle\n"), 0o600))
	_, err := Start(Header{}, Options{Path: path})
	if text, _ := os.ReadFile(path); !errors.Is(err, output.ErrOtherKind) || string(text) != "settle\n" {
		t.Errorf("the script is now %q; %v", text, err)
	}
}

func TestFloodsDeleteOnlyFloods(t *testing.T) {
	dir := t.TempDir()
	var paths []string
	for _, flood := range []bool{false, true, true, true} {
		r, err := Start(Header{}, Options{Dir: dir, Limit: 100_000, Flood: flood})
		must(t, err)
		r.Delivered(noise(60_000))
		must(t, r.Close())
		paths = append(paths, r.Path())
		time.Sleep(2 * time.Millisecond) // names go by the millisecond
	}
	for i, want := range []bool{true, false, false, true} {
		if _, err := os.Stat(paths[i]); (err == nil) != want {
			t.Errorf("journal %d: %v, and it should be there: %v", i, err, want)
		}
	}
	if latest, err := Latest(dir); latest != paths[3] {
		t.Errorf("the latest is %q, %v", latest, err)
	}
}

func TestASecondRunMayNotTakeAJournalInProgress(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	first, err := Start(Header{Header: journal.Header{Seed: 1}}, Options{Path: "run"})
	must(t, err)
	if _, err := Start(Header{}, Options{Path: filepath.Join(dir, "run")}); !errors.Is(err, output.ErrInUse) {
		t.Errorf("the second run got %v", err)
	}
	must(t, first.Close())
	if j, err := Open("run"); err != nil || j.Short != nil || j.Header.Seed != 1 {
		t.Errorf("%+v, %v", j, err)
	}
}

func TestTheStateFolderFollowsXDG(t *testing.T) {
	state := t.TempDir()
	t.Setenv("XDG_STATE_HOME", state)
	if dir, err := DefaultDir(); dir != filepath.Join(state, "acdream", "journals") {
		t.Errorf("%q, %v", dir, err)
	}
}

func TestDifferencesNameOtherDATsAndAnotherBuild(t *testing.T) {
	h := Header{Header: journal.Header{Build: journal.ThisBuild()}, Content: Content{DatDir: "here", Fingerprint: 1}}
	if found := h.Differences(journal.ThisBuild(), Content{DatDir: "a copy", Fingerprint: 1}); found != nil {
		t.Error(found)
	}
	found := fmt.Sprint(h.Differences(journal.Build{}, Content{Fingerprint: 2}))
	if !strings.Contains(found, "other DATs") || !strings.Contains(found, "another build") {
		t.Error(found)
	}
}
