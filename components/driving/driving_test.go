package driving_test

import (
	"encoding/json"
	"math"
	"testing"

	"github.com/pitlane/pitlane/components"
	"github.com/pitlane/pitlane/components/internal/scenetest"
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/testdata/allocs"
)

type fields = map[string]any

func near(t *testing.T, what string, got, want geom.Vec3) {
	t.Helper()
	if !(got.Sub(want).Len() < 1e-9) {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// view is an entity as a page sees it.
type view struct {
	Rotation          [3]float64
	Components, State map[string]fields
}

func get(t *testing.T, g *scenetest.Game, id string) (v view) {
	t.Helper()
	must(t, json.Unmarshal(g.Get(id), &v))
	return v
}

func put(g *scenetest.Game, id string, at geom.Vec3) { g.World().Teleport(g.World().Find(id), at) }

func hold(g *scenetest.Game, code string, ticks int) {
	g.Press(code)
	g.Run(ticks)
	g.Release(code)
}

// steerAt plays one tick as a driver would, with keys alone.
func steerAt(g *scenetest.Game, target geom.Vec3) {
	heading, to := g.World().Heading(g.World().Find("Car")), target.Sub(g.Position("Car"))
	left := math.Atan2(heading.Cross(to).Y, heading.Dot(to))
	g.Send("input.released", `{}`)
	g.Press("KeyW")
	if left > 0.05 {
		g.Press("KeyA")
	} else if left < -0.05 {
		g.Press("KeyD")
	}
	g.Run(1)
}

func TestTheYardsVansAreBothOnTheLap(t *testing.T) {
	g := scenetest.Play(t, scenetest.Shipped(t, "driving-yard.json"))
	const trackRadius, lookAhead = 45, 0.4
	centre := geom.Vec3{X: 45, Z: 30}
	for range 600 {
		outward := g.Position("Car").Sub(centre).Normalize()
		steerAt(g, centre.AddScaled(geom.FromYaw(lookAhead).Rotate(outward), trackRadius))
		scenetest.Between(t, "distance from the middle of the circuit", g.Position("Car").Sub(centre).Len(), 35, 55)
	}
	var vans []any
	for _, event := range g.Events("weaponsVan.armed") {
		vans = append(vans, event.Data["vanEntityId"])
	}
	scenetest.Same(t, "vans", vans, []any{"Van", "Flatbed"})
}

func TestDrivingAndSwappingAllocateNothing(t *testing.T) {
	g := engine.New(components.Registry())
	_, err := g.Load([]byte(`{` + van("Van", `"hitRadius":50,"cooldownSeconds":0.2`) + `,` + drivenCar + `}`))
	must(t, err)
	must(t, g.Emit("touch.stick", []byte(`{"x":1,"y":1}`)))
	hidden := 0
	allocs.None(t, "driving", 1, func() {
		for range 300 {
			must(t, g.Advance(1.0/60))
			_, err := g.Draw(1)
			must(t, err)
			if !g.World().Visible(g.World().Find("Car")) {
				hidden++
			}
		}
	})
	scenetest.Between(t, "ticks inside the van", float64(hidden), 400, 550)
}
