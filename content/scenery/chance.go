package scenery

import "acdream/content/record"

// gridPoint is a terrain vertex, counted from the corner of the world. Every hash of
// it wraps at 32 bits and is read as unsigned; anything else moves the trees.
type gridPoint struct{ x, y uint32 }

// What a draw is for.
const (
	forFrequency = 0x5B67
	forScale     = 0x7F51
	forEast      = 0xB2CD
	forHeading   = 0xF697
	forNorth     = 0x11C0F
)

func (p gridPoint) hash(cross, constant uint32) uint32 {
	return p.y*0x6C1AC587 - p.x*0x421BE3BD + p.x*p.y*cross + constant
}

// fraction maps a hash to [0, 1), by the game's slightly short 2^-32.
func fraction(hash uint32) float64 { return float64(float64(hash) * 2.3283064e-10) }

// draw returns the number in [0, 1) of one of a scene's objects.
func (p gridPoint) draw(purpose uint32, object int) float64 {
	n := -(purpose + uint32(object))
	return fraction(p.hash(n*0x5111BFEF, n*0x70892FB7))
}

func (p gridPoint) sceneIndex(count int) int {
	return int(fraction(p.hash(0x2A7F2B89, 0x7F8CDA01)) * float64(count))
}

// displace returns how far east and north of the post an object stands. All the
// objects of one post are swung about it by the same number of quarter turns.
func (p gridPoint) displace(object *record.SceneObject, index int) (east, north float32) {
	shift := func(base, most float32, purpose uint32) float32 {
		if most <= 0 {
			return base
		}
		return float32(float64(p.draw(purpose, index)*float64(most)) + float64(base))
	}
	east, north = shift(object.Frame.Origin.X, object.DisplaceX, forEast), shift(object.Frame.Origin.Y, object.DisplaceY, forNorth)
	for range int(fraction(p.hash(0x9084269B, 0xE8031203)) * 4) {
		east, north = -north, east
	}
	return east, north
}
