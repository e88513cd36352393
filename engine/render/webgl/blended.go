//go:build js && wasm

package webgl

import (
	"slices"

	"github.com/pitlane/pitlane/engine/render/internal/batch"
	"github.com/pitlane/pitlane/engine/render/internal/gl"
	"github.com/pitlane/pitlane/engine/render/internal/view"
)

// sortedInstance is a transparent instance, copied out of its batch into drawing order.
type sortedInstance struct {
	current, previous batch.Pose
	look              batch.Look
}

// set copies field by field. In wasm, copying a larger struct whole is a call out to the browser's runtime.
func (s *sortedInstance) set(current, previous *batch.Pose, look *batch.Look) {
	s.current.Position = current.Position
	s.current.Rotation = current.Rotation
	s.previous.Position = previous.Position
	s.previous.Rotation = previous.Rotation
	s.look.Size = look.Size
	s.look.Offset = look.Offset
	s.look.Diffuse = look.Diffuse
	s.look.Alpha = look.Alpha
	s.look.Specular = look.Specular
	s.look.Emissive = look.Emissive
	s.look.Turn = look.Turn
}

type spriteInstance struct {
	position [3]float32
	radius   float32
	color    [3]float32
	params   [4]float32
}

var spriteLayout = layout{0, []int32{4, 3, 4}}

// drawBlended draws the uploaded transparent instances and sprites. Neighbours that look alike share a call.
func (r *Renderer) drawBlended(items []view.Item) {
	instance, sprite := 0, 0
	for len(items) > 0 {
		n := 1
		for n < len(items) && r.shareCall(items[0], items[n]) {
			n++
		}
		if head := items[0]; head.Batch == view.SpriteItem {
			if !r.emitting {
				r.drawSprites(r.effectProgram(r.list.Sprites[head.Index].Effect, r.tinting), sprite, n)
			}
			sprite += n
		} else {
			r.drawSorted(items[:n], instance)
			instance += n
		}
		items = items[n:]
	}
}

func (r *Renderer) uploadBlended(store *batch.Store, items []view.Item) {
	r.sorted, r.sprites = slices.Grow(r.sorted[:0], len(items)), r.sprites[:0]
	for _, item := range items {
		if i := item.Index; item.Batch == view.SpriteItem {
			s := &r.list.Sprites[i]
			p := &s.Params
			r.sprites = append(r.sprites, spriteInstance{
				batch.Vec(s.Position), float32(s.Radius), batch.RGB(s.Color), vec4(p[0], p[1], p[2], p[3]),
			})
		} else {
			b, n := store.Batches[item.Batch], len(r.sorted)
			r.sorted = r.sorted[:n+1]
			r.sorted[n].set(&b.Current[i], &b.Before()[i], &b.Looks[i])
		}
	}
	if len(r.sorted) > 0 {
		r.stats.UploadedBytes += fill(&r.sortedBuffer, r.sorted)
	}
	if len(r.sprites) > 0 {
		r.stats.UploadedBytes += fill(&r.spriteBuffer, r.sprites)
	}
}

func (r *Renderer) shareCall(a, b view.Item) bool {
	if a.Batch == view.SpriteItem || b.Batch == view.SpriteItem {
		return a.Batch == b.Batch && r.list.Sprites[a.Index].Effect == r.list.Sprites[b.Index].Effect
	}
	if a.Batch == b.Batch {
		return true
	}
	p, q := r.batches[a.Batch], r.batches[b.Batch]
	return p.Shape == q.Shape && p.Mesh == q.Mesh && p.surface == q.surface && p.Mirrored == q.Mirrored &&
		r.shading(p) == r.shading(q)
}

// drawSorted draws items that share a shape and shading, and are in r.sorted from first on.
func (r *Renderer) drawSorted(items []view.Item, first int) {
	c := r.batches[items[0].Batch]
	if !r.useFor(c, partProgram, r.shading(c)) {
		return
	}
	m := r.meshOf(c)
	if m.sortedArray == 0 {
		m.sortedArray = m.newArray()
	}
	gl.BindVertexArray(m.sortedArray)
	gl.BindBuffer(gl.ArrayBuffer, r.sortedBuffer.id)
	stride, pose := gl.SizeOf[sortedInstance](), gl.SizeOf[batch.Pose]()
	for _, piece := range r.piecesOf(items, m) {
		start := (first + piece.First) * stride
		currentLayout.point(stride, start)
		previousLayout.point(stride, start+pose)
		lookLayout.point(stride, start+2*pose)
		r.drawMesh(c, piece.End-piece.First, piece.Level)
	}
}

// piecesOf splits items of one mesh by their levels of detail. The result is valid until the next call.
func (r *Renderer) piecesOf(items []view.Item, m *mesh) []view.Piece {
	r.pieces = r.pieces[:0]
	if !m.Vary() {
		r.pieces = append(r.pieces, view.Piece{Run: view.Run{End: len(items)}})
		return r.pieces
	}
	for n, item := range items {
		b, i := r.batches[item.Batch].Batch, int(item.Index)
		r.pieces = view.AddPiece(r.pieces, view.Run{First: n, End: n + 1}, r.gauge.Level(b, i, b.Position(i, r.blend)), &m.Triangles)
	}
	return r.pieces
}

// drawSprites draws n of r.sprites, from first on.
func (r *Renderer) drawSprites(effect gl.Program, first, n int) {
	if !r.bindProgram(effect) {
		return
	}
	if r.spriteArray == 0 {
		r.spriteArray = gl.CreateVertexArray()
		gl.BindVertexArray(r.spriteArray)
		spriteLayout.enable(1)
	}
	gl.BindVertexArray(r.spriteArray)
	gl.BindBuffer(gl.ArrayBuffer, r.spriteBuffer.id)
	stride := gl.SizeOf[spriteInstance]()
	spriteLayout.point(stride, first*stride)
	r.drawQuads(n)
}

const spriteVertex = `
layout(location = 0) in vec4 a_sphere;
layout(location = 1) in vec3 a_color;
layout(location = 2) in vec4 a_params;
out vec2 v_uv;
out vec3 v_position;
flat out vec3 v_color;
flat out vec4 v_params;

void main() {
	v_uv = quadCorner();
	v_color = a_color;
	v_params = a_params;
	vec3 corner = (u_right * v_uv.x + u_up * v_uv.y) * a_sphere.w;
	v_position = a_sphere.xyz - u_origin + corner;
	gl_Position = u_viewProjection * vec4(v_position, 1.0);
}
`

// spriteFragment follows an effect's own source, so the effect sees none of these names.
const spriteFragment = `
in vec2 v_uv;
in vec3 v_position;
flat in vec3 v_color;
flat in vec4 v_params;
out vec4 o_color;

void main() { o_color = airOnMark(effect(clamp(v_uv, -1.0, 1.0), v_color, v_params), v_position); }
`
