package record

import "acdream/content/id"

// XPTable has the total experience that each rank or level takes. Every list begins with rank 0.
type XPTable struct {
	ID                                       id.Record
	Attributes, Vitals, Trained, Specialised []uint32
	Levels                                   []uint64
	Credits                                  []uint32 // the skill credits that each level gives
}

// ReadXPTable reads and decodes the XPTable.
func ReadXPTable(src Source) (*XPTable, error) {
	return loadAsset[XPTable](src, KindXPTable, XPTableID)
}

func (t *XPTable) key() *uint32 { return (*uint32)(&t.ID) }

func (t *XPTable) layout(c *codec) {
	c.echo(t)
	lists := [...]*[]uint32{&t.Attributes, &t.Vitals, &t.Trained, &t.Specialised}
	var lengths [len(lists)]int
	for i, list := range lists {
		lengths[i] = 1 + count[uint32](c, max(0, len(*list)-1))
	}
	levels := 1 + count[uint32](c, max(0, len(t.Levels)-1))
	for i, list := range lists {
		array(c, list, lengths[i])
	}
	array(c, &t.Levels, levels)
	array(c, &t.Credits, levels)
}
