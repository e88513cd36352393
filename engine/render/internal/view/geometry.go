package view

import (
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
	"github.com/pitlane/pitlane/engine/render/internal/batch"
)

// MeshOf returns a batch's mesh, or nil if it draws a shape.
func MeshOf(k *batch.Key) *render.Mesh {
	m, _ := k.Mesh.(*render.Mesh)
	return m
}

// SurfaceOf returns a batch's surface, or nil if it is Blinn-Phong.
func SurfaceOf(k *batch.Key) *render.Surface {
	s, _ := k.Surface.(*render.Surface)
	return s
}

// TwoSided reports whether a batch shows the backs of its triangles.
func TwoSided(k *batch.Key) bool {
	s := SurfaceOf(k)
	return k.Shape.TwoSided() || s != nil && s.DoubleSided
}

// Colored reports whether a batch has vertex colours.
func Colored(k *batch.Key) bool {
	m := MeshOf(k)
	return m != nil && len(m.Colors) == len(m.Positions)
}

// MapCount is how many maps a surface has.
const MapCount = 5

// Maps lists a surface's maps: base colour, metallic-roughness, normal, occlusion and emissive.
func Maps(s *render.Surface) [MapCount]*render.Map {
	return [...]*render.Map{&s.BaseColorMap, &s.MetallicRoughnessMap, &s.NormalMap, &s.OcclusionMap, &s.EmissiveMap}
}

// MapRows returns the rows that turn (u, v, 1) into a map's u and v.
func MapRows(m *render.Map) (u, v [4]float32) {
	t := m.Transform
	if t == [6]float32{} {
		t[0], t[3] = 1, 1
	}
	return [4]float32{t[0], t[2], t[4]}, [4]float32{t[1], t[3], t[5]}
}

// Geometry is a shape or a mesh, ready to draw: every index is in range, every vertex has a normal, and v runs down
// the image.
type Geometry struct {
	geom.Mesh
	// Colors has one for each vertex, or none.
	Colors [][4]float32
}

// GeometryOf builds what a batch draws.
func GeometryOf(k *batch.Key) (g Geometry) {
	m := MeshOf(k)
	if m == nil {
		g.Mesh = *k.Shape.Mesh()
		for i := range g.Vertices {
			g.Vertices[i].UV[1] = 1 - g.Vertices[i].UV[1]
		}
		return g
	}
	n, colored := uint32(len(m.Positions)), Colored(k)
	add := func(i uint32, normal [3]float32) {
		v := geom.Vertex{Position: m.Positions[i], Normal: normal}
		if !(batch.Widen(normal).LenSq() > 0) {
			v.Normal = [3]float32{1: 1}
		}
		if len(m.UVs) == len(m.Positions) {
			v.UV = m.UVs[i]
		}
		if g.Vertices = append(g.Vertices, v); colored {
			g.Colors = append(g.Colors, m.Colors[i])
		}
	}
	smooth := len(m.Normals) == len(m.Positions)
	for i := uint32(0); smooth && i < n; i++ {
		add(i, m.Normals[i])
	}
	g.Indices = make([]uint32, 0, len(m.Indices))
	for rest := m.Indices; len(rest) >= 3; rest = rest[3:] {
		if max(rest[0], rest[1], rest[2]) >= n {
			continue
		}
		if smooth {
			g.Indices = append(g.Indices, rest[:3]...)
			continue
		}
		a, b, c := batch.Widen(m.Positions[rest[0]]), batch.Widen(m.Positions[rest[1]]), batch.Widen(m.Positions[rest[2]])
		normal := batch.Vec(b.Sub(a).Cross(c.Sub(a)).Normalize())
		for _, i := range rest[:3] {
			g.Indices = append(g.Indices, uint32(len(g.Vertices)))
			add(i, normal)
		}
	}
	return g
}

// Levels says where each level of detail is in a geometry.
type Levels struct {
	FirstIndex [Details]int
	Triangles  Costs
}

// Vary reports whether the levels differ.
func (l *Levels) Vary() bool { return l.Triangles[0] != l.Triangles[Details-1] }

// LevelsOf is [GeometryOf], followed by a round shape's coarser levels of detail, so that a camera which draws back
// never has to wait for one. A level that saves less than a quarter of the segments is drawn as the next finer.
func LevelsOf(k *batch.Key) (g Geometry, levels Levels) {
	g = GeometryOf(k)
	shape, first, triangles := k.Shape, 0, len(g.Indices)/3
	for level := Details - 1; level >= 0; level-- {
		if simpler := Simplified(k.Shape, level); Round(k.Shape) && 4*simpler.Segments <= 3*shape.Segments {
			coarse, base := GeometryOf(&batch.Key{Shape: simpler}), uint32(len(g.Vertices))
			shape, first, triangles = simpler, len(g.Indices), len(coarse.Indices)/3
			g.Vertices = append(g.Vertices, coarse.Vertices...)
			for _, index := range coarse.Indices {
				g.Indices = append(g.Indices, base+index)
			}
		}
		levels.FirstIndex[level], levels.Triangles[level] = first, triangles
	}
	return g, levels
}
