package shapes

import (
	"math"
	"slices"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/model/internal/args"
	"github.com/pitlane/pitlane/engine/model/internal/mesh"
)

// outline is a closed, anticlockwise line in the XY plane.
type outline []knot

// knot is a point of an outline, with the normals that shade the edges into it and out of it.
type knot struct{ at, in, out geom.Vec3 }

// newOutline takes points in either winding, and ignores one that repeats its neighbour.
func newOutline(points []mesh.UV) (outline, error) {
	points = slices.Compact(points)
	if last := len(points) - 1; points[0] == points[last] {
		points = points[:last]
	}
	flat := mesh.New()
	var face mesh.Face
	for _, p := range points {
		face.Corners = append(face.Corners, mesh.Corner{Vertex: flat.AddVertex(vec(p[0], p[1], 0))})
	}
	if fault := flat.FaceFault(face); fault != "" {
		return nil, args.Errorf(args.InvalidFace, "profile", "the outline %s", fault)
	}
	if flat.AreaVector(face).Z < 0 {
		face.Reverse()
	}
	o := make(outline, len(points))
	for i := range o {
		o[i].at = flat.Position(face, i)
	}
	for i := range o {
		in, out := o.normals(i)
		if in.Dot(out) > gentle {
			in = mesh.Unit(in.Add(out))
			out = in
		}
		o[i].in, o[i].out = in, out
	}
	return o, nil
}

// edge runs from point i to the next. i may be −1.
func (o outline) edge(i int) geom.Vec3 { return o[(i+1)%len(o)].at.Sub(o[(i+len(o))%len(o)].at) }

// normals returns the outward normals of the edges into point i and out of it.
func (o outline) normals(i int) (in, out geom.Vec3) {
	z := vec(0, 0, 1)
	return mesh.Unit(o.edge(i - 1).Cross(z)), mesh.Unit(o.edge(i).Cross(z))
}

// mitre is how point i moves when both its edges move outward by 1.
func (o outline) mitre(i int) geom.Vec3 {
	in, out := o.normals(i)
	return in.Add(out).Scale(1 / (1 + in.Dot(out)))
}

// rounded replaces each corner with an arc, which takes at most half of each of its edges.
func (o outline) rounded(radius float64, segments int) outline {
	var round outline
	for i, corner := range o {
		in, out := o.normals(i)
		bend := geom.Atan2(in.Cross(out).Z, in.Dot(out))
		room := min(o.edge(i-1).Len(), o.edge(i).Len())
		fit := min(radius, room/2/geom.Tan(math.Abs(bend)/2))
		const slight = 1e-6
		if fit*math.Abs(bend) < slight*room {
			round = append(round, corner)
			continue
		}
		fit = math.Copysign(fit, bend) // the centre of a hollow corner is outside
		centre := corner.at.AddScaled(o.mitre(i), -fit)
		for step := range segments + 1 {
			sin, cos := geom.SinCos(float64(bend * share(step, segments)))
			normal := in.Scale(cos).AddScaled(vec(-in.Y, in.X, 0), sin)
			round = append(round, knot{centre.AddScaled(normal, fit), normal, normal})
		}
	}
	// Arcs that meet in the middle of an edge share a point.
	tiny := negligible * o.perimeter()
	var kept outline
	for i, k := range round {
		if round.edge(i).Len() > tiny {
			kept = append(kept, k)
		}
	}
	return kept
}

func (o outline) perimeter() (length float64) {
	for i := range o {
		length += o.edge(i).Len()
	}
	return length
}

// shrinks reports whether every edge can move inward by a distance, with none turning round or meeting another.
func (o outline) shrinks(distance float64) bool {
	inner, points := make(outline, len(o)), make([]mesh.UV, len(o))
	for i, k := range o {
		inner[i].at = k.at.AddScaled(o.mitre(i), -distance)
		points[i] = mesh.UV{inner[i].at.X, inner[i].at.Y}
	}
	const shortest = 1e-3
	for i := range o {
		if !(inner.edge(i).Dot(o.edge(i)) > shortest*o.edge(i).LenSq()) {
			return false
		}
	}
	return !mesh.Crosses(points)
}
