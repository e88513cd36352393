package driving

import (
	"math"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
)

// section is a slice across the built-in body, in a chassis of unit size: an upright trapezium at z.
type section struct{ z, bottom, top, halfBottom, halfTop float64 }

var (
	shellMesh = loft(
		section{-0.5, -0.5, -0.22, 0.36, 0.36}, section{-0.44, -0.6, -0.08, 0.45, 0.44},
		section{-0.34, -0.6, 0.025, 0.46, 0.45}, // over a front tire at its bump stop
		section{-0.18, -0.6, 0.04, 0.47, 0.47}, section{0.44, -0.6, 0.06, 0.47, 0.46}, section{0.5, -0.46, 0.02, 0.42, 0.42},
	)
	glassMesh = loft(
		section{-0.2, 0, 0.01, 0.43, 0.43}, section{-0.04, 0, 0.46, 0.44, 0.34},
		section{0.22, 0, 0.46, 0.44, 0.34}, section{0.42, 0, 0.06, 0.42, 0.42},
	)
	hoopMesh = loft(section{0.17, 0, 0.45, 0.447, 0.348}, section{0.22, 0, 0.45, 0.447, 0.348})
	roofMesh = loft(
		section{-0.055, 0.43, 0.44, 0.35, 0.35}, section{-0.03, 0.43, 0.5, 0.355, 0.32},
		section{0.21, 0.43, 0.5, 0.355, 0.32}, section{0.24, 0.43, 0.44, 0.35, 0.35},
	)

	glass  = render.Material{Diffuse: geom.Color{R: 0.07, G: 0.1, B: 0.14}, Specular: geom.Color{R: 0.8, G: 0.8, B: 0.8}, Alpha: 0.6}
	rubber = matter(geom.Color{R: 0.1, G: 0.1, B: 0.11}, 0.05)
	alloy  = matter(geom.Color{R: 0.78, G: 0.8, B: 0.84}, 0.6)

	// A wheel of radius 1 with its axle along X. The spokes show it spinning.
	plainWheel = []render.Part{
		drum(geom.Vec3{}, 1, 0.7, rubber), drum(geom.Vec3{}, 0.66, 0.72, alloy), drum(geom.Vec3{}, 0.56, 0.74, rubber),
		spoke(0), spoke(math.Pi / 3), spoke(2 * math.Pi / 3),
	}
)

func matter(color geom.Color, shine float64) render.Material {
	return render.Material{Diffuse: color, Specular: geom.Color{R: shine, G: shine, B: shine}, Alpha: 1}
}

// drum is a cylinder along X.
func drum(at geom.Vec3, radius, width float64, material render.Material) render.Part {
	part := render.Part{Offset: at, Rotation: geom.Quat{Z: math.Sqrt2 / 2, W: math.Sqrt2 / 2}, Material: material}
	part.Shape, part.Size = geom.CylinderShape(width, radius+radius, radius+radius, 24)
	return part
}

func spoke(angle float64) render.Part {
	return render.Part{Size: geom.Vec3{X: 0.78, Y: 1.2, Z: 0.16}, Rotation: geom.FromEuler(geom.Vec3{X: angle}), Material: alloy}
}

// loft skins sections, from front to back, with flat faces.
func loft(sections ...section) *render.Mesh {
	mesh := new(render.Mesh)
	quad := func(corners ...geom.Vec3) {
		n, first := corners[2].Sub(corners[0]).Cross(corners[3].Sub(corners[1])).Normalize(), uint32(len(mesh.Positions))
		for _, p := range corners {
			mesh.Positions = append(mesh.Positions, [3]float32{float32(p.X), float32(p.Y), float32(p.Z)})
			mesh.Normals = append(mesh.Normals, [3]float32{float32(n.X), float32(n.Y), float32(n.Z)})
		}
		mesh.Indices = append(mesh.Indices, first, first+1, first+2, first, first+2, first+3)
	}
	var last [4]geom.Vec3
	for i, s := range sections {
		ring := [4]geom.Vec3{
			{X: -s.halfBottom, Y: s.bottom, Z: s.z}, {X: s.halfBottom, Y: s.bottom, Z: s.z},
			{X: s.halfTop, Y: s.top, Z: s.z}, {X: -s.halfTop, Y: s.top, Z: s.z},
		}
		if i == 0 {
			quad(ring[3], ring[2], ring[1], ring[0])
		} else {
			for side := range ring {
				quad(last[side], last[(side+1)%4], ring[(side+1)%4], ring[side])
			}
		}
		last = ring
	}
	quad(last[:]...)
	return mesh
}

// appendShell adds the built-in body, which fills the chassis.
func (v *Vehicle) appendShell(parts []render.Part, color geom.Color) []render.Part {
	paint, lens, tail := matter(color, 0.5), matter(geom.Color{R: 0.9, G: 0.9, B: 0.85}, 1), matter(geom.Color{R: 0.45}, 1)
	if v.Headlights {
		lens.Emissive, tail.Emissive = geom.Color{R: 1, G: 0.94, B: 0.82}, geom.Color{R: 0.9, G: 0.05}
	}
	block := func(x, y, z, width, height, depth float64, material render.Material) {
		size, at := geom.Vec3{X: width, Y: height, Z: depth}, geom.Vec3{X: x, Y: y, Z: z}
		parts = append(parts, render.Part{Size: size.Mul(v.Chassis), Offset: at.Mul(v.Chassis), Material: material})
	}
	parts = append(parts,
		render.Part{Mesh: shellMesh, Size: v.Chassis, Material: paint},
		render.Part{Mesh: glassMesh, Size: v.Chassis, Material: glass},
		render.Part{Mesh: hoopMesh, Size: v.Chassis, Material: paint},
		render.Part{Mesh: roofMesh, Size: v.Chassis, Material: paint},
	)
	block(0, 0.03, 0.12, 0.8, 0.06, 0.52, rubber) // the cabin's floor
	block(0, -0.37, -0.495, 0.34, 0.14, 0.016, rubber)
	block(0, -0.4, 0.49, 0.86, 0.14, 0.03, rubber)
	for _, x := range [...]float64{-0.27, 0.27} {
		block(x, -0.3, -0.495, 0.16, 0.1, 0.016, lens)
		block(x, -0.1, 0.495, 0.24, 0.09, 0.016, tail)
	}
	return parts
}
