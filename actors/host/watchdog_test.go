package host

import (
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/zap"
	"go.uber.org/zap/zaptest/observer"

	"acdream/actors/kernel"
	"acdream/actors/msg"
)

// sleeper takes as long over a Tick as the Tick says.
type sleeper struct{}

func (sleeper) Handle(_ msg.Context, m msg.Message) { time.Sleep(m.(msg.Tick).Now) }

func TestTheWatchdogNamesAnActorThatHasStoppedAnswering(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		core, logs := observer.New(zap.WarnLevel)
		told := make(chan HungError, 1)
		h, err := Start(Config{
			Log: zap.New(core), Hung: func(err HungError) { told <- err },
			Roles: []kernel.Role{
				{Address: msg.World, New: func() msg.Actor { return sleeper{} }},
				{Address: msg.Pak, New: func() msg.Actor { return sleeper{} }},
			},
		})
		if err != nil {
			t.Fatal(err)
		}
		send := func(to msg.Address, takes time.Duration) {
			if err := h.Input(msg.Clock, to, msg.Tick{Now: takes}); err != nil {
				t.Fatal(err)
			}
		}
		// To be busy for long is not to be stuck.
		for range 100 {
			send(msg.World, time.Second)
		}
		send(msg.Pak, 2*patience)
		time.Sleep(2 * time.Minute)
		if all := logs.All(); len(all) != 1 || all[0].ContextMap()["actor"] != "pak" || all[0].ContextMap()["message"] != "Tick" || h.Err() != nil {
			t.Fatalf("it logged %v, and its error is %v", all, h.Err())
		}

		send(msg.World, time.Hour)
		began := time.Now()
		h.Stop()
		if hung := <-told; hung.Who != msg.World || !errors.Is(h.Err(), hung) || time.Since(began) > 2*time.Minute {
			t.Errorf("after %v it gave up on %v, and its error is %v", time.Since(began), hung, h.Err())
		}
		time.Sleep(time.Hour)
	})
}
