package solid

import (
	"cmp"
	"container/heap"
	"math"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/model/internal/mesh"
)

// gapCost is the steps that measuring between two triangles takes.
const gapCost = 25

// A bulk is a mesh made ready for measuring.
type bulk struct {
	triangles []triangle
	tree      *tree
	component []int // of each triangle
	probes    []int // the first triangle of each component
	closed    bool  // it has an inside
	work      *budget
}

func newBulk(m *mesh.Mesh, work *budget) *bulk {
	triangles, joined := m.Triangles(), mesh.NewGroups(len(m.Vertices))
	for _, t := range triangles {
		joined.Join(t.Vertices[0], t.Vertices[1])
		joined.Join(t.Vertices[0], t.Vertices[2])
	}
	b := &bulk{triangles: make([]triangle, len(triangles)), component: make([]int, len(triangles)), work: work}
	boxes, numbers := make([]geom.Box, len(triangles)), map[int]int{}
	for i, t := range triangles {
		for k, v := range t.Vertices {
			b.triangles[i][k] = m.Vertices[v].Position
		}
		group := joined.Find(t.Vertices[0])
		if _, known := numbers[group]; !known {
			numbers[group], b.probes = len(b.probes), append(b.probes, i)
		}
		boxes[i], b.component[i] = b.triangles[i].box(), numbers[group]
	}
	b.tree = newTree(boxes)
	return b
}

func (b *bulk) bounds() *geom.Box { return &b.tree.nodes[0].box }

// volumes returns six times the signed volume of each component.
func (b *bulk) volumes() []float64 {
	volumes := make([]float64, len(b.probes))
	for i, t := range b.triangles {
		origin := b.triangles[b.probes[b.component[i]]][0]
		volumes[b.component[i]] += t[0].Sub(origin).Dot(t[1].Sub(origin).Cross(t[2].Sub(origin)))
	}
	return volumes
}

// winding counts how often the surface, but for one component (or none: −1), wraps round p.
func (b *bulk) winding(p geom.Vec3, except int) (count int) {
	var room [32]int32
	hits := b.tree.touching(geom.Box{Min: p, Max: geom.Vec3{X: math.Inf(1), Y: p.Y, Z: p.Z}}, room[:0])
	b.work.spend(pairCost + len(hits))
	for _, i := range hits {
		t := &b.triangles[i]
		var turns [3]int
		for k := range 3 {
			// The two triangles at an edge get opposite answers, even on it, so the ray hits just one.
			from, to := t[k].Sub(p), t[(k+1)%3].Sub(p)
			turns[k] = cmp.Or(cmp.Compare(from.Y*to.Z, from.Z*to.Y), cmp.Compare(from.Z, to.Z), cmp.Compare(to.Y, from.Y))
		}
		if b.component[i] != except && oneSide(turns) && t[0].Sub(p).Dot(t.normal())*float64(turns[0]) > 0 {
			count += turns[0]
		}
	}
	return count
}

func (b *bulk) encloses(p geom.Vec3) bool {
	return b.closed && touch(b.bounds(), &geom.Box{Min: p, Max: p}) && b.winding(p, -1) != 0
}

// swallows reports whether some component of other starts inside b, and if so sets *at to that point.
func (b *bulk) swallows(other *bulk, at *geom.Vec3) bool {
	for _, i := range other.probes {
		if b.work.spend(1) && b.encloses(other.triangles[i][0]) {
			*at = other.triangles[i][0]
			return true
		}
	}
	return false
}

// approach lowers *limit, a squared distance, if t comes nearer than that, and then sets *at to the place on b.
func (b *bulk) approach(t *triangle, limit *float64, at *geom.Vec3) {
	b.work.spend(pairCost)
	b.tree.near(t.box(), limit, func(i int32) {
		if b.work.spend(pairCost / 4); b.triangles[i].beyond(t, *limit) || t.beyond(&b.triangles[i], *limit) {
			return
		}
		b.work.spend(gapCost)
		if d, p := gapSq(t, &b.triangles[i]); d < *limit {
			*limit, *at = d, p
		}
	})
}

// depth returns how far p is under the surface, negative outside it, and the nearest triangle.
func (b *bulk) depth(p geom.Vec3) (float64, *triangle) {
	limit, nearest := math.Inf(1), &b.triangles[0]
	b.tree.near(geom.Box{Min: p, Max: p}, &limit, func(i int32) {
		b.work.spend(pairCost / 2)
		if d := b.triangles[i].nearest(p).Sub(p).LenSq(); d < limit {
			limit, nearest = d, &b.triangles[i]
		}
	})
	if b.encloses(p) {
		return math.Sqrt(limit), nearest
	}
	return -math.Sqrt(limit), nearest
}

// A lead is part of a surface, no point of which is deeper than bound.
type lead struct {
	triangle
	bound float64
}

type leads []lead

func (l leads) Len() int           { return len(l) }
func (l leads) Less(i, j int) bool { return l[i].bound > l[j].bound }
func (l leads) Swap(i, j int)      { l[i], l[j] = l[j], l[i] }
func (l *leads) Push(x any)        { *l = append(*l, x.(lead)) }
func (l *leads) Pop() any {
	last := (*l)[len(*l)-1]
	*l = (*l)[:len(*l)-1]
	return last
}

// deepest returns the depth and the place of the point of other's surface that is deepest in b, if that is over
// floor. It halves the most promising triangle, at most so many times.
func (b *bulk) deepest(other *bulk, floor float64, halvings int) (best float64, at geom.Vec3) {
	best = floor
	if !b.closed {
		return best, at
	}
	const enough = 1.001 // a lead that cannot better the best by this factor is dropped
	sample := func(p geom.Vec3) (float64, *triangle) {
		depth, nearest := b.depth(p)
		if depth > best {
			best, at = depth, p
		}
		return depth, nearest
	}
	var open leads
	consider := func(t triangle) (promising bool) {
		centre := t.centre()
		depth, nearest := sample(centre)
		// Depth changes no faster than position, and the distance to one triangle is greatest at a corner.
		radius, farthest := 0.0, 0.0
		for _, p := range t {
			radius, farthest = max(radius, p.Sub(centre).Len()), max(farthest, nearest.nearest(p).Sub(p).Len())
		}
		bound := min(depth+radius, farthest)
		if bound <= best*enough {
			return false
		}
		if depth < 0 {
			limit := math.SmallestNonzeroFloat64
			if b.approach(&t, &limit, new(geom.Vec3)); limit > 0 {
				return false // wholly outside
			}
		}
		heap.Push(&open, lead{t, bound})
		return true
	}
	for _, i := range other.tree.touching(*b.bounds(), nil) {
		if t := other.triangles[i]; !b.work.spent() && consider(t) {
			for _, p := range t {
				sample(p)
			}
		}
	}
	for ; halvings > 0 && len(open) > 0 && open[0].bound > best*enough && !b.work.spent(); halvings-- {
		t := heap.Pop(&open).(lead).triangle
		for range 2 { // turn the longest edge to the front
			if front := t[1].Sub(t[0]).LenSq(); front < max(t[2].Sub(t[1]).LenSq(), t[0].Sub(t[2]).LenSq()) {
				t = triangle{t[1], t[2], t[0]}
			}
		}
		middle := t[0].Lerp(t[1], 0.5)
		sample(middle)
		consider(triangle{t[0], middle, t[2]})
		consider(triangle{middle, t[1], t[2]})
	}
	return best, at
}
