package host

import (
	"errors"
	"fmt"
	"runtime"
	"sync"
	"time"

	"go.uber.org/zap"

	"acdream/actors/runtime/kernel"
)

// patience is how long an actor may take over a message before it is named.
const patience = 5 * time.Second

// The watchdog counts its own rounds and not the time, so that a machine which
// has been asleep does not wake to a false alarm.
const (
	roundsToName   = 5
	roundsToGiveUp = 12 * roundsToName
)

// HungError is an actor that has stopped answering for a minute.
type HungError struct {
	Who     string // its name
	Message string // the name of what it has in hand
	For     time.Duration
}

func (e HungError) Error() string {
	return fmt.Sprintf("the %s actor has stopped answering: it has been at %s for %v", e.Who, e.Message, e.For)
}

type watchdog struct {
	running sync.WaitGroup
	stop    chan struct{}
	hung    chan struct{} // closed once err is set
	err     HungError
}

// Err returns a HungError once the watchdog has given up on an actor, or else any other reason why the run has failed.
func (h *Host) Err() error {
	select {
	case <-h.watchdog.hung:
		return h.watchdog.err
	default:
	}
	if err := h.failure.Load(); err != nil {
		return *err
	}
	return nil
}

func (h *Host) watch() {
	const round = patience / roundsToName
	ticker := time.NewTicker(round)
	defer ticker.Stop()
	// By address: the count of messages handled, and the rounds for which it has stood still.
	handled, rounds := make([]int64, len(h.processes)), make([]int, len(h.processes))
	for {
		select {
		case <-h.watchdog.stop:
			return
		case <-ticker.C:
		}
		for a, p := range h.processes {
			if p == nil {
				continue
			}
			inHand, now := p.inHand.Load(), p.handled.Load()
			if inHand != nil && now == handled[a] {
				rounds[a]++
				h.reportStall(p.role.Address, rounds[a], HungError{h.name(p.role.Address), kernel.Name(inHand.Message), time.Duration(rounds[a]) * round})
				continue
			}
			if rounds[a] >= roundsToName {
				h.config.Log.Info("an actor answers again", zap.String("actor", h.name(p.role.Address)))
			}
			handled[a], rounds[a] = now, 0
		}
	}
}

func (h *Host) reportStall(who kernel.Address, rounds int, stall HungError) {
	switch {
	case rounds == roundsToName:
		h.config.Log.Warn("an actor has stopped answering", zap.String("actor", stall.Who), zap.String("message", stall.Message),
			zap.Duration("for", stall.For), zap.Int64("waiting", h.Load(who).Depth))
	case rounds == roundsToGiveUp && !errors.As(h.Err(), new(HungError)):
		stacks := make([]byte, 256<<10)
		h.config.Log.Error("giving up on an actor", zap.String("actor", stall.Who),
			zap.ByteString("stacks", stacks[:runtime.Stack(stacks, true)]))
		h.watchdog.err = stall
		close(h.watchdog.hung)
		if h.config.Failed != nil {
			h.config.Failed(stall)
		}
	}
}
