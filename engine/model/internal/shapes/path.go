package shapes

import (
	"math"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/model/internal/args"
	"github.com/pitlane/pitlane/engine/model/internal/mesh"
)

// headings returns the direction of each step of a path.
func headings(path []geom.Vec3) ([]geom.Vec3, error) {
	steps := make([]geom.Vec3, len(path)-1)
	for i := range steps {
		if steps[i] = mesh.Unit(path[i+1].Sub(path[i])); steps[i] == (geom.Vec3{}) {
			return nil, args.Errorf(args.Invalid, args.Index("path", i+1), "must differ from the point before it")
		}
		if i > 0 && steps[i].Dot(steps[i-1]) < negligible-1 {
			return nil, args.Errorf(args.Invalid, args.Index("path", i), "the path doubles back here")
		}
	}
	return steps, nil
}

// firstNormal is the tangent crossed with the axis on which it is smallest, the first on a tie.
func firstNormal(tangent geom.Vec3) geom.Vec3 {
	least := 0
	for axis := 1; axis < 3; axis++ {
		if math.Abs(mesh.Along(tangent, axis)) < math.Abs(mesh.Along(tangent, least)) {
			least = axis
		}
	}
	return mesh.Unit(tangent.Cross(mesh.OnAxes(least, 1, 0, 0)))
}

func sweep(f *args.Fields) Build {
	profile := args.List(f.Need("profile"), 3, maxProfile, args.Value.Vec2)
	path := args.List(f.Need("path"), 2, maxProfile, args.Value.Vec3)
	caps, material := f.Need("caps").Bool(), f.Need("material").Uint32()
	return func() (*mesh.Mesh, error) {
		steps, err := headings(path)
		if err != nil {
			return nil, err
		}
		rings, normal := make([][]geom.Vec3, len(path)), firstNormal(steps[0])
		for i, centre := range path {
			tangent := mesh.Unit(path[min(i+1, len(path)-1)].Sub(path[max(i-1, 0)]))
			if normal = normal.AddScaled(tangent, -normal.Dot(tangent)); normal.Len() < negligible {
				return nil, args.Errorf(args.Invalid, args.Index("path", i), "the path turns too sharply here to carry the profile; add a point")
			}
			normal = mesh.Unit(normal)
			for _, p := range profile {
				rings[i] = append(rings[i], centre.AddScaled(normal, p[0]).AddScaled(tangent.Cross(normal), p[1]))
			}
		}
		return lofted(rings, true, caps, material, "profile")
	}
}

// joint is where a pipe's ring lies, halfway between two steps of its path.
type joint struct {
	centre, normal, binormal geom.Vec3
	bend                     geom.Vec3 // toward the inside of the turn; zero on a straight
	stretch                  float64   // how much wider than the pipe a mitre is, along bend
	distance                 float64   // along the path
	sharp                    bool
}

func (j joint) radial(column float64, segments int) geom.Vec3 {
	sin, cos := turn(column, segments)
	return j.normal.Scale(cos).AddScaled(j.binormal, sin)
}

// shading returns the pipe's normal at the joint, for the step of the path that has the given direction.
func (j joint) shading(column float64, segments int, step geom.Vec3) geom.Vec3 {
	if j.sharp {
		return carry(j.radial(column, segments), j.normal.Cross(j.binormal), step)
	}
	return j.radial(column, segments)
}

// carry turns a normal of one direction into a normal of another, by the shortest rotation.
func carry(normal, from, to geom.Vec3) geom.Vec3 {
	return mesh.Unit(normal.AddScaled(from.Add(to), -normal.Dot(to)/(1+from.Dot(to))))
}

// joints carries a frame along a path without twisting it.
func joints(path, steps []geom.Vec3) []joint {
	const widestMitre = 2
	all, normal, distance := make([]joint, len(path)), firstNormal(steps[0]), 0.0
	for i, centre := range path {
		in, out := steps[max(i-1, 0)], steps[min(i, len(steps)-1)]
		tangent := mesh.Unit(in.Add(out))
		normal = carry(normal, in, tangent)
		distance += centre.Sub(path[max(i-1, 0)]).Len()
		all[i] = joint{
			centre: centre, normal: normal, binormal: tangent.Cross(normal), distance: distance,
			bend: mesh.Unit(out.Sub(in)), stretch: min(1/tangent.Dot(in), widestMitre) - 1, sharp: in.Dot(out) < gentle,
		}
		normal = carry(normal, tangent, out)
	}
	return all
}

func tube(f *args.Fields) Build {
	path, radius := args.List(f.Need("path"), 2, 512, args.Value.Vec3), f.Need("radius").Positive()
	n, caps, material := f.Or("segments", "12").Int(3, 64), f.Or("caps", "true").Bool(), optionalMaterial(f)
	pipe := func(steps []geom.Vec3, mitre float64) (*mesh.Mesh, error) {
		s, all := newSkin(material), joints(path, steps)
		for _, at := range all {
			s.addRing(n, func(j int) geom.Vec3 {
				radial := at.radial(float64(j), n)
				return at.centre.AddScaled(radial.AddScaled(at.bend, mitre*at.stretch*radial.Dot(at.bend)), radius)
			})
		}
		for i, step := range steps {
			s.addBand(i, n, func(ring int, column float64) (mesh.UV, geom.Vec3) {
				return mesh.UV{arc(radius, column, n), all[ring].distance}, all[ring].shading(column, n, step)
			})
		}
		if caps {
			s.addCaps()
		}
		return checked(s.Mesh, "radius")
	}
	return func() (*mesh.Mesh, error) {
		steps, err := headings(path)
		if err != nil {
			return nil, err
		}
		// Mitres keep the pipe's width through a bend. Where they would meet, a pinched bend may still fit.
		if m, err := pipe(steps, 1); err == nil {
			return m, nil
		}
		return pipe(steps, 0)
	}
}
