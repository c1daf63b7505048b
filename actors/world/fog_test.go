package world_test

import (
	"testing"

	"acdream/actors/msg"
	"acdream/content/record"
	"acdream/content/sky"
	"acdream/net/message"
)

func TestAServersFogLastsUntilThePlayerLeaves(t *testing.T) {
	l := newLone()
	l.logIn()
	l.findSea()
	l.give(msg.Streamer, msg.RegionLoaded{Region: &msg.Region{Record: &record.Region{}}})
	seen := func() float32 {
		l.pass(sky.FogTime)
		frames := sentBy[msg.Draw](l)
		return frames[len(frames)-1].Frame.Sky.FogFar
	}
	// As ACE writes it: the opcode, and then WhiteFog.
	fog, err := message.DecodeFromServer([]byte{0x60, 0xEA, 0, 0, 3, 0, 0, 0})
	if err != nil {
		t.Fatal(err)
	}
	l.hear(fog)
	if far := seen(); far < 30 || far > 31 {
		t.Errorf("in a white fog one sees %v m", far)
	}
	l.give(msg.Session, msg.SessionState{Phase: msg.AtCharacterList})
	l.logIn()
	if far := seen(); far != sky.Noon().FogFar {
		t.Errorf("after logging in again one sees %v m", far)
	}
}
