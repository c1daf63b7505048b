package main

import (
	"crypto/tls"
	"errors"
	"fmt"
	"slices"

	"acdream/actors/bot/swarm"

	"github.com/spf13/cobra"
	"go.uber.org/zap"

	"acdream/actors/flood/runner"
	"acdream/actors/runtime/remote"
	"acdream/actors/scenarios"
	"acdream/actors/startup"
)

// tlsFlags name what a machine needs to work with others beyond loopback.
type tlsFlags struct {
	cert, key, authority string
	config               *tls.Config // nil without them
}

func (f *tlsFlags) add(cmd *cobra.Command) {
	cmd.Flags().Var((*pathFlag)(&f.cert), "tls-cert", "this machine's certificate, for mutual TLS between workers and their coordinator")
	cmd.Flags().Var((*pathFlag)(&f.key), "tls-key", "its key")
	cmd.Flags().Var((*pathFlag)(&f.authority), "tls-ca", "the authority that has signed every machine's certificate")
	cmd.MarkFlagsRequiredTogether("tls-cert", "tls-key", "tls-ca")
}

// addresses loads the certificates, and reads addresses that may be used with them.
func (f *tlsFlags) addresses(texts ...string) (all []remote.Address, err error) {
	if f.cert != "" {
		if f.config, err = remote.LoadTLS(f.cert, f.key, f.authority); err != nil {
			return nil, usageError{err}
		}
	}
	for _, text := range texts {
		address, err := remote.ParseAddress(text, f.config != nil)
		if errors.Is(err, remote.ErrNeedsTLS) {
			err = fmt.Errorf("%w: give --tls-cert, --tls-key and --tls-ca", err)
		}
		if err != nil {
			return nil, usageError{err}
		}
		if !slices.Contains(all, address) {
			all = append(all, address)
		}
	}
	return all, nil
}

func (f *tlsFlags) machine(cmd *cobra.Command, g *globals) remote.Machine {
	return remote.Machine{TLS: f.config, Log: g.logger(cmd)}
}

// spreadFlags are the flags of a command that can hand its work to workers.
type spreadFlags struct {
	tlsFlags
	named   []string
	workers []remote.Address
}

func (f *spreadFlags) add(cmd *cobra.Command) {
	f.tlsFlags.add(cmd)
	cmd.Flags().StringSliceVar(&f.named, "workers", nil, "HOST:PORT,... of the 'acdream worker's that are to do the work")
}

func (f *spreadFlags) read(cmd *cobra.Command) (err error) {
	if cmd.Flags().Changed("workers") && len(f.named) == 0 {
		return usageError{errors.New("--workers names no worker")}
	}
	f.workers, err = f.addresses(f.named...)
	return err
}

func workerCommand(g *globals) *cobra.Command {
	var f tlsFlags
	var listen string
	var bake bool
	cmd := &cobra.Command{
		Use:   "worker",
		Short: "Take on explore, flood or bots work from another machine",
		Long: `Take on shares of 'explore --workers', 'flood --workers' and 'bots --workers', until interrupted.

Both ends need the same binary and the same DATs. Beyond loopback both need mutual TLS.`,
		Example: `  acdream worker --listen 127.0.0.1:9200
  acdream worker --listen 0.0.0.0:9200 --tls-cert a.pem --tls-key a.key --tls-ca ca.pem`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			at, err := f.addresses(listen)
			if err != nil {
				return err
			}
			return withContent(cmd, g, bake, func(content *startup.Content) error {
				named, err := content.Describe()
				if err != nil {
					return err
				}
				flooding := clientOptions(cmd, g)
				flooding.Content = content.Actors
				if !g.verbose {
					flooding.Log = zap.NewNop() // what is fatal goes back in the share
				}
				return f.machine(cmd, g).Serve(cmd.Context(), at[0], func(address string) error {
					if g.json {
						return printJSON(cmd, map[string]string{"address": address})
					}
					_, err := fmt.Fprintf(cmd.OutOrStdout(), "Listening on %s. Give it work with: acdream explore --workers %[1]s\n", address)
					return err
				}, scenarios.WorkerJob(content.Actors, named), runner.WorkerJob(flooding, named), swarm.WorkerJob(content, flooding, named))
			})
		},
	}
	f.add(cmd)
	cmd.Flags().StringVar(&listen, "listen", "127.0.0.1:9200", "HOST:PORT to listen on; port 0 picks a free one")
	addBakeFlag(cmd, &bake)
	return cmd
}
