package main

import (
	"errors"
	"fmt"
	"image"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"go.uber.org/zap"

	"acdream/actors/msg"
	"acdream/actors/streamer/window"
	"acdream/content/sky"
	"acdream/render/settings"
)

const (
	maxPictureSide = 8192
	radiusVariable = "ACDREAM_STREAM_RADIUS"
)

// viewFlags are the flags of every command that looks at the world.
type viewFlags struct {
	radius, farRadius int
	fov               float32
	time, size        string
	bake              bool
}

func (v *viewFlags) add(cmd *cobra.Command, size string) {
	flags, usual := cmd.Flags(), settings.Default().Display
	flags.IntVar(&v.radius, "radius", usual.Radius, "landblocks in full detail on each side, 0 to 8 (ACDREAM_STREAM_RADIUS)")
	flags.IntVar(&v.farRadius, "far-radius", usual.FarRadius, "landblocks of terrain on each side, up to 32")
	flags.Float32Var(&v.fov, "fov", float32(usual.FOV), "vertical field of view, in degrees")
	flags.StringVar(&v.time, "time", "12:00", "time of day, where no server gives it")
	flags.StringVar(&v.size, "size", size, "WIDTHxHEIGHT in pixels")
	addBakeFlag(cmd, &v.bake)
}

// read checks the flags and their variables.
func (v *viewFlags) read(cmd *cobra.Command, log *zap.Logger) (view msg.Configure, size image.Point, err error) {
	view = msg.Configure{Radius: v.radius, FarRadius: v.farRadius, FOV: v.fov}
	if text := strings.TrimSpace(os.Getenv(radiusVariable)); text != "" && !cmd.Flags().Changed("radius") {
		n, err := strconv.Atoi(text)
		if err != nil && !errors.Is(err, strconv.ErrRange) {
			return view, size, usageError{fmt.Errorf("%s is %.40q, which is not a whole number", radiusVariable, text)}
		}
		view.Radius = max(0, min(window.MaxRadius, n))
		if view.Radius != n {
			log.Warn(radiusVariable+" is outside 0 to 8, and is clamped", zap.String("given", text), zap.Int("used", view.Radius))
		}
	}
	width, height, _ := strings.Cut(strings.ReplaceAll(strings.ToLower(v.size), "×", "x"), "x")
	var errX, errY error
	size.X, errX = strconv.Atoi(strings.TrimSpace(width))
	size.Y, errY = strconv.Atoi(strings.TrimSpace(height))
	view.TimeOfDay, err = sky.ParseTimeOfDay(v.time)
	switch {
	case err != nil:
	case view.Radius < 0 || view.Radius > window.MaxRadius:
		err = fmt.Errorf("--radius must be from 0 to %d", window.MaxRadius)
	case view.FarRadius < 0 || view.FarRadius > window.MaxFarRadius:
		err = fmt.Errorf("--far-radius must be from 0 to %d", window.MaxFarRadius)
	case !(view.FOV >= settings.MinFOV && view.FOV <= settings.MaxFOV):
		err = fmt.Errorf("--fov must be from %d to %d degrees", settings.MinFOV, settings.MaxFOV)
	case errX != nil || errY != nil || min(size.X, size.Y) < 1 || max(size.X, size.Y) > maxPictureSide:
		err = fmt.Errorf("--size is %.40q; write it as 640x360, with each side up to %d", v.size, maxPictureSide)
	}
	if err != nil {
		err = usageError{err}
	}
	return view, size, err
}

// fallBackOn takes from the settings what no flag or variable has given.
func (*viewFlags) fallBackOn(cmd *cobra.Command, kept settings.Display, view *msg.Configure) {
	given := cmd.Flags().Changed
	if !given("radius") && strings.TrimSpace(os.Getenv(radiusVariable)) == "" {
		view.Radius = kept.Radius
	}
	if !given("far-radius") {
		view.FarRadius = kept.FarRadius
	}
	if !given("fov") {
		view.FOV = float32(kept.FOV)
	}
}
