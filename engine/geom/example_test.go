package geom_test

import (
	"fmt"
	"math"

	"github.com/pitlane/pitlane/engine/geom"
)

func ExampleFromYaw() {
	ahead := geom.FromYaw(math.Pi / 6).Rotate(geom.Vec3{Z: 2})
	fmt.Printf("%.2f\n", ahead)
	// Output: {1.00 0.00 1.73}
}

func ExampleVec3_AddScaled() {
	position, velocity := geom.Vec3{Y: 1}, geom.Vec3{X: 4, Z: -2}
	fmt.Println(position.AddScaled(velocity, 0.5))
	// Output: {2 1 -1}
}

// Shapes that differ only in size are equal, and so are drawn together.
func ExampleSphereShape() {
	marble, _ := geom.SphereShape(0.02, 16)
	boulder, size := geom.SphereShape(3, 16)
	fmt.Println(marble == boulder, size)
	// Output: true {3 3 3}
}
