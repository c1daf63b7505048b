package recording

import (
	"cmp"
	"errors"
	"fmt"
	"sync"
	"time"

	"go.uber.org/zap"

	"acdream/actors/msg"
	"acdream/actors/runtime/journal"
	"acdream/actors/runtime/kernel"
)

// DefaultLimit is how many bytes the state folder's runs may take together, and its floods as many.
const DefaultLimit = 512 << 20

// Options says where a live run is recorded.
type Options struct {
	// Path names the journal. If it is empty the journal gets a new name in
	// Dir, whose oldest runs are deleted as it grows.
	Path string
	Dir  string // empty for DefaultDir
	// Flood puts the journal in the FloodDir of Dir.
	Flood bool
	// Limit is in bytes: for all runs in Dir together, or for the file at Path.
	// Zero means DefaultLimit for the first, and journal.MaxBytes for the second.
	Limit int64
	// Log and Patient are as in journal.Options.
	Log     *zap.Logger
	Patient bool
}

// Recorder records a live run in a file.
type Recorder struct {
	*journal.Recorder
	path  string
	close func() error
}

// Start opens a journal and writes its header, with the build and the time
// filled in. Close it after the host has stopped.
func Start(header Header, options Options) (*Recorder, error) {
	options.Log = cmp.Or(options.Log, zap.NewNop())
	header.Build, header.Started = journal.ThisBuild(), time.Now().UTC().Truncate(time.Millisecond)
	to, err := openDestination(options, header.Started)
	if err != nil {
		return nil, fmt.Errorf("starting the journal: %w", err)
	}
	recorder, err := journal.NewRecorder(to.file, msg.Vocabulary, header, journal.Options{
		Limit: to.limit, Log: options.Log.With(zap.String("journal", to.path)), Patient: options.Patient, Frequent: everyTick,
	})
	if err != nil {
		return nil, errors.Join(err, to.file.Close())
	}
	return &Recorder{recorder, to.path, sync.OnceValue(func() error {
		// A recording that stopped early has had its warning, and must not fail the game.
		_ = recorder.Close()
		if err := to.file.Close(); err != nil {
			return fmt.Errorf("closing the journal: %w", err)
		}
		return nil
	})}, nil
}

// everyTick reports whether m is one of those that World sends at each tick.
// Their digests are most of what ordinary play costs to record.
func everyTick(m kernel.Message) bool {
	switch m.(type) {
	case msg.Draw, msg.Ticked:
		return true
	}
	return false
}

// Path returns the journal's file name.
func (r *Recorder) Path() string { return r.path }

// Close writes what is left, and closes the file. Closing twice is safe.
func (r *Recorder) Close() error { return r.close() }
