package panels

import (
	"errors"
	"testing"

	"acdream/actors/command"
	"acdream/content/patch"
	"acdream/render/chart"
	"acdream/render/input"
	"acdream/render/ui"
	"acdream/tests/worlds"
)

func openMap(t *testing.T) (*rig, *worldMap) {
	m := &worldMap{}
	r := newRig(t, m)
	r.room = ui.Rect{W: 600, H: 400 + mapFooter - ui.Gap}
	r.notify(Opened{command.MapPanel})
	r.hasAsked(DrawChart{})
	drawn, err := chart.Draw(t.Context(), worlds.Conformance(t).DATs)
	if err != nil {
		t.Fatal(err)
	}
	r.notify(Chart{Chart: drawn})
	return r, m
}

func TestTheMapWalksOnlineAndTeleportsOffline(t *testing.T) {
	r, m := openMap(t)
	middle := ui.Point{X: 300, Y: 200}
	r.click(middle)
	if len(r.Asked) != 2 {
		t.Fatalf("asked for %v", r.Asked)
	}
	if mark, walk := r.Asked[0].(Run).Command.(command.Waypoint), r.Asked[1].(Run).Command.(command.Goto); *mark.Place != *walk.Place {
		t.Errorf("it marks %v, and walks to %v", *mark.Place, *walk.Place)
	}
	r.Asked = nil
	r.Game.Player.Online = false
	r.click(middle)
	if len(r.Asked) != 2 || r.Asked[1] != (Close{command.MapPanel}) {
		t.Fatalf("asked for %v", r.Asked)
	}
	land := m.chart.Mainland
	want := m.chart.Position(float32(land.Min.X+land.Max.X)/2, float32(land.Min.Y+land.Max.Y)/2).Cell.Landblock()
	if c := r.Asked[0].(Run).Command.(command.Teleport); !c.Place.OnGround || c.Place.Landblock.Distance(want) > 1 {
		t.Errorf("got %+v, want a teleport near %v", c.Place, want)
	}
}

func TestTheMapIsDrawnAgainOnlyUnderOtherPatches(t *testing.T) {
	r, m := openMap(t)
	drawn, whole := m.chart, m.span
	r.do(input.Event{Kind: input.Wheel, X: 300, Y: 200, DY: -1})
	zoomed := m.span
	r.notify(Opened{command.MapPanel})
	r.hasAsked()

	r.Game.Patches = &patch.Set{Hash: 1}
	r.notify(Opened{command.MapPanel})
	r.notify(Opened{command.MapPanel})
	r.hasAsked(DrawChart{r.Game.Patches})
	r.notify(Chart{Chart: drawn})
	if zoomed == whole || m.span != zoomed {
		t.Errorf("a span of %v was zoomed to %v, and is now %v", whole, zoomed, m.span)
	}

	r.notify(Chart{Err: errors.New("the disk is gone")})
	r.notify(Opened{command.MapPanel})
	r.hasAsked(DrawChart{r.Game.Patches})
}
