package record

import "acdream/content/id"

// PoseTable has the poses that can be typed in chat, and the words that go with each motion.
type PoseTable struct {
	ID     id.Record
	Poses  []ChatPose
	Emotes []Emote
}

// ChatPose names the motion of a typed word.
type ChatPose struct{ Typed, Motion string }

// Emote is what the player reads of their own motion, and what others read. %p stands for "his" or "her".
type Emote struct{ Motion, Own, Others string }

// ReadPoseTable reads and decodes the PoseTable.
func ReadPoseTable(src Source) (*PoseTable, error) {
	return loadAsset[PoseTable](src, KindPoseTable, PoseTableID)
}

func (t *PoseTable) key() *uint32 { return (*uint32)(&t.ID) }

func (t *PoseTable) layout(c *codec) {
	c.echo(t)
	for p := range eachHashed(c, &t.Poses, 8) {
		c.text(&p.Typed)
		c.text(&p.Motion)
	}
	for e := range eachHashed(c, &t.Emotes, 12) {
		c.text(&e.Motion)
		c.text(&e.Own)
		c.text(&e.Others)
	}
}
