package shapes

import (
	"slices"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/model/internal/args"
	"github.com/pitlane/pitlane/engine/model/internal/mesh"
)

func box(f *args.Fields) Build {
	size, radius := f.Need("size").Size(), f.Or("radius", "0").NonNegative()
	segments, material := f.Or("segments", "3").Int(1, 16), optionalMaterial(f)
	return func() (*mesh.Mesh, error) {
		m := cuboid(size, material)
		if rounding := min(radius, size.X/2, size.Y/2, size.Z/2); rounding > negligible*max(size.X, size.Y, size.Z) {
			m = roundedBox(size, rounding, segments, material)
		}
		for _, face := range m.Faces {
			normal := m.FaceNormal(face)
			for i := range face.Corners {
				face.Corners[i].UV = mesh.BoxUV(m.Position(face, i), normal)
			}
		}
		return checked(m, "size")
	}
}

// roundedBox pulls the eighths of a sphere apart. Points that coincide, at the poles and wherever the radius
// leaves no flat side, become one vertex.
func roundedBox(size geom.Vec3, radius float64, segments int, material uint32) *mesh.Mesh {
	spare := func(extent float64) float64 {
		if flat := float64(extent/2) - radius; flat > negligible*extent {
			return flat
		}
		return 0
	}
	core := vec(spare(size.X), spare(size.Y), spare(size.Z))
	m, known := mesh.New(), map[geom.Vec3]int{}
	var rings [][]mesh.Corner
	for half, y := range []float64{-1, 1} {
		for row := range segments + 1 {
			out, down := turn(float64(half*segments+row), 4*segments)
			var ring []mesh.Corner
			for quarter, sign := range []geom.Vec3{vec(1, y, 1), vec(1, y, -1), vec(-1, y, -1), vec(-1, y, 1)} {
				for step := range segments + 1 {
					sin, cos := turn(float64(quarter*segments+step), 4*segments)
					normal := vec(sin, 0, cos).Scale(out).Sub(vec(0, down, 0))
					p := core.Mul(sign).AddScaled(normal, radius)
					if _, found := known[p]; !found {
						known[p] = m.AddVertex(p)
					}
					ring = append(ring, mesh.Corner{Vertex: known[p], Normal: normal})
				}
			}
			rings = append(rings, ring)
		}
	}
	add := func(corners ...mesh.Corner) {
		corners = slices.CompactFunc(corners, func(a, b mesh.Corner) bool { return a.Vertex == b.Vertex })
		if last := len(corners) - 1; corners[0].Vertex == corners[last].Vertex {
			corners = corners[:last]
		}
		if len(corners) >= 3 {
			m.AddFace(material, corners...)
		}
	}
	for r, upper := range rings[1:] {
		for j, n := 0, len(upper); j < n; j++ {
			add(rings[r][j], rings[r][(j+1)%n], upper[(j+1)%n], upper[j])
		}
	}
	slices.Reverse(rings[0])
	add(rings[0]...)
	add(rings[len(rings)-1]...)
	return m
}
