package redact

import (
	"regexp"
	"strings"
	"unicode/utf16"

	"acdream/content/text"
)

// pseudonyms gives each text another of the same length. It numbers them as they come,
// so one says nothing of its text but its length, and that two texts were the same.
type pseudonyms struct {
	given  map[string]string
	counts map[int]int // by length
}

// of keeps what the client acts on: the line breaks, the + before the name of a server's staff, and that
// two names are equal but for their case.
func (p *pseudonyms) of(original string) string {
	var out strings.Builder
	for len(original) > 0 {
		end := strings.IndexAny(original, "\r\n")
		if end < 0 {
			return out.String() + p.ofLine(original)
		}
		out.WriteString(p.ofLine(original[:end]) + original[end:end+1])
		original = original[end+1:]
	}
	return out.String()
}

func (p *pseudonyms) ofLine(line string) string {
	length := len(utf16.Encode([]rune(line)))
	if text.Plain(line) == "" {
		return strings.Repeat(" ", length)
	}
	if name, staff := strings.CutPrefix(line, "+"); staff && name != "" && name[0] != '+' {
		return "+" + p.ofLine(name)
	}
	key := strings.ToLower(line)
	if p.given[key] == "" {
		letters := []byte(strings.Repeat("x", length))
		for i, n := length-1, p.counts[length]; i >= 0 && n > 0; i, n = i-1, n/26 {
			letters[i] = 'a' + byte((n+'x'-'a')%26)
		}
		p.given[key] = string(letters)
		p.counts[length]++
	}
	return p.given[key]
}

// pairing finds what a command's words mean to the client: the word between two names, and two names that are no object's.
var pairing = regexp.MustCompile(`(?i)\s+(on|in|to)\s+(main pack$|me$)?`)

// ofTargets is for what a command names, which may be two things, or any corpse.
func (p *pseudonyms) ofTargets(original string) string {
	if strings.EqualFold(original, "corpse") {
		return original
	}
	if at := pairing.FindStringIndex(original); at != nil && p.given[strings.ToLower(original)] == "" {
		return p.of(original[:at[0]]) + original[at[0]:at[1]] + p.ofTargets(original[at[1]:])
	}
	return p.of(original)
}

// ofSpeech is for what the client sends in UTF-8. It keeps the length in bytes, and so the number of datagrams.
func (p *pseudonyms) ofSpeech(original string) string {
	replaced := p.of(original)
	return replaced + strings.Repeat("x", len(original)-len(replaced))
}
