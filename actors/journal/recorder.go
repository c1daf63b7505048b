package journal

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"go.uber.org/zap"

	"acdream/actors/kernel"
)

// DefaultLimit is how many bytes the state folder's runs may take together, and its floods as many.
const DefaultLimit = 512 << 20

const (
	// flushEvery leaves a quarter of the second that a kill may lose to a slow disk.
	flushEvery = 750 * time.Millisecond
	// maxHeld is how many steps may wait to be encoded. Ordinary play has fewer between flushes.
	maxHeld = 256
	// maxBacklog is how much may wait for the disk, before it is compressed.
	maxBacklog = 32 << 20
	// endReserve keeps room within the limit for the chunk that says it was reached.
	endReserve = frameSize + 128
)

// Options says where a live run is recorded.
type Options struct {
	// Path names the journal. If it is empty the journal gets a new name in
	// Dir, whose oldest runs are deleted as it grows.
	Path string
	Dir  string // empty for DefaultDir
	// Flood puts the journal in the FloodDir of Dir.
	Flood bool
	// Limit is in bytes: for all runs in Dir together, or for the file at Path.
	// Zero means DefaultLimit for the first, and MaxBytes for the second.
	Limit int64
	Log   *zap.Logger // takes the one warning if recording stops; optional
	// Patient makes the actors wait for a disk that does not keep up. That suits a
	// stress test; a player would rather lose the recording than stand still.
	Patient bool
}

// Recorder records a live run. Actors only append to its memory; a goroutine of
// its own encodes, compresses and writes, in batches, since code that runs once
// a tick runs from cold caches. Whatever goes wrong stops the recording
// with one warning, and never the run.
type Recorder struct {
	path    string
	log     *zap.Logger
	began   time.Time
	patient bool
	stopped atomic.Bool // spares the digests once nothing is recorded
	wake    chan struct{}
	closing chan struct{}
	done    chan struct{}
	close   func() error

	mu     sync.Mutex
	steps  kernel.Step
	held   held
	reason error // why recording stopped

	encoding sync.Mutex // taken before mu
	encoder  encoder
	spare    held

	// These belong to the goroutine.
	file    io.WriteCloser
	framer  framer
	buffer  []byte
	written int64
	limit   int64
	grow    func(size int64) // told before the file grows to size
}

// held is what waits to be encoded.
type held struct {
	steps  []delivery
	faults []heldFault
}

type heldFault struct {
	step kernel.Step
	kernel.Fault
}

// Start opens a journal and writes its header, with the build and the time
// filled in. Close it after the host has stopped.
func Start(header Header, options Options) (*Recorder, error) {
	options.Log = cmp.Or(options.Log, zap.NewNop())
	header.Build, header.Started = ThisBuild(), time.Now().UTC().Truncate(time.Millisecond)
	to, err := openDestination(options, header.Started)
	if err != nil {
		return nil, fmt.Errorf("starting the journal: %w", err)
	}
	return start(header, to, options)
}

func start(header Header, to destination, options Options) (*Recorder, error) {
	r := &Recorder{
		log: options.Log, patient: options.Patient, began: time.Now(),
		path: to.path, file: to.file, limit: min(to.limit, MaxBytes), grow: to.grow,
		wake: make(chan struct{}, 1), closing: make(chan struct{}), done: make(chan struct{}),
	}
	data, err := r.framer.begin(header)
	if err != nil {
		return nil, errors.Join(err, to.file.Close())
	}
	r.close = sync.OnceValue(func() error {
		close(r.closing)
		<-r.done
		if err := r.file.Close(); err != nil {
			return fmt.Errorf("closing the journal: %w", err)
		}
		return nil
	})
	if r.write(data) {
		go r.run()
	} else {
		close(r.done)
	}
	return r, nil
}

// Path returns the journal's file name.
func (r *Recorder) Path() string { return r.path }

// Delivered implements host.Recorder.
func (r *Recorder) Delivered(in kernel.Envelope) kernel.Step {
	var d delivery
	if !r.stopped.Load() {
		d = r.hold(in)
	}
	r.mu.Lock()
	r.steps++
	step := r.steps
	if r.reason == nil {
		r.held.steps = append(r.held.steps, d)
	}
	full := len(r.held.steps)%maxHeld == 0 && r.reason == nil
	r.mu.Unlock()
	if full {
		r.makeRoom()
	}
	return step
}

