package host

import (
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/zap"
	"go.uber.org/zap/zaptest/observer"

	"acdream/actors/runtime/kernel"
)

// sleeper takes as long over a Tick as the Tick says.
type sleeper struct{}

func (sleeper) Handle(_ kernel.Context, m kernel.Message) { time.Sleep(m.(kernel.Tick).Now) }

func TestTheWatchdogNamesAnActorThatHasStoppedAnswering(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		core, logs := observer.New(zap.WarnLevel)
		told := make(chan error, 1)
		h, err := Start(Config{
			Log: zap.New(core), Vocabulary: vocabulary, Failed: func(err error) { told <- err },
			Roles: []kernel.Role{
				{Address: boss, New: func() kernel.Actor { return sleeper{} }},
				{Address: clerk, New: func() kernel.Actor { return sleeper{} }},
			},
		})
		if err != nil {
			t.Fatal(err)
		}
		send := func(to kernel.Address, takes time.Duration) {
			if err := h.Input(clock, to, kernel.Tick{Now: takes}); err != nil {
				t.Fatal(err)
			}
		}
		// To be busy for long is not to be stuck.
		for range 100 {
			send(boss, time.Second)
		}
		send(clerk, 2*patience)
		time.Sleep(2 * time.Minute)
		if all := logs.All(); len(all) != 1 || all[0].ContextMap()["actor"] != "clerk" || all[0].ContextMap()["message"] != "Tick" || h.Err() != nil {
			t.Fatalf("it logged %v, and its error is %v", all, h.Err())
		}

		send(boss, time.Hour)
		began := time.Now()
		err = h.Stop()
		if hung, _ := errors.AsType[HungError](<-told); hung.Who != "boss" || !errors.Is(err, hung) || time.Since(began) > 2*time.Minute {
			t.Errorf("after %v it gave up on %v, and its error is %v", time.Since(began), hung, h.Err())
		}
		time.Sleep(time.Hour)
	})
}
