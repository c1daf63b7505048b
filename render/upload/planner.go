package upload

import (
	"errors"
	"fmt"

	"acdream/content/asset"
	"acdream/content/terrain"
	"acdream/render/draw"
	"acdream/render/scene"
)

// maxMasks is the layers that every driver gives an array.
const maxMasks = 256

// planner turns changes into parcels.
type planner struct {
	out      *packer
	ledger   scene.Ledger
	meshes   *meshes
	textures *textures
	grounds  *grounds
}

// newPlanner packs what every renderer holds.
func newPlanner(out *packer, driver Driver, limit int) *planner {
	p := &planner{out: out, meshes: newMeshes(out), textures: newTextures(out, driver, limit), grounds: newGrounds(out)}
	if err := errors.Join(p.textures.add(scene.Chequered, chequers()), p.textures.add(scene.Plain, plain()), p.meshes.add(asset.Key{}, nil)); err != nil {
		out.Refused = append(out.Refused, err)
	}
	out.Bytes = 0
	return p
}

func (p *planner) apply(change scene.Apply) {
	if err := p.ledger.Apply(change); err != nil {
		p.out.Refused = append(p.out.Refused, err)
	} else if err := p.make(change); err != nil {
		p.out.Flaws = append(p.out.Flaws, err)
	}
	p.out.Applied, p.out.Resources = p.out.Applied+1, p.ledger.Resources()
	p.out.sendIfLong()
}

func (p *planner) make(change scene.Apply) error {
	switch c := change.(type) {
	case scene.Upload:
		if err := p.upload(c); err != nil {
			return fmt.Errorf("%v cannot be drawn: %w", c.Key, err)
		}
	case scene.Free:
		p.out.change(func(s *draw.Store) { s.Remove(c.Key) })
		p.meshes.free(c.Key)
		p.textures.free(c.Key)
	case scene.Land:
		return p.paint(c.Art)
	case scene.Put:
		block := draw.NewBlock(c.Block, p.meshes.bounds)
		p.out.change(func(s *draw.Store) { s.Put(block) })
		p.grounds.put(c.Block)
	case scene.Drop:
		p.grounds.drop(c.ID)
		p.out.change(func(s *draw.Store) { s.Drop(c.ID) })
	}
	return nil
}

func (p *planner) upload(u scene.Upload) error {
	if u.Key.Kind.IsMesh() {
		return p.meshes.add(u.Key, u.Mesh)
	}
	return p.textures.add(u.Key, u.Texture)
}

func (p *planner) paint(art *terrain.Art) (err error) {
	if art != nil && (len(art.Grounds) > draw.MaxGrounds || len(art.Masks) > maxMasks) {
		art, err = nil, fmt.Errorf("the Region has %d ground textures and %d masks, and the renderer takes %d and %d",
			len(art.Grounds), len(art.Masks), draw.MaxGrounds, maxMasks)
	}
	if art == nil {
		p.out.Land = &Land{}
		return err
	}
	p.textures.paint(art, p.textures.held[scene.Chequered])
	p.out.change(func(s *draw.Store) { s.Detail = art.Detail })
	return nil
}

// reset releases all that is held, and counts changes from nothing again.
func (p *planner) reset() {
	for _, change := range p.ledger.Undo() {
		p.apply(change)
	}
	p.out.Applied = 0
}
