package script

import (
	"strings"
	"testing"
	"time"

	"acdream/actors/command"

	"github.com/google/go-cmp/cmp"
)

func TestParseTakesLooseSpelling(t *testing.T) {
	got, err := Parse(strings.NewReader("# a walk\r\n\r\n\tMOVE\tForward  1,5 S # east\r\nsay Hello there\r\nshot a#1.png\njump\nJump 0,3\njump 0"))
	want := []Line{
		{3, command.Move{Direction: command.Forward, Duration: 1500 * time.Millisecond}},
		{4, command.Say{Text: "Hello there"}},
		{5, command.Shot{Text: "a#1.png"}},
		{6, command.Jump{}}, {7, command.Jump{Power: 0.3}}, {8, command.Jump{Power: command.LeastPower}},
	}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestErrorsGiveTheLineAndTheWayOut(t *testing.T) {
	for source, want := range map[string]string{
		"settle\ntelport A9B4":       `line 2: "telport" is not a command; the nearest is "teleport"`,
		"wait 5":                     "wait 500ms",
		"move north 1s":              "not one of [forward",
		"face NaN":                   "not an angle",
		"teleport FFFF":              "off the map",
		"jump high":                  "not a power from 0 to 1",
		"jump 30":                    "not a power from 0 to 1",
		"loc here":                   "nothing may follow",
		"say @PassWD old newer":      "looks as if it held a password",
		"tell Bob, passwd old newer": "looks as if it held a password",
		"passwd,old,newer":           "looks as if it held a password",
		"ls now":                     "lifestone: nothing may follow",
	} {
		_, err := Parse(strings.NewReader(source))
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "newer") {
			t.Errorf("%q gave %v, want %q", source, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for usage := range command.Typed() {
		f.Add(usage.Example)
	}
	f.Fuzz(func(t *testing.T, source string) {
		lines, err := Parse(strings.NewReader(source))
		if err != nil && lines != nil {
			t.Errorf("lines came with the error %v", err)
		}
		for _, line := range lines {
			if length := command.Length(line.Command); line.Command == nil || length < 0 || length > command.MaxDuration {
				t.Errorf("line %d gave %+v", line.Number, line.Command)
			}
		}
	})
}
