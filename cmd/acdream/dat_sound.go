package main

import (
	"io"

	"github.com/spf13/cobra"

	"acdream/content/dat"
	"acdream/content/id"
	"acdream/content/output"
	"acdream/content/record"
	"acdream/content/sound"
)

func datSoundCommand(g *globals) *cobra.Command {
	type document struct {
		ID       id.Record `json:"id"`
		Channels uint16    `json:"channels"`
		Rate     uint32    `json:"rate"`
		File     string    `json:"file"`
	}
	var path string
	cmd := &cobra.Command{
		Use:     "sound ID -o FILE.wav",
		Short:   "Save a Wave, with its samples unchanged",
		Example: "  acdream dat sound 0x0A001006 -o creak.wav",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			which, err := parseRecordID(args[0])
			if err != nil {
				return err
			}
			return withDatSet(cmd, g, func(set *dat.Set) error {
				wave, err := record.ReadWave(set, which)
				if err != nil {
					return err
				}
				format, err := sound.FormatOf(wave)
				if err != nil {
					return err
				}
				if err := output.WAV.Write(path, func(to io.Writer) error { return sound.WriteWAV(to, wave) }); err != nil || !g.json {
					return err
				}
				return printJSON(cmd, document{which, format.Channels, format.Rate, path})
			})
		},
	}
	cmd.Flags().VarP(writes(output.WAV, &path), "output", "o", "the WAV file to write")
	cobra.CheckErr(cmd.MarkFlagRequired("output"))
	return cmd
}
