package message

import (
	"reflect"
	"strings"
	"testing"
	"unicode/utf16"
)

// texts lists the strings of a server's message, as Redact finds them.
func texts(data []byte) (all []string, redacted []byte) {
	redacted = Redact(data, func(s string) string {
		all = append(all, s)
		return strings.Repeat("x", len(utf16.Encode([]rune(s))))
	})
	return all, redacted
}

func FuzzRedact(f *testing.F) {
	for _, m := range samples()[:2*len(kinds)] {
		f.Add(encode(f, m))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		before, redacted := texts(data)
		after, _ := texts(redacted)
		if len(redacted) != len(data) || len(after) != len(before) || strings.Trim(strings.Join(after, ""), "x") != "" {
			t.Fatalf("%q in %d bytes became %q in %d", before, len(data), after, len(redacted))
		}
		was, errWas := DecodeFromServer(data)
		is, errIs := DecodeFromServer(redacted)
		if (errWas == nil) != (errIs == nil) || reflect.TypeOf(was) != reflect.TypeOf(is) {
			t.Fatalf("a %T (%v) became a %T (%v)", was, errWas, is, errIs)
		}
	})
}
