package flat

import (
	"math"
	"slices"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render/internal/batch"
	"github.com/pitlane/pitlane/engine/render/internal/view"
)

// This file runs for every vertex of every frame. It spells its arithmetic out, because calls and copies of structs
// are dear in wasm.

// target is where an instance's triangles go. Either of bare and pass may be nil.
type target struct {
	lens *lens
	// bare takes vertices that have only a place and a nearness.
	bare *Mesh
	pass *Pass
	Material
}

// point is a projected point of a solid.
type point struct {
	x, y, nearness float32
	outside        uint32
	// bare is the number of its vertex in the bare mesh, plus one, or 0 while it has none.
	bare uint32
}

// placer projects one instance at a time.
type placer struct {
	x, y, w row           // from the solid's own space through the lens
	normal  [3][3]float32 // where its normals' x, y and z point in the world

	points []point
	// shaded has the number of each vertex in the call, plus one, or 0: first as seen from the front, then the back.
	shaded         []uint32
	polygon, spare polygon

	// The instance's share of the pass. call is nil until one of its triangles shows.
	call        *Call
	look        float32
	color       [3]float32
	colors      [][4]float32
	vertexAlpha bool
}

// pose prepares for instance i, at a place relative to the view's origin.
func (p *placer) pose(b *batch.Batch, i int, blend float64, at geom.Vec3, l *lens) {
	look, q := &b.Looks[i], b.Current[i].Quat()
	if b.Moving && b.Previous[i].Rotation != b.Current[i].Rotation {
		q = b.Rotation(i, blend)
	}
	if look.Offset != [3]float32{} {
		at = at.Add(q.Rotate(batch.Widen(look.Offset)))
	}
	if t := &look.Turn; b.Turned {
		q = q.Mul(geom.Quat{X: float64(t[0]), Y: float64(t[1]), Z: float64(t[2]), W: float64(t[3])})
	}
	// Dividing by the size keeps normals square to a stretched surface. A flattened axis must not divide by zero.
	p.axis(0, 1-2*(q.Y*q.Y+q.Z*q.Z), 2*(q.X*q.Y+q.Z*q.W), 2*(q.X*q.Z-q.Y*q.W), float64(look.Size[0]), l)
	p.axis(1, 2*(q.X*q.Y-q.Z*q.W), 1-2*(q.X*q.X+q.Z*q.Z), 2*(q.Y*q.Z+q.X*q.W), float64(look.Size[1]), l)
	p.axis(2, 2*(q.X*q.Z+q.Y*q.W), 2*(q.Y*q.Z-q.X*q.W), 1-2*(q.X*q.X+q.Y*q.Y), float64(look.Size[2]), l)
	p.x[3], p.y[3], p.w[3] = l.x.at(at), l.y.at(at), l.w.at(at)
}

// axis sets where one of the solid's axes points in the world, and how it is stretched.
func (p *placer) axis(i int, x, y, z, size float64, l *lens) {
	p.x[i] = (l.x[0]*x + l.x[1]*y + l.x[2]*z) * size
	p.y[i] = (l.y[0]*x + l.y[1]*y + l.y[2]*z) * size
	p.w[i] = (l.w[0]*x + l.w[1]*y + l.w[2]*z) * size
	if math.Abs(size) < 1e-9 {
		size = 1e-9
	}
	n, per := &p.normal[i], 1/size
	n[0], n[1], n[2] = float32(x*per), float32(y*per), float32(z*per)
}

func (p *placer) project(s *solid, l *lens) {
	p.points = slices.Grow(p.points[:0], len(s.points))[:len(s.points)]
	for i := range s.points {
		from, to := &s.points[i], &p.points[i]
		a, b, c := float64(from[0]), float64(from[1]), float64(from[2])
		x := p.x[0]*a + p.x[1]*b + p.x[2]*c + p.x[3]
		y := p.y[0]*a + p.y[1]*b + p.y[2]*c + p.y[3]
		w := p.w[0]*a + p.w[1]*b + p.w[2]*c + p.w[3]
		to.bare, to.outside = 0, 0
		if !l.parallel {
			if w < l.near {
				to.outside = tooNear
				continue
			}
			if w > l.far {
				to.outside = tooFar
			}
			w = 1 / w
			x, y = x*w, y*w
		}
		to.x, to.y, to.nearness = float32(x), float32(y), float32(w)
		if !(x >= 0 && x <= l.width && y >= 0 && y <= l.height) {
			to.outside |= l.outside(x, y)
		}
	}
}

