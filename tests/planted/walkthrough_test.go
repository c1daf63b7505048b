//go:build unix

package main

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var update = flag.Bool("update", false, "write today's output, seeds, steps and landblocks into docs/debugging.md")

var (
	consoleBlock = regexp.MustCompile("(?s)```console\n.*?```\n")
	// unsteady is what the page leaves out: progress, logs with their stacks, the headers of journals, and digests.
	unsteady = regexp.MustCompile(`(?m)^(Exploring|Making|Baking|warning:|# |\d\d:\d\d:\d\d ).*\n|^goroutine \d+ .*\n(.*\n\t.*\n)+|  digest [0-9a-f]+|^State [0-9a-f]+: .*\n`)
	// firstPrinted finds the numbers that later commands take.
	firstPrinted = regexp.MustCompile(`Seed (\d+) .*?: at step (\d+), (?:landblock 0x(\w{4})FFFF .* at step (\d+)\.)?`)
)

// reader types the page's commands, with a folder of its own for bin.
type reader struct {
	*testing.T
	bin   string
	moved map[string]string // from a number that the page has to today's
}

func (r reader) run(line string) string {
	const widest = 170
	shell := exec.CommandContext(r.Context(), "sh", "-c", strings.ReplaceAll(line, " bin", " "+r.bin))
	if rest, built := strings.CutPrefix(shell.Args[2], "bin/"); built {
		shell.Args[2], shell.Env = r.bin+"/"+rest, append(os.Environ(), "HOME="+r.bin, "XDG_CACHE_HOME="+r.bin+"/cache", "ACDREAM_DAT_DIR=", "ACDREAM_PAK_PATH=")
	}
	shell.Dir = root
	printed, err := shell.CombinedOutput()
	var page strings.Builder
	for line := range strings.Lines(unsteady.ReplaceAllString(strings.ReplaceAll(string(printed), r.bin, "bin"), "")) {
		if len(line) > widest {
			line = line[:strings.LastIndex(line[:widest], " ")] + " ...\n"
		}
		page.WriteString(line)
	}
	if err != nil {
		fmt.Fprintf(&page, "[%v]\n", err)
	}
	return page.String()
}

// follow returns a block as it would be printed today.
func (r reader) follow(block string) string {
	page := "```console\n"
	for _, entry := range strings.Split(block, "\n$ ")[1:] {
		line, was, _ := strings.Cut(entry, "\n")
		line = regexp.MustCompile(`\w+`).ReplaceAllStringFunc(line, func(word string) string {
			if now, moved := r.moved[word]; moved {
				return now
			}
			return word
		})
		is := r.run(line)
		if before, now := firstPrinted.FindStringSubmatch(was), firstPrinted.FindStringSubmatch(is); before != nil && now != nil {
			for i := range before {
				r.moved[before[i]] = now[i]
			}
		}
		page += "$ " + line + "\n" + is
	}
	return page + "```\n"
}

func TestTheWalkthroughRunsAsPrinted(t *testing.T) {
	path := filepath.Join(root, "docs", "debugging.md")
	page, err := os.ReadFile(path)
	if err != nil || !consoleBlock.Match(page) {
		t.Fatalf("there is no walkthrough: %v", err)
	}
	today := consoleBlock.ReplaceAllStringFunc(string(page), reader{t, t.TempDir(), map[string]string{}}.follow)
	if strings.Contains(today, "no such file") {
		t.Fatalf("a planted bug is no longer found within the page's schedules:\n%s", today)
	}
	if !strings.Contains(today, "Cancel/LandblockJob") {
		t.Fatalf("the page tells of a Cancel that crosses an Answer, and its first seed is now another race:\n%s", today)
	}
	if *update {
		if err := os.WriteFile(path, []byte(today), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if diff := cmp.Diff(string(page), today); diff != "" {
		t.Errorf("docs/debugging.md has drifted. Run this test with -update, and read the page.\n%s", diff)
	}
}
