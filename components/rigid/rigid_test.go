package rigid_test

import (
	"flag"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/components/internal/scenetest"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/physics"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line can still choose another
	m.Run()
}

// thing writes an entity from the props of its MeshPrimitive and its Physics, and any further components.
func thing(id, mesh, body string, more ...string) string {
	components := append([]string{`"MeshPrimitive": {` + mesh + `}`, `"Physics": {` + body + `}`}, more...)
	return `"` + id + `": {"components": {` + strings.Join(components, ",") + `}}`
}

func at(x, y, z float64) string { return fmt.Sprintf(`"position": [%v, %v, %v]`, x, y, z) }

func scene(things ...string) string { return "{" + strings.Join(things, ",\n") + "}" }

func play(t scenetest.T, things ...string) *scenetest.Game {
	t.Helper()
	return scenetest.Play(t, scene(things...))
}

const (
	ball    = `"primitive": "sphere", `
	capsule = `"primitive": "capsule", "height": 2, `
	fixed   = `"mass": 0`
	dead    = `"restitution": 0`
)

var (
	floor  = thing("Floor", `"primitive": "ground", "width": 400, "depth": 400`, fixed)
	shapes = map[string]string{"box": "", "sphere": ball, "capsule": capsule}
)

func body(g *scenetest.Game, id string) *physics.Body {
	return physics.Of(g.World(), g.World().Find(id))
}

func near(t *testing.T, what string, got, want geom.Vec3, within float64) {
	t.Helper()
	if !(got.Sub(want).Len() <= within) {
		t.Fatalf("%s: got %v, want %v within %v", what, got, want, within)
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// rain is bodies of every shape, five deep, over a walled floor whose area grows with their number.
func rain(count int) []string {
	const deep, spacing = 5, 1.3
	across := int(math.Round(math.Sqrt(float64(count) / deep * 1.25)))
	for count/deep%across != 0 {
		across++
	}
	width, depth := float64(across)*spacing, float64(count/deep/across)*spacing
	things := []string{floor}
	for i, side := range []float64{-1, 1} {
		things = append(things,
			thing(fmt.Sprint("WallX", i), fmt.Sprintf(`"height": 30, "depth": %v, `, depth+2)+at(side*(width+1)/2, 15, 0), fixed),
			thing(fmt.Sprint("WallZ", i), fmt.Sprintf(`"height": 30, "width": %v, `, width+2)+at(0, 15, side*(depth+1)/2), fixed))
	}
	for i := range count {
		column, n := i/deep, float64(i)
		x, z := (float64(column%across)+0.5)*spacing-width/2, (float64(column/across)+0.5)*spacing-depth/2
		shape := []string{`"scale": 0.9, `, ball, `"primitive": "capsule", "height": 1.2, "radius": 0.35, `}[i%3]
		pose := fmt.Sprintf(`"rotation": [%.2f, %.2f, 0], `, n*0.7, n*1.3) + at(x+0.1*geom.Sin(n), 1+float64(i%deep)*1.7, z+0.1*geom.Cos(n*2))
		things = append(things, thing(fmt.Sprint("B", i), shape+pose, `"restitution": 0.2`))
	}
	return things
}

func stack(count int, physics string) (things []string) {
	for i := range count {
		things = append(things, thing(fmt.Sprint("B", i), at(0, 0.5+float64(i), 0), physics))
	}
	return things
}