// draw adds the triangles of the posed instance that can be seen.
func (p *placer) draw(s *solid, b *batch.Batch, look *batch.Look, to *target) {
	p.project(s, to.lens)
	p.call = nil
	twoSided, points := view.TwoSided(&b.Key), p.points
	for i := 0; i+2 < len(s.corners); i += 3 {
		corners := s.corners[i : i+3]
		u, v, w := &points[corners[0]], &points[corners[1]], &points[corners[2]]
		if u.outside&v.outside&w.outside&unseen != 0 {
			continue
		}
		if ways := u.outside | v.outside | w.outside; ways&mustCut != 0 {
			if ways&noNumber == 0 {
				p.drawCut(s, i, b, look, to)
			}
			continue
		}
		area := (v.x-u.x)*(w.y-u.y) - (v.y-u.y)*(w.x-u.x)
		back := area > 0 != b.Mirrored // y runs down the screen
		if area == 0 || back && !twoSided {
			continue
		}
		if m := to.bare; m != nil {
			for _, corner := range corners {
				if at := &points[corner]; at.bare == 0 {
					vertex := m.add()
					vertex.DstX, vertex.DstY, vertex.Custom3 = at.x, at.y, at.nearness
					at.bare = uint32(len(m.Vertices))
				}
			}
			m.Indices = append(m.Indices, u.bare-1, v.bare-1, w.bare-1)
		}
		if to.pass == nil {
			continue
		}
		if p.call == nil {
			p.join(s, look, to, twoSided)
		}
		m, shaded := &to.pass.mesh, p.shaded
		if back {
			shaded = shaded[len(s.Vertices):]
		}
		indices := s.Indices[i : i+3]
		for k, index := range indices {
			if shaded[index] != 0 {
				continue
			}
			at, vertex := &points[corners[k]], m.add()
			vertex.DstX, vertex.DstY, vertex.Custom3 = at.x, at.y, at.nearness
			scale := at.nearness
			if to.lens.parallel {
				scale = 1
			}
			p.shade(vertex, s, index, scale, back)
			shaded[index] = uint32(len(m.Vertices) - p.call.firstVertex)
		}
		m.Indices = append(m.Indices, shaded[indices[0]]-1, shaded[indices[1]]-1, shaded[indices[2]]-1)
	}
}

// join finds the instance its place in the pass.
func (p *placer) join(s *solid, look *batch.Look, to *target, twoSided bool) {
	call, index := to.pass.callWith(&to.Material, look)
	p.call, p.look, p.color, p.vertexAlpha = call, float32(index), look.Diffuse, to.VertexAlpha
	if to.Surface != nil {
		p.color = [3]float32{1, 1, 1}
	}
	if p.colors = nil; len(s.Colors) > 0 {
		p.colors = s.colors(to.Surface)
	}
	n := len(s.Vertices)
	if twoSided {
		n *= 2
	}
	p.shaded = slices.Grow(p.shaded[:0], n)[:n]
	clear(p.shaded)
}

// shade sets all of a vertex but its place and nearness, from one of the solid's. What is in perspective is scaled.
func (p *placer) shade(to *Vertex, s *solid, index uint32, scale float32, back bool) {
	from, n := &s.Vertices[index], &p.normal
	a, b, c := from.Normal[0], from.Normal[1], from.Normal[2]
	x, y, z := n[0][0]*a+n[1][0]*b+n[2][0]*c, n[0][1]*a+n[1][1]*b+n[2][1]*c, n[0][2]*a+n[1][2]*b+n[2][2]*c
	unit := scale / float32(math.Sqrt(float64(x*x+y*y+z*z)))
	if back {
		unit *= -BackStretch
	}
	to.Custom0, to.Custom1, to.Custom2 = x*unit, y*unit, z*unit
	to.SrcX, to.SrcY = from.UV[0]*scale, from.UV[1]*scale
	to.ColorR, to.ColorG, to.ColorB, to.ColorA = p.color[0]*scale, p.color[1]*scale, p.color[2]*scale, p.look
	if p.colors != nil {
		color := &p.colors[index]
		to.ColorR, to.ColorG, to.ColorB = to.ColorR*color[0], to.ColorG*color[1], to.ColorB*color[2]
		if p.vertexAlpha {
			to.ColorA = color[3] * scale
		}
	}
}
