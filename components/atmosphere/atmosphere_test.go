package atmosphere_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/components/atmosphere"
	"github.com/pitlane/pitlane/components/internal/scenetest"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
	"github.com/pitlane/pitlane/engine/testdata/allocs"
)

var red, green, blue = geom.Color{R: 1}, geom.Color{G: 1}, geom.Color{B: 1}

// tweak edits props of the entity Air, given as names and values in turn.
func tweak(g *scenetest.Game, component string, edits ...string) {
	for edit := range slices.Chunk(edits, 2) {
		g.Tweak("Air", component, edit[0], edit[1])
	}
}

func expectAir(t *testing.T, g *scenetest.Game, want render.Atmosphere) {
	t.Helper()
	scenetest.Same(t, "the atmosphere", g.Picture().Atmosphere, want)
	scenetest.Same(t, "the restored atmosphere", g.Fork().Picture().Atmosphere, want)
}

func expectEvents(t *testing.T, g *scenetest.Game, prefix string, want ...string) {
	t.Helper()
	var got []string
	for _, e := range g.Log {
		if name, ours := strings.CutPrefix(e.Name, prefix); ours {
			got = append(got, fmt.Sprint(name, " ", e.Data))
		}
	}
	scenetest.Same(t, "the events", got, want)
}

func TestFogIsLiveAndSaysWhenItComesAndGoes(t *testing.T) {
	g := scenetest.Play(t, `{"Air":{"components":{"Fog":{}}}}`)
	expectAir(t, g, render.Atmosphere{Fog: render.Fog{Mode: render.Exp2Fog, Density: 0.05, Start: 10, End: 100}})
	tweak(g, "Fog", "enabled", "false", "mode", `"exp"`, "color", "[1,0,0]", "density", "2", "start", "3", "end", "4")
	expectAir(t, g, render.Atmosphere{})
	tweak(g, "Fog", "enabled", "true")
	expectAir(t, g, render.Atmosphere{Fog: render.Fog{Mode: render.ExpFog, Color: red, Density: 2, Start: 3, End: 4}})
	tweak(g, "Fog", "mode", `"linear"`)
	scenetest.Same(t, "the mode", g.Picture().Atmosphere.Fog.Mode, render.LinearFog)
	ecs.Drop[atmosphere.Fog](g.World(), g.World().Find("Air"))
	g.Run(1)
	expectAir(t, g, render.Atmosphere{})
	expectEvents(t, g, "fog.", "applied map[density:0.05 entityId:Air mode:exp2]", "cleared map[entityId:Air]",
		"applied map[density:2 entityId:Air mode:exp]", "applied map[density:2 entityId:Air mode:linear]", "cleared map[entityId:Air]")
}

func TestTheFirstEnabledFogCounts(t *testing.T) {
	g := scenetest.Play(t, `{"Off":{"components":{"Fog":{"enabled":false}}},
		"First":{"components":{"Fog":{"density":1}}}, "Second":{"components":{"Fog":{"density":2}}}}`)
	scenetest.Same(t, "the density", g.Picture().Atmosphere.Fog.Density, 1)
}

func TestEverySkyPropIsLive(t *testing.T) {
	g := scenetest.Play(t, `{"Air":{"components":{"Skybox":{}}}}`)
	tweak(g, "Skybox", "zenithColor", "[0,0,1]", "horizonColor", "[1,0,0]", "groundColor", "[0,1,0]", "sunColor", "[0,0,0]",
		"sunDirection", "[0,0,5]", "sunSize", "0.5", "sunGlowSize", "7", "stars", "0.25", "starsBelow", "true")
	expectAir(t, g, render.Atmosphere{Skybox: render.Skybox{
		Shown: true, Zenith: blue, Horizon: red, Ground: green,
		SunDirection: geom.Vec3{Z: 1}, SunSize: 0.5, SunGlow: 7, Stars: 0.25, StarsBelow: true,
	}})
}

