package command

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"acdream/net/message"
)

// Order is a command whose verb has several phrases, such as "house guest add Mara".
type Order struct {
	Topic  Topic
	Phrase Phrase
	// At most one of these follows the phrase, as its Form says.
	Target
	Text   string
	Choice Choice
	// Number is a panel's, in place of a Choice. To accept a trade, it is the revision that the player saw.
	Number uint32
}

type (
	// Topic is the verb of an Order.
	Topic Verb
	// Phrase is the words after it, in lower case. It may be empty.
	Phrase string
	// Choice is a name from the DATs, or a square of a board.
	Choice string
)

func (o Order) Verb() Verb { return Verb(o.Topic) }

// Takes is what follows a phrase, as help shows it.
type Takes string

// What a phrase can take.
const (
	Nothing  Takes = ""
	AName    Takes = "NAME"
	AnObject Takes = "[NAME]" // or else the selection
	Words    Takes = "WORDS"
	AChoice  Takes = "WHICH"
)

// Form is one phrase of a topic.
type Form struct {
	Topic  Topic
	Phrase Phrase
	Takes  Takes
	// Action makes what is sent, of the name or the words. It is nil if that takes knowledge of the game.
	Action func(string) message.Message
	// Recalls means that it ends with a teleport.
	Recalls bool
}

func (f Form) String() string {
	return strings.Join(strings.Fields(fmt.Sprint(f.Topic, " ", f.Phrase, " ", f.Takes)), " ")
}

// Forms yields those of a topic.
func Forms(topic Topic) iter.Seq[Form] {
	return func(yield func(Form) bool) {
		for _, form := range forms[topic] {
			if form.Topic = topic; !yield(form) {
				return
			}
		}
	}
}

// Form returns the zero Form for a phrase that its topic lacks.
func (o Order) Form() Form {
	for form := range Forms(o.Topic) {
		if form.Phrase == o.Phrase {
			return form
		}
	}
	return Form{}
}

func ordering(topic Topic, example, help string, aliases ...string) Row {
	return Row{Command: Order{Topic: topic}, Example: strings.TrimSpace(string(topic) + " " + example), Help: help, Aliases: aliases, parse: topic.parse}
}

// parse takes the longest phrase that fits.
func (t Topic) parse(text string) (Command, error) {
	if message.HoldsPassword(text) {
		return nil, ErrPassword
	}
	var best *Order
	var known []string
	for form := range Forms(t) {
		known = append(known, form.String())
		if o, fits := form.read(strings.Fields(text)); fits && (best == nil || len(o.Phrase) > len(best.Phrase)) {
			best = &o
		}
	}
	if best == nil {
		return nil, fmt.Errorf("it takes one of: %s", strings.Join(known, ", "))
	}
	return *best, nil
}

func (f Form) read(words []string) (o Order, fits bool) {
	phrase := strings.Fields(string(f.Phrase))
	if len(words) < len(phrase) || !slices.EqualFunc(phrase, words[:len(phrase)], strings.EqualFold) {
		return o, false
	}
	o, rest := Order{Topic: f.Topic, Phrase: f.Phrase}, strings.Join(words[len(phrase):], " ")
	switch f.Takes {
	case AName, AnObject:
		o.Name = rest
	case Words:
		o.Text = rest
	case AChoice:
		o.Choice = Choice(rest)
	}
	return o, f.Takes == AnObject || (rest == "") == (f.Takes == Nothing)
}
