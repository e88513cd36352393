//go:build js && wasm

package webgl

import (
	"errors"

	"github.com/pitlane/pitlane/engine/render"
	"github.com/pitlane/pitlane/engine/render/internal/gl"
)

type programKind uint8

const (
	partProgram programKind = iota
	casterProgram
	gridProgram
	lineProgram
	labelProgram
	skyProgram
	blurProgram
	haloProgram
)

const glslVersion = "#version 300 es\nprecision highp float;\nprecision highp int;\n"

// sources are the built-in programs. Each stage is compiled after the macros and the frame's uniforms.
var sources = [...]struct{ name, vertex, fragment string }{
	partProgram:   {"surface", partVertex, partFragment},
	casterProgram: {"shadow caster", casterVertex, casterFragment},
	gridProgram:   {"grid", gridVertex, gridFragment},
	lineProgram:   {"line", lineVertex, lineFragment},
	labelProgram:  {"label", labelVertex, labelFragment},
	skyProgram:    {"sky", skyVertex, skyFragment},
	blurProgram:   {"blur", coverVertex, blurFragment},
	haloProgram:   {"halo", coverVertex, haloFragment},
}

// features picks a variant of a program, so that nothing pays for what it does not use.
type features uint16

const (
	shadowed features = 1 << iota
	withLamps
	turned
	colored
	transparent
	withSurface
	masked
	blended
	unlit
	withAir
	emitting
	baseColorMap // and the other maps, in order
)

// macros are what the features define, in the same order.
var macros = [...]string{
	"SHADOWED", "LAMPS", "TURNED", "COLORED", "TRANSPARENT", "SURFACE", "MASKED", "BLENDED", "UNLIT", "AIR", "EMITTING",
	"BASE_COLOR_MAP 0", "METALLIC_ROUGHNESS_MAP 1", "NORMAL_MAP 2", "OCCLUSION_MAP 3", "EMISSIVE_MAP 4",
}

func (f features) when(on bool) features {
	if on {
		return f
	}
	return 0
}

// The binding points of the uniform blocks. Frame has 0, where every block starts out.
const (
	surfaceBinding = 1
	lampBinding    = 2
	airBinding     = 3
)

// vertexHeader is what every vertex stage starts with.
const vertexHeader = frameBlock + `
// The corners of a four-vertex strip, from (-1, -1) to (1, 1).
vec2 quadCorner() { return vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0; }
`

// program is one variant. It is linked at its first use, so a scene waits only for the shaders it needs.
type program struct {
	kind     programKind
	features features
	id       gl.Program
	err      error
}

// use binds a built-in program. When the driver refuses it, use notes the error and returns false.
func (r *Renderer) use(kind programKind, f features) bool {
	i := 0
	for i < len(r.programs) && (r.programs[i].kind != kind || r.programs[i].features != f) {
		i++
	}
	if i == len(r.programs) {
		r.programs = append(r.programs, r.link(kind, f))
	}
	if r.err == nil {
		r.err = r.programs[i].err
	}
	return r.bindProgram(r.programs[i].id)
}

func (r *Renderer) link(kind programKind, f features) program {
	s, head := &sources[kind], glslVersion
	for i, macro := range macros {
		if f&(1<<i) != 0 {
			head += "#define " + macro + "\n"
		}
	}
	id, err := gl.Link(head+vertexHeader+s.vertex, head+frameBlock+airFunctions+s.fragment)
	if err != nil {
		return program{kind, f, 0, errors.New("the graphics driver cannot compile the " + s.name + " shader: " + err.Error())}
	}
	if f&withLamps != 0 {
		gl.BindBlock(id, "Lamps", lampBinding)
	}
	if f&withAir != 0 {
		gl.BindBlock(id, "Air", airBinding)
		r.bindProgram(id)
		gl.BindSampler(id, "u_glow", glowUnit)
	}
	if f&withSurface != 0 {
		gl.BindBlock(id, "Surface", surfaceBinding)
		r.bindProgram(id)
		for i := range int32(mapCount) {
			gl.BindSampler(id, "u_map"+string('0'+i), i+1)
		}
	}
	return program{kind, f, id, nil}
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
	return e != nil && (!r.ready() || r.effectProgram(e, 0) != 0 || gl.Epoch() != r.epoch)
}

// effectVariant is an effect, with or without the air.
type effectVariant struct {
	effect *render.Effect
	air    features
}

// effectProgram returns an effect's program, or 0 if it does not compile.
func (r *Renderer) effectProgram(e *render.Effect, air features) gl.Program {
	p, tried := r.effects[effectVariant{e, air}]
	if tried {
		return p
	}
	head := glslVersion
	if air != 0 {
		if r.effectProgram(e, 0) == 0 {
			return 0 // and it has been reported
		}
		head += "#define AIR\n"
	}
	// The line directive makes the driver's line numbers those of the effect's own source.
	p, err := gl.Link(glslVersion+vertexHeader+spriteVertex, head+"#line 1\n"+e.GLSL+airFunctions+spriteFragment)
	if err != nil && gl.Epoch() == r.epoch {
		gl.Warn("Pitlane: the effect \"" + e.Name + "\" does not compile: " + err.Error())
	}
	if err == nil && air != 0 {
		gl.BindBlock(p, "Air", airBinding)
	}
	r.effects[effectVariant{e, air}] = p
	return p
}
