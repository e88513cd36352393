package rigid

import (
	"math"

	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/physics"
)

func drawColliders(f *engine.Frame) {
	if ecs.Resource[requested](f.World).collidersVisible {
		for e := range f.World.Entities() {
			if _, stowed := f.World.StowedIn(e); !stowed {
				outline(f, e)
			}
		}
	}
}

// outline draws the shape of e's body, if it has one.
func outline(f *engine.Frame, e ecs.Entity) {
	b := physics.Of(f.World, e)
	if b == nil {
		return
	}
	const sides = 32
	var points [sides + 3]geom.Vec3
	pose, half := f.Transform(e), b.HalfExtents
	draw := func(line ...geom.Vec3) {
		for i, point := range line {
			line[i] = pose.Position.Add(pose.Rotation.Rotate(point.Add(b.Offset)))
		}
		f.Guide(line...)
	}
	if b.Shape == physics.Box {
		x, z := half.X, half.Z
		for range 2 {
			for _, side := range [2]float64{1, -1} { // each is one upright edge, and the two that leave its top and bottom
				corner, next := geom.Vec3{X: x, Z: z}.Scale(side), geom.Vec3{X: math.Copysign(half.X, z*side), Z: math.Copysign(half.Z, -x*side)}
				up := geom.Vec3{Y: half.Y}
				draw(next.Add(up), corner.Add(up), corner.Sub(up), next.Sub(up))
			}
			z = -z
		}
		return
	}
	radius, reach := half.X, 0.0
	if b.Shape == physics.Capsule {
		reach = max(0, half.Y-radius)
	}
	// ring draws a circle whose two halves are apart along up.
	ring := func(center, across, up geom.Vec3, apart float64) {
		line := points[:0]
		for _, side := range [2]float64{1, -1} {
			for i := range sides/2 + 1 {
				sin, cos := geom.SinCos(float64(i) * (2 * math.Pi / sides))
				line = append(line, center.AddScaled(across, cos*radius*side).AddScaled(up, (float64(sin*radius)+apart)*side))
			}
		}
		draw(append(line, line[0])...)
	}
	x, y, z := geom.Vec3{X: 1}, geom.Vec3{Y: 1}, geom.Vec3{Z: 1}
	ring(geom.Vec3{}, x, y, reach)
	ring(geom.Vec3{}, z, y, reach)
	if ring(y.Scale(reach), x, z, 0); reach > 0 {
		ring(y.Scale(-reach), x, z, 0)
	}
}
