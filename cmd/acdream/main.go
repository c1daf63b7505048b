// Command acdream is an Asheron's Call client whose every run can be replayed.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"syscall"

	"github.com/inconshreveable/mousetrap"
	"github.com/spf13/cobra"

	"acdream/cmd/internal/arguments"
	"acdream/content/output"
)

// GLFW works only on the thread that the process started on.
func init() { runtime.LockOSThread() }

func main() {
	// Cobra would refuse a double click on Windows, which is how players start a game.
	cobra.MousetrapHelpText = ""
	if isLaunch(os.Args[1:]) {
		arguments.Hide() // one is a password
	}
	status := run(os.Args[1:])
	if status != 0 && mousetrap.StartedByExplorer() {
		fmt.Fprintln(os.Stderr, "Press Enter to close this window.")
		_, _ = fmt.Scanln() // any answer will do
	}
	os.Exit(status)
}

// run returns the exit status: 0 done, 1 the job failed, 2 the call was wrong.
func run(args []string) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// After the first signal, a second one ends the process at once.
	context.AfterFunc(ctx, stop)

	if slices.Equal(args, []string{"--version"}) {
		args = []string{"version"}
	}
	ctx, args, err := fromLauncher(ctx, args)
	if err != nil {
		fmt.Fprintln(os.Stderr, "acdream:", err)
		return 2
	}
	root := rootCommand()
	root.SetArgs(args)
	started := false
	root.PersistentPreRunE = func(cmd *cobra.Command, args []string) error {
		err := errors.Join(cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups(), checkFiles(cmd, args))
		started = err == nil
		return err
	}
	cmd, err := findCommand(root, args)
	if err == nil {
		cmd, err = root.ExecuteContextC(ctx)
	}
	if err == nil {
		return 0
	}
	fmt.Fprintln(os.Stderr, "acdream:", err)
	// A file that another run is writing will be free again, so the call itself was right.
	if (!started || errors.As(err, new(usageError))) && !errors.Is(err, output.ErrInUse) {
		fmt.Fprintf(os.Stderr, "See '%s --help'.\n", cmd.CommandPath())
		return 2
	}
	return 1
}

// usageError marks an error in how the command was called.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }
