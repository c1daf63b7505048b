package checkpoints

import (
	"fmt"

	"acdream/actors/msg"
	"acdream/actors/pool"
	"acdream/actors/runtime/kernel"
	"acdream/actors/runtime/snapshot"
)

// Library names each landblock, model, mesh and texture in a checkpoint by the job that loads it.
type Library struct{ *snapshot.Library }

// NewLibrary returns one that loads as the workers among some roles do.
func NewLibrary(roles []kernel.Role) Library {
	loaders := map[kernel.Address]pool.Loader{}
	for _, role := range roles {
		if role.Child && loaders[role.Overseer] == nil {
			worker, _ := role.New().(pool.Worker)
			loaders[role.Overseer] = worker.Loader
		}
	}
	return Library{snapshot.NewLibrary(func(name any) ([]any, error) {
		job, isJob := name.(msg.Job)
		if !isJob || loaders[ownerOf(job)] == nil {
			return nil, fmt.Errorf("no worker loads a %T", name)
		}
		result := loaders[ownerOf(job)].Load(job)
		if result.Outcome != msg.Loaded {
			return nil, fmt.Errorf("%v is now %v: %s", snapshot.Describe(job), result.Outcome, result.Reason)
		}
		return parts(result), nil
	})}
}

func ownerOf(job msg.Job) kernel.Address {
	plain, _ := msg.Unpatched(job)
	if _, ok := plain.(msg.AssetJob); ok {
		return msg.Pak
	}
	return msg.Dat
}

// Watch takes each step of a run, and notes what the workers have loaded.
func (l Library) Watch(step kernel.Envelope) {
	if m, ok := step.Message.(msg.Worked); ok && m.Result.Outcome == msg.Loaded {
		l.Add(m.Job, parts(m.Result))
	}
}

// parts lists the large things in a result that an actor keeps a pointer to. Any other is stored whole.
func parts(r msg.Result) []any {
	switch {
	case r.Region != nil:
		return []any{r.Region, r.Region.Record, r.Region.Art, r.Region.Tables}
	case r.Block != nil:
		return []any{r.Block, r.Block.Terrain, r.Block.Collision}
	case r.Model != nil:
		all := []any{r.Model, r.Model.Rig, r.Model.Shape, r.Model.Script, r.Model.Hooks}
		for _, dyed := range r.Model.Dyed {
			all = append(all, dyed.Image)
		}
		return all
	}
	return []any{r.Mesh, r.Texture}
}
