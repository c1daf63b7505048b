// Package client is a running client as the outside world sees it: it starts
// the actors, and is their clock, their socket and whoever gives them commands.
// A Run takes a Client from login through a script to logging off, and needs no renderer.
// Goroutines, locks and the wall clock belong here, and stop at host.Input.
package client

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"go.uber.org/zap"

	"acdream/actors/command"
	"acdream/actors/msg"
	"acdream/actors/readcache"
	"acdream/actors/report"
	"acdream/actors/roles"
	"acdream/actors/runtime/host"
	"acdream/actors/runtime/kernel"
	"acdream/actors/view"
	"acdream/content/patch/store"
	"acdream/net/udp"
	"acdream/render/scene"
)

// Options describes a client.
type Options struct {
	Content *roles.Content
	Workers int // of Dat, and of Pak; see DefaultWorkers
	Seed    uint64
	Log     *zap.Logger
	View    msg.Configure
	// Logical makes time pass only while a command takes it, as fast as it can.
	// Otherwise it follows the wall clock, as a server needs.
	Logical bool
	// SkipFrames is how many ticks of the wall clock World sits out after each that it
	// gets. It makes them up with the next, at less cost, so no time is lost.
	SkipFrames int
	// Render takes each msg.Apply and msg.Draw, on World's goroutine, and must
	// not block. It acknowledges through Client.Applied. Nil is a Headless.
	Render func(kernel.Message)
	// Listen, if set, hears all that the actors send to Control, and must not block.
	Listen   func(kernel.Message)
	Recorder kernel.Recorder
	Guests   []kernel.Role
	// ReadCache, if set, shares what is decoded with other clients of the same Content.
	ReadCache *readcache.Cache
	// Inject and Latency are as in host.Config.
	Inject  func(kernel.Envelope) kernel.Fault
	Latency func(last kernel.Envelope, took time.Duration)
	// Watch, if set, is handed the running client, and what it returns is called once that has stopped.
	Watch func(*Client) (release func())
}

// DefaultWorkers leaves cores for the owners and the renderer where there are any to leave.
func DefaultWorkers() int { return max(2, min(4, runtime.GOMAXPROCS(0)/2)) }

// CrashError is the end of a client whose World or Session panicked.
type CrashError struct{ kernel.Crashed }

func (e CrashError) Error() string {
	return fmt.Sprintf("the %s actor crashed on %s: %s", msg.AddressName(e.Who), kernel.Name(e.Lost), e.Reason)
}

// Client is a running client. Any goroutine may call its methods.
type Client struct {
	options  Options
	host     *host.Host
	headless Headless
	meter    meter

	alive   context.Context // ends, with its cause, when the client can go on no longer
	fail    context.CancelCauseFunc
	tasks   sync.WaitGroup
	close   func() error
	release func()

	objects, parked atomic.Int64
	view            atomic.Pointer[view.View]
	sent, received  atomic.Int64 // bytes
	latency         atomic.Int64

	clock   clock
	socket  atomic.Pointer[udp.Client]
	patches atomic.Pointer[store.Store] // of the socket's server; nil if none are kept
	state   *watched[msg.SessionState]

	mu      sync.Mutex
	lastID  command.ID
	waiting map[command.ID]chan view.Done
	reports []chan *report.Report
}

// Start starts the actors. The player is nowhere until a teleport or a login.
func Start(options Options) (*Client, error) {
	if options.Log == nil {
		options.Log = zap.NewNop()
	}
	c := &Client{options: options, waiting: map[command.ID]chan view.Done{}, state: newWatched[msg.SessionState]()}
	c.alive, c.fail = context.WithCancelCause(context.Background())
	c.close = sync.OnceValue(c.shutDown)
	c.clock.ticked = make(chan msg.Ticked, 1)
	all := roles.All(options.Content, options.Workers)
	for i := range all {
		if options.ReadCache != nil {
			options.ReadCache.Serve(&all[i])
		}
	}
	var err error
	c.host, err = host.Start(host.Config{
		Vocabulary: msg.Vocabulary, Roles: append(all, options.Guests...),
		Seed: options.Seed, Log: options.Log, Exit: c.exit, Recorder: options.Recorder, Inject: options.Inject,
		Latency: options.Latency, Watch: c.meter.watch, Failed: c.fail,
	})
	if err != nil {
		return nil, err
	}
	c.release = func() {}
	if options.Watch != nil {
		c.release = options.Watch(c)
	}
	if err := c.Send(options.View); err != nil {
		return nil, errors.Join(err, c.Close())
	}
	if !options.Logical {
		c.tasks.Go(c.followWallClock)
	}
	return c, nil
}

// Host returns the running actors, for their counters and for inputs to guests.
func (c *Client) Host() *host.Host { return c.host }

