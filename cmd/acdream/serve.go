package main

import (
	"errors"
	"fmt"
	"log"

	"github.com/spf13/cobra"

	"acdream/actors/startup"
	"acdream/content/dat"
	"acdream/content/text"
	"acdream/net/server"
	"acdream/net/server/saves"
	"acdream/net/udp"
)

type serveFlags struct {
	listen, save string
	loss         float64
	patch        bool
}

func serveCommand(g *globals) *cobra.Command {
	var f serveFlags
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Run the built-in practice server alone",
		Long: `Run the built-in practice server alone, until it is interrupted.

It uses two UDP ports: the one given, and the next. An account, with one character,
is made at its first login. Without --save it lasts until the server stops. With
--dat-dir it serves that world, with nobody in it but the players.`,
		Example: `  acdream serve
  acdream serve --save ~/island
  acdream serve --listen 127.0.0.1:9100 --loss 0.1`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			address, err := udp.ParseAddress(f.listen)
			if err != nil {
				return usageError{err}
			}
			if !(f.loss >= 0 && f.loss < 1) {
				return usageError{fmt.Errorf("--loss is a share from 0 to below 1, such as 0.1, not %v", f.loss)}
			}
			return withDatSet(cmd, g, func(set *dat.Set) error { return f.run(cmd, g, set, address) })
		},
	}
	cmd.Flags().StringVar(&f.listen, "listen", "127.0.0.1:9000", "HOST:PORT to listen on; port 0 picks a free pair")
	cmd.Flags().Float64Var(&f.loss, "loss", 0, "share of datagrams to lose, to double and to reorder, in each direction")
	cmd.Flags().BoolVar(&f.patch, "patch", false, "patch a client whose DATs are older than the server's, and send it landblocks that it lacks")
	cmd.Flags().Var((*pathFlag)(&f.save), "save", "keep accounts and characters in this folder")
	return cmd
}

func (f *serveFlags) run(cmd *cobra.Command, g *globals, set *dat.Set, address udp.Address) (err error) {
	logger := log.New(cmd.ErrOrStderr(), "", log.Ltime)
	config, err := startup.ServerConfig(g.location(), set, func(line string) { logger.Print(line) })
	if err != nil {
		return err
	}
	config.LogOffDelay = server.ACELogOffDelay
	if f.patch {
		config.PatchFrom = set
	}
	if f.save != "" {
		save, openErr := saves.Open(f.save)
		if openErr != nil {
			return openErr
		}
		defer func() { err = errors.Join(err, save.Close()) }()
		config.Store = save
		if save.New {
			logger.Printf("%s had no %s, so the game starts afresh", f.save, saves.FileName)
		}
	}
	runner, err := server.Start(cmd.Context(), config, address, udp.Lossy(f.loss, config.Seed))
	if err != nil {
		return err
	}
	err = announce(cmd, g, runner.Address(), set)
	if err == nil {
		select {
		case <-cmd.Context().Done():
		case <-runner.Done():
		}
	}
	return errors.Join(err, runner.Close())
}

func announce(cmd *cobra.Command, g *globals, address udp.Address, set *dat.Set) error {
	if g.json {
		return printJSON(cmd, map[string]string{"address": address.String()})
	}
	join := fmt.Sprintf("acdream play --server %v --account NAME", address)
	if !g.location().BuiltIn() {
		join += " --dat-dir " + text.Word(set.Dir())
	}
	_, err := fmt.Fprintf(cmd.OutOrStdout(), "Listening on %v. Join with: %s\n", address, join)
	return err
}
