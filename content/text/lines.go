package text

import "strings"

// Lines splits text from a server at its line breaks, and makes each line Plain. Empty lines go.
func Lines(s string) (lines []string) {
	for line := range strings.FieldsFuncSeq(s, func(r rune) bool { return r == '\n' || r == '\r' }) {
		line = Plain(line)
		if line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}
