package shapes

import (
	"slices"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/model/internal/args"
	"github.com/pitlane/pitlane/engine/model/internal/mesh"
)

func extrusion(f *args.Fields) Build {
	profile, depth := args.List(f.Need("profile"), 3, 512, args.Value.Vec2), f.Need("depth").Positive()
	axis, centred := f.Or("axis", "2").Axis(), f.Or("center", "true").Bool()
	radius, cornerSegments := f.Or("corner_radius", "0").NonNegative(), f.Or("corner_segments", "4").Int(1, 32)
	bevel, bevelSegments := f.Or("bevel", "0").NonNegative(), f.Or("bevel_segments", "3").Int(1, 16)
	material := optionalMaterial(f)
	if radius > 0 {
		bevel = min(bevel, 0.7*radius)
	}
	if axis != 2 {
		// Profiles are written as (z,y) and (x,z), and the axes that follow X and Y are (y,z) and (z,x).
		for i := range profile {
			slices.Reverse(profile[i][:])
		}
	}
	return func() (*mesh.Mesh, error) {
		o, err := newOutline(slices.Clone(profile))
		if err != nil {
			return nil, err
		}
		if radius > 0 {
			o = o.rounded(radius, cornerSegments)
		}
		if len(o) > mesh.MaxFaceCorners {
			return nil, args.Errorf(args.OverBudget, "corner_segments",
				"each end would have %d corners, and the limit is %d", len(o), mesh.MaxFaceCorners)
		}
		levels := bevelLevels(depth, fitBevel(o, bevel, depth), bevelSegments)
		sides := len(o) * (len(levels) - 1)
		if err := mesh.Fits("bevel_segments", len(o)*len(levels), sides+2, 4*sides+2*len(o)); err != nil {
			return nil, err
		}
		start := 0.0
		if centred {
			start = float64(-depth / 2)
		}
		return checked(extrude(o, levels, axis, start, material), "profile")
	}
}

// fitBevel narrows a bevel until the depth and the outline have room for it.
func fitBevel(o outline, bevel, depth float64) float64 {
	least := 1e-6 * min(depth, o.perimeter())
	for bevel = min(bevel, depth/2, o.perimeter()); bevel > least; bevel *= 0.8 {
		if o.shrinks(bevel) {
			return bevel
		}
	}
	return 0
}

// level is one ring of an extrusion: how far along and how far inside the outline it is, and how its normals lean.
type level struct{ along, inset, out, forward float64 }

func bevelLevels(depth, bevel float64, segments int) []level {
	if bevel == 0 {
		return []level{{0, 0, 1, 0}, {depth, 0, 1, 0}}
	}
	var levels []level
	for end, centre := range []float64{bevel, depth - bevel} {
		for step := range segments + 1 {
			if end == 1 && step == 0 && centre-bevel <= negligible*depth {
				continue // the two bevels meet
			}
			out, back := turn(float64(end*segments+step), 4*segments)
			levels = append(levels, level{centre - float64(bevel*back), float64(bevel * (1 - out)), out, -back})
		}
	}
	return levels
}

func extrude(o outline, levels []level, axis int, start float64, material uint32) *mesh.Mesh {
	s, n := newSkin(material), len(o)
	round, along := make([]float64, n+1), make([]float64, len(levels))
	for j := range o {
		round[j+1] = round[j] + o.edge(j).Len()
	}
	for r, l := range levels {
		s.addRing(n, func(j int) geom.Vec3 {
			p := o[j].at
			if l.inset > 0 {
				p = p.AddScaled(o.mitre(j), -l.inset)
			}
			return mesh.OnAxes(axis, start+l.along, p.X, p.Y)
		})
		if r > 0 {
			along[r] = along[r-1] + vec(l.along-levels[r-1].along, l.inset-levels[r-1].inset, 0).Len()
		}
	}
	for r := range len(levels) - 1 {
		for j := range n {
			corner := func(r, j int, side geom.Vec3) mesh.Corner {
				side = side.Scale(levels[r].out)
				return mesh.Corner{Vertex: s.rings[r][j%n], UV: mesh.UV{round[j], along[r]}, Normal: mesh.OnAxes(axis, levels[r].forward, side.X, side.Y)}
			}
			from, to := o[j].out, o[(j+1)%n].in
			s.AddFace(material, corner(r, j, from), corner(r, j+1, to), corner(r+1, j+1, to), corner(r+1, j, from))
		}
	}
	s.addCaps()
	return s.Mesh
}
