package shapes

import (
	"math"
	"slices"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/model/internal/args"
	"github.com/pitlane/pitlane/engine/model/internal/mesh"
)

const maxSegments = 128

// shaded returns the normal that a corner stores: none, unless the shape is smooth.
func shaded(smooth bool, normal geom.Vec3) geom.Vec3 {
	if !smooth {
		return geom.Vec3{}
	}
	return mesh.Unit(normal)
}

func cylinder(f *args.Fields) Build {
	radius, height := f.Need("radius").Positive(), f.Need("height").Positive()
	n, smooth := f.Need("segments").Int(3, maxSegments), f.Or("smooth", "true").Bool()
	return func() (*mesh.Mesh, error) {
		s := newSkin(0)
		for _, y := range []float64{-height / 2, height / 2} {
			s.addCircle(radius, n, func(sin, cos float64) geom.Vec3 { return vec(cos, y, sin) })
		}
		for end, ring := range s.rings {
			corners := mesh.Corners(ring...)
			for j := range corners {
				sin, cos := turn(float64(j), n)
				corners[j].UV = mesh.UV{(cos + 1) / 2, (sin + 1) / 2}
			}
			if end == 1 {
				slices.Reverse(corners)
			}
			s.AddFace(0, corners...)
		}
		side := func(ring int, column float64) (mesh.UV, geom.Vec3) {
			sin, cos := turn(column, n)
			return mesh.UV{column / float64(n), float64(1 - ring)}, shaded(smooth, vec(cos, 0, sin))
		}
		for j := range n {
			s.addCell(side, [2]int{0, j}, [2]int{1, j}, [2]int{1, j + 1}, [2]int{0, j + 1})
		}
		return checked(s.Mesh, "radius")
	}
}

func sphere(f *args.Fields) Build {
	radius, n := f.Need("radius").Positive(), f.Need("segments").Int(3, maxSegments)
	rings, smooth := f.Need("rings").Int(2, 128), f.Or("smooth", "true").Bool()
	return func() (*mesh.Mesh, error) {
		s := newSkin(0)
		for row := range rings + 1 {
			out, up := turn(float64(row), 2*rings)
			s.addCircle(out, n, func(sin, cos float64) geom.Vec3 { return vec(cos, up, sin).Scale(radius) })
		}
		at := func(row int, column float64) (mesh.UV, geom.Vec3) {
			out, up := turn(float64(row), 2*rings)
			sin, cos := turn(column, n)
			return mesh.UV{column / float64(n), share(row, rings)}, shaded(smooth, vec(cos, 0, sin).Scale(out).Add(vec(0, up, 0)))
		}
		for j := range n {
			for row := range rings {
				s.addCell(at, [2]int{row, j}, [2]int{row, j + 1}, [2]int{row + 1, j + 1}, [2]int{row + 1, j})
			}
		}
		return checked(s.Mesh, "radius")
	}
}

// station is a point of an outline that is spun about Y, with the normal there.
type station struct{ radius, y, out, up float64 }

// spin makes a closed surface from a rising outline, starting at +Z, with UVs in metres.
func spin(outline []station, segments int, smooth bool, material uint32) *mesh.Mesh {
	s, widest := newSkin(material), 0.0
	climbed := make([]float64, len(outline))
	for i, p := range outline {
		s.addCircle(p.radius, segments, func(sin, cos float64) geom.Vec3 { return vec(sin, p.y, cos) })
		widest = max(widest, p.radius)
		if i > 0 {
			climbed[i] = climbed[i-1] + vec(p.radius-outline[i-1].radius, p.y-outline[i-1].y, 0).Len()
		}
	}
	s.addSides(segments, func(ring int, column float64) (mesh.UV, geom.Vec3) {
		sin, cos := turn(column, segments)
		p := outline[ring]
		return mesh.UV{arc(widest, column, segments), climbed[ring]}, shaded(smooth, vec(sin*p.out, p.up, cos*p.out))
	})
	s.addCaps()
	return s.Mesh
}

// arc returns the length of step/steps of a circle.
func arc(radius, step float64, steps int) float64 {
	return 2 * math.Pi * radius * step / float64(steps)
}

func cone(f *args.Fields) Build {
	bottom, top := f.Need("radius").NonNegative(), f.Or("top_radius", "0").NonNegative()
	height, n := f.Need("height").Positive(), f.Or("segments", "24").Int(3, maxSegments)
	smooth, material := f.Or("smooth", "true").Bool(), optionalMaterial(f)
	if bottom == 0 && top == 0 {
		f.Refuse("radius", "must be above 0 when top_radius is 0")
	}
	return func() (*mesh.Mesh, error) {
		half := float64(height / 2)
		outline := []station{{bottom, -half, height, bottom - top}, {top, half, height, bottom - top}}
		return checked(spin(outline, n, smooth, material), "radius")
	}
}

func capsule(f *args.Fields) Build {
	radius, height := f.Need("radius").Positive(), f.Need("height").Positive()
	n, rings, material := f.Or("segments", "24").Int(3, maxSegments), f.Or("rings", "6").Int(1, 64), optionalMaterial(f)
	if height < 2*radius {
		f.Refuse("height", "must be at least twice the radius, since it includes both ends")
	}
	return func() (*mesh.Mesh, error) {
		var outline []station
		waist := float64(height/2) - radius
		add := func(row int, middle float64) {
			out, down := turn(float64(row), 4*rings)
			outline = append(outline, station{float64(radius * out), middle - float64(radius*down), out, -down})
		}
		for row := 0; row <= rings; row++ {
			add(row, -waist)
		}
		for row := rings; row <= 2*rings; row++ {
			if row > rings || waist > negligible*radius {
				add(row, waist)
			}
		}
		return checked(spin(outline, n, true, material), "radius")
	}
}

func torus(f *args.Fields) Build {
	radius, thickness := f.Need("radius").Positive(), f.Need("tube").Positive()
	n, sides, material := f.Or("segments", "32").Int(3, maxSegments), f.Or("sides", "12").Int(3, 64), optionalMaterial(f)
	if thickness >= radius {
		f.Refuse("tube", "must be less than radius")
	}
	return func() (*mesh.Mesh, error) {
		frame := func(segment int, side float64) (centre, normal geom.Vec3) {
			sin, cos := turn(float64(segment), n)
			up, out := turn(side, sides)
			return vec(sin, 0, cos).Scale(radius), vec(sin, 0, cos).Scale(out).Add(vec(0, up, 0))
		}
		s := newSkin(material)
		for i := range n {
			s.addRing(sides, func(j int) geom.Vec3 {
				centre, normal := frame(i, float64(j))
				return centre.AddScaled(normal, thickness)
			})
		}
		s.rings = append(s.rings, s.rings[0])
		at := func(segment int, side float64) (mesh.UV, geom.Vec3) {
			_, normal := frame(segment, side)
			return mesh.UV{arc(radius, float64(segment), n), arc(thickness, side, sides)}, normal
		}
		for i := range n {
			for j := range sides {
				s.addCell(at, [2]int{i, j}, [2]int{i + 1, j}, [2]int{i + 1, j + 1}, [2]int{i, j + 1})
			}
		}
		return checked(s.Mesh, "tube")
	}
}
