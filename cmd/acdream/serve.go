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
	"acdream/net/udp"
)

func serveCommand(g *globals) *cobra.Command {
	var listen string
	var loss float64
	var patch bool
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Run the built-in practice server alone",
		Long: `Run the built-in practice server alone, until it is interrupted.

It uses two UDP ports: the one given, and the next. An account, with one character,
is made at its first login, and lasts until the server stops. With --dat-dir it
serves that world, with nobody in it but the players.`,
		Example: `  acdream serve
  acdream serve --listen 127.0.0.1:9100 --loss 0.1`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			address, err := udp.ParseAddress(listen)
			if err != nil {
				return usageError{err}
			}
			if !(loss >= 0 && loss < 1) {
				return usageError{fmt.Errorf("--loss is a share from 0 to below 1, such as 0.1, not %v", loss)}
			}
			return withDatSet(cmd, g, func(set *dat.Set) error {
				logger := log.New(cmd.ErrOrStderr(), "", log.Ltime)
				config, err := startup.ServerConfig(g.location(), set, func(line string) { logger.Print(line) })
				if err != nil {
					return err
				}
				config.LogOffDelay = server.ACELogOffDelay
				if patch {
					config.PatchFrom = set
				}
				runner, err := server.Start(cmd.Context(), config, address, udp.Lossy(loss, config.Seed))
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
			})
		},
	}
	cmd.Flags().StringVar(&listen, "listen", "127.0.0.1:9000", "HOST:PORT to listen on; port 0 picks a free pair")
	cmd.Flags().Float64Var(&loss, "loss", 0, "share of datagrams to lose, to double and to reorder, in each direction")
	cmd.Flags().BoolVar(&patch, "patch", false, "patch a client whose DATs are older than the server's, and send it landblocks that it lacks")
	return cmd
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
