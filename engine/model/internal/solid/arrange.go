package solid

import (
	"slices"

	"github.com/pitlane/pitlane/engine/geom"
)

// An arrangement is the triangles of both inputs, cut until they meet only along whole edges.
type arrangement struct {
	pointSet
	sheets []sheet
	tree   *tree
	seams  []seam
	// numbers holds the point of each input's every vertex.
	numbers [2][]int32
}

// A sheet is a triangle of an input.
type sheet struct {
	facet
	corners [3]int32 // points
	input   int      // 0 or 1
	outward int      // as in shell
	source  int32    // its number among that input's triangles
	seams   []int32
	marks   []int32 // the points at which other sheets touch it
	stacked bool    // another sheet touches it in its own plane
}

// A seam is a segment that two sheets have in common: its ends, then the points at which other seams meet it.
type seam []int32

// A piece is a triangle cut from a sheet.
type piece struct {
	corners  [3]int32
	sheet    int32
	reversed bool // it is wound against the sheet
}

func newArrangement(inputs [2]*shell, work *budget) *arrangement {
	a := &arrangement{pointSet: pointSet{reckoner: reckoner{work: work}, byCell: map[cell][]int32{}}}
	a.sheets = make([]sheet, 0, len(inputs[0].triangles)+len(inputs[1].triangles))
	boxes := make([]geom.Box, 0, cap(a.sheets))
	for input, s := range inputs {
		numbers := make([]int32, len(s.cells))
		for i, c := range s.cells {
			numbers[i] = a.number(wholePoint(c))
		}
		a.numbers[input] = numbers
		for i, t := range s.triangles {
			// A triangle with no area is left out. Its neighbours then touch, and are cut to fit like any others.
			if f := s.facet(t); f.facing != 0 {
				corners := [3]int32{numbers[t.Vertices[0]], numbers[t.Vertices[1]], numbers[t.Vertices[2]]}
				a.sheets = append(a.sheets, sheet{facet: f, corners: corners, input: input, outward: s.outward[i], source: int32(i)})
				boxes = append(boxes, f.box())
			}
		}
	}
	a.tree = newTree(boxes)
	return a
}

// cut returns the pieces of every sheet, sheet by sheet. It stops short if the budget runs out.
func (a *arrangement) cut() []piece {
	var nearby []int32
	for i := range a.sheets {
		s := &a.sheets[i]
		nearby = a.tree.touching(a.tree.boxes[i], nearby[:0])
		for _, j := range nearby {
			if t := &a.sheets[j]; int(j) > i && a.work.spend(pairCost) && meet(&s.facet, &t.facet, s.corners, t.corners) {
				a.join(s, t)
			}
		}
		if a.work.spent() {
			return nil
		}
	}
	for i := range a.sheets {
		a.crossSeams(&a.sheets[i])
	}
	pieces := make([]piece, 0, len(a.sheets))
	for i := range a.sheets {
		if a.work.spent() {
			return nil
		}
		for _, corners := range a.split(&a.sheets[i]) {
			pieces = append(pieces, piece{corners: corners, sheet: int32(i)})
		}
	}
	return pieces
}

// join records what two sheets that meet have in common.
func (a *arrangement) join(s, t *sheet) {
	stacked := s.sides(&t.facet) == [3]int{}
	var ends []int32
	for _, pair := range [2][2]*sheet{{s, t}, {t, s}} {
		for i := range 3 {
			ends = a.clip(pair[0].corners[i], pair[0].corners[(i+1)%3], pair[1], ends)
			if stacked {
				a.record(s, t, ends)
				ends = nil
			}
		}
	}
	a.record(s, t, ends)
	s.stacked, t.stacked = s.stacked || stacked, t.stacked || stacked
}

func (a *arrangement) record(s, t *sheet, ends []int32) {
	slices.Sort(ends)
	ends = slices.Compact(ends)
	a.work.spend(pointCost * len(ends))
	s.marks, t.marks = append(s.marks, ends...), append(t.marks, ends...)
	if len(ends) == 2 {
		n := int32(len(a.seams))
		s.seams, t.seams, a.seams = append(s.seams, n), append(t.seams, n), append(a.seams, ends)
	}
}

