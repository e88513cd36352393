package edits

import (
	"math"
	"slices"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/model/internal/args"
	"github.com/pitlane/pitlane/engine/model/internal/mesh"
)

func weld(f *args.Fields) Edit {
	distance := f.Need("distance").NonNegative()
	return func(m *mesh.Mesh, ids []mesh.ID) (Result, error) {
		chosen, err := m.FindVertices("vertices", ids, mesh.RefuseRepeats)
		if err != nil {
			return Result{}, err
		}
		into, merged := mergeTargets(m, chosen, distance), make([]bool, len(m.Vertices))
		keep := make([]bool, len(m.Vertices))
		for i, target := range into {
			keep[i], merged[i] = target == i, target != i
		}
		out := m.Clone()
		faces := out.Faces[:0]
		for _, face := range out.Faces {
			if countMarked(face, merged) > 0 {
				clearNormals(face)
				face.Corners = redirect(face.Corners, into)
				if len(face.Corners) < 3 || out.Collapsed(face) {
					continue
				}
			}
			faces = append(faces, face)
		}
		out.Faces = faces
		out.KeepVertices(keep)
		if err := out.Check("distance"); err != nil {
			return Result{}, err
		}
		return Result{Mesh: out, Vertices: vertexIDs(m, slices.DeleteFunc(chosen, func(i int) bool { return merged[i] }))}, nil
	}
}

// redirect moves corners to their merged vertices, and drops the edges and spikes that have closed up.
func redirect(corners []mesh.Corner, into []int) []mesh.Corner {
	kept := corners[:0]
	for _, corner := range corners {
		corner.Vertex = into[corner.Vertex]
		switch n := len(kept); {
		case n >= 1 && kept[n-1].Vertex == corner.Vertex:
		case n >= 2 && kept[n-2].Vertex == corner.Vertex:
			kept = kept[:n-1]
		default:
			kept = append(kept, corner)
		}
	}
	for n := len(kept); n >= 3; n = len(kept) {
		switch {
		case kept[n-1].Vertex == kept[0].Vertex, kept[n-2].Vertex == kept[0].Vertex:
			kept = kept[:n-1]
		case kept[n-1].Vertex == kept[1].Vertex:
			kept = kept[1:]
		default:
			return kept
		}
	}
	return kept
}

// mergeTargets returns, for each vertex, the lowest kept vertex in range, which may be itself.
// Kept vertices are over the distance apart, so a cell of the grid holds only a few.
func mergeTargets(m *mesh.Mesh, chosen []int, distance float64) []int {
	size := geom.Clamp(2*distance, 1e-200, math.MaxFloat64)
	cell := func(x float64) float64 { return math.Floor(x / size) }
	near := func(x float64, room *[3]float64) []float64 {
		*room = [3]float64{cell(x - distance), cell(x), cell(x + distance)}
		return slices.Compact(room[:])
	}
	into, grid := []int(mesh.NewGroups(len(m.Vertices))), map[[3]float64][]int{}
	var xs, ys, zs [3]float64
	for _, i := range chosen {
		p := m.Vertices[i].Position
		for _, x := range near(p.X, &xs) {
			for _, y := range near(p.Y, &ys) {
				for _, z := range near(p.Z, &zs) {
					for _, kept := range grid[[3]float64{x, y, z}] {
						if m.Vertices[kept].Position.Sub(p).Len() <= distance {
							into[i] = min(into[i], kept)
						}
					}
				}
			}
		}
		if into[i] == i {
			home := [3]float64{cell(p.X), cell(p.Y), cell(p.Z)}
			grid[home] = append(grid[home], i)
		}
	}
	return into
}
