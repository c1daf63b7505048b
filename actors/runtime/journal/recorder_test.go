package journal

import (
	"errors"
	"fmt"
	"math/rand/v2"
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

	"acdream/actors/runtime/kernel"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// noise is an input that does not compress.
func noise(size int) kernel.Envelope {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{byte(size), byte(size >> 8)}).Read(data)
	return kernel.Envelope{From: socket, To: porter, Message: datagram{Data: data}}
}

// disk is a file that fills up, or hangs while it is locked.
type disk struct {
	sync.Mutex
	data []byte
	room int
}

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
	r, err := NewRecorder(d, vocabulary, Header{}, Options{Limit: limit, Log: zap.New(core)})
	must(t, err)
	return r, logs
}

func (d *disk) journal(t *testing.T) *Journal {
	d.Lock()
	defer d.Unlock()
	j, err := FromBytes("disk", slices.Clone(d.data), vocabulary)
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
				given[n][i] = r.Delivered(kernel.Envelope{From: clerk + kernel.Address(n), To: boss, Seq: uint64(i), Message: idle{}})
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
		if e.Step != given[e.From-clerk][e.Seq] || (e.Fault == failedRead) != (e.Seq%100 == 0) {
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

// volatileDisk keeps through a power cut only what has been synced.
type volatileDisk struct {
	*disk
	kept *disk
}

func (d volatileDisk) Sync() error {
	d.Lock()
	defer d.Unlock()
	d.kept.Lock()
	defer d.kept.Unlock()
	d.kept.data = slices.Clone(d.data)
	return nil
}

func TestAPowerCutLosesUnderSixSeconds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := volatileDisk{&disk{room: 1 << 20}, &disk{}}
		r, err := NewRecorder(d, vocabulary, Header{}, Options{})
		must(t, err)
		for i := range kernel.Step(3) {
			r.Delivered(noise(10))
			time.Sleep(syncEvery + flushEvery + time.Millisecond)
			if j := d.kept.journal(t); j.Steps != i+1 {
				t.Errorf("%d of %d steps are safe", j.Steps, i+1)
			}
		}
		if must(t, r.Close()); d.kept.journal(t).Short != nil {
			t.Error("the end is not safe")
		}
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
			err := r.Close()
			j := d.journal(t)
			if len(entries(t, j)) != 4 || j.Bytes > 5000 || logs.Len() != 1 || err == nil ||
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
	big := kernel.Envelope{From: socket, To: porter, Message: datagram{Data: make([]byte, maxBacklog/maxHeld/2)}}
	const steps = 7 * maxHeld
	for range steps {
		r.Delivered(big)
	}
	d.Unlock()
	err := r.Close()
	if j := d.journal(t); err == nil || j.Steps == 0 || j.Steps == steps || logs.Len() != 1 || !errors.Is(j.Short, ErrCut) {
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
		r, err := NewRecorder(d, vocabulary, Header{}, Options{Patient: true})
		must(t, err)
		began, big := time.Now(), kernel.Envelope{From: socket, To: porter, Message: datagram{Data: make([]byte, maxBacklog/maxHeld/2)}}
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

type unsummable struct{}

func (unsummable) About() kernel.Subject { panic("planted") }

func TestAPanicStopsOnlyTheRecording(t *testing.T) {
	d := &disk{room: 1 << 20}
	r, logs := d.record(t, MaxBytes)
	r.Delivered(noise(10))
	for range 2 * maxHeld {
		r.Delivered(kernel.Envelope{From: helper, To: boss, Cause: 1, Message: unsummable{}})
	}
	err := r.Close()
	if j := d.journal(t); j.Steps != 1 || logs.Len() != 1 || !strings.Contains(fmt.Sprint(err), "planted") {
		t.Errorf("%d steps, %d warnings, stopped by %v", j.Steps, logs.Len(), err)
	}
}
