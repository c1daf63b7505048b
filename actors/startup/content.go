// Package startup is what comes before a client starts: it opens the content, and gives
// a run its practice server, its starting place and its journal. It draws nothing.
package startup

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"acdream/actors/recording/checkpoints"

	"acdream/actors/recording"
	"acdream/actors/roles"
	"acdream/content/gamefiles"
)

// Content is a world that is open for the actors.
type Content struct {
	*gamefiles.Files
	// Actors is the same files, as clients and replays take them.
	Actors *roles.Content
}

// Open opens a world. Servers' patches are kept beside the journals, which need them to be
// replayed. With no state folder there are no journals either, and a run warns of that.
func Open(ctx context.Context, at gamefiles.Location, options gamefiles.Options) (*Content, error) {
	files, err := at.Open(ctx, options)
	if err != nil {
		return nil, err
	}
	actors, err := roles.NewContent(files.DATs, files.Pak)
	if err != nil {
		return nil, errors.Join(err, files.Close())
	}
	if journals, err := recording.DefaultDir(); err == nil {
		actors.PatchDir = filepath.Join(filepath.Dir(journals), "patches")
	}
	return &Content{files, actors}, nil
}

// Describe names the content for a journal's header.
func (c *Content) Describe() (recording.Content, error) {
	described, err := recording.ContentOf(c.DATs, c.Pak)
	if !c.Location.BuiltIn() {
		described.DatDir = c.DATs.Dir()
	}
	if err == nil && c.Location.Pak != "" {
		described.Pak, err = filepath.Abs(c.Location.Pak)
	}
	return described, err
}

// Checkpoints opens those that this build has of a journal on this content.
func (c *Content) Checkpoints(j *recording.Journal) (*checkpoints.Store, error) {
	dir, dirErr := checkpoints.DefaultDir()
	described, err := c.Describe()
	if err := errors.Join(dirErr, err); err != nil {
		return nil, err
	}
	return checkpoints.Open(dir, checkpoints.DefaultLimit, j, described)
}

// RecordedLocation returns the files to replay a journal with: those that the user has
// chosen, or else the run's own. A journal may come from anyone, so its pak is not taken
// if one may be baked, which would let the journal say where to write.
func RecordedLocation(j *recording.Journal, chosen gamefiles.Location, bake bool) (gamefiles.Location, error) {
	was := j.Header.Content
	if !chosen.BuiltIn() || was.DatDir == "" {
		return chosen, nil
	}
	if !onThisMachine(was.DatDir) {
		return chosen, fmt.Errorf("%s was recorded on %v, which is not on this machine: name a copy with --dat-dir", j.Name, was)
	}
	chosen.DatDir = was.DatDir
	if chosen.Pak == "" && !bake && onThisMachine(was.Pak) {
		chosen.Pak = was.Pak
	}
	return chosen, nil
}

// onThisMachine does not even look at a network share, since Windows would sign in to it.
func onThisMachine(path string) bool {
	slashed := strings.ReplaceAll(path, `\`, "/")
	if strings.HasPrefix(slashed, "//") || strings.HasPrefix(slashed, "/??/") {
		return false
	}
	_, err := os.Stat(path)
	return err == nil
}
