package survey

import (
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/model/internal/mesh"
	"github.com/pitlane/pitlane/engine/model/internal/solid"
	"github.com/pitlane/pitlane/engine/model/internal/state"
)

// Triangles counts the triangles that the model compiles to, instances included.
func Triangles(s *state.State) (count int) {
	for _, o := range s.Objects.Sorted() {
		shown := s.Shown(o)
		count += shown.Corners - 2*len(shown.Mesh.Faces)
	}
	return count
}

func writeOverview(w state.Writer, s *state.State, r Request) {
	var bounds geom.Box
	var found bool
	var vertices, faces, corners int
	for _, o := range s.Objects.Sorted() {
		vertices, faces, corners = vertices+len(o.Mesh.Vertices), faces+len(o.Mesh.Faces), corners+o.Corners
		if box, has := s.Shown(o).Mesh.BoundsUnder(s.World(o)); has && found {
			bounds = bounds.Union(box)
		} else if has {
			bounds, found = box, true
		}
	}
	writeBounds(w, bounds, found)
	w.Key("counts").Object(func() {
		w.Key("objects").Int(s.Objects.Len())
		w.Key("materials").Int(s.Materials.Len())
		w.Key("vertices").Int(vertices)
		w.Key("faces").Int(faces)
		w.Key("corners").Int(corners)
		w.Key("triangles").Int(Triangles(s))
		w.Key("vehicle_wheels").Int(s.Wheels.Len())
		w.Key("lights").Int(s.Lights.Len())
		w.Key("sockets").Int(s.Sockets.Len())
		w.Key("joints").Int(len(s.Joints()))
	})
	w.Key("history").Object(func() {
		w.Key("cursor").Int(r.Cursor)
		w.Key("total").Int(r.Total)
	})
	w.Key("inventories").Object(func() {
		for _, domain := range domains {
			if _, ofMesh := meshDomains[domain]; !ofMesh && domain != "overview" && domain != "solid" {
				w.Key(domain).Int(sceneRows(s, domain, nil).total)
			}
		}
	})
	w.Key("inspection_domains").Texts(domains)
	for _, domain := range []string{"objects", "materials"} {
		const sample = 4
		all := sceneRows(s, domain, nil)
		w.Key(domain).Array(func() {
			for i := range min(sample, all.total) {
				w.Raw(all.at(i))
			}
		})
	}
}

func writeBounds(w state.Writer, box geom.Box, found bool) {
	if !found {
		w.Key("bounds").Raw("null")
		w.Key("dimensions").Raw("null")
		return
	}
	w.Key("bounds").Array(func() {
		w.Vec3(box.Min)
		w.Vec3(box.Max)
	})
	w.Key("dimensions").Vec3(box.Size())
}

func writeCounts(w state.Writer, g *state.Geometry) {
	w.Key("vertices").Int(len(g.Mesh.Vertices))
	w.Key("faces").Int(len(g.Mesh.Faces))
	w.Key("corners").Int(g.Corners)
}

func writeObjectOverview(w state.Writer, g *state.Geometry) {
	writeCounts(w, g)
	box, found := g.Mesh.Bounds()
	writeBounds(w, box, found)
	t := g.Mesh.Topology()
	w.Key("validation").Object(func() {
		w.Key("valid_surface").Bool(t.Manifold && t.Oriented)
		w.Key("closed").Bool(t.Closed)
		w.Key("closed_manifold").Bool(t.ClosedManifold())
		w.Key("manifold").Bool(t.Manifold)
		w.Key("oriented").Bool(t.Oriented)
		w.Key("boundary_edges").Int(t.BoundaryEdges)
		w.Key("loose_vertices").Int(t.LooseVertices)
		w.Key("issues").Array(func() {
			for _, fault := range topologyFaults(t) {
				w.Text(fault.message)
			}
		})
	})
}

func writeSolid(w state.Writer, m *mesh.Mesh) error {
	report, err := solid.Inspect(m)
	if err != nil {
		return err
	}
	w.Key("is_valid_solid").Bool(report.Valid)
	w.Key("components").Int(report.Components)
	w.Key("orientation_errors").Int(report.OrientationErrors)
	w.Key("intersection_count").Int(report.IntersectionCount)
	w.Key("intersections").Array(func() {
		for _, pair := range report.Intersections {
			w.IDs(pair[:])
		}
	})
	if w.Key("volume"); m.Topology().Closed {
		w.Float(m.Volume())
	} else {
		w.Raw("null")
	}
	return nil
}
