package main

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"acdream/actors/command"
	"acdream/actors/roles"
	"acdream/content/geom"
	"acdream/content/output"
	"acdream/content/place"
	"acdream/render/play"
)

func shotCommand(g *globals) *cobra.Command {
	var view viewFlags
	var at, lookAt, path string
	cmd := &cobra.Command{
		Use:     "shot",
		Short:   "Take one picture, with no display",
		Long:    "Take one picture from the eye that --at names, once streaming has settled. It needs no display, and shows no HUD.",
		Example: `  acdream shot --at "0xA9B40019 [84 7 120]" --look-at 96,96,60 -o town.png`,
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			options := play.Options{Headless: true, Client: clientOptions(cmd, g)}
			if options.Client.View, options.Size, err = view.read(cmd, options.Client.Log); err != nil {
				return err
			}
			eye, errEye := place.Parse(at)
			target, errTarget := parsePoint(lookAt)
			if err := errors.Join(errEye, errTarget); err != nil {
				return usageError{err}
			}
			options.Opening = shotFrom(eye, target, path)
			return withContent(cmd, g, view.bake, func(content *roles.Content) error {
				options.Client.Content = content
				last, err := play.Run(cmd.Context(), options)
				if err = errors.Join(err, cmd.Context().Err()); err != nil || !g.json {
					return err
				}
				return printJSON(cmd, last)
			})
		},
	}
	view.add(cmd, "640x360")
	cmd.Flags().StringVar(&at, "at", "", "the eye: a place, as play takes it")
	cmd.Flags().StringVar(&lookAt, "look-at", "", "X,Y,Z in metres, in the landblock that --at names (default: as --at faces)")
	cmd.Flags().VarP(writes(output.PNG, &path), "output", "o", "the PNG file to write")
	cobra.CheckErr(errors.Join(cmd.MarkFlagRequired("at"), cmd.MarkFlagRequired("output")))
	return cmd
}

// shotFrom returns the commands that take a picture. target may be nil.
func shotFrom(eye place.Place, target *geom.Vec3, file string) []command.Command {
	commands := []command.Command{
		command.View{Viewpoint: command.Flight},
		command.Teleport{Place: eye},
		command.Pitch{},
	}
	if target != nil {
		commands = append(commands, command.Face{Place: &place.Place{Landblock: eye.Landblock, Point: *target}})
	}
	// Fires and portals need a moment to fill with particles.
	return append(commands, command.Wait{Duration: 2 * time.Second}, command.Shot{Text: file})
}

func parsePoint(text string) (*geom.Vec3, error) {
	if text == "" {
		return nil, nil
	}
	var axes []float32
	words := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(", \t[]()", r) })
	for _, word := range words {
		if n, err := strconv.ParseFloat(word, 32); err == nil && geom.Finite(float32(n)) {
			axes = append(axes, float32(n))
		}
	}
	if len(words) != 3 || len(axes) != 3 {
		return nil, fmt.Errorf("--look-at is %.60q; write three numbers, such as 96,96,60", text)
	}
	return new(geom.V(axes[0], axes[1], axes[2])), nil
}
