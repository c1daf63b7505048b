package panels

import (
	"slices"
	"strings"

	"acdream/actors/command"
	"acdream/render/ui"
)

const maxHistory = 100

// chatLine is the line that is being typed, with the earlier ones and the completion of commands.
type chatLine struct {
	ui.Field
	history  []string
	recalled int      // how far back in history the text is from
	offers   []string // the completions that Tab goes through
}

func (l *chatLine) clear() {
	l.Set("")
	l.offers = nil
}

func (l *chatLine) remember(line string) {
	if len(l.history) == 0 || l.history[len(l.history)-1] != line {
		l.history = append(l.history[max(0, len(l.history)-maxHistory+1):], line)
	}
}

func (l *chatLine) recall(step int) {
	l.recalled = max(0, min(l.recalled+step, len(l.history)))
	if l.recalled == 0 {
		l.Set("")
	} else {
		l.Set(l.history[len(l.history)-l.recalled])
	}
}

// complete finishes the command that has been begun. Where several begin so, each call takes a step through them.
func (l *chatLine) complete(step int) {
	at := slices.Index(l.offers, l.Text())
	if at < 0 {
		l.offers = completions(l.Text())
		at = min(0, -step) // so that the first step is to the first, or back to the last
	}
	if n := len(l.offers); n > 0 {
		l.Set(l.offers[(at+step+n)%n])
	}
}

// completions lists in the order of the alphabet the commands that a line may be the
// beginning of. One that takes an argument has a space after it.
func completions(line string) (offers []string) {
	line = strings.ToLower(line)
	for row := range command.Typed() {
		for form := range command.Forms(command.Topic(row.Verb())) {
			if offer := "/" + string(form.Topic) + " " + string(form.Phrase); strings.Contains(line, " ") && form.Phrase != "" && strings.HasPrefix(offer, line) {
				offers = append(offers, offer+map[bool]string{true: " "}[form.Takes != command.Nothing])
			}
		}
		offer := string(row.Verb())
		if strings.Contains(row.Example, " ") {
			offer += " "
		}
		switch {
		case line == "":
		case strings.HasPrefix("/"+offer, line):
			offers = append(offers, "/"+offer)
		case !row.Slashed && strings.HasPrefix("@"+offer, line):
			offers = append(offers, "@"+offer)
		}
	}
	slices.Sort(offers)
	return offers
}
