package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"
	"go.uber.org/zap"

	"acdream/actors/client"
	"acdream/actors/recording"
	"acdream/actors/roles"
	"acdream/actors/runtime/journal"
	"acdream/content/output"
	"acdream/content/text"
	"acdream/render/window"
)

// recordFlags say where a run's journal goes.
type recordFlags struct {
	path string
	off  bool
}

func (r *recordFlags) add(cmd *cobra.Command) {
	cmd.Flags().Var(writes(output.Journal, &r.path), "record", "write the journal here (default: the user's state folder)")
	cmd.Flags().BoolVar(&r.off, "no-record", false, "write no journal")
	cmd.MarkFlagsMutuallyExclusive("record", "no-record")
}

// record gives a run its recorder. Once the actors have stopped, finish closes
// the journal, and adds to a crash the command that replays it.
func (r *recordFlags) record(g *globals, options *client.Options) (finish func(error) error, err error) {
	unrecorded := func(err error) error { return err }
	if r.off {
		return unrecorded, nil
	}
	header := recording.Header{Header: journal.Header{Origin: "play", Seed: options.Seed}, Workers: options.Workers}
	if header.Content, err = describeContent(g, options.Content); err != nil {
		return nil, err
	}
	recorder, err := recording.Start(header, recording.Options{Path: r.path, Log: options.Log})
	if err != nil && r.path == "" {
		options.Log.Warn("this run is not recorded", zap.Error(err))
		return unrecorded, nil
	}
	if err != nil {
		return nil, err
	}
	options.Recorder = recorder
	options.Log.Info("recording", zap.String("journal", recorder.Path()))
	return func(err error) error {
		if errors.As(err, new(client.CrashError)) {
			err = fmt.Errorf("%w\nTo see it happen again: acdream replay %s", err, text.Word(recorder.Path()))
		}
		err = errors.Join(err, recorder.Close())
		// A run that never began must not take the place of the last one.
		if r.path == "" && errors.Is(err, window.ErrUnavailable) {
			err = errors.Join(err, os.Remove(recorder.Path()))
		}
		return err
	}, nil
}

// describeContent names the open content for a journal's header.
func describeContent(g *globals, content *roles.Content) (recording.Content, error) {
	described, err := recording.ContentOf(content.DATs, content.Pak)
	if g.chosenDatDir() != "" {
		described.DatDir = content.DATs.Dir()
	}
	if err == nil && g.chosenPak() != "" {
		described.Pak, err = filepath.Abs(g.chosenPak())
	}
	return described, err
}
