package message

import "acdream/content/id"

// Page is one page of a book. A server may list it without its Text.
type Page struct {
	AuthorID id.Object
	Author   string
	Fetched  bool // Text is there
	Shared   bool // anyone may write on it
	Text     string
}

func page(c *coder, m *Page) {
	const version = 0xFFFF0002
	u32(c, &m.AuthorID)
	text(c, &m.Author)
	text(c, new(string)) // the author's account
	c.filler(version)
	flag(c, &m.Fetched)
	flag(c, &m.Shared)
	if m.Fetched {
		text(c, &m.Text)
	}
}

// OpenBook follows the use of a book.
type OpenBook struct {
	Object                  id.Object
	MaxPages, MaxCharacters uint32
	Pages                   []Page
	Inscription, Scribe     string
}

func (m *OpenBook) layout(c *coder) {
	u32(c, &m.Object)
	u32(c, &m.MaxPages)
	c.filler(m.MaxPages)
	u32(c, &m.MaxCharacters)
	list(c, &m.Pages, 24, page)
	text(c, &m.Inscription)
	c.filler(0) // the scribe's guid
	text(c, &m.Scribe)
}

// PageOf names a page of a book, from 0.
type PageOf struct {
	Object id.Object
	Index  uint32
}

func pageOf(c *coder, m *PageOf) {
	u32(c, &m.Object)
	u32(c, &m.Index)
}

// PageEdit is how a change to a page went.
type PageEdit struct {
	PageOf
	Done bool
}

func (m *PageEdit) layout(c *coder) {
	pageOf(c, &m.PageOf)
	flag(c, &m.Done)
}

type (
	// ReadPage asks for a PageText.
	ReadPage struct{ PageOf }
	// TearPage takes a page out.
	TearPage struct{ PageOf }
	// PageAdded answers AddPage.
	PageAdded struct{ PageEdit }
	// PageWritten answers WritePage.
	PageWritten struct{ PageEdit }
	// PageTorn answers TearPage.
	PageTorn struct{ PageEdit }
)

func (m *ReadPage) layout(c *coder) { pageOf(c, &m.PageOf) }
func (m *TearPage) layout(c *coder) { pageOf(c, &m.PageOf) }

// PageText answers ReadPage.
type PageText struct {
	PageOf
	Page Page
}

func (m *PageText) layout(c *coder) {
	pageOf(c, &m.PageOf)
	page(c, &m.Page)
}

// WritePage replaces a page's text.
type WritePage struct {
	PageOf
	Text string
}

func (m *WritePage) layout(c *coder) {
	pageOf(c, &m.PageOf)
	clientText(c, &m.Text)
}

// AddPage adds an empty page at the end.
type AddPage struct{ Object id.Object }

func (m *AddPage) layout(c *coder) { u32(c, &m.Object) }

// Inscribe writes on a carried item, or with no text wipes it. It gets no answer.
type Inscribe struct {
	Object id.Object
	Text   string
}

func (m *Inscribe) layout(c *coder) {
	u32(c, &m.Object)
	clientText(c, &m.Text)
}
