package edits

import (
	"math"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/model/internal/args"
	"github.com/pitlane/pitlane/engine/model/internal/mesh"
)

func inset(f *args.Fields) Edit {
	distance := f.Need("distance").Positive()
	return func(m *mesh.Mesh, ids []mesh.ID) (Result, error) {
		index, err := oneFace(m, "face", ids)
		if err != nil {
			return Result{}, err
		}
		outer := m.Faces[index]
		n := len(outer.Corners)
		if err := m.Room("face", n, n, 4*n); err != nil {
			return Result{}, err
		}
		points, err := insetPoints(m, outer, distance)
		if err != nil {
			return Result{}, err
		}
		out, sample := m.Clone(), sampler(m, outer)
		inner := out.Faces[index].Corners
		for i, corner := range outer.Corners {
			inner[i] = sample(points[i])
			inner[i].ID, inner[i].Vertex = corner.ID, out.AddVertexLike(m.Vertices[corner.Vertex], points[i])
		}
		for i := range n {
			next := (i + 1) % n
			out.AddFace(outer.Material, outer.Corners[i], outer.Corners[next], inner[next], inner[i])
		}
		return finish(m, out, "distance", outer.ID)
	}
}

// insetPoints moves each edge of a face inward by a distance.
func insetPoints(m *mesh.Mesh, face mesh.Face, distance float64) ([]geom.Vec3, error) {
	n, normal := len(face.Corners), m.FaceNormal(face)
	edge := func(i int) geom.Vec3 { return m.Position(face, i+1).Sub(m.Position(face, i)) }
	const warp = 1e-6 // of the face's size: enough for coordinates typed to a few places
	allowed := warp * math.Sqrt(m.AreaVector(face).Len())
	points := make([]geom.Vec3, n)
	for i := range points {
		if math.Abs(m.Position(face, i).Sub(m.Position(face, 0)).Dot(normal)) > allowed {
			return nil, args.Errorf(args.Invalid, "face", "face %d must be planar", face.ID)
		}
		in, out := mesh.Unit(edge(i+n-1)), mesh.Unit(edge(i))
		if in.Cross(out).Dot(normal) <= parallel {
			return nil, args.Errorf(args.Invalid, "face", "face %d must be strictly convex", face.ID)
		}
		points[i] = m.Position(face, i).AddScaled(normal.Cross(in.Add(out)), distance/(1+in.Dot(out)))
	}
	for i, p := range points {
		if !(points[(i+1)%n].Sub(p).Dot(edge(i)) > parallel*edge(i).LenSq()) {
			return nil, args.Errorf(args.Invalid, "distance", "would collapse an edge of face %d", face.ID)
		}
	}
	return points, nil
}

// sampler returns the UV and normal that a convex face shows at a point inside it.
func sampler(m *mesh.Mesh, face mesh.Face) func(geom.Vec3) mesh.Corner {
	fan, normal := m.Triangulate(face, nil), m.FaceNormal(face)
	return func(p geom.Vec3) mesh.Corner {
		var best [3]int
		var weights [3]float64
		deepest := math.Inf(-1)
		for _, t := range fan {
			a, b, c := m.Position(face, t[0]).Sub(p), m.Position(face, t[1]).Sub(p), m.Position(face, t[2]).Sub(p)
			u, v, w := b.Cross(c).Dot(normal), c.Cross(a).Dot(normal), a.Cross(b).Dot(normal)
			if sum := u + v + w; min(u, v, w)/sum > deepest {
				best, weights, deepest = t, [3]float64{u / sum, v / sum, w / sum}, min(u, v, w)/sum
			}
			if deepest >= 0 {
				break
			}
		}
		return blend([]mesh.Corner{face.Corners[best[0]], face.Corners[best[1]], face.Corners[best[2]]}, weights[:]...)
	}
}
