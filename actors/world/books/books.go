// Package books is the feature for reading and writing in a book that the player has used.
package books

import (
	"slices"
	"strings"

	"acdream/actors/command"
	"acdream/actors/runtime/digest"
	"acdream/actors/runtime/kernel"
	"acdream/actors/view"
	"acdream/actors/world/feature"
	"acdream/content/id"
	"acdream/content/text"
	"acdream/net/message"
)

// Feature implements feature.Feature.
type Feature struct {
	feature.Base
	book     *view.Book // or nil
	openedAt float32    // metres from one that is not carried
}

func (f *Feature) Left() { *f = Feature{} }

func (f *Feature) Hear(w feature.World, m message.Message) {
	switch m := m.(type) {
	case *message.OpenBook:
		book := view.Book{GUID: m.Object, MaxPages: int(m.MaxPages), MaxCharacters: int(m.MaxCharacters)}
		if o := w.Objects.Get(m.Object); o != nil {
			book.Name = text.Plain(o.Kind.Name)
		}
		for _, page := range m.Pages {
			book.Pages = append(book.Pages, pageOf(page, w.Stay.Player))
		}
		f.show(book)
		f.openedAt = w.Distance(m.Object)
	case *message.PageText:
		f.replace(m.PageOf, 1, pageOf(m.Page, w.Stay.Player))
	case *message.PageAdded:
		if m.Done && w.Self() != nil {
			f.replace(m.PageOf, 0, view.Page{Author: text.Plain(w.Self().Kind.Name), Fetched: true, Writable: true})
		}
	case *message.PageTorn:
		if m.Done {
			f.replace(m.PageOf, 1)
		}
	}
}

func pageOf(p message.Page, player id.Object) view.Page {
	return view.Page{Author: text.Plain(p.Author), Text: strings.Join(text.Lines(p.Text), "\n"), Fetched: p.Fetched, Writable: p.Shared || p.AuthorID == player}
}

func (f *Feature) show(book view.Book) {
	book.Hash = 0
	book.Hash = digest.Of(book)
	f.book = &book
}

// replace puts pages in the place of n of the open book's.
func (f *Feature) replace(at message.PageOf, n int, with ...view.Page) {
	if f.book != nil && f.book.GUID == at.Object && int(at.Index)+n <= len(f.book.Pages) {
		book := *f.book
		book.Pages = slices.Replace(slices.Clone(book.Pages), int(at.Index), int(at.Index)+n, with...)
		f.show(book)
	}
}

func (f *Feature) Handle(w feature.World, m kernel.Message) {
	if _, tick := m.(kernel.Tick); tick && f.book != nil && !w.Items.Has(f.book.GUID) && w.Strayed(f.book.GUID, f.openedAt) {
		f.book = nil
	}
}

// Close implements feature.Closer.
func (f *Feature) Close(_ feature.World, which id.Object) {
	if f.book != nil && (which == 0 || which == f.book.GUID) {
		f.book = nil
	}
}

func (f *Feature) Plan(c command.Command) feature.Task {
	switch c := c.(type) {
	case command.ReadPage:
		return &reading{turning: turning{feature: f, number: c.Page}, quiet: c.Quietly}
	case command.WritePage:
		return &writing{turning: turning{feature: f, number: c.Page}, text: c.Text}
	case command.TearPage:
		return &tearing{turning{feature: f, number: c.Page}}
	}
	return nil
}

func (f *Feature) Show(_ *feature.State, v *view.View) { v.Book = view.OrEmpty(v.Book, f.book) }
