package main

import (
	"testing"
	"time"

	"acdream/content/id"
)

func TestTheScriptsStopWhereTheyShould(t *testing.T) {
	for text, want := range map[string][]id.Landblock{
		routeScript: {0xC95B, 0x3032, 0xF682, 0x0904, 0x3032, 0xA9B4, 0xC95B, 0x3032, 0xC95B},
		townScript:  {0xC6A9},
	} {
		stops, err := stopsOf(text)
		if err != nil || len(stops) != len(want) {
			t.Fatalf("%d stops, and error %v", len(stops), err)
		}
		for i, s := range stops {
			if s.place.Landblock != want[i] || s.dwell == 0 {
				t.Errorf("stop %d is %v at %v", i+1, s.dwell, s.place.Landblock)
			}
		}
	}
}

func TestPercentile(t *testing.T) {
	var values []time.Duration
	for i := range time.Duration(200) {
		values = append(values, 200-i)
	}
	if p50, p99, only := percentile(values, 50), percentile(values, 99), percentile(values[:1], 99); p50 != 100 || p99 != 198 || only != 200 {
		t.Errorf("got %d, %d and %d", p50, p99, only)
	}
}
