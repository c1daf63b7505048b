package command

import (
	"fmt"
	"strconv"

	"acdream/net/message"
)

var readingRows = []Row{
	{Command: Yes{}, Example: "yes", Help: "agree to the server's question"},
	{Command: No{}, Example: "no", Help: "decline it"},
	{Command: ReadPage{}, Example: "page 2", Help: "read a page of the book that you have used", parse: withPage(func(page int, _ string) Command { return ReadPage{Page: page} })},
	{Command: WritePage{}, Example: "write 1 Dear diary", Help: "write on a page of it, or on a new one after the last", parse: withPage(func(page int, words string) Command { return WritePage{page, words} })},
	{Command: TearPage{}, Example: "tear 2", Help: "take a page out of it", parse: withPage(func(page int, _ string) Command { return TearPage{page} })},
	{Command: Inscribe{}, Example: "inscribe For Mara", Help: "write on the thing that you last examined; with no words, wipe it", parse: parseInscribe},
}

// Pages count from 1.
type (
	// Yes agrees to the server's oldest question.
	Yes struct{}
	// No declines it.
	No struct{}
	// ReadPage fetches a page of the open book, and prints it unless it is asked Quietly.
	ReadPage struct {
		Page    int
		Quietly bool
	}
	// WritePage replaces a page's text.
	WritePage struct {
		Page int
		Text string
	}
	// TearPage removes a page.
	TearPage struct{ Page int }
	// Inscribe writes on the item that was last examined.
	Inscribe struct{ Text string }
)

func (Yes) Verb() Verb       { return "yes" }
func (No) Verb() Verb        { return "no" }
func (ReadPage) Verb() Verb  { return "page" }
func (WritePage) Verb() Verb { return "write" }
func (TearPage) Verb() Verb  { return "tear" }
func (Inscribe) Verb() Verb  { return "inscribe" }

func withPage(build func(page int, words string) Command) func(string) (Command, error) {
	return func(text string) (Command, error) {
		word, words := cutWord(text)
		page, err := strconv.Atoi(word)
		switch {
		case message.HoldsPassword("/write " + text):
			return nil, ErrPassword
		case err != nil || page < 1 || page > MaxCount:
			return nil, fmt.Errorf("%.40q is not the number of a page", word)
		}
		return build(page, words), nil
	}
}

func parseInscribe(text string) (Command, error) {
	if message.HoldsPassword("/inscribe " + text) {
		return nil, ErrPassword
	}
	return Inscribe{text}, nil
}
