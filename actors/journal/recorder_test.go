package journal

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"
	"go.uber.org/zap"
	"go.uber.org/zap/zaptest/observer"

	"acdream/actors/kernel"
	"acdream/actors/msg"
	"acdream/content/output"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// noise is an input that does not compress.
func noise(size int) kernel.Envelope {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{byte(size), byte(size >> 8)}).Read(data)
	return kernel.Envelope{From: msg.Socket, To: msg.Session, Message: msg.Datagram{Data: data}}
}

// disk is a file that fills up, or hangs while it is locked.
type disk struct {
	sync.Mutex
	data []byte
	room int
}

func (d *disk) Close() error { return nil }

func (d *disk) Write(data []byte) (int, error) {
	d.Lock()
	defer d.Unlock()
	n := min(len(data), d.room-len(d.data))
	if d.data = append(d.data, data[:n]...); n < len(data) {
		return n, syscall.ENOSPC
	}
	return n, nil
}

func (d *disk) record(t *testing.T, limit int64) (*Recorder, *observer.ObservedLogs) {
	core, logs := observer.New(zap.WarnLevel)
	r, err := start(Header{}, destination{"disk", d, limit, func(int64) {}}, Options{Log: zap.New(core)})
	must(t, err)
	return r, logs
}

func (d *disk) journal(t *testing.T) *Journal {
	d.Lock()
	defer d.Unlock()
	j, err := FromBytes("disk", slices.Clone(d.data))
	must(t, err)
	return j
}

func TestStepsFromManyGoroutinesAreStoredInTheOrderOfTheirNumbers(t *testing.T) {
	d := &disk{room: MaxBytes - 1}
	r, logs := d.record(t, MaxBytes)
	var given [8][5000]kernel.Step
	var senders sync.WaitGroup
	for n := range given {
		senders.Go(func() {
			for i := range given[n] {
				given[n][i] = r.Delivered(kernel.Envelope{From: msg.Guest(n), To: msg.World, Seq: uint64(i), Message: msg.Idle{}})
				if i%100 == 0 {
					r.Faulted(given[n][i], failedRead)
				}
			}
		})
	}
	senders.Wait()
	must(t, errors.Join(r.Close(), r.Close()))
	j := d.journal(t)
	if j.Short != nil || j.Steps != 40000 || logs.Len() > 0 {
		t.Fatalf("%d steps, %v, %v", j.Steps, j.Short, logs.All())
	}
	for _, e := range entries(t, j) {
		if e.Step != given[e.From-msg.Guest(0)][e.Seq] || (e.Fault == failedRead) != (e.Seq%100 == 0) {
			t.Fatalf("step %d is %v", e.Step, e)
		}
	}
}

func TestAStepIsOnDiskWithinASecond(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := &disk{room: 1 << 20}
		r, _ := d.record(t, MaxBytes)
		for range 5 {
			step := r.Delivered(noise(10))
			time.Sleep(time.Second - time.Millisecond)
			if j := d.journal(t); j.Steps != step || !errors.Is(j.Short, ErrCut) {
				t.Errorf("%d of %d steps; %v", j.Steps, step, j.Short)
			}
		}
		must(t, r.Close())
	})
}

func TestAFullDiskOrTheLimitStopsRecordingWithOneWarning(t *testing.T) {
	for want, sizes := range map[string][2]int{"disk was full": {5000, 1 << 20}, "size limit": {1 << 20, 5000}} {
		synctest.Test(t, func(t *testing.T) {
			d := &disk{room: sizes[0]}
			r, logs := d.record(t, int64(sizes[1]))
			for i := range kernel.Step(20) {
				if step := r.Delivered(noise(1000)); step != i+1 {
					t.Errorf("step %d is numbered %d", i+1, step)
				}
				time.Sleep(time.Second)
			}
			must(t, r.Close())
			j := d.journal(t)
			if len(entries(t, j)) != 4 || j.Bytes > 5000 || logs.Len() != 1 || r.Stopped() == nil ||
				!errors.Is(j.Short, ErrCut) || !strings.Contains(j.Short.Error(), want) {
				t.Errorf("%d steps in %d bytes; %v; %v", j.Steps, j.Bytes, j.Short, logs.All())
			}
		})
	}
}

