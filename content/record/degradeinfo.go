package record

import "acdream/content/id"

// DegradeInfo is a GfxObj's levels of detail, nearest first.
type DegradeInfo struct {
	ID     id.DegradeInfo
	Levels []DegradeLevel
}

// DegradeOffset is the distance, in metres, that the game takes off the viewer's
// before it compares with a level's. What is left is never below zero.
const DegradeOffset = 50

// DegradeLevel is one level. The game draws the first whose Ideal distance is more
// than the viewer's, or else the last; Min and Max bound how far it may shift that.
type DegradeLevel struct {
	GfxObj id.GfxObj // zero draws nothing
	// Facing is 1 to stand still, 2 to face the viewer, or 3, 4 or 5 to turn
	// towards the viewer about x, y or z alone.
	Facing          uint32
	Min, Ideal, Max float32
}

// ReadDegradeInfo reads and decodes a DegradeInfo.
func ReadDegradeInfo(src Source, which id.DegradeInfo) (*DegradeInfo, error) {
	return loadAsset[DegradeInfo](src, KindDegradeInfo, which.Record())
}

func (d *DegradeInfo) key() *uint32 { return (*uint32)(&d.ID) }

func (d *DegradeInfo) layout(c *codec) {
	c.echo(d)
	counted(c, &d.Levels)
}
