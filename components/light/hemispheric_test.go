package light_test

import (
	"slices"
	"testing"

	"github.com/pitlane/pitlane/components/internal/scenetest"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
)

func TestEverySkyPropIsLive(t *testing.T) {
	g := scenetest.Play(t, `{"Sky":{"components":{"HemisphericLight":{}}}}`)
	want := render.Sky{Direction: geom.Vec3{Y: 1}, Diffuse: white.Scale(0.3), Ground: white.Scale(0.2).Scale(0.3)}
	if list := g.Picture(); !slices.Equal(list.Skies, []render.Sky{want}) || len(list.Suns) > 0 {
		t.Errorf("by default the lights are %+v and %+v", list.Skies, list.Suns)
	}
	for _, edit := range [][2]string{
		{"direction", "[3,0,0]"}, {"intensity", "2"}, {"color", "[1,0,0]"}, {"groundColor", "[0,1,0]"}, {"specular", "[0,0,1]"},
	} {
		g.Tweak("Sky", "HemisphericLight", edit[0], edit[1])
	}
	want = render.Sky{Direction: geom.Vec3{X: 1}, Diffuse: geom.Color{R: 2}, Ground: geom.Color{G: 2}, Specular: geom.Color{B: 2}}
	if got, restored := g.Picture().Skies[0], g.Fork().Picture().Skies[0]; got != want || restored != want {
		t.Errorf("the sky is %+v, and restored %+v", got, restored)
	}
	if !slices.Equal(names(g), []string{"hemisphericlight.created", "hemisphericlight.intensity.changed"}) {
		t.Errorf("the events are %v", names(g))
	}
}
