package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"
	"go.uber.org/zap"

	"acdream/actors/flood/runner"
	"acdream/actors/recording"
	"acdream/actors/roles"
	"acdream/actors/runtime/remote"
	"acdream/content/output"
)

const floodKind remote.Kind[runner.Shared, runner.Share] = "flood"

func floodJob(cmd *cobra.Command, g *globals, content *roles.Content, own recording.Content) remote.Job {
	return floodKind.Job(func(ctx context.Context, flood runner.Shared, seeds remote.Seeds) (runner.Share, error) {
		if err := checkDATs(own, flood.Content); err != nil {
			return runner.Share{}, err
		}
		options := clientOptions(cmd, g)
		if options.Content = content; !g.verbose {
			options.Log = zap.NewNop() // what is fatal goes back in the share
		}
		return flood.Run(ctx, options, seeds.First, remote.MaxBytes-1<<20)
	})
}

// spread floods on the workers, one share each, and saves the journals of those that fail.
func (f *floodFlags) spread(cmd *cobra.Command, g *globals, options runner.Options) (*runner.Summary, error) {
	named, err := describeContent(g, options.Client.Content)
	if err != nil {
		return nil, err
	}
	flood := options.Share(len(f.workers), named)
	order := remote.Order[runner.Shared]{Machines: f.workers, Settings: flood, Seeds: remote.Seeds{First: flood.Plan.Seed, Count: flood.Shares}, PerShare: 1}
	total, began, done := &runner.Summary{Seed: flood.Plan.Seed}, time.Now(), 0
	var failures error
	err = floodKind.Spread(cmd.Context(), f.machine(cmd, g), order, func(seeds remote.Seeds, share runner.Share) {
		if share.Summary != nil {
			total.Add(share.Summary)
		}
		if share.Failure != "" {
			failures = errors.Join(failures, fmt.Errorf("seed %d: %s", seeds.First, share.Failure))
		}
		if path := runner.JournalName(seeds.First); len(share.Journal) > 0 {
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
