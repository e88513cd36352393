package solid

import (
	"cmp"
	"math"
	"slices"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/model/internal/mesh"
)

// A look is what a surface has at a point, besides its material.
type look struct {
	uv      mesh.UV
	normal  geom.Vec3 // zero if the plane's own will do
	colour  [4]float64
	painted bool
}

func (a look) like(b look) bool {
	const uvError, normalError, colourError = 1e-6, 5e-3, 1e-4
	for k := range a.colour {
		if math.Abs(a.colour[k]-b.colour[k]) > colourError {
			return false
		}
	}
	return math.Abs(a.uv[0]-b.uv[0]) <= uvError && math.Abs(a.uv[1]-b.uv[1]) <= uvError &&
		a.normal.Sub(b.normal).Len() <= normalError
}

// lookAt interpolates the corners of a piece's sheet at a point in its plane.
func (s *skin) lookAt(from piece, p int32) (l look) {
	sheet := &s.sheets[from.sheet]
	m, t := s.inputs[sheet.input].mesh, s.inputs[sheet.input].triangles[sheet.source]
	face, faceNormal := m.Faces[t.Face], s.inputs[sheet.input].normals[t.Face]
	// The triangles of a bent face are shaded as one, so they must carry its normal once they are faces themselves.
	at := func(k int) geom.Vec3 { return m.Vertices[t.Vertices[k]].Position }
	shaded := mesh.Unit(at(1).Sub(at(0)).Cross(at(2).Sub(at(0)))).Sub(faceNormal).Len() > 1e-6
	for k, weight := range sheet.weights(s.cell(p)) {
		corner := face.Corners[t.Corners[k]]
		vertex := m.Vertices[corner.Vertex]
		if corner.HasNormal() {
			shaded = true
		} else {
			corner.Normal = faceNormal
		}
		l.normal = l.normal.AddScaled(corner.Normal, weight)
		for i, value := range corner.UV {
			l.uv[i] += float64(value * weight)
		}
		for i, value := range vertex.Tint() {
			l.colour[i] += float64(value * weight)
		}
		l.painted = l.painted || vertex.Painted
	}
	switch {
	case !shaded:
		l.normal = geom.Vec3{}
	case from.reversed:
		l.normal = mesh.Unit(geom.Vec3{}.Sub(l.normal))
	default:
		l.normal = mesh.Unit(l.normal)
	}
	return l
}

func (s *skin) material(p piece) uint32 {
	input, face := s.origin(p)
	return s.inputs[input].mesh.Faces[face].Material
}

// findPanels groups the tiles of cut faces that are one plane with one look. Each is compared with the panel's first
// and largest sheet, not with its neighbour, so that small differences cannot add up.
func (s *skin) findPanels() {
	var seeds []int32
	sizes, free := make([]float64, len(s.tiles)), make([]bool, len(s.tiles))
	for i := range int32(len(s.tiles)) {
		if free[i] = !s.untouched(i); free[i] {
			seeds, sizes[i] = append(seeds, i), s.sheets[s.tiles[i].sheet].vector().Len()
		}
	}
	slices.SortStableFunc(seeds, func(i, j int32) int { return cmp.Compare(sizes[j], sizes[i]) })
	for _, seed := range seeds {
		if !free[seed] {
			continue
		}
		free[seed] = false
		panel := s.tiles[seed].piece
		for queue := []int32{seed}; len(queue) > 0; queue = queue[1:] {
			for _, e := range edgesOf(s.tiles[queue[0]].corners) {
				if j := s.leftOf(e.reversed()); free[j] && s.continues(panel, s.tiles[j].piece) {
					free[j], s.tiles[j].panel, queue = false, panel, append(queue, j)
				}
			}
		}
	}
}

