package edits

import (
	"math"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/model/internal/args"
	"github.com/pitlane/pitlane/engine/model/internal/mesh"
)

// eachFace makes an edit that changes the listed faces one at a time, and moves no vertex.
func eachFace(repeats mesh.Repeats, change func(m *mesh.Mesh, face *mesh.Face) error) Edit {
	return func(m *mesh.Mesh, ids []mesh.ID) (Result, error) {
		faces, err := m.FindFaces("faces", ids, repeats)
		if err != nil || len(faces) == 0 {
			return Result{Mesh: m}, err
		}
		out := m.Clone()
		for _, f := range faces {
			if err := change(out, &out.Faces[f]); err != nil {
				return Result{}, err
			}
		}
		return Result{Mesh: out, Faces: faceIDs(m, faces)}, nil
	}
}

func flipFaces(*args.Fields) Edit {
	return eachFace(mesh.RefuseRepeats, func(m *mesh.Mesh, face *mesh.Face) error {
		face.Reverse()
		if fault := m.FaceFault(*face); fault != "" { // rounding can tip a face that was barely valid
			return args.Errorf(args.InvalidFace, "faces", "face %d %s", face.ID, fault)
		}
		return nil
	})
}

func assignMaterial(f *args.Fields) Edit {
	material := f.Need("material").Uint32()
	return eachFace(mesh.SkipRepeats, func(_ *mesh.Mesh, face *mesh.Face) error {
		face.Material = material
		return nil
	})
}

func deleteFaces(*args.Fields) Edit {
	return func(m *mesh.Mesh, ids []mesh.ID) (Result, error) {
		faces, err := m.FindFaces("faces", ids, mesh.RefuseRepeats)
		if err != nil {
			return Result{}, err
		}
		_, rest := m.Split(faces)
		return Result{Mesh: rest}, nil
	}
}

// oneCorner makes an edit that changes the corner with the given id.
func oneCorner(id mesh.ID, change func(*mesh.Corner)) Edit {
	return func(m *mesh.Mesh, _ []mesh.ID) (Result, error) {
		for f, face := range m.Faces {
			for i, corner := range face.Corners {
				if corner.ID == id {
					out := m.Clone()
					change(&out.Faces[f].Corners[i])
					return Result{out, []mesh.ID{m.Vertices[corner.Vertex].ID}, []mesh.ID{face.ID}}, nil
				}
			}
		}
		return Result{}, args.Errorf(args.UnknownElement, "corner", "the object has no corner %d", id)
	}
}

func cornerNormal(f *args.Fields) Edit {
	id := f.Need("corner").ID()
	var normal geom.Vec3
	if v := f.Need("normal"); !v.Null() {
		if normal = mesh.Unit(v.Vec3()); normal == (geom.Vec3{}) {
			v.Fail(args.Invalid, "must not be zero; null removes a stored normal")
		}
	}
	return oneCorner(id, func(corner *mesh.Corner) { corner.Normal = normal })
}

func normals(f *args.Fields) Edit {
	smooth, angle := f.Need("smooth").Bool(), f.Need("angle").Range(0, math.Pi)
	return func(m *mesh.Mesh, _ []mesh.ID) (Result, error) {
		result := Result{Mesh: m.Clone(), Faces: make([]mesh.ID, len(m.Faces))}
		flat := make([]geom.Vec3, len(m.Faces))
		for f, face := range m.Faces {
			flat[f], result.Faces[f] = m.FaceNormal(face), face.ID
		}
		const rounding = 1e-12 // so that an angle of π/2 takes in a cube's edges
		least := geom.Cos(angle) - rounding
		fans := m.Fans(m.Links(), func(e mesh.Edge) bool { return smooth && flat[e.Uses[0].Face].Dot(flat[e.Uses[1].Face]) >= least })
		sums := make([]geom.Vec3, m.CornerCount())
		for f := range fans {
			for _, fan := range fans[f] {
				sums[fan] = sums[fan].Add(flat[f])
			}
		}
		for f, face := range result.Mesh.Faces {
			for i, fan := range fans[f] {
				if face.Corners[i].Normal = flat[f]; sums[fan].Len() > parallel {
					face.Corners[i].Normal = mesh.Unit(sums[fan])
				}
			}
		}
		return result, nil
	}
}
