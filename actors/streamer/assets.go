package streamer

import (
	"slices"

	"acdream/actors/msg"
	"acdream/actors/runtime/kernel"
	"acdream/content/asset"
	"acdream/content/texture"
	"acdream/render/scene"
)

// assetState is an asset that a hold needs, or did until lately.
type assetState struct {
	ref      asset.Ref
	holders  int
	ticket   msg.Ticket // while Pak has it
	uploaded bool
	needs    []asset.Ref // known once it is uploaded
	waiting  []loadID
}

// hold is the assets of one load, with all that those need in turn. It counts
// each once, so detail levels that name each other cannot keep themselves alive.
type hold struct {
	assets  []asset.Key
	has     map[asset.Key]bool
	asked   int // assets[:asked] are uploaded or on their way
	pending int // not yet uploaded
}

func (a *Actor) acquire(l *load, ref asset.Ref) {
	h := &l.hold
	if h.has[ref.Key] {
		return
	}
	if h.has == nil {
		h.has = map[asset.Key]bool{}
	}
	s := a.assets[ref.Key]
	if s == nil {
		s = &assetState{ref: ref}
		a.assets[ref.Key] = s
	}
	h.has[ref.Key], h.assets = true, append(h.assets, ref.Key)
	assetTakenUp.ReachIf(s.uploaded && s.holders == 0)
	s.holders++
	if !s.uploaded {
		h.pending++
		s.waiting = append(s.waiting, l.id)
	}
	for _, need := range s.needs {
		a.acquire(l, need)
	}
}

// supply acquires a texture that came from Dat and is not in the pak.
func (a *Actor) supply(ctx kernel.Context, l *load, key asset.Key, image *texture.Image) {
	a.acquire(l, asset.Ref{Key: key})
	if s := a.assets[key]; !s.uploaded {
		a.upload(ctx, s, msg.Result{Texture: image})
	}
}

// fetch asks Pak for as many of a load's assets as credit allows.
func (a *Actor) fetch(ctx kernel.Context, l *load) {
	for h := &l.hold; h.asked < len(h.assets) && a.requests.open(msg.Pak) && a.outbox.open(); h.asked++ {
		if s := a.assets[h.assets[h.asked]]; !s.uploaded && s.ticket == 0 {
			s.ticket = a.requests.send(ctx, msg.AssetJob{Ref: s.ref}, l.rank, purpose{to: msg.Pak, asset: s.ref.Key})
		}
	}
}

func (a *Actor) upload(ctx kernel.Context, s *assetState, r msg.Result) {
	a.outbox.send(ctx, msg.AssetLoaded{Upload: scene.Upload{Key: s.ref.Key, Mesh: r.Mesh, Texture: r.Texture}, Status: r.Status})
	s.uploaded, s.needs = true, r.Needs
	for _, waiter := range s.waiting {
		l := a.loads[waiter]
		l.hold.pending--
		for _, need := range s.needs {
			a.acquire(l, need)
		}
	}
	s.waiting = nil
}

func (a *Actor) release(ctx kernel.Context, l *load) {
	for _, key := range l.hold.assets {
		s := a.assets[key]
		s.waiting = slices.DeleteFunc(s.waiting, func(waiter loadID) bool { return waiter == l.id })
		s.holders--
		switch {
		case s.holders > 0:
		case s.uploaded:
			a.unheld = append(a.unheld, key)
		default:
			delete(a.assets, key)
			a.requests.cancel(ctx, s.ticket)
		}
	}
}

// maxUnheld bounds the assets that wait to be freed while loading never pauses.
const maxUnheld = 4096

// freeUnheld frees the assets that no load has taken up again. They wait for it,
// so that what two places share is not uploaded anew after a teleport.
func (a *Actor) freeUnheld(ctx kernel.Context) {
	for _, key := range a.unheld {
		if s := a.assets[key]; s != nil && s.holders == 0 {
			delete(a.assets, key)
			a.outbox.send(ctx, msg.AssetFreed{Key: key})
		}
	}
	a.unheld = nil
}
