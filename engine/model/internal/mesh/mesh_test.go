package mesh

import (
	"flag"
	"math"
	"os"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/pitlane/pitlane/engine/geom"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line can still choose another
	_ = flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
}

func build(points [][3]float64, faces ...[]int) *Mesh {
	m := New()
	for _, p := range points {
		m.AddVertex(geom.Vec3{X: p[0], Y: p[1], Z: p[2]})
	}
	for _, face := range faces {
		m.AddFace(0, Corners(face...)...)
	}
	return m
}

func polygon(points ...[3]float64) *Mesh { return build(points, NewGroups(len(points))) }

func tetrahedron() *Mesh {
	return build([][3]float64{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, []int{0, 2, 1}, []int{0, 1, 3}, []int{0, 3, 2}, []int{1, 2, 3})
}

func TestFaceFaults(t *testing.T) {
	square := [][3]float64{{0, 0}, {1, 0}, {1, 1}, {0, 1}}
	for _, c := range []struct {
		mesh *Mesh
		want string
	}{
		{build(square, []int{0, 1}), "has fewer than 3 corners"},
		{build(square, []int{0, 1, 2, 1}), "uses a vertex twice"},
		{build([][3]float64{{0, 0}, {1, 0}, {1, 0}, {0, 1}}, []int{0, 1, 2, 3}), "has an edge of zero length"},
		{build([][3]float64{{0, 0}, {0.1, 0.3}, {0.3, 0.9}}, []int{0, 1, 2}), "has no area"},
		{build([][3]float64{{0, 0}, {3, 1}, {3, 0}, {0, 2}}, []int{0, 1, 2, 3}), "crosses itself"},
		{build([][3]float64{{0, 0}, {4, 0}, {4, 2}, {2, 0}, {0, 2}}, []int{0, 1, 2, 3, 4}), "crosses itself"},
		{build([][3]float64{{0, 3}, {3, 1}, {2, -2}, {-2, -2}, {-3, 1}}, []int{0, 2, 4, 1, 3}), "crosses itself"},
		{build([][3]float64{{0, 0}, {1, 0}, {1, 1, 0.5}, {0, 1}}, []int{0, 1, 2, 3}), ""},
		{build([][3]float64{{0, 0}, {1e-9, 0}, {0, 1e-9}}, []int{0, 1, 2}), ""},
	} {
		if got := c.mesh.FaceFault(c.mesh.Faces[0]); got != c.want {
			t.Errorf("%v: got %q, want %q", c.mesh.Vertices, got, c.want)
		}
	}
}

// wantTiling checks that a planar face's triangles all face its way and add up to it.
func wantTiling(t rapid.TB, m *Mesh) {
	t.Helper()
	if err := m.Check(""); err != nil {
		t.Fatal(err)
	}
	face, triangles, total := m.Faces[0], m.Triangles(), 0.0
	normal, area := m.FaceNormal(face), m.AreaVector(face).Len()
	for _, triangle := range triangles {
		part := m.AreaVector(Face{Corners: Corners(triangle.Vertices[:]...)}).Dot(normal)
		if total += part; part <= 1e-13*area {
			t.Fatalf("triangle %v has area %g", triangle.Vertices, part)
		}
	}
	if len(triangles) != len(face.Corners)-2 || math.Abs(total-area) > 1e-9*area {
		t.Fatalf("%d triangles of area %g for %d corners of area %g", len(triangles), total, len(face.Corners), area)
	}
}

func anyPose(t *rapid.T) Matrix {
	part := func() float64 { return float64(rapid.IntRange(-30, 30).Draw(t, "part")) / 10 }
	stretch := rapid.SampledFrom([]float64{1, -1, 0.5, 3})
	return FromTRS(geom.Transform{
		Position: geom.Vec3{X: part(), Y: part(), Z: part()},
		Rotation: geom.FromEuler(geom.Vec3{X: part(), Y: part(), Z: part()}),
		Scale:    geom.Vec3{X: stretch.Draw(t, "x"), Y: stretch.Draw(t, "y"), Z: 1},
	})
}

func TestTrianglesTileConcaveFacesWithStraightRuns(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		// A skyline on a grid is full of points that lie on one line, and on the diagonals of others.
		heights := rapid.SliceOfN(rapid.IntRange(1, 4), 2, 24).Draw(t, "heights")
		var points [][3]float64
		for x := range heights {
			points = append(points, [3]float64{float64(x), 0})
		}
		for x, height := range slices.Backward(heights) {
			points = append(points, [3]float64{float64(x), float64(height)})
		}
		wantTiling(t, polygon(points...).Transformed(anyPose(t)))
	})
}

// hardFaces returns concave faces of n corners that make a simple ear clipper cubic.
func hardFaces(n int) map[string]*Mesh {
	star, spiral, comb := make([][3]float64, n), make([][3]float64, n), make([][3]float64, n)
	for i := range n {
		sin, cos := geom.SinCos(2 * math.Pi * float64(i) / float64(n))
		star[i] = [3]float64{cos * float64(1+i%2*9), sin * float64(1+i%2*9)}
		angle, outer := float64(min(i, n-1-i))/10, float64(1-2*i/n)
		sin, cos = geom.SinCos(angle)
		spiral[i] = [3]float64{cos * (5 + angle + outer), sin * (5 + angle + outer)}
		comb[i] = [3]float64{float64(1 + i%2*100), float64(i)}
	}
	comb[0][0], comb[n-1][0] = 0, 0
	return map[string]*Mesh{"star": polygon(star...), "spiral": polygon(spiral...), "comb": polygon(comb...)}
}

