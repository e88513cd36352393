package solid

import (
	"fmt"
	"math"
	"testing"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/model/internal/args"
	"github.com/pitlane/pitlane/engine/model/internal/mesh"
)

func TestBoxes(t *testing.T) {
	tenth := 0.1
	for _, c := range []struct {
		name      string
		b         *mesh.Mesh
		volumes   [3]float64 // by mode
		triangles [3]int     // at most
		parts     [3]int
		tolerance float64
	}{
		{"identical", box(0, 0, 0, 1, 1, 1), [3]float64{1, 0, 1}, [3]int{12, 0, 12}, [3]int{1, 0, 1}, 1e-12},
		{"disjoint", box(2, 0, 0, 3, 1, 1), [3]float64{2, 1, 0}, [3]int{24, 12, 0}, [3]int{2, 1, 0}, 1e-12},
		{"nested", box(.25, .25, .25, .75, .75, .75), [3]float64{1, .875, .125}, [3]int{12, 24, 12}, [3]int{1, 2, 1}, 1e-12},
		{"corner", box(.5, .6, .7, 2, 2, 2), [3]float64{3.67, .94, .06}, [3]int{36, 24, 12}, [3]int{1, 1, 1}, 1e-12},
		{"flush", box(.5, 0, 0, 2, 1, 1), [3]float64{2, .5, .5}, [3]int{20, 12, 12}, [3]int{1, 1, 1}, 1e-12},
		{"flush by sums", box(.5, 0, 0, 2, 3*tenth*10/3-2e-16, 1), [3]float64{2, .5, .5}, [3]int{20, 12, 12}, [3]int{1, 1, 1}, 1e-12},
		{"flush as float32", box(.5, 0, 0, 2, 1-6e-8, 1), [3]float64{2, .5, .5}, [3]int{32, 12, 12}, [3]int{1, 1, 1}, 1e-5},
		{"face to face", box(1, 0, 0, 2, 1, 1), [3]float64{2, 1, 0}, [3]int{20, 12, 0}, [3]int{1, 1, 0}, 1e-12},
		{"edge to edge", box(1, 1, 0, 2, 2, 1), [3]float64{2, 1, 0}, [3]int{36, 12, 0}, [3]int{1, 1, 0}, 1e-5},
		{"tip to tip", box(1, 1, 1, 2, 2, 2), [3]float64{2, 1, 0}, [3]int{36, 12, 0}, [3]int{1, 1, 0}, 1e-5},
		{"tunnel", box(.2, .3, 0, .7, .8, 1), [3]float64{1, .75, .25}, [3]int{12, 32, 12}, [3]int{1, 1, 1}, 1e-12},
		{"inside out", reversed(box(.5, .6, .7, 2, 2, 2)), [3]float64{3.67, .94, .06}, [3]int{36, 24, 12}, [3]int{1, 1, 1}, 1e-12},
		{
			"overlapping itself", joined(box(-1, .4, .5, 2, .6, 2), box(.4, -1, .5, .6, 2, 2)),
			[3]float64{2.56, .82, .18}, [3]int{140, 60, 52}, [3]int{1, 1, 1}, 1e-12,
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			for mode, want := range c.volumes {
				m := solidOf(t, box(0, 0, 0, 1, 1, 1), c.b, Mode(mode))
				wantNear(t, fmt.Sprint("the volume of mode ", mode), m.Volume(), want, c.tolerance)
				if m.TriangleCount() > c.triangles[mode] || m.Topology().Components != c.parts[mode] {
					t.Errorf("mode %d: %d triangles in %d parts", mode, m.TriangleCount(), m.Topology().Components)
				}
			}
		})
	}
}

func TestInsideOutComponents(t *testing.T) {
	hollow := joined(box(0, 0, 0, 3, 3, 3), reversed(box(1, 1, 1, 2, 2, 2)))
	for name, c := range map[string]struct {
		a    *mesh.Mesh
		want float64
	}{
		"a cavity":             {hollow, 13},
		"a cavity, inside out": {reversed(hollow), 13},
		"one of two":           {joined(box(0, 0, 0, 3, 3, 3), reversed(box(0, 4, 0, 3, 5, 1))), 15},
		"one that overlaps":    {joined(box(0, 0, 0, 3, 3, 3), reversed(box(1, 1, 1, 2, 5, 2))), 14.5},
	} {
		wantNear(t, name, solidOf(t, c.a, box(-1, -1, -1, 1.5, 9, 9), Intersection).Volume(), c.want, 1e-9)
	}
}

