//go:build js && wasm

package webgl

import (
	"github.com/pitlane/pitlane/engine/render/internal/batch"
	"github.com/pitlane/pitlane/engine/render/internal/gl"
	"github.com/pitlane/pitlane/engine/render/internal/view"
)

// frameUniforms is frameBlock in the std140 layout. It is sent once a frame.
type frameUniforms struct {
	viewProjection, shadowProjection view.Matrix

	origin      [3]float32
	blend       float32
	right       [3]float32
	pixelRatio  float32
	up          [3]float32
	dashPeriod  float32
	viewport    [2]float32
	shadowSize  float32
	shadowTexel float32
	grid        view.Grid
	lights      view.PackedLights
}

const frameBlock = `
struct Beam { vec4 toward, diffuse, specular; };

// Positions in the shaders are relative to u_origin, which is where the camera is.
layout(std140) uniform Frame {
	mat4 u_viewProjection, u_shadowProjection;
	vec3 u_origin; float u_blend;
	vec3 u_right; float u_pixelRatio;
	vec3 u_up; float u_dashPeriod;
	vec2 u_viewport; float u_shadowSize, u_shadowTexel;
	vec2 u_gridPhase; float u_gridHeight, u_gridRadius;
	vec3 u_gridWeights; float u_gridCell;
	vec3 u_gridInk; float u_gridFill;
	mat4 u_ambient;
	vec4 u_zenith, u_horizon, u_ground;
	int u_beamCount;
	Beam u_beams[16];
};
`

func (r *Renderer) uploadUniforms(width, height int, pixelRatio float64, mapSize int) {
	if !(pixelRatio > 0) {
		pixelRatio = 1
	}
	u, v := &r.uniforms[0], &r.view
	u.viewProjection, u.shadowProjection = v.Matrix, r.shadow.Matrix
	u.origin, u.right, u.up = batch.Vec(v.Origin), batch.Vec(v.Right), batch.Vec(v.Up)
	u.blend, u.pixelRatio = float32(r.blend), float32(pixelRatio)
	u.dashPeriod = float32(v.DashPeriod(&r.dash, float64(height)/pixelRatio))
	u.viewport = [2]float32{float32(width), float32(height)}
	u.shadowSize, u.shadowTexel = float32(mapSize), float32(r.shadow.Texel)
	if r.list.Grid {
		u.grid = view.PlaceGrid(r.list, v)
	}
	r.lights.Pack(&u.lights, &r.around)
	gl.BindBuffer(gl.UniformBuffer, r.frameBuffer)
	r.stats.UploadedBytes += gl.Write(gl.UniformBuffer, 0, r.uniforms[:])
}

func vec4(x, y, z, w float64) [4]float32 {
	return [4]float32{float32(x), float32(y), float32(z), float32(w)}
}
