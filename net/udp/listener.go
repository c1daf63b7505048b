package udp

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"sync"

	"acdream/net/transport"
)

// Arrival is a datagram that came to a Listener. Second says that it came to the second port.
type Arrival struct {
	transport.Datagram
	From netip.AddrPort
}

// Listener is a server's two sockets, on adjacent ports.
type Listener struct {
	sockets  [2]*socket
	arrivals chan Arrival
	done     chan struct{}
	errs     [2]error
	stop     func() error
}

// Listen binds an address and the port after it. With port 0 it finds a free pair.
func Listen(ctx context.Context, address Address, faults Faults) (*Listener, error) {
	local, err := address.resolve(ctx)
	if err != nil {
		return nil, err
	}
	l := &Listener{arrivals: make(chan Arrival, 1024), done: make(chan struct{})}
	l.sockets, err = bindPair(local, faults)
	for tries := 100; err != nil && address.Port == 0 && tries > 0; tries-- {
		l.sockets, err = bindPair(local, faults)
	}
	if err != nil && address.Port == 0 {
		return nil, fmt.Errorf("cannot listen on any two ports in a row: %w", err)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot listen on %v and the port after it; choose another port, or stop the server that has it: %w", address, err)
	}
	l.stop = sync.OnceValue(func() error {
		close(l.done)
		return errors.Join(l.sockets[0].conn.Close(), l.sockets[1].conn.Close())
	})
	var readers sync.WaitGroup
	for i := range l.sockets {
		readers.Go(func() { l.errs[i] = l.read(i) })
	}
	go func() {
		readers.Wait()
		close(l.arrivals)
	}()
	return l, nil
}

func bindPair(local netip.AddrPort, faults Faults) (pair [2]*socket, err error) {
	pair[0], err = bind(local, faults, 1)
	if err != nil {
		return pair, err
	}
	if next := secondPort(pair[0].local()); next.Port() == 0 {
		err = errors.New("no port follows 65535")
	} else {
		pair[1], err = bind(next, faults, 2)
	}
	if err != nil {
		err = errors.Join(err, pair[0].conn.Close())
	}
	return pair, err
}

func (l *Listener) read(i int) error {
	for {
		d, err := l.sockets[i].read()
		if errors.Is(err, net.ErrClosed) {
			return nil
		} else if err != nil {
			return errors.Join(err, l.stop())
		}
		select {
		case l.arrivals <- Arrival{transport.Datagram{Data: d.data, Second: i == 1}, d.peer}:
		case <-l.done:
			return nil
		}
	}
}

// Address returns the address of the first port.
func (l *Listener) Address() Address {
	local := l.sockets[0].local()
	return Address{local.Addr().String(), local.Port()}
}

// Arrivals gives what comes to either port. It is closed by Close, or if a socket
// fails, in which case Close returns why.
func (l *Listener) Arrivals() <-chan Arrival { return l.arrivals }

// Send sends d from the port that it names.
func (l *Listener) Send(to netip.AddrPort, d transport.Datagram) error {
	from := l.sockets[0]
	if d.Second {
		from = l.sockets[1]
	}
	return from.write(datagram{to, d.Data})
}

// Close closes both sockets, and waits for their readers.
func (l *Listener) Close() error {
	err := l.stop()
	for range l.arrivals {
	}
	return errors.Join(err, l.errs[0], l.errs[1])
}
