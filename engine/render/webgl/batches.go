//go:build js && wasm

package webgl

import (
	"github.com/pitlane/pitlane/engine/render/internal/batch"
	"github.com/pitlane/pitlane/engine/render/internal/gl"
	"github.com/pitlane/pitlane/engine/render/internal/view"
)

// callTriangles is about how many triangles cost as much as a draw call. A culled gap with fewer is drawn anyway.
const callTriangles = 2048

// batchCopy is a batch with its arrays on the GPU. They are brought up to date only when some of it is in view.
type batchCopy struct {
	*batch.Batch
	mesh                     *mesh
	surface                  *surface
	features                 features // those that are the same in every frame
	current, previous, looks stream
	array                    gl.VertexArray
	posesFrom, looksFrom     int // the instance that array starts from, or −1
	inStore                  bool
}

// track matches r.batches to the store's, and frees the copies of those that have gone.
func (r *Renderer) track(store *batch.Store) {
	same := len(r.batches) == len(store.Batches)
	for i := 0; same && i < len(r.batches); i++ {
		same = r.batches[i].Batch == store.Batches[i]
	}
	if same {
		return
	}
	clear(r.batches)
	r.batches = r.batches[:0]
	for _, b := range store.Batches {
		c := r.copies[b]
		if c == nil {
			c = r.newCopy(b)
			r.copies[b] = c
		}
		c.inStore = true
		r.batches = append(r.batches, c)
	}
	for b, c := range r.copies {
		if !c.inStore {
			r.free(c)
			delete(r.copies, b)
		}
		c.inStore = false
	}
}

func (r *Renderer) newCopy(b *batch.Batch) *batchCopy {
	c := &batchCopy{Batch: b, posesFrom: -1, looksFrom: -1, features: turned.when(b.Turned) | colored.when(view.Colored(&b.Key))}
	if s := view.SurfaceOf(&b.Key); s != nil {
		c.surface = r.acquireSurface(s)
		c.features |= c.surface.features
	}
	return c
}

func (r *Renderer) free(c *batchCopy) {
	gl.DeleteVertexArray(c.array)
	gl.DeleteBuffer(c.current.id)
	gl.DeleteBuffer(c.previous.id)
	gl.DeleteBuffer(c.looks.id)
	if c.mesh != nil {
		r.releaseMesh(c.mesh)
	}
	if c.surface != nil {
		r.releaseSurface(c.surface)
	}
}

func (r *Renderer) drawSolids() {
	for _, c := range r.batches {
		if !c.Transparent && r.cull(c, &r.view.Frustum) && r.useFor(c, partProgram, r.shading(c)) {
			r.drawRuns(c)
		}
	}
}

// shading returns the variant that draws a batch in this frame.
func (r *Renderer) shading(c *batchCopy) features {
	f := c.features | r.tinting
	if r.emitting {
		const litOnly = baseColorMap * 0b1110 // the maps between the base colour's and the emissive one
		return f&^litOnly | emitting
	}
	if f&unlit != 0 {
		return f
	}
	return f | shadowed.when(r.shadowed && (c.Receive || r.list.ShadowAll)) | withLamps.when(r.lamps.Count > 0)
}

// casting returns the variant that draws a batch's shadow. A surface matters there only if its alpha does.
func (c *batchCopy) casting() features {
	needed := turned
	if c.features&(masked|blended) != 0 {
		needed |= colored | withSurface | masked | blended | baseColorMap
	}
	return c.features&needed | transparent.when(c.Transparent)
}

// useFor binds a program, and the batch's surface if the program reads it.
func (r *Renderer) useFor(c *batchCopy, kind programKind, f features) bool {
	if f&withSurface != 0 {
		r.bindSurface(c.surface)
	}
	return r.use(kind, f)
}

// cull sets r.runs to the parts of a batch that are in view, and reports whether there are any.
func (r *Renderer) cull(c *batchCopy, f *view.Frustum) bool {
	if c.Hidden {
		return false
	}
	r.runs = f.Cull(r.runs[:0], c.Batch, r.blend)
	return len(r.runs) > 0
}

// drawRuns draws r.runs of a batch with the bound program.
func (r *Renderer) drawRuns(c *batchCopy) {
	m := r.meshOf(c)
	if c.Moving && c.HandDown() {
		c.current, c.previous, c.posesFrom = c.previous, c.current, -1
	}
	r.stats.UploadedBytes += refresh(&c.current, c.Batch, batch.CurrentChanged, c.Current) +
		refresh(&c.looks, c.Batch, batch.LooksChanged, c.Looks)
	if c.Moving {
		r.stats.UploadedBytes += refresh(&c.previous, c.Batch, batch.PreviousChanged, c.Previous)
	}
	if c.array == 0 {
		c.array = m.newArray()
	}
	gl.BindVertexArray(c.array)
	if !m.Vary() {
		for _, run := range view.Join(r.runs, callTriangles/max(m.Triangles[0], 1)) {
			c.aim(run.First)
			r.drawMesh(c, run.End-run.First, 0)
		}
		return
	}
	r.pieces = r.gauge.Split(r.pieces[:0], r.runs, c.Batch, r.blend, &m.Triangles)
	for _, piece := range r.pieces {
		c.aim(piece.First)
		r.drawMesh(c, piece.End-piece.First, piece.Level)
	}
}

// aim makes the bound array start from an instance. WebGL2 has no draw call that takes a first instance.
func (c *batchCopy) aim(first int) {
	pose, look := gl.SizeOf[batch.Pose](), gl.SizeOf[batch.Look]()
	if first != c.posesFrom {
		gl.BindBuffer(gl.ArrayBuffer, c.current.id)
		currentLayout.point(pose, first*pose)
		if c.Moving {
			gl.BindBuffer(gl.ArrayBuffer, c.previous.id)
		}
		previousLayout.point(pose, first*pose)
	}
	if first != c.looksFrom {
		gl.BindBuffer(gl.ArrayBuffer, c.looks.id)
		lookLayout.point(look, first*look)
	}
	c.posesFrom, c.looksFrom = first, first
}
