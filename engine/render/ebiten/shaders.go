package ebiten

import (
	"embed"
	"errors"
	"strconv"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/pitlane/pitlane/engine/render"
	"github.com/pitlane/pitlane/engine/render/internal/flat"
	"github.com/pitlane/pitlane/engine/render/internal/view"
)

//go:embed kage/*.kage
var sources embed.FS

// program names a shader by the files of kage/ that it is made of.
type program string

const (
	fillProgram     program = "fill"
	measureProgram  program = "depth paint measure"
	partProgram     program = "depth paint ray sun air shading"
	smoothProgram   program = "smooth"
	gridProgram     program = "depth ray sun air grid"
	lineProgram     program = "depth ray air line"
	labelProgram    program = "label"
	spriteProgram   program = "depth ray air sprite"
	skyProgram      program = "ray air sky"
	emissionProgram program = "depth paint ray air emission"
	glowProgram     program = "glow"
)

// features is a set of switches. Each is a constant in the source, so a variant costs only what it uses.
type features uint32

const (
	fine features = 1 << iota
	casting
	painted
	shadowed
	withLamps
	vertexAlpha
	withSurface
	masked
	blended
	unlit
	withAir
	baseColorMap // and the other maps, in order

	// Ebitengine copies every uniform for every call, so the arrays of lights are short unless they must be long.
	manyLights = baseColorMap << view.MapCount
	fewLights  = 4
)

var featureNames = [...]string{
	"Fine", "Casting", "Painted", "Shadowed", "WithLamps", "VertexAlpha", "Surface", "Masked", "Blended", "Unlit", "WithAir",
	"BaseColorMap", "MetallicRoughnessMap", "NormalMap", "OcclusionMap", "EmissiveMap",
}

func (f features) when(on bool) features {
	if on {
		return f
	}
	return 0
}

// room returns the lengths of the arrays of beams and of lamps.
func (f features) room() (beams, lamps int) {
	if f&manyLights != 0 {
		return view.MaxBeams, view.MaxLamps
	}
	return fewLights, fewLights
}

type variant struct {
	program
	features
}

const header = "//kage:unit pixels\npackage main\n"

func (p program) source(f features) string {
	var text strings.Builder
	for name := range strings.FieldsSeq(string(p)) {
		if name == "air" && f&withAir == 0 {
			name = "vacuum"
		}
		file, _ := sources.ReadFile("kage/" + name + ".kage") // a missing one fails to compile
		text.Write(file)
	}
	return text.String()
}

func (v variant) source() string {
	var text strings.Builder
	constant := func(name, value string) { text.WriteString("const " + name + " = " + value + "\n") }
	for i, name := range featureNames {
		constant(name, strconv.FormatBool(v.features&(1<<i) != 0))
	}
	beams, lamps := v.room()
	constant("BeamRoom", strconv.Itoa(beams))
	constant("LampRoom", strconv.Itoa(lamps))
	constant("MaxLooks", strconv.Itoa(flat.MaxLooks))
	constant("BackStretch", strconv.Itoa(flat.BackStretch)+".0")
	return header + text.String() + v.program.source(v.features)
}

// shader returns a variant, compiled at its first use, or nil if it does not compile.
func (r *Renderer) shader(p program, f features) *ebiten.Shader {
	v := variant{p, f}
	s, known := r.shaders[v]
	if !known {
		var err error
		if s, err = ebiten.NewShader([]byte(v.source())); err != nil {
			r.err = errors.New("the shader " + strconv.Quote(string(p)) + " does not compile: " + err.Error())
		}
		r.shaders[v] = s
	}
	return s
}

// Supports reports whether sprites can be drawn with e, which takes Kage source that compiles.
// Pass it to [render.List.SetEffectSupport].
func (r *Renderer) Supports(e *render.Effect) bool { return e != nil && r.effect(e, 0) != nil }

// effectVariant is an effect, with or without the air.
type effectVariant struct {
	effect *render.Effect
	air    features
}

func (r *Renderer) effect(e *render.Effect, air features) *ebiten.Shader {
	r.open()
	s, known := r.effects[effectVariant{e, air}]
	if known || air != 0 && r.effect(e, 0) == nil { // which has been reported
		return s
	}
	name := "the effect " + strconv.Quote(e.Name)
	var err error
	if e.Kage == "" {
		r.warn(name + " has no Kage source, so Ebitengine draws without it")
	} else if s, err = ebiten.NewShader([]byte("package main;" + e.Kage + "\n//kage:unit pixels\n" + spriteProgram.source(air))); err != nil {
		// The effect starts on the first line, so that the message's line numbers are its own.
		r.warn(name + " does not compile, so Ebitengine draws without it: " + err.Error())
	}
	r.effects[effectVariant{e, air}] = s
	return s
}
