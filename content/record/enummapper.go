package record

import "acdream/content/id"

// EnumMapper gives numbers a value and a name, once for the client and once for the server.
type EnumMapper struct {
	ID             id.Record
	Client, Server EnumMap
}

// EnumMap is one side of an EnumMapper.
type EnumMap struct {
	Values []EnumValue
	Names  []EnumName
}

// EnumValue is what a number stands for.
type EnumValue struct{ Key, Value uint32 }

// EnumName is what a number is called.
type EnumName struct {
	Key  uint32
	Name string
}

// ReadEnumMapper reads and decodes an EnumMapper.
func ReadEnumMapper(src Source, which id.Record) (*EnumMapper, error) {
	return loadAsset[EnumMapper](src, KindEnumMapper, which)
}

func (m *EnumMapper) key() *uint32 { return (*uint32)(&m.ID) }

func (m *EnumMapper) layout(c *codec) {
	c.echo(m)
	for _, side := range [...]*EnumMap{&m.Client, &m.Server} {
		array(c, &side.Values, c.smallHashCount(len(side.Values)))
		for name := range each(c, &side.Names, c.smallHashCount(len(side.Names)), 5) {
			field(c, &name.Key)
			c.shortText(&name.Name)
		}
	}
}
