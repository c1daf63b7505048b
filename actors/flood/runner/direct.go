package runner

import (
	"context"
	"encoding/json"
	"time"

	"acdream/actors/command"
	"acdream/actors/flood/internal/flooders"
	"acdream/actors/msg"
	"acdream/actors/recording"
	"acdream/actors/runtime/kernel"
)

// direct has the flood actors send straight to World, as guests of one offline client.
type direct struct {
	*run
	permitted int
}

func (d *direct) start(context.Context) error {
	settings, err := json.Marshal(d.Plan)
	if err != nil {
		return err
	}
	options := d.Client
	options.Guests = d.group.Roles()
	options.Latency = func(last kernel.Envelope, took time.Duration) {
		if receipt, ok := last.Message.(msg.Receipt); ok && last.To == msg.World {
			d.meter.record(took, receipt.Messages)
		}
	}
	_, err = d.join(options, recording.Guests{Kind: GuestKind, Settings: settings})
	return err
}

func (d *direct) feed(spawns int) (bool, error) {
	if spawns == d.permitted {
		return false, nil
	}
	// Where the flood is paced, few of the actors have anything new to do.
	first, count := d.permitted, min(spawns-d.permitted, d.Plan.Actors)
	if count < 0 {
		count = d.Plan.Actors
	}
	d.permitted = spawns
	for n := range count {
		if err := d.clients[0].Host().Input(msg.Control, msg.Guest((first+n)%d.Plan.Actors), msg.Permit{Spawns: spawns}); err != nil {
			return false, err
		}
	}
	return false, nil
}

func (d *direct) travel(ctx context.Context, m *floodClient, leg int) error {
	d.teleports.Add(1)
	return m.Do(ctx, command.Teleport{Place: d.group.Area().Stop(leg)})
}

func (d *direct) audit(ctx context.Context) (flooders.Tally, *floodClient, error) {
	m := d.clients[0]
	census, err := m.census(ctx)
	if err != nil {
		return flooders.Tally{}, m, err
	}
	tally := d.group.Audit(census)
	return tally, m, d.checkWindow(&tally, d.group.Area().Stop(0).Landblock, census.Resident)
}

func (d *direct) stop() error { return nil }
