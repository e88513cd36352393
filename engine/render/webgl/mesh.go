//go:build js && wasm

package webgl

import (
	"unsafe"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
	"github.com/pitlane/pitlane/engine/render/internal/gl"
	"github.com/pitlane/pitlane/engine/render/internal/view"
)

type meshKey struct {
	shape geom.Shape
	mesh  *render.Mesh
}

// mesh is a shape or a render.Mesh on the GPU, shared by the batches that draw it.
type mesh struct {
	key                       meshKey
	vertices, colors, indices gl.Buffer
	view.Levels
	users       int
	sortedArray gl.VertexArray // reads the stream of sorted transparent instances
}

// meshOf returns a batch's mesh, and builds it if no other batch has.
func (r *Renderer) meshOf(c *batchCopy) *mesh {
	if c.mesh != nil {
		return c.mesh
	}
	key := meshKey{c.Shape, view.MeshOf(&c.Key)}
	if c.mesh = r.meshes[key]; c.mesh == nil {
		built, levels := view.LevelsOf(&c.Key)
		c.mesh = &mesh{key: key, Levels: levels}
		gl.BindVertexArray(0) // or the bound one would adopt the indices
		c.mesh.vertices = staticBuffer(r, gl.ArrayBuffer, built.Vertices)
		c.mesh.indices = staticBuffer(r, gl.ElementArrayBuffer, built.Indices)
		if len(built.Colors) > 0 {
			c.mesh.colors = staticBuffer(r, gl.ArrayBuffer, built.Colors)
		}
		r.meshes[key] = c.mesh
	}
	c.mesh.users++
	return c.mesh
}

func (r *Renderer) releaseMesh(m *mesh) {
	if m.users--; m.users == 0 {
		gl.DeleteVertexArray(m.sortedArray)
		gl.DeleteBuffer(m.vertices)
		gl.DeleteBuffer(m.colors)
		gl.DeleteBuffer(m.indices)
		delete(r.meshes, m.key)
	}
}

// newArray makes and binds a vertex array for the mesh. Its instance attributes are yet to be aimed.
func (m *mesh) newArray() gl.VertexArray {
	array := gl.CreateVertexArray()
	gl.BindVertexArray(array)
	gl.BindBuffer(gl.ElementArrayBuffer, m.indices)
	gl.BindBuffer(gl.ArrayBuffer, m.vertices)
	vertexLayout.enable(0)
	vertexLayout.point(gl.SizeOf[geom.Vertex](), 0)
	uvLayout.enable(0)
	uvLayout.point(gl.SizeOf[geom.Vertex](), int(unsafe.Offsetof(geom.Vertex{}.UV)))
	if m.colors != 0 {
		gl.BindBuffer(gl.ArrayBuffer, m.colors)
		colorLayout.enable(0)
		colorLayout.point(0, 0)
	}
	currentLayout.enable(1)
	previousLayout.enable(1)
	lookLayout.enable(1)
	return array
}

// drawMesh draws instances of a batch's mesh from the bound array, at a level of detail.
func (r *Renderer) drawMesh(c *batchCopy, instances, level int) {
	triangles := c.mesh.Triangles[level]
	if triangles == 0 {
		return
	}
	r.cullBackFaces(!view.TwoSided(&c.Key))
	if c.Mirrored != r.clockwise {
		r.clockwise = c.Mirrored
		gl.FrontIsClockwise(r.clockwise)
	}
	gl.DrawTriangles(int32(c.mesh.FirstIndex[level]), int32(3*triangles), int32(instances))
	r.count(instances, triangles)
}
