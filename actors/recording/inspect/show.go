package inspect

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"acdream/actors/recording"
	"acdream/actors/runtime/journal"
	"acdream/actors/runtime/kernel"
)

// Detail says what Show gives of a step beside its line. The zero Detail is nothing.
type Detail struct {
	Payloads bool      // all that is stored of an input
	Contents *Contents // the fields of every message
}

func (d Detail) line(e journal.Entry) (_ Line, err error) {
	l := Describe(e, d.Payloads)
	if d.Contents != nil {
		l.Contents, err = d.Contents.Of(e)
	}
	return l, err
}

// Show writes a journal's header, and a line for each step that the filter picks.
func Show(out io.Writer, j *recording.Journal, filter Filter, detail Detail) error {
	buffer, h := bufio.NewWriter(out), j.Header
	_, _ = fmt.Fprintf(buffer, "# %s: format %d, %d bytes, %d steps, %v of game time\n", j.Name, j.Format, j.Bytes, j.Steps, j.Duration.Round(time.Millisecond))
	remark := func(name, text string) {
		// A header may come from anyone, so none of it may drive a terminal.
		if quoted := strconv.QuoteToGraphic(text); text != "" {
			_, _ = fmt.Fprintf(buffer, "# %-8s %s\n", name, strings.ReplaceAll(quoted[1:len(quoted)-1], `\"`, `"`))
		}
	}
	remark("origin", fmt.Sprintf("%s, seed %d, %d workers", h.Origin, h.Seed, h.Workers))
	if !h.Started.IsZero() {
		remark("started", h.Started.Format(time.RFC3339))
	}
	remark("build", h.Build.String())
	remark("content", h.Content.String())
	remark("pak", h.Content.Pak)
	remark("guests", h.Guests.Kind+string(h.Guests.Settings))
	remark("note", h.Note)
	return each(buffer, j, filter, detail, func(l Line) error {
		_, err := fmt.Fprintln(buffer, l)
		return err
	}, "")
}

// ShowJSON is Show as one JSON document, which it writes as it goes.
func ShowJSON(out io.Writer, j *recording.Journal, filter Filter, detail Detail) error {
	head, err := json.Marshal(struct {
		Format   int              `json:"format"`
		Header   recording.Header `json:"header"`
		Steps    kernel.Step      `json:"steps"`
		Seconds  float64          `json:"seconds"`
		Complete bool             `json:"complete"`
	}{j.Format, j.Header, j.Steps, j.Duration.Seconds(), j.Short == nil})
	if err != nil {
		return err
	}
	buffer, separator := bufio.NewWriter(out), "\n"
	_, _ = fmt.Fprintf(buffer, `%s,"messages":[`, head[:len(head)-1])
	return each(buffer, j, filter, detail, func(l Line) error {
		text, err := json.Marshal(l)
		if err == nil {
			_, err = fmt.Fprintf(buffer, "%s%s", separator, text)
		}
		separator = ",\n"
		return err
	}, "\n]}\n")
}

// each writes the steps that the filter picks, and then the tail even after an error.
func each(buffer *bufio.Writer, j *recording.Journal, filter Filter, detail Detail, write func(Line) error, tail string) error {
	var failure error
	for e, err := range j.Entries() {
		if err == nil && filter.Match(e) {
			var l Line
			l, err = detail.line(e)
			if err == nil {
				err = write(l)
			}
		}
		if err != nil {
			failure = err
			break
		}
	}
	_, _ = buffer.WriteString(tail) // Flush reports the first error
	return cmp.Or(failure, buffer.Flush())
}
