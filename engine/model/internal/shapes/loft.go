package shapes

import (
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/model/internal/args"
	"github.com/pitlane/pitlane/engine/model/internal/mesh"
)

// maxProfile is the most points in a profile, and the most profiles in a loft.
const maxProfile = 128

// lofted joins rings of equal length. With caps it is a solid, and turns itself to face outward.
func lofted(rings [][]geom.Vec3, closed, caps bool, material uint32, field string) (*mesh.Mesh, error) {
	s := newSkin(material)
	for _, ring := range rings {
		s.addRing(len(ring), func(j int) geom.Vec3 { return ring[j] })
	}
	columns := len(rings[0])
	if !closed {
		columns--
	}
	s.addSides(columns, s.stretched(columns))
	if caps {
		s.addCaps()
	}
	if err := s.Check(field); err != nil {
		return nil, err
	}
	if caps && s.Volume() < 0 {
		for _, face := range s.Faces {
			face.Reverse()
		}
	}
	return s.Mesh, nil
}

// ringReader reads rings that must each be as long as the first.
func ringReader(closed bool, most int) func(args.Value) []geom.Vec3 {
	first := 0
	return func(v args.Value) []geom.Vec3 {
		ring := args.List(v, 2, most, args.Value.Vec3)
		if first == 0 {
			first = len(ring)
		}
		if len(ring) != first {
			v.Fail(args.Invalid, "must have %d points, as the first ring has, not %d", first, len(ring))
		} else if closed && len(ring) < 3 {
			v.Fail(args.Invalid, "must have at least 3 points when closed is true")
		}
		return ring
	}
}

func loft(f *args.Fields) Build {
	closed, caps, material := f.Need("closed").Bool(), f.Need("caps").Bool(), f.Need("material").Uint32()
	rings := args.List(f.Need("profiles"), 2, maxProfile, ringReader(closed, maxProfile))
	if caps && !closed {
		f.Refuse("caps", "needs closed to be true")
	}
	return func() (*mesh.Mesh, error) { return lofted(rings, closed, caps, material, "profiles") }
}

func quadStrip(f *args.Fields) Build {
	closed, material := f.Need("closed").Bool(), f.Need("material").Uint32()
	read := ringReader(closed, 4096)
	rings := [][]geom.Vec3{read(f.Need("a")), read(f.Need("b"))}
	return func() (*mesh.Mesh, error) { return lofted(rings, closed, false, material, "b") }
}

func lathe(f *args.Fields) Build {
	profile := args.List(f.Need("profile"), 2, maxProfile, args.Value.Vec2)
	axis, n := f.Need("axis").Axis(), f.Need("segments").Int(3, maxSegments)
	caps, material := f.Need("caps").Bool(), f.Need("material").Uint32()
	for i, point := range profile {
		switch radius := point[0]; {
		case radius < 0:
			f.Refuse(args.Index("profile", i), "must have a radius of 0 or more")
		case radius == 0 && i > 0 && i < len(profile)-1:
			f.Refuse(args.Index("profile", i), "may have radius 0 only at an end of the profile")
		case radius == 0 && i > 0 && profile[i-1][0] == 0:
			f.Refuse("profile", "must have a point with a radius above 0")
		}
	}
	return func() (*mesh.Mesh, error) {
		s := newSkin(material)
		for _, point := range profile {
			s.addCircle(point[0], n, func(sin, cos float64) geom.Vec3 { return mesh.OnAxes(axis, point[1], cos, sin) })
		}
		s.addSides(n, s.stretched(n))
		if caps {
			s.addCaps()
		}
		return checked(s.Mesh, "profile")
	}
}
