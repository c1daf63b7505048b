//go:build unix

package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// A command in the README or the docs is a line of a fenced block that starts with
// acdream or bin/acdream, after any variables. Those of ```sh blocks are run, in
// order, in a home that furnish has filled. Those of ```text blocks, which need a
// window, a server or a long time, have only their command and flags checked.
// tests/planted runs the ```console blocks.
var printedCommand = regexp.MustCompile(`^\s*(?:\$ )?((?:[A-Z_]+=\S+ +)*)(?:bin/)?(acdream(?: .*)?)$`)

// substitutions keep the commands of ```sh blocks small.
var substitutions = []struct {
	from *regexp.Regexp
	to   string
}{
	{regexp.MustCompile(`"C:\\Turbine\\Asheron's Call"`), "~/ac"},
	{regexp.MustCompile(`--scale retail`), "--scale demo"},
	{regexp.MustCompile(`--schedules \d+`), "--schedules 2"},
	{regexp.MustCompile(`--spawns \d+`), "--spawns 200"},
	{regexp.MustCompile(`^acdream (tour|shot)`), "$0 --size 160x90 --radius 0 --far-radius 0"},
}

// reachesOut matches what would open a port of its own choosing, or talk to another program's.
var reachesOut = regexp.MustCompile(`--server|--listen|--remote|\bacdream (serve|worker|-[a-z]\b)|ACDREAM_(SERVER|LIVE)|\w:\d{4}\b`)

// furnish gives the docs' examples what they speak of: the built-in world baked in
// ~/ac, a script, a list of places, and a recorded run under several names.
func (h home) furnish() {
	h.install("ac")
	baked, err := os.ReadFile(filepath.Join(h.world, "acdream.pak"))
	h.must(err)
	h.write("ac/acdream.pak", baked)
	h.write("walk.txt", []byte("teleport A9B4\nsettle\nmove forward 1s\n"))
	h.write("places.txt", []byte("A9B4\n42.1N, 33.6E\n"))
	h.run("acdream play --offline --headless --radius 0 --far-radius 0 --script walk.txt").ends(0)
	h.run(`for name in run bug good bad; do cp .local/state/acdream/journals/*.acj $name.acj; done`).ends(0)
}

// parses checks a command's name and flags, and runs nothing.
func (h home) parses(where, line string) {
	h.Helper()
	// A launcher's arguments are not flags, and have their own tests.
	if regexp.MustCompile(`^acdream -[a-z]+ `).MatchString(line) {
		return
	}
	line, _, _ = strings.Cut(strings.TrimSuffix(line, "&"), " | ")
	o := h.run(`acdream() { command acdream "$@" --help; }; ` + line)
	o.line = where + ": " + line
	o.ends(0)
}

func TestTheDocsCommandsRun(t *testing.T) {
	pages, err := filepath.Glob(filepath.Join(checkout, "docs", "*.md"))
	top, errTop := filepath.Glob(filepath.Join(checkout, "*.md"))
	if err != nil || errTop != nil || len(pages) == 0 {
		t.Fatalf("found %v: %v, %v", pages, err, errTop)
	}
	t.Parallel()
	for _, page := range append(top, pages...) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			h := newHome(t)
			text, err := os.ReadFile(page)
			h.must(err)
			fenced, language, furnished := false, "", false
			for i, line := range strings.Split(string(text), "\n") {
				if after, fence := strings.CutPrefix(strings.TrimSpace(line), "```"); fence {
					fenced, language = !fenced, after
				}
				parts, where := printedCommand.FindStringSubmatch(line), fmt.Sprintf("%s:%d", filepath.Base(page), i+1)
				if !fenced || parts == nil || language == "console" {
					continue
				}
				if !furnished {
					h.furnish()
					furnished = true
				}
				variables, command := parts[1], parts[2]
				bare, _, _ := strings.Cut(command, " #")
				switch {
				case language == "text":
					h.parses(where, strings.TrimSpace(bare))
				case language != "sh":
					t.Errorf("%s: mark the block ```sh if a test can run it, or else ```text", where)
				case reachesOut.MatchString(variables + bare):
					t.Errorf("%s: a command with a network address belongs in a ```text block", where)
				default:
					for _, s := range substitutions {
						command = s.from.ReplaceAllString(command, s.to)
					}
					o := h.run(variables + command)
					o.line = where + ": " + command
					o.ends(0)
				}
			}
		})
	}
}

func TestTheExamplesOfHelpParse(t *testing.T) {
	h := newHome(t)
	h.furnish()
	section := func(help, title string) []string {
		_, body, found := strings.Cut(help, "\n"+title+":\n")
		if body, _, _ = strings.Cut(body, "\n\n"); !found {
			return nil
		}
		return strings.Split(body, "\n")
	}
	manual, err := os.ReadFile(filepath.Join(checkout, "docs", "commands.md"))
	h.must(err)
	for paths := []string{""}; len(paths) > 0; paths = paths[1:] {
		help := h.run("acdream " + paths[0] + " --help").ends(0).out
		examples := section(help, "Examples")
		if len(examples) == 0 {
			t.Errorf("acdream %s has no example", paths[0])
		}
		for _, line := range examples {
			if parts := printedCommand.FindStringSubmatch(line); parts != nil {
				h.parses("help "+paths[0], parts[2])
			}
		}
		for _, line := range section(help, "Available Commands") {
			name := strings.Fields(line)[0]
			paths = append(paths, paths[0]+" "+name)
			if paths[0] == "" && !strings.Contains(string(manual), "`"+name) {
				t.Errorf("commands.md does not list %s", name)
			}
		}
	}
}
