package edits

import (
	"math"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/model/internal/args"
	"github.com/pitlane/pitlane/engine/model/internal/mesh"
)

func setUV(f *args.Fields) Edit {
	id, uv := f.Need("corner").ID(), f.Need("uv").Vec2()
	if !mesh.Exportable(uv[:]...) {
		f.Refuse("uv", "is outside the range of a 32-bit float")
	}
	return oneCorner(id, func(corner *mesh.Corner) { corner.UV = uv })
}

// mapping reads the scale and offset that follow every projection, which sets one face's UVs.
func mapping(f *args.Fields, project func(*mesh.Mesh, mesh.Face) error) Edit {
	scale, offset := f.Need("scale").Vec2(), f.Need("offset").Vec2()
	return eachFace(mesh.SkipRepeats, func(m *mesh.Mesh, face *mesh.Face) error {
		if err := project(m, *face); err != nil {
			return err
		}
		for i := range face.Corners {
			uv := &face.Corners[i].UV
			*uv = mesh.UV{float64(uv[0]*scale[0]) + offset[0], float64(uv[1]*scale[1]) + offset[1]}
			if !mesh.Exportable(uv[:]...) {
				return args.Errorf(args.Invalid, "scale", "with offset, takes a UV of face %d outside the range of a 32-bit float", face.ID)
			}
		}
		return nil
	})
}

func projectUV(f *args.Fields) Edit {
	axis := f.Need("axis").Axis()
	return mapping(f, func(m *mesh.Mesh, face mesh.Face) error {
		for i := range face.Corners {
			face.Corners[i].UV = mesh.Across(m.Position(face, i), axis)
		}
		return nil
	})
}

func uvBox(f *args.Fields) Edit {
	return mapping(f, func(m *mesh.Mesh, face mesh.Face) error {
		normal := m.FaceNormal(face)
		for i := range face.Corners {
			face.Corners[i].UV = mesh.BoxUV(m.Position(face, i), normal)
		}
		return nil
	})
}

func uvCylindrical(f *args.Fields) Edit {
	axis := f.Need("axis").Axis()
	return mapping(f, func(m *mesh.Mesh, face mesh.Face) error {
		least, most := 1.0, 0.0
		for i, corner := range face.Corners {
			p := m.Position(face, i)
			across := mesh.Across(p, axis)
			if max(math.Abs(across[0]), math.Abs(across[1])) < 1e-12 {
				return args.Errorf(args.Invalid, "axis", "vertex %d of face %d lies on the axis, where it has no angle",
					m.Vertices[corner.Vertex].ID, face.ID)
			}
			if across[1] == 0 {
				across[1] = 0 // negative zero is the same content, and must give the same angle
			}
			u := geom.Atan2(across[1], across[0])/(2*math.Pi) + 0.5
			face.Corners[i].UV, least, most = mesh.UV{u, mesh.Along(p, axis)}, min(least, u), max(most, u)
		}
		for i, corner := range face.Corners {
			if most-least > 0.5 && corner.UV[0] < 0.5 {
				face.Corners[i].UV[0]++
			}
		}
		return nil
	})
}
