package watch

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"acdream/actors/msg"
	"acdream/actors/recording"
	"acdream/actors/recording/playback"
	"acdream/actors/runtime/journal"
	"acdream/actors/runtime/kernel"
	"acdream/render/input"
)

type idle struct{}

func (idle) Handle(kernel.Context, kernel.Message) {}

func TestKeysMoveThroughARun(t *testing.T) {
	// Two minutes with a tick each second, marked at 25 and at 70.
	var file bytes.Buffer
	w := journal.NewWriter(&file, msg.Vocabulary, journal.Header{})
	for second := range 121 {
		w.Delivered(kernel.Envelope{From: msg.Clock, To: msg.World, Message: kernel.Tick{Now: time.Duration(second) * time.Second}})
		if second == 25 || second == 70 {
			w.Delivered(kernel.Envelope{From: msg.Control, To: msg.World, Message: msg.Mark{}})
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	j, err := recording.FromBytes("run", file.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	r := &replayer{length: j.Duration, viewer: playback.NewViewer(playback.Config{
		Journal: j, Roles: []kernel.Role{{Address: msg.World, New: func() kernel.Actor { return idle{} }}},
	})}
	if r.marks, err = j.Marks(); err != nil {
		t.Fatal(err)
	}
	for _, press := range []struct {
		key  input.Key
		mods input.Mods
		want string
	}{
		{input.KeyArrowUp, 0, " 0s of 2m0s, speed 2"},
		{input.KeyArrowRight, input.Shift, " 1m0s of 2m0s, speed 2"},
		{input.KeyArrowLeft, 0, " 50s of 2m0s, speed 2"},
		{input.KeyPageDown, 0, " 1m10s of 2m0s, paused at step 73"},
		{input.KeyPageUp, 0, " 25s of 2m0s, paused at step 27"},
		{input.KeyPageUp, 0, " 25s of 2m0s, paused at step 27"},
		{input.KeyComma, 0, " 24s of 2m0s, paused at step 25"},
		{input.KeyPeriod, 0, " 25s of 2m0s, paused at step 27"},
		{input.KeyEnd, 0, " 2m0s of 2m0s, ended at step 123"},
		{input.KeyHome, 0, " 0s of 2m0s, paused at step 1"},
		{input.KeySpace, 0, " 0s of 2m0s, speed 2"},
		{input.KeyArrowDown, 0, " 0s of 2m0s, speed 1"},
	} {
		if err := r.press(input.Event{Kind: input.KeyDown, Key: press.key, Mods: press.mods}); err != nil || !strings.HasSuffix(r.status(), press.want) {
			t.Fatalf("after %v: %q, want %q; %v", press.key, r.status(), press.want, err)
		}
	}
}
