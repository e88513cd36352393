package ebiten

import (
	"image"
	"strconv"
	"unsafe"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/pitlane/pitlane/engine/render"
	"github.com/pitlane/pitlane/engine/render/internal/flat"
	"github.com/pitlane/pitlane/engine/render/internal/view"
)

// The sides of a shadow map. Every driver takes the larger.
const leastMapSize, mostMapSize = 16, 4096

var keepGreatest = ebiten.Blend{
	BlendFactorSourceRGB: ebiten.BlendFactorOne, BlendFactorSourceAlpha: ebiten.BlendFactorOne,
	BlendFactorDestinationRGB: ebiten.BlendFactorOne, BlendFactorDestinationAlpha: ebiten.BlendFactorOne,
	BlendOperationRGB: ebiten.BlendOperationMax, BlendOperationAlpha: ebiten.BlendOperationMax,
}

// images is a shader's sources: the coarse and the fine depth, the shadow map and a surface's maps.
type images [4]*ebiten.Image

func (r *Renderer) sceneImages() images { return images{r.coarse, r.fine, r.shadowMap} }

func (r *Renderer) drawShadow(list *render.List) {
	sun, s := r.lights.Caster, &r.frame.Shadow
	if sun == nil || !view.Receives(list) {
		return
	}
	size := max(min(sun.ShadowMapSize, mostMapSize), leastMapSize)
	if sun.ShadowMapSize > mostMapSize && (r.shadowMap == nil || r.shadowMap.Bounds().Dx() != size) {
		r.warn("the shadow map is shrunk to " + strconv.Itoa(size) + " texels a side, for the Ebitengine renderer")
	}
	if !r.frame.Cast(sun, r.lights.Beams[0].Toward, size) {
		return
	}
	r.lighting |= shadowed
	r.uniforms.setShadow(s, size)
	if !resize(&r.shadowMap, image.Pt(size, size)) {
		r.fill(r.shadowMap, r.shadowBox, [4]float32{})
	}
	r.shadowBox = image.Rect(int(s.Least[0])-1, int(s.Least[1])-1, int(s.Most[0])+2, int(s.Most[1])+2)
	r.measure(r.shadowMap, s.Plain, &s.Painted, casting, images{})
}

func (r *Renderer) drawDepth(size image.Point) {
	resize(&r.coarse, size)
	resize(&r.fine, size)
	r.fill(r.coarse, r.coarse.Bounds(), [4]float32{})
	r.measure(r.coarse, r.frame.Depth, &r.frame.Solids, 0, images{})
	r.fill(r.fine, r.fine.Bounds(), [4]float32{})
	r.measure(r.fine, r.frame.Depth, &r.frame.Solids, fine, images{r.coarse})
}

// measure draws the depth or the height of a bare mesh, and of those calls of a pass that the mesh leaves out.
func (r *Renderer) measure(dst *ebiten.Image, bare flat.Mesh, pass *flat.Pass, f features, from images) {
	r.draw(dst, bare, r.shader(measureProgram, f), from, keepGreatest)
	for i := range pass.Calls {
		if call := &pass.Calls[i]; f == casting || call.Masked() {
			alpha := r.prepare(call, &from) & (vertexAlpha | masked | blended | baseColorMap)
			r.draw(dst, pass.Mesh(i), r.shader(measureProgram, f|painted|alpha), from, keepGreatest)
		}
	}
}

// drawScene draws all that has edges to smooth, which is everything but the lines.
func (r *Renderer) drawScene(size image.Point, list *render.List) {
	resize(&r.scene, size)
	if air := &r.frame.Air; air.Paints() {
		r.draw(r.scene, r.cover(r.scene.Bounds()), r.shader(skyProgram, withAir), images{}, ebiten.BlendCopy)
	} else {
		r.fill(r.scene, r.scene.Bounds(), air.Clear)
	}
	r.drawParts(&r.frame.Solids, ebiten.BlendCopy)
	if list.Grid {
		r.uniforms.grid = view.PlaceGrid(list, &r.frame.View)
		r.draw(r.scene, r.cover(r.scene.Bounds()), r.shader(gridProgram, r.lighting&shadowed|r.tinting), r.sceneImages(), ebiten.BlendSourceOver)
	}
	r.drawParts(&r.frame.Blended, ebiten.BlendSourceOver)
}

