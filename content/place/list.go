package place

import (
	"fmt"
	"io"
	"strings"

	"acdream/content/text"
)

const (
	maxListLines = 1_000_000
	maxListBytes = 32 << 20
)

// ParseWords reads the arguments of a command: a place each, or else one place
// that was not put in quotes.
func ParseWords(words []string) ([]Place, error) {
	places := make([]Place, len(words))
	for i, word := range words {
		var err error
		places[i], err = Parse(word)
		if err == nil {
			continue
		}
		if whole, wholeErr := Parse(strings.Join(words, " ")); wholeErr == nil {
			return []Place{whole}, nil
		}
		return nil, err
	}
	return places, nil
}

// ReadList reads a place a line, in any form of text that text.Read takes.
// It skips blank lines, and comments from # on.
func ReadList(r io.Reader) ([]Place, error) {
	list, err := text.Read(r, maxListBytes)
	if err != nil {
		return nil, fmt.Errorf("the list of places: %w", err)
	}
	var places []Place
	number := 0
	for line := range strings.Lines(list) {
		number++
		if number > maxListLines {
			return nil, fmt.Errorf("there are over %d lines of places; split the list", maxListLines)
		}
		line, _, _ = strings.Cut(line, "#")
		if strings.TrimSpace(line) == "" {
			continue
		}
		p, err := Parse(line)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
		places = append(places, p)
	}
	return places, nil
}
