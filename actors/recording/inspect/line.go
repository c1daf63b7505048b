// Package inspect answers questions about a journal. Only Contents, State and WhyStalled run it.
package inspect

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"acdream/actors/runtime/snapshot"

	"github.com/fxamacker/cbor/v2"

	"acdream/actors/msg"
	"acdream/actors/recording"
	"acdream/actors/runtime/journal"
	"acdream/actors/runtime/kernel"
	"acdream/content/id"
)

// Filter picks steps. Each field that is set must match, and the zero Filter picks all.
type Filter struct {
	Actors    []kernel.Address // as sender or receiver
	Types     []string         // a type, a detail, or both with a slash, in either case
	Landblock *id.Landblock
	Object    id.Object
	From      time.Duration  // logical
	To        *time.Duration // logical, included
}

// Match reports whether the filter picks e.
func (f Filter) Match(e journal.Entry) bool {
	named := func(name string) bool {
		return strings.EqualFold(name, e.Type) || strings.EqualFold(name, e.Detail) || strings.EqualFold(name, e.Name())
	}
	block, placed := msg.LandblockOf(e.Subject)
	return (f.Actors == nil || slices.Contains(f.Actors, e.From) || slices.Contains(f.Actors, e.To)) &&
		(f.Types == nil || slices.ContainsFunc(f.Types, named)) &&
		(f.Landblock == nil || placed && block == *f.Landblock) &&
		(f.Object == 0 || msg.ObjectOf(e.Subject) == f.Object) &&
		e.Time >= f.From && (f.To == nil || e.Time <= *f.To)
}

// Line is a step as people and other programs read it.
type Line struct {
	Step      kernel.Step     `json:"step"`
	Seconds   float64         `json:"time"` // logical
	Wall      float64         `json:"wall"`
	From      string          `json:"from"`
	To        string          `json:"to"`
	Seq       uint64          `json:"seq"`
	Cause     kernel.Step     `json:"cause,omitzero"`
	Type      string          `json:"type"`
	Detail    string          `json:"detail,omitzero"`
	Landblock *id.Landblock   `json:"landblock,omitzero"`
	Object    id.Object       `json:"object,omitzero"`
	Digest    string          `json:"digest,omitzero"`
	Fault     string          `json:"fault,omitzero"`
	Payload   json.RawMessage `json:"payload,omitzero"`
	Contents  *snapshot.Tree  `json:"contents,omitzero"`
	// Origin is the input that the step goes back to. Only Life sets it.
	Origin kernel.Step `json:"origin,omitzero"`

	entry   journal.Entry
	payload string
}

// Describe returns a step's line, with or without the payload of an input.
func Describe(e journal.Entry, payload bool) Line {
	l := Line{
		Step: e.Step, Seconds: e.Time.Seconds(), Wall: e.Wall.Seconds(), From: msg.AddressName(e.From), To: msg.AddressName(e.To), Seq: e.Seq,
		Cause: e.Cause, Type: e.Type, Detail: e.Detail, Object: msg.ObjectOf(e.Subject), Fault: e.FaultText(), entry: e,
	}
	if block, ok := msg.LandblockOf(e.Subject); ok {
		l.Landblock = &block
	}
	switch {
	case !e.IsInput():
		l.Digest = fmt.Sprintf("%016x", e.Digest)
	case payload:
		l.payload, l.Payload = describePayload(e)
	}
	return l
}

// describePayload gives the stored CBOR in its own notation, which needs no
// knowledge of the type. As JSON, a known input has its fields instead.
func describePayload(e journal.Entry) (string, json.RawMessage) {
	text, err := cbor.Diagnose(e.Payload)
	if err != nil {
		text = fmt.Sprintf("h'%x'", e.Payload)
	}
	if m, err := e.Input(); err == nil {
		if fields, err := json.Marshal(m); err == nil {
			return text, fields
		}
	}
	quoted, _ := json.Marshal(text) // a string always has a JSON form
	return text, quoted
}

func (l Line) String() string {
	text := fmt.Sprintf("%7d %9.3fs  %v", l.Step, l.Seconds, l.entry)
	if l.Origin != 0 {
		text += fmt.Sprintf("  origin %d", l.Origin)
	}
	if l.payload != "" {
		text += "  " + l.payload
	}
	if l.Contents != nil {
		text += "  " + l.Contents.String()
	}
	return text
}

// pick returns the entries of some steps, in the journal's order. Steps are sorted.
func pick(j *recording.Journal, steps []kernel.Step) ([]journal.Entry, error) {
	var picked []journal.Entry
	for cursor := j.Cursor(); len(picked) < len(steps); {
		e, err := cursor.Next()
		if err != nil {
			return nil, err
		}
		if e.Step == steps[len(picked)] {
			picked = append(picked, e)
		}
	}
	return picked, nil
}