func TestAHungDiskCostsBoundedMemoryAndNeverBlocksAnActor(t *testing.T) {
	d := &disk{room: MaxBytes - 1}
	r, logs := d.record(t, MaxBytes)
	d.Lock()
	big := kernel.Envelope{From: msg.Socket, To: msg.Session, Message: msg.Datagram{Data: make([]byte, maxBacklog/maxHeld/2)}}
	const steps = 7 * maxHeld
	for range steps {
		r.Delivered(big)
	}
	d.Unlock()
	must(t, r.Close())
	if j := d.journal(t); j.Steps == 0 || j.Steps == steps || logs.Len() != 1 || !errors.Is(j.Short, ErrCut) {
		t.Errorf("%d steps; %v; %v", j.Steps, j.Short, logs.All())
	}
}

// slowDisk takes a second for each write.
type slowDisk struct{ *disk }

func (d slowDisk) Write(data []byte) (int, error) {
	time.Sleep(time.Second)
	return d.disk.Write(data)
}

func TestAPatientRecorderWaitsForTheDisk(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := slowDisk{&disk{room: MaxBytes - 1}}
		r, err := start(Header{}, destination{"disk", d, MaxBytes, func(int64) {}}, Options{Log: zap.NewNop(), Patient: true})
		must(t, err)
		began, big := time.Now(), kernel.Envelope{From: msg.Socket, To: msg.Session, Message: msg.Datagram{Data: make([]byte, maxBacklog/maxHeld/2)}}
		for range 6 * maxHeld {
			r.Delivered(big)
		}
		waited := time.Since(began)
		must(t, r.Close())
		if j := d.journal(t); j.Steps != 6*maxHeld || j.Short != nil || waited == 0 {
			t.Errorf("%d steps after waiting %v; %v", j.Steps, waited, j.Short)
		}
	})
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
	kept := []string{"bug" + Extension, "run-20200101-000000.000-1" + Extension}
	must(t, os.WriteFile(filepath.Join(dir, kept[0]), sample(t), 0o600))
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
	if j, err := Open(path); err != nil || j.Short != nil || j.Header.Build != ThisBuild() || j.Header.Build.Executable == "" {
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
	first, err := Start(Header{Seed: 1}, Options{Path: "run"})
	must(t, err)
	if _, err := Start(Header{Seed: 2}, Options{Path: filepath.Join(dir, "run")}); !errors.Is(err, output.ErrInUse) {
		t.Errorf("the second run got %v", err)
	}
	must(t, first.Close())
	if j, err := Open("run"); err != nil || j.Short != nil || j.Header.Seed != 1 {
		t.Errorf("%+v, %v", j, err)
	}
}

type unsummable struct{ msg.Idle }

func (unsummable) About() msg.Subject { panic("planted") }

func TestAPanicStopsOnlyTheRecording(t *testing.T) {
	d := &disk{room: 1 << 20}
	r, logs := d.record(t, MaxBytes)
	r.Delivered(noise(10))
	for range 2 * maxHeld {
		r.Delivered(kernel.Envelope{From: msg.Streamer, To: msg.World, Cause: 1, Message: unsummable{}})
	}
	must(t, r.Close())
	if j := d.journal(t); j.Steps != 1 || logs.Len() != 1 || !strings.Contains(fmt.Sprint(r.Stopped()), "planted") {
		t.Errorf("%d steps, %d warnings, stopped by %v", j.Steps, logs.Len(), r.Stopped())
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
	h := Header{Build: ThisBuild(), Content: Content{DatDir: "here", Fingerprint: 1}}
	if found := h.Differences(ThisBuild(), Content{DatDir: "a copy", Fingerprint: 1}); found != nil {
		t.Error(found)
	}
	found := fmt.Sprint(h.Differences(Build{}, Content{Fingerprint: 2}))
	if !strings.Contains(found, "other DATs") || !strings.Contains(found, "another build") {
		t.Error(found)
	}
}