func TestAnySize(t *testing.T) {
	for _, s := range []float64{1e-9, 1e-3, 1e6, 1e30} {
		m := solidOf(t, box(0, 0, 0, s, s, s), box(s/2, 0, 0, 2*s, s, s), Difference)
		wantNear(t, "the relative volume", m.Volume()/(s*s*s), 0.5, 1e-9)
	}
}

func TestATurnedFlushCutLeavesNoFilm(t *testing.T) {
	euler := xyz(0.3, 0.7, 0.1)
	m := solidOf(t, turned(box(0, 0, 0, 1, 1, 1), euler), turned(box(.2, .3, 0, .7, .8, 1), euler), Difference)
	if m.TriangleCount() != 32 || len(m.Vertices) != 16 {
		t.Errorf("the tunnel has %d triangles and %d vertices, want 32 and 16", m.TriangleCount(), len(m.Vertices))
	}
}

func TestArchesAndWindows(t *testing.T) {
	carve := func() *mesh.Mesh {
		body := carBody()
		for _, cutter := range carCutters() {
			want := body.Volume() - solidOf(t, body, cutter, Intersection).Volume()
			body = solidOf(t, body, cutter, Difference)
			wantNear(t, "the volume", body.Volume(), want, 1e-5)
		}
		return body
	}
	body := carve()
	if body.TriangleCount() > 800 || body.Topology().Components != 1 {
		t.Errorf("%d triangles in %d parts", body.TriangleCount(), body.Topology().Components)
	}
	if body.Digest() != carve().Digest() {
		t.Error("a second run gave another mesh")
	}
	again := body
	for _, cutter := range carCutters() {
		again = solidOf(t, again, cutter, Difference)
	}
	if again.TriangleCount() > body.TriangleCount()*5/4 {
		t.Errorf("cutting again took %d triangles to %d", body.TriangleCount(), again.TriangleCount())
	}
}

func TestHolesCostOnlyTheirOwnTriangles(t *testing.T) {
	plate := box(0, 0, 0, 0.1, 5, 5)
	for i := range 16 {
		plate = solidOf(t, plate, drum(xyz(0, float64(1+i%4), float64(1+i/4)), 0.3, 1, 12), Difference)
	}
	if want := 8 + 16*24; len(plate.Vertices) != want {
		t.Errorf("%d vertices, want %d", len(plate.Vertices), want)
	}
}

func TestFlushCapsAreCheap(t *testing.T) {
	work := budget(maxWork / 20)
	outer, inner := drum(xyz(0, 0, 0), 1, 1, 128), turned(drum(xyz(0, 0, 0), 0.8, 1, 128), xyz(2, 0, 0))
	ring, err := combine(outer, inner, Difference, &work)
	if err != nil {
		t.Fatal(err)
	}
	wantNear(t, "the volume", ring.Volume(), outer.Volume()-inner.Volume(), 1e-9)
	if len(ring.Vertices) != 4*128 {
		t.Errorf("%d vertices, want %d", len(ring.Vertices), 4*128)
	}
}

