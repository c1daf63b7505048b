// Package script reads a script: a file of commands, one to a line.
package script

import (
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"

	"acdream/actors/command"
	"acdream/content/text"
)

// MaxBytes is the largest script that is read.
const MaxBytes = 4 << 20

// Line is a command with where it stood.
type Line struct {
	Number int
	command.Command
}

// A # within a word, as in a file's name, starts no comment.
var comment = regexp.MustCompile(`(^|\s)#.*`)

// Load reads a file. Even an empty one gives a script that is not nil, and so ends its run.
func Load(path string) ([]Line, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	lines, err := Parse(file)
	if err := errors.Join(err, file.Close()); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return append([]Line{}, lines...), nil
}

// Parse reads a whole script, so that none of it runs unless all of it is right.
func Parse(r io.Reader) ([]Line, error) {
	source, err := text.Read(r, MaxBytes)
	if err != nil {
		return nil, err
	}
	var lines []Line
	number := 0
	for line := range strings.SplitSeq(source, "\n") {
		number++
		line = strings.TrimSpace(comment.ReplaceAllString(line, ""))
		if line == "" {
			continue
		}
		c, err := command.Parse(line)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
		lines = append(lines, Line{number, c})
	}
	return lines, nil
}
