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

// DefaultLimit is how many bytes the state folder's journals may take together.
const DefaultLimit = 512 << 20

const (
	// flushEvery leaves half of the second that a kill may lose to a slow disk.
	flushEvery = 500 * time.Millisecond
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
	// Limit is in bytes: for all runs in Dir together, or for the file at Path.
	// Zero means DefaultLimit for the first, and MaxBytes for the second.
	Limit int64
	Log   *zap.Logger // takes the one warning if recording stops; optional
	// Patient makes the actors wait for a disk that does not keep up. That suits a
	// stress test; a player would rather lose the recording than stand still.
	Patient bool
}

// Recorder records a live run. Actors only append to its memory; a goroutine of
// its own compresses and writes. Whatever goes wrong stops the recording with
// one warning, and never the run.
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

	mu      sync.Mutex
	taken   sync.Cond // signalled when the backlog has been taken, or recording has stopped
	steps   kernel.Step
	encoder encoder
	reason  error // why recording stopped

	// These belong to the goroutine.
	file    io.WriteCloser
	framer  framer
	buffer  []byte
	written int64
	limit   int64
	grow    func(size int64) // told before the file grows to size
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
	r, err := start(header, to, options.Log)
	if err == nil {
		r.patient = options.Patient
	}
	return r, err
}

func start(header Header, to destination, log *zap.Logger) (*Recorder, error) {
	r := &Recorder{
		path: to.path, log: log, began: time.Now(), file: to.file, limit: min(to.limit, MaxBytes), grow: to.grow,
		wake: make(chan struct{}, 1), closing: make(chan struct{}), done: make(chan struct{}),
	}
	r.taken.L = &r.mu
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
	var e Entry
	if !r.stopped.Load() {
		var err error
		if e, err = prepare(in); err != nil {
			r.stop(err)
		}
		e.Wall = time.Since(r.began)
	}
	r.mu.Lock()
	for r.patient && r.reason == nil && r.encoder.closedBytes > maxBacklog {
		r.taken.Wait()
	}
	r.steps++
	step := r.steps
	if r.reason == nil {
		r.encoder.step(&e)
	}
	backlog := r.encoder.closedBytes
	r.mu.Unlock()
	if backlog > maxBacklog && !r.patient {
		r.stop(errors.New("the disk does not keep up"))
	} else if backlog > 0 {
		select {
		case r.wake <- struct{}{}:
		default:
		}
	}
	return step
}

// Faulted implements host.Recorder.
func (r *Recorder) Faulted(step kernel.Step, fault kernel.Fault) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.reason == nil {
		r.encoder.fault(step, fault)
	}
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
		r.taken.Broadcast()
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
		r.mu.Lock()
		chunks, reason := r.encoder.take(), r.reason
		r.taken.Broadcast()
		r.mu.Unlock()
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
