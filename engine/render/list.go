package render

import (
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render/internal/batch"
)

// handle lets renderers reach the store without its becoming public.
type handle = batch.Handle

// List is everything that a frame shows. A game has one. One renderer at a time may draw it, and it is not
// safe for concurrent use. Once its buffers have grown, no method allocates.
type List struct {
	Camera Camera
	// Aspect is the picture's width over its height, for cameras that frame things.
	Aspect float64
	// Clear is the background, and ClearAlpha its opacity over the page.
	Clear      geom.Color
	ClearAlpha float64
	// Atmosphere is the fog, sky, glow and grading.
	Atmosphere Atmosphere
	// Suns and Skies light the scene. The first eight of each count.
	Suns  []Sun
	Skies []Sky
	// Lamps light it too. The sixteen that matter most to the picture count.
	Lamps []Lamp
	// Lit says that lamps are the scene's own lighting, so that it needs no default light. A model's lamps are not.
	Lit     bool
	Sprites []Sprite
	// Labels are drawn last, over everything.
	Labels []Label
	// Covered is where the host shows things of its own, which labels keep clear of. It lasts until the host changes it.
	Covered []Rect
	// Sounds are the voices that the host plays. While Hushed, as in a pause, they wait where they are.
	Sounds []Sound
	Hushed bool
	// Grid draws a faint, endless ground grid at y = GridHeight, which also catches shadows.
	Grid       bool
	GridHeight float64
	// ShadowAll makes every object cast and receive shadows, whatever its appearance says.
	ShadowAll bool
	// Blend is where to draw objects between their previous (0) and current (1) poses.
	Blend float64

	handle
	store    *batch.Store
	parts    []batch.Part // scratch for partsOf
	supports func(*Effect) bool
}

// NewList returns an empty list with an opaque black background, which draws current poses.
func NewList() *List {
	store := &batch.Store{}
	return &List{Aspect: 1, ClearAlpha: 1, Blend: 1, handle: batch.NewHandle(store), store: store}
}

// Add draws an object at t in this frame only. It is instanced and shadowed like the rest. Neither a nor t is kept.
func (l *List) Add(a *Appearance, t *geom.Transform) { l.store.Add(l.partsOf(a), t) }

// partsOf returns the parts that can be seen, in the store's terms. The result is valid until the next call.
func (l *List) partsOf(a *Appearance) []batch.Part {
	l.parts = l.parts[:0]
	for i := range a.Parts {
		p := &a.Parts[i]
		m := &p.Material
		if !(m.Alpha > 0) || p.Mesh != nil && len(p.Mesh.Positions) == 0 {
			continue
		}
		l.parts = append(l.parts, batch.Part{
			Key: batch.Key{Shape: p.Shape, Cast: a.CastShadow, Receive: a.ReceiveShadow, Transparent: m.Alpha < 1},
			Look: batch.Look{
				Size: batch.Vec(p.Size), Offset: batch.Vec(p.Offset),
				Diffuse: batch.RGB(m.Diffuse), Alpha: float32(min(m.Alpha, 1)),
				Specular: batch.RGB(m.Specular), Emissive: batch.RGB(m.Emissive), Turn: batch.NoTurn,
			},
		})
		added := &l.parts[len(l.parts)-1]
		key := &added.Key
		if p.Mesh != nil {
			key.Shape, key.Mesh = geom.Shape{}, p.Mesh
		}
		if p.Surface != nil {
			key.Surface, key.Transparent = p.Surface, key.Transparent || p.Surface.Mode == Blend
		}
		if q := &p.Rotation; q.X != 0 || q.Y != 0 || q.Z != 0 {
			key.Turned, added.Look.Turn = true, batch.Rotation(q.Normalize())
		}
	}
	return l.parts
}

// Bounds returns the box around every drawn object at its current pose, or false when there is none.
// It measures everything that has moved since the last call, so avoid calling it in every frame.
func (l *List) Bounds() (geom.Box, bool) { return l.store.Bounds() }

// Line adds a line through points to this frame. Solid things in front of it hide it. The points are copied.
func (l *List) Line(points []geom.Vec3, style LineStyle) {
	if len(points) < 2 || !(style.Width > 0) {
		return
	}
	fade := (style.EndAlpha - style.StartAlpha) / float64(len(points)-1)
	segment := batch.Segment{
		To: batch.Vec(points[0]), ToAlpha: float32(style.StartAlpha),
		Color: batch.RGB(style.Color), Width: float32(style.Width),
	}
	if style.Plain {
		segment.Plain = 1
	}
	for i := 1; i < len(points); i++ {
		segment.From, segment.FromAlpha, segment.FromDash = segment.To, segment.ToAlpha, segment.ToDash
		segment.To, segment.ToAlpha = batch.Vec(points[i]), float32(style.StartAlpha+fade*float64(i))
		if style.Dashed {
			segment.ToDash += float32(points[i].Sub(points[i-1]).Len())
		}
		if segment.From != segment.To {
			l.store.Segments = append(l.store.Segments, segment)
		}
	}
}

// Supports reports whether the renderer can draw sprites with e. With no renderer attached it is true.
func (l *List) Supports(e *Effect) bool { return e != nil && (l.supports == nil || l.supports(e)) }

// SetEffectSupport is how a renderer answers [List.Supports].
func (l *List) SetEffectSupport(supports func(*Effect) bool) { l.supports = supports }
