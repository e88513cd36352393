package solid

import (
	"math"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/model/internal/mesh"
)

// grownError is the volume that growing a solid of a few metres may add.
const grownError = 1e-3

// dice draws evenly, where rapid favours small values and would leave most solids alike.
func dice(t *rapid.T) *rand.Rand { return rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)) }

func anywhere(r *rand.Rand) geom.Vec3 { return xyz(r.Float64()*2-1, r.Float64()*2-1, r.Float64()*2-1) }

func randomSolid(r *rand.Rand) *mesh.Mesh {
	centre, size := anywhere(r).Scale(0.5), 0.3+r.Float64()
	shapes := [...]*mesh.Mesh{
		box(centre.X, centre.Y, centre.Z, centre.X+size, centre.Y+1, centre.Z+0.5),
		drum(centre, size, 1, 3+r.IntN(12)), ball(centre, size, 6+r.IntN(4)),
		loft(circle(centre, size, 5), circle(centre.Add(xyz(1, 0.2, 0)), 0.4, 5)),
	}
	shape := shapes[r.IntN(len(shapes))]
	for i := range shape.Vertices { // bend every quad
		shape.Vertices[i].Position = shape.Vertices[i].Position.AddScaled(anywhere(r), 0.01)
	}
	return turned(shape, anywhere(r).Scale(3))
}

const latticeSize = 4

func latticeBox(r *rand.Rand) (from, to [3]float64) {
	for k := range 3 {
		low := r.IntN(latticeSize)
		from[k], to[k] = float64(low), float64(low+1+r.IntN(latticeSize-low))
	}
	return from, to
}

// latticeSolid has so few places for its vertices that faces, edges and vertices coincide all the time.
func latticeSolid(r *rand.Rand) *mesh.Mesh {
	at := func() geom.Vec3 { return xyz(float64(r.IntN(4)), float64(r.IntN(4)), float64(r.IntN(4))) }
	switch r.IntN(3) {
	case 0:
		from, to := latticeBox(r)
		return box(from[0], from[1], from[2], to[0], to[1], to[2])
	case 1:
		return drum(at(), float64(1+r.IntN(2)), 2, 4<<r.IntN(2))
	}
	for {
		m := mesh.New()
		for range 4 {
			m.AddVertex(at())
		}
		for _, f := range [][3]int{{0, 2, 1}, {0, 1, 3}, {1, 2, 3}, {2, 0, 3}} {
			m.AddFace(0, mesh.Corner{Vertex: f[0]}, mesh.Corner{Vertex: f[1]}, mesh.Corner{Vertex: f[2]})
		}
		if m.Volume() > 0 {
			return m
		}
	}
}

// inside sums solid angles, which shares nothing with the code under test.
func inside(m *mesh.Mesh, p geom.Vec3) bool {
	sum := 0.0
	for _, t := range m.Triangles() {
		to := func(k int) geom.Vec3 { return m.Vertices[t.Vertices[k]].Position.Sub(p).Normalize() }
		a, b, c := to(0), to(1), to(2)
		sum += 2 * math.Atan2(a.Dot(b.Cross(c)), 1+a.Dot(b)+b.Dot(c)+c.Dot(a))
	}
	return sum > 2*math.Pi
}

// allModes checks the three booleans against each other and against sample points, and returns them by mode.
func allModes(t failer, r *rand.Rand, a, b *mesh.Mesh, tolerance float64) (results [3]*mesh.Mesh) {
	for mode := range results {
		results[mode] = solidOf(t, a, b, Mode(mode))
	}
	both := results[Intersection].Volume()
	wantNear(t, "the union", results[Union].Volume(), a.Volume()+b.Volume()-both, tolerance)
	wantNear(t, "the difference", results[Difference].Volume(), a.Volume()-both, tolerance)
	bounds, _ := b.Bounds()
	for range 8 {
		p := bounds.Center().Add(anywhere(r).Mul(bounds.Size().Scale(0.5)))
		inA, inB := inside(a, p), inside(b, p)
		for mode, want := range [3]bool{Union: inA || inB, Difference: inA && !inB, Intersection: inA && inB} {
			if inside(results[mode], p) != want {
				t.Fatalf("mode %d: %v inside is %v", mode, p, !want)
			}
		}
	}
	return results
}

func chain(t failer, r *rand.Rand, steps int, tolerance float64, next func() *mesh.Mesh) {
	a := next()
	for range steps {
		if result := allModes(t, r, a, next(), tolerance)[r.IntN(3)]; len(result.Faces) > 0 {
			a = result
		}
	}
}

func TestRandomSolids(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := dice(t)
		chain(t, r, 2, 1e-7, func() *mesh.Mesh { return randomSolid(r) })
	})
}

func TestLatticeSolids(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := dice(t)
		chain(t, r, 4, grownError, func() *mesh.Mesh { return latticeSolid(r) })
	})
}

// Turning the lattice leaves every coincidence true only to within rounding.
func TestTurnedLatticeSolids(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := dice(t)
		euler := anywhere(r).Scale(3)
		chain(t, r, 4, grownError, func() *mesh.Mesh { return turned(latticeSolid(r), euler) })
	})
}

// These chains leave slivers that no flip mends, or surfaces a rounding error apart.
func TestHardChains(t *testing.T) {
	for _, seed := range []uint64{61, 792} {
		r := rand.New(rand.NewPCG(seed, 0))
		chain(t, r, 6, grownError, func() *mesh.Mesh { return latticeSolid(r) })
	}
	for _, seed := range []uint64{238, 1515, 1706} {
		r := rand.New(rand.NewPCG(seed, 0))
		euler := anywhere(r).Scale(3)
		chain(t, r, 6, grownError, func() *mesh.Mesh { return turned(latticeSolid(r), euler) })
	}
}

func TestACutterUsedTwice(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := dice(t)
		a, b := randomSolid(r), randomSolid(r)
		if cut := solidOf(t, a, b, Difference); len(cut.Faces) > 0 {
			if both := allModes(t, r, cut, b, grownError)[Intersection]; len(both.Faces) > 0 {
				t.Fatalf("a film of %g m³ is left inside the cutter", both.Volume())
			}
		}
	})
}

func TestBoxesAgainstVoxels(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := dice(t)
		const step = 0.1 // not a binary fraction
		var voxels [latticeSize * latticeSize * latticeSize]bool
		m := mesh.New()
		for range 6 {
			from, to := latticeBox(r)
			b := box(from[0]*step, from[1]*step, from[2]*step, to[0]*step, to[1]*step, to[2]*step)
			mode := []Mode{Union, Union, Difference, Difference, Intersection}[r.IntN(5)]
			if len(m.Faces) == 0 {
				m, mode = b, Union
			} else {
				m = solidOf(t, m, b, mode)
			}
			count := 0.0
			for i, was := range voxels {
				in := true
				for k, c := range [3]int{i % latticeSize, i / latticeSize % latticeSize, i / latticeSize / latticeSize} {
					in = in && from[k] <= float64(c) && float64(c) < to[k]
				}
				if voxels[i] = [3]bool{Union: was || in, Difference: was && !in, Intersection: was && in}[mode]; voxels[i] {
					count++
				}
			}
			wantNear(t, "the volume in voxels", m.Volume()/(step*step*step), count, 1e-3)
		}
	})
}
