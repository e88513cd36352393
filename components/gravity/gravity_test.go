package gravity_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/components"
	"github.com/pitlane/pitlane/components/internal/scenetest"
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/testdata/allocs"
)

const (
	jumped   = "gravity.body.jumped"
	contact  = "gravity.body.contact"
	captured = "capturezone.captured"
)

type fields = map[string]any

func near(t *testing.T, what string, got, want geom.Vec3) {
	t.Helper()
	if !(got.Sub(want).Len() < 1e-5) { // the draw list keeps 32 bits
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

func must(t scenetest.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

func play(t scenetest.T, entities ...string) *scenetest.Game {
	t.Helper()
	return scenetest.Play(t, `{`+strings.Join(entities, ",")+`}`)
}

func sphere(id, position, components string) string {
	return `"` + id + `":{"components":{"MeshPrimitive":{"primitive":"sphere","position":[` + position + `]},` + components + `}}`
}

// rock is a body called Rock and tagged rock. More components may follow its props.
func rock(position, props string, more ...string) string {
	components := strings.Join(append(more, `"GravityBody":{`+props+`}`), ",")
	return strings.Replace(sphere("Rock", position, components), `{`, `{"tags":["rock"],`, 1)
}

func mass(id, position, props string) string {
	return sphere(id, position, `"GravityMass":{`+props+`}`)
}
func zone(id, position, props string) string {
	return sphere(id, position, `"CaptureZone":{`+props+`}`)
}
func mouth(id, position, props string) string { return sphere(id, position, `"Wormhole":{`+props+`}`) }

// pair is mouth A at the origin and B 50 along Z, both of radius 2.
var pair = mouth("A", `0,0,0`, `"link":"x","radius":2`) + "," + mouth("B", `0,0,50`, `"link":"x","radius":2`)

func props(t *testing.T, g *scenetest.Game, id, component string) fields {
	t.Helper()
	var entity struct{ Components map[string]fields }
	must(t, json.Unmarshal(g.Get(id), &entity))
	return entity.Components[component]
}

func point(event scenetest.Event, prefix string) geom.Vec3 {
	axis := func(name string) float64 { return event.Data[prefix+name].(float64) }
	return geom.Vec3{X: axis("x"), Y: axis("y"), Z: axis("z")}
}

func TestMarkersWithNoPlaceDoNothing(t *testing.T) {
	g := play(t, rock(`-1,0,0`, `"velocity":[1,0,0]`), mouth("A", `0,0,0`, `"link":"x"`))
	_, err := g.Spawn("World", []byte(`{"tags":["rock"],"components":{"GravityMass":{},"GravityBody":{"velocity":[1,0,0]},
		"Wormhole":{"link":"x"},"CaptureZone":{},"MotionTrail":{},"TrajectoryPreview":{}}}`))
	must(t, err)
	g.Log = nil
	g.Run(120)
	scenetest.Same(t, "events", g.Log, nil)
	near(t, "rock", g.Position("Rock"), geom.Vec3{X: 1})
	scenetest.Same(t, "marker", g.Position("World"), geom.Vec3{})
	scenetest.Same(t, "swirls", len(g.Picture().Sprites), 1)
}

func TestTheOrbitsSceneKeepsItsPlanets(t *testing.T) {
	g := scenetest.Play(t, scenetest.Shipped(t, "orbits.json"))
	g.Run(10 * 3600)
	scenetest.Same(t, "contacts", g.Events(contact), nil)
	scenetest.Between(t, "the comet's distance", g.Position("Comet").Len(), 4, 26.1)
}

func TestTheAimLineSceneDeliversItsRocksThroughTheWormhole(t *testing.T) {
	g := scenetest.Play(t, scenetest.Shipped(t, "aim-line.json"))
	scenetest.Same(t, "outcome", g.RunUntil(outcomeChanged).Data["outcome"], "capture")
	scenetest.Same(t, "first capture", g.RunUntil(captured).Data["entityId"], g.Events(jumped)[0].Data["bodyId"])
}

func TestSteadyPlayAllocatesNothing(t *testing.T) {
	for _, name := range []string{"orbits.json", "aim-line.json", "black-holes.json"} {
		g := engine.New(components.Registry())
		_, err := g.Load([]byte(scenetest.Shipped(t, name)))
		must(t, err)
		frames := func() {
			for range 1500 {
				must(t, g.Advance(1.0/60))
				_, err := g.Draw(1)
				must(t, err)
			}
		}
		for range 5 { // until every row that pooled rocks take turns in has its buffers
			frames()
		}
		allocs.None(t, name, 1, frames)
	}
}
