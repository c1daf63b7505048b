//go:build linux && cgo

package window

import (
	"encoding/json"
	"strings"

	"acdream/actors/flood/runner"
	"acdream/tests/fixture"
)

func watchAFlood(d *desktop) {
	flood := d.command("flood", "--window", "--json", "--teleports", "0", "--spawns", "200", "--actors", "5", "--duration", "3s", "--no-record",
		"--dat-dir", fixture.World(d), "--bake", "--size", "480x270", "--radius", "1", "--far-radius", "1")
	var log strings.Builder
	flood.Stderr = &log
	out, err := flood.Output()
	if err != nil {
		d.Fatalf("%v; the log:\n%s", err, &log)
	}
	var summary runner.Summary
	must(d.T, json.Unmarshal(out, &summary))
	// One teleport brings the observer in to watch, and one takes it home for the audit.
	if summary.Sent != 200 || summary.Lost != 0 || summary.Teleports != 2 || summary.Timing.Frames == 0 {
		d.Errorf("the summary is %s", out)
	}
}
