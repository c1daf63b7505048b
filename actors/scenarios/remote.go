package scenarios

import (
	"context"
	"os"

	"acdream/actors/runtime/kernel"

	"acdream/actors/recording"
	"acdream/actors/roles"
	"acdream/actors/runtime/explore"
	"acdream/actors/runtime/remote"
)

// remoteSettings is what a worker needs beside its seeds.
type remoteSettings struct {
	Named    recording.Content
	From     []byte // a journal, or nothing
	Faithful uint64
	Start    kernel.Step
}

const remoteKind remote.Kind[remoteSettings, explore.Result] = "explore"

// WorkerJob lets a worker take shares of an exploration. own names content.
func WorkerJob(content *roles.Content, own recording.Content) remote.Job {
	return remoteKind.Job(func(ctx context.Context, s remoteSettings, seeds remote.Seeds) (_ explore.Result, err error) {
		if err := own.CheckCoordinator(s.Named); err != nil {
			return explore.Result{}, err
		}
		config := Config{Content: content, Named: s.Named, Faithful: s.Faithful, Start: s.Start}
		if len(s.From) > 0 {
			if config.From, err = recording.FromBytes("the coordinator's journal", s.From); err != nil {
				return explore.Result{}, err
			}
		}
		return Run(ctx, config, seeds.First, seeds.Count, nil)
	})
}

// Spread is Run on workers. It has no use for config's Content, Alter and Store, and From must be a file's.
func Spread(ctx context.Context, config Config, seeds remote.Seeds, from remote.Machine, workers []remote.Address, progress func(done int)) (total explore.Result, err error) {
	const sharesEach = 4 // so that a faster machine takes more
	order := remote.Order[remoteSettings]{
		Machines: workers, Settings: remoteSettings{Named: config.Named, Faithful: config.Faithful, Start: config.Start},
		Seeds: seeds, PerShare: seeds.Count / (sharesEach * len(workers)),
	}
	if config.From != nil {
		if order.Settings.From, err = os.ReadFile(config.From.Name); err != nil {
			return total, err
		}
	}
	err = remoteKind.Spread(ctx, from, order, func(_ remote.Seeds, share explore.Result) {
		total.Add(share)
		progress(total.Schedules)
	})
	return total, err
}
