package outside

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// block returns the page's first fenced block that begins with start.
func block(t *testing.T, page, start string) string {
	t.Helper()
	for i, part := range strings.Split(page, "```") {
		if _, body, _ := strings.Cut(part, "\n"); i%2 == 1 && strings.HasPrefix(body, start) {
			return body
		}
	}
	t.Fatalf("the page has no block that begins with %q", start)
	return ""
}

func TestTheRuntimesExamplePrintsWhatItsPageSays(t *testing.T) {
	checkout, err := filepath.Abs("../..")
	must(t, err)
	read := func(name string) string {
		data, err := os.ReadFile(filepath.Join(checkout, name))
		must(t, err)
		return strings.ReplaceAll(string(data), "\r", "")
	}
	// Listing the folders tells the test cache that the result depends on them.
	_, err = filepath.Glob(filepath.Join(checkout, "actors", "runtime", "*", "*.go"))
	must(t, err)
	page, module := read("docs/runtime.md"), t.TempDir()
	goTool := func(args ...string) string {
		var log strings.Builder
		cmd := exec.CommandContext(t.Context(), "go", args...)
		cmd.Dir, cmd.Env, cmd.Stderr = module, append(os.Environ(), "GOPROXY=off", "GOWORK=off"), &log
		out, err := cmd.Output()
		if err != nil {
			t.Fatalf("go %v: %v\n%s", args, err, &log)
		}
		return string(out)
	}
	must(t, os.WriteFile(filepath.Join(module, "main.go"), []byte(block(t, page, "package main")), 0o600))
	// With our sums and -mod=mod in place of "go mod tidy", nothing is fetched.
	must(t, os.WriteFile(filepath.Join(module, "go.sum"), []byte(read("go.sum")), 0o600))
	goTool("mod", "init", "bank")
	goTool("mod", "edit", "-require", "acdream@v0.0.0", "-replace", "acdream="+checkout)
	got, want := goTool("run", "-mod=mod", "."), block(t, page, "A live run")
	if got != want || !strings.Contains(got, "breaks no-lost-update") {
		t.Errorf("it prints:\n%s\nand the page says:\n%s", got, want)
	}
}
