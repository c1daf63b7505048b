package main

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"acdream/content/dat"
)

// checkPaths reads the flags that name files as people type them: no shell expands
// the ~ of --report=~/x. It refuses now an output that would fail only after the run.
func checkPaths(cmd *cobra.Command) error {
	paths := map[string]string{}
	for _, name := range []string{"script", "from", "report", "record", "output", "out"} {
		if flag := cmd.Flags().Lookup(name); flag != nil && flag.Changed {
			paths[name] = dat.TidyPath(flag.Value.String())
			if err := flag.Value.Set(paths[name]); err != nil {
				return err
			}
		}
	}
	for _, name := range []string{"report", "output"} {
		dir := filepath.Dir(paths[name])
		if info, err := os.Stat(dir); err != nil || !info.IsDir() {
			return fmt.Errorf("--%s: there is no folder %s to write in", name, dir)
		}
	}
	return keepInput(paths["script"], paths["report"])
}
