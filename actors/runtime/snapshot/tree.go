package snapshot

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
)

// Tree is a value as Describe gives it.
type Tree struct {
	Name     string // among its parent's children
	Type     string // of what an interface holds
	Kind     Kind
	Text     string // of a Number, a Word or a Text
	Children []*Tree
}

// Kind is the form of a Tree.
type Kind uint8

// The kinds.
const (
	Nil    Kind = iota
	Number      // or true or false
	Word        // something in the program's own notation, such as an id
	Text        // which may be anyone's
	List
	Record
)

func join(path, name string) string {
	if path == "" {
		return name
	}
	return path + "." + name
}

// printable keeps anyone's text from driving a terminal.
func printable(text string) string {
	quoted := strconv.QuoteToGraphic(text)
	return quoted[1 : len(quoted)-1]
}

// String returns the tree on one line.
func (t *Tree) String() string { return string(t.appendLine(nil, -1)) }

// appendLine gives up once out is longer than limit, unless that is negative.
func (t *Tree) appendLine(out []byte, limit int) []byte {
	switch t.Kind {
	case Nil:
		return append(out, "nil"...)
	case Text:
		return strconv.AppendQuoteToGraphic(out, t.Text)
	case Number, Word:
		return append(out, printable(t.Text)...)
	}
	brackets := "{}"
	if t.Kind == List {
		brackets = "[]"
	}
	out = append(append(out, t.Type...), brackets[0])
	for i, child := range t.Children {
		if limit >= 0 && len(out) > limit {
			break
		}
		if i > 0 {
			out = append(out, ", "...)
		}
		if t.Kind == Record {
			out = append(append(out, printable(child.Name)...), ": "...)
		}
		out = child.appendLine(out, limit)
	}
	return append(out, brackets[1])
}

// Print writes a line for each part that fits on one, after its path, so that a search finds any value with its place.
func (t *Tree) Print(out io.Writer, path string) error {
	const width = 100
	line := t.appendLine(nil, width)
	if len(line) <= width || len(t.Children) == 0 {
		_, err := fmt.Fprintf(out, "%s = %s\n", printable(path), line)
		return err
	}
	if t.Type != "" {
		path += "(" + t.Type + ")"
	}
	for _, child := range t.Children {
		if err := child.Print(out, join(path, child.Name)); err != nil {
			return err
		}
	}
	return nil
}

// MarshalJSON implements json.Marshaler. A record that an interface holds has its type under "$type".
func (t *Tree) MarshalJSON() ([]byte, error) { return t.appendJSON(nil), nil }

func appendJSONText(out []byte, text string) []byte {
	quoted, _ := json.Marshal(text) // a string always has a JSON form
	return append(out, quoted...)
}

func (t *Tree) appendJSON(out []byte) []byte {
	switch t.Kind {
	case Nil:
		return append(out, "null"...)
	case Number:
		return append(out, t.Text...)
	case Word, Text:
		return appendJSONText(out, t.Text)
	}
	brackets, children := "[]", t.Children
	if t.Kind == Record {
		brackets = "{}"
		if t.Type != "" {
			children = slices.Insert(slices.Clone(children), 0, &Tree{Name: "$type", Kind: Word, Text: t.Type})
		}
	}
	out = append(out, brackets[0])
	for i, child := range children {
		if i > 0 {
			out = append(out, ',')
		}
		if t.Kind == Record {
			out = append(appendJSONText(out, child.Name), ':')
		}
		out = child.appendJSON(out)
	}
	return append(out, brackets[1])
}

// Change is one part in which two trees differ. Was is nil if it was added, and Is if it was removed.
type Change struct {
	Path string `json:"path"`
	Was  *Tree  `json:"was,omitzero"`
	Is   *Tree  `json:"is,omitzero"`
}

func (c Change) String() string {
	var text strings.Builder
	for i, side := range [...]*Tree{c.Was, c.Is} {
		if side != nil {
			_ = side.Print(&text, "-+"[i:i+1]+" "+c.Path) // a Builder takes all
		}
	}
	return strings.TrimSuffix(text.String(), "\n")
}

// Changes returns the smallest parts in which two trees differ.
func Changes(was, is *Tree, path string) (changes []Change) {
	if was.Kind != is.Kind || was.Type != is.Type || was.Text != is.Text {
		return []Change{{path, was, is}}
	}
	left := make(map[string]*Tree, len(was.Children))
	for _, child := range was.Children {
		left[child.Name] = child
	}
	for _, child := range is.Children {
		if old := left[child.Name]; old != nil {
			changes = append(changes, Changes(old, child, join(path, child.Name))...)
		} else {
			changes = append(changes, Change{Path: join(path, child.Name), Is: child})
		}
		delete(left, child.Name)
	}
	for _, child := range was.Children {
		if left[child.Name] != nil {
			changes = append(changes, Change{Path: join(path, child.Name), Was: child})
		}
	}
	return changes
}
