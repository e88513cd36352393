package edits

import (
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/model/internal/args"
	"github.com/pitlane/pitlane/engine/model/internal/mesh"
)

func readMatrix(f *args.Fields) mesh.Matrix {
	rows := args.List(f.Need("matrix"), 4, 4, func(v args.Value) (row [4]float64) {
		v.Fill(row[:], args.Value.Float)
		return row
	})
	if rows == nil {
		return mesh.Identity()
	}
	if rows[3] != [4]float64{0, 0, 0, 1} {
		f.Refuse("matrix[3]", "must be exactly [0, 0, 0, 1]; the translation goes in the last column")
	}
	return mesh.Matrix(rows[:3])
}

func transform(f *args.Fields) Edit {
	matrix := readMatrix(f)
	return func(m *mesh.Mesh, ids []mesh.ID) (Result, error) {
		chosen, err := m.FindVertices("vertices", ids, mesh.RefuseRepeats)
		if err != nil || len(chosen) == 0 {
			return Result{Mesh: m}, err
		}
		out, moved := m.Clone(), mesh.Marks(len(m.Vertices), chosen)
		for _, i := range chosen {
			out.Vertices[i].Position = matrix.Point(m.Vertices[i].Position)
		}
		changed := mesh.Mesh{Vertices: out.Vertices} // the other faces are as valid as they were
		for _, face := range out.Faces {
			switch countMarked(face, moved) {
			case 0:
				continue
			case len(face.Corners):
				face.Follow(matrix, len(chosen) == len(m.Vertices))
			default:
				clearNormals(face)
			}
			changed.Faces = append(changed.Faces, face)
		}
		if err := changed.Check("matrix"); err != nil {
			return Result{}, err
		}
		return Result{Mesh: out, Vertices: vertexIDs(m, chosen)}, nil
	}
}

// countMarked counts a face's corners whose vertices are marked.
func countMarked(face mesh.Face, marks []bool) (count int) {
	for _, corner := range face.Corners {
		if marks[corner.Vertex] {
			count++
		}
	}
	return count
}

func clearNormals(face mesh.Face) {
	for i := range face.Corners {
		face.Corners[i].Normal = geom.Vec3{}
	}
}

// addCopies adds a copy of the whole mesh for each matrix. A mesh too large for that is blamed on the given field.
func addCopies(m *mesh.Mesh, field string, matrices ...mesh.Matrix) (Result, error) {
	n := len(matrices)
	if err := m.Room(field, n*len(m.Vertices), n*len(m.Faces), n*m.CornerCount()); err != nil {
		return Result{}, err
	}
	out := m.Clone()
	for _, matrix := range matrices {
		out.Append(m, matrix)
	}
	return finish(m, out, "offset")
}

func mirror(f *args.Fields) Edit {
	axis, offset := f.Need("axis").Axis(), f.Need("offset").Float()
	reflection := mesh.Identity()
	reflection[axis][axis], reflection[axis][3] = -1, 2*offset
	return func(m *mesh.Mesh, _ []mesh.ID) (Result, error) { return addCopies(m, "object", reflection) }
}

func array(f *args.Fields) Edit {
	count, offset := f.Need("count").Int(1, 128), f.Need("offset").Vec3()
	return func(m *mesh.Mesh, _ []mesh.ID) (Result, error) {
		steps := make([]mesh.Matrix, count-1)
		for i := range steps {
			steps[i] = mesh.Translation(offset.Scale(float64(i + 1)))
		}
		return addCopies(m, "count", steps...)
	}
}
