package solid

// sides returns the side of f's plane that each corner of g is on.
func (f *facet) sides(g *facet) [3]int {
	return [3]int{f.side(g.at[0]).sign(), f.side(g.at[1]).sign(), f.side(g.at[2]).sign()}
}

// turn is positive where c lies left of the line from a to b, seen from the front of f.
func (f *facet) turn(a, b, c cell) int { return f.facing * area(a, b, c, f.axis).sign() }

// holds reports whether p, which is in the plane, is in the triangle or on its edge.
func (f *facet) holds(p cell) bool {
	return f.turn(f.at[0], f.at[1], p) >= 0 && f.turn(f.at[1], f.at[2], p) >= 0 && f.turn(f.at[2], f.at[0], p) >= 0
}

// meetsEdge reports whether the segment pq, whose ends are on the sides sp and sq, has a point in the triangle.
func (f *facet) meetsEdge(p, q cell, sp, sq int) bool {
	switch {
	case sp*sq > 0:
		return false
	case sp == 0 && sq == 0:
		for i := range 3 {
			if a, b := f.at[i], f.at[(i+1)%3]; f.turn(a, b, p) < 0 && f.turn(a, b, q) < 0 {
				return false
			}
		}
		return !oneSide([3]int{f.turn(p, q, f.at[0]), f.turn(p, q, f.at[1]), f.turn(p, q, f.at[2])})
	case sp == 0:
		return f.holds(p)
	case sq == 0:
		return f.holds(q)
	}
	for i := range 3 {
		wall := facet{at: [3]cell{f.at[i]}}
		for axis := range 3 {
			wall.normal[axis] = area(f.at[i], f.at[(i+1)%3], p, axis)
		}
		if wall.side(q).sign()*sp > 0 {
			return false
		}
	}
	return true
}

func oneSide(s [3]int) bool { return s[0] != 0 && s[0] == s[1] && s[1] == s[2] }

// meet reports whether two triangles have any point in common beyond the vertex or the edge that they share by number.
func meet(f, g *facet, fv, gv [3]int32) bool {
	shared, fShared, gShared, gFree := 0, 0, 0, 3
	for i := range 3 {
		for j := range 3 {
			if fv[i] == gv[j] {
				shared, fShared, gShared, gFree = shared+1, i, j, gFree-j
			}
		}
	}
	if shared == 3 {
		return true
	}
	if shared == 2 { // only by folding flat onto each other
		return f.side(g.at[gFree]).sign() == 0 && f.overlaps(g)
	}
	gSides := f.sides(g)
	if oneSide(gSides) {
		return false
	}
	fSides := g.sides(f)
	if oneSide(fSides) {
		return false
	}
	for i := range 3 {
		// From a shared vertex, anything else in common reaches the far edge of one of the two.
		j := (i + 1) % 3
		if (shared == 0 || i != fShared && j != fShared) && g.meetsEdge(f.at[i], f.at[j], fSides[i], fSides[j]) {
			return true
		}
		if (shared == 0 || i != gShared && j != gShared) && f.meetsEdge(g.at[i], g.at[j], gSides[i], gSides[j]) {
			return true
		}
	}
	return false
}

// overlaps reports whether two triangles that are parallel, or nearly, cover some area in common seen along f's axis.
func (f *facet) overlaps(g *facet) bool {
	for _, pair := range [2][2]*facet{{f, g}, {g, f}} {
		own, other := pair[0].at, pair[1].at
		facing := pair[0].normal[f.axis].sign()
		for i := range 3 {
			inside := func(p cell) bool { return facing*area(own[i], own[(i+1)%3], p, f.axis).sign() > 0 }
			if !inside(other[0]) && !inside(other[1]) && !inside(other[2]) {
				return false
			}
		}
	}
	return true
}