func TestInheritance(t *testing.T) {
	uv := func(p geom.Vec3) mesh.UV { return mesh.UV{p.X + 2*p.Y, p.Z - p.Y} }
	a, b := box(0, -1, -1, 1, 1, 1), drum(xyz(0.5, 0, 0), 0.5, 2, 32)
	for material, m := range []*mesh.Mesh{a, b} {
		for i := range m.Faces {
			m.Faces[i].Material = uint32(material + 1)
			for k := range m.Faces[i].Corners {
				p, corner := m.Position(m.Faces[i], k), &m.Faces[i].Corners[k]
				if corner.UV = uv(p); m == b && i < 32 {
					corner.Normal = xyz(0, p.Y, p.Z).Normalize()
				}
			}
		}
		for i, v := range m.Vertices {
			m.Vertices[i].Painted, m.Vertices[i].Color = true, [4]float64{(v.Position.X + 1) / 4, 0, 1, 1}
		}
	}
	before := [2][32]byte{a.Clone().Digest(), b.Clone().Digest()}
	m, quads := solidOf(t, a, b, Difference), 0
	for _, face := range m.Faces {
		if len(face.Corners) == 4 {
			quads++
		}
		bore := math.Abs(m.FaceNormal(face).X) < 0.5 && math.Hypot(m.Position(face, 0).Y, m.Position(face, 0).Z) < 0.6
		if (face.Material == 2) != bore || face.Material == 0 {
			t.Fatalf("face %d has material %d", face.ID, face.Material)
		}
		for k, corner := range face.Corners {
			p, normal := m.Position(face, k), geom.Vec3{}
			if bore {
				normal = xyz(0, -p.Y, -p.Z).Normalize()
			}
			wantNear(t, "u", corner.UV[0], uv(p)[0], 1e-9)
			wantNear(t, "v", corner.UV[1], uv(p)[1], 1e-9)
			wantNear(t, "the normal's error", corner.Normal.Sub(normal).Len(), 0, 1e-9)
			wantNear(t, "red", m.Vertices[corner.Vertex].Tint()[0], (p.X+1)/4, 1e-9)
		}
	}
	if quads != 4 || before != [2][32]byte{a.Digest(), b.Digest()} {
		t.Errorf("%d uncut quads, want 4; or an input changed", quads)
	}
}

func TestABentFaceKeepsItsShading(t *testing.T) {
	a := box(0, 0, 0, 1, 1, 1)
	a.Vertices[6].Position.Z = 1.2
	a.Faces[5].Material = 1
	m, seen := solidOf(t, a, box(.3, .3, .5, .6, .6, 2), Difference), 0
	for _, face := range m.Faces {
		if face.Material == 1 {
			seen++
			wantNear(t, "the normal's error", face.Corners[0].Normal.Sub(a.FaceNormal(a.Faces[5])).Len(), 0, 1e-9)
		}
	}
	if seen < 2 {
		t.Errorf("the bent face became %d faces", seen)
	}
}

func TestRefusals(t *testing.T) {
	cube, open, twisted := box(0, 0, 0, 1, 1, 1), box(0, 0, 0, 1, 1, 1), box(0, 0, 0, 1, 1, 1)
	open.Faces = open.Faces[1:]
	twisted.Faces[0].Reverse()
	for _, c := range []struct {
		a, b        *mesh.Mesh
		mode        Mode
		field, rule string
	}{
		{open, cube, Union, "a", "open along 4 of its edges"},
		{cube, twisted, Union, "b", "wound against each other at 4 edges"},
		{cube, mesh.New(), Union, "b", "no faces"},
		{cube, cube, Difference, "mode", "b covers all of a"},
		{cube, box(2, 2, 2, 3, 3, 3), Intersection, "mode", "share no volume"},
	} {
		_, err := Boolean(c.a, c.b, c.mode)
		wantRefusal(t, err, args.Invalid, c.field, c.rule)
	}
}

// Wherever the budget runs out, the answer is a refusal and never a part-made mesh.
func TestRunningOutOfWork(t *testing.T) {
	a, b := carBody(), carCutters()[0]
	left := budget(maxWork)
	if _, err := combine(a, b, Difference, &left); err != nil {
		t.Fatal(err)
	}
	for percent := range budget(100) {
		work := (maxWork - left) * percent / 100
		_, err := combine(a, b, Difference, &work)
		wantRefusal(t, err, args.OverBudget, "", "the boolean is over the work limit")
	}
}

func BenchmarkCar(b *testing.B) {
	start, cutters := carBody(), carCutters()
	for b.Loop() {
		body := start
		for _, cutter := range cutters {
			var err error
			if body, err = Boolean(body, cutter, Difference); err != nil {
				b.Fatal(err)
			}
		}
	}
}

func BenchmarkBalls(b *testing.B) {
	for _, segments := range []int{32, 128} {
		first, second := ball(xyz(0, 0, 0), 1, segments), turned(ball(xyz(0.5, 0.3, 0), 1, segments), xyz(1, 2, 3))
		b.Run(fmt.Sprint(first.TriangleCount(), " triangles each"), func(b *testing.B) {
			var work budget
			for b.Loop() {
				work = maxWork
				if _, err := combine(first, second, Union, &work); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(maxWork-work), "steps/op")
		})
	}
}
