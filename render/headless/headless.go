// Package headless plays with no window. It starts GL only for a run that takes pictures.
package headless

import (
	"context"
	"errors"
	"image"
	"time"

	"acdream/actors/client"
	"acdream/actors/command"
	"acdream/actors/report"
	"acdream/content/geom"
	"acdream/content/place"
	"acdream/render/loop"
)

// Play is client.Play with pictures of the given size. It belongs on the main
// thread. By its return the workers and then GL have stopped.
func Play(ctx context.Context, plan client.Plan, size image.Point) (last *report.Report, err error) {
	if !plan.TakesPictures() {
		return client.Play(ctx, plan)
	}
	offscreen, err := loop.OpenOffscreen(plan.Client.Log)
	if err != nil {
		return nil, err
	}
	defer offscreen.Close()
	plan.Client.Render, plan.Display = offscreen.Feed.Take, loop.Display{Loop: offscreen, Size: size}
	playing, leave := context.WithCancel(ctx)
	defer leave()
	run, err := client.StartRun(playing, plan)
	if err != nil {
		return nil, err
	}
	err = offscreen.RunBeside(playing, loop.Hooks{Applied: run.Client.Applied}, func(ctx context.Context) (err error) {
		defer context.AfterFunc(ctx, leave)()
		last, err = run.Finish(run.Follow())
		return err
	})
	return last, errors.Join(err, run.Close())
}

// ShotFrom returns the commands that save one picture. With no target, the view is as eye faces.
func ShotFrom(eye place.Place, target *geom.Vec3, file string) []command.Command {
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