func TestTheLargestConcaveFacesAreTiled(t *testing.T) {
	for name, m := range hardFaces(MaxFaceCorners) {
		t.Run(name, func(t *testing.T) { wantTiling(t, m) })
	}
}

// BenchmarkLargeConcaveFace shows quadratic growth: four times the corners take about 16 times as long.
func BenchmarkLargeConcaveFace(b *testing.B) {
	for size, n := range map[string]int{"1024": 1024, "4096": 4096} {
		for name, m := range hardFaces(n) {
			b.Run(name+size, func(b *testing.B) {
				for b.Loop() {
					m.FaceFault(m.Faces[0])
					m.Triangles()
				}
			})
		}
	}
}

func TestABentQuadFoldsTheSameWayWhenFlipped(t *testing.T) {
	m := build([][3]float64{{0, 0}, {1, 0}, {1, 1, 0.5}, {0, 1}}, []int{0, 1, 2, 3})
	m.Faces[0].Reverse()
	for _, triangle := range m.Triangles() {
		if !slices.Contains(triangle.Vertices[:], 0) || !slices.Contains(triangle.Vertices[:], 2) {
			t.Errorf("%v does not use the diagonal from 0 to 2", triangle.Vertices)
		}
	}
}

func TestRoundingDoesNotChooseTheDominantAxis(t *testing.T) {
	if axis := DominantAxis(geom.Vec3{X: 0.1, Y: 1, Z: -math.Nextafter(1, 2)}); axis != 1 {
		t.Errorf("chose axis %d", axis)
	}
}

func TestTopology(t *testing.T) {
	flipped, twice := tetrahedron(), tetrahedron()
	flipped.Faces[0].Reverse()
	twice.Append(tetrahedron(), Translation(geom.Vec3{X: 5}))
	points := [][3]float64{{0, 0}, {1, 0}, {0, 1}, {0, -1}, {-1, 0, 1}}
	for name, c := range map[string]struct {
		mesh *Mesh
		want Topology
	}{
		"empty":   {New(), Topology{Manifold: true, Oriented: true}},
		"solids":  {twice, Topology{Closed: true, Manifold: true, Oriented: true, Components: 2}},
		"flipped": {flipped, Topology{Closed: true, Manifold: true, MisorientedEdges: 3, Components: 1}},
		"sheet":   {build(points, []int{0, 1, 2}), Topology{Manifold: true, Oriented: true, BoundaryEdges: 3, LooseVertices: 2, Components: 1}},
		"bow tie": {build(points, []int{0, 1, 2}, []int{0, 3, 4}), Topology{Oriented: true, BoundaryEdges: 6, NonManifoldVertices: 1, Components: 2}},
		"fin": {
			build(points, []int{0, 1, 2}, []int{1, 0, 3}, []int{0, 1, 4}),
			Topology{Oriented: true, BoundaryEdges: 6, NonManifoldEdges: 1, NonManifoldVertices: 2, Components: 1},
		},
	} {
		if got := c.mesh.Topology(); got != c.want {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}

func TestATransformKeepsASolidOutwardAndItsNormalsTrue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m, matrix := tetrahedron(), anyPose(t).Mul(anyPose(t))
		m.Faces[3].Corners[1].Normal = m.FaceNormal(m.Faces[3])
		moved := m.Transformed(matrix)
		if want := math.Abs(matrix.Determinant()) / 6; math.Abs(moved.Volume()-want) > 1e-9 {
			t.Fatalf("volume %g, want %g", moved.Volume(), want)
		}
		if stored := moved.Faces[3].Corners[1].Normal; stored.Sub(moved.FaceNormal(moved.Faces[3])).Len() > 1e-9 {
			t.Fatalf("the stored normal %v has left its face", stored)
		}
	})
}

func TestTheDigestSeesEveryChangeAndACloneSharesNothing(t *testing.T) {
	m := tetrahedron()
	seen := map[[32]byte]bool{m.Digest(): true}
	for i, change := range []func(*Mesh){
		func(c *Mesh) { c.Next++ },
		func(c *Mesh) { c.Vertices[0].Position.Z = -1 },
		func(c *Mesh) { c.Vertices[0].Painted = true },
		func(c *Mesh) { c.Vertices[0].Painted, c.Vertices[0].Color[3] = true, 1 },
		func(c *Mesh) { c.Faces[1].Material = 1 },
		func(c *Mesh) { c.Faces[1].Reverse() },
		func(c *Mesh) { c.Faces[1].Corners[0].UV[1] = 1 },
		func(c *Mesh) { c.Faces[1].Corners[0].Normal.X = 1 },
	} {
		clone := m.Clone()
		change(clone)
		if seen[clone.Digest()] {
			t.Errorf("change %d went unseen", i)
		}
		seen[clone.Digest()] = true
	}
	same := m.Clone()
	same.Vertices[0].Position.X = math.Copysign(0, -1)
	if same.Digest() != m.Digest() {
		t.Error("the original changed, or negative zero counts")
	}
}

func TestSplitKeepsIDs(t *testing.T) {
	taken, rest := tetrahedron().Split([]int{3})
	if len(taken.Vertices) != 3 || taken.Faces[0].ID != 17 || taken.Vertices[taken.Faces[0].Corners[0].Vertex].ID != 2 || taken.Next != 21 {
		t.Errorf("took %v and %v", taken.Vertices, taken.Faces)
	}
	if len(rest.Vertices) != 4 || len(rest.Faces) != 3 {
		t.Errorf("left %v and %v", rest.Vertices, rest.Faces)
	}
}
