package solid

import (
	"slices"

	"github.com/pitlane/pitlane/engine/model/internal/mesh"
)

// boundary returns the pieces that have the result on one side and not the other, wound to face out of it.
func (a *arrangement) boundary(pieces []piece, mode Mode) []piece {
	patches := a.patches(pieces)
	verdicts := make([]int, len(pieces))
	var kept []piece
	for i, p := range pieces {
		first := patches.Find(i)
		if first == i && !a.work.spent() {
			verdicts[i] = a.judge(p, mode)
		}
		if verdicts[first] < 0 {
			slices.Reverse(p.corners[:])
			p.reversed = true
		}
		if verdicts[first] != 0 {
			kept = append(kept, p)
		}
	}
	return kept
}

// patches groups pieces that nothing else comes between, so that one of them can be judged for all.
func (a *arrangement) patches(pieces []piece) mesh.Groups {
	type uses struct{ count, first, last, balance int32 }
	edges := make(map[edge]uses, 3*len(pieces)/2)
	for i, p := range pieces {
		for _, e := range edgesOf(p.corners) {
			u := edges[e.sorted()]
			if u.count == 0 {
				u.first = int32(i)
			}
			if e[0] < e[1] {
				u.balance++
			}
			u.count, u.last = u.count+1, int32(i)
			edges[e.sorted()] = u
		}
	}
	patches := mesh.NewGroups(len(pieces))
	for _, p := range pieces {
		for _, e := range edgesOf(p.corners) {
			u := edges[e]
			// Stacked sheets are triangulated apart, so an edge of one says nothing about the other.
			s, t := pieces[u.first].sheet, pieces[u.last].sheet
			if u.count == 2 && u.balance == 1 && (s == t || !a.sheets[s].stacked && !a.sheets[t].stacked) {
				patches.Join(int(u.first), int(u.last))
			}
		}
	}
	return patches
}

// judge returns 1 for a piece that faces out of the result, −1 for one that faces into it, and 0 for one that does
// not bound it. It counts each input's windings along a ray from the middle of the piece.
func (a *arrangement) judge(p piece, mode Mode) int {
	own := &a.sheets[p.sheet]
	from := centroid(a.points[p.corners[0]], a.points[p.corners[1]], a.points[p.corners[2]])
	a.work.spend(pointCost)
	ray := padded(boxOf(vector(from.near)), 1)
	end := array(ray.Max)
	end[own.axis] = 2 * gridReach
	ray.Max = vector(end)

	var ahead, behind [2]int
	for _, i := range a.tree.touching(ray, nil) {
		s := &a.sheets[i]
		facing := s.normal[own.axis].sign()
		if facing == 0 || !a.covers(s, from, own.axis) {
			continue
		}
		switch side := a.side(&s.facet, from); {
		case side == 0 && i < p.sheet:
			return 0 // of stacked sheets, the first stands for all
		case side == 0:
			behind[s.input] += facing * s.outward
		case side != facing:
			ahead[s.input] += facing * s.outward
			behind[s.input] += facing * s.outward
		}
	}
	switch inAhead, inBehind := mode.holds(ahead), mode.holds(behind); {
	case inAhead == inBehind:
		return 0
	case inBehind:
		return own.facing
	}
	return -own.facing
}

// covers reports whether a sheet hides p seen along the axis. A point on an edge is taken as moved by (ε, ε²), so
// that just one of the sheets that share the edge hides it.
func (a *arrangement) covers(s *sheet, p *point, axis int) bool {
	u, v := across(axis)
	for _, e := range edgesOf(s.corners) {
		from, to := a.points[e[0]], a.points[e[1]]
		turn := a.turn(from, to, p, axis)
		if turn == 0 {
			turn = a.compare(from, to, v)
		}
		if turn == 0 {
			turn = a.compare(to, from, u)
		}
		if turn != s.normal[axis].sign() {
			return false
		}
	}
	return true
}
