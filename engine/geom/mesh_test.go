package geom

import (
	"math"
	"testing"
)

type sized struct {
	shape Shape
	size  Vec3
}

func of(shape Shape, size Vec3) sized { return sized{shape, size} }

func centred(x, y, z float64) Box {
	return Box{Vec3{-x / 2, -y / 2, -z / 2}, Vec3{x / 2, y / 2, z / 2}}
}

// primitives gives each shape's true measures. An open surface has no volume.
var primitives = map[string]struct {
	sized
	bounds       Box
	area, volume float64
}{
	"box":           {of(BoxShape(1, 2, 3)), centred(1, 2, 3), 22, 6},
	"sphere":        {of(SphereShape(4, 32)), centred(4, 4, 4), 16 * math.Pi, 32 * math.Pi / 3},
	"cylinder":      {of(CylinderShape(3, 2, 2, 64)), centred(2, 3, 2), 8 * math.Pi, 3 * math.Pi},
	"cone":          {of(CylinderShape(4, 0, 6, 64)), centred(6, 4, 6), 24 * math.Pi, 12 * math.Pi},
	"upturned cone": {of(CylinderShape(4, 6, 0, 64)), centred(6, 4, 6), 24 * math.Pi, 12 * math.Pi},
	"frustum":       {of(CylinderShape(4, 2, 8, 64)), centred(8, 4, 8), 42 * math.Pi, 28 * math.Pi},
	"capsule":       {of(CapsuleShape(5, 1, 64)), centred(2, 5, 2), 10 * math.Pi, 13 * math.Pi / 3},
	"short capsule": {of(CapsuleShape(1, 1, 64)), centred(2, 2, 2), 4 * math.Pi, 4 * math.Pi / 3},
	"torus":         {of(TorusShape(6, 2, 64)), centred(8, 2, 8), 12 * math.Pi * math.Pi, 6 * math.Pi * math.Pi},
	"plane":         {of(PlaneShape(2, 3)), centred(2, 3, 0), 6, 0},
	"ground":        {of(GroundShape(2, 3, 4)), centred(2, 0, 3), 6, 0},
	"disc":          {of(DiscShape(2, 64)), centred(4, 0, 4), 4 * math.Pi, 0},
	"tube":          {of(TubeShape(2, 3, 64)), Box{Vec3{-1, 0, -1}, Vec3{1, 3, 1}}, 6 * math.Pi, 0},
}

func wide(v [3]float32) Vec3 { return Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

func (m *Mesh) eachTriangle(visit func(a, b, c Vertex)) {
	for i := 0; i < len(m.Indices); i += 3 {
		visit(m.Vertices[m.Indices[i]], m.Vertices[m.Indices[i+1]], m.Vertices[m.Indices[i+2]])
	}
}

func TestPrimitivesHaveTheirDimensions(t *testing.T) {
	for name, p := range primitives {
		var area, volume float64
		box := Box{Vec3{9, 9, 9}, Vec3{-9, -9, -9}}
		p.shape.Mesh().eachTriangle(func(va, vb, vc Vertex) {
			a, b, c := wide(va.Position).Mul(p.size), wide(vb.Position).Mul(p.size), wide(vc.Position).Mul(p.size)
			area += b.Sub(a).Cross(c.Sub(a)).Len() / 2
			volume += a.Dot(b.Cross(c)) / 6
			box = box.Union(Box{a, a}).Union(Box{b, b}).Union(Box{c, c})
		})
		if math.Abs(area/p.area-1) > 0.01 || p.volume > 0 && math.Abs(volume/p.volume-1) > 0.01 {
			t.Errorf("%s: area %v and volume %v, want %v and %v", name, area, volume, p.area, p.volume)
		}
		unit := p.shape.Bounds()
		for _, got := range []Box{box, {unit.Min.Mul(p.size), unit.Max.Mul(p.size)}} {
			if got.Min.Sub(p.bounds.Min).Len()+got.Max.Sub(p.bounds.Max).Len() > 1e-5 {
				t.Errorf("%s: bounds %v, want %v", name, got, p.bounds)
			}
		}
		if open := p.volume == 0 && name != "ground"; p.shape.TwoSided() != open {
			t.Errorf("%s: TwoSided is %v", name, !open)
		}
	}
}

func TestMeshesAreSoundAtAnyDetail(t *testing.T) {
	for name, p := range primitives {
		for _, segments := range []int{-1, 3, 4, 7, 24} {
			shape := p.shape
			shape.Segments = segments
			if fault := meshFault(shape, p.volume > 0); fault != "" {
				t.Errorf("%s of %d segments: %s", name, segments, fault)
			}
		}
	}
}

func meshFault(shape Shape, solid bool) (fault string) {
	m, bounds := shape.Mesh(), shape.Bounds()
	if len(m.Indices) == 0 || len(m.Indices)%3 != 0 {
		return "no whole triangles"
	}
	for _, v := range m.Vertices {
		p := wide(v.Position)
		switch {
		case !(bounds.Union(Box{p, p}).Size().Sub(bounds.Size()).Len() < 1e-6):
			return "a vertex is out of bounds"
		case !(math.Abs(wide(v.Normal).Len()-1) < 1e-6):
			return "a normal is not of length 1"
		case !(min(v.UV[0], v.UV[1]) >= 0 && max(v.UV[0], v.UV[1]) <= 1):
			return "a UV is out of range"
		}
	}
	edges := map[[2][3]float32]int{}
	m.eachTriangle(func(a, b, c Vertex) {
		face := wide(b.Position).Sub(wide(a.Position)).Cross(wide(c.Position).Sub(wide(a.Position)))
		if face.Dot(wide(a.Normal).Add(wide(b.Normal)).Add(wide(c.Normal))) <= 0 {
			fault = "a triangle is wound against its normals"
		}
		if (b.UV[0]-a.UV[0])*(c.UV[1]-a.UV[1]) <= (b.UV[1]-a.UV[1])*(c.UV[0]-a.UV[0]) {
			fault = "a triangle's UVs are mirrored"
		}
		for _, edge := range [][2][3]float32{{a.Position, b.Position}, {b.Position, c.Position}, {c.Position, a.Position}} {
			edges[edge]++
		}
	})
	for edge, n := range edges {
		if n != 1 || solid && edges[[2][3]float32{edge[1], edge[0]}] != 1 {
			return "an edge is not between exactly two triangles"
		}
	}
	return fault
}

func TestShapesOfEqualProportionsAreEqual(t *testing.T) {
	if a, b := of(CapsuleShape(2, 0.5, 16)), of(CapsuleShape(8, 2, 16)); a.shape != b.shape {
		t.Errorf("%v and %v differ", a.shape, b.shape)
	}
	if s, _ := SphereShape(1, math.MaxInt32); s.Segments != MaxSegments {
		t.Errorf("%d segments, want %d", s.Segments, MaxSegments)
	}
}

func TestDegenerateShapesHaveFiniteMeshes(t *testing.T) {
	for _, x := range []float64{0, -1, math.NaN(), math.Inf(1)} {
		for _, p := range []sized{of(CylinderShape(x, x, x, 0)), of(CapsuleShape(x, x, 0)), of(TorusShape(x, x, 0))} {
			for _, v := range p.shape.Mesh().Vertices {
				if !(wide(v.Position).Len()+wide(v.Normal).Len() < 5) {
					t.Fatalf("%v, of size %v, has the vertex %v", p.shape, x, v)
				}
			}
		}
	}
}
