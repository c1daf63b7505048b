package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"acdream/actors/client"
	"acdream/actors/recording"
	"acdream/actors/runtime/remote"
	"acdream/content/output"
)

const remoteKind remote.Kind[Shared, Share] = "flood"

// WorkerJob lets a worker take shares of a flood. own names the Content of with.
func WorkerJob(with client.Options, own recording.Content) remote.Job {
	return remoteKind.Job(func(ctx context.Context, flood Shared, seeds remote.Seeds) (Share, error) {
		if err := own.CheckCoordinator(flood.Content); err != nil {
			return Share{}, err
		}
		return flood.Run(ctx, with, seeds.First, remote.MaxBytes-1<<20)
	})
}

// Spread is Run on workers, with one share for each. It saves the journals of those
// that fail in the current folder. named is the coordinator's content.
func Spread(ctx context.Context, options Options, named recording.Content, from remote.Machine, workers []remote.Address) (*Summary, error) {
	flood := options.Share(len(workers), named)
	order := remote.Order[Shared]{Machines: workers, Settings: flood, Seeds: remote.Seeds{First: flood.Plan.Seed, Count: flood.Shares}, PerShare: 1}
	total, began, done := &Summary{Seed: flood.Plan.Seed}, time.Now(), 0
	var failures error
	err := remoteKind.Spread(ctx, from, order, func(seeds remote.Seeds, share Share) {
		if share.Summary != nil {
			total.Add(share.Summary)
		}
		if share.Failure != "" {
			failures = errors.Join(failures, fmt.Errorf("seed %d: %s", seeds.First, share.Failure))
		}
		if path := JournalName(seeds.First); len(share.Journal) > 0 {
			total.Journal = cmp.Or(total.Journal, path)
			failures = errors.Join(failures, output.Journal.WriteBytes(path, share.Journal))
		}
		done++
		if options.Progress != nil {
			options.Progress(done, flood.Shares)
		}
	})
	err = errors.Join(err, failures)
	if total.Sent == 0 {
		return nil, err
	}
	total.Seconds = time.Since(began).Seconds()
	total.PerSecond = float64(total.Sent) / total.Seconds
	return total, err
}
