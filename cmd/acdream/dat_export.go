package main

import (
	"io"

	"github.com/spf13/cobra"

	"acdream/content/asset"
	"acdream/content/dat"
	"acdream/content/id"
	"acdream/content/output"
	"acdream/content/record"
	"acdream/content/sound"
	"acdream/content/texture"
)

// exporting completes a command that saves one record as a file. What save returns is printed with --json.
func exporting[Document any](cmd *cobra.Command, g *globals, kind output.Kind, format string, save func(set *dat.Set, which id.Record, path string) (Document, error)) *cobra.Command {
	var path string
	cmd.Args = cobra.ExactArgs(1)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return withRecord(cmd, g, args[0], func(set *dat.Set, which id.Record) error {
			document, err := save(set, which, path)
			if err != nil || !g.json {
				return err
			}
			return printJSON(cmd, document)
		})
	}
	cmd.Flags().VarP(writes(kind, &path), "output", "o", "the "+format+" file to write")
	cobra.CheckErr(cmd.MarkFlagRequired("output"))
	return cmd
}

func datTextureCommand(g *globals) *cobra.Command {
	type document struct {
		ID     id.Record `json:"id"`
		Width  int       `json:"width"`
		Height int       `json:"height"`
		File   string    `json:"file"`
	}
	cmd := &cobra.Command{
		Use:     "texture ID -o FILE.png",
		Short:   "Save a RenderSurface as a picture",
		Example: "  acdream dat texture 0x06003D9A -o wall.png",
	}
	clipMap := cmd.Flags().Bool("clip-map", false, "make palette indices below 8 transparent")
	return exporting(cmd, g, output.PNG, "PNG", func(set *dat.Set, which id.Record, path string) (document, error) {
		pixels, err := texture.LoadRGBA(set, asset.Image(id.RenderSurface(which), 0, *clipMap))
		if err != nil {
			return document{}, err
		}
		return document{which, pixels.Rect.Dx(), pixels.Rect.Dy(), path}, output.PNG.WritePicture(path, pixels)
	})
}

func datSoundCommand(g *globals) *cobra.Command {
	type document struct {
		ID       id.Record `json:"id"`
		Channels uint16    `json:"channels"`
		Rate     uint32    `json:"rate"`
		File     string    `json:"file"`
	}
	cmd := &cobra.Command{
		Use:     "sound ID -o FILE.wav",
		Short:   "Save a Wave, with its samples unchanged",
		Example: "  acdream dat sound 0x0A001006 -o creak.wav",
	}
	return exporting(cmd, g, output.WAV, "WAV", func(set *dat.Set, which id.Record, path string) (document, error) {
		wave, err := record.ReadWave(set, which)
		if err != nil {
			return document{}, err
		}
		format, err := sound.FormatOf(wave)
		if err != nil {
			return document{}, err
		}
		return document{which, format.Channels, format.Rate, path}, output.WAV.Write(path, func(to io.Writer) error { return sound.WriteWAV(to, wave) })
	})
}
