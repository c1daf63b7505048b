package main

import (
	"errors"
	"strings"
	"testing"

	"acdream/tests/fixture"
)

func TestLocateAndDatLandblock(t *testing.T) {
	dir := fixture.World(t)
	execute := func(input string, args ...string) (string, error) {
		var out strings.Builder
		root := rootCommand()
		root.SetIn(strings.NewReader(input))
		root.SetOut(&out)
		root.SetArgs(append(args, "--dat-dir", dir))
		err := root.Execute()
		return out.String(), err
	}
	for says, args := range map[string][]string{
		"0xA9B40019 [84.000 12.000 61.514]  42.1N, 33.6E": {"locate", "42.1N,", "33.6E"},
		`"cell": "0xA9B40100"`:                            {"locate", "--json"},
		`"buildings": 7`:                                  {"dat", "landblock", "a9b4", "--json"},
		"A sealed dungeon":                                {"dat", "landblock", "0x01DFFFFF"},
	} {
		if out, err := execute("A9B4 107.3 102.3 62.5\r\n", args...); err != nil || !strings.Contains(out, says) {
			t.Errorf("%v does not say %q: %v\n%.500s", args, says, err, out)
		}
	}
	for _, args := range [][]string{{"locate", "103N, 0E"}, {"dat", "landblock", "FFFF"}} {
		if _, err := execute("", args...); !errors.As(err, new(usageError)) || !strings.Contains(err.Error(), "off the map") {
			t.Errorf("%v: %v", args, err)
		}
	}
}
