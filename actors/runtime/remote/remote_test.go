package remote

import (
	"strings"
	"testing"

	"acdream/actors/runtime/journal"
)

func TestOnlyLoopbackNeedsNoTLS(t *testing.T) {
	for text, want := range map[string]string{"127.0.0.1:1": "127.0.0.1:1", ":2": "127.0.0.1:2", "LocalHost:3": "127.0.0.1:3", "[::1]:4": "[::1]:4"} {
		if got, err := ParseAddress(text, false); err != nil || got.String() != want {
			t.Errorf("%s: got %v, %v", text, got, err)
		}
	}
	// These are only parsed.
	for _, text := range []string{"0.0.0.0:1", "[::]:1", "192.0.2.1:1", "localhost.invalid:1"} {
		if _, err := ParseAddress(text, false); err == nil || !strings.Contains(err.Error(), "mutual TLS") {
			t.Errorf("%s: %v", text, err)
		}
		if _, err := ParseAddress(text, true); err != nil {
			t.Errorf("%s, with TLS: %v", text, err)
		}
	}
}

func FuzzParseAddress(f *testing.F) {
	for _, seed := range []string{"127.0.0.1:9200", "[::1]:0", "", "localhost", ":70000"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if address, err := ParseAddress(text, false); err == nil {
			if again, err := ParseAddress(address.String(), false); err != nil || again != address {
				t.Errorf("%q became %v, and then %v, %v", text, address, again, err)
			}
		}
	})
}

func TestWhatAMachineRefuses(t *testing.T) {
	own := identity{Build: journal.Build{Executable: "a"}}
	s := &server{identity: own, jobs: []Job{{kind: "explore"}}}
	for want, change := range map[string]func(*offer){
		"":              func(*offer) {},
		"another build": func(o *offer) { o.Identity.Build.Executable = "b" },
		"does no":       func(o *offer) { o.Kind = "bake" },
		"a share has":   func(o *offer) { o.Seeds.Count = MaxShare + 1 },
	} {
		o := &offer{Identity: own, Kind: "explore", Seeds: Seeds{Count: 1}}
		change(o)
		if _, err := s.admit(o); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
