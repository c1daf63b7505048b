package server

import (
	"context"
	"errors"
	"fmt"
	"time"

	"acdream/net/udp"
)

// tickInterval is the longest that a Runner lets its Server wait.
const tickInterval = 25 * time.Millisecond

// ErrStopped means that a Runner has been closed, or that its sockets have failed.
var ErrStopped = errors.New("the server has stopped")

// Runner drives a Server over UDP by the wall clock, on a goroutine of its own.
// Any goroutine may call its methods.
type Runner struct {
	server   *Server
	listener *udp.Listener
	began    time.Time
	calls    chan func()
	stop     context.CancelFunc
	done     chan struct{}
	err      error
	lastSend string // the last failure to send, so that each is logged once
}

// Start listens on an address and the port after it, and serves until Close. With
// no host it listens on loopback, and with port 0 on any free pair. ctx bounds
// only the start, so that clients can still log off after an interrupt.
func Start(ctx context.Context, config Config, address udp.Address, faults udp.Faults) (*Runner, error) {
	s, err := New(config)
	if err != nil {
		return nil, err
	}
	if address.Host == "" {
		address.Host = "127.0.0.1"
	}
	listener, err := udp.Listen(ctx, address, faults)
	if err != nil {
		return nil, err
	}
	running, stop := context.WithCancel(context.WithoutCancel(ctx))
	r := &Runner{server: s, listener: listener, began: time.Now(), calls: make(chan func()), stop: stop, done: make(chan struct{})}
	go r.run(running)
	return r, nil
}

// Address returns where clients connect.
func (r *Runner) Address() udp.Address { return r.listener.Address() }

// Do runs f on the server's goroutine, and waits for it. f must not call the Runner.
func (r *Runner) Do(f func(*Server)) error {
	finished := make(chan struct{})
	select {
	case r.calls <- func() { f(r.server); close(finished) }:
		<-finished
		return nil
	case <-r.done:
		return ErrStopped
	}
}

// Done is closed once the server has stopped. If it stopped unasked, Close says why.
func (r *Runner) Done() <-chan struct{} { return r.done }

// Close says goodbye to the clients, and waits until no goroutine is left. It may be called again.
func (r *Runner) Close() error {
	r.stop()
	<-r.done
	return r.err
}

func (r *Runner) run(ctx context.Context) {
	defer close(r.done)
	ticker := time.NewTicker(tickInterval)
	defer ticker.Stop()
	for r.server.Err() == nil && r.wait(ctx, ticker.C) {
		r.tick()
	}
	r.server.Shutdown()
	r.tick()
	r.err = errors.Join(r.server.Err(), r.listener.Close())
}

// wait hands the server whatever happens next, and reports whether to go on.
func (r *Runner) wait(ctx context.Context, ticks <-chan time.Time) bool {
	arrivals := r.listener.Arrivals()
	select {
	case a, open := <-arrivals:
		if !open {
			return false
		}
		now := time.Since(r.began)
		r.server.Receive(now, a.From, a.Datagram)
		for range len(arrivals) { // answering several at once fills the packets
			a = <-arrivals
			r.server.Receive(now, a.From, a.Datagram)
		}
	case call := <-r.calls:
		r.server.advance(time.Since(r.began))
		call()
	case <-ticks:
	case <-ctx.Done():
		return false
	}
	return true
}

func (r *Runner) tick() {
	for _, out := range r.server.Tick(time.Since(r.began)) {
		// A datagram that cannot be sent is one more that was lost.
		if err := r.listener.Send(out.To, out.Datagram); err != nil && err.Error() != r.lastSend {
			r.lastSend = err.Error()
			r.server.config.log(fmt.Sprintf("cannot send to %v: %v", out.To, err))
		}
	}
}
