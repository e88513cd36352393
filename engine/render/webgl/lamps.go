//go:build js && wasm

package webgl

import (
	"github.com/pitlane/pitlane/engine/render/internal/gl"
	"github.com/pitlane/pitlane/engine/render/internal/view"
)

// lampUniforms is lampBlock in the std140 layout. It is sent only in frames that have lamps.
type lampUniforms struct {
	count int32
	_     [3]int32
	lamps [view.MaxLamps]struct{ place, axis, cone, color, specular [4]float32 }
}

const lampBlock = `
#ifdef LAMPS
// place.w is one over the range. cone is the scale, offset and exponent of view.Lamp, then 1 for an even lamp.
struct Lamp { vec4 place, axis, cone, color, specular; };
layout(std140) uniform Lamps {
	int u_lampCount;
	Lamp u_lamps[16];
};
#endif
`

func (r *Renderer) uploadLamps() {
	if r.lamps.Count == 0 {
		return
	}
	u := &r.lampUniforms[0]
	u.count = int32(r.lamps.Count)
	for i := range r.lamps.Count {
		from, to := &r.lamps.Chosen[i], &u.lamps[i]
		p, axis := from.Position.Sub(r.view.Origin), from.Axis
		to.place, to.axis = vec4(p.X, p.Y, p.Z, from.PerRange), vec4(axis.X, axis.Y, axis.Z, 0)
		to.cone = vec4(from.ConeScale, from.ConeOffset, from.Exponent, 0)
		if from.Even {
			to.cone[3] = 1
		}
		to.color, to.specular = rgb0(from.Color), rgb0(from.Specular)
	}
	if r.lampBuffer == 0 {
		r.lampBuffer = gl.CreateBuffer()
		gl.BindBufferBase(gl.UniformBuffer, lampBinding, r.lampBuffer)
		gl.BufferData(gl.UniformBuffer, int32(gl.SizeOf[lampUniforms]()), gl.DynamicDraw)
	}
	gl.BindBuffer(gl.UniformBuffer, r.lampBuffer)
	r.stats.UploadedBytes += gl.Write(gl.UniformBuffer, 0, r.lampUniforms[:])
}