func (s *skin) continues(panel, p piece) bool {
	if p.sheet == panel.sheet {
		return p.reversed == panel.reversed
	}
	plane := &s.sheets[panel.sheet]
	sameWay := (plane.vector().Dot(s.sheets[p.sheet].vector()) > 0) == (p.reversed == panel.reversed)
	return sameWay && s.material(p) == s.material(panel) && !slices.ContainsFunc(p.corners[:], func(c int32) bool {
		return plane.distance(s.cell(c)) > flatCells || !s.lookAt(panel, c).like(s.lookAt(p, c))
	})
}

// lookOf returns a tile's look at one of its corners: to the bit what the input had, where that is a corner too.
func (s *skin) lookOf(t tile, p int32) look {
	if slices.Contains(s.sheets[t.sheet].corners[:], p) {
		return s.lookAt(t.piece, p)
	}
	return s.lookAt(t.panel, p)
}

// assemble numbers the result: a's vertices, b's and then the new ones, and the faces in the order of their sources.
func (s *skin) assemble(g grid) *mesh.Mesh {
	out := mesh.New()
	vertices := s.addVertices(out, g)
	for from := 0; from < len(s.tiles); {
		input, face := s.origin(s.tiles[from].piece)
		if count := len(s.inputs[input].mesh.Faces[face].Corners) - 2; s.intact[input][face] {
			if s.addPolygon(out, s.tiles[from:from+count], vertices) {
				from += count
				continue
			}
			s.intact[input][face] = false
		}
		if t := s.tiles[from]; !t.gone {
			corners := make([]mesh.Corner, 3)
			for k, p := range t.corners {
				l := s.lookOf(t, p)
				corners[k] = mesh.Corner{Vertex: vertices[p], UV: l.uv, Normal: l.normal}
			}
			out.AddFace(s.material(t.piece), corners...)
		}
		from++
	}
	return out
}

// addVertices adds the points in use, and returns each one's index.
func (s *skin) addVertices(out *mesh.Mesh, g grid) []int {
	originals := make([]*mesh.Vertex, len(s.points))
	for input, shell := range s.inputs {
		for v, used := range shell.mesh.UsedVertices() {
			if p := s.numbers[input][v]; used && originals[p] == nil {
				original := shell.mesh.Vertices[v]
				if shell.grown {
					original.Position = g.metres(s.cell(p))
				}
				originals[p] = &original
			}
		}
	}
	vertices := make([]int, len(s.points))
	for p, fan := range s.around {
		switch {
		case len(fan) == 0:
		case originals[p] != nil:
			vertices[p] = out.AddVertexLike(*originals[p], originals[p].Position)
		default:
			var like mesh.Vertex
			if l := s.lookOf(s.tiles[slices.Min(fan)], int32(p)); l.painted {
				like.Painted = true
				for k, value := range l.colour {
					like.Color[k] = geom.Clamp(value, 0, 1)
				}
			}
			vertices[p] = out.AddVertexLike(like, g.metres(s.cell(int32(p))))
		}
	}
	return vertices
}

// addPolygon adds an uncut face as it was, unless it would now fold along other diagonals than its tiles do.
func (s *skin) addPolygon(out *mesh.Mesh, tiles []tile, vertices []int) bool {
	input, index := s.origin(tiles[0].piece)
	face := s.inputs[input].mesh.Faces[index]
	face.Corners = slices.Clone(face.Corners)
	plane, flat := &s.sheets[tiles[0].sheet], true
	for k, corner := range face.Corners {
		p := s.numbers[input][corner.Vertex]
		face.Corners[k].Vertex, flat = vertices[p], flat && plane.distance(s.cell(p)) <= flatCells
	}
	if tiles[0].reversed {
		face.Reverse()
	}
	if !flat {
		folds := map[[2]int]bool{}
		for _, t := range tiles {
			for _, e := range edgesOf(t.corners) {
				folds[[2]int{vertices[e[0]], vertices[e[1]]}] = true
			}
		}
		for _, t := range out.Triangulate(face, nil) {
			for k := range t {
				if !folds[[2]int{face.Corners[t[k]].Vertex, face.Corners[t[(k+1)%3]].Vertex}] {
					return false
				}
			}
		}
	}
	out.AddFace(face.Material, face.Corners...)
	return true
}
