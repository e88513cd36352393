package driving_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/pitlane/pitlane/components/driving"
	"github.com/pitlane/pitlane/components/internal/scenetest"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
)

// skyline returns the height of a lofted part at z, between its two nearest sections.
func skyline(part render.Part, z float64) float64 {
	ahead, behind := geom.Vec3{Z: math.Inf(-1)}, geom.Vec3{Z: math.Inf(1)}
	for _, vertex := range part.Mesh.Positions {
		p := geom.Vec3{Y: float64(vertex[1]), Z: float64(vertex[2])}.Mul(part.Size)
		if p.Z <= z && (p.Z > ahead.Z || p.Z == ahead.Z && p.Y > ahead.Y) {
			ahead = p
		} else if p.Z > z && (p.Z < behind.Z || p.Z == behind.Z && p.Y > behind.Y) {
			behind = p
		}
	}
	return ahead.Y + (behind.Y-ahead.Y)*(z-ahead.Z)/(behind.Z-ahead.Z)
}

func TestAHardLandingKeepsTheTiresUnderTheBuiltInBody(t *testing.T) {
	g := onTarmac(t, `"position":[0,5,0]`)
	w, car := g.World(), theCar(g)
	var look render.Appearance
	driving.LookOfVehicle(w, car, ecs.Get[driving.Vehicle](w, car), &look)
	for range 120 {
		g.Run(1)
		for corner, wheel := range driving.DrawnWheels(w, car) {
			hub := wheel.Position.Sub(g.Position("Car"))
			top := hub.Dot(axis(g, geom.Vec3{Y: 1})) + wheel.Scale.Y
			scenetest.Between(t, fmt.Sprint("room over tire ", corner), skyline(look.Parts[0], hub.Dot(axis(g, geom.Vec3{Z: 1})))-top, 0.005, 1)
		}
	}
}
