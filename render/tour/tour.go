// Package tour saves pictures of the built-in world's sights, with no display.
package tour

import (
	"context"
	"errors"
	"fmt"
	"image"
	"path/filepath"
	"strings"
	"time"

	"acdream/actors/client"
	"acdream/actors/command"
	"acdream/actors/script"
	"acdream/actors/startup"
	"acdream/content/worldgen"
	"acdream/render/headless"
)

// Tour is the pictures that are to be taken.
type Tour struct {
	// Files are the pictures' names, in order.
	Files []string

	// The first picture is on the practice server, so that the town has its people.
	inTown, alone []command.Command
}

// New plans a tour that saves its pictures in dir.
func New(dir string) *Tour {
	t := &Tour{}
	t.inTown = []command.Command{command.Settle{}, command.Wait{Duration: time.Second}, command.Shot{Text: t.addFile(dir, "arrival")}}
	for _, view := range worldgen.NewAtlas(0).Views {
		t.alone = append(t.alone, headless.ShotFrom(view.Eye.Place(), &view.Target, t.addFile(dir, view.Name))...)
	}
	return t
}

func (t *Tour) addFile(dir, sight string) (path string) {
	path = filepath.Join(dir, fmt.Sprintf("%d-%s.png", len(t.Files)+1, strings.ReplaceAll(strings.ToLower(sight), " ", "-")))
	t.Files = append(t.Files, path)
	return path
}

// Take saves the pictures. content must be the built-in world. It belongs on the main thread.
func (t *Tour) Take(ctx context.Context, content *startup.Content, options client.Options, size image.Point) error {
	options.Content = content.Actors
	practice, err := content.StartPractice(ctx, startup.Options{}, options.Log)
	if err != nil {
		return err
	}
	// An empty script ends a run after its opening, and makes an interruption an error.
	_, err = headless.Play(ctx, client.Plan{Client: options, Account: &practice.Account, Opening: t.inTown, Script: []script.Line{}}, size)
	if err := errors.Join(err, practice.Close()); err != nil {
		return err
	}
	_, err = headless.Play(ctx, client.Plan{Client: options, Opening: t.alone, Script: []script.Line{}}, size)
	return err
}
