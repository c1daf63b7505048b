package input

import (
	"strings"
	"testing"
)

func TestEveryKeyIsReadBackFromItsName(t *testing.T) {
	for key := range keyEnd {
		var got Key
		if err := got.UnmarshalText([]byte(strings.ToLower(key.String()))); err != nil || got != key || key.String() == "" {
			t.Errorf("key %d, %q, is read as %d: %v", key, key, got, err)
		}
	}
	for key, want := range map[Key]string{KeyW: "W", Key9: "9", KeyF12: "F12", KeySlash: "Slash", KeyPadEnter: "PadEnter"} {
		if key.String() != want {
			t.Errorf("%s is named %s", want, key)
		}
	}
}

func FuzzParseKey(f *testing.F) {
	for _, seed := range []string{"w", " Space ", "", "F13", "Key(200)"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, name string) {
		key, err := ParseKey(name)
		if err == nil && !strings.EqualFold(key.String(), strings.TrimSpace(name)) {
			t.Errorf("%q is read as %v", name, key)
		}
	})
}
