package message

import (
	"acdream/content/dat"
	"acdream/content/id"
)

// datFiles gives each DAT's name on the wire, in the order in which the retail client lists them.
var datFiles = []struct {
	kind dat.Kind
	name DatFile
}{{dat.Portal, DatPortal}, {dat.Language, DatLanguage}, {dat.Cell, DatCell}, {dat.HighRes, DatHighRes}}

// Kind returns which DAT f names, if it names one.
func (f DatFile) Kind() (dat.Kind, bool) {
	for _, known := range datFiles {
		if known.name == f {
			return known.kind, true
		}
	}
	return 0, false
}

func datFile(c *coder, f *DatFile) {
	u32(c, &f.Type)
	u32(c, &f.ID)
}

// VersionsOf returns what a set of DATs answers a DatInterrogation with.
func VersionsOf(set *dat.Set) []DatVersion {
	var versions []DatVersion
	for _, known := range datFiles {
		if file := set.File(known.kind); file != nil {
			versions = append(versions, DatVersion{File: known.name, Iteration: uint32(file.Iteration().Count)})
		}
	}
	return versions
}

// DatPatch says that the client's DATs are older than the server's. A DatData follows
// for each record to download, and the client answers the last with DatsDone.
type DatPatch struct {
	Bytes     uint32 // of all that data
	Revisions []DatRevision
}

// DatRevision is one iteration that the client lacks. ACE sends no records of the
// cell DAT unasked: it purges them, and leaves the client to send DatRequests.
type DatRevision struct {
	File            DatFile
	Iteration       uint32
	Download, Purge []id.Record
}

func (m *DatPatch) layout(c *coder) {
	u32(c, &m.Bytes)
	list(c, &m.Revisions, 20, func(c *coder, r *DatRevision) {
		datFile(c, &r.File)
		u32(c, &r.Iteration)
		list(c, &r.Download, 4, u32)
		list(c, &r.Purge, 4, u32)
	})
}

// DatPending says that a patch is on its way.
type DatPending struct{}

func (*DatPending) layout(*coder) {}

// RecordType is the game's number for a type of record.
type RecordType uint32

// The types that a client may ask for.
const (
	TypeLandBlock RecordType = 1 + iota
	TypeLandBlockInfo
	TypeEnvCell
)

// DatData is one record.
type DatData struct {
	File       DatFile
	Type       RecordType
	Record     id.Record
	Iteration  uint32
	Compressed bool // as dat.Inflate takes it
	Data       []byte
}

// Nothing here is aligned.
func (m *DatData) layout(c *coder) {
	const version, sizeOfSize = 3, 4
	datFile(c, &m.File)
	u32(c, &m.Type)
	u32(c, &m.Record)
	u32(c, &m.Iteration)
	c.boolean(1, &m.Compressed)
	c.filler(version)
	size := int(c.number(4, uint64(len(m.Data)+sizeOfSize))) - sizeOfSize
	if span := c.span(size); c.reading {
		m.Data = span
	} else {
		copy(span, m.Data)
	}
}

// DatRequest asks, in the world, for a record of the cell DAT. A landblock's terrain
// comes after its LandBlockInfo, if it has one. ACE answers in order, and passes over
// what it lacks in silence.
type DatRequest struct {
	Type   RecordType
	Record id.Record
}

func (m *DatRequest) layout(c *coder) {
	u32(c, &m.Type)
	u32(c, &m.Record)
}

// DatError refuses a DatRequest.
type DatError struct {
	DatRequest
	Code uint32
}

func (m *DatError) layout(c *coder) {
	m.DatRequest.layout(c)
	u32(c, &m.Code)
}
