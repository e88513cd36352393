package physics

import (
	"github.com/pitlane/pitlane/engine/geom"
)

// tree is a hierarchy of the rooms of the static bodies, or of all the others. Its form depends on its history, so no
// result may depend on the order in which it finds them.
type tree struct {
	fresh     bool
	stretches int
	leafOf    []int32 // by slot
	nodes     []node  // each before its children
	leaves    []leaf
}

type node struct {
	box  geom.Box
	next int32 // the first node that is not below this one
	slot int32 // of a leaf's body, or else −1
}

type leaf struct {
	at   geom.Vec3
	slot int32
}

// gather adds to s.found the bodies of t whose rooms a box meets on its way along travel.
func (s *space) gather(t *tree, center, extent, travel geom.Vec3) {
	s.refresh(t)
	var bounds geom.Box
	bounds.Min, bounds.Max = swept(center, extent, travel)
	long := travel.LenSq() > 4
	for i, nodes := 0, t.nodes; i < len(nodes); {
		n := &nodes[i]
		if !overlap(&n.box, &bounds) || long && passes(&n.box, center, extent, travel) {
			i = int(n.next)
			continue
		}
		if i++; n.slot >= 0 {
			*extend(&s.found) = n.slot
		}
	}
}

// passes reports whether a moving box goes by to one side of another.
func passes(box *geom.Box, center, extent, travel geom.Vec3) bool {
	off, e, d := abs(travel.Cross(box.Center().Sub(center))), extent.AddScaled(box.Size(), 0.5), abs(travel)
	return off.X > float64(e.Y*d.Z)+float64(e.Z*d.Y) || off.Y > float64(e.X*d.Z)+float64(e.Z*d.X) || off.Z > float64(e.X*d.Y)+float64(e.Y*d.X)
}

func (s *space) refresh(t *tree) {
	if t.fresh {
		return
	}
	s.build(t)
	t.leafOf = t.leafOf[:0]
	for range len(s.bodies) { // appending a make would allocate under the race detector
		t.leafOf = append(t.leafOf, 0)
	}
	for i := len(t.nodes) - 1; i >= 0; i-- {
		if n := &t.nodes[i]; n.slot >= 0 {
			n.box, t.leafOf[n.slot] = s.rooms[n.slot], int32(i)
		} else {
			a, b := &t.nodes[i+1].box, &t.nodes[t.nodes[i+1].next].box
			n.box.Min, n.box.Max = lower(a.Min, b.Min), upper(a.Max, b.Max)
		}
	}
}

// stretch gives a body's leaf a new room, and widens the nodes above it. After too much of that the tree is built anew.
func (t *tree) stretch(slot int32, room *geom.Box) {
	const mostForEachLeaf = 5
	if t.stretches++; !t.fresh || t.stretches > mostForEachLeaf*len(t.leaves) {
		t.fresh = false
		return
	}
	leaf := t.leafOf[slot]
	for i := int32(0); i != leaf; {
		box := &t.nodes[i].box
		box.Min, box.Max = lower(box.Min, room.Min), upper(box.Max, room.Max)
		if i++; leaf >= t.nodes[i].next {
			i = t.nodes[i].next
		}
	}
	t.nodes[leaf].box = *room
}

func (s *space) build(t *tree) {
	t.fresh, t.stretches, t.nodes, t.leaves = true, 0, t.nodes[:0], t.leaves[:0]
	bodies := s.bodies
	if t == &s.moving && !s.unsorted {
		bodies = s.movers
	}
	for _, b := range bodies {
		if b.use != vacant && (b.Motion == Static) == (t == &s.fixed) {
			t.leaves = append(t.leaves, leaf{b.room.Min.Add(b.room.Max), b.slot})
		}
	}
	if len(t.leaves) > 0 {
		t.branch(t.leaves, 0)
	}
}

// branch splits leaves across the middle of their longest side.
func (t *tree) branch(leaves []leaf, depth int) {
	index := len(t.nodes)
	t.nodes = append(t.nodes, node{slot: -1})
	if len(leaves) == 1 {
		t.nodes[index] = node{next: int32(index + 1), slot: leaves[0].slot}
		return
	}
	const deepest = 40
	split := 0
	if len(leaves) > 2 && depth < deepest {
		split = partition(leaves)
	}
	if split == 0 || split == len(leaves) {
		split = len(leaves) / 2
	}
	t.branch(leaves[:split], depth+1)
	t.branch(leaves[split:], depth+1)
	t.nodes[index].next = int32(len(t.nodes))
}

func partition(leaves []leaf) (split int) {
	low, high := leaves[0].at, leaves[0].at
	for i := range leaves {
		low, high = lower(low, leaves[i].at), upper(high, leaves[i].at)
	}
	axis := geom.Vec3{Z: 1}
	if size := high.Sub(low); size.X >= size.Y && size.X >= size.Z {
		axis = geom.Vec3{X: 1}
	} else if size.Y > size.Z {
		axis = geom.Vec3{Y: 1}
	}
	middle := low.Add(high).Dot(axis) / 2
	for i := range leaves {
		if leaves[i].at.Dot(axis) < middle {
			leaves[i], leaves[split] = leaves[split], leaves[i]
			split++
		}
	}
	return split
}

// The built-in min and max are calls in WebAssembly.
func lesser(a, b float64) float64 {
	if b < a {
		return b
	}
	return a
}

func greater(a, b float64) float64 {
	if b > a {
		return b
	}
	return a
}

func lower(a, b geom.Vec3) geom.Vec3 {
	return geom.Vec3{X: lesser(a.X, b.X), Y: lesser(a.Y, b.Y), Z: lesser(a.Z, b.Z)}
}

func upper(a, b geom.Vec3) geom.Vec3 {
	return geom.Vec3{X: greater(a.X, b.X), Y: greater(a.Y, b.Y), Z: greater(a.Z, b.Z)}
}
