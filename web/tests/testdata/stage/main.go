//go:build js && wasm

// Stage lets the render specs drive a draw list and the WebGL renderer directly, with no engine in between.
package main

import (
	"encoding/json"
	"strings"
	"syscall/js"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
	"github.com/pitlane/pitlane/engine/render/webgl"
	"github.com/pitlane/pitlane/engine/testdata/allocs"
	"github.com/pitlane/pitlane/engine/testdata/inside"
)

// request is one frame. Objects stay from earlier frames unless Reset is set.
type request struct {
	Reset, Tick, Close bool
	Objects            []struct {
		Key                    uint32
		Shape                  string
		Position, Euler, Scale geom.Vec3
		Offset, Turn           geom.Vec3
		Cast, Receive          bool
		// Mesh and Surface are JSON. Equal texts give the same pointer.
		Mesh, Surface string
		// Added objects are for this frame only.
		Added bool
		render.Material
	}
	Hide    []uint32
	Sprites []struct {
		GLSL string
		render.Sprite
	}
	Lines []struct {
		Points []geom.Vec3
		render.LineStyle
	}
	Width, Height int
	PixelRatio    float64
	// Repeat draws this many more frames, moving the first Moving objects in each, and counts their allocations.
	Repeat, Moving int
}

type reply struct {
	webgl.Stats
	Supported   []bool
	Allocations string // the places, if any
	Error       string
}

var (
	list     = render.NewList()
	renderer = webgl.New()
	effects  = map[string]*render.Effect{}
	meshes   = map[string]*render.Mesh{}
	surfaces = map[string]*render.Surface{}
	shapes   = map[string]render.Part{
		"box":      part(geom.BoxShape(1, 1, 1)),
		"sphere":   part(geom.SphereShape(1, 16)),
		"cylinder": part(geom.CylinderShape(1, 1, 1, 24)),
		"cone":     part(geom.CylinderShape(1, 0, 1, 24)),
		"capsule":  part(geom.CapsuleShape(1, 0.25, 24)),
		"plane":    part(geom.PlaneShape(1, 1)),
		"ground":   part(geom.GroundShape(1, 1, 1)),
		"torus":    part(geom.TorusShape(0.75, 0.25, 24)),
		"disc":     part(geom.DiscShape(0.5, 24)),
		"tube":     part(geom.TubeShape(1, 1, 24)),
	}
)

func part(shape geom.Shape, size geom.Vec3) render.Part { return render.Part{Shape: shape, Size: size} }

// shared decodes a text the first time that it is seen. No text gives nil.
func shared[T any](known map[string]*T, text string) *T {
	if text != "" && known[text] == nil {
		known[text] = new(T)
		if err := json.Unmarshal([]byte(text), known[text]); err != nil {
			panic(err)
		}
	}
	return known[text]
}

func main() {
	list.SetEffectSupport(renderer.Supports)
	js.Global().Set("drawFrame", js.FuncOf(func(_ js.Value, args []js.Value) any {
		var out reply
		if err := draw([]byte(args[0].String()), &out); err != nil {
			out.Error = err.Error()
		}
		text, _ := json.Marshal(out)
		return string(text)
	}))
	select {}
}

func draw(text []byte, out *reply) error {
	var q request
	if err := json.Unmarshal(text, &q); err != nil {
		return err
	}
	list.Internal(inside.Key).BeginFrame()
	list.Suns, list.Skies, list.Lamps = nil, nil, nil  // or decoding would keep fields of the old ones
	if err := json.Unmarshal(text, list); err != nil { // camera, lights and the other plain fields
		return err
	}
	if q.Close {
		renderer.Close()
		return nil
	}
	poses := q.showObjects()
	list.Sprites = list.Sprites[:0]
	for _, s := range q.Sprites {
		if effects[s.GLSL] == nil {
			effects[s.GLSL] = &render.Effect{Name: "test", GLSL: s.GLSL}
		}
		s.Effect = effects[s.GLSL]
		list.Sprites, out.Supported = append(list.Sprites, s.Sprite), append(out.Supported, list.Supports(s.Effect))
	}
	for _, l := range q.Lines {
		list.Line(l.Points, l.LineStyle)
	}
	err := renderer.Draw(list, q.Width, q.Height, q.PixelRatio)
	if q.Repeat > 0 && err == nil {
		stop := allocs.Watch()
		for i := 0; i < q.Repeat && err == nil; i++ {
			list.Internal(inside.Key).BeginTick()
			for j := range q.Moving {
				poses[j].Position.Y += 0.001
				list.Internal(inside.Key).Move(q.Objects[j].Key, &poses[j], false)
			}
			err = renderer.Draw(list, q.Width, q.Height, q.PixelRatio)
		}
		out.Allocations = strings.Join(stop(), "\n")
	}
	out.Stats = renderer.Stats()
	return err
}

func (q *request) showObjects() []geom.Transform {
	if q.Reset {
		list.Internal(inside.Key).Reset()
	}
	if q.Tick {
		list.Internal(inside.Key).BeginTick()
	}
	poses := make([]geom.Transform, len(q.Objects))
	for i, o := range q.Objects {
		p := shapes[o.Shape]
		p.Material, p.Offset, p.Rotation = o.Material, o.Offset, geom.FromEuler(o.Turn)
		p.Mesh, p.Surface = shared(meshes, o.Mesh), shared(surfaces, o.Surface)
		poses[i] = geom.Transform{Position: o.Position, Rotation: geom.FromEuler(o.Euler), Scale: o.Scale}
		look := &render.Appearance{Parts: []render.Part{p}, CastShadow: o.Cast, ReceiveShadow: o.Receive}
		if o.Added {
			list.Add(look, &poses[i])
		} else {
			list.Internal(inside.Key).Show(o.Key, look, &poses[i])
		}
	}
	for _, key := range q.Hide {
		list.Internal(inside.Key).Hide(key)
	}
	return poses
}
