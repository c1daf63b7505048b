package runner

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"acdream/actors/client"
	"acdream/actors/flood/internal/flooders"
	"acdream/actors/msg"
	"acdream/actors/recording"
	"acdream/actors/runtime/journal"
	"acdream/content/text"
)

// Shared is a flood that is cut into shares for other machines, as plain data.
// Each share is a flood of its own, with its own world, seed and actors, and
// with its part of the spawns and the faults.
type Shared struct {
	Shares    int
	Plan      flooders.Plan
	View      msg.Configure
	Teleports int
	Duration  time.Duration
	Clients   int
	Loss      float64
	Faults    int
	Content   recording.Content // the coordinator's
	Record    bool
}

// Share is how one share went.
type Share struct {
	Summary *Summary // nil if it did not come to its audit
	Failure string
	// Journal is that of a failure, which calls it by the name that JournalName gives.
	Journal []byte
}

// Share cuts a flood into at most that many shares. Their seeds count up from the plan's.
func (o Options) Share(shares int, content recording.Content) Shared {
	return Shared{
		Shares: min(shares, o.Plan.Spawns), Plan: o.Plan, View: o.Client.View, Teleports: o.Teleports,
		Duration: o.Duration, Clients: o.Clients, Loss: o.Loss, Faults: o.Faults, Content: content, Record: o.Record != nil,
	}
}

// JournalName returns the name for the journal of a share that has failed.
func JournalName(seed uint64) string { return fmt.Sprintf("flood-%d%s", seed, journal.Extension) }

// Run floods one share. Its error is the machine's: a failed flood is in the
// Share. A journal of more than maxJournal bytes is left out.
func (s Shared) Run(ctx context.Context, with client.Options, seed uint64, maxJournal int64) (share Share, err error) {
	n := seed - s.Plan.Seed
	if s.Shares < 1 || n >= uint64(s.Shares) {
		return share, fmt.Errorf("seed %d is none of the flood's %d shares", seed, s.Shares)
	}
	part := func(total int) int { return (total + s.Shares - 1 - int(n)) / s.Shares }
	o := Options{Plan: s.Plan, Client: with, Teleports: s.Teleports, Duration: s.Duration, Clients: s.Clients, Loss: s.Loss, Faults: part(s.Faults)}
	o.Plan.Seed, o.Plan.Spawns, o.Client.View = seed, part(s.Plan.Spawns), s.View
	dir, err := os.MkdirTemp("", "acdream-flood-")
	if err != nil {
		return share, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	if s.Record {
		o.Record = &Record{Content: s.Content, Path: filepath.Join(dir, JournalName(seed))}
	}
	var failure error
	share.Summary, failure = Run(ctx, o)
	if share.Summary != nil {
		share.Summary.Journal = ""
	}
	if failure != nil {
		share.Failure = failure.Error()
		err = share.attach(dir, JournalName(seed), maxJournal)
	}
	return share, err
}

// attach takes in the journal that the failure names, of the one or many in dir.
func (s *Share) attach(dir, name string, maxBytes int64) error {
	files, err := os.ReadDir(dir)
	for _, file := range files {
		path := filepath.Join(dir, file.Name())
		if !strings.Contains(s.Failure, text.Word(path)) {
			continue
		}
		s.Failure = strings.ReplaceAll(s.Failure, text.Word(path), text.Word(name))
		if info, err := file.Info(); err == nil && info.Size() > maxBytes {
			s.Failure += "\nThat journal is too large to send: flood here with this seed to get it."
			continue
		}
		s.Journal, err = os.ReadFile(path)
	}
	return err
}

// Add merges another share's summary into s. The counts add up, and of each
// measure the worst is kept. The rate is left to whoever has timed the whole.
func (s *Summary) Add(o *Summary) {
	s.Sent, s.Shown, s.Parked, s.Deleted = s.Sent+o.Sent, s.Shown+o.Shown, s.Parked+o.Parked, s.Deleted+o.Deleted
	s.Unseen, s.Lost, s.Duplicated = s.Unseen+o.Unseen, s.Lost+o.Lost, s.Duplicated+o.Duplicated
	s.Misplaced, s.Refused, s.Teleports, s.Clients = s.Misplaced+o.Misplaced, s.Refused+o.Refused, s.Teleports+o.Teleports, s.Clients+o.Clients
	s.Faults = Faults{s.Faults.Panics + o.Faults.Panics, s.Faults.ReadErrors + o.Faults.ReadErrors, s.Faults.Stalls + o.Faults.Stalls}
	for _, problem := range o.Problems {
		s.Note(problem)
	}
	s.LatencyP50Ms, s.LatencyP99Ms = max(s.LatencyP50Ms, o.LatencyP50Ms), max(s.LatencyP99Ms, o.LatencyP99Ms)
	s.LatencyMaxMs, s.PeakMemoryBytes = max(s.LatencyMaxMs, o.LatencyMaxMs), max(s.PeakMemoryBytes, o.PeakMemoryBytes)
	if o.DeepestMailbox > s.DeepestMailbox {
		s.DeepestMailbox, s.DeepestActor = o.DeepestMailbox, o.DeepestActor
	}
}
