package place

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"acdream/content/geom"
	"acdream/content/id"
)

var forms = map[Place][]string{
	{Landblock: 0xA9B4, Point: geom.V(84, 7.1, 94.005), Rotation: geom.NoRotation}: {
		"0xA9B40019 [84 7.1 94.005] 1 0 0 0",
		"Your location is: 0xA9B40019 [84.000000 7.100000 94.005000] 1.000000 0.000000 0.000000 0.000000\r\n",
		"12:01:59 Your location is: 0xA9B40019 [84 7.1 94.005]",
		"@teleloc 0xA9B40019 84 7.1 94.005", "a9b40019[84 7.1 94.005]", "\uFEFF\"A9B40019\t84\u00A07.1  94.005\"",
		"0xA9B40019 [84, 7.1, 94.005]", "0xA9B40019 [84,7.1,94.005] 1 0 0 0", "0xA9B40019 [84,0 7,1 94,005]",
		"0xA9B40001 [84 7.1 94.005]2 0 0 0", "A9B4 84 7.1 94.005",
	},
	{Landblock: 0xA9B4, Point: geom.V(84, 12, 0), Rotation: geom.NoRotation, OnGround: true}: {
		"42.1N, 33.6E", "42.1n 33.6e", "42.1N,33.6E", "33.6E, 42.1N", "42,1N 33,6E", "42,1N,33,6E", "42.1 N 33.6 E", "(42.1N, 33.6E)",
	},
	{Landblock: 0, Point: geom.V(12, 12, 0), Rotation: geom.NoRotation, OnGround: true}:       {"101.9S, 101.9W"},
	{Landblock: 0x0001, Point: geom.V(-5, -300, 0), Rotation: geom.NoRotation, Indoors: true}: {"0x00010100 [-5 -300 0]", "10100 -5 -300 0"},
	In(0xA9B4): {"A9B4", "a9b4", "0xa9b4", "0xA9B4FFFF", " A9B4FFFF "},
	In(0x1E1E): {"1e1e"},
}

var refusals = map[string]string{
	"":                          "write a landblock",
	"Holtburg":                  "write a landblock",
	"A9B":                       "write a landblock",
	"FF00":                      "off the map",
	"0xA9FF0001 1 1 1":          "off the map",
	"102.1N, 0E":                "off the map",
	"0N, 102W":                  "off the map",
	"0x00000001 [-1 5 0]":       "off the map",
	"0xA9B40100 [1 1 1e30]":     "off the map",
	"42.1N, 33.6S":              "east or west",
	"0xA9B40019":                "needs a position",
	"0xA9B40019 [84 7.1]":       "not 2",
	"0xA9B40019 [84 NaN 3]":     "not a number",
	"0xA9B40019 1 2 3 0 0 0 0":  "all zeros",
	strings.Repeat("A9B4", 200): "longer than",
}

func TestEveryFormOfAPlaceReadsAlike(t *testing.T) {
	for want, texts := range forms {
		for _, text := range texts {
			if got, err := Parse(text); err != nil || got != want {
				t.Errorf("Parse(%q) = %+v, %v; want %+v", text, got, err, want)
			}
		}
	}
}

func TestARefusalNamesItsCause(t *testing.T) {
	for text, cause := range refusals {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("Parse(%.40q): %v; want %q", text, err, cause)
		}
	}
}

func TestLocIsWhatTheGamePrints(t *testing.T) {
	const loc = "0x2B110028 [104.277939 191.119308 48.005001] 0.221541 0.000000 0.000000 -0.975151"
	p, err := Parse(loc)
	if got := p.Position().Loc(); err != nil || got != loc {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestCoordsSurviveTheRoundTrip(t *testing.T) {
	for tenths := -1019; tenths <= 1020; tenths++ {
		want := Coords{North: float64(tenths) / 10, East: float64(1-tenths) / 10}.String()
		p, err := Parse(want)
		if got := p.Position().Coords().String(); err != nil || got != want {
			t.Fatalf("%s came back as %s, %v", want, got, err)
		}
	}
}

func TestListsAsTheyReallyCome(t *testing.T) {
	want := []Place{In(0xA9B4), In(0x01DF)}
	const list = "\uFEFFa9b4\r\n\r\n# a dungeon\r\n\t01DF # deep"
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewEncoder().String(list)
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{list, wide} {
		if got, err := ReadList(strings.NewReader(text)); err != nil || !slices.Equal(got, want) {
			t.Errorf("%q: %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"A9B4\n\nnowhere", "\n\n" + strings.Repeat("1", 1<<20)} {
		if _, err := ReadList(strings.NewReader(text)); err == nil || !strings.HasPrefix(err.Error(), "line 3") {
			t.Errorf("%.20q: %v", text, err)
		}
	}
	for words, count := range map[string]int{"A9B4 01DF": 2, "42.1N, 33.6E": 1, "A9B4 84 7.1 94": 1, "A9B4 nowhere": 0} {
		if got, err := ParseWords(strings.Fields(words)); len(got) != count || (err == nil) != (count > 0) {
			t.Errorf("%q: %v, %v", words, got, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, texts := range forms {
		for _, text := range texts {
			f.Add(text)
		}
	}
	for text := range refusals {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		p, err := Parse(text)
		if err != nil {
			return
		}
		if _, ok := id.LandblockAt(p.Landblock.X(), p.Landblock.Y()); !ok || !p.Point.Finite() || !p.Rotation.Finite() {
			t.Fatalf("accepted %+v", p)
		}
		if _, err := Parse(p.Position().Loc()); err != nil {
			t.Fatal(err)
		}
	})
}

func FuzzReadList(f *testing.F) {
	f.Add("A9B4\r42.1N, 33.6E # town\r\n\n0xA9B40019 [84 7.1 94.005]")
	f.Add("\xFF\xFEA\x009\x00B\x004\x00")
	f.Fuzz(func(t *testing.T, list string) {
		places, err := ReadList(strings.NewReader(list))
		if err != nil && places != nil || len(places) > len(list) {
			t.Errorf("%d places, with the error %v", len(places), err)
		}
		places, err = ParseWords(strings.Fields(list))
		if err != nil && places != nil {
			t.Errorf("%d places, with the error %v", len(places), err)
		}
	})
}
