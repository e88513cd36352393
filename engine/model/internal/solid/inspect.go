package solid

import (
	"slices"

	"github.com/pitlane/pitlane/engine/model/internal/mesh"
)

// MaxListed is the most intersections that a Report lists.
const MaxListed = 32

// A Report says whether a mesh bounds a volume.
type Report struct {
	Valid      bool // it is a closed manifold that faces outward and does not cut itself
	Components int
	// OrientationErrors counts edges whose faces disagree on the front or, if there are none, the closed components
	// that are inside out. The wall of a cavity rightly faces inward.
	OrientationErrors int
	// IntersectionCount counts the pairs of faces that cross, or touch other than at vertices and edges they share.
	IntersectionCount int
	Intersections     [][2]mesh.ID // the first MaxListed of them
}

// Inspect examines a mesh, open or closed. It fails only when that is over the work limit.
func Inspect(m *mesh.Mesh) (Report, error) {
	work := budget(maxWork)
	topology := m.Topology()
	report := Report{Components: topology.Components, OrientationErrors: topology.MisorientedEdges}
	crossings(m, &work, func(first, second int) {
		if report.IntersectionCount++; len(report.Intersections) < MaxListed {
			report.Intersections = append(report.Intersections, [2]mesh.ID{m.Faces[first].ID, m.Faces[second].ID})
		}
	})
	if topology.ClosedManifold() {
		report.OrientationErrors = insideOut(m, report.IntersectionCount == 0, &work)
		report.Valid = report.OrientationErrors == 0 && report.IntersectionCount == 0
	}
	if work.spent() {
		return Report{}, overBudget("the self-intersection test")
	}
	return report, nil
}

// crossings visits, in order, each pair of faces that meet where they should not.
func crossings(m *mesh.Mesh, work *budget, visit func(first, second int)) {
	s := newShell(m, gridFor(reach(m)))
	facets, index := s.index()
	numbers := func(t mesh.Triangle) [3]int32 {
		return [3]int32{int32(t.Vertices[0]), int32(t.Vertices[1]), int32(t.Vertices[2])}
	}
	var nearby []int32
	var met []int
	for i, t := range s.triangles {
		nearby = index.touching(index.boxes[i], nearby[:0])
		for _, j := range nearby {
			u := s.triangles[j]
			if u.Face <= t.Face || facets[i].facing == 0 || facets[j].facing == 0 {
				continue
			}
			if work.spend(pairCost) && meet(&facets[i], &facets[j], numbers(t), numbers(u)) {
				met = append(met, u.Face)
			}
		}
		if !work.spend(len(nearby)) {
			return
		}
		if i+1 == len(s.triangles) || s.triangles[i+1].Face != t.Face {
			slices.Sort(met)
			for _, face := range slices.Compact(met) {
				visit(t.Face, face)
			}
			met = met[:0]
		}
	}
}

// insideOut counts the components of a closed, oriented mesh that face inward with nothing round them. If they are
// known to be apart, it also counts those that face outward inside another.
func insideOut(m *mesh.Mesh, apart bool, work *budget) (count int) {
	b := newBulk(m, work)
	volumes := b.volumes()
	for c, first := range b.probes {
		if work.spent() {
			break
		}
		around := b.winding(b.triangles[first].centre(), c)
		if volumes[c] < 0 && around <= 0 || volumes[c] > 0 && around > 0 && apart {
			count++
		}
	}
	return count
}
