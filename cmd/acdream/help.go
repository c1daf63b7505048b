package main

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

const useQuotes = "put a value that has spaces in quotes"

// addHelp gives cobra's own commands their examples, and mistyped flags a suggestion.
// All of root's commands must have been added.
func addHelp(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, cmd := range root.Commands() {
		switch cmd.Name() {
		case "help":
			cmd.Example = "  acdream help dat verify"
		case "completion":
			cmd.Example = "  source <(acdream completion bash)"
			for _, shell := range cmd.Commands() {
				shell.Example = "  " + shell.CommandPath()
			}
		}
	}
	explainStrayWords(root)
	cobra.CheckErr(root.MarkPersistentFlagDirname("dat-dir"))
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		unknown, ok := errors.AsType[*pflag.NotExistError](err)
		if !ok || unknown.GetSpecifiedShortnames() != "" {
			return err
		}
		var names []string
		cmd.Flags().VisitAll(func(f *pflag.Flag) {
			if !f.Hidden {
				names = append(names, f.Name)
			}
		})
		return fmt.Errorf("%w; the nearest is --%s", err, nearest(unknown.GetSpecifiedName(), names))
	})
}

// explainStrayWords replaces cobra's "unknown command" where no command can stand.
func explainStrayWords(cmd *cobra.Command) {
	for _, sub := range cmd.Commands() {
		explainStrayWords(sub)
	}
	if check := cmd.Args; check != nil && !cmd.HasSubCommands() {
		cmd.Args = func(cmd *cobra.Command, args []string) error {
			err := check(cmd, args)
			if err != nil && strings.HasPrefix(err.Error(), "unknown command") {
				return fmt.Errorf("%.40q belongs to no flag; %s", args[0], useQuotes)
			}
			return err
		}
	}
}

// findCommand returns the command that args name. Cobra alone would suggest
// nothing below the top level, and would blame a mistyped command's flags.
func findCommand(root *cobra.Command, args []string) (*cobra.Command, error) {
	if len(args) > 0 && args[0] == "help" {
		args = args[1:]
	}
	// Find's error is the one that is improved on here.
	cmd, rest, _ := root.Find(args)
	if len(args) > 0 && strings.HasPrefix(args[0], cobra.ShellCompRequestCmd) {
		return cmd, nil
	}
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.ParseErrorsAllowlist.UnknownFlags = true
	flags.SetOutput(io.Discard)
	flags.AddFlagSet(cmd.LocalFlags())
	flags.AddFlagSet(cmd.InheritedFlags())
	for _, arg := range rest {
		if name, _, _ := strings.Cut(arg, "="); len(name) > 2 && name[0] == '-' && flags.Lookup(name[1:]) != nil {
			return cmd, fmt.Errorf("%s needs two dashes: -%[1]s", name)
		}
	}
	// This only picks out the words. Faults in flags are reported when the command runs.
	_ = flags.ParseAll(rest, func(*pflag.Flag, string) error { return nil })
	if flags.NArg() == 0 || !cmd.HasSubCommands() {
		return cmd, nil
	}
	var names []string
	for _, sub := range cmd.Commands() {
		if !sub.Hidden {
			names = append(names, sub.Name())
		}
	}
	err := fmt.Errorf("%.40q is not a command; the nearest is: %s %s", flags.Arg(0), cmd.CommandPath(), nearest(flags.Arg(0), names))
	if rest[0] != flags.Arg(0) {
		err = fmt.Errorf("%w\nIf it is part of a flag's value: %s", err, useQuotes)
	}
	return cmd, err
}

// nearest returns the name that begins with what was typed, or else takes the fewest edits.
func nearest(typed string, names []string) string {
	typed = fmt.Sprintf("%.40s", strings.ToLower(typed))
	distance := func(name string) int {
		if strings.HasPrefix(name, typed) {
			return 0
		}
		// Letters in another order count for less than other letters.
		sorted := func(s string) string { return string(slices.Sorted(slices.Values([]rune(s)))) }
		return levenshtein.ComputeDistance(typed, name) + levenshtein.ComputeDistance(sorted(typed), sorted(name))
	}
	return slices.MinFunc(names, func(a, b string) int { return distance(a) - distance(b) })
}
