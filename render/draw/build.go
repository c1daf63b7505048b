package draw

import (
	"cmp"
	"slices"

	"acdream/content/asset"
	"acdream/content/geom"
	"acdream/content/place"
	"acdream/content/sky"
	"acdream/render/camera"
	"acdream/render/scene"
)

type rect = camera.Rect

const (
	// overhang is how far, in metres, a model may reach beyond the ball around its landblock's ground.
	overhang = 120
	// speck is the share of the picture's height below which a model is left out.
	speck = 1.0 / 1500
)

// Builder makes lists from a store, and reuses their memory.
type Builder struct {
	Shadows     bool // whether lists have Casters
	Anisotropic bool // whether textures are filtered so

	store *Store
	list  List
	stamp uint64 // counts lists and walks

	frame    uint64  // the stamp of this list
	rows     float32 // of its picture
	whole    camera.Frustum
	outdoors camera.Frustum
	inView   []nearBlock

	portals
	reached    reached
	candidates []candidate
	gathering
	dyeing
}

type nearBlock struct {
	*Block
	distance float32
}

// NewBuilder returns a builder for the store.
func NewBuilder(store *Store) *Builder { return &Builder{store: store} }

// Build lists what a frame shows, the fraction between of the way through its
// tick, in a picture that is so many rows high and aspect times as wide.
func (b *Builder) Build(frame *scene.Frame, between, aspect float32, rows int) *List {
	l := &b.list
	l.reset()
	b.stamp++
	b.frame, b.rows = b.stamp, float32(rows)
	eye := frame.Camera.From.Lerp(frame.Camera.To, between)
	l.View, l.Origin, l.Eye = camera.New(eye.Rotation, frame.Camera.FOV, aspect), frame.Origin, eye.Origin
	if l.Sky = frame.Sky; l.Sky.Sun == (geom.Vec3{}) {
		l.Sky = sky.Noon()
	}
	if l.Veiled = b.store.Veils(frame); l.Veiled || !l.Eye.Finite() {
		return l
	}
	b.whole = l.View.Frustum(camera.Screen)
	for _, block := range b.store.blocks {
		block.offset = place.Offset(l.Origin, block.ID).Sub(l.Eye)
	}

	b.lookAround(frame)
	b.findBlocks(frame.Range)
	b.lookIn()
	b.chooseLamps(frame, between)
	b.slide(frame.Slides, between)
	if b.Shadows && !l.Outdoors.Empty() {
		l.Shadow.aim(l)
	}

	b.addRooms()
	b.addCrossing()
	for _, block := range b.inView {
		b.addOutdoors(block.Block)
	}
	for i := range frame.Parts {
		b.addPart(frame, &frame.Parts[i], between)
	}
	if l.Shadow.Strength > 0 {
		b.addCasters()
	}
	b.emit()
	if detail := b.store.detail(); len(l.Grounds) > 0 && detail != nil {
		l.Detail = b.want(detail, Whole)
	}
	if !l.Outdoors.Empty() {
		b.addSky(frame, between)
	}
	return l
}

// slide moves the textures of some meshes, and of their detail levels, for this list.
func (b *Builder) slide(slides []scene.Slide, between float32) {
	for _, s := range slides {
		model := b.store.assets[s.Mesh]
		if model == nil {
			continue
		}
		offset := [2]float32{geom.Lerp(s.From[0], s.To[0], between), geom.Lerp(s.From[1], s.To[1], between)}
		model.slid, model.scroll = b.frame, offset
		for i := range model.levels {
			if level := b.store.follow(&model.levels[i].mesh); level != nil {
				level.slid, level.scroll = b.frame, offset
			}
		}
	}
}

// findBlocks lists the landblocks of which something may be seen outdoors, nearest first.
func (b *Builder) findBlocks(reach float32) {
	clear(b.inView)
	b.inView = b.inView[:0]
	if b.list.Outdoors.Empty() {
		return
	}
	b.outdoors = b.list.View.Frustum(b.list.Outdoors)
	for _, block := range b.store.blocks {
		center := block.bounds.Center.Add(block.offset)
		distance := geom.V(center.X, center.Y, 0).Len()
		fogged := reach > 0 && distance-place.LandblockSide > reach
		if !block.Sealed && !fogged && b.outdoors.Sees(center, max(block.bounds.Radius+overhang, block.doorReach)) {
			b.inView = append(b.inView, nearBlock{block, distance})
		}
	}
	// The id breaks ties, so that the order of loading never changes a picture.
	slices.SortFunc(b.inView, func(x, y nearBlock) int { return cmp.Or(cmp.Compare(x.distance, y.distance), cmp.Compare(x.ID, y.ID)) })
}

func (b *Builder) addOutdoors(block *Block) {
	ground := geom.Sphere{Center: block.bounds.Center.Add(block.offset), Radius: block.bounds.Radius}
	if block.ground.Buffer != 0 && b.outdoors.Sees(ground.Center, ground.Radius) {
		b.list.Grounds = append(b.list.Grounds, Ground{block.ID, block.ground, b.lampsOn(ground, OpenAir)})
	}
	how := manner{layer: Outdoor, opacity: 1, within: &b.outdoors}
	for i := range block.outdoors {
		b.addStill(&block.outdoors[i], block, &how)
	}
	if ground.Center.Len() < entryReach {
		for _, i := range block.jutting {
			b.addFurniture(block, i)
		}
	}
}

