package main

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"acdream/content/dat"
)

// pathFlag is the value of a flag that names a file or a folder. It takes a path
// as people type it: no shell expands the ~ of --report=~/x.
type pathFlag string

func (p *pathFlag) Set(typed string) error {
	*p = pathFlag(dat.TidyPath(typed))
	return nil
}

func (p *pathFlag) String() string { return string(*p) }
func (*pathFlag) Type() string     { return "path" }

// checkOutputs refuses now an output that would fail, or destroy something, only after the run.
func checkOutputs(cmd *cobra.Command) error {
	path := func(name string) string {
		if flag := cmd.Flags().Lookup(name); flag != nil {
			return flag.Value.String()
		}
		return ""
	}
	for _, name := range []string{"report", "output"} {
		dir := filepath.Dir(path(name))
		if info, err := os.Stat(dir); err != nil || !info.IsDir() {
			return fmt.Errorf("--%s: there is no folder %s to write in", name, dir)
		}
		if info, err := os.Stat(path(name)); err == nil && info.IsDir() {
			return fmt.Errorf("--%s: %s is a folder; name a file", name, path(name))
		}
	}
	if report := path("report"); report != "" && filepath.Clean(report) == filepath.Clean(path("record")) {
		return fmt.Errorf("--report and --record both name %s", report)
	}
	return keepInput(path("script"), path("report"))
}

// keepInput refuses an output that is the file being read.
func keepInput(input, output string) error {
	in, inErr := os.Stat(input)
	out, outErr := os.Stat(output)
	if inErr == nil && outErr == nil && os.SameFile(in, out) {
		return usageError{fmt.Errorf("writing %s would destroy the file that is being read: choose another name", output)}
	}
	return nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
