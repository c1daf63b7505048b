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

	"acdream/actors/runtime/digest"
	"acdream/actors/runtime/kernel"
)

const (
	// flushEvery leaves a quarter of the second that a kill may lose to a slow disk.
	flushEvery = 750 * time.Millisecond
	// syncEvery bounds what a power cut loses.
	syncEvery = 5 * time.Second
	// maxHeld is how many steps may wait to be encoded. Ordinary play has fewer between flushes.
	maxHeld = 256
	// maxBacklog is how much may wait for the disk, before it is compressed.
	maxBacklog = 32 << 20
	// endReserve keeps room within the limit for the chunk that says it was reached.
	endReserve = frameSize + 128
)

// Options tunes a Recorder. The zero Options will do.
type Options struct {
	Limit int64       // in bytes; zero means MaxBytes
	Log   *zap.Logger // takes the one warning if recording stops
	// Patient makes the actors wait for a disk that does not keep up. That suits a
	// test; someone at a screen would rather lose the recording than stand still.
	Patient bool
	// Frequent picks out the messages whose digests are taken later, in batches. That is
	// cheaper for one that is sent at every tick. Any other's is taken by its receiver.
	Frequent func(kernel.Message) bool
}

// Recorder records a live run. Actors only append to its memory; a goroutine of
// its own encodes, compresses and writes, in batches, since code that runs once
// a tick runs from cold caches. Whatever goes wrong stops the recording
// with one warning, and never the run.
type Recorder struct {
	options   Options
	began     time.Time
	stopped   atomic.Bool // spares the digests once nothing is recorded
	wake      chan struct{}
	closing   chan struct{}
	done      chan struct{}
	closeOnce sync.Once
	syncing   sync.WaitGroup

	mu     sync.Mutex
	steps  kernel.Step
	held   held
	reason error // why recording stopped

	encoding sync.Mutex // taken before mu
	encoder  encoder
	spare    held

	// These belong to the goroutine.
	out     io.Writer
	framer  framer
	buffer  []byte
	written int64
}

// held is what waits to be encoded.
type held struct {
	steps   []delivery
	faults  []heldFault
	timings []heldTiming
}

type heldTiming struct {
	step kernel.Step
	kernel.Timing
}

type heldFault struct {
	step kernel.Step
	kernel.Fault
}

// NewRecorder starts a journal, and writes its header. Close it after the host has stopped.
// If out has a Sync method, that is called every few seconds.
func NewRecorder(out io.Writer, vocabulary kernel.Vocabulary, header ProgramHeader, options Options) (*Recorder, error) {
	options.Log, options.Limit = cmp.Or(options.Log, zap.NewNop()), min(cmp.Or(options.Limit, MaxBytes), MaxBytes)
	r := &Recorder{
		options: options, began: time.Now(), out: out, encoder: newEncoder(vocabulary),
		wake: make(chan struct{}, 1), closing: make(chan struct{}), done: make(chan struct{}),
	}
	data, err := r.framer.begin(header)
	if err != nil {
		return nil, err
	}
	// A test's journal can be made again, so it is not worth the disk's time.
	if file, ok := out.(syncer); ok && !options.Patient {
		r.syncing.Go(func() { r.keepSynced(file) })
	}
	written := r.write(data)
	if written {
		go r.run()
	} else {
		close(r.done)
	}
	return r, nil
}

// Delivered implements kernel.Recorder.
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
	d := delivery{Envelope: in, wall: time.Since(r.began)}
	if frequent := r.options.Frequent; !in.From.IsEdge() && (frequent == nil || !frequent(in.Message)) {
		d.digest, d.digested = digest.Of(in.Message), true
	}
	return d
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
	case backlog > maxBacklog && r.options.Patient:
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

// Faulted implements kernel.Recorder.
func (r *Recorder) Faulted(step kernel.Step, fault kernel.Fault) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.reason == nil {
		r.held.faults = append(r.held.faults, heldFault{step, fault})
	}
}

// Timed implements kernel.Timer.
func (r *Recorder) Timed(step kernel.Step, timing kernel.Timing) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.reason == nil {
		r.held.timings = append(r.held.timings, heldTiming{step, timing})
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
	for _, t := range batch.timings {
		r.encoder.timing(t.step, t.Timing)
	}
	clear(batch.steps)
	r.spare = held{batch.steps[:0], batch.faults[:0], batch.timings[:0]}
}

// Stopped returns why the recording has stopped early, or nil.
func (r *Recorder) Stopped() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.reason
}

// Close writes what is left, and returns why the recording stopped early, if it did.
// It does not close what the journal is written to. Closing twice is safe.
func (r *Recorder) Close() error {
	r.closeOnce.Do(func() { close(r.closing) })
	<-r.done
	r.syncing.Wait()
	return r.Stopped()
}

func (r *Recorder) stop(reason error) {
	r.mu.Lock()
	first := r.reason == nil
	if first {
		r.reason = reason
		r.stopped.Store(true)
	}
	r.mu.Unlock()
	if first {
		r.options.Log.Warn("recording has stopped; the run goes on, and the journal replays up to here", zap.Error(reason))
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
			r.buffer = r.framer.append(r.buffer[:0], c)
			if r.written+int64(len(r.buffer))+endReserve > r.options.Limit {
				r.framer, reason = before, fmt.Errorf("it reached the size limit of %d bytes", r.options.Limit)
				r.stop(reason)
				break
			}
			written := r.write(r.buffer)
			if !written {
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

type syncer interface{ Sync() error }

// keepSynced has a goroutine of its own, so that a slow disk holds up no write.
func (r *Recorder) keepSynced(file syncer) {
	ticker := time.NewTicker(syncEvery)
	defer ticker.Stop()
	for last := false; !last; {
		select {
		case <-ticker.C:
		case <-r.done:
			last = true
		}
		if err := file.Sync(); err != nil {
			r.stop(err)
			return
		}
	}
}

// write adds whole chunks to the file in one call, which a kill seldom parts.
func (r *Recorder) write(data []byte) bool {
	r.written += int64(len(data))
	_, err := r.out.Write(data)
	if err != nil {
		r.stop(err)
	}
	return err == nil
}
