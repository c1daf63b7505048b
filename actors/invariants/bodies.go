package invariants

import (
	"maps"
	"slices"
	"time"

	"acdream/actors/msg"
	"acdream/actors/runtime/kernel"
	"acdream/actors/runtime/sim"
	worldbodies "acdream/actors/world/bodies"
	"acdream/actors/world/feature"
	worldobjects "acdream/actors/world/objects"
	"acdream/content/id"
	"acdream/content/physics"
	"acdream/net/message"
)

// bodiesEvery spaces the checks of the bodies, in logical time.
const bodiesEvery = 500 * time.Millisecond

// bodies holds the bodies to the objects, and the physics space to both. World makes them match
// on each tick, so they are checked right after one that had no model left to wait for.
type bodies struct {
	changed bool // World has had news since the last check
	dueAt   time.Duration
	before  int // objects, as the tick in hand began
}

// BodiesChecked reports whether the bodies have been checked since World last had news.
func (c *Client) BodiesChecked() bool { return !c.bodies.changed }

func (b *bodies) toWorld(f *facts, m kernel.Message) {
	if _, tick := m.(kernel.Tick); !tick {
		b.changed = true
	} else if world := f.world(); world != nil {
		b.before = world.Objects.Len()
	}
}

func (b *bodies) handled(f *facts, h sim.Handling, r *renderer) {
	world := f.world()
	_, tick := h.In.Message.(kernel.Tick)
	if !tick || !b.changed || f.now < b.dueAt || f.quit || !world.Stream.Idle() || world.Objects.Len() != b.before {
		return
	}
	if !slices.ContainsFunc(h.Sent, func(e kernel.Envelope) bool { return e.To == msg.Render }) {
		return // the tick was too short for a step
	}
	b.changed, b.dueAt = false, f.now+bodiesEvery
	all := world.Bodies.Audit()
	checkBodies(f, world, all)
	checkSolids(f, world, all, r)
}

func checkBodies(f *facts, world *feature.State, all map[id.Object]worldbodies.Audited) {
	table := world.Objects
	for _, guid := range slices.Sorted(maps.Keys(all)) {
		body, o := all[guid], table.Get(guid)
		switch {
		case guid == world.Stay.Player:
		case o == nil || !table.Shown(o) && o.Parent.Object != world.Stay.Player:
			f.fail(BodiesMatch, "object %v has a body, and is not shown", guid)
		case !body.Dressed || body.ModelKey != o.Kind.ModelKey:
			f.fail(BodiesMatch, "the body of object %v lacks its model, and nothing is being loaded", guid)
		}
	}
	if len(all) >= worldbodies.Max/2 || table.Len() >= worldbodies.Max {
		return // only the nearest of a crowd have one
	}
	for _, guid := range table.GUIDs() {
		if _, has := all[guid]; !has && guid != world.Stay.Player && table.Get(guid).Placed() && table.Shown(table.Get(guid)) {
			f.fail(BodiesMatch, "object %v is shown, and has no body", guid)
		}
	}
}

func checkSolids(f *facts, world *feature.State, all map[id.Object]worldbodies.Audited, r *renderer) {
	space := world.Land.Space.Contents()
	for _, guid := range slices.Sorted(maps.Keys(space.Objects)) {
		if body, has := all[guid]; !has {
			f.fail(SolidsMatch, "object %v is solid, and has no body", guid)
		} else if at := space.Objects[guid]; at.In(body.At.Cell.Landblock()).Origin.Sub(body.At.Origin).Len() > body.Moved+solidSlack {
			f.fail(SolidsMatch, "object %v is solid at %s, and is drawn at %s", guid, at.Loc(), body.At.Loc())
		}
	}
	for _, guid := range slices.Sorted(maps.Keys(all)) {
		o := world.Objects.Get(guid)
		if _, solid := space.Objects[guid]; !solid && o != nil && all[guid].Tangible && standsInTheWay(o) {
			f.fail(SolidsMatch, "object %v is drawn, and is not solid", guid)
		}
	}
	checkCollision(f, space, r)
}

// solidSlack is how far, in metres, a body may have got in the steps of one tick but its last.
const solidSlack = 25

// standsInTheWay leaves out whatever an animation or a fight can make solid or not.
func standsInTheWay(o *worldobjects.Object) bool {
	return o.Placed() && o.Kind.Model.MotionTable == 0 && o.Kind.Behaviour&message.BehaviourPlayer == 0 &&
		o.State&(message.StateEthereal|message.StateMissile) == 0
}

func checkCollision(f *facts, space physics.Contents, r *renderer) {
	for _, which := range slices.Concat(space.Blocks, space.StaticsIn) {
		if block := r.blocks[which]; block == nil || block.Collision == nil {
			f.fail(SolidsMatch, "something of landblock %v is solid, and that is not loaded", which)
		}
	}
	for _, which := range slices.Sorted(maps.Keys(r.blocks)) {
		if r.blocks[which].Collision != nil && !slices.Contains(space.Blocks, which) {
			f.fail(SolidsMatch, "landblock %v is loaded, and is not solid", which)
		}
	}
}
