package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	mathrand "math/rand/v2"
	"os"
	"runtime/debug"
	"slices"
	"time"

	"github.com/spf13/cobra"
	"go.uber.org/zap"

	"acdream/actors/bot/lua"
	"acdream/actors/bot/swarm"
	"acdream/actors/startup"
	"acdream/content/text"
)

type botsFlags struct {
	accountFlags
	spreadFlags
	plan swarm.Plan
	bot  string
	bake bool
}

func botsCommand(g *globals) *cobra.Command {
	f := &botsFlags{}
	cmd := &cobra.Command{
		Use:   "bots",
		Short: "Load a server with many clients, each played by a bot",
		Long: `Run whole clients in one process, on the built-in server unless --server names another.
Aim it only at a server that you run. The accounts are --account with a number, and share one password.`,
		Example: `  acdream bots --count 20 --duration 1m
  acdream bots --count 50 --bot mine.lua --server 127.0.0.1:9000 --account load`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := f.read(cmd); err != nil {
				return err
			}
			return withContent(cmd, g, f.bake, func(content *startup.Content) error { return f.run(cmd, g, content) })
		},
	}
	flags := cmd.Flags()
	f.addLogin(flags)
	f.spreadFlags.add(cmd)
	addBakeFlag(cmd, &f.bake)
	flags.IntVar(&f.plan.Count, "count", 10, "how many clients")
	flags.StringVar(&f.bot, "bot", "hunter", "a bundled bot's name, or a Lua file")
	flags.DurationVar(&f.plan.Duration, "duration", time.Minute, "how long they play")
	flags.DurationVar(&f.plan.Ramp, "ramp", 0, "the time over which they log in (default: ten a second, within a quarter of the duration)")
	return cmd
}

func (f *botsFlags) read(cmd *cobra.Command) (err error) {
	p := &f.plan
	if most := swarm.MaxCount * max(1, len(f.named)); p.Count < 1 || p.Count > most || p.Duration <= 0 || p.Ramp < 0 || p.Ramp >= p.Duration {
		return usageError{fmt.Errorf("--count is from 1 to %d, --duration is more than nothing, and --ramp is less than that", most)}
	}
	if p.Bot, err = lua.Load(f.bot); err != nil {
		return usageError{err}
	}
	p.Ramp = cmp.Or(p.Ramp, min(p.Duration/4, time.Duration(p.Count)*time.Second/10))
	p.First, p.Prefix, p.Password, p.Seed = 1, "bot", rand.Text(), mathrand.Uint64()
	if f.server != "" { // and never a variable's, which names where the user plays
		f.name = cmp.Or(f.name, p.Prefix)
		account, err := f.accountFlags.read(cmd, false)
		if err != nil {
			return err
		}
		p.Server, p.Prefix, p.Password = account.Server, account.Name, account.Password
	}
	return f.spreadFlags.read(cmd)
}

func (f *botsFlags) run(cmd *cobra.Command, g *globals, content *startup.Content) error {
	with := clientOptions(cmd, g)
	if !g.verbose {
		with.Log = zap.NewNop()
	}
	if os.Getenv("GOGC") == "" { // memory limits how many clients fit, and by default half of it is garbage
		defer debug.SetGCPercent(debug.SetGCPercent(60))
	}
	named, err := content.Describe()
	if err != nil {
		return err
	}
	var summary swarm.Summary
	stop := showTime(cmd, f.plan.Duration)
	if len(f.workers) > 0 {
		summary, err = swarm.Spread(cmd.Context(), f.plan, named, f.machine(cmd, g), f.workers)
	} else {
		summary, err = swarm.Play(cmd.Context(), f.plan, content, with)
	}
	stop()
	if err != nil {
		return err
	}
	if summary.Dropped > 0 {
		err = fmt.Errorf("%d of %d were dropped", summary.Dropped, f.plan.Count)
	}
	for _, reason := range slices.Sorted(maps.Keys(summary.Reasons)) {
		err = fmt.Errorf("%w\n  %d: %s", err, summary.Reasons[reason], text.Plain(reason))
	}
	if g.json {
		return errors.Join(err, printJSON(cmd, summary), context.Cause(cmd.Context()))
	}
	_, errPrint := fmt.Fprintf(cmd.OutOrStdout(), "%d entered, and %d were dropped.\n%d actions earned %d experience.\nLatency: %.0f ms at the median, %.0f ms at p99.\nTraffic: %.1f MB sent, %.1f MB received.\n",
		summary.Entered, summary.Dropped, summary.Actions, summary.Experience, summary.LatencyP50Ms, summary.LatencyP99Ms, float64(summary.BytesSent)/1e6, float64(summary.BytesReceived)/1e6)
	return errors.Join(err, errPrint, context.Cause(cmd.Context()))
}

func showTime(cmd *cobra.Command, total time.Duration) (stop func()) {
	bar, began, ticker := newProgress(cmd.ErrOrStderr(), "Playing"), time.Now(), time.NewTicker(time.Second/2)
	over, ended := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(ended)
		for {
			select {
			case <-ticker.C:
				bar.update(int(min(time.Since(began), total).Milliseconds()), int(total.Milliseconds()))
			case <-over:
				return
			}
		}
	}()
	return func() {
		ticker.Stop()
		close(over)
		<-ended
		bar.finish()
	}
}
