package swarm

import (
	"context"
	"errors"
	"fmt"

	"acdream/actors/client"
	"acdream/actors/recording"
	"acdream/actors/runtime/remote"
	"acdream/actors/startup"
	"acdream/net/server"
	"acdream/net/udp"
)

// MaxCount is as many connections as the built-in server takes.
const MaxCount = 1024

// Play is Run, on a built-in server of its own if the plan names none.
func Play(ctx context.Context, plan Plan, content *startup.Content, with client.Options) (_ Summary, err error) {
	if plan.Count < 1 || plan.Count > MaxCount {
		return Summary{}, fmt.Errorf("one process runs from 1 to %d bots", MaxCount)
	}
	with.Content = content.Actors
	if plan.Server.Host == "" {
		config, err := startup.ServerConfig(content.Location, content.DATs, nil)
		for n := range plan.Count {
			config.Characterless = append(config.Characterless, plan.Account(plan.First+n))
		}
		if err != nil {
			return Summary{}, err
		}
		own, err := server.Start(context.WithoutCancel(ctx), config, udp.Address{}, udp.Faults{})
		if err != nil {
			return Summary{}, err
		}
		plan.Server = own.Address()
		summary := Run(ctx, plan, with)
		return summary, own.Close()
	}
	return Run(ctx, plan, with), nil
}

// Shared is a plan that is cut into shares for other machines.
type Shared struct {
	Plan    Plan
	Shares  int
	Content recording.Content // the coordinator's
}

const remoteKind remote.Kind[Shared, Summary] = "bots"

// WorkerJob lets a worker take shares of a swarm. own names its content.
func WorkerJob(content *startup.Content, with client.Options, own recording.Content) remote.Job {
	return remoteKind.Job(func(ctx context.Context, s Shared, seeds remote.Seeds) (Summary, error) {
		if err := own.CheckCoordinator(s.Content); err != nil {
			return Summary{}, err
		}
		if s.Shares < 1 || seeds.First >= uint64(s.Shares) {
			return Summary{}, errors.New("that is none of the swarm's shares")
		}
		n, plan := int(seeds.First), s.Plan
		from, to := plan.Count*n/s.Shares, plan.Count*(n+1)/s.Shares
		plan.First, plan.Count = plan.First+from, to-from
		return Play(ctx, plan, content, with)
	})
}

// Spread is Play on workers, with one share for each.
func Spread(ctx context.Context, plan Plan, named recording.Content, from remote.Machine, workers []remote.Address) (total Summary, err error) {
	shares := min(len(workers), plan.Count)
	order := remote.Order[Shared]{Machines: workers, Settings: Shared{plan, shares, named}, Seeds: remote.Seeds{Count: shares}, PerShare: 1}
	err = remoteKind.Spread(ctx, from, order, func(_ remote.Seeds, share Summary) { total.Add(share) })
	return total, err
}
