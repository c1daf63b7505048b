package client

import (
	"testing"

	"acdream/actors/msg"
	"acdream/actors/report"
	"acdream/actors/runtime/kernel"
	"acdream/content/id"
)

func (m *meter) after(from kernel.Address, messages ...kernel.Message) (t report.Timing) {
	for _, message := range messages {
		m.watch(kernel.Envelope{From: from, Message: message})
	}
	m.fill(&t)
	return t
}

func TestATeleportEndsWhenItsOwnWindowIsApplied(t *testing.T) {
	var m meter
	for i, step := range []struct {
		message kernel.Message
		ended   int
	}{
		{msg.Begin{}, 0},
		{msg.Focus{Center: 0xA9B4}, 0},
		{msg.Apply{}, 0},
		{msg.Idle{Demands: 1}, 0},
		{msg.Applied{Count: 1}, 1},
		{msg.Focus{Center: 0xA9B5}, 1}, // a walk over the border
		{msg.Idle{Demands: 2}, 1},
		{msg.WantModel{}, 1},
		{msg.Focus{Center: 0x3032}, 1},
		{msg.Idle{Demands: 3}, 1}, // sent before Streamer knew of the teleport
		{msg.Idle{Demands: 4}, 2},
	} {
		if got := m.after(msg.World, step.message).Teleports; len(got) != step.ended {
			t.Fatalf("after step %d, %s: %+v", i, kernel.Name(step.message), got)
		}
	}
	if got := m.after(msg.World).Teleports; got[0].To != 0xA9B4 || got[1].To != 0x3032 {
		t.Errorf("the teleports are %+v", got)
	}
}

func TestOnlyTheLatestTeleportsAreKept(t *testing.T) {
	var m meter
	var got []report.Teleport
	for i := range maxTeleports + 3 {
		got = m.after(msg.World, msg.Focus{Center: id.Landblock(2 * i)}, msg.Idle{Demands: uint64(i + 1)}).Teleports
	}
	if len(got) != maxTeleports || got[0].To != 6 {
		t.Errorf("%d are kept, from %v", len(got), got[0].To)
	}
}

func TestACancelledRequestIsNeitherHitNorMiss(t *testing.T) {
	var m meter
	m.after(msg.Dat, msg.Answer{})
	got := m.after(msg.Pak, msg.Answer{Cached: true}, msg.Answer{Result: msg.Result{Status: msg.Status{Outcome: msg.Cancelled}}})
	if got.DatCache != (report.Cache{Misses: 1}) || got.PakCache != (report.Cache{Hits: 1}) {
		t.Errorf("Dat has %+v, and Pak %+v", got.DatCache, got.PakCache)
	}
}
