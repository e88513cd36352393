package export

import (
	"math"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/internal/gltf"
	"github.com/pitlane/pitlane/engine/model/internal/mesh"
)

func facesByMaterial(m *mesh.Mesh) map[uint32][]mesh.Face {
	groups := map[uint32][]mesh.Face{}
	for _, face := range m.Faces {
		groups[face.Material] = append(groups[face.Material], face)
	}
	return groups
}

// vertexKey is what corners must agree on to share a glTF vertex. It holds the mesh's vertex and not its position, so a
// triangle too small for float32 still has three indices, and the count of triangles is the document's.
type vertexKey struct {
	vertex   int
	normal   [3]float32
	uv       [2]float32
	mirrored bool // its UVs wind backwards, so its tangent must not be averaged with the other side's
}

// buildPrimitive triangulates faces. With surface data it adds colours and tangents.
func buildPrimitive(m *mesh.Mesh, faces []mesh.Face, withSurface bool) (p gltf.Primitive) {
	var (
		keys      []vertexKey
		tangents  []geom.Vec3
		triangles [][3]int
		indexOf   = map[vertexKey]uint32{}
	)
	for _, face := range faces {
		faceNormal := m.FaceNormal(face)
		triangles = m.Triangulate(face, triangles[:0])
		for _, triangle := range triangles {
			var alongU, alongV geom.Vec3
			if withSurface {
				alongU, alongV = uvDirections(m, face, triangle)
			}
			for _, c := range triangle {
				corner, normal := face.Corners[c], faceNormal
				if corner.HasNormal() {
					normal = corner.Normal
				}
				// A normal map's green points up the image, which is toward smaller V.
				key := vertexKey{corner.Vertex, narrow3(normal), [2]float32{narrow(corner.UV[0]), narrow(corner.UV[1])}, normal.Cross(alongU).Dot(alongV) > 0}
				index, known := indexOf[key]
				if !known {
					index = uint32(len(keys))
					indexOf[key], keys, tangents = index, append(keys, key), append(tangents, geom.Vec3{})
				}
				tangents[index] = tangents[index].Add(alongU)
				p.Indices = append(p.Indices, index)
			}
		}
	}
	for i, key := range keys {
		vertex := m.Vertices[key.vertex]
		p.Positions = append(p.Positions, narrow3(vertex.Position))
		p.Normals = append(p.Normals, key.normal)
		p.UVs = append(p.UVs, key.uv)
		if withSurface {
			var color [4]float32
			for j, part := range vertex.Tint() {
				color[j] = narrow(geom.Clamp(part, 0, 1))
			}
			p.Colors = append(p.Colors, color)
			p.Tangents = append(p.Tangents, key.tangent(tangents[i]))
		}
	}
	return p
}

// uvDirections returns the directions in which U and V grow across a triangle, or zeros if its UVs have no area.
func uvDirections(m *mesh.Mesh, face mesh.Face, triangle [3]int) (alongU, alongV geom.Vec3) {
	edge := func(to int) (span geom.Vec3, du, dv float64) {
		a, b := face.Corners[triangle[0]].UV, face.Corners[triangle[to]].UV
		return m.Position(face, triangle[to]).Sub(m.Position(face, triangle[0])), b[0] - a[0], b[1] - a[1]
	}
	first, du1, dv1 := edge(1)
	second, du2, dv2 := edge(2)
	area := float64(du1*dv2) - float64(du2*dv1)
	if area == 0 {
		return alongU, alongV
	}
	sign := math.Copysign(1, area)
	return mesh.Unit(first.Scale(dv2).AddScaled(second, -dv1)).Scale(sign), mesh.Unit(second.Scale(du1).AddScaled(first, -du2)).Scale(sign)
}

// tangent makes a direction perpendicular to the vertex's normal. Where nothing is left of it, any perpendicular will do.
func (k vertexKey) tangent(direction geom.Vec3) [4]float32 {
	normal := geom.Vec3{X: float64(k.normal[0]), Y: float64(k.normal[1]), Z: float64(k.normal[2])}
	flatten := func(d geom.Vec3) geom.Vec3 { return d.AddScaled(normal, -d.Dot(normal)) }
	direction = flatten(mesh.Unit(direction))
	if direction.LenSq() < 1e-6 {
		direction = flatten(mesh.OnAxes(mesh.DominantAxis(normal), 0, 1, 0))
	}
	t, side := narrow3(mesh.Unit(direction)), float32(1)
	if k.mirrored {
		side = -1
	}
	return [4]float32{t[0], t[1], t[2], side}
}

// narrow converts to float32 without a negative zero, and with overflow, which Go leaves open, as infinity.
func narrow(x float64) float32 {
	if math.Abs(x) > math.MaxFloat32 {
		return float32(math.Inf(1))
	}
	if narrowed := float32(x); narrowed != 0 {
		return narrowed
	}
	return 0
}

func narrow3(v geom.Vec3) [3]float32 { return [3]float32{narrow(v.X), narrow(v.Y), narrow(v.Z)} }
