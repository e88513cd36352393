// Package ebiten draws a [render.List] with Ebitengine, on any of its images.
//
// Ebitengine draws flat triangles, and has neither a vertex stage nor a depth buffer. So geometry is projected on the
// CPU, and depth is kept in images. Light is worked out for each pixel, as the WebGL renderer does it.
package ebiten

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/pitlane/pitlane/engine/render"
	"github.com/pitlane/pitlane/engine/render/internal/batch"
	"github.com/pitlane/pitlane/engine/render/internal/flat"
	"github.com/pitlane/pitlane/engine/render/internal/overlay"
	"github.com/pitlane/pitlane/engine/render/internal/texture"
	"github.com/pitlane/pitlane/engine/render/internal/view"
)

// Renderer draws lists on Ebitengine images. It is not safe for concurrent use.
type Renderer struct {
	// OnWarning, if set, is told once of each thing that cannot be drawn as it was asked for.
	OnWarning func(string)

	state
}

// state is what [Renderer.Close] forgets.
type state struct {
	shaders  map[variant]*ebiten.Shader
	effects  map[effectVariant]*ebiten.Shader // nil for one that cannot be drawn
	surfaces map[*render.Surface]*surface
	sheets   map[texture.Set]*sheet
	warned   map[string]bool
	labels   overlay.Overlay

	coarse, fine, scene *ebiten.Image // of the picture's size
	shadowMap           *ebiten.Image
	shadowBox           image.Rectangle // what is not blank in shadowMap
	halos               [2]*ebiten.Image
	blank               *ebiten.Image

	// The frame being drawn.
	frame    flat.Frame
	lights   view.Lights
	lamps    view.Lamps
	lighting features
	tinting  features // withAir, if there is fog or grading
	err      error

	uniforms *uniforms
	options  ebiten.DrawTrianglesShaderOptions
	quad     [4]flat.Vertex
}

// New returns a renderer. It touches nothing of Ebitengine's until it is used.
func New() *Renderer { return &Renderer{} }

// Draw draws list over the whole of dst, which may be a sub-image. With a ClearAlpha below 1, what dst held shows
// through the background. pixelRatio is the number of dst's pixels in a CSS pixel, which is the unit of line widths.
//
// Call it from a game's Update or Draw. It keeps working images of dst's size, so use one renderer for each view.
// It fails only when Ebitengine refuses a built-in shader, and then draws what it can without that one.
func (r *Renderer) Draw(dst *ebiten.Image, list *render.List, pixelRatio float64) error {
	r.err = nil
	size := dst.Bounds().Size()
	if size.X < 1 || size.Y < 1 {
		batch.Of(list).Tidy()
		return nil
	}
	if !(pixelRatio > 0) {
		pixelRatio = 1
	}
	r.open()
	r.frame.Build(list, size.X, size.Y, pixelRatio)
	r.trackSurfaces(batch.Of(list))
	r.uniforms.setCamera(&r.frame, size.X, size.Y)
	r.uniforms.pixelRatio = float32(pixelRatio)
	r.uniforms.air, r.tinting = r.frame.Air, withAir.when(r.frame.Air.Tints())
	r.gatherLights(list)

	r.drawShadow(list)
	r.drawDepth(size)
	r.drawScene(size, list)
	r.draw(dst, r.cover(r.scene.Bounds()), r.shader(smoothProgram, 0), images{r.scene}, ebiten.BlendSourceOver)
	r.drawGlow(dst)
	if len(r.frame.Lines.Indices) > 0 {
		r.draw(dst, r.frame.Lines, r.shader(lineProgram, r.tinting), r.sceneImages(), ebiten.BlendSourceOver)
	}
	r.drawLabels(dst, list, pixelRatio)
	return r.err
}

// Close frees what the renderer holds on the GPU. A later Draw starts afresh.
func (r *Renderer) Close() {
	r.trackSurfaces(&batch.Store{})
	for _, img := range [...]*ebiten.Image{r.coarse, r.fine, r.scene, r.shadowMap, r.blank, r.halos[0], r.halos[1]} {
		free(img)
	}
	for _, s := range r.shaders {
		if s != nil {
			s.Deallocate()
		}
	}
	for _, s := range r.effects {
		if s != nil {
			s.Deallocate()
		}
	}
	r.labels.Release(true, freeLine)
	r.state = state{}
}

func (r *Renderer) open() {
	if r.shaders != nil {
		return
	}
	r.shaders, r.effects = map[variant]*ebiten.Shader{}, map[effectVariant]*ebiten.Shader{}
	r.surfaces, r.sheets = map[*render.Surface]*surface{}, map[texture.Set]*sheet{}
	r.warned, r.uniforms, r.blank = map[string]bool{}, newUniforms(), newImage(image.Pt(1, 1))
}

func (r *Renderer) warn(text string) {
	if !r.warned[text] && r.OnWarning != nil {
		r.warned[text] = true
		r.OnWarning(text)
	}
}

func (r *Renderer) gatherLights(list *render.List) {
	u := r.uniforms
	r.lights.Gather(list)
	around := r.lights.Surroundings(list)
	r.lamps.Choose(list.Lamps, &r.frame.View, around.Exposure)
	r.lights.Pack(&u.lights, &around)
	r.lamps.Pack(&u.lamps, r.frame.View.Origin)
	u.counts = [2]float32{float32(len(r.lights.Beams)), float32(r.lamps.Count)}
	// The variant goes by the lamps that there are, so that none is compiled as they come into view.
	r.lighting = withLamps.when(len(list.Lamps) > 0) | manyLights.when(max(len(r.lights.Beams), len(list.Lamps)) > fewLights)
	r.options.Uniforms = u.named(r.lighting)
}

// newImage returns an image with a texture of its own, so that its pixels start at (0, 0) in the shaders.
func newImage(size image.Point) *ebiten.Image {
	return ebiten.NewImageWithOptions(image.Rectangle{Max: size}, &ebiten.NewImageOptions{Unmanaged: true})
}

// resize makes *img an image of a size, and reports whether it is a new one.
func resize(img **ebiten.Image, size image.Point) bool {
	if *img != nil && (*img).Bounds().Size() == size {
		return false
	}
	free(*img)
	*img = newImage(size)
	return true
}

func free(img *ebiten.Image) {
	if img != nil {
		img.Deallocate()
	}
}
