package main

import (
	"fmt"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"acdream/actors/command"
	"acdream/actors/script"
	"acdream/content/dat"
	"acdream/content/output"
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

// outputFlag is a pathFlag that names a file to write.
type outputFlag struct {
	*pathFlag
	kind output.Kind
}

func writes(kind output.Kind, path *string) outputFlag { return outputFlag{(*pathFlag)(path), kind} }

// checkFiles refuses, before the work starts, an output that would fail or destroy something.
func checkFiles(cmd *cobra.Command, _ []string) error {
	if _, err := planFiles(cmd); err != nil {
		return usageError{err}
	}
	return nil
}

// planFiles lists and checks the files that the flags name.
func planFiles(cmd *cobra.Command) (plan *output.Plan, err error) {
	plan = new(output.Plan)
	for _, name := range []string{"script", "pak"} {
		if flag := cmd.Flags().Lookup(name); flag != nil && flag.Changed {
			plan.Reads(dat.TidyPath(flag.Value.String()))
		}
	}
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		named, ok := flag.Value.(outputFlag)
		// An empty name turns an optional output off.
		wanted := ok && (named.String() != "" || flag.Changed && flag.Annotations[cobra.BashCompOneRequiredFlag] != nil)
		if wanted && err == nil {
			if err = plan.Writes(named.kind, named.String()); err != nil {
				err = fmt.Errorf("--%s: %w", flag.Name, err)
			}
		}
	})
	return plan, err
}

// checkScriptFiles is planFiles with the pictures and reports that a script saves.
func checkScriptFiles(cmd *cobra.Command, lines []script.Line) error {
	plan, err := planFiles(cmd)
	if err != nil {
		return err
	}
	for _, line := range lines {
		switch c := line.Command.(type) {
		case command.Shot:
			err = plan.Writes(output.PNG, dat.TidyPath(c.Text))
		case command.Report:
			err = plan.Writes(output.Report, dat.TidyPath(c.Text))
		}
		if err != nil {
			return fmt.Errorf("line %d: %s: %w", line.Number, line.Verb(), err)
		}
	}
	return nil
}
