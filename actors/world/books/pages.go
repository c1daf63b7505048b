package books

import (
	"fmt"

	"acdream/actors/command"
	"acdream/actors/runtime/kernel"
	"acdream/actors/view"
	"acdream/actors/world/feature"
	"acdream/net/message"
)

// turning is what the tasks share: one page of the open book.
type turning struct {
	feature.Request
	feature *Feature
	number  int // from 1
	at      message.PageOf
}

// find returns the page, or nil and the command's end.
func (t *turning) find() (*view.Page, feature.Status) {
	book := t.feature.book
	switch {
	case book == nil:
		return nil, feature.Fail(command.Impossible, "no book is open: use one first")
	case t.number < 1 || t.number > len(book.Pages):
		return nil, feature.Failf(command.NotFound, "the book has no page %d", t.number)
	}
	t.at = message.PageOf{Object: book.GUID, Index: uint32(t.number - 1)}
	return &book.Pages[t.number-1], feature.Running
}

type reading struct {
	turning
	quiet bool
}

func (t *reading) Start(feature.Call) feature.Status {
	page, status := t.find()
	if page != nil && !page.Fetched {
		t.Next(&message.ReadPage{PageOf: t.at}, feature.Reply)
	}
	return status
}

func (t *reading) Poll(c feature.Call, m kernel.Message) feature.Status {
	status := t.Await(c, m)
	if page, _ := t.find(); status.Worked() && page != nil && !t.quiet {
		c.Print(view.Emote, fmt.Sprintf("Page %d: %s", t.number, page.Text))
	}
	return status
}

// writing adds the page first, if it is the one after the last.
type writing struct {
	turning
	text    string
	written bool
}

func (t *writing) Start(feature.Call) feature.Status {
	switch book := t.feature.book; {
	case book == nil:
	case len([]rune(t.text)) > book.MaxCharacters:
		return feature.Failf(command.Impossible, "a page takes %d characters", book.MaxCharacters)
	case t.number == len(book.Pages)+1 && t.number > book.MaxPages:
		return feature.Fail(command.Impossible, "the book has no room for another page")
	case t.number == len(book.Pages)+1:
		t.Next(&message.AddPage{Object: book.GUID}, feature.Reply)
	}
	return feature.Running
}

func (t *writing) Poll(c feature.Call, m kernel.Message) feature.Status {
	if status := t.Await(c, m); !status.Worked() {
		return status
	}
	page, status := t.find()
	switch {
	case page == nil:
		return status
	case t.written:
		t.feature.replace(t.at, 1, view.Page{Author: page.Author, Text: t.text, Fetched: true, Writable: true})
		return feature.Succeeded
	case !page.Writable:
		return feature.Fail(command.Impossible, "only its author can change that page")
	}
	t.written = true
	t.Next(&message.WritePage{PageOf: t.at, Text: t.text}, feature.Reply)
	return t.Await(c, nil)
}

type tearing struct{ turning }

func (t *tearing) Start(feature.Call) feature.Status {
	page, status := t.find()
	if page != nil {
		t.Next(&message.TearPage{PageOf: t.at}, feature.Reply)
	}
	return status
}
