package flat

import (
	"math"
	"testing"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
	"github.com/pitlane/pitlane/engine/render/internal/view"
)

func TestFogCullsWhatItWhollyHidesButNoPlainLine(t *testing.T) {
	for _, fog := range []render.Fog{ // a hundredth or less shows at a distance of 50
		{Mode: render.LinearFog, Start: 10, End: 50},
		{Mode: render.ExpFog, Density: math.Log(100) / 50},
		{Mode: render.Exp2Fog, Density: math.Sqrt(math.Log(100)) / 50},
	} {
		for distance, want := range map[float64]int{49: 4, 52: 1} {
			l, at := newList(), geom.Vec3{Z: 10 - distance}
			l.Atmosphere.Fog = fog
			solid := partOf(geom.BoxShape(1, 1, 1))
			glass := solid
			glass.Material.Alpha = 0.5
			show(l, 0, solid, at)
			show(l, 1, glass, at)
			l.Sprites = append(l.Sprites, render.Sprite{Effect: &render.Effect{}, Position: at, Radius: 0.5})
			l.Line([]geom.Vec3{at, at.Add(geom.Vec3{X: 1})}, render.LineStyle{Width: 1, Plain: true})
			if f := build(l); f.Instances != want || f.Lines.Vertices[0].Custom2 != 1 {
				t.Errorf("%+v at %v: %d instances, want %d; the line is %+v", fog, distance, f.Instances, want, f.Lines.Vertices)
			}
		}
	}
}

func TestAnAtmosphereOfNonsenseGivesNumbersThatShadersCanUse(t *testing.T) {
	for _, x := range []float64{0, -1, math.NaN(), math.Inf(1)} {
		l, c := newList(), geom.Color{R: x}
		l.Atmosphere = render.Atmosphere{
			Fog:    render.Fog{Mode: render.LinearFog, Color: c, Start: x, End: x},
			Skybox: render.Skybox{Shown: true, Zenith: c, SunDirection: geom.Vec3{X: x}, SunSize: x, SunGlow: x, Stars: x},
			Glow:   render.Glow{Intensity: 1, Ratio: x}, Tone: render.Tone{Curve: render.ACESCurve, Exposure: x, Contrast: x},
		}
		a := build(l).Air
		for _, row := range [...][4]float32{a.Fog, a.Falloff, a.Tone, a.Zenith, a.Horizon, a.Sun, a.ToSun, a.Glow} {
			if sum := float64(row[0] + row[1] + row[2] + row[3]); math.IsNaN(sum) || math.IsInf(sum, 0) {
				t.Errorf("%v gives %+v", x, a)
			}
		}
	}
	if a := build(newList()).Air; a != (view.Air{Clear: [4]float32{3: 1}}) {
		t.Errorf("no atmosphere gives %+v", a)
	}
}
