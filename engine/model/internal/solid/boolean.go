package solid

import (
	"fmt"

	"github.com/pitlane/pitlane/engine/model/internal/args"
	"github.com/pitlane/pitlane/engine/model/internal/mesh"
)

// A Mode is a way to combine two solids.
type Mode uint8

// The modes of Boolean.
const (
	Union Mode = iota
	Difference
	Intersection
)

// holds reports whether the result has a place that the inputs wind round so many times.
func (m Mode) holds(windings [2]int) bool {
	inA, inB := windings[0] > 0, windings[1] > 0
	switch m {
	case Union:
		return inA || inB
	case Difference:
		return inA && !inB
	}
	return inA && inB
}

// Lengths in cells. For a model that reaches 1 to 10 m from the origin, a cell is 10⁻¹¹ m.
const (
	flatCells   = 100     // a point this near a plane or a line is on it, but for rounding
	sliverCells = 1_000   // an edge, a triangle or a whole part this thin is an accident
	growCells   = 50_000  // how far a solid is grown to settle a contact
	flushCells  = 500_000 // faces this near each other were meant to be flush
)

// A nudge is how far each input is grown, and every vertex shaken, in growCells.
type nudge struct{ a, b, shake float64 }

// nudges are tried in turn. The amounts are unrelated, so that one does not recreate a contact that another left in
// an earlier boolean. Shaking parts what growing cannot, such as an input's contact with itself at a saddle.
var nudges = [...]nudge{{}, {b: 1}, {b: 2.37}, {0.61, 4.13, 0}, {1.79, 7.31, 0.5}, {4.3, 13.7, 2}, {11, 41, 5}}

// Boolean combines two closed meshes, given in one space. The result is a closed manifold that faces outward and does
// not cut itself. Faces that nothing cut stay polygons, and the rest become triangles that inherit material, UVs,
// normals and vertex colours. An input may overlap itself, and any of its components may be inside out.
//
// Where the exact result is not a manifold, as when boxes touch along an edge, or where faces miss being flush only
// by rounding, b is grown (for an intersection, shrunk) by about a millionth of the model's size. So what touches is
// joined or cut through, and no film is left. An empty result is refused. Every error is an *args.Error.
func Boolean(a, b *mesh.Mesh, mode Mode) (*mesh.Mesh, error) {
	work := budget(maxWork)
	return combine(a, b, mode, &work)
}

func combine(a, b *mesh.Mesh, mode Mode, work *budget) (*mesh.Mesh, error) {
	if err := needSolid("a", a); err != nil {
		return nil, err
	}
	if err := needSolid("b", b); err != nil {
		return nil, err
	}
	g := gridFor(max(reach(a), reach(b)))
	first, second := newShell(a, g), newShell(b, g)
	first.findOutside(work)
	second.findOutside(work)
	gap := nearlyFlush(first, second, work)
	var fallback *mesh.Mesh // a solid, but with slivers that would trouble the next boolean
	for _, n := range nudges {
		if n.b == 0 && gap > 0 {
			continue
		}
		byB, shake := float64(n.b*growCells)+gap, n.shake*growCells
		if mode == Intersection {
			byB = -byB
		}
		s := attempt([2]*shell{first.grow(n.a*growCells, shake), second.grow(byB, shake)}, mode, work)
		if work.spent() {
			break
		}
		if s == nil {
			continue
		}
		for _, shortest := range [...]float64{2 * sliverCells, flushCells} {
			s.tidy(shortest)
			result, slivers := s.assemble(g), s.hasSlivers()
			if work.spent() {
				break
			}
			if len(result.Faces) == 0 {
				return nil, &args.Error{Class: args.Invalid, Field: "mode", Rule: emptiness[mode]}
			}
			if err := mesh.Fits("", len(result.Vertices), len(result.Faces), result.CornerCount()); err != nil {
				return nil, err
			}
			if !slivers {
				if sound(result, work) {
					return result, nil
				}
				break
			}
			if fallback == nil && sound(result, work) {
				fallback = result
			}
		}
	}
	switch {
	case fallback != nil:
		return fallback, nil
	case work.spent():
		return nil, overBudget("the boolean")
	}
	return nil, &args.Error{
		Class: args.Invalid, Field: "b",
		Rule: "it grazes a so closely that the result would not be a closed solid: move or resize it a little",
	}
}

var emptiness = [...]string{
	Union:        "the union is empty: neither a nor b encloses any volume",
	Difference:   "the difference is empty: b covers all of a",
	Intersection: "the intersection is empty: a and b share no volume",
}

func needSolid(field string, m *mesh.Mesh) error {
	var fault string
	switch t := m.Topology(); {
	case len(m.Faces) == 0:
		fault = "it has no faces"
	case t.BoundaryEdges > 0:
		fault = fmt.Sprintf("it is open along %d of its edges", t.BoundaryEdges)
	case t.NonManifoldEdges > 0:
		fault = fmt.Sprintf("more than two faces meet at %d of its edges", t.NonManifoldEdges)
	case t.NonManifoldVertices > 0:
		fault = fmt.Sprintf("it is pinched at %d of its vertices", t.NonManifoldVertices)
	case !t.Oriented:
		fault = fmt.Sprintf("its faces are wound against each other at %d edges", t.MisorientedEdges)
	default:
		return nil
	}
	return &args.Error{Class: args.Invalid, Field: field, Rule: "a boolean needs a closed manifold, but " + fault}
}

// attempt returns the exact boolean of two shells, or nil if it is not a manifold or the budget ran out.
func attempt(inputs [2]*shell, mode Mode, work *budget) *skin {
	a := newArrangement(inputs, work)
	pieces := a.boundary(a.cut(), mode)
	if work.spent() {
		return nil
	}
	s := newSkin(a, inputs, pieces)
	// Growing parts the inputs from each other. A pinch that outlasts growing both is within one of them.
	if !s.manifold(inputs[0].grown) {
		return nil
	}
	s.findPanels()
	return s
}

// sound reports whether rounding and tidying have left a result a solid.
func sound(m *mesh.Mesh, work *budget) bool {
	if m.Check("") != nil || !m.Topology().ClosedManifold() {
		return false
	}
	clean := true
	crossings(m, work, func(int, int) { clean = false })
	return clean && insideOut(m, true, work) == 0 && !work.spent()
}
