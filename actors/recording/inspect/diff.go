package inspect

import (
	"fmt"
	"maps"
	"slices"

	"acdream/actors/msg"
	"acdream/actors/recording"
	"acdream/actors/runtime/digest"
	"acdream/actors/runtime/journal"
	"acdream/actors/runtime/kernel"
)

// Parting is the first place where two series of steps differ.
type Parting struct {
	// Within names the series: "the run", "what world handled" or "what control sent".
	Within string `json:"within"`
	Alike  int    `json:"alike"` // messages before it
	// Either is nil where its series has ended.
	A *Line `json:"a"`
	B *Line `json:"b"`
}

// series is what one run holds of one kind, reduced to digests.
type series struct {
	steps   []kernel.Step
	digests []uint64
}

type seriesKey struct {
	kind  int
	party kernel.Address
}

const (
	wholeRun = iota
	sentByEdge
	handledByActor
)

func (k seriesKey) String() string {
	switch k.kind {
	case sentByEdge:
		return fmt.Sprintf("what %s sent", msg.AddressName(k.party))
	case handledByActor:
		return fmt.Sprintf("what %s handled", msg.AddressName(k.party))
	}
	return "the run"
}

func split(j *recording.Journal) (map[seriesKey]series, error) {
	all := map[seriesKey]series{}
	for e, err := range j.Entries() {
		if err != nil {
			return nil, err
		}
		sum := digest.Of(journal.Entry{From: e.From, To: e.To, Type: e.Type, Digest: e.Digest, Payload: e.Payload, Fault: e.Fault})
		keys := []seriesKey{{kind: wholeRun}, {handledByActor, e.To}, {sentByEdge, e.From}}
		if !e.IsInput() {
			keys = keys[:2]
		}
		for _, key := range keys {
			all[key] = series{append(all[key].steps, e.Step), append(all[key].digests, sum)}
		}
	}
	return all, nil
}

// Diff returns where two runs part, and nothing if they never do. The first
// parting is that of the runs as wholes. Two live runs soon interleave in
// different ways, so the others say how long each edge's inputs and each
// receiver's messages stayed alike.
func Diff(a, b *recording.Journal) ([]Parting, error) {
	inA, err := split(a)
	if err != nil {
		return nil, err
	}
	inB, err := split(b)
	if err != nil {
		return nil, err
	}
	both := maps.Clone(inA)
	maps.Copy(both, inB)
	partings := []Parting{}
	var stepsA, stepsB []kernel.Step
	for _, key := range slices.SortedFunc(maps.Keys(both), func(x, y seriesKey) int {
		return slices.Compare([]int{x.kind, int(x.party)}, []int{y.kind, int(y.party)})
	}) {
		x, y, alike := inA[key], inB[key], 0
		for alike < min(len(x.digests), len(y.digests)) && x.digests[alike] == y.digests[alike] {
			alike++
		}
		if alike < max(len(x.digests), len(y.digests)) {
			partings = append(partings, Parting{Within: key.String(), Alike: alike})
			stepsA, stepsB = append(stepsA, x.step(alike)), append(stepsB, y.step(alike))
		}
	}
	linesA, err := linesAt(a, stepsA)
	if err != nil {
		return nil, err
	}
	linesB, err := linesAt(b, stepsB)
	for i := range partings {
		partings[i].A, partings[i].B = linesA[stepsA[i]], linesB[stepsB[i]]
	}
	return partings, err
}

// step returns 0 past the end.
func (s series) step(i int) kernel.Step {
	if i < len(s.steps) {
		return s.steps[i]
	}
	return 0
}

func linesAt(j *recording.Journal, steps []kernel.Step) (map[kernel.Step]*Line, error) {
	steps = slices.Compact(slices.Sorted(slices.Values(steps)))
	entries, err := pick(j, slices.DeleteFunc(steps, func(s kernel.Step) bool { return s == 0 }))
	lines := map[kernel.Step]*Line{}
	for _, e := range entries {
		lines[e.Step] = new(Describe(e, true))
	}
	return lines, err
}

func (p Parting) String() string {
	side := func(l *Line) string {
		if l == nil {
			return "(no more)"
		}
		return l.String()
	}
	return fmt.Sprintf("In %s, after %d alike:\n  A %s\n  B %s", p.Within, p.Alike, side(p.A), side(p.B))
}