// clip appends the ends of the part of an edge that lies in a sheet.
func (a *arrangement) clip(from, to int32, s *sheet, ends []int32) []int32 {
	p, q := a.points[from], a.points[to]
	atP, atQ := s.side(p.cell), s.side(q.cell)
	if !s.meetsEdge(p.cell, q.cell, atP.sign(), atQ.sign()) {
		return ends
	}
	if atP.sign()*atQ.sign() < 0 {
		return append(ends, a.number(between(p, q, atP.big(), atQ.big())))
	}
	if atP.sign() == 0 && s.holds(p.cell) {
		ends = append(ends, from)
	}
	if atQ.sign() == 0 && s.holds(q.cell) {
		ends = append(ends, to)
	}
	if atP.sign() != 0 || atQ.sign() != 0 {
		return ends
	}
	for i, corner := range s.corners {
		m, n := a.points[corner], a.points[s.corners[(i+1)%3]]
		if a.within(p, q, m, s.axis) {
			ends = append(ends, corner)
		} else if a.crosses(p, q, m, n, s.axis) {
			ends = append(ends, a.number(a.crossing(p, q, m, n, s.axis)))
		}
	}
	return ends
}

// crossSeams finds where the seams of a sheet cross, as they do where an input cuts itself. The point goes on the
// seams, so that the other sheet of each is cut there too.
func (a *arrangement) crossSeams(s *sheet) {
	if len(s.seams) < 2 || a.work.spent() {
		return
	}
	boxes := make([]geom.Box, len(s.seams))
	for i, n := range s.seams {
		boxes[i] = a.span(a.seams[n][0], a.seams[n][1])
	}
	index := newTree(boxes)
	var nearby []int32
	for i, n := range s.seams {
		p, q := a.points[a.seams[n][0]], a.points[a.seams[n][1]]
		nearby = index.touching(boxes[i], nearby[:0])
		for _, j := range nearby {
			m := s.seams[j]
			u, v := a.points[a.seams[m][0]], a.points[a.seams[m][1]]
			if int(j) > i && a.crosses(p, q, u, v, s.axis) {
				x := a.number(a.crossing(p, q, u, v, s.axis))
				a.seams[n], a.seams[m] = append(a.seams[n], x), append(a.seams[m], x)
			}
			if a.work.spent() {
				return
			}
		}
	}
}

// span returns a box that holds the segment between two points.
func (a *arrangement) span(p, q int32) geom.Box {
	return padded(boxOf(vector(a.points[p].near), vector(a.points[q].near)), 1)
}

// split triangulates a sheet so that every mark is a corner and every seam runs along edges.
func (a *arrangement) split(s *sheet) [][3]int32 {
	marks := s.marks
	for _, n := range s.seams {
		marks = append(marks, a.seams[n][2:]...)
	}
	slices.Sort(marks)
	marks = slices.DeleteFunc(slices.Compact(marks), func(m int32) bool { return slices.Contains(s.corners[:], m) })
	if len(marks) == 0 {
		return [][3]int32{s.corners}
	}
	c := newCanvas(&a.pointSet, s)
	boxes := make([]geom.Box, len(marks))
	for i, m := range marks {
		c.insert(m)
		boxes[i] = a.span(m, m)
	}
	index := newTree(boxes)
	var nearby []int32
	for _, n := range s.seams {
		from, to := a.seams[n][0], a.seams[n][1]
		stops := []int32{from, to}
		nearby = index.touching(a.span(from, to), nearby[:0])
		for _, i := range nearby {
			if a.within(a.points[from], a.points[to], a.points[marks[i]], s.axis) {
				stops = append(stops, marks[i])
			}
		}
		slices.SortFunc(stops, func(p, q int32) int { return a.order(a.points[p], a.points[q]) })
		for i := 1; i < len(stops) && !a.work.spent(); i++ {
			c.draw(stops[i-1], stops[i])
		}
	}
	c.relaxAll()
	return c.triangles
}
