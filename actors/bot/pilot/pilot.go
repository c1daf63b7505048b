// Package pilot runs a player's bots and routes beside the player, in a window or without one.
package pilot

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"

	"acdream/actors/bot"
	"acdream/actors/bot/lua"
	"acdream/actors/client"
	"acdream/actors/command"
	"acdream/actors/runtime/kernel"
	"acdream/actors/view"
)

var errStopped = errors.New("stopped")

// Pilot implements client.Pilot, for one run at a time.
type Pilot struct {
	mu      sync.Mutex
	flights []*flight
	flying  sync.WaitGroup
}

// Hear implements client.Pilot.
func (p *Pilot) Hear(event kernel.Message) {
	for _, f := range p.running("") {
		f.bot.Hear(event)
	}
}

// running returns those of a name or, with none, all.
func (p *Pilot) running(name string) []*flight {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(p.flights), func(f *flight) bool { return name != "" && !strings.EqualFold(f.name, name) })
}

// Takes implements client.Pilot.
func (p *Pilot) Takes(line string) bool {
	return slices.ContainsFunc(p.running(""), func(f *flight) bool { return f.takes(line) })
}

// Yield implements client.Pilot.
func (p *Pilot) Yield() {
	for _, f := range p.running("") {
		if f.drives.Load() {
			f.stop(errStopped)
		}
	}
}

// Close implements client.Pilot.
func (p *Pilot) Close() {
	for _, f := range p.running("") {
		f.stop(errStopped)
	}
	p.flying.Wait()
}

// Do implements client.Pilot.
func (p *Pilot) Do(ctx context.Context, r *client.Run, c command.Command, wait bool) (words string, err error) {
	if route, ok := c.(command.Route); ok {
		job, err := routeJob(route)
		if err != nil {
			return "", err
		}
		return p.start(ctx, r, route.Text, job, wait && route.Do == command.WalkRoute)
	}
	order, _ := c.(command.Bot)
	chosen := p.running(order.Text)
	switch {
	case order.Do == command.StartBot:
		return p.startScript(ctx, r, order.Text, wait)
	case order.Do == command.ListBots:
		names := []string{"running:"}
		for _, f := range chosen {
			names = append(names, f.name)
		}
		return strings.Join(names, " ") + map[bool]string{true: " none"}[len(chosen) == 0] + ". These come with acdream: " + strings.Join(lua.Bundled(), ", "), nil
	case len(chosen) == 0:
		return "", errors.New("no such bot is running")
	}
	for _, f := range chosen {
		if order.Do == command.ReloadBot && f.script {
			_, failure := p.startScript(ctx, r, f.name, false)
			err = errors.Join(err, failure)
		} else if order.Do == command.StopBot {
			f.stop(errStopped)
			<-f.landed
		}
	}
	return "", err
}

// startScript leaves a bot of that name running if the new one cannot be read.
func (p *Pilot) startScript(ctx context.Context, r *client.Run, name string, wait bool) (string, error) {
	source, err := lua.Load(name)
	if err != nil {
		return "", err
	}
	return p.start(ctx, r, source.Name, job{true, func(ctx context.Context, f *flight) error { return source.Run(ctx, f.bot, f, rand.Uint64()) }}, wait)
}

type job struct {
	script bool
	run    func(context.Context, *flight) error
}

func (p *Pilot) start(ctx context.Context, r *client.Run, name string, j job, wait bool) (string, error) {
	for _, old := range p.running(name) {
		old.stop(errStopped)
		<-old.landed
	}
	f := &flight{Client: r.Client, run: r, name: name, script: j.script, landed: make(chan struct{})}
	f.bot = bot.On(f)
	ctx, f.stop = context.WithCancelCause(ctx)
	p.mu.Lock()
	p.flights = append(p.flights, f)
	p.mu.Unlock()
	fly := func() error {
		defer close(f.landed)
		err := j.run(ctx, f)
		if f.drives.Load() && ctx.Err() != nil {
			_, halting := r.Client.Begin(command.Halt{})
			err = errors.Join(err, halting)
		}
		f.stop(nil)
		f.Panel("", nil)
		p.mu.Lock()
		defer p.mu.Unlock()
		p.flights = slices.DeleteFunc(p.flights, func(other *flight) bool { return other == f })
		return err
	}
	if wait {
		return "", fly()
	}
	p.flying.Go(func() {
		words := name + " has stopped."
		if err := fly(); err != nil && !errors.Is(err, errStopped) && r.Context().Err() == nil {
			words = fmt.Sprintf("%s has stopped: %v", name, err)
		}
		r.Tell(view.Heard{Text: words})
	})
	return name + " is running", nil
}
