package client

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"sync"
	"time"

	"go.uber.org/zap"

	"acdream/actors/msg"
	"acdream/actors/runtime/kernel"
	"acdream/net/message"
	"acdream/net/udp"
)

// maxBacklog is how many messages may wait for Session, or for World, before the
// socket is left unread. What the kernel then drops, the protocol sends again.
const maxBacklog = 4096

// Account is whom to log in as, and where.
type Account struct {
	Server         udp.Address
	Name, Password string
	// Enter goes on into the world: as Character, or else as the first of the list.
	Enter     bool
	Character string
	Faults    udp.Faults
}

// SessionError is a connection that ended, or an entry that was refused.
type SessionError struct{ msg.SessionState }

func (e SessionError) Error() string { return e.Failure }

// Connect starts to log in; AwaitSession tells how it goes. The password stays
// in the socket, and never reaches an actor or a journal. No connection may be open.
func (c *Client) Connect(ctx context.Context, account Account) error {
	if err := c.closeSocket(); err != nil {
		return err
	}
	socket, err := udp.Dial(ctx, account.Server, account.Password, account.Faults)
	if err != nil {
		return err
	}
	c.socket.Store(socket)
	c.tasks.Go(func() { c.receive(socket) })
	c.state.set(msg.SessionState{Phase: msg.Connecting})
	dats := message.VersionsOf(c.options.Content.DATs)
	return c.ToSession(msg.Login{Account: account.Name, Dats: dats, Patches: c.openPatches(account.Server), Enter: account.Enter, Character: account.Character})
}

// ToSession gives Session an input such as msg.Enter. It never blocks.
func (c *Client) ToSession(m kernel.Message) error { return c.host.Input(msg.Control, msg.Session, m) }

// Session returns the connection's state, and a channel that is closed when it next changes.
func (c *Client) Session() (msg.SessionState, <-chan struct{}) { return c.state.get() }

// AwaitSession waits for a phase. If the connection ends or entry is refused
// first, it returns a SessionError.
func (c *Client) AwaitSession(ctx context.Context, phase msg.Phase) (msg.SessionState, error) {
	for {
		state, changed := c.state.get()
		switch {
		case state.Failure != "":
			return state, SessionError{state}
		case state.Phase == phase:
			return state, nil
		}
		if _, err := await(ctx, c, changed); err != nil {
			return state, err
		}
	}
}

// EditCharacters gives Session a msg.CreateCharacter or the like, at the character list, and waits for the server's answer.
// A refusal is a SessionError.
func (c *Client) EditCharacters(ctx context.Context, edit kernel.Message) (msg.SessionState, error) {
	before, changed := c.state.get()
	err := c.ToSession(edit)
	state := before
	for err == nil && state.Edits == before.Edits && state.Phase == msg.AtCharacterList {
		_, err = await(ctx, c, changed)
		state, changed = c.state.get()
	}
	if err == nil && (state.Failure != "" || state.Phase != msg.AtCharacterList) {
		state.Failure = cmp.Or(state.Failure, "the character list is not open")
		err = SessionError{state}
	}
	return state, err
}

// Disconnect logs off and ends the connection, if there is one. ACE takes some
// six seconds to agree. If ctx ends first, the client says goodbye and goes.
func (c *Client) Disconnect(ctx context.Context) error {
	const farewell = time.Second
	// A client that has failed has no clock, so it cannot wait for the server.
	patient, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(c.alive, cancel)()
	hasty, cancel := context.WithCancel(context.Background())
	defer cancel()
	defer context.AfterFunc(patient, func() { time.AfterFunc(farewell, cancel) })()

	for _, wait := range []context.Context{patient, hasty} {
		state, changed := c.state.get()
		if state.Phase == msg.Disconnected {
			return nil
		}
		if err := c.ToSession(msg.LogOff{Disconnect: true}); err != nil {
			return err
		}
		for state.Phase != msg.Disconnected && wait.Err() == nil {
			select {
			case <-changed:
			case <-wait.Done():
			}
			state, changed = c.state.get()
		}
	}
	// If Session has crashed or hung, the socket says goodbye for it. No actor
	// takes part in that, so a replay is the same without it.
	if state, _ := c.state.get(); state.Phase != msg.Disconnected {
		if socket := c.socket.Load(); socket != nil {
			return socket.HangUp()
		}
	}
	return nil
}

func (c *Client) receive(socket *udp.Client) {
	for {
		for c.socket.Load() == socket && max(c.host.Load(msg.Session).Depth, c.host.Load(msg.World).Depth) >= maxBacklog {
			time.Sleep(time.Millisecond)
		}
		data, err := socket.Receive()
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err == nil {
			c.received.Add(int64(len(data)))
			err = c.host.Input(msg.Socket, msg.Session, msg.Datagram{Data: data})
		}
		if err != nil {
			c.fail(fmt.Errorf("receiving from the server: %w", err))
			return
		}
	}
}

func (c *Client) transmit(m kernel.Message) {
	out, ok := m.(msg.Transmit)
	if socket := c.socket.Load(); ok && socket != nil {
		c.sent.Add(int64(len(out.Datagram.Data)))
		// One that cannot be sent is lost like any other, and a dead link times out.
		if err := socket.Send(out.Datagram); err != nil {
			c.options.Log.Debug("a datagram was not sent", zap.Error(err))
		}
	}
}

func (c *Client) closeSocket() error {
	socket := c.socket.Swap(nil)
	if socket == nil {
		return nil
	}
	if foreign := socket.Foreign(); foreign > 0 {
		c.options.Log.Info("dropped datagrams that were not the server's", zap.Uint64("count", foreign))
	}
	return socket.Close()
}

// watched is a value that can be waited on.
type watched[T any] struct {
	mu      sync.Mutex
	value   T
	changed chan struct{}
}

func newWatched[T any]() *watched[T] { return &watched[T]{changed: make(chan struct{})} }

func (w *watched[T]) set(value T) {
	w.mu.Lock()
	defer w.mu.Unlock()
	close(w.changed)
	w.value, w.changed = value, make(chan struct{})
}

// get returns the value, and a channel that is closed when it next changes.
func (w *watched[T]) get() (T, <-chan struct{}) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.value, w.changed
}
