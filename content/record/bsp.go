package record

import (
	"encoding/binary"
	"slices"

	"acdream/content/geom"
)

// MaxBSPDepth limits the nesting of a tree.
const MaxBSPDepth = 4096

// BSP is a tree of planes with its root first. It is empty where a record has none.
//
// There are three sorts, known only by their place in a record. A drawing tree has
// polygons in its inner nodes; a physics tree has them in its leaves; a cell tree
// has planes alone, and a point is in the cell if it is in front of every plane
// along the chain of Pos children.
type BSP []BSPNode

// NoChild stands for a missing child. It is the root's index, so a zero node has none.
const NoChild = 0

// BSPNode is a node of any sort of tree. What its sort does not have is zero.
type BSPNode struct {
	// Tag is TagLeaf, TagPortal, or one that tells which children there are. To
	// encode any but the first two, leave it zero.
	Tag      BSPTag
	Pos, Neg int32      // indices of the children in front of and behind Plane, or NoChild
	Plane    geom.Plane // garbage in a node with no child, except in a cell tree
	Sphere   geom.Sphere
	Leaf     int32 // a leaf's number
	Solid    bool  // a physics leaf is inside matter
	Polygons []uint16
	Portals  []BSPPortal
}

// IsLeaf reports whether n is a leaf. A node may have no child and still not be one.
func (n *BSPNode) IsLeaf() bool { return n.Tag == TagLeaf }

// BSPPortal ties a polygon to a portal of the building or the cell. Neither number is checked.
type BSPPortal struct{ Polygon, Portal int16 }

// BSPTag is four letters, the first in the high byte.
type BSPTag uint32

// The tags that change what a node holds.
const (
	TagLeaf   BSPTag = 'L'<<24 | 'E'<<16 | 'A'<<8 | 'F'
	TagPortal BSPTag = 'P'<<24 | 'O'<<16 | 'R'<<8 | 'T' // has both children
)

// The tags of inner nodes: I marks those with polygons. Any tag that is not
// listed has no children.
const (
	tagPos       BSPTag = 'B'<<24 | 'P'<<16 | 'n'<<8 | 'n'
	tagPosIn     BSPTag = 'B'<<24 | 'P'<<16 | 'I'<<8 | 'n'
	tagNeg       BSPTag = 'B'<<24 | 'p'<<16 | 'n'<<8 | 'N'
	tagNegIn     BSPTag = 'B'<<24 | 'p'<<16 | 'I'<<8 | 'N'
	tagBoth      BSPTag = 'B'<<24 | 'P'<<16 | 'n'<<8 | 'N'
	tagBothIn    BSPTag = 'B'<<24 | 'P'<<16 | 'I'<<8 | 'N'
	tagNeither   BSPTag = 'B'<<24 | 'P'<<16 | 'F'<<8 | 'L'
	tagNeitherIn BSPTag = 'B'<<24 | 'P'<<16 | 'O'<<8 | 'L'
)

func (t BSPTag) String() string { return string(binary.BigEndian.AppendUint32(nil, uint32(t))) }

func (t BSPTag) children() (pos, neg bool) {
	both := t == tagBoth || t == tagBothIn || t == TagPortal
	return both || t == tagPos || t == tagPosIn, both || t == tagNeg || t == tagNegIn
}

func (n *BSPNode) tagToWrite() BSPTag {
	if n.Tag != 0 {
		return n.Tag
	}
	tags := [...]BSPTag{tagNeither, tagPos, tagNeg, tagBoth, tagNeitherIn, tagPosIn, tagNegIn, tagBothIn}
	return tags[bit(1, n.Pos != NoChild)|bit(2, n.Neg != NoChild)|bit(4, len(n.Polygons) > 0)]
}

type treeSort uint8

const (
	drawingTree treeSort = iota
	physicsTree
	cellTree
)

type treeCodec struct {
	*codec
	sort     treeSort
	polygons keys
	nodes    BSP
}

func (c *codec) tree(tree *BSP, sort treeSort, polygons keys) {
	t := treeCodec{c, sort, polygons, *tree}
	switch {
	case c.scratch != nil:
		t.nodes = c.scratch.nodes.rest()
	case !c.writing:
		// A guess: a node for each polygon, and in a physics tree a leaf as well.
		t.nodes = make(BSP, 0, [...]int{polygons.count + 1, 2*polygons.count + 1, 8}[sort])
	}
	t.node(0, 0)
	if c.scratch != nil {
		t.nodes = c.scratch.nodes.claim(t.nodes)
	}
	set(c, tree, t.nodes)
}

// node lays out a subtree. It is told the index in writing, and returns it in reading.
func (t *treeCodec) node(index int32, depth int) int32 {
	c := t.codec
	switch {
	case depth >= MaxBSPDepth || len(t.nodes) > MaxCount:
		c.failf("a BSP tree is over %d levels deep or has over %d nodes", MaxBSPDepth, MaxCount)
	case !c.writing:
		index, t.nodes = int32(len(t.nodes)), append(t.nodes, BSPNode{})
	case index < 0 || int(index) >= len(t.nodes):
		c.failf("a BSP tree of %d nodes lacks node %d", len(t.nodes), index)
	}
	if c.err != nil {
		return NoChild
	}
	n := &t.nodes[index]
	tag := value(c, n.tagToWrite())
	set(c, &n.Tag, tag)
	hasPos, hasNeg := tag.children()
	pos, neg := n.Pos, n.Neg
	if c.writing && (hasPos != (pos != NoChild) || hasNeg != (neg != NoChild)) {
		c.failf("the children of BSP node %d do not suit its tag %v", index, tag)
	}
	if tag == TagLeaf {
		t.leaf(n)
		return index
	}
	field(c, &n.Plane)
	if hasPos {
		pos = t.node(pos, depth+1)
	}
	if hasNeg {
		neg = t.node(neg, depth+1)
	}
	n = &t.nodes[index] // the children may have moved it
	set(c, &n.Pos, pos)
	set(c, &n.Neg, neg)
	if t.sort == drawingTree || t.sort == physicsTree && tag != TagPortal {
		field(c, &n.Sphere)
	}
	if t.sort == drawingTree {
		polygons, portals := count[uint32](c, len(n.Polygons)), 0
		if tag == TagPortal {
			portals = count[uint32](c, len(n.Portals))
		}
		c.references(&n.Polygons, polygons, t.polygons, "polygon")
		array(c, &n.Portals, portals)
	}
	return index
}

func (t *treeCodec) leaf(n *BSPNode) {
	c := t.codec
	field(c, &n.Leaf)
	if t.sort == physicsTree {
		c.flag(&n.Solid)
		field(c, &n.Sphere)
		listed := count[uint32](c, len(n.Polygons))
		if n.Solid || c.writing || t.polygons.sparse != nil {
			c.references(&n.Polygons, listed, t.polygons, "polygon")
			return
		}
		// What an open leaf lists need not mean anything, so a stray index is no fault.
		pooled(c, &c.shorts, &n.Polygons, listed)
		n.Polygons = slices.DeleteFunc(n.Polygons, func(i uint16) bool { return int(i) >= t.polygons.count })
	}
}
