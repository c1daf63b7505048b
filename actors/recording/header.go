package recording

import (
	"encoding/json"
	"fmt"

	"acdream/actors/runtime/journal"
	"acdream/content/dat"
	"acdream/content/fingerprint"
	"acdream/content/pak"
)

// Header is all that a replay must know before the first step.
type Header struct {
	journal.Header
	Content Content `json:"content"`
	Workers int     `json:"workers"` // of Dat, and as many of Pak
	Guests  Guests  `json:"guests,omitzero"`
}

// Content names the world that a run read.
type Content struct {
	DatDir      string         `json:"dat_dir,omitzero"` // empty for the built-in world
	Pak         string         `json:"pak,omitzero"`     // empty for the default place
	Iterations  pak.Iterations `json:"iterations"`
	Fingerprint uint64         `json:"fingerprint,string"`
	// HashedWhole is false in the journals of the first release, whose Fingerprint is a dat.Set.SampledFingerprint.
	HashedWhole bool `json:"hashed_whole,omitzero"`
	BakeVersion int  `json:"bake_version"`
}

// ContentOf names open content, but for where its files lie.
func ContentOf(dats *dat.Set, baked *pak.Reader) (Content, error) {
	source, err := fingerprint.Of(dats)
	return Content{Iterations: source.Iterations, Fingerprint: source.Fingerprint, HashedWhole: true, BakeVersion: baked.Info().BakeVersion}, err
}

// Guests describes the actors that a flood added, so that it can build them again.
type Guests struct {
	Kind     string          `json:"kind"`
	Settings json.RawMessage `json:"settings,omitzero"`
}

// SameDATs reports whether two Contents name the same DATs, wherever those lie.
func (c Content) SameDATs(o Content) bool {
	return c.Fingerprint == o.Fingerprint && c.Iterations == o.Iterations
}

// CheckCoordinator is a worker's refusal of seeds that would mean something else with its own DATs.
func (c Content) CheckCoordinator(coordinator Content) error {
	if !c.SameDATs(coordinator) {
		return fmt.Errorf("it has other DATs: %v, and the coordinator %v; start it with --dat-dir", c, coordinator)
	}
	return nil
}

func (c Content) String() string {
	where := "the built-in world"
	if c.DatDir != "" {
		where = fmt.Sprintf("%q", c.DatDir)
	}
	return fmt.Sprintf("%s (portal iteration %d, cell iteration %d, fingerprint %016x)",
		where, c.Iterations.Portal, c.Iterations.Cell, c.Fingerprint)
}

// Warnings is Differences for open DATs, which are named as the journal names its own.
// datDir is empty for the built-in world.
func (h Header) Warnings(build journal.Build, dats *dat.Set, datDir string) ([]string, error) {
	source, err := fingerprint.Of(dats)
	if err == nil && !h.Content.HashedWhole {
		source.Fingerprint, err = dats.SampledFingerprint()
	}
	if err != nil {
		return nil, err
	}
	found := h.Differences(build, Content{DatDir: datDir, Iterations: source.Iterations, Fingerprint: source.Fingerprint, BakeVersion: pak.BakeVersion})
	if h.Content.HashedWhole || h.Content.Fingerprint != source.Fingerprint || h.Started.IsZero() {
		return found, nil
	}
	// A sample that matches proves little of a large file, so its date has to speak.
	for _, f := range dats.Files() {
		info, err := f.Handle().Stat()
		if err != nil {
			return nil, err
		}
		if f.Size() > dat.SmallFile && info.ModTime().After(h.Started) {
			found = append(found, fmt.Sprintf("%s has been edited or copied since it was recorded, and a journal this old cannot tell which", f.Path()))
		}
	}
	return found, nil
}

// Differences says in words why a replay by that build on that content may not be exact.
func (h Header) Differences(build journal.Build, content Content) []string {
	var found []string
	if was := h.Content; !was.SameDATs(content) {
		found = append(found, fmt.Sprintf("it was recorded on other DATs: %v, and these are %v; name the right ones with --dat-dir", was, content))
	}
	if was := h.Content.BakeVersion; was != content.BakeVersion {
		found = append(found, fmt.Sprintf("it was recorded on a pak of bake version %d, and this one has %d", was, content.BakeVersion))
	}
	if h.Build != build {
		found = append(found, fmt.Sprintf("it was recorded by another build: %v, and this is %v; if they differ, try --inputs-only", h.Build, build))
	}
	return found
}