func (r *Renderer) drawParts(pass *flat.Pass, blend ebiten.Blend) {
	from := r.sceneImages()
	for i := range pass.Calls {
		call := &pass.Calls[i]
		if call.Effect != nil {
			r.draw(r.scene, pass.Mesh(i), r.effect(call.Effect, r.tinting), from, blend)
			continue
		}
		f := r.prepare(call, &from) | r.lighting&manyLights | r.tinting
		if f&unlit == 0 {
			f |= r.lighting &^ shadowed.when(!call.Receive)
		}
		r.draw(r.scene, pass.Mesh(i), r.shader(partProgram, f), from, blend)
	}
}

// prepare sets a call's uniforms and maps, and returns the features of its material.
func (r *Renderer) prepare(call *flat.Call, from *images) features {
	r.uniforms.looks, from[3] = call.Looks, nil
	if call.Surface == nil {
		return 0
	}
	s := r.surfaces[call.Surface]
	r.uniforms.surface, from[3] = s.uniforms, s.sheet.image
	return s.features | vertexAlpha.when(call.VertexAlpha)
}

var quadIndices = []uint32{0, 1, 2, 0, 2, 3}

// cover returns the triangles of a rectangle. They are valid until the next call.
func (r *Renderer) cover(box image.Rectangle) flat.Mesh {
	left, top, right, bottom := float32(box.Min.X), float32(box.Min.Y), float32(box.Max.X), float32(box.Max.Y)
	r.quad = [4]flat.Vertex{{DstX: left, DstY: top}, {DstX: right, DstY: top}, {DstX: right, DstY: bottom}, {DstX: left, DstY: bottom}}
	return flat.Mesh{Vertices: r.quad[:], Indices: quadIndices}
}

// fill is like Ebitengine's Fill on a sub-image, but allocates nothing.
func (r *Renderer) fill(dst *ebiten.Image, box image.Rectangle, color [4]float32) {
	r.draw(dst, r.coverWith(box, color), r.shader(fillProgram, 0), images{}, ebiten.BlendCopy)
}

// coverWith is [Renderer.cover] in a colour.
func (r *Renderer) coverWith(box image.Rectangle, color [4]float32) flat.Mesh {
	m := r.cover(box)
	for i := range m.Vertices {
		v := &m.Vertices[i]
		v.ColorR, v.ColorG, v.ColorB, v.ColorA = color[0], color[1], color[2], color[3]
	}
	return m
}

// draw hands triangles to Ebitengine. Their (0, 0) is dst's corner: for a sub-image they are moved there, in place.
func (r *Renderer) draw(dst *ebiten.Image, m flat.Mesh, shader *ebiten.Shader, from images, blend ebiten.Blend) {
	if shader == nil || len(m.Indices) == 0 {
		return
	}
	if corner := dst.Bounds().Min; corner != (image.Point{}) {
		for i := range m.Vertices {
			m.Vertices[i].DstX += float32(corner.X)
			m.Vertices[i].DstY += float32(corner.Y)
		}
	}
	// A source that is named and not set stays bound to whatever came before. If that is dst, WebGL draws nothing.
	for i := range from {
		if from[i] == nil {
			from[i] = r.blank
		}
	}
	r.options.Images, r.options.Blend = from, blend
	dst.DrawTrianglesShader32(unsafe.Slice((*ebiten.Vertex)(&m.Vertices[0]), len(m.Vertices)), m.Indices, shader, &r.options)
}
