package solid

import (
	"errors"
	"flag"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/model/internal/args"
	"github.com/pitlane/pitlane/engine/model/internal/mesh"
)

func TestMain(m *testing.M) {
	// Defaults, which the command line overrides.
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.checks", "40")
	_ = flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
}

type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

func xyz(x, y, z float64) geom.Vec3 { return geom.Vec3{X: x, Y: y, Z: z} }

// loft joins rings with quads and caps the ends, facing outward.
func loft(rings ...[]geom.Vec3) *mesh.Mesh {
	m, n := mesh.New(), len(rings[0])
	for _, ring := range rings {
		for _, p := range ring {
			m.AddVertex(p)
		}
	}
	corner := func(i, j int) mesh.Corner {
		return mesh.Corner{Vertex: i*n + j%n, UV: mesh.UV{float64(j) / float64(n), float64(i) / float64(len(rings)-1)}}
	}
	for i := range len(rings) - 1 {
		for j := range n {
			m.AddFace(0, corner(i, j), corner(i, j+1), corner(i+1, j+1), corner(i+1, j))
		}
	}
	var first, last []mesh.Corner
	for j := range n {
		first, last = append(first, mesh.Corner{Vertex: n - 1 - j}), append(last, mesh.Corner{Vertex: (len(rings)-1)*n + j})
	}
	m.AddFace(0, first...)
	m.AddFace(0, last...)
	if m.Volume() < 0 {
		return reversed(m)
	}
	return m
}

func reversed(m *mesh.Mesh) *mesh.Mesh {
	m = m.Clone()
	for _, face := range m.Faces {
		face.Reverse()
	}
	return m
}

func joined(parts ...*mesh.Mesh) *mesh.Mesh {
	m := mesh.New()
	for _, part := range parts {
		m.Append(part, mesh.Identity())
	}
	return m
}

func box(x0, y0, z0, x1, y1, z1 float64) *mesh.Mesh {
	ring := func(z float64) []geom.Vec3 {
		return []geom.Vec3{xyz(x0, y0, z), xyz(x1, y0, z), xyz(x1, y1, z), xyz(x0, y1, z)}
	}
	return loft(ring(z0), ring(z1))
}

func circle(centre geom.Vec3, radius float64, segments int) (ring []geom.Vec3) {
	for j := range segments {
		sin, cos := geom.SinCos(2 * math.Pi * float64(j) / float64(segments))
		ring = append(ring, centre.Add(xyz(0, cos, sin).Scale(radius)))
	}
	return ring
}

// drum is a cylinder along X.
func drum(centre geom.Vec3, radius, width float64, segments int) *mesh.Mesh {
	half := xyz(width/2, 0, 0)
	return loft(circle(centre.Sub(half), radius, segments), circle(centre.Add(half), radius, segments))
}

func ball(centre geom.Vec3, radius float64, segments int) *mesh.Mesh {
	var rings [][]geom.Vec3
	for i := range segments / 2 {
		sin, cos := geom.SinCos(math.Pi * (float64(i) + 0.5) / float64(segments/2))
		rings = append(rings, circle(centre.Add(xyz(radius*cos, 0, 0)), radius*sin, segments))
	}
	return loft(rings...)
}

func turned(m *mesh.Mesh, euler geom.Vec3) *mesh.Mesh {
	return m.Transformed(mesh.FromTRS(geom.Transform{Rotation: geom.FromEuler(euler), Scale: xyz(1, 1, 1)}))
}

// carBody is a loft with a flat floor and bent quads elsewhere.
func carBody() *mesh.Mesh {
	var rings [][]geom.Vec3
	for _, s := range [][4]float64{ // z, half width, waist, roof
		{-2.1, 0.7, 0.7, 0.8}, {-1.8, 0.85, 0.8, 0.95}, {-1.3, 0.9, 0.85, 1.1}, {-0.7, 0.9, 0.85, 1.4},
		{0.3, 0.9, 0.85, 1.4}, {0.9, 0.9, 0.8, 1}, {1.3, 0.88, 0.8, 0.92}, {1.8, 0.82, 0.7, 0.85}, {2.1, 0.65, 0.55, 0.65},
	} {
		z, w, waist, roof := s[0], s[1], s[2], s[3]
		rings = append(rings, []geom.Vec3{
			xyz(w-0.1, 0.2, z), xyz(w, 0.35, z), xyz(w, waist, z), xyz(w*0.7, roof, z),
			xyz(-w*0.7, roof, z), xyz(-w, waist, z), xyz(-w, 0.35, z), xyz(0.1-w, 0.2, z),
		})
	}
	return loft(rings...)
}

// carCutters are four arches, flush with the sides and centred on the body's edges, then windows.
func carCutters() (cutters []*mesh.Mesh) {
	for _, x := range []float64{0.7, -0.7} {
		for _, z := range []float64{1.3, -1.3} {
			cutters = append(cutters, drum(xyz(x, 0.35, z), 0.42, 0.4, 32))
		}
	}
	return append(cutters, box(-1, 0.85, -0.7, 1, 1.3, -0.2), box(-1, 0.85, -0.1, 1, 1.3, 0.3), box(-0.5, 1, -1.5, 0.5, 1.3, 1))
}

// solidOf returns a boolean that must be a valid solid, or an empty mesh if it is refused as empty.
func solidOf(t failer, a, b *mesh.Mesh, mode Mode) *mesh.Mesh {
	t.Helper()
	m, err := Boolean(a, b, mode)
	if err != nil && strings.Contains(err.Error(), "is empty") {
		return mesh.New()
	}
	if err != nil {
		t.Fatalf("mode %d: %v", mode, err)
	}
	if err := m.Check(""); err != nil {
		t.Fatalf("mode %d: %v", mode, err)
	}
	if report, err := Inspect(m); err != nil || !report.Valid || m.Topology().LooseVertices > 0 {
		t.Fatalf("mode %d: not a solid: %+v, %+v, %v", mode, report, m.Topology(), err)
	}
	return m
}

func wantNear(t failer, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Fatalf("%s is %.12g, want %.12g ± %g", what, got, want, tolerance)
	}
}

func wantRefusal(t failer, err error, class args.Class, field, rule string) {
	t.Helper()
	var refusal *args.Error
	if !errors.As(err, &refusal) || refusal.Class != class || refusal.Field != field || !strings.Contains(refusal.Rule, rule) {
		t.Fatalf("got %#v, want %s at %q saying %q", err, class, field, rule)
	}
}
