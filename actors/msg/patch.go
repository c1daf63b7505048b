package msg

import (
	"acdream/actors/runtime/kernel"
	"acdream/content/id"
	"acdream/content/patch"
)

// A server's patches go from Session to World, on to Streamer, and with each job to
// the worker that reads them. So no worker can be ahead of a job, or behind it.

// Patches tells World of the server's patches, at login.
type Patches struct{ Set *patch.Set }

// WantLandblocks tells Session which landblocks in the window are stale, or missing
// from the DATs, nearest first. It replaces the last such list.
type WantLandblocks struct{ IDs []id.Landblock }

// LandblockFetched answers for one of those, to World and then as a demand to
// Streamer. Set has it now, or is nil if the server has not sent it. It may still come.
type LandblockFetched struct {
	ID  id.Landblock
	Set *patch.Set
}

// KeepPatch asks Control to add a change to the server's store.
type KeepPatch struct{ Change patch.Change }

// PatchedJob is a Job to be done on the DATs as a server has patched them.
type PatchedJob struct {
	Job
	Patches *patch.Set
	stamp   uint64 // of as much of the patches as the job can read
}

// Patched returns job as it is to be done under a set of patches: the job itself, if they cannot touch it.
func Patched(job Job, patches *patch.Set) Job {
	stamp := patches.AssetHash()
	switch job := job.(type) {
	case LandblockJob:
		stamp ^= patches.LandblockHash(job.ID)
	case ForecastJob:
		stamp ^= patches.LandblockHash(job.ID)
	case ArrivalJob:
		stamp ^= patches.LandblockHash(job.At.Landblock)
	case AssetJob:
		if job.Ref.Cell != 0 {
			stamp ^= patches.LandblockHash(job.Ref.Cell.Landblock())
		}
	}
	if stamp == 0 {
		return job
	}
	return PatchedJob{job, patches, stamp}
}

// Unpatched undoes Patched.
func Unpatched(job Job) (Job, *patch.Set) {
	if patched, ok := job.(PatchedJob); ok {
		return patched.Job, patched.Patches
	}
	return job, nil
}

func (j PatchedJob) Key() JobKey {
	key := j.Job.Key()
	key.Patches = j.stamp
	return key
}

func (Patches) About() kernel.Subject            { return kernel.Subject{} }
func (WantLandblocks) About() kernel.Subject     { return kernel.Subject{} }
func (m LandblockFetched) About() kernel.Subject { return At(m.ID) }
func (KeepPatch) About() kernel.Subject          { return kernel.Subject{} }
