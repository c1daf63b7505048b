// Package questions is the feature for what a server asks a yes or a no to.
package questions

import (
	"slices"
	"strings"
	"time"

	"acdream/actors/command"
	"acdream/actors/runtime/kernel"
	"acdream/actors/view"
	"acdream/actors/world/feature"
	"acdream/content/text"
	"acdream/net/message"
)

const (
	maxOpen = 16
	// askTime is how long an answer waits for its question, which may follow the command that brought it on.
	askTime = 3 * time.Second
)

// Feature implements feature.Feature.
type Feature struct {
	feature.Base
	questions *view.Questions // or nil
}

func (f *Feature) Left() { *f = Feature{} }

func (f *Feature) Hear(w feature.World, m message.Message) {
	switch m := m.(type) {
	case *message.Question:
		open, words := f.without(m.ID), m.Words()
		f.questions = &view.Questions{Open: append(open[max(0, len(open)-maxOpen+1):], view.Question{ID: m.ID, Text: strings.Join(text.Lines(words), "\n")})}
		w.Print(view.System, words+" (/yes or /no)")
	case *message.QuestionWithdrawn:
		f.questions = &view.Questions{Open: f.without(m.ID)}
	}
}

func (f *Feature) without(which message.QuestionID) []view.Question {
	if f.questions == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(f.questions.Open), func(q view.Question) bool { return q.ID == which })
}

func (f *Feature) Plan(c command.Command) feature.Task {
	switch c.(type) {
	case command.Yes:
		return answer{feature: f, yes: true}
	case command.No:
		return answer{feature: f}
	}
	return nil
}

func (f *Feature) Show(_ *feature.State, v *view.View) {
	v.Questions = view.OrEmpty(v.Questions, f.questions)
}

type answer struct {
	feature *Feature
	yes     bool
}

func (answer) Timing(*feature.State) feature.Timing { return feature.InPortalSpace }
func (answer) Start(feature.Call) feature.Status    { return feature.Running }

func (t answer) Poll(c feature.Call, _ kernel.Message) feature.Status {
	switch asked := t.feature.questions; {
	case asked != nil && len(asked.Open) > 0:
		c.Send(&message.Answer{ID: asked.Open[0].ID, Yes: t.yes})
		t.feature.questions = &view.Questions{Open: asked.Open[1:]}
		return feature.Succeeded
	case c.Age >= askTime:
		return feature.Fail(command.NotFound, "nobody has asked you anything")
	}
	return feature.Running
}
