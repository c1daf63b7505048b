package main

import (
	"errors"
	"fmt"
	"image"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"acdream/actors/client"
	"acdream/actors/startup"
	"acdream/content/geom"
	"acdream/content/output"
	"acdream/content/place"
	"acdream/render/headless"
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
			plan := client.Plan{Client: clientOptions(cmd, g)}
			var size image.Point
			if plan.Client.View, size, err = view.read(cmd, plan.Client.Log); err != nil {
				return err
			}
			eye, errEye := place.Parse(at)
			target, errTarget := parsePoint(lookAt)
			if err := errors.Join(errEye, errTarget); err != nil {
				return usageError{err}
			}
			plan.Opening = headless.ShotFrom(eye, target, path)
			return withContent(cmd, g, view.bake, func(content *startup.Content) error {
				plan.Client.Content = content.Actors
				last, err := headless.Play(cmd.Context(), plan, size)
				if err := errors.Join(err, cmd.Context().Err()); err != nil || !g.json {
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
