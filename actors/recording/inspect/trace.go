package inspect

import (
	"bufio"
	"cmp"
	"encoding/json"
	"io"

	"acdream/actors/msg"
	"acdream/actors/recording"
	"acdream/actors/runtime/journal"
	"acdream/actors/runtime/kernel"
)

// event is one of Chrome's trace events, which Perfetto opens.
type event struct {
	Name     string         `json:"name"`
	Category string         `json:"cat,omitzero"`
	Phase    string         `json:"ph"`
	Micros   int64          `json:"ts"`
	Length   int64          `json:"dur,omitzero"`
	Process  int            `json:"pid"`
	Track    kernel.Address `json:"tid"`
	Flow     kernel.Step    `json:"id,omitzero"`
	Binding  string         `json:"bp,omitzero"`
	Args     eventArgs      `json:"args,omitzero"`
}

type eventArgs struct {
	Name    string `json:"name,omitzero"`
	Waiting *int   `json:"waiting,omitzero"`
	*Line
}

// Trace writes the steps that the filter picks as a timeline. It has a track for each actor and edge, on which a
// step is as long as its handler took; an arrow from each send to its delivery; and a counter of each mailbox's
// depth. A step with no timing is one microsecond long, and steps are moved apart where they would overlap.
func Trace(out io.Writer, j *recording.Journal, filter Filter) error {
	timings, err := j.Timings()
	if err != nil {
		return err
	}
	t := tracer{out: bufio.NewWriter(out), separator: `{"displayTimeUnit":"ms","traceEvents":[` + "\n", tracks: map[kernel.Address]*track{}, drawnAt: []int64{0}}
	t.write(event{Name: "process_name", Phase: "M", Args: eventArgs{Name: "acdream"}})
	for e, err := range j.Entries() {
		if err != nil {
			return err
		}
		t.drawnAt = append(t.drawnAt, 0)
		if filter.Match(e) {
			timing, timed := timings[e.Step]
			t.step(e, timing, timed)
		}
	}
	_, _ = t.out.WriteString("\n]}\n")
	return cmp.Or(t.failure, t.out.Flush())
}

// tracer's times are in microseconds.
type tracer struct {
	out       *bufio.Writer // keeps its first error for Flush
	failure   error
	separator string
	tracks    map[kernel.Address]*track
	drawnAt   []int64 // by step; 0 where the filter left it out
	last      int64
}

type track struct {
	end     int64
	waiting int
}

func (t *tracer) write(e event) {
	e.Process = 1
	text, err := json.Marshal(e)
	_, _ = t.out.WriteString(t.separator)
	_, _ = t.out.Write(text)
	t.failure, t.separator = cmp.Or(t.failure, err), ",\n"
}

// slice draws a step on a track, and returns where it begins.
func (t *tracer) slice(a kernel.Address, e journal.Entry, length int64) int64 {
	if t.tracks[a] == nil {
		t.tracks[a] = &track{waiting: -1}
		t.write(event{Name: "thread_name", Phase: "M", Track: a, Args: eventArgs{Name: msg.AddressName(a)}})
	}
	t.last = max(t.last+2, e.Wall.Microseconds(), t.tracks[a].end)
	t.tracks[a].end = t.last + length
	t.write(event{Name: e.Name(), Category: "step", Phase: "X", Micros: t.last, Length: length, Track: a, Args: eventArgs{Line: new(Describe(e, false))}})
	return t.last
}

func (t *tracer) step(e journal.Entry, timing kernel.Timing, timed bool) {
	sent := t.drawnAt[e.Cause]
	if e.IsInput() {
		sent = t.slice(e.From, e, 1)
	}
	began := t.slice(e.To, e, max(1, timing.Took.Microseconds()))
	t.drawnAt[e.Step] = began
	if sent != 0 {
		t.write(event{Name: e.Type, Category: "send", Phase: "s", Micros: sent, Track: e.From, Flow: e.Step})
		t.write(event{Name: e.Type, Category: "send", Phase: "f", Micros: began, Track: e.To, Flow: e.Step, Binding: "e"})
	}
	if at := t.tracks[e.To]; timed && at.waiting != timing.Waiting {
		at.waiting = timing.Waiting
		t.write(event{Name: msg.AddressName(e.To) + " mailbox", Phase: "C", Micros: began, Track: e.To, Args: eventArgs{Waiting: &timing.Waiting}})
	}
}