// hold makes a step ready to wait. The steps before one that panics are good.
func (r *Recorder) hold(in kernel.Envelope) delivery {
	defer stopOnPanic(r.stop)
	return hold(in, time.Since(r.began))
}

// stopOnPanic is deferred wherever a message's own methods or fields are used.
func stopOnPanic(stop func(reason error)) {
	if cause := recover(); cause != nil {
		stop(fmt.Errorf("a step could not be recorded: %v", cause))
	}
}

// abandon stops the recording at a step that is lost. What follows that is of no use.
func (r *Recorder) abandon(reason error) {
	r.stop(reason)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.held = held{}
}

// makeRoom has an actor do the encoding when steps come thick and fast, so that
// they can never outrun it.
func (r *Recorder) makeRoom() {
	r.encoding.Lock()
	r.encodeHeld()
	backlog := r.encoder.closedBytes
	r.encoding.Unlock()
	switch {
	case backlog > maxBacklog && r.patient:
		select {
		case r.wake <- struct{}{}:
		case <-r.done:
		}
	case backlog > maxBacklog:
		r.stop(errors.New("the disk does not keep up"))
	case backlog > 0:
		select {
		case r.wake <- struct{}{}:
		default:
		}
	}
}

// Faulted implements host.Recorder.
func (r *Recorder) Faulted(step kernel.Step, fault kernel.Fault) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.reason == nil {
		r.held.faults = append(r.held.faults, heldFault{step, fault})
	}
}

// encodeHeld needs the encoding lock.
func (r *Recorder) encodeHeld() {
	defer stopOnPanic(r.abandon)
	r.mu.Lock()
	batch := r.held
	r.held = r.spare
	r.mu.Unlock()
	for _, f := range batch.faults {
		r.encoder.fault(f.step, f.Fault)
	}
	for _, d := range batch.steps {
		if err := r.encoder.deliver(d); err != nil {
			r.abandon(err)
			break
		}
	}
	clear(batch.steps)
	r.spare = held{batch.steps[:0], batch.faults[:0]}
}

// Stopped returns why the recording has stopped early, or nil.
func (r *Recorder) Stopped() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.reason
}

// Close writes what is left. A recording that stopped early has had its
// warning, and is no error here. Closing twice is safe.
func (r *Recorder) Close() error { return r.close() }

func (r *Recorder) stop(reason error) {
	r.mu.Lock()
	first := r.reason == nil
	if first {
		r.reason = reason
		r.stopped.Store(true)
	}
	r.mu.Unlock()
	if first {
		r.log.Warn("recording has stopped; the game goes on, and the journal replays up to here",
			zap.String("journal", r.path), zap.Error(reason))
	}
}

func (r *Recorder) run() {
	defer close(r.done)
	ticker := time.NewTicker(flushEvery)
	defer ticker.Stop()
	for last := false; !last; {
		select {
		case <-ticker.C:
		case <-r.wake:
		case <-r.closing:
			last = true
		}
		r.encoding.Lock()
		r.encodeHeld()
		chunks, reason := r.encoder.take(), r.Stopped()
		r.encoding.Unlock()
		for _, c := range chunks {
			before := r.framer
			if r.buffer = r.framer.append(r.buffer[:0], c); r.written+int64(len(r.buffer))+endReserve > r.limit {
				r.framer, reason = before, fmt.Errorf("it reached the size limit of %d bytes", r.limit)
				r.stop(reason)
				break
			}
			if !r.write(r.buffer) {
				return
			}
		}
		if reason != nil {
			r.write(r.framer.end(nil, reason.Error()))
			return
		}
	}
	r.write(r.framer.end(nil, ""))
}

// write adds whole chunks to the file in one call, which a kill seldom parts.
func (r *Recorder) write(data []byte) bool {
	r.written += int64(len(data))
	r.grow(r.written)
	_, err := r.file.Write(data)
	if err != nil {
		r.stop(err)
	}
	return err == nil
}
