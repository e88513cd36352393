package engine

import (
	"math"

	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
)

// surface is a mesh's or a unit shape's triangles and the edges between them, for picking and outlining.
type surface struct {
	mesh     *render.Mesh
	bounds   geom.Box
	faces    []face
	edges    []edge
	twoSided bool
}

type face struct {
	corners [3]geom.Vec3
	normal  geom.Vec3
}

type edge struct {
	from, to    geom.Vec3
	face, other int
}

const noFace = -1

func (f *face) faces(point geom.Vec3) bool { return f.normal.Dot(point.Sub(f.corners[0])) > 0 }

// form is what a part shows: a mesh, or else a shape.
type form struct {
	shape geom.Shape
	mesh  *render.Mesh
}

func (ed *editor) surfaceOf(part *render.Part) *surface {
	// Finer than this looks the same, and costs every frame.
	const mostKept, finest, finestSphere = 1024, 64, 32
	key := form{mesh: part.Mesh}
	if shape := part.Shape; key.mesh == nil {
		shape.Segments = min(shape.Segments, finest)
		if shape.Kind == geom.KindSphere || shape.Kind == geom.KindGround {
			shape.Segments = min(shape.Segments, finestSphere)
		}
		key.shape = shape
	}
	s := ed.surfaces[key]
	if s == nil {
		if ed.surfaces == nil || len(ed.surfaces) >= mostKept {
			ed.surfaces = map[form]*surface{}
		}
		s = newSurface(key)
		ed.surfaces[key] = s
	}
	return s
}

func newSurface(of form) *surface {
	if of.mesh != nil {
		return &surface{mesh: of.mesh, bounds: of.mesh.Bounds()}
	}
	unit := of.shape.Mesh()
	s := &surface{mesh: &render.Mesh{Indices: unit.Indices}, bounds: of.shape.Bounds(), twoSided: of.shape.TwoSided()}
	for _, vertex := range unit.Vertices {
		s.mesh.Positions = append(s.mesh.Positions, vertex.Position)
	}
	return s
}

func (s *surface) faceCount() int { return len(s.mesh.Indices) / 3 }

// face returns a triangle. One with an index out of range has no area.
func (s *surface) face(number int) (f face) {
	for i, index := range s.mesh.Indices[3*number:][:3] {
		if int(index) >= len(s.mesh.Positions) {
			return face{}
		}
		p := s.mesh.Positions[index]
		f.corners[i] = geom.Vec3{X: float64(p[0]), Y: float64(p[1]), Z: float64(p[2])}
	}
	f.normal = f.corners[1].Sub(f.corners[0]).Cross(f.corners[2].Sub(f.corners[0]))
	return f
}

// findEdges is put off until an outline needs them, since picking looks at every model in the scene.
func (s *surface) findEdges() {
	unpaired := map[[2]geom.Vec3]int{} // by place, since a mesh repeats the vertices along a crease
	for number := range s.faceCount() {
		f := s.face(number)
		for i, from := range f.corners {
			to := f.corners[(i+1)%3]
			if known, found := unpaired[[2]geom.Vec3{to, from}]; found {
				s.edges[known].other = len(s.faces)
			} else {
				unpaired[[2]geom.Vec3{from, to}] = len(s.edges)
				s.edges = append(s.edges, edge{from, to, len(s.faces), noFace})
			}
		}
		s.faces = append(s.faces, f)
	}
}

// hit returns how many times along a ray first meets a side that is drawn, or infinity.
func (s *surface) hit(from, along geom.Vec3, twoSided bool) float64 {
	nearest := math.Inf(1)
	for number := range s.faceCount() {
		f := s.face(number)
		distance := f.normal.Dot(f.corners[0].Sub(from)) / f.normal.Dot(along)
		if distance > 0 && distance < nearest && (twoSided || s.twoSided || f.faces(from)) && f.holds(from.AddScaled(along, distance)) {
			nearest = distance
		}
	}
	return nearest
}

// holds reports whether a point of the face's plane is inside it.
func (f *face) holds(point geom.Vec3) bool {
	slack := float64(-1e-9 * f.normal.LenSq()) // so that no ray slips between two faces
	for i, corner := range f.corners {
		if f.corners[(i+1)%3].Sub(corner).Cross(point.Sub(corner)).Dot(f.normal) < slack {
			return false
		}
	}
	return true
}

// passesNear reports whether a line meets the sphere around a box.
func passesNear(box geom.Box, from, along geom.Vec3) bool {
	return box.Center().Sub(from).Cross(along.Normalize()).Len() <= box.Size().Len()/2
}

// placed is a part of an entity. It converts between the world and the space of the part's unit shape.
type placed struct {
	pose *geom.Transform
	part *render.Part
}

func (p placed) toWorld(point geom.Vec3) geom.Vec3 {
	return p.pose.Rotation.Rotate(p.turn().Rotate(point.Mul(p.part.Size)).Add(p.part.Offset).Mul(p.pose.Scale)).Add(p.pose.Position)
}

func (p placed) toUnit(point geom.Vec3) geom.Vec3 {
	return p.directionToUnit(point.Sub(p.toWorld(geom.Vec3{})))
}

func (p placed) directionToUnit(direction geom.Vec3) geom.Vec3 {
	return undo(p.turn(), p.part.Size, undo(p.pose.Rotation, p.pose.Scale, direction))
}

func (p placed) turn() geom.Quat {
	if p.part.Rotation == (geom.Quat{}) {
		return geom.Identity()
	}
	return p.part.Rotation
}

// undo takes back a scaling and the turn after it.
func undo(turn geom.Quat, size, direction geom.Vec3) geom.Vec3 {
	turn.W = -turn.W
	return turn.Rotate(direction).Mul(geom.Vec3{X: reciprocal(size.X), Y: reciprocal(size.Y), Z: reciprocal(size.Z)})
}

// reciprocal takes a size of nothing for a very thin one.
func reciprocal(size float64) float64 {
	const thinnest = 1e-6
	return 1 / math.Copysign(max(math.Abs(size), thinnest), size)
}

func cornerOf(box geom.Box, corner int) geom.Vec3 {
	return box.Min.Add(box.Size().Mul(geom.Vec3{X: float64(corner & 1), Y: float64(corner >> 1 & 1), Z: float64(corner >> 2)}))
}

func (g *Game) boundsOf(e ecs.Entity) (bounds geom.Box, found bool) {
	g.eachPart(e, func(at placed) {
		unit := g.editor.surfaceOf(at.part).bounds
		for corner := range 8 {
			point := at.toWorld(cornerOf(unit, corner))
			if !found {
				bounds, found = geom.Box{Min: point, Max: point}, true
			}
			bounds = bounds.Union(geom.Box{Min: point, Max: point})
		}
	})
	return bounds, found
}
