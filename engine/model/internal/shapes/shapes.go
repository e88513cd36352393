// Package shapes holds the operations that make a new mesh from their fields alone.
//
// Stored lists name elements by id, so the order in which each shape adds its vertices and faces is a promise.
package shapes

import (
	"math"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/model/internal/args"
	"github.com/pitlane/pitlane/engine/model/internal/mesh"
)

// Build makes a valid mesh, or refuses with an *args.Error. Call it only if [args.Fields.Done] found no fault.
type Build = func() (*mesh.Mesh, error)

// Ops reads each operation's fields, other than "op" and "object".
var Ops = map[string]func(*args.Fields) Build{
	"cube":         cube,
	"plane":        plane,
	"cylinder":     cylinder,
	"sphere":       sphere,
	"polygon_mesh": polygonMesh,
	"loft":         loft,
	"quad_strip":   quadStrip,
	"lathe":        lathe,
	"sweep":        sweep,
	"cone":         cone,
	"torus":        torus,
	"box":          box,
	"capsule":      capsule,
	"wedge":        wedge,
	"extrusion":    extrusion,
	"tube":         tube,
}

// negligible is the share of a shape's size under which a strip of it is left out, rather than made of slivers.
const negligible = 1e-9

// gentle is the cosine of a bend just under 30°. Points that bend less are shaded as a curve, and others as a corner.
const gentle = 0.87

func optionalMaterial(f *args.Fields) uint32 { return f.Or("material", "0").Uint32() }

// checked ends a build. A fault is blamed on the given field.
func checked(m *mesh.Mesh, field string) (*mesh.Mesh, error) {
	if err := m.Check(field); err != nil {
		return nil, err
	}
	return m, nil
}

// turn returns the sine and cosine of step/steps of a full turn, exact at the quarters.
func turn(step float64, steps int) (sin, cos float64) {
	quarters := 4 * step / float64(steps)
	if quarters == math.Floor(quarters) {
		sines := [4]float64{0, 1, 0, -1}
		return sines[int(quarters)%4], sines[(int(quarters)+1)%4]
	}
	return geom.SinCos(float64(quarters * (math.Pi / 2)))
}

func share(part, whole int) float64 { return float64(part) / float64(whole) }

func vec(x, y, z float64) geom.Vec3 { return geom.Vec3{X: x, Y: y, Z: z} }
