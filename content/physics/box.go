package physics

import (
	"iter"
	"math"
	"slices"

	"acdream/content/geom"
)

// box is an upright box with sides along the axes.
type box struct{ min, max geom.Vec3 }

// noBox overlaps nothing, and joining it to a box changes nothing.
var noBox = box{cube(math.MaxFloat32), cube(-math.MaxFloat32)}

func cube(side float32) geom.Vec3 { return geom.V(side, side, side) }

func boxAround(points ...geom.Vec3) box {
	b := noBox
	for _, p := range points {
		b = b.join(box{p, p})
	}
	return b
}

func (b box) join(o box) box {
	return box{
		geom.V(min(b.min.X, o.min.X), min(b.min.Y, o.min.Y), min(b.min.Z, o.min.Z)),
		geom.V(max(b.max.X, o.max.X), max(b.max.Y, o.max.Y), max(b.max.Z, o.max.Z)),
	}
}

func (b box) grow(by float32) box { return box{b.min.Sub(cube(by)), b.max.Add(cube(by))} }

func (b box) shift(by geom.Vec3) box { return box{b.min.Add(by), b.max.Add(by)} }

func (b box) scale(by float32) box { return box{b.min.Scale(by), b.max.Scale(by)} }

func (b box) centre() geom.Vec3 { return b.min.Lerp(b.max, 0.5) }

func (b box) overlaps(o box) bool {
	return b.min.X <= o.max.X && o.min.X <= b.max.X &&
		b.min.Y <= o.max.Y && o.min.Y <= b.max.Y &&
		b.min.Z <= o.max.Z && o.min.Z <= b.max.Z
}

// nearest returns the point of the box that is closest to p.
func (b box) nearest(p geom.Vec3) geom.Vec3 {
	return geom.V(clamp(p.X, b.min.X, b.max.X), clamp(p.Y, b.min.Y, b.max.Y), clamp(p.Z, b.min.Z, b.max.Z))
}

// placed returns a box around b as the frame places it.
func (b box) placed(frame geom.Frame) box {
	if b == noBox {
		return b
	}
	return b.turned(frame).bounds()
}

// turnedBox is a box at any angle: its centre, and the ways from there to three of its faces.
type turnedBox struct {
	centre geom.Vec3
	axes   [3]geom.Vec3
}

// turned returns b as the frame places it.
func (b box) turned(frame geom.Frame) turnedBox {
	half, r := b.max.Sub(b.min).Scale(0.5), frame.Rotation
	return turnedBox{frame.Apply(b.centre()), [3]geom.Vec3{r.Rotate(geom.Vec3{X: half.X}), r.Rotate(geom.Vec3{Y: half.Y}), r.Rotate(geom.Vec3{Z: half.Z})}}
}

// within returns b in the frame's own space.
func (b turnedBox) within(frame geom.Frame) turnedBox {
	r := frame.Rotation.Inverse()
	return turnedBox{frame.Local(b.centre), [3]geom.Vec3{r.Rotate(b.axes[0]), r.Rotate(b.axes[1]), r.Rotate(b.axes[2])}}
}

func (b turnedBox) bounds() box {
	var reach geom.Vec3
	for _, v := range b.axes {
		reach = reach.Add(geom.V(geom.Abs(v.X), geom.Abs(v.Y), geom.Abs(v.Z)))
	}
	return box{b.centre.Sub(reach), b.centre.Add(reach)}
}

// farthestAhead returns how far in front of a plane the box reaches.
func (b turnedBox) farthestAhead(plane geom.Plane) float32 {
	n := plane.Normal
	return plane.Distance(b.centre) + geom.Abs(n.Dot(b.axes[0])) + geom.Abs(n.Dot(b.axes[1])) + geom.Abs(n.Dot(b.axes[2]))
}

func clamp(x, low, high float32) float32 { return max(low, min(high, x)) }

func square(x float32) float32 { return float32(x * x) }

func flat(v geom.Vec3) geom.Vec3 { return geom.V(v.X, v.Y, 0) }

func raised(v geom.Vec3, by float32) geom.Vec3 { return geom.V(v.X, v.Y, v.Z+by) }

// tree finds which of many boxes overlap another. Its nodes are in depth-first
// order, so a search needs no stack.
type tree []treeNode

type treeNode struct {
	box
	item int32 // -1 in a branch
	end  int32 // the first node that is not beneath this one
}

// newTree indexes the items from 0 to count.
func newTree(count int, boxOf func(item int) box) tree {
	boxes, leaves := make([]box, count), make([]leaf, 0, count)
	for i := range boxes {
		if b := boxOf(i); b.min.Finite() && b.max.Finite() && b.overlaps(b) {
			boxes[i], leaves = b, append(leaves, leaf(i))
		}
	}
	if len(leaves) == 0 {
		return nil
	}
	return make(tree, 0, 2*len(leaves)-1).appendBranch(leaves, boxes)
}

// leaf is an item in its low half. Its high half is a place along an axis, so
// that leaves sort as plain integers, which is several times faster.
type leaf uint64

func (l leaf) item() int32 { return int32(l & math.MaxInt32) }

func (l leaf) placedAt(x float32) leaf {
	bits := math.Float32bits(x + 0) // the sum makes one zero of the two
	if bits>>31 != 0 {
		bits = ^bits
	} else {
		bits |= 1 << 31
	}
	return leaf(bits)<<32 | leaf(l.item())
}

func (t tree) appendBranch(leaves []leaf, boxes []box) tree {
	at := len(t)
	if len(leaves) == 1 {
		return append(t, treeNode{boxes[leaves[0].item()], leaves[0].item(), int32(at + 1)})
	}
	spread := noBox
	for _, l := range leaves {
		corner := boxes[l.item()].min
		spread = spread.join(box{corner, corner})
	}
	extent := spread.max.Sub(spread.min).Array()
	axis := slices.Index(extent[:], slices.Max(extent[:]))
	for i, l := range leaves {
		leaves[i] = l.placedAt(boxes[l.item()].min.Array()[axis])
	}
	slices.Sort(leaves)
	t = append(t, treeNode{}).appendBranch(leaves[:len(leaves)/2], boxes)
	second := len(t)
	t = t.appendBranch(leaves[len(leaves)/2:], boxes)
	t[at] = treeNode{t[at+1].join(t[second].box), -1, int32(len(t))}
	return t
}

func (t tree) bounds() box {
	if len(t) == 0 {
		return noBox
	}
	return t[0].box
}

// within yields the items whose boxes overlap b.
func (t tree) within(b box) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for i := int32(0); int(i) < len(t); {
			node := &t[i]
			if !node.overlaps(b) {
				i = node.end
				continue
			}
			if node.item >= 0 && !yield(node.item) {
				return
			}
			i++
		}
	}
}

// meets reports whether the box of any item overlaps b.
func (t tree) meets(b box) bool {
	for range t.within(b) {
		return true
	}
	return false
}
