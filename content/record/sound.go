package record

import "acdream/content/id"

// Wave is a sound: a WAVEFORMATEX, and its samples.
type Wave struct {
	ID           id.Record
	Format, Data []byte
}

// SoundType is what a sound is for, such as a step or a door that opens.
type SoundType uint32

// SoundTable has the sounds of one kind of object, or of a kind of place.
type SoundTable struct {
	ID      id.Record
	Default []SoundChoice
	Sounds  []Sounds
	Buckets uint16 // of the stored hash table
}

// Sounds is the waves of which one is picked for a type.
type Sounds struct {
	Type    SoundType
	Choices []SoundChoice
}

// SoundChoice is a wave. Probability is that of its being played once it is picked.
type SoundChoice struct {
	Wave                          id.Record
	Priority, Probability, Volume float32
}

// ReadWave reads and decodes a Wave.
func ReadWave(src Source, which id.Record) (*Wave, error) {
	return loadAsset[Wave](src, KindWave, which)
}

// ReadSoundTable reads and decodes a SoundTable.
func ReadSoundTable(src Source, which id.Record) (*SoundTable, error) {
	return loadAsset[SoundTable](src, KindSoundTable, which)
}

func (w *Wave) key() *uint32       { return (*uint32)(&w.ID) }
func (t *SoundTable) key() *uint32 { return (*uint32)(&t.ID) }

func (w *Wave) layout(c *codec) {
	c.echo(w)
	format, data := count[uint32](c, len(w.Format)), count[uint32](c, len(w.Data))
	array(c, &w.Format, format)
	array(c, &w.Data, data)
}

// The table is stored as a tree, of which the game uses only the root and its children.
func (t *SoundTable) layout(c *codec) {
	choices := func(all *[]SoundChoice) {
		for s := range eachCounted(c, all, 16) {
			field(c, (*uint32)(&s.Wave))
			fields(c, &s.Priority, &s.Probability, &s.Volume)
		}
	}
	c.echo(t)
	value(c, uint32(0))
	choices(&t.Default)
	n := count[uint16](c, len(t.Sounds))
	field(c, &t.Buckets)
	for s := range each(c, &t.Sounds, n, 12) {
		field(c, (*uint32)(&s.Type))
		choices(&s.Choices)
		value(c, uint32(0))
	}
}
