package light_test

import (
	"slices"
	"testing"

	"github.com/pitlane/pitlane/components/internal/scenetest"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
)

func names(g *scenetest.Game) (logged []string) {
	for _, event := range g.Log {
		logged = append(logged, event.Name)
	}
	return logged
}

func TestTheDefaultSunReplacesTheFallbackLights(t *testing.T) {
	list := scenetest.Play(t, `{"Sun":{"components":{"DirectionalLight":{}}}}`).Picture()
	grey := geom.Color{R: 0.8, G: 0.8, B: 0.8}
	want := render.Sun{Direction: geom.Vec3{X: -1, Y: -3, Z: -1}.Normalize(), Diffuse: grey, Specular: grey, ShadowMapSize: 1024, ShadowDistance: 100}
	if !slices.Equal(list.Suns, []render.Sun{want}) || len(list.Skies) > 0 || list.ShadowAll {
		t.Errorf("the lights are %+v and %+v", list.Suns, list.Skies)
	}
}

func TestEverySunPropIsLive(t *testing.T) {
	g := scenetest.Play(t, `{"Sun":{"components":{"DirectionalLight":{}}}}`)
	for _, edit := range [][2]string{
		{"direction", "[0,0,0]"}, {"intensity", "2"}, {"color", "[1,0,0]"}, {"specular", "[0,0,1]"}, {"shadowMapSize", "512"}, {"shadowMaxZ", "40"},
	} {
		g.Tweak("Sun", "DirectionalLight", edit[0], edit[1])
	}
	want := render.Sun{Direction: geom.Vec3{Y: -1}, Diffuse: geom.Color{R: 2}, Specular: geom.Color{B: 2}, ShadowMapSize: 512, ShadowDistance: 40}
	if got, restored := g.Picture().Suns[0], g.Fork().Picture().Suns[0]; got != want || restored != want {
		t.Errorf("the sun is %+v, and restored %+v", got, restored)
	}
	const prefix = "directionallight."
	if !slices.Equal(names(g), []string{
		prefix + "created", prefix + "shadow.created", prefix + "direction.changed", prefix + "intensity.changed",
		prefix + "color.changed", prefix + "color.changed",
	}) {
		t.Errorf("the events are %v", names(g))
	}
}

func TestOneSunThrowsTheShadows(t *testing.T) {
	g := scenetest.Play(t, `{
		"Box": {"components": {"MeshPrimitive": {}, "Shadow": {}}},
		"A": {"components": {"DirectionalLight": {"shadowEnabled": false}}},
		"B": {"components": {"DirectionalLight": {}}},
		"C": {"components": {"DirectionalLight": {}}}}`)
	expect := func(want ...int) {
		t.Helper()
		var sizes []int
		for _, sun := range g.Picture().Suns {
			sizes = append(sizes, sun.ShadowMapSize)
		}
		if !slices.Equal(sizes, want) {
			t.Errorf("the shadow maps are %v, want %v", sizes, want)
		}
	}
	expect(0, 1024, 0)
	g.Tweak("Box", "Shadow", "light", `"C"`)
	expect(0, 0, 1024)
	g.Tweak("C", "DirectionalLight", "autoCreate", "false")
	expect(0, 1024)
}

func TestTheGridComesOnlyWithNeitherALightNorACamera(t *testing.T) {
	for own, want := range map[string]bool{`"Lifetime":{}`: true, `"HemisphericLight":{}`: false, `"ArcCamera":{}`: false} {
		list := scenetest.Play(t, `{"A":{"components":{"MeshPrimitive":{},`+own+`}}}`).Picture()
		scenetest.Same(t, "the grid beside "+own, list.Grid, want)
		scenetest.Same(t, "lit and seen beside "+own, len(list.Skies) == 1 && list.Camera.FOV > 0, true)
	}
}
