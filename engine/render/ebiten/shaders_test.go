package ebiten

import (
	"strings"
	"testing"

	"github.com/pitlane/pitlane/engine/render"
)

// Kage is compiled without a display. The pictures are checked in the browser tests.
func TestEveryProgramCompilesWithEachFeature(t *testing.T) {
	r := New()
	r.open()
	for _, p := range []program{
		fillProgram, measureProgram, partProgram, smoothProgram, gridProgram, lineProgram, labelProgram, emissionProgram, glowProgram,
	} {
		for _, f := range []features{0, 2*manyLights - 1, manyLights - 1 - unlit - casting} {
			if r.shader(p, f) == nil {
				t.Errorf("features %b: %v", f, r.err)
			}
		}
	}
	if r.shader(skyProgram, withAir) == nil {
		t.Error(r.err)
	}
}

func TestAnEffectThatCannotBeDrawnWarnsOnce(t *testing.T) {
	const signature = "\nfunc effect(uv vec2, color vec3, params vec4) vec4 {\n"
	for _, c := range []struct{ kage, warning string }{
		{signature + "return vec4(color, uv.x)\n}", ""},
		{"", `the effect "halo" has no Kage source`},
		{signature + "return missing\n}", "3:8: unexpected identifier: missing"},
	} {
		var warnings []string
		r, e := New(), &render.Effect{Name: "halo", Kage: c.kage}
		r.OnWarning = func(text string) { warnings = append(warnings, text) }
		r.Supports(e)
		if fogged := r.effect(e, withAir) != nil; fogged != (c.warning == "") {
			t.Errorf("%q: in fog it is drawn: %v", c.kage, fogged)
		}
		if got := r.Supports(e); got != (c.warning == "") {
			t.Errorf("%q: Supports = %v, with %q", c.kage, got, warnings)
		}
		if c.warning != "" && (len(warnings) != 1 || !strings.Contains(warnings[0], c.warning)) {
			t.Errorf("%q: warned %q, want once of %q", c.kage, warnings, c.warning)
		}
	}
}
