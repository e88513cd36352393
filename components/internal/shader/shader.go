// Package shader makes a sprite's effect for both renderers from one source.
package shader

import (
	"strings"

	"github.com/pitlane/pitlane/engine/render"
)

// Effect takes the body of a [render.Effect]'s GLSL function, which must have no branches or loops, and start each
// declaration on a line of its own. Besides uv, color and params, it has r, the distance from the centre, and bell(x,
// width), which is 1 at x = 0 and falls away to either side.
func Effect(name, body string) *render.Effect {
	body = "\nfloat r = length(uv);" + body + "}\n"
	kage := strings.ReplaceAll(body, "atan(", "atan2(")
	for _, kind := range [...]string{"float", "vec2", "vec3"} {
		kage = strings.ReplaceAll(kage, "\n"+kind+" ", "\nvar ")
	}
	const bell = " { return exp(-x * x / (width * width)); }\n"
	return &render.Effect{
		Name: name,
		GLSL: "float bell(float x, float width)" + bell + "vec4 effect(vec2 uv, vec3 color, vec4 params) {" + body,
		Kage: "func bell(x, width float) float" + bell + "func effect(uv vec2, color vec3, params vec4) vec4 {" + kage,
	}
}
