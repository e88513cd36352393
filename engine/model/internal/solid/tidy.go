package solid

import (
	"cmp"
	"slices"
)

// tidyPasses is far more than tidying usually takes. What is left after them is valid, or fails the final check.
const tidyPasses = 32

// tidy removes what only the triangulation or the rounding put there. Without it every boolean would add to the next.
// A sliver that cannot be flipped away may lose an edge up to the given length.
func (s *skin) tidy(shortest float64) {
	s.dropFilms()
	for pass, changed := 0, true; changed && pass < tidyPasses && s.work.spend(editCost*len(s.tiles)); pass++ {
		changed = false
		for p := range s.around {
			changed = !s.work.spent() && s.dissolve(int32(p)) || changed
		}
		for i := range int32(len(s.tiles)) {
			changed = !s.work.spent() && !s.tiles[i].gone && (s.mendSliver(i, shortest) || s.plumpen(i)) || changed
		}
	}
	s.dropFilms()
}

// hasSlivers reports whether cutting has made a tile with next to no height.
func (s *skin) hasSlivers() bool {
	for i, t := range s.tiles {
		if !t.gone && !s.untouched(int32(i)) && s.height(t.corners) < sliverCells {
			return true
		}
	}
	return false
}

// mendSliver removes a tile with next to no height, by the change that moves the surface least.
func (s *skin) mendSliver(i int32, shortest float64) bool {
	f := s.facet(s.tiles[i].corners)
	corner, height := f.longest()
	if height >= sliverCells {
		return false
	}
	edges := edgesOf(s.tiles[i].corners)
	return s.shorten(edges, 2*sliverCells) || s.shareOut(i, edges[corner], height) || s.shorten(edges, shortest)
}

// shorten collapses one of the edges that is under a length.
func (s *skin) shorten(edges [3]edge, length float64) bool {
	for _, e := range edges {
		// The lower number stays, which is an input's vertex if either is.
		if e = e.sorted().reversed(); s.length(e) < length && s.collapsible(e) {
			s.collapse(e)
			return true
		}
	}
	return false
}

// shareOut flips a sliver's longest edge, which splits the neighbour there in two.
func (s *skin) shareOut(i int32, e edge, height float64) bool {
	j, halves, ok := s.flipped(i, e)
	if !ok {
		return false
	}
	other := s.height(s.tiles[j].corners)
	better := min(s.height(halves[0]), s.height(halves[1])) > min(height, other)
	if other < sliverCells {
		better = s.length(edge{halves[0][0], halves[0][1]}) < s.length(e)
	}
	if better {
		s.flip(i, j, halves)
	}
	return better
}

func (s *skin) height(corners [3]int32) float64 {
	f := s.facet(corners)
	_, height := f.longest()
	return height
}

// fits reports whether a triangle could be a tile of a panel: it faces the same way and is no sliver.
func (s *skin) fits(corners [3]int32, panel piece) bool {
	s.work.spend(pairCost)
	f, plane := s.facet(corners), &s.sheets[panel.sheet]
	_, height := f.longest()
	return height >= sliverCells && (f.normal[plane.axis].sign() == plane.facing) != panel.reversed
}

// plumpen flips an edge inside a panel if that makes better triangles.
func (s *skin) plumpen(i int32) bool {
	if s.untouched(i) {
		return false
	}
	panel := s.tiles[i].panel
	for _, e := range edgesOf(s.tiles[i].corners) {
		j, halves, ok := s.flipped(i, e)
		if ok && s.tiles[j].panel == panel &&
			plumper(s.cell(e[0]).vec(), s.cell(e[1]).vec(), s.cell(halves[0][0]).vec(), s.cell(halves[0][1]).vec()) &&
			s.fits(halves[0], panel) && s.fits(halves[1], panel) {
			s.flip(i, j, halves)
			return true
		}
	}
	return false
}

// dissolve removes a point that lies inside a panel, or on a straight border between two.
func (s *skin) dissolve(p int32) bool {
	fan := s.around[p]
	if len(fan) == 0 || slices.ContainsFunc(fan, s.untouched) {
		return false
	}
	var targets, borders []int32
	for _, i := range fan {
		q := s.onward(i, p)[0]
		targets = append(targets, q)
		if s.tiles[s.leftOf(edge{q, p})].panel != s.tiles[i].panel {
			borders = append(borders, q)
		}
	}
	if len(borders) > 0 {
		if len(borders) != 2 || s.height([3]int32{borders[0], p, borders[1]}) > flatCells ||
			s.cell(borders[0]).sub(s.cell(p)).vec().Dot(s.cell(borders[1]).sub(s.cell(p)).vec()) > 0 {
			return false
		}
		targets = borders
	}
	slices.SortFunc(targets, func(a, b int32) int {
		return cmp.Or(cmp.Compare(s.length(edge{p, a}), s.length(edge{p, b})), cmp.Compare(a, b))
	})
	for _, q := range targets {
		spoils := func(i int32) bool {
			rest := s.onward(i, p)
			return rest[0] != q && rest[1] != q && !s.fits([3]int32{q, rest[0], rest[1]}, s.tiles[i].panel)
		}
		if !slices.ContainsFunc(fan, spoils) && s.collapsible(edge{p, q}) {
			s.collapse(edge{p, q})
			return true
		}
	}
	return false
}