func (b *Builder) addStill(s *still, block *Block, how *manner) {
	if model := b.store.follow(&s.mesh); model != nil {
		at := s.at
		at.Origin = at.Origin.Add(block.offset)
		b.addModel(model, &at, how)
	}
}

// addRooms adds the shells in view, the statics that reach into those cells, and the
// furniture of the next ones.
func (b *Builder) addRooms() {
	for _, seen := range b.seen {
		block, cell := seen.block, &seen.block.Cells[seen.room]
		shell := still{link{key: cell.Mesh}, transformOf(cell.Frame, unscaled)}
		b.addStill(&shell, block, &manner{layer: seen.layer, setting: block.setting(seen.room), opacity: 1, within: &b.whole})
		b.furnish(block, seen.room)
		for _, i := range block.rooms[seen.room].guests {
			b.addFurniture(block, i)
		}
		for i := range cell.Portals {
			if next, ok := block.find(cell.Portals[i].To); ok {
				b.furnish(block, next)
			}
		}
	}
}

func (b *Builder) furnish(block *Block, at int32) {
	room := &block.rooms[at]
	if room.furnished == b.frame {
		return
	}
	room.furnished = b.frame
	for _, i := range room.furniture {
		b.addFurniture(block, i)
	}
}

func (b *Block) setting(room int32) Setting {
	if b.Cells[room].SeenOutside && !b.Sealed {
		return Room
	}
	return Depths
}

func (b *Builder) addPart(frame *scene.Frame, p *scene.Part, between float32) {
	model := b.store.assets[p.Mesh]
	if model == nil || !(p.Opacity > 0) {
		return
	}
	how := manner{layer: Outdoor, opacity: min(p.Opacity, 1), luminosity: p.Luminosity, dimness: p.Dimness, within: &b.outdoors}
	if end := int(p.FirstSwap) + int(p.SwapCount); end <= len(frame.Swaps) {
		how.swaps = frame.Swaps[p.FirstSwap:end]
	}
	outdoors := !b.list.Outdoors.Empty()
	at := transformOf(p.From.Lerp(p.To, between), p.Scale)
	at.Origin = at.Origin.Sub(b.list.Eye)
	if p.Cell.Interior() {
		block, room, ok := b.room(p.Cell)
		if !ok || !b.showsFrom(block, room, at.sphere(model.bounds)) {
			return
		}
		how.layer, how.setting, how.within = Contents, block.setting(room), &b.whole
	}
	if how.layer == Contents || outdoors {
		b.addModel(model, &at, &how)
	}
	if how.layer != Outdoor || how.opacity < 1 {
		return
	}
	if b.atDoorway(at.sphere(model.bounds)) {
		how.layer, how.within = doorway, &b.whole
		b.addModel(model, &at, &how)
	}
	if b.list.Shadow.Strength > 0 {
		how.layer = Casters
		b.addModel(model, &at, &how)
	}
}

// manner is how a model is drawn, apart from where.
type manner struct {
	layer               Layer
	setting             Setting
	opacity             float32
	luminosity, dimness float32
	swaps               []scene.Swap
	within              *camera.Frustum // unused for Casters
}

func (b *Builder) sees(how *manner, center geom.Vec3, radius float32) bool {
	if how.layer == Casters {
		return b.list.Shadow.Sees(center, radius)
	}
	return how.within.Sees(center, radius)
}

// addModel adds a GfxObj, a shell, or each part of a Setup.
func (b *Builder) addModel(model *Asset, at *Transform, how *manner) {
	if len(model.parts) == 0 {
		b.addMesh(model, *at, how)
		return
	}
	// Half as much again leaves room for parts that turn to the viewer.
	if ball := at.sphere(model.bounds); !b.sees(how, ball.Center, ball.Radius*1.5) {
		return
	}
	for i := range model.parts {
		if part := b.store.follow(&model.parts[i].mesh); part != nil {
			b.addMesh(part, at.mul(&model.parts[i].at), how)
		}
	}
}

// levelOf returns what is drawn for a mesh at some distance, or nil, and turns it to the viewer if it should.
func (b *Builder) levelOf(model *Asset, at *Transform, distance float32) *Asset {
	if len(model.levels) == 0 {
		return model
	}
	i := 0
	for i < len(model.levels)-1 && distance >= model.levels[i].distance {
		i++
	}
	level := &model.levels[i]
	if level.mesh.key == (asset.Key{}) {
		return nil
	}
	if level.facing >= faceFully && level.facing <= faceAboutZ {
		at.face(level.facing)
	}
	return cmp.Or(b.store.follow(&level.mesh), model)
}

func (b *Builder) addMesh(model *Asset, at Transform, how *manner) {
	if len(model.levels) > 0 {
		// A tree of twice the height keeps its detail twice as far.
		if model = b.levelOf(model, &at, at.Origin.Len()/at.Z.Len()); model == nil {
			return
		}
	}
	ball := at.sphere(model.bounds)
	if len(model.batches) == 0 || !b.sees(how, ball.Center, ball.Radius) {
		return
	}
	if distance := ball.Center.Len(); ball.Radius >= distance*b.list.View.TanY*speck {
		instance := Instance{at, how.opacity, how.setting, b.lampsOn(ball, how.setting), how.luminosity, how.dimness, 0}
		b.gather(model, how, item{Instance: instance, distance: distance, pixels: b.pixelsOn(model, ball, how.layer)})
	}
}
