package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/term"

	"acdream/actors/client"
	"acdream/net/udp"
)

// accountFlags say where to play, and as whom.
type accountFlags struct {
	server, name, character string
	offline                 bool
}

func (a *accountFlags) addLogin(flags *pflag.FlagSet) {
	flags.StringVar(&a.server, "server", "", "HOST:PORT of an ACE server (ACDREAM_SERVER)")
	flags.StringVar(&a.name, "account", "", "account name (ACDREAM_ACCOUNT); the password is asked for, or is ACDREAM_PASSWORD")
}

func (a *accountFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	a.addLogin(flags)
	flags.StringVar(&a.character, "character", "", "the character to play (default: a window asks; a headless run or a script takes the first)")
	flags.BoolVar(&a.offline, "offline", false, "explore alone, with no server")
	cmd.MarkFlagsMutuallyExclusive("server", "offline")
}

// chosenServer returns the server that the user named, or "".
func (a *accountFlags) chosenServer() string {
	if a.offline {
		return ""
	}
	live := ""
	if os.Getenv("ACDREAM_LIVE") == "1" {
		live = "127.0.0.1:9000"
	}
	return cmp.Or(a.server, os.Getenv("ACDREAM_SERVER"), live)
}

func (a *accountFlags) chosenName() string {
	return strings.TrimSpace(cmp.Or(a.name, os.Getenv("ACDREAM_ACCOUNT"), os.Getenv("ACDREAM_TEST_USER")))
}

// read returns the account on the server that the user named, or nil if there is none.
// With screens, those ask for what is missing, and for the character.
func (a *accountFlags) read(cmd *cobra.Command, screens bool) (*client.Account, error) {
	if a.chosenServer() == "" {
		return nil, nil
	}
	address, err := udp.ParseAddress(a.chosenServer())
	if err != nil {
		return nil, usageError{err}
	}
	account := &client.Account{
		Server: address, Name: a.chosenName(), Enter: !screens || a.character != "", Character: a.character,
		Password: cmp.Or(os.Getenv("ACDREAM_PASSWORD"), os.Getenv("ACDREAM_TEST_PASS")),
	}
	if launched := launchOf(cmd.Context()); launched != nil {
		account.Password = cmp.Or(launched.password, account.Password)
	}
	if screens {
		return account, nil
	}
	if account.Name == "" {
		return nil, usageError{errors.New("name your account with --account or ACDREAM_ACCOUNT")}
	}
	if account.Password == "" {
		account.Password, err = askPassword(cmd, account.Name)
	}
	return account, err
}

func askPassword(cmd *cobra.Command, name string) (string, error) {
	keyboard := int(os.Stdin.Fd())
	state, err := term.GetState(keyboard)
	if err != nil {
		return "", usageError{errors.New("there is no terminal to ask for the password on: set ACDREAM_PASSWORD")}
	}
	cmd.PrintErrf("Password for %s: ", name)
	defer cmd.PrintErrln()
	var typed []byte
	read := make(chan error, 1)
	go func() {
		var err error
		typed, err = term.ReadPassword(keyboard)
		read <- err
	}()
	select {
	case err := <-read:
		return string(typed), err
	case <-cmd.Context().Done():
		return "", errors.Join(fmt.Errorf("no password was given: %w", cmd.Context().Err()), term.Restore(keyboard, state))
	}
}
