package engine

import (
	"math"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
)

// surface is a unit shape's triangles and the edges between them, for picking and outlining.
type surface struct {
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

func (ed *editor) surfaceOf(shape geom.Shape) *surface {
	// Finer than this looks the same, and costs every frame.
	const mostKept, finest, finestSphere = 64, 64, 32
	shape.Segments = min(shape.Segments, finest)
	if shape.Kind == geom.KindSphere || shape.Kind == geom.KindGround {
		shape.Segments = min(shape.Segments, finestSphere)
	}
	if ed.surfaces[shape] == nil {
		if ed.surfaces == nil || len(ed.surfaces) >= mostKept {
			ed.surfaces = map[geom.Shape]*surface{}
		}
		ed.surfaces[shape] = newSurface(shape)
	}
	return ed.surfaces[shape]
}

func newSurface(shape geom.Shape) *surface {
	mesh, s := shape.Mesh(), &surface{twoSided: shape.TwoSided()}
	unpaired := map[[2]geom.Vec3]int{} // by place, since a mesh repeats the vertices along a crease
	for first := 0; first < len(mesh.Indices); first += 3 {
		var f face
		for i := range f.corners {
			p := mesh.Vertices[mesh.Indices[first+i]].Position
			f.corners[i] = geom.Vec3{X: float64(p[0]), Y: float64(p[1]), Z: float64(p[2])}
		}
		f.normal = f.corners[1].Sub(f.corners[0]).Cross(f.corners[2].Sub(f.corners[0]))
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
	return s
}

// hit returns how many times along a ray first meets a side that is drawn, or infinity.
func (s *surface) hit(from, along geom.Vec3) float64 {
	nearest := math.Inf(1)
	for i := range s.faces {
		f := &s.faces[i]
		distance := f.normal.Dot(f.corners[0].Sub(from)) / f.normal.Dot(along)
		if distance > 0 && distance < nearest && (s.twoSided || f.faces(from)) && f.holds(from.AddScaled(along, distance)) {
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
	return p.pose.Rotation.Rotate(point.Mul(p.part.Size).Add(p.part.Offset).Mul(p.pose.Scale)).Add(p.pose.Position)
}

func (p placed) toUnit(point geom.Vec3) geom.Vec3 {
	return p.directionToUnit(point.Sub(p.toWorld(geom.Vec3{})))
}

func (p placed) directionToUnit(direction geom.Vec3) geom.Vec3 {
	back, size := p.pose.Rotation, p.part.Size.Mul(p.pose.Scale)
	back.W = -back.W
	return back.Rotate(direction).Mul(geom.Vec3{X: reciprocal(size.X), Y: reciprocal(size.Y), Z: reciprocal(size.Z)})
}

// reciprocal takes a size of nothing for a very thin one.
func reciprocal(size float64) float64 {
	const thinnest = 1e-6
	return 1 / math.Copysign(max(math.Abs(size), thinnest), size)
}

func boundsOf(look *render.Appearance, pose *geom.Transform) (bounds geom.Box, found bool) {
	for i := range look.Parts {
		unit := look.Parts[i].Shape.Bounds()
		for corner := range 8 {
			side := geom.Vec3{X: float64(corner & 1), Y: float64(corner >> 1 & 1), Z: float64(corner >> 2)}
			point := placed{pose, &look.Parts[i]}.toWorld(unit.Min.Add(unit.Size().Mul(side)))
			if !found {
				bounds, found = geom.Box{Min: point, Max: point}, true
			}
			bounds = bounds.Union(geom.Box{Min: point, Max: point})
		}
	}
	return bounds, found
}
