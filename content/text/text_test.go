package text

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

func TestReadTakesWhatEditorsSave(t *testing.T) {
	for name, raw := range map[string]string{
		"UTF-8":             "aé\n",
		"with a mark, CRLF": "\xEF\xBB\xBFaé\r\n",
		"Notepad's UTF-16":  "\xFF\xFEa\x00\xE9\x00\r\x00\n\x00",
		"UTF-16, no mark":   "a\x00\xE9\x00\n\x00",
		"big-endian UTF-16": "\xFE\xFF\x00a\x00\xE9\x00\n",
		"Windows-1252, CR":  "a\xE9\r",
	} {
		if got, err := Read(strings.NewReader(raw), 100); got != "aé\n" || err != nil {
			t.Errorf("%s: %q, %v", name, got, err)
		}
	}
	for _, raw := range []string{"\x7fELF\x00\x00", strings.Repeat("a", 101)} {
		if _, err := Read(strings.NewReader(raw), 100); err == nil {
			t.Errorf("%.8q passed", raw)
		}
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
