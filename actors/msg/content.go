package msg

import (
	"acdream/actors/runtime/digest"
	"acdream/actors/runtime/kernel"
	"acdream/content/asset"
	"acdream/content/id"
	"acdream/content/landblock"
	"acdream/content/mesh"
	"acdream/content/model"
	"acdream/content/place"
	"acdream/content/record"
	"acdream/content/rules"
	"acdream/content/terrain"
	"acdream/content/texture"
)

// These pass between Streamer, the owners Dat and Pak, and their workers.

// Job is a piece of content to load. Pak takes AssetJob, and Dat the others.
type Job interface {
	kernel.Message
	// Key is equal for jobs that give the same result.
	Key() JobKey
}

// JobKey identifies a Job.
type JobKey struct {
	Kind uint64
	ID   uint64
	Cell id.Cell
	// Patches is zero but for a PatchedJob.
	Patches uint64
}

// The kinds of JobKey that are not kinds of asset.
const (
	regionKind = 0x100 + iota
	landblockKind
	modelKind
	forecastKind
	arrivalKind
)

// RegionJob loads what the whole world shares.
type RegionJob struct{}

// LandblockJob loads a landblock.
type LandblockJob struct {
	ID     id.Landblock
	Detail landblock.Detail
}

// ForecastJob asks only for Needs: most of those that a landblock in full detail will have.
type ForecastJob struct{ ID id.Landblock }

// ArrivalJob loads the collision around a place.
type ArrivalJob struct{ At place.Place }

// ModelJob loads what a moving thing looks and behaves like.
type ModelJob struct{ Spec model.Spec }

// AssetJob reads a mesh or texture from the pak.
type AssetJob struct{ Ref asset.Ref }

func (RegionJob) Key() JobKey  { return JobKey{Kind: regionKind} }
func (j ModelJob) Key() JobKey { return JobKey{Kind: modelKind, ID: j.Spec.Key()} }
func (j AssetJob) Key() JobKey {
	return JobKey{Kind: uint64(j.Ref.Key.Kind), ID: j.Ref.Key.ID, Cell: j.Ref.Cell}
}

func (j ForecastJob) Key() JobKey { return JobKey{Kind: forecastKind, ID: uint64(j.ID)} }

func (j ArrivalJob) Key() JobKey { return JobKey{Kind: arrivalKind, ID: digest.Of(j)} }

func (j LandblockJob) Key() JobKey {
	return JobKey{Kind: landblockKind, ID: uint64(j.ID)<<8 | uint64(j.Detail)}
}

// Region is what the whole world shares.
type Region struct {
	Record *record.Region
	Art    *terrain.Art
	Tables *rules.Tables
	// BadTables says why some of those could not be read, or is empty.
	BadTables string `digest:"-"`
	Hash      uint64
}

// Result is how a Job ended. If it is Loaded, the one pointer that suits the job is set.
type Result struct {
	Status
	Region  *Region
	Block   *landblock.Landblock
	Model   *model.Model
	Mesh    *mesh.Mesh
	Texture *texture.Image
	// Needs lists the assets that showing the result takes.
	Needs []asset.Ref `digest:"-"`
	Bytes int         // what it counts for in a cache
}

// Ticket names one Request. A requester never uses one twice, so an answer to
// a request that it has given up is known by its ticket.
type Ticket uint64

// Request asks Dat or Pak for content. It gets exactly one Answer.
type Request struct {
	Ticket Ticket
	Job    Job
	// Rank orders the queue: the lowest goes first, and among equals the newest.
	Rank int
}

// Cancel withdraws a Request. Unless its Answer is on its way, that is Cancelled.
type Cancel struct {
	Ticket Ticket
	Job    Job // for those who read a journal
}

// Answer ends a Request.
type Answer struct {
	Ticket Ticket
	Job    Job
	Result Result
	Cached bool // nothing was read for it
}

// Work hands a job to an idle worker.
type Work struct{ Job Job }

// Worked is a worker's reply.
type Worked struct {
	Job    Job
	Result Result
}

func (RegionJob) About() kernel.Subject      { return kernel.Subject{} }
func (j LandblockJob) About() kernel.Subject { return At(j.ID) }
func (j ForecastJob) About() kernel.Subject  { return At(j.ID) }
func (j ArrivalJob) About() kernel.Subject   { return At(j.At.Landblock) }
func (ModelJob) About() kernel.Subject       { return kernel.Subject{} }
func (AssetJob) About() kernel.Subject       { return kernel.Subject{} }
func (m Request) About() kernel.Subject      { return m.Job.About() }
func (m Cancel) About() kernel.Subject       { return m.Job.About() }
func (m Answer) About() kernel.Subject       { return m.Job.About() }
func (m Work) About() kernel.Subject         { return m.Job.About() }
func (m Worked) About() kernel.Subject       { return m.Job.About() }
