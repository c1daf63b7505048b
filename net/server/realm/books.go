package realm

import (
	"slices"
	"unicode/utf8"

	"acdream/content/id"
	"acdream/net/message"
)

const maxPageLength = 1000 // characters

// books is the feature of reading, of writing in books, and of writing on other items.
type books struct{ *world }

func (f books) handle(p *player, m message.Message) {
	switch m := m.(type) {
	case *message.ReadPage:
		if o := f.within(p, m.Object); o != nil && int64(m.Index) < int64(len(o.item.Pages)) {
			f.send(p, &message.PageText{PageOf: m.PageOf, Page: o.item.Pages[m.Index]})
		}
	case *message.AddPage:
		f.add(p, m.Object)
	case *message.WritePage:
		pages := f.ownPages(p, m.PageOf)
		done := pages != nil && utf8.RuneCountInString(m.Text) <= maxPageLength
		if done {
			(*pages)[m.Index].Text = m.Text
		}
		f.send(p, &message.PageWritten{PageEdit: message.PageEdit{PageOf: m.PageOf, Done: done}})
	case *message.TearPage:
		pages := f.ownPages(p, m.PageOf)
		if pages != nil {
			*pages = slices.Delete(*pages, int(m.Index), int(m.Index)+1)
		}
		f.send(p, &message.PageTorn{PageEdit: message.PageEdit{PageOf: m.PageOf, Done: pages != nil}})
	case *message.Inscribe:
		f.inscribe(p, f.owned(p, m.Object), clipLine(m.Text))
	}
}

// open lists the pages without their words, as the retail servers did.
func (f books) open(p *player, o *object) {
	book := &message.OpenBook{Object: o.ID, MaxPages: uint32(o.item.kind.MaxPages), MaxCharacters: maxPageLength, Inscription: o.item.Inscription, Scribe: o.item.Scribe}
	for _, page := range o.item.Pages {
		book.Pages = append(book.Pages, message.Page{AuthorID: page.AuthorID, Author: page.Author})
	}
	f.send(p, book)
}

func (f books) add(p *player, which id.Object) {
	edit := message.PageEdit{PageOf: message.PageOf{Object: which}}
	if o := f.owned(p, which); o != nil && len(o.item.Pages) < o.item.kind.MaxPages {
		edit.Index, edit.Done = uint32(len(o.item.Pages)), true
		o.item.Pages = append(o.item.Pages, message.Page{AuthorID: p.ID, Author: p.Name, Fetched: true})
		f.touch(p.character)
	}
	f.send(p, &message.PageAdded{PageEdit: edit})
}

// ownPages returns a book's pages, to be changed, if the player has it and wrote that one. Otherwise it returns nil.
func (f books) ownPages(p *player, at message.PageOf) *[]message.Page {
	o := f.owned(p, at.Object)
	if o == nil || int64(at.Index) >= int64(len(o.item.Pages)) || o.item.Pages[at.Index].AuthorID != p.ID {
		return nil
	}
	f.touch(p.character)
	return &o.item.Pages
}

func (f books) inscribe(p *player, o *object, words string) {
	if o == nil || o.describe().Weenie.Behaviour&message.BehaviourInscribable == 0 || o.item.Scribe != "" && o.item.Scribe != p.Name {
		return
	}
	o.item.Inscription, o.item.Scribe = words, p.Name
	if words == "" {
		o.item.Scribe = ""
	}
	f.touch(p.character)
}
