// Package report is the JSON document that sums up a run. Its keys are kept
// stable: add to them, and never rename one.
package report

import (
	"encoding/json"
	"io"
	"time"

	"acdream/actors/view"
	"acdream/content/id"
	"acdream/render/scene"
)

// Report is the state of the world at one moment.
type Report struct {
	// StateHash covers the player, the character, the landblocks in full detail, the objects
	// and the chat. No timing goes into it.
	StateHash  string            `json:"state_hash"`
	Player     Player            `json:"player"`
	Character  *Character        `json:"character,omitzero"`
	Landblocks Landblocks        `json:"landblocks"`
	Objects    []view.Object     `json:"objects"`
	Parked     int               `json:"parked"`
	Refused    int               `json:"refused,omitzero"` // creates past the limit on live objects
	Chat       []string          `json:"chat"`
	Resources  scene.Resources   `json:"resources"`
	Failures   []view.LoadFailed `json:"failures"`
	Traffic    view.Traffic      `json:"traffic,omitzero"`
	Timing     Timing            `json:"timing"`
}

// Player is where the player is and, on a server, who.
type Player struct {
	Cell     id.Cell    `json:"cell"`
	Position [3]float32 `json:"position"`
	Heading  float32    `json:"heading"`
	// InPortalSpace means that the place above is the last one, if there was any.
	InPortalSpace bool       `json:"in_portal_space,omitzero"`
	GUID          id.Object  `json:"guid,omitzero"`
	Name          string     `json:"name,omitzero"`
	Health        view.Vital `json:"health,omitzero"`
	Stamina       view.Vital `json:"stamina,omitzero"`
	Mana          view.Vital `json:"mana,omitzero"`
}

// Landblocks lists what is loaded in full detail, and counts the far ring.
type Landblocks struct {
	Visible  []id.Landblock `json:"visible"`
	Resident []id.Landblock `json:"resident"`
	Far      int            `json:"far"`
}

// Timing is what the run cost, by the wall clock.
type Timing struct {
	Frames       int     `json:"frames,omitzero"`
	FrameP50Ms   float64 `json:"frame_p50_ms,omitzero" cbor:"frame_p50_ms"`
	FrameP99Ms   float64 `json:"frame_p99_ms,omitzero" cbor:"frame_p99_ms"`
	FrameWorstMs float64 `json:"frame_worst_ms,omitzero" cbor:"frame_worst_ms"`

	Teleports []Teleport `json:"teleports,omitzero"` // the latest that have ended, oldest first
	GC        GC         `json:"gc,omitzero"`
	DatCache  Cache      `json:"dat_cache,omitzero"`
	PakCache  Cache      `json:"pak_cache,omitzero"`
}

// Teleport is what it cost to move the window to a landblock that is not next to its last.
type Teleport struct {
	To id.Landblock `json:"to"`
	// MovableMs is until that landblock's collision was in, and CompleteMs until the renderer held the whole window.
	MovableMs      float64 `json:"movable_ms"`
	CompleteMs     float64 `json:"complete_ms"`
	AllocatedBytes uint64  `json:"allocated_bytes"` // by the whole process, until complete
}

// GC is the garbage collector's work since the process began.
type GC struct {
	Cycles       int     `json:"cycles"`
	PauseTotalMs float64 `json:"pause_total_ms"`
	PauseWorstMs float64 `json:"pause_worst_ms"` // of one cycle, among the last 256
}

// Cache counts the requests that were answered from memory, and those that took a read.
type Cache struct {
	Hits   uint64 `json:"hits"`
	Misses uint64 `json:"misses"`
}

// Milliseconds returns a time as Timing holds it.
func Milliseconds(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }

// Encode writes the report as indented JSON.
func (r *Report) Encode(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(r)
}
