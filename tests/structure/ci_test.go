package structure

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func read(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestEveryPackageThatStartsAGoroutineIsOnTheRaceList(t *testing.T) {
	list := strings.Fields(regexp.MustCompile(`(?m)^CONCURRENT :=(.*\\\n)*.*`).FindString(read(t, "../../Makefile")))
	listed := func(p pkg) bool {
		return slices.ContainsFunc(list, func(entry string) bool {
			root, below := strings.CutSuffix(strings.TrimPrefix(entry, "./"), "/...")
			return p.name() == root || below && under(p.name(), root)
		})
	}
	starts := regexp.MustCompile(`(?m)^\s+go [\w.]+\(|\w\.Go\(`)
	for _, p := range packages(t) {
		// cmd has one, which only reads a password.
		if listed(p) || under(p.name(), "cmd", "tests") {
			continue
		}
		for _, name := range p.GoFiles {
			if starts.MatchString(read(t, p.Dir, name)) {
				t.Errorf("%s/%s starts a goroutine: add its package to CONCURRENT in the Makefile", p.name(), name)
			}
		}
	}
}

// fixture.Needs is the only way for these tests to skip, since in CI it fails.
func TestNoGLPictureWindowOrConformanceTestSkipsByItself(t *testing.T) {
	skips := regexp.MustCompile(`\.Skip(f|Now)?\(`)
	for _, p := range packages(t) {
		if !under(p.name(), "render", "tests/pictures", "tests/window", "tests/conformance", "tests/wire") {
			continue
		}
		for _, name := range slices.Concat(p.TestGoFiles, p.XTestGoFiles) {
			// Only a player has the retail files.
			if p.name()+"/"+name != "tests/conformance/retail_test.go" && skips.MatchString(read(t, p.Dir, name)) {
				t.Errorf("%s/%s skips: use fixture.Needs", p.name(), name)
			}
		}
	}
}
