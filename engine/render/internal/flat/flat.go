// Package flat turns a draw list into triangles on the screen, for a renderer that has no vertex stage.
//
// Such a renderer interpolates linearly across the screen. So a vertex carries its nearness, which is one over its
// depth, and whatever must be in perspective is multiplied by that here and divided by it again at each pixel.
package flat

import (
	"github.com/pitlane/pitlane/engine/render"
	"github.com/pitlane/pitlane/engine/render/internal/batch"
	"github.com/pitlane/pitlane/engine/render/internal/view"
)

// Vertex has the fields of Ebitengine's. Dst is in pixels, and the rest depends on what is drawn:
//
//	         Src                  Color            Custom
//	part     uv*                  rgb*, look       normal*, nearness
//	sprite   uv                   rgb, nearness    params
//	line     across, half width   rgb, alpha*      dashes*, dashed, plain, nearness
//
// What is starred is times the nearness. look indexes [Call.Looks], but see [Material.VertexAlpha]. A shadow's
// caster has its height in place of the nearness, and nothing multiplied.
type Vertex struct {
	DstX, DstY, SrcX, SrcY             float32
	ColorR, ColorG, ColorB, ColorA     float32
	Custom0, Custom1, Custom2, Custom3 float32
}

// BackStretch is the length of a normal on the back of a triangle, which is reversed. On the front it is 1.
const BackStretch = 16

// Mesh is a list of triangles.
type Mesh struct {
	Vertices []Vertex
	Indices  []uint32
}

func (m *Mesh) reset() { m.Vertices, m.Indices = m.Vertices[:0], m.Indices[:0] }

// add makes room for a vertex. It holds old values, so the caller sets every field that is read.
func (m *Mesh) add() *Vertex {
	n := len(m.Vertices)
	if n == cap(m.Vertices) {
		m.Vertices = append(m.Vertices, Vertex{})
	}
	m.Vertices = m.Vertices[:n+1]
	return &m.Vertices[n]
}

// fan adds the triangles of a convex polygon whose n corners are numbered from first.
func (m *Mesh) fan(first, n int) {
	for i := first + 2; i < first+n; i++ {
		m.Indices = append(m.Indices, uint32(first), uint32(i-1), uint32(i))
	}
}

// Material is what the triangles of one call have in common.
type Material struct {
	// Effect is set for sprites. For parts, a nil Surface means Blinn-Phong.
	Effect  *render.Effect
	Surface *render.Surface
	Receive bool
	// VertexAlpha says that vertices carry their alpha* in place of a look's index. The call then has one look.
	VertexAlpha bool
}

// Masked reports whether some pixels of the triangles are cut away.
func (m Material) Masked() bool { return m.Surface != nil && m.Surface.Mode == render.Mask }

// MaxLooks is the most looks in one call.
const MaxLooks = 16

// Look is the part of an instance's material that its vertices have no room for.
type Look struct {
	// Color is a Blinn-Phong part's specular colour, or a surface's tint.
	Color    [3]float32
	Alpha    float32
	Emissive [3]float32
	_        float32
}

// Call is triangles that can be drawn together.
type Call struct {
	Material
	Looks [MaxLooks]Look

	looks                   int
	firstVertex, firstIndex int
}

// Pass is calls, in order.
type Pass struct {
	Calls []Call
	mesh  Mesh
}

// Mesh returns the triangles of call i.
func (p *Pass) Mesh(i int) Mesh {
	m := p.mesh
	if i+1 < len(p.Calls) {
		next := &p.Calls[i+1]
		m = Mesh{m.Vertices[:next.firstVertex], m.Indices[:next.firstIndex]}
	}
	return Mesh{m.Vertices[p.Calls[i].firstVertex:], m.Indices[p.Calls[i].firstIndex:]}
}

func (p *Pass) reset() {
	clear(p.Calls) // they point at surfaces
	p.Calls = p.Calls[:0]
	p.mesh.reset()
}

// call returns the call that takes triangles of a material next.
func (p *Pass) call(m *Material) *Call {
	if n := len(p.Calls); n > 0 && p.Calls[n-1].Material == *m {
		return &p.Calls[n-1]
	}
	return p.newCall(m)
}

func (p *Pass) newCall(m *Material) *Call {
	p.Calls = append(p.Calls, Call{Material: *m, firstVertex: len(p.mesh.Vertices), firstIndex: len(p.mesh.Indices)})
	return &p.Calls[len(p.Calls)-1]
}

