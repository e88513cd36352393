package shapes

import (
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/model/internal/args"
	"github.com/pitlane/pitlane/engine/model/internal/mesh"
)

// block builds a polyhedron from the signs of its vertices.
func block(size geom.Vec3, material uint32, signs [][3]float64, faces [][]int) *mesh.Mesh {
	m := mesh.New()
	for _, sign := range signs {
		m.AddVertex(vec(sign[0], sign[1], sign[2]).Mul(size).Scale(0.5))
	}
	for _, face := range faces {
		m.AddFace(material, mesh.Corners(face...)...)
	}
	return m
}

func cuboid(size geom.Vec3, material uint32) *mesh.Mesh {
	return block(size, material,
		[][3]float64{{-1, -1, -1}, {1, -1, -1}, {1, 1, -1}, {-1, 1, -1}, {-1, -1, 1}, {1, -1, 1}, {1, 1, 1}, {-1, 1, 1}},
		[][]int{{0, 3, 2, 1}, {4, 5, 6, 7}, {0, 1, 5, 4}, {3, 7, 6, 2}, {0, 4, 7, 3}, {1, 2, 6, 5}})
}

func withQuadUVs(m *mesh.Mesh, uvs [4]mesh.UV) *mesh.Mesh {
	for _, face := range m.Faces {
		for i, uv := range uvs {
			face.Corners[i].UV = uv
		}
	}
	return m
}

func cube(f *args.Fields) Build {
	size := f.Need("size").Size()
	return func() (*mesh.Mesh, error) {
		return checked(withQuadUVs(cuboid(size, 0), [4]mesh.UV{{0, 0}, {1, 0}, {1, 1}, {0, 1}}), "size")
	}
}

func plane(f *args.Fields) Build {
	var size [2]float64
	f.Need("size").Fill(size[:], args.Value.Positive)
	return func() (*mesh.Mesh, error) {
		m := block(vec(size[0], 0, size[1]), 0, [][3]float64{{-1, 0, -1}, {-1, 0, 1}, {1, 0, 1}, {1, 0, -1}}, [][]int{{0, 1, 2, 3}})
		return checked(withQuadUVs(m, [4]mesh.UV{{0, 0}, {0, 1}, {1, 1}, {1, 0}}), "size")
	}
}

func wedge(f *args.Fields) Build {
	size, material := f.Need("size").Size(), optionalMaterial(f)
	return func() (*mesh.Mesh, error) {
		m := block(size, material,
			[][3]float64{{-1, -1, -1}, {1, -1, -1}, {1, 1, -1}, {-1, 1, -1}, {-1, -1, 1}, {1, -1, 1}},
			[][]int{{1, 0, 3, 2}, {4, 5, 2, 3}, {0, 1, 5, 4}, {0, 4, 3}, {5, 1, 2}})
		for _, face := range m.Faces {
			m.Unfold(face)
		}
		return checked(m, "size")
	}
}

func polygonMesh(f *args.Fields) Build {
	positions := args.List(f.Need("positions"), 0, mesh.MaxVertices, args.Value.Vec3)
	corners := 0
	polygons := args.List(f.Need("polygons"), 0, mesh.MaxFaces, func(v args.Value) mesh.Face {
		face := readPolygon(v.Object(), len(positions))
		if corners += len(face.Corners); corners > mesh.MaxCorners {
			v.Fail(args.OverBudget, "takes the mesh over the limit of %d corners", mesh.MaxCorners)
		}
		return face
	})
	return func() (*mesh.Mesh, error) {
		m := mesh.New()
		for i, p := range positions {
			if !mesh.Exportable(p.X, p.Y, p.Z) {
				return nil, args.Errorf(args.Invalid, args.Index("positions", i), "is outside the range of a 32-bit float")
			}
			m.AddVertex(p)
		}
		for i, polygon := range polygons {
			if fault := m.FaceFault(polygon); fault != "" {
				return nil, args.Errorf(args.InvalidFace, args.Index("polygons", i), "the face %s", fault)
			}
			m.AddFace(polygon.Material, append([]mesh.Corner(nil), polygon.Corners...)...)
		}
		return m, nil
	}
}

func readPolygon(f *args.Fields, positions int) mesh.Face {
	indices := args.List(f.Need("vertices"), 0, mesh.MaxFaceCorners, func(v args.Value) int {
		index := int(v.Uint32())
		if index >= positions {
			v.Fail(args.UnknownElement, "there is no position %d: the %d positions are counted from 0", index, positions)
		}
		return index
	})
	face := mesh.Face{Material: optionalMaterial(f), Corners: mesh.Corners(indices...)}
	if uvs, given := f.Maybe("uvs"); given {
		mapped := false
		for i, uv := range args.List(uvs, len(indices), len(indices), args.Value.Vec2) {
			face.Corners[i].UV, mapped = uv, mapped || uv != mesh.UV{}
		}
		if !mapped {
			uvs.MarkDefault()
		}
	}
	return face
}