func TestTheSunStandsOppositeTheLightThatItFollows(t *testing.T) {
	g := scenetest.Play(t, `{"Air":{"components":{"Skybox":{"followLight":"sun","sunDirection":[0,0,0]}}},
		"Fill":{"components":{"DirectionalLight":{"direction":[2,0,0]}}},
		"Key":{"tags":["sun"],"components":{"DirectionalLight":{"direction":[0,0,3]}}}}`)
	expectSun := func(want geom.Vec3) {
		t.Helper()
		scenetest.Between(t, "the sun's error", g.Picture().Atmosphere.Skybox.SunDirection.Sub(want).Len(), 0, 0.001)
		g.Run(1)
	}
	expectSun(geom.Vec3{Z: -1})
	g.Tweak("Key", "DirectionalLight", "direction", "[0.001,0,3]")
	expectSun(geom.Vec3{Z: -1})
	scenetest.Same(t, "events for a tiny move", len(g.Events("skybox.sun.changed")), 0)
	tweak(g, "Skybox", "followLight", `"auto"`)
	expectSun(geom.Vec3{X: -1})
	tweak(g, "Skybox", "followLight", `"nothing"`)
	expectSun(geom.Vec3{Y: 1})
	scenetest.Same(t, "skies made", len(g.Events("skybox.created")), 1)
	scenetest.Same(t, "moves told", len(g.Events("skybox.sun.changed")), 2)
}

func TestGlowIsLiveAndEnrolsEachShapeOnce(t *testing.T) {
	g := scenetest.Play(t, `{"Air":{"components":{"GlowLayer":{}}},"Lamp":{"components":{"MeshPrimitive":{}}}}`)
	g.Run(3)
	expectAir(t, g, render.Atmosphere{Glow: render.Glow{Intensity: 0.45, Ratio: 0.25}})
	tweak(g, "GlowLayer", "enabled", "false", "intensity", "2", "textureRatio", "0.5")
	expectAir(t, g, render.Atmosphere{})
	tweak(g, "GlowLayer", "enabled", "true")
	expectAir(t, g, render.Atmosphere{Glow: render.Glow{Intensity: 2, Ratio: 0.5}})
	expectEvents(t, g, "glowlayer.", "applied map[entityId:Air intensity:0.45]", "mesh.enrolled map[entityId:Air meshEntityId:Lamp]",
		"cleared map[entityId:Air]", "applied map[entityId:Air intensity:2]")
	tweak(g, "GlowLayer", "includeEmissive", "false")
	expectAir(t, g, render.Atmosphere{})
}

func TestToneMappingIsLive(t *testing.T) {
	g := scenetest.Play(t, `{"Air":{"components":{"ToneMapping":{}}}}`)
	expectAir(t, g, render.Atmosphere{Tone: render.Tone{Curve: render.ACESCurve, Exposure: 1.05, Contrast: 1.05}})
	tweak(g, "ToneMapping", "mode", `"standard"`, "exposure", "2", "contrast", "0.5")
	expectAir(t, g, render.Atmosphere{Tone: render.Tone{Curve: render.StandardCurve, Exposure: 2, Contrast: 0.5}})
	tweak(g, "ToneMapping", "mode", `"none"`)
	expectAir(t, g, render.Atmosphere{Tone: render.Tone{Curve: render.StraightCurve, Exposure: 2, Contrast: 0.5}})
}

func TestTheTeachingSceneHasAllFourAndAllocatesNothing(t *testing.T) {
	g := scenetest.Play(t, scenetest.Shipped(t, "atmosphere.json"))
	g.Run(5)
	if a := g.Picture().Atmosphere; a.Fog.Mode == render.NoFog || a.Skybox.Stars == 0 || a.Glow.Intensity == 0 || a.Tone.Curve == render.NoTone {
		t.Errorf("the atmosphere is %+v", a)
	}
	allocs.None(t, "a tick and a frame", 20, func() {
		g.Run(1)
		g.Picture()
	})
}
