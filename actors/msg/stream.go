package msg

import (
	"acdream/actors/runtime/kernel"
	"acdream/actors/streamer/window"
	"acdream/content/asset"
	"acdream/content/id"
	"acdream/content/landblock"
	"acdream/content/model"
	"acdream/content/patch"
	"acdream/content/place"
	"acdream/render/scene"
)

// From World to Streamer. Focus, WantModel, ReleaseModel and LandblockFetched are the demands
// that Idle counts.

// Begin starts Streamer from nothing, at start-up after it has crashed, and when a server's patches change.
type Begin struct {
	Epoch   uint32
	Patches *patch.Set
}

// Focus says where the window lies.
type Focus struct {
	Center id.Landblock
	// Indoors means that the viewer is in an interior cell, or may turn out to
	// be. If Center is a sealed dungeon, the window is then that landblock alone.
	Indoors           bool
	Radius, FarRadius int
	// Lead is as a window's: the way to the border that the viewer is about to cross.
	Lead window.Lead
	// Arriving says that the player waits to stand at Arrival, which is in Center.
	Arriving bool
	Arrival  place.Place
	// Expecting says that a teleport to Expected is likely to come.
	Expecting bool
	Expected  id.Landblock
}

// Unfocus releases every landblock, and what the whole world shares.
type Unfocus struct{}

// ModelHandle names one WantModel. World never uses one twice.
type ModelHandle uint64

// WantModel asks for a model, and for its assets to be kept uploaded.
type WantModel struct {
	Handle ModelHandle
	Spec   model.Spec
}

// ReleaseModel ends a WantModel, whether or not it has been answered.
type ReleaseModel struct{ Handle ModelHandle }

// Credit says how many of this epoch's changes the renderer has applied.
type Credit struct{ Applied uint64 }

// From Streamer to World.

// Begun answers Begin. What came before it belongs to an earlier epoch.
type Begun struct{ Epoch uint32 }

// Change is a message from Streamer that becomes exactly one apply message.
type Change interface {
	kernel.Message
	Apply() scene.Apply
}

// RegionLoaded comes before the first landblock. A nil Region takes it back.
type RegionLoaded struct{ Region *Region }

// AssetLoaded brings an asset, or with any other Status a placeholder for it.
type AssetLoaded struct {
	Upload scene.Upload
	Status Status
}

// AssetFreed says that nothing needs an asset any more.
type AssetFreed struct{ Key asset.Key }

// Ground brings the collision that the player arrives on, as soon as there is any. It
// lasts until the next Ground, which may have no Block, or until its landblock is loaded in full.
type Ground struct{ Block *landblock.Landblock }

// LandblockLoaded brings a landblock, after all its assets. It replaces any
// with the same id.
type LandblockLoaded struct{ Block *landblock.Landblock }

// LandblockUnloaded takes a landblock back, before its assets.
type LandblockUnloaded struct{ ID id.Landblock }

// LandblockMissed says that a landblock will not come: it is Absent, it Failed,
// or its job was given up as WorkerCrashed.
type LandblockMissed struct {
	ID     id.Landblock
	Detail landblock.Detail
	Status Status
}

// ModelReady answers WantModel, after the model's assets. Model is nil unless
// Status is Loaded.
type ModelReady struct {
	Handle ModelHandle
	Model  *model.Model
	Status Status
}

// Idle says that nothing is left to do for this epoch's first Demands demands.
type Idle struct{ Demands uint64 }

func (m AssetLoaded) Apply() scene.Apply       { return m.Upload }
func (m AssetFreed) Apply() scene.Apply        { return scene.Free(m) }
func (m LandblockLoaded) Apply() scene.Apply   { return scene.Put(m) }
func (m LandblockUnloaded) Apply() scene.Apply { return scene.Drop(m) }

func (m RegionLoaded) Apply() scene.Apply {
	if m.Region == nil {
		return scene.Land{}
	}
	return scene.Land{Art: m.Region.Art}
}

func (Begin) About() kernel.Subject               { return kernel.Subject{} }
func (m Focus) About() kernel.Subject             { return At(m.Center) }
func (Unfocus) About() kernel.Subject             { return kernel.Subject{} }
func (WantModel) About() kernel.Subject           { return kernel.Subject{} }
func (ReleaseModel) About() kernel.Subject        { return kernel.Subject{} }
func (Credit) About() kernel.Subject              { return kernel.Subject{} }
func (Begun) About() kernel.Subject               { return kernel.Subject{} }
func (RegionLoaded) About() kernel.Subject        { return kernel.Subject{} }
func (AssetLoaded) About() kernel.Subject         { return kernel.Subject{} }
func (AssetFreed) About() kernel.Subject          { return kernel.Subject{} }
func (m LandblockLoaded) About() kernel.Subject   { return At(m.Block.ID) }
func (m LandblockUnloaded) About() kernel.Subject { return At(m.ID) }
func (m LandblockMissed) About() kernel.Subject   { return At(m.ID) }
func (ModelReady) About() kernel.Subject          { return kernel.Subject{} }
func (Idle) About() kernel.Subject                { return kernel.Subject{} }

func (m Ground) About() kernel.Subject {
	if m.Block == nil {
		return kernel.Subject{}
	}
	return At(m.Block.ID)
}
