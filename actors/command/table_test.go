package command

import (
	"reflect"
	"strings"
	"testing"

	"acdream/content/place"
)

func TestEachWordNamesOneRow(t *testing.T) {
	for row := range All() {
		for _, word := range append([]string{string(row.Verb())}, row.Aliases...) {
			if found, ok := Find(strings.ToUpper(word)); !ok || found.Command != row.Command {
				t.Errorf("%q finds %v, and not %v", word, found.Command, row.Command)
			}
		}
		if (row.Example == "") != (row.Help == "") || row.Label == "" && len(row.Keys) > 0 {
			t.Errorf("the row of %s is half filled in", row.Verb())
		}
	}
}

func TestEveryExampleParses(t *testing.T) {
	for row := range Typed() {
		c, err := ParseChat("/"+row.Example, true)
		if err != nil || reflect.TypeOf(c) != reflect.TypeOf(row.Command) {
			t.Errorf("in chat, %q gave %#v, %v", row.Example, c, err)
		}
		if _, err := Parse(row.Example); (err == nil) == (row.By == Screens) {
			t.Errorf("in a script, %q gave %v", row.Example, err)
		}
	}
}

func TestChatIsSpeechUnlessItIsACommandOfOurs(t *testing.T) {
	for line, want := range map[string]Command{
		"loc":                          Say{"loc"},
		"@loc":                         Loc{},
		"@T Baker, hi":                 Tell{"Baker", "hi"},
		"@teleport A9B4":               Teleport{Place: place.In(0xA9B4)},
		"@raise Run":                   Say{"@raise Run"},
		"@f hi":                        Speak{Fellows, "hi"},
		"/HOUSE guest  add Mara Thorn": Order{Topic: House, Phrase: "guest add", Target: Target{Name: "Mara Thorn"}},
		"/forward":                     Say{"@forward"},
		"/?":                           Help{},
		"é":                            Say{"é"},
	} {
		if got, err := ParseChat(line, true); err != nil || got != want {
			t.Errorf("%q gave %#v, %v", line, got, err)
		}
	}
}

func FuzzParseChat(f *testing.F) {
	for row := range Typed() {
		f.Add("/"+row.Example, true)
	}
	f.Add("", false)
	f.Add("/", true)
	f.Fuzz(func(t *testing.T, line string, online bool) {
		c, err := ParseChat(line, online)
		if err != nil {
			return
		}
		if row, _ := Find(string(c.Verb())); row.Example == "" {
			t.Errorf("%q gave %#v, which cannot be typed", line, c)
		}
	})
}
