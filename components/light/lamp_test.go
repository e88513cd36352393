package light_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/pitlane/pitlane/components/internal/scenetest"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
)

var white = geom.Color{R: 1, G: 1, B: 1}

func expectLamp(t *testing.T, g *scenetest.Game, want render.Lamp) {
	t.Helper()
	for _, list := range []*render.List{g.Picture(), g.Fork().Picture()} {
		if !slices.Equal(list.Lamps, []render.Lamp{want}) || len(list.Suns)+len(list.Skies) > 0 {
			t.Errorf("the lights are %+v, %v and %v; want only %+v", list.Lamps, list.Suns, list.Skies, want)
		}
	}
}

func TestEveryPointLightPropIsLive(t *testing.T) {
	g := scenetest.Play(t, `{"Bulb":{"components":{"PointLight":{}}}}`)
	expectLamp(t, g, render.Lamp{Position: geom.Vec3{Y: 2}, Color: white, Intensity: 1, Range: 10, Even: true})
	for _, edit := range [][2]string{
		{"position", "[1,2,3]"}, {"intensity", "2"}, {"color", "[1,0,0]"}, {"specular", "[0,0,1]"}, {"range", "4"},
	} {
		g.Tweak("Bulb", "PointLight", edit[0], edit[1])
	}
	expectLamp(t, g, render.Lamp{
		Position: geom.Vec3{X: 1, Y: 2, Z: 3}, Color: geom.Color{R: 1}, Specular: geom.Color{B: 1}, Intensity: 2, Range: 4, Even: true,
	})
	if !slices.Equal(names(g), []string{"pointlight.created", "pointlight.moved", "pointlight.intensity.changed"}) {
		t.Errorf("the events are %v", names(g))
	}
	g.Tweak("Bulb", "PointLight", "range", "0")
	if list := g.Picture(); len(list.Lamps)+len(list.Suns) > 0 {
		t.Errorf("with no range the lights are %+v and %+v", list.Lamps, list.Suns)
	}
}

func TestEverySpotLightPropIsLive(t *testing.T) {
	g := scenetest.Play(t, `{"Spot":{"components":{"SpotLight":{}}}}`)
	if lamp := g.Picture().Lamps[0]; lamp.Position.Y != 3 || math.Abs(lamp.Outer-math.Pi/6) > 1e-12 || lamp.Exponent != 2 {
		t.Errorf("by default the lamp is %+v", lamp)
	}
	for _, edit := range [][2]string{
		{"intensity", "2"}, {"position", "[1,0,0]"}, {"direction", "[0,0,5]"}, {"angle", "2"}, {"exponent", "8"},
		{"color", "[1,0,0]"}, {"specular", "[0,0,1]"}, {"range", "4"},
	} {
		g.Tweak("Spot", "SpotLight", edit[0], edit[1])
	}
	want := render.Lamp{
		Position: geom.Vec3{X: 1}, Direction: geom.Vec3{Z: 1}, Inner: 0.9, Outer: 1, Exponent: 8,
		Color: geom.Color{R: 1}, Specular: geom.Color{B: 1}, Intensity: 2, Range: 4, Even: true,
	}
	expectLamp(t, g, want)
	g.Tweak("Spot", "SpotLight", "direction", "[0,0,0]")
	want.Direction = geom.Vec3{Y: -1}
	expectLamp(t, g, want)
	if !slices.Equal(names(g), []string{"spotlight.created", "spotlight.intensity.changed", "spotlight.moved"}) {
		t.Errorf("the events are %v", names(g))
	}
}

func TestALampRidesItsEntityOnlyWhenAsked(t *testing.T) {
	g := scenetest.Play(t, `{
		"Van": {"components": {"MeshPrimitive": {}}},
		"Car": {"components": {
			"MeshPrimitive": {"position": [10, 0, 0], "rotation": [0, 1.5707963267948966, 0]},
			"SpotLight": {"position": [0, 1, 2], "direction": [0, 0, 1]}}}}`)
	expect := func(position, direction geom.Vec3) {
		t.Helper()
		if lamp := g.Picture().Lamps[0]; !(lamp.Position.Sub(position).Len()+lamp.Direction.Sub(direction).Len() < 1e-5) {
			t.Errorf("the lamp is %+v, want it at %v along %v", lamp, position, direction)
		}
	}
	expect(geom.Vec3{Y: 1, Z: 2}, geom.Vec3{Z: 1})
	g.Tweak("Car", "SpotLight", "ride", "true")
	expect(geom.Vec3{X: 12, Y: 1}, geom.Vec3{X: 1})

	w := g.World()
	w.Stow(w.Find("Car"), w.Find("Van"))
	g.Run(1)
	if list := g.Picture(); len(list.Lamps)+len(list.Suns) > 0 {
		t.Errorf("stowed, the lights are %+v and %+v", list.Lamps, list.Suns)
	}
}

func TestTheFallbackLightsReturnWhenTheLastLampGoes(t *testing.T) {
	g := scenetest.Play(t, `{"Flash":{"components":{"PointLight":{},"Lifetime":{}}}}`)
	if len(g.Picture().Suns) > 0 {
		t.Error("a scene with a lamp has the fallback sun")
	}
	g.Run(600)
	if list := g.Picture(); len(list.Lamps) > 0 || len(list.Suns) != 1 {
		t.Errorf("the lights are %+v and %+v", list.Lamps, list.Suns)
	}
}

func TestAModelsOwnLampsLeaveTheFallbackLightsOn(t *testing.T) {
	list := scenetest.Play(t, `{"Car":{"components":{"Mesh":{"src":"models/car.model.json"}}}}`).Picture()
	if len(list.Lamps) == 0 || len(list.Suns) != 1 {
		t.Errorf("the lights are %+v and %+v", list.Lamps, list.Suns)
	}
}

func TestAChangeIsAnnouncedOnceItComesToOverAThousandth(t *testing.T) {
	for _, c := range []struct{ light, prop, value string }{
		{"PointLight", "intensity", "%v"}, {"PointLight", "position", "[%v,0,0]"}, {"SpotLight", "intensity", "%v"},
		{"SpotLight", "position", "[%v,0,0]"}, {"HemisphericLight", "intensity", "%v"}, {"DirectionalLight", "intensity", "%v"},
		{"DirectionalLight", "direction", "[%v,-1,0]"}, {"DirectionalLight", "diffuse", "[%v,1,1]"}, {"DirectionalLight", "specular", "[%v,1,1]"},
	} {
		g := scenetest.Play(t, `{"L":{"components":{"`+c.light+`":{"`+c.prop+`":`+fmt.Sprintf(c.value, 0)+`}}}}`)
		g.Run(1)
		g = g.Fork()
		for step, want := range []int{0, 1, 1, 2} {
			g.Tweak("L", c.light, c.prop, fmt.Sprintf(c.value, 0.0006*float64(step+1)))
			scenetest.Same(t, c.light+"."+c.prop, len(names(g)), want)
		}
	}
}
