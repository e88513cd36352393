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
	lamps [view.MaxLamps]view.PackedLamp
}

const lampBlock = `
#ifdef LAMPS
// See view.PackedLamp.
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
	r.lamps.Pack(&u.lamps, r.view.Origin)
	if r.lampBuffer == 0 {
		r.lampBuffer = gl.CreateBuffer()
		gl.BindBufferBase(gl.UniformBuffer, lampBinding, r.lampBuffer)
		gl.BufferData(gl.UniformBuffer, int32(gl.SizeOf[lampUniforms]()), gl.DynamicDraw)
	}
	gl.BindBuffer(gl.UniformBuffer, r.lampBuffer)
	r.stats.UploadedBytes += gl.Write(gl.UniformBuffer, 0, r.lampUniforms[:])
}
