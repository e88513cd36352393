package solid

import (
	"cmp"
	"slices"

	"github.com/pitlane/pitlane/engine/geom"
)

const (
	leafSize = 4
	// treeDepth is more than a tree that halves at every level can reach.
	treeDepth = 64
)

// A tree is a bounding volume hierarchy over numbered boxes.
type tree struct {
	boxes []geom.Box
	order []int32
	nodes []node
}

// A node covers order[from:to]. Its children are nodes child and child + 1; a leaf has child 0.
type node struct {
	box             geom.Box
	from, to, child int32
}

func newTree(boxes []geom.Box) *tree {
	t := &tree{boxes: boxes, order: make([]int32, len(boxes))}
	if len(boxes) == 0 {
		return t
	}
	for i := range t.order {
		t.order[i] = int32(i)
	}
	keys := make([]float64, len(boxes))
	t.nodes = append(make([]node, 0, len(boxes)), node{to: int32(len(boxes))})
	for i := 0; i < len(t.nodes); i++ {
		n := t.nodes[i]
		items := t.order[n.from:n.to]
		if len(items) <= leafSize {
			continue
		}
		centres := boxOf(boxes[items[0]].Center())
		for _, item := range items {
			centres = centres.Union(boxOf(boxes[item].Center()))
		}
		size, axis := array(centres.Size()), 0
		for k := range size {
			if size[k] > size[axis] {
				axis = k
			}
		}
		for _, item := range items {
			keys[item] = array(boxes[item].Center())[axis]
		}
		slices.SortFunc(items, func(a, b int32) int { return cmp.Or(cmp.Compare(keys[a], keys[b]), cmp.Compare(a, b)) })
		middle := (n.from + n.to) / 2
		t.nodes[i].child = int32(len(t.nodes))
		t.nodes = append(t.nodes, node{from: n.from, to: middle}, node{from: middle, to: n.to})
	}
	t.refit()
	return t
}

// refit brings the nodes up to date with the boxes.
func (t *tree) refit() {
	for i := len(t.nodes) - 1; i >= 0; i-- {
		n := &t.nodes[i]
		if n.child != 0 {
			n.box = t.nodes[n.child].box.Union(t.nodes[n.child+1].box)
			continue
		}
		n.box = t.boxes[t.order[n.from]]
		for _, item := range t.order[n.from+1 : n.to] {
			n.box = n.box.Union(t.boxes[item])
		}
	}
}

// touching appends to found the boxes that touch the given one.
func (t *tree) touching(box geom.Box, found []int32) []int32 {
	var stack [treeDepth]int32
	for depth := min(1, len(t.nodes)); depth > 0; {
		depth--
		switch n := &t.nodes[stack[depth]]; {
		case !touch(&n.box, &box):
		case n.child != 0:
			stack[depth], stack[depth+1] = n.child+1, n.child
			depth += 2
		default:
			for _, item := range t.order[n.from:n.to] {
				if touch(&t.boxes[item], &box) {
					found = append(found, item)
				}
			}
		}
	}
	return found
}

// near visits, roughly nearest first, the boxes whose squared distance from box is under *limit, which visit may lower.
func (t *tree) near(box geom.Box, limit *float64, visit func(item int32)) {
	var stack [treeDepth]int32
	for depth := min(1, len(t.nodes)); depth > 0; {
		depth--
		switch n := &t.nodes[stack[depth]]; {
		case apartSq(&n.box, &box) >= *limit:
		case n.child != 0:
			first, second := n.child, n.child+1
			if apartSq(&t.nodes[second].box, &box) < apartSq(&t.nodes[first].box, &box) {
				first, second = second, first
			}
			stack[depth], stack[depth+1] = second, first
			depth += 2
		default:
			for _, item := range t.order[n.from:n.to] {
				if apartSq(&t.boxes[item], &box) < *limit {
					visit(item)
				}
			}
		}
	}
}

func touch(a, b *geom.Box) bool {
	return a.Min.X <= b.Max.X && b.Min.X <= a.Max.X && a.Min.Y <= b.Max.Y && b.Min.Y <= a.Max.Y &&
		a.Min.Z <= b.Max.Z && b.Min.Z <= a.Max.Z
}

func apartSq(a, b *geom.Box) float64 {
	return geom.Vec3{
		X: max(0, a.Min.X-b.Max.X, b.Min.X-a.Max.X),
		Y: max(0, a.Min.Y-b.Max.Y, b.Min.Y-a.Max.Y),
		Z: max(0, a.Min.Z-b.Max.Z, b.Min.Z-a.Max.Z),
	}.LenSq()
}

func boxOf(first geom.Vec3, rest ...geom.Vec3) geom.Box {
	box := geom.Box{Min: first, Max: first}
	for _, p := range rest {
		box = box.Union(geom.Box{Min: p, Max: p})
	}
	return box
}

func padded(box geom.Box, by float64) geom.Box {
	pad := geom.Vec3{X: by, Y: by, Z: by}
	return geom.Box{Min: box.Min.Sub(pad), Max: box.Max.Add(pad)}
}

func array(v geom.Vec3) [3]float64  { return [3]float64{v.X, v.Y, v.Z} }
func vector(a [3]float64) geom.Vec3 { return geom.Vec3{X: a[0], Y: a[1], Z: a[2]} }
