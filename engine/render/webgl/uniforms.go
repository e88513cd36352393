//go:build js && wasm

package webgl

import (
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render/internal/batch"
	"github.com/pitlane/pitlane/engine/render/internal/gl"
	"github.com/pitlane/pitlane/engine/render/internal/view"
)

// frameUniforms is frameBlock in the std140 layout. It is sent once a frame.
type frameUniforms struct {
	viewProjection, shadowProjection view.Matrix

	origin                  [3]float32
	blend                   float32
	right                   [3]float32
	pixelRatio              float32
	up                      [3]float32
	dashPeriod              float32
	viewport                [2]float32
	shadowSize              float32
	shadowTexel             float32
	grid                    gridUniforms
	ambient                 [4][4]float32
	zenith, horizon, ground [4]float32
	beamCount               int32
	_                       [3]int32
	beams                   [view.MaxBeams]struct{ toward, diffuse, specular [4]float32 }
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

// dashPixels is about how long a dash and its gap are at the camera's target, in CSS pixels.
const dashPixels = 16

func (r *Renderer) uploadUniforms(width, height int, pixelRatio float64, mapSize int) {
	if !(pixelRatio > 0) {
		pixelRatio = 1
	}
	u, v := &r.uniforms[0], &r.view
	u.viewProjection, u.shadowProjection = v.Matrix, r.shadow.Matrix
	u.origin, u.right, u.up = batch.Vec(v.Origin), batch.Vec(v.Right), batch.Vec(v.Up)
	u.blend, u.pixelRatio = float32(r.blend), float32(pixelRatio)
	u.dashPeriod = float32(r.dash.Follow(dashPixels*pixelRatio*v.Span/float64(height), 2))
	u.viewport = [2]float32{float32(width), float32(height)}
	u.shadowSize, u.shadowTexel = float32(mapSize), float32(r.shadow.Texel)
	if r.list.Grid {
		u.grid = placeGrid(r.list, v)
	}
	for i, column := range r.lights.Ambient {
		u.ambient[i] = vec4(column.X, column.Y, column.Z, 0)
	}
	u.zenith, u.horizon, u.ground = rgb0(r.around.Zenith), rgb0(r.around.Horizon), rgb0(r.around.Ground)
	u.beamCount = int32(len(r.lights.Beams))
	for i, beam := range r.lights.Beams {
		b := &u.beams[i]
		b.toward = vec4(beam.Toward.X, beam.Toward.Y, beam.Toward.Z, 0)
		b.diffuse, b.specular = rgb0(beam.Diffuse), rgb0(beam.Specular)
	}
	gl.BindBuffer(gl.UniformBuffer, r.frameBuffer)
	r.stats.UploadedBytes += gl.Write(gl.UniformBuffer, 0, r.uniforms[:])
}

func vec4(x, y, z, w float64) [4]float32 {
	return [4]float32{float32(x), float32(y), float32(z), float32(w)}
}

func rgb0(c geom.Color) [4]float32 { return vec4(c.R, c.G, c.B, 0) }
