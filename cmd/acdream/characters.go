package main

import (
	"bufio"
	"errors"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"acdream/actors/msg"
	"acdream/actors/runtime/kernel"
	"acdream/actors/startup"
	"acdream/content/rules"
)

func charactersCommand(g *globals) *cobra.Command {
	var account accountFlags
	cmd := &cobra.Command{
		Use:     "characters",
		Short:   "List, make, delete and restore an account's characters",
		Example: "  acdream characters list --server 127.0.0.1:9000 --account me",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			return usageError{errors.New("say what to do: acdream characters list, create, delete or restore")}
		},
	}
	account.addLogin(cmd.PersistentFlags())
	a := roster{g, &account}
	cmd.AddCommand(a.listCommand(), a.createCommand(), a.deleteCommand(), a.restoreCommand())
	return cmd
}

// roster makes the subcommands. Each prints the list as it then is.
type roster struct {
	*globals
	account *accountFlags
}

// change returns what to ask of the server, or nil.
type change func(*rules.Tables) (kernel.Message, error)

const whose = " --server 127.0.0.1:9000 --account me"

func (a roster) listCommand() *cobra.Command {
	return &cobra.Command{
		Use: "list", Short: "List the account's characters", Example: "  acdream characters list" + whose, Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return a.run(cmd, nil) },
	}
}

func (a roster) createCommand() *cobra.Command {
	var choice rules.Choice
	cmd := &cobra.Command{
		Use:     "create NAME",
		Short:   "Make a character",
		Long:    "Make a character, with plain looks. The choices are those of the server's DATs, and a wrong one lists them.",
		Example: `  acdream characters create "Mara Thorn" --sex female` + whose,
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			name := strings.Join(strings.Fields(strings.Join(args, " ")), " ")
			if err := rules.CheckName(name); err != nil {
				return usageError{err}
			}
			return a.run(cmd, func(tables *rules.Tables) (kernel.Message, error) {
				draft, err := tables.Choose(choice)
				if draft.Name = name; err != nil && !errors.Is(err, rules.ErrNoCharGen) {
					err = usageError{err}
				}
				return msg.CreateCharacter{Draft: draft}, err
			})
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&choice.Heritage, "heritage", "", "default: the first")
	flags.StringVar(&choice.Sex, "sex", "", "default: the first")
	flags.StringVar(&choice.Template, "template", "", "default: the first that has skills")
	flags.StringVar(&choice.Town, "town", "", "default: the heritage's own")
	return cmd
}

func (a roster) deleteCommand() *cobra.Command {
	var yes bool
	cmd := &cobra.Command{
		Use: "delete NAME", Short: "Delete a character; a server lets you restore it for about an hour",
		Example: `  acdream characters delete "Mara Thorn"` + whose, Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			name := strings.Join(args, " ")
			if !yes {
				cmd.PrintErrf("Delete %q, with all that it has? [y/N] ", name)
				answer, err := bufio.NewReader(io.LimitReader(cmd.InOrStdin(), 64)).ReadString('\n')
				if answer = strings.ToLower(strings.TrimSpace(answer)); answer != "y" && answer != "yes" {
					return errors.Join(errors.New("nothing was deleted; --yes deletes without asking"), unlessEnd(err))
				}
			}
			return a.run(cmd, func(*rules.Tables) (kernel.Message, error) { return msg.DeleteCharacter{Character: name}, nil })
		},
	}
	cmd.Flags().BoolVarP(&yes, "yes", "y", false, "do not ask first")
	return cmd
}

func unlessEnd(err error) error {
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

func (a roster) restoreCommand() *cobra.Command {
	return &cobra.Command{
		Use: "restore NAME", Short: "Take a deletion back", Example: `  acdream characters restore "Mara Thorn"` + whose, Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.run(cmd, func(*rules.Tables) (kernel.Message, error) {
				return msg.RestoreCharacter{Character: strings.Join(args, " ")}, nil
			})
		},
	}
}

func (a roster) run(cmd *cobra.Command, wanted change) error {
	account, err := a.account.read(cmd, false)
	if err == nil && account == nil {
		err = usageError{errors.New("name the server with --server or ACDREAM_SERVER")}
	}
	if err != nil {
		return err
	}
	var listed []msg.Listing
	err = withContent(cmd, a.globals, true, func(content *startup.Content) (err error) {
		listed, err = content.Characters(cmd.Context(), clientOptions(cmd, a.globals), *account, wanted)
		return err
	})
	switch {
	case err != nil:
		return err
	case a.json:
		return printJSON(cmd, append([]msg.Listing{}, listed...))
	case len(listed) == 0:
		cmd.PrintErrln("This account has no character yet.")
	}
	return printEach(cmd, a.globals, listed)
}
