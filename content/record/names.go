package record

import (
	"unicode/utf16"

	"acdream/content/id"
	"acdream/content/place"
)

// The records that give titles and contracts their words.
const (
	ContractTableID id.Record = 0x0E00001D
	// TitleKeysID is the EnumNames whose names, by their TextHash, are the keys of TitleWordsID.
	TitleKeysID  id.Record = 0x22000041
	TitleWordsID id.Record = 0x2300000E
)

// EnumNames gives numbers the names that the game's code has for them.
type EnumNames struct {
	ID, Base id.Record
	Names    []EnumName
}

// StringTable is words in one language.
type StringTable struct {
	ID       id.Record
	Language uint32
	Entries  []StringEntry
}

// StringEntry is a sentence in parts, between which go its variables.
type StringEntry struct {
	Key                           uint32
	VariableNames, Samples, Parts []string
	Variables                     []uint32
}

// ContractTable has the tasks that a server can track.
type ContractTable struct {
	ID        id.Record
	Contracts []Contract
}

// Contract is one. Progress has a %d for the count.
type Contract struct {
	ID                          uint32
	Name, Description, Progress string
	Giver, Taker                string
	Flags                       [6]string // a server's own
	GiverAt, TakerAt, Area      place.Position
}

// ReadEnumNames reads and decodes an EnumNames.
func ReadEnumNames(src Source, which id.Record) (*EnumNames, error) {
	return loadAsset[EnumNames](src, KindEnumNames, which)
}

// ReadStringTable reads and decodes a StringTable.
func ReadStringTable(src Source, which id.Record) (*StringTable, error) {
	return loadAsset[StringTable](src, KindStringTable, which)
}

// ReadContractTable reads and decodes the ContractTable.
func ReadContractTable(src Source) (*ContractTable, error) {
	return loadAsset[ContractTable](src, KindContractTable, ContractTableID)
}

func (m *EnumNames) key() *uint32     { return (*uint32)(&m.ID) }
func (t *StringTable) key() *uint32   { return (*uint32)(&t.ID) }
func (t *ContractTable) key() *uint32 { return (*uint32)(&t.ID) }

func (m *EnumNames) layout(c *codec) {
	c.echo(m)
	field(c, (*uint32)(&m.Base))
	for name := range each(c, &m.Names, c.smallHashCount(len(m.Names)), 5) {
		field(c, &name.Key)
		c.shortText(&name.Name)
	}
}

func (t *StringTable) layout(c *codec) {
	c.echo(t)
	field(c, &t.Language)
	texts := func(all *[]string, n int) {
		for s := range each(c, all, n, 1) {
			units := utf16.Encode([]rune(*s))
			packedArray(c, &units)
			set(c, s, string(utf16.Decode(units)))
		}
	}
	for e := range each(c, &t.Entries, c.smallHashCount(len(t.Entries)), 17) {
		field(c, &e.Key)
		texts(&e.VariableNames, count[uint16](c, len(e.VariableNames)))
		texts(&e.Samples, count[uint16](c, len(e.Samples)))
		texts(&e.Parts, count[uint32](c, len(e.Parts)))
		counted(c, &e.Variables)
		value(c, uint8(0))
	}
}

func (t *ContractTable) layout(c *codec) {
	c.echo(t)
	for e := range eachHashed(c, &t.Contracts, 150) {
		value(c, e.ID)
		value(c, uint32(0)) // its version
		field(c, &e.ID)
		for _, s := range [...]*string{&e.Name, &e.Description, &e.Progress, &e.Giver, &e.Taker} {
			c.text(s)
		}
		for i := range e.Flags {
			c.text(&e.Flags[i])
		}
		for _, at := range [...]*place.Position{&e.GiverAt, &e.TakerAt, &e.Area} {
			field(c, (*uint32)(&at.Cell))
			field(c, &at.Frame)
		}
	}
}
