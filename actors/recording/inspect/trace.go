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
	Name string `json:"name,omitzero"`
	*Line
}

// Trace writes the steps that the filter picks as a timeline, with a track for
// each actor and edge, and an arrow from each send to its delivery. A journal
// has the moment that a handler began but not its length, so each step is one
// microsecond long, and steps are moved apart where they would overlap.
func Trace(out io.Writer, j *recording.Journal, filter Filter) error {
	buffer := bufio.NewWriter(out) // keeps its first error for Flush
	var failure error
	separator, named := `{"displayTimeUnit":"ms","traceEvents":[`+"\n", map[kernel.Address]bool{}
	write := func(e event) {
		e.Process = 1
		text, err := json.Marshal(e)
		_, _ = buffer.WriteString(separator)
		_, _ = buffer.Write(text)
		failure, separator = cmp.Or(failure, err), ",\n"
	}
	slice := func(track kernel.Address, micros int64, e journal.Entry) {
		if !named[track] {
			named[track] = true
			write(event{Name: "thread_name", Phase: "M", Track: track, Args: eventArgs{Name: msg.AddressName(track)}})
		}
		write(event{Name: e.Name(), Category: "step", Phase: "X", Micros: micros, Length: 1, Track: track, Args: eventArgs{Line: new(Describe(e, false))}})
	}
	write(event{Name: "process_name", Phase: "M", Args: eventArgs{Name: "acdream"}})
	drawnAt := []int64{0} // by step; 0 where the filter left it out
	var micros int64
	for e, err := range j.Entries() {
		if err != nil {
			return err
		}
		drawnAt = append(drawnAt, 0)
		if !filter.Match(e) {
			continue
		}
		micros = max(micros+2, e.Wall.Microseconds())
		sent := drawnAt[e.Cause]
		if e.IsInput() {
			sent, micros = micros, micros+2
			slice(e.From, sent, e)
		}
		drawnAt[e.Step] = micros
		slice(e.To, micros, e)
		if sent != 0 {
			write(event{Name: e.Type, Category: "send", Phase: "s", Micros: sent, Track: e.From, Flow: e.Step})
			write(event{Name: e.Type, Category: "send", Phase: "f", Micros: micros, Track: e.To, Flow: e.Step, Binding: "e"})
		}
	}
	_, _ = buffer.WriteString("\n]}\n")
	return cmp.Or(failure, buffer.Flush())
}
