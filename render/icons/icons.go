// Package icons reads the game's icons from the DATs, for the toolkit's atlas.
package icons

import (
	"errors"
	"fmt"

	"acdream/content/asset"
	"acdream/content/id"
	"acdream/content/record"
	"acdream/content/texture"
	"acdream/render/ui"
)

// Load returns an Icon for each id, which is that of a RenderSurface. One that cannot be
// read is blank, and is named in the error. Load reads files, so it is not for the render goroutine.
func Load(source record.Source, ids []ui.IconID) (icons []ui.Icon, err error) {
	for _, which := range ids {
		surface := id.RenderSurface(which)
		pixels, fault := texture.LoadRGBA(source, asset.Image(surface, 0, false))
		if fault != nil {
			icons, err = append(icons, ui.Icon{ID: which}), errors.Join(err, fmt.Errorf("icon %v: %w", surface, fault))
			continue
		}
		icons = append(icons, ui.NewIcon(which, pixels))
	}
	return icons, err
}
