package text

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	xunicode "golang.org/x/text/encoding/unicode"
)

func TestReadTakesWhatEditorsSave(t *testing.T) {
	for name, raw := range map[string]string{
		"UTF-8":             "aé\n",
		"with a mark, CRLF": "\xEF\xBB\xBFaé\r\n",
		"Notepad's UTF-16":  "\xFF\xFEa\x00\xE9\x00\r\x00\n\x00",
		"big-endian UTF-16": "\xFE\xFF\x00a\x00\xE9\x00\n",
		"Windows-1252, CR":  "a\xE9\r",
	} {
		if got, err := Read(strings.NewReader(raw), 100); got != "aé\n" || err != nil {
			t.Errorf("%s: %q, %v", name, got, err)
		}
	}
	for _, raw := range []string{"\x7fELF\x00\x00", "a\x00\xE9\x00\n\x00", strings.Repeat("a", 101)} {
		if _, err := Read(strings.NewReader(raw), 100); err == nil {
			t.Errorf("%.8q passed", raw)
		}
	}
}

func TestALongFileReadsAsAShortOneDoes(t *testing.T) {
	encodings := []encoding.Encoding{
		xunicode.UTF8, xunicode.UTF8BOM, charmap.Windows1252,
		xunicode.UTF16(xunicode.LittleEndian, xunicode.UseBOM), xunicode.UTF16(xunicode.BigEndian, xunicode.UseBOM),
	}
	// In Windows-1252, ß“ and é…” happen to be good UTF-8.
	for _, words := range []string{"café", "é", "„Spaß“\n", "“café…” 5 €\n", strings.Repeat("é€", 2000)} {
		for _, length := range []int{0, 1022, 1023, 1024, 100_000} {
			padding := strings.Repeat("a", length)
			for _, want := range []string{padding + words, words + padding, words + padding + words} {
				for _, saved := range encodings {
					raw, err := saved.NewEncoder().String(want)
					if err != nil {
						t.Fatal(err)
					}
					if got, err := Read(strings.NewReader(raw), 1<<20); got != want || err != nil {
						t.Errorf("%.12q beside %d letters, in %v, is misread: %v", words, length, saved, err)
					}
				}
			}
		}
	}
}

func TestMixedEncodingsAreRefusedByLine(t *testing.T) {
	mixed := "é\n" + strings.Repeat("a\n", 5000) + "caf\xE9\n"
	if _, err := Read(strings.NewReader(mixed), 1<<20); err == nil || !strings.HasPrefix(err.Error(), "line 5002 ") {
		t.Errorf("got %v", err)
	}
}

func TestPlainKeepsNoControlCharacter(t *testing.T) {
	if got := Plain("hi\x1b[2J\nthere\u009b\u202e\n"); got != "hi[2J there" {
		t.Errorf("got %q", got)
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{"a\r\nb\r", "\xEF\xBB\xBFé", "\xFF\xFEa\x00\x00\xD8", "\x00a\x00", "caf\xE9\x1B[2J"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, raw string) {
		got, _ := Read(strings.NewReader(raw), 1<<10)
		if !utf8.ValidString(got) || strings.ContainsAny(got, "\r\x00") {
			t.Errorf("read as %q", got)
		}
		if plain := Plain(raw); strings.ContainsFunc(plain, unicode.IsControl) {
			t.Errorf("made plain as %q", plain)
		}
	})
}

func TestLinesKeepsBreaksAndNothingElseThatControls(t *testing.T) {
	if got := strings.Join(Lines("one\r\n\n two\x1b\tparts\rthree\n \n"), "|"); got != "one|two parts|three" {
		t.Errorf("got %q", got)
	}
}
