package command

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"

	"acdream/net/message"
)

var (
	// ErrUnknown marks a line whose first word is no verb.
	ErrUnknown = errors.New("is not a command")
	// ErrPassword refuses a line before it is a command, since every command enters the journal.
	ErrPassword = errors.New("that line looks as if it held a password, so it was not sent: acdream records chat. Change a password with another client")
)

// Parse reads one command, as a script has it.
func Parse(line string) (Command, error) {
	return parse(line, func(r Row) bool { return r.Example != "" && r.By != Screens })
}

// ParseChat reads a line of the chat box. It is speech unless it starts with / or @.
// Online, a command that is not in the table is left to the server.
func ParseChat(line string, online bool) (Command, error) {
	line = strings.TrimSpace(line)
	speech, err := parseSay(line) // refuses a password, whatever the command
	if err != nil {
		return nil, err
	}
	typed := strings.TrimSpace(line[1:])
	word, _ := cutWord(typed)
	row, found := Find(word)
	if line[0] != '/' && (line[0] != '@' || !found || row.Slashed || row.Example == "") {
		return speech, nil
	}
	c, err := parse(typed, func(r Row) bool { return r.Example != "" })
	if errors.Is(err, ErrUnknown) && typed != "" && online {
		return parseSay("@" + typed)
	}
	if saver, saves := c.(Saver); saves {
		return c, checkTypedName(saver, typed)
	}
	return c, err
}

// checkTypedName keeps stray words, as in "/report Baker is cheating", from becoming a file's name.
func checkTypedName(c Saver, typed string) error {
	name, ending := c.File()
	quoted := strings.HasSuffix(typed, `"`+name+`"`) && strings.Count(typed, `"`) == 2
	if (quoted || len(strings.Fields(typed)) == 2) && strings.HasSuffix(strings.ToLower(name), ending) {
		return nil
	}
	return fmt.Errorf("/%s saves a file, and takes one name that ends in %s, in quotes if it has spaces. The server's own command is @%[1]s", c.Verb(), ending)
}

func parse(line string, allowed func(Row) bool) (Command, error) {
	word, argument := cutWord(line)
	row, found := Find(word)
	if !found || !allowed(row) {
		if message.HoldsPassword("/" + line) { // and so not even its first word is repeated
			return nil, ErrPassword
		}
		row = nearest(word, allowed)
		return nil, fmt.Errorf("%.40q %w; the nearest is %q, as in: %s", word, ErrUnknown, row.Verb(), row.Example)
	}
	c, err := row.read(argument)
	switch {
	case errors.Is(err, ErrPassword):
		return nil, err
	case err != nil:
		return nil, fmt.Errorf("%s: %w; for example: %s", row.Verb(), err, row.Example)
	}
	return c, nil
}

func (r Row) read(argument string) (Command, error) {
	switch {
	case r.parse != nil:
		return r.parse(argument)
	case argument != "":
		return nil, fmt.Errorf("nothing may follow it, but %.40q does", argument)
	}
	return r.Command, nil
}

func nearest(word string, allowed func(Row) bool) (best Row) {
	least := math.MaxInt
	for row := range where(allowed) {
		if d := levenshtein.ComputeDistance(fmt.Sprintf("%.20s", strings.ToLower(word)), string(row.Verb())); d < least {
			best, least = row, d
		}
	}
	return best
}

func cutWord(text string) (word, rest string) {
	text = strings.TrimSpace(text)
	if i := strings.IndexFunc(text, unicode.IsSpace); i >= 0 {
		return text[:i], strings.TrimSpace(text[i:])
	}
	return text, ""
}

// withText returns the parser of a command whose whole argument is one text.
func withText(build func(text string) Command) func(string) (Command, error) {
	return func(text string) (Command, error) { return build(text), needed(text) }
}

func needed(texts ...string) error {
	if slices.Contains(texts, "") {
		return errors.New("something must follow it")
	}
	return nil
}

func oneOf[T ~string](word string, choices ...T) (T, error) {
	for _, choice := range choices {
		if strings.EqualFold(word, string(choice)) {
			return choice, nil
		}
	}
	return "", fmt.Errorf("%.40q is not one of %v", word, choices)
}
