package streamer

import (
	"slices"

	"acdream/actors/msg"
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
	waiting  []*hold
}

// hold is the assets of one load, with all that those need in turn. It counts
// each once, so detail levels that name each other cannot keep themselves alive.
type hold struct {
	assets  []*assetState
	has     map[asset.Key]bool
	asked   int // assets[:asked] are uploaded or on their way
	pending int // not yet uploaded
}

func (a *Actor) acquire(h *hold, ref asset.Ref) {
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
	h.has[ref.Key], h.assets = true, append(h.assets, s)
	s.holders++
	if !s.uploaded {
		h.pending++
		s.waiting = append(s.waiting, h)
	}
	for _, need := range s.needs {
		a.acquire(h, need)
	}
}

// supply acquires a texture that came from Dat and is not in the pak.
func (a *Actor) supply(ctx msg.Context, h *hold, key asset.Key, image *texture.Image) {
	a.acquire(h, asset.Ref{Key: key})
	if s := a.assets[key]; !s.uploaded {
		a.upload(ctx, s, msg.Result{Texture: image})
	}
}

// fetch asks Pak for as many of a hold's assets as credit allows.
func (a *Actor) fetch(ctx msg.Context, h *hold, rank int) {
	for ; h.asked < len(h.assets) && a.requests.open(msg.Pak) && a.outbox.open(); h.asked++ {
		if s := h.assets[h.asked]; !s.uploaded && s.ticket == 0 {
			s.ticket = a.requests.send(ctx, msg.Pak, msg.AssetJob{Ref: s.ref}, rank, func(ctx msg.Context, r msg.Result) {
				s.ticket = 0
				a.upload(ctx, s, r)
			})
		}
	}
}

func (a *Actor) upload(ctx msg.Context, s *assetState, r msg.Result) {
	a.outbox.send(ctx, msg.AssetLoaded{Upload: scene.Upload{Key: s.ref.Key, Mesh: r.Mesh, Texture: r.Texture}, Status: r.Status})
	s.uploaded, s.needs = true, r.Needs
	for _, h := range s.waiting {
		h.pending--
		for _, need := range s.needs {
			a.acquire(h, need)
		}
	}
	s.waiting = nil
}

func (a *Actor) release(ctx msg.Context, h *hold) {
	for _, s := range h.assets {
		s.waiting = slices.DeleteFunc(s.waiting, func(other *hold) bool { return other == h })
		if s.holders--; s.holders > 0 {
			continue
		}
		if s.uploaded {
			a.unheld = append(a.unheld, s)
		} else {
			delete(a.assets, s.ref.Key)
			a.requests.cancel(ctx, &s.ticket)
		}
	}
	*h = hold{}
}

// maxUnheld bounds the assets that wait to be freed while loading never pauses.
const maxUnheld = 4096

// freeUnheld frees the assets that no load has taken up again. They wait for it,
// so that what two places share is not uploaded anew after a teleport.
func (a *Actor) freeUnheld(ctx msg.Context) {
	for _, s := range a.unheld {
		if s.holders == 0 && a.assets[s.ref.Key] == s {
			delete(a.assets, s.ref.Key)
			a.outbox.send(ctx, msg.AssetFreed{Key: s.ref.Key})
		}
	}
	a.unheld = nil
}
