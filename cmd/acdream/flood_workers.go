package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"
	"go.uber.org/zap"

	"acdream/actors/cast"
	"acdream/actors/stress"
	"acdream/actors/worker"
	"acdream/content/output"
)

const floodKind worker.Kind[stress.Shared, stress.Share] = "flood"

func floodJob(cmd *cobra.Command, g *globals, content *cast.Content) worker.Job {
	return floodKind.Job(func(ctx context.Context, flood stress.Shared, seeds worker.Seeds) (stress.Share, error) {
		options := clientOptions(cmd, g)
		if options.Content = content; !g.verbose {
			options.Log = zap.NewNop() // what is fatal goes back in the share
		}
		return flood.Run(ctx, options, seeds.First, worker.MaxBytes-1<<20)
	})
}

// spread floods on the workers, one share each, and saves the journals of those that fail.
func (f *floodFlags) spread(cmd *cobra.Command, g *globals, options stress.Options) (*stress.Summary, error) {
	named, err := describeContent(g, options.Client.Content)
	if err != nil {
		return nil, err
	}
	flood := options.Share(len(f.workers))
	order := worker.Order[stress.Shared]{Workers: f.workers, Settings: flood, Seeds: worker.Seeds{First: flood.Plan.Seed, Count: flood.Shares}, PerShare: 1}
	total, began, done := &stress.Summary{Seed: flood.Plan.Seed}, time.Now(), 0
	var failures error
	err = floodKind.Spread(cmd.Context(), f.machine(cmd, g, named), order, func(seeds worker.Seeds, share stress.Share) {
		if share.Summary != nil {
			total.Add(share.Summary)
		}
		if share.Failure != "" {
			failures = errors.Join(failures, fmt.Errorf("seed %d: %s", seeds.First, share.Failure))
		}
		if path := stress.JournalName(seeds.First); len(share.Journal) > 0 {
			total.Journal, failures = cmp.Or(total.Journal, path), errors.Join(failures, output.Journal.WriteBytes(path, share.Journal))
		}
		done++
		options.Progress(done, flood.Shares)
	})
	if err = errors.Join(err, failures); total.Sent == 0 {
		return nil, err
	}
	total.Seconds = time.Since(began).Seconds()
	total.PerSecond = float64(total.Sent) / total.Seconds
	return total, err
}