// Objects returns how many objects were alive at the last frame, and how many of them parked.
func (c *Client) Objects() (all, parked int64) { return c.objects.Load(), c.parked.Load() }

// View returns the last frame's, or nil.
func (c *Client) View() *view.View { return c.view.Load() }

// Traffic returns the bytes of all datagrams so far.
func (c *Client) Traffic() (sent, received int64) { return c.sent.Load(), c.received.Load() }

// NoteLatency keeps, for Latency, how long the server has just taken to answer.
func (c *Client) NoteLatency(took time.Duration) { c.latency.Store(int64(took)) }

// Latency returns the last that was noted, or zero.
func (c *Client) Latency() time.Duration { return time.Duration(c.latency.Load()) }

// Send gives World an input such as msg.Steer. It never blocks.
func (c *Client) Send(m kernel.Message) error { return c.host.Input(msg.Control, msg.World, m) }

// Applied gives World the renderer's acknowledgement. It never blocks.
func (c *Client) Applied(m msg.Applied) error { return c.host.Input(msg.Render, msg.World, m) }

// Done is closed when the client can go on no longer. Err then says why.
func (c *Client) Done() <-chan struct{} { return c.alive.Done() }

// Err returns nil until Done is closed.
func (c *Client) Err() error { return context.Cause(c.alive) }

// Report returns the world's state. The caller times frames, and the client adds the rest.
func (c *Client) Report(ctx context.Context, timing report.Timing) (*report.Report, error) {
	c.meter.fill(&timing)
	answer := make(chan *report.Report, 1)
	c.mu.Lock()
	err := c.Send(msg.AskReport{Timing: timing})
	if err == nil {
		c.reports = append(c.reports, answer)
	}
	c.mu.Unlock()
	if err != nil {
		return nil, err
	}
	return await(ctx, c, answer)
}

// Close stops the clock and the socket, lets the actors finish what they have in
// hand, and stops them. It does not log off: call Disconnect first. Closing twice is safe.
func (c *Client) Close() error { return c.close() }

func (c *Client) shutDown() error {
	c.fail(host.ErrStopped)
	err := c.closeSocket()
	c.tasks.Wait()
	err = errors.Join(err, c.Send(msg.Quit{}))
	failure := c.host.Stop()
	c.release()
	if failure != nil && !errors.Is(c.Err(), failure) {
		err = errors.Join(err, failure)
	}
	return err
}

// Held returns what the Headless renderer holds. Call it only after Close, when that should be nothing.
func (c *Client) Held() scene.Resources { return c.headless.ledger.Resources() }

// await waits for an answer, unless the caller or the client gives up first.
func await[T any](ctx context.Context, c *Client, answer <-chan T) (value T, err error) {
	select {
	case value = <-answer:
		return value, nil
	case <-ctx.Done():
		return value, context.Cause(ctx)
	case <-c.Done():
		return value, c.Err()
	}
}

// exit takes what the actors send to an edge, on the sender's goroutine.
func (c *Client) exit(e kernel.Envelope) {
	switch e.To {
	case msg.Render:
		c.render(e.Message)
	case msg.Socket:
		c.transmit(e.Message)
	default:
		if c.options.Listen != nil {
			c.options.Listen(e.Message)
		}
		c.control(e.Message)
	}
}

func (c *Client) render(m kernel.Message) {
	if draw, ok := m.(msg.Draw); ok && draw.View != nil {
		c.view.Store(draw.View)
		c.objects.Store(int64(draw.View.Objects.Known))
		c.parked.Store(int64(draw.View.Objects.Parked))
	}
	if c.options.Render != nil {
		c.options.Render(m)
		return
	}
	apply, ok := m.(msg.Apply)
	if !ok {
		return
	}
	applied, err := c.headless.Apply(apply)
	if err == nil {
		err = c.Applied(applied)
	}
	if err != nil {
		c.fail(err)
	}
}

func (c *Client) control(m kernel.Message) {
	switch m := m.(type) {
	case msg.Ticked:
		select {
		case c.clock.ticked <- m:
		default: // the tick was not the clock's
		}
	case msg.SessionState:
		c.state.set(m)
	case msg.KeepPatch:
		c.keepPatch(m.Change)
	case kernel.Crashed:
		c.fail(CrashError{m})
	case view.Done:
		c.mu.Lock()
		defer c.mu.Unlock()
		if answer, ok := c.waiting[m.ID]; ok {
			delete(c.waiting, m.ID)
			answer <- m
		}
	case msg.Reported:
		c.mu.Lock()
		defer c.mu.Unlock()
		if len(c.reports) > 0 {
			c.reports[0] <- m.Report
			c.reports = c.reports[1:]
		}
	}
}
