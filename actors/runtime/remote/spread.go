package remote

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/asynkron/protoactor-go/actor"
	"github.com/fxamacker/cbor/v2"
	"go.uber.org/zap"
)

// MaxShare is the most seeds in one share, and so the most that a lost machine wastes.
const MaxShare = 1000

// Order is work to spread.
type Order[S any] struct {
	Machines []Address
	Settings S
	Seeds    Seeds
	PerShare int // at most MaxShare
}

// link is the coordinator's side of one machine.
type link struct {
	address Address
	index   uint64
	notes   chan note
	alive   context.Context
	end     context.CancelCauseFunc
}

// links finds the link that a message is for. A share's id is its link's index and a count.
type links []*link

func (all links) heard(_ *node, _ *actor.PID, m note) {
	if i := m.ID >> 32; i < uint64(len(all)) {
		select {
		case all[i].notes <- m:
		default: // more answers than there were questions
		}
	}
}

func (all links) lost(address string) {
	for _, l := range all {
		if l.address.String() == address {
			l.end(errors.New("the connection ended, or TLS refused it"))
		}
	}
}

// outcome is how one machine's try at one share went.
type outcome struct {
	link   *link
	seeds  Seeds
	result []byte
	err    error
}

// Spread has the machines run every seed of an order, and gives merge the result
// of each share exactly once, on the caller's goroutine. A machine that is lost or
// refuses is left out with a warning. It is an error when none is left.
func (k Kind[S, R]) Spread(ctx context.Context, m Machine, order Order[S], merge func(Seeds, R)) error {
	m.Log = cmp.Or(m.Log, zap.NewNop())
	settings, err := encode("settings", order.Settings)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var gone []error
	leaveOut := func(address Address, why error) {
		m.Log.Warn("a machine is left out, and its share goes to the others", zap.Stringer("machine", address), zap.Error(why))
		gone = append(gone, fmt.Errorf("%v: %w", address, why))
	}
	noneLeft := func() error { return fmt.Errorf("no machine is left:\n%w", errors.Join(gone...)) }
	all, local := m.reach(ctx, order.Machines, leaveOut)
	if len(all) == 0 {
		return noneLeft()
	}
	n, err := m.start(coordinatorName, local, all)
	if err != nil {
		return err
	}
	var tries sync.WaitGroup
	defer n.stop(order.Machines...)
	defer tries.Wait()
	defer cancel()

	shares := sharer{rest: order.Seeds, size: max(1, min(order.PerShare, MaxShare))}
	outcomes, idle := make(chan outcome, len(all)), slices.Clone(all)
	for busy, count := 0, uint32(0); busy > 0 || shares.left(); busy-- {
		for ; len(idle) > 0 && shares.left(); idle, busy = idle[1:], busy+1 {
			count++
			l, id := idle[0], idle[0].index<<32|uint64(count)
			o := &offer{Identity: thisIdentity(), Kind: string(k), Settings: settings, Seeds: shares.take()}
			tries.Go(func() { outcomes <- l.try(n, note{ID: id, Offer: o}) })
		}
		if busy == 0 {
			return noneLeft()
		}
		o := <-outcomes
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		var result R
		if o.err == nil {
			o.err = cbor.Unmarshal(o.result, &result)
		}
		if o.err != nil {
			leaveOut(o.link.address, o.err)
			shares.again = append(shares.again, o.seeds)
			continue
		}
		merge(o.seeds, result)
		idle = append(idle, o.link)
	}
	return nil
}

// reach finds which machines listen, and the address by which they can reach this machine.
func (m Machine) reach(ctx context.Context, machines []Address, leaveOut func(Address, error)) (all links, local Address) {
	for _, address := range machines {
		conn, err := m.dial(ctx, address.String())
		if err == nil {
			if own, ok := conn.LocalAddr().(*net.TCPAddr); ok && (local.host == "" || !own.IP.IsLoopback()) {
				local.host = own.IP.String()
			}
			err = conn.Close()
		}
		if err != nil {
			leaveOut(address, fmt.Errorf("%w; is anything serving there?", err))
			continue
		}
		l := &link{address: address, index: uint64(len(all)), notes: make(chan note, 4*silence/pingEvery)}
		l.alive, l.end = context.WithCancelCause(ctx)
		all = append(all, l)
	}
	return all, local
}

// try offers a share, and pings until it ends or the machine is lost.
func (l *link) try(n *node, m note) outcome {
	o, machine := outcome{link: l, seeds: m.Offer.Seeds}, actor.NewPID(l.address.String(), serverName)
	pings := time.NewTicker(pingEvery)
	defer pings.Stop()
	n.send(machine, m)
	// Silence is counted in pings, so that a coordinator which was suspended blames nobody.
	for unanswered := time.Duration(0); unanswered < silence; {
		select {
		case <-l.alive.Done():
			o.err = context.Cause(l.alive)
			return o
		case <-pings.C:
			unanswered += pingEvery
			n.send(machine, note{ID: m.ID})
		case answer := <-l.notes:
			unanswered = 0
			if answer.ID != m.ID || answer.End == nil {
				continue
			}
			o.result = answer.End.Result
			if answer.End.Refusal != "" {
				o.err = fmt.Errorf("refused: %s", printable(answer.End.Refusal))
			}
			return o
		}
	}
	o.err = fmt.Errorf("it has said nothing for %v; it must be able to connect to %s", silence, n.self.Address)
	return o
}

// printable keeps another machine's words from driving a terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return ' '
	}, text)
}

// sharer cuts a range of seeds into shares.
type sharer struct {
	rest  Seeds
	size  int
	again []Seeds // of lost machines
}

func (s *sharer) left() bool { return s.rest.Count > 0 || len(s.again) > 0 }

func (s *sharer) take() (share Seeds) {
	if len(s.again) > 0 {
		share, s.again = s.again[0], s.again[1:]
		return share
	}
	share = Seeds{s.rest.First, min(s.size, s.rest.Count)}
	s.rest = Seeds{share.First + uint64(share.Count), s.rest.Count - share.Count}
	return share
}