// callWith returns the call that takes an instance next, and the index of the instance's look in it.
func (p *Pass) callWith(m *Material, look *batch.Look) (*Call, int) {
	color, room := &look.Specular, MaxLooks
	if m.Surface != nil {
		color = &look.Diffuse
	}
	if m.VertexAlpha {
		room = 1
	}
	c := p.call(m)
	for i := c.looks - 1; i >= 0; i-- {
		if known := &c.Looks[i]; known.Alpha == look.Alpha && known.Color == *color && known.Emissive == look.Emissive {
			return c, i
		}
	}
	if c.looks == room {
		c = p.newCall(m)
	}
	c.Looks[c.looks] = Look{Color: *color, Alpha: look.Alpha, Emissive: look.Emissive}
	c.looks++
	return c, c.looks - 1
}

// Frame is one picture's triangles. Keep one from frame to frame: once its buffers have grown, it allocates nothing.
type Frame struct {
	View view.View
	Air  view.Air
	// Depth is the solids that have no mask once more, with only a place and a nearness, and so with fewer vertices.
	Depth   Mesh
	Solids  Pass
	Blended Pass // far to near
	Lines   Mesh
	Shadow  Shadow
	// Instances counts the parts, sprites and line segments that were not culled, for the shadow too.
	Instances int

	list   *render.List
	blend  float64
	camera lens
	gauge  view.Gauge
	models models
	placer placer
	order  view.Order
	dash   view.Notch
	runs   []view.Run
}

// Build replaces all but the shadow with a picture of the given size in pixels.
func (f *Frame) Build(list *render.List, width, height int, pixelRatio float64) {
	store := batch.Of(list)
	store.Tidy()
	f.list, f.blend, f.Instances = list, view.Blend(list), 0
	f.View = view.New(list.Camera, float64(width)/float64(height))
	f.Air.Set(list, &f.View, width, height, pixelRatio)
	f.camera = newLens(&f.View.Matrix, float64(width), float64(height))
	f.camera.near, f.camera.far = f.View.Near, f.View.Sight
	f.gauge = f.View.Gauge(height)
	f.models.track(store)
	f.Depth.reset()
	f.Solids.reset()
	f.Blended.reset()
	f.Lines.reset()

	for index, b := range store.Batches {
		if b.Transparent || b.Hidden {
			continue
		}
		to := target{lens: &f.camera, pass: &f.Solids, Material: f.materialOf(b)}
		if !to.Masked() {
			to.bare = &f.Depth
		}
		f.placeAll(index, b, &f.View.Frustum, &to)
	}
	for _, item := range f.order.FarToNear(&f.View, list, f.blend) {
		if item.Batch == view.SpriteItem {
			f.addSprite(&list.Sprites[item.Index])
			continue
		}
		b := store.Batches[item.Batch]
		f.place(int(item.Batch), b, int(item.Index), nil, &target{lens: &f.camera, pass: &f.Blended, Material: f.materialOf(b)})
	}
	f.camera.far = f.View.Far // a plain line shows through any fog
	f.addLines(store.Segments, pixelRatio)
}

// Focal returns the size in pixels of one unit, one unit away.
func (f *Frame) Focal() float64 { return f.gauge.Focal }

func (f *Frame) materialOf(b *batch.Batch) Material {
	s := view.SurfaceOf(&b.Key)
	return Material{
		Surface: s, Receive: b.Receive || f.list.ShadowAll,
		VertexAlpha: s != nil && s.Mode != render.Opaque && view.Colored(&b.Key),
	}
}

func (f *Frame) placeAll(index int, b *batch.Batch, frustum *view.Frustum, to *target) {
	f.runs = frustum.Cull(f.runs[:0], b, f.blend)
	for _, run := range f.runs {
		for i := run.First; i < run.End; i++ {
			f.place(index, b, i, frustum, to)
		}
	}
}

// place adds instance i of the store's batch at index, unless a frustum is given that does not see it.
func (f *Frame) place(index int, b *batch.Batch, i int, frustum *view.Frustum, to *target) {
	at := b.Position(i, f.blend)
	if frustum != nil && !frustum.SeesSphere(at, b.Reach(i)) {
		return
	}
	f.Instances++
	m, level := f.models.inStore[index], 0
	if m.round {
		level = f.gauge.Level(b, i, at)
	}
	f.placer.pose(b, i, f.blend, at.Sub(f.View.Origin), to.lens)
	f.placer.draw(m.at(level), b, &b.Looks[i], to)
}
