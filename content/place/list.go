package place

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxListLines = 1_000_000

// ParseWords reads the arguments of a command: a place each, or else one place
// that was not put in quotes.
func ParseWords(words []string) ([]Place, error) {
	places := make([]Place, len(words))
	for i, word := range words {
		var err error
		if places[i], err = Parse(word); err == nil {
			continue
		}
		if whole, wholeErr := Parse(strings.Join(words, " ")); wholeErr == nil {
			return []Place{whole}, nil
		}
		return nil, err
	}
	return places, nil
}

// ReadList reads a place a line, in UTF-8 or in UTF-16 with a byte-order mark.
// It skips blank lines, and comments from # on.
func ReadList(r io.Reader) ([]Place, error) {
	lines := bufio.NewScanner(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	var places []Place
	number := 1
	for ; lines.Scan(); number++ {
		if number > maxListLines {
			return nil, fmt.Errorf("there are over %d lines of places; split the list", maxListLines)
		}
		text, _, _ := strings.Cut(lines.Text(), "#")
		if strings.TrimSpace(text) == "" {
			continue
		}
		p, err := Parse(text)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
		places = append(places, p)
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return nil, fmt.Errorf("line %d is far too long to be a place", number)
	}
	return places, lines.Err()
}
