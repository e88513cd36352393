package survey

import (
	"fmt"
	"strconv"

	"github.com/pitlane/pitlane/engine/model/internal/mesh"
	"github.com/pitlane/pitlane/engine/model/internal/solid"
	"github.com/pitlane/pitlane/engine/model/internal/state"
)

// fault is something wrong with a mesh. Its message follows the object's name.
type fault struct{ code, message string }

func counted(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return strconv.Itoa(n) + " " + many
}

func topologyFaults(t mesh.Topology) (faults []fault) {
	if t.BoundaryEdges > 0 {
		faults = append(faults, fault{"open_mesh", "is open: it has " + counted(t.BoundaryEdges, "edge", "edges") + " with only one face"})
	}
	if !t.Manifold {
		faults = append(faults, fault{"non_manifold", fmt.Sprintf("is not a manifold: it has %s with over two faces, and %s where separate sheets meet",
			counted(t.NonManifoldEdges, "edge", "edges"), counted(t.NonManifoldVertices, "vertex", "vertices"))})
	}
	if t.MisorientedEdges > 0 {
		faults = append(faults, fault{"mixed_winding", "has faces that disagree on which side is the front, along " +
			counted(t.MisorientedEdges, "edge", "edges") + "; turn the wrong ones with flip_faces"})
	}
	return faults
}

func solidFaults(m *mesh.Mesh, t mesh.Topology) (faults []fault) {
	report, err := solid.Inspect(m)
	if err != nil {
		return []fault{{"unchecked", "was not checked as a solid: " + err.Error()}}
	}
	switch wrong := report.OrientationErrors; {
	case wrong == 0 || t.MisorientedEdges > 0:
	case wrong == report.Components:
		faults = append(faults, fault{"inside_out", "is inside out; turn all its faces with flip_faces"})
	default:
		faults = append(faults, fault{"inside_out", fmt.Sprintf("is inside out in %d of its %d parts; turn their faces with flip_faces", wrong, report.Components)})
	}
	if t.Closed && report.IntersectionCount > 0 {
		first := report.Intersections[0]
		faults = append(faults, fault{"self_intersection", fmt.Sprintf("cuts itself at %s, such as %d and %d",
			counted(report.IntersectionCount, "pair of faces", "pairs of faces"), first[0], first[1])})
	}
	return faults
}

// Meshes checks each object alone. A mesh that instances show is reported once, under its source.
func Meshes(s *state.State) (closed, open int, warnings []state.Problem) {
	isClosed := map[*state.Geometry]bool{}
	objects := s.Objects.Sorted()
	for _, o := range objects {
		if o.LinkedTo != "" || len(o.Mesh.Faces) == 0 {
			continue
		}
		t := o.Mesh.Topology()
		isClosed[o.Geometry] = t.Closed
		for _, f := range append(topologyFaults(t), solidFaults(o.Mesh, t)...) {
			warnings = append(warnings, state.Problem{Code: f.code, Object: o.Name, Message: fmt.Sprintf("%q %s", o.Name, f.message)})
		}
	}
	for _, o := range objects {
		if shut, hasFaces := isClosed[s.Shown(o)]; shut {
			closed++
		} else if hasFaces {
			open++
		}
	}
	return closed, open, warnings
}
