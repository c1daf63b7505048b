package main

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"
	"go.uber.org/zap"

	"acdream/actors/client"
	"acdream/actors/monitor"
	"acdream/content/output"
)

// watching is the flags that let a developer watch any command, and what they have opened.
type watching struct {
	debugAddr, logPath string

	monitor *monitor.Monitor
	logFile io.WriteCloser
}

// withWatching adds the flags to root, whose commands must all have been added.
func withWatching(root *cobra.Command, g *globals) *cobra.Command {
	flags := root.PersistentFlags()
	flags.StringVar(&g.debugAddr, "debug-addr", "", "serve pprof and Prometheus metrics on this PORT of loopback, or on HOST:PORT")
	flags.Var(writes(output.Log, &g.logPath), "log-file", "also append the log to this file, as a JSON object a line")
	for commands := []*cobra.Command{root}; len(commands) > 0; commands = commands[1:] {
		cmd := commands[0]
		commands = append(commands, cmd.Commands()...)
		if run := cmd.RunE; run != nil {
			cmd.RunE = func(cmd *cobra.Command, args []string) error {
				return g.withLogFile(func() error { return g.withMonitor(cmd, func() error { return run(cmd, args) }) })
			}
		}
	}
	return root
}

func (g *globals) withMonitor(cmd *cobra.Command, run func() error) error {
	if g.debugAddr == "" {
		return run()
	}
	address, err := monitor.ParseAddress(g.debugAddr)
	if err != nil {
		return usageError{fmt.Errorf("--debug-addr: %w", err)}
	}
	if g.monitor, err = monitor.Start(cmd.Context(), address); err != nil {
		return err
	}
	log, at := g.logger(cmd), g.monitor.Address()
	log.Info("watching", zap.String("metrics", fmt.Sprintf("http://%v/metrics", at)), zap.String("pprof", fmt.Sprintf("http://%v/debug/pprof/", at)))
	if !at.Addr().IsLoopback() {
		log.Warn("--debug-addr is not on loopback and asks for no password: anyone who can reach it can profile this process")
	}
	return errors.Join(run(), g.monitor.Close())
}

// watch is a client.Options.Watch.
func (w *watching) watch(c *client.Client) (release func()) {
	if w.monitor == nil {
		return func() {}
	}
	return w.monitor.Watch(c)
}
