//go:build js && wasm

package webgl

import (
	"errors"

	"github.com/pitlane/pitlane/engine/render"
	"github.com/pitlane/pitlane/engine/render/internal/gl"
)

type programKind int

const (
	surfaceProgram programKind = iota
	shadowedSurfaceProgram
	casterProgram
	transparentCasterProgram
	gridProgram
	shadowedGridProgram
	lineProgram
	programCount
)

const (
	glslVersion = "#version 300 es\nprecision highp float;\nprecision highp int;\n"
	shadowed    = "#define SHADOWED\n"
)

// sources are the built-in programs. Each stage is compiled after the defines and the frame's uniforms.
var sources = [programCount]struct{ name, defines, vertex, fragment string }{
	surfaceProgram:           {"surface", "", surfaceVertex, surfaceFragment},
	shadowedSurfaceProgram:   {"shadowed surface", shadowed, surfaceVertex, surfaceFragment},
	casterProgram:            {"shadow caster", "", casterVertex, "void main() {}"},
	transparentCasterProgram: {"transparent shadow caster", "", casterVertex, transparentCasterFragment},
	gridProgram:              {"grid", "", gridVertex, gridFragment},
	shadowedGridProgram:      {"shadowed grid", shadowed, gridVertex, gridFragment},
	lineProgram:              {"line", "", lineVertex, lineFragment},
}

// vertexHeader is what every vertex stage starts with.
const vertexHeader = frameBlock + `
// The corners of a four-vertex strip, from (-1, -1) to (1, 1).
vec2 quadCorner() { return vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0; }
`

// program is neither linked nor failed until its first use, so a scene waits only for the shaders it needs.
type program struct {
	id  gl.Program
	err error
}

// use binds a built-in program. When the driver refuses it, use notes the error and returns false.
func (r *Renderer) use(kind programKind) bool {
	p := &r.programs[kind]
	if p.id == 0 && p.err == nil {
		s := &sources[kind]
		head := glslVersion + s.defines
		var err error
		if p.id, err = gl.Link(head+vertexHeader+s.vertex, head+frameBlock+s.fragment); err != nil {
			p.err = errors.New("the graphics driver cannot compile the " + s.name + " shader: " + err.Error())
		}
	}
	if r.err == nil {
		r.err = p.err
	}
	return r.bindProgram(p.id)
}

func (r *Renderer) bindProgram(p gl.Program) bool {
	if p != 0 && p != r.using {
		r.using = p
		gl.UseProgram(p)
	}
	return p != 0
}

// Supports reports whether an effect compiles; give it to [render.List.SetEffectSupport]. The driver's reasons for
// refusing one go to the browser's console, once. With no context to ask, the answer is true.
func (r *Renderer) Supports(e *render.Effect) bool {
	return e != nil && (!r.ready() || r.effectProgram(e) != 0 || gl.Epoch() != r.epoch)
}

// effectProgram returns an effect's program, or 0 if it does not compile.
func (r *Renderer) effectProgram(e *render.Effect) gl.Program {
	p, tried := r.effects[e]
	if tried {
		return p
	}
	// The line directive makes the driver's line numbers those of the effect's own source.
	p, err := gl.Link(glslVersion+vertexHeader+spriteVertex, glslVersion+"#line 1\n"+e.GLSL+spriteFragment)
	if err != nil && gl.Epoch() == r.epoch {
		gl.Warn("Pitlane: the effect \"" + e.Name + "\" does not compile: " + err.Error())
	}
	r.effects[e] = p
	return p
}
