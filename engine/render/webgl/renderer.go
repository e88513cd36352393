//go:build js && wasm

package webgl

import (
	"github.com/pitlane/pitlane/engine/render"
	"github.com/pitlane/pitlane/engine/render/internal/batch"
	"github.com/pitlane/pitlane/engine/render/internal/gl"
	"github.com/pitlane/pitlane/engine/render/internal/view"
)

// Stats is the work of one frame, the shadow pass included.
type Stats struct {
	DrawCalls, Triangles int
	// Instances counts object parts and quads, such as sprites, line segments, labels and the grid.
	Instances int
	// UploadedBytes is what was copied to the GPU.
	UploadedBytes int
}

// Renderer draws lists on the page's canvas. It is not safe for concurrent use.
type Renderer struct {
	gpu
	stats Stats

	// The frame being drawn.
	list     *render.List
	blend    float64
	view     view.View
	gauge    view.Gauge
	lights   view.Lights
	around   view.Surroundings
	lamps    view.Lamps
	shadowed bool // the shadow map holds something
	air      [1]view.Air
	tinting  features // withAir, if there is fog or grading
	emitting bool     // parts are being drawn for the glow
	err      error

	shadow view.Shadow
	dash   view.Notch
	order  view.Order

	// Scratch.
	uniforms     [1]frameUniforms
	lampUniforms [1]lampUniforms
	runs         []view.Run
	pieces       []view.Piece
	sorted       []sortedInstance
	sprites      []spriteInstance
}

// gpu is everything that lives in one context, and goes with it. Most of it is made at its first use.
type gpu struct {
	epoch uint32 // 0 before the first use

	programs []program
	effects  map[effectVariant]gl.Program // 0 for one that does not compile
	meshes   map[meshKey]*mesh
	surfaces map[*render.Surface]*surface
	textures map[image]*texture
	copies   map[*batch.Batch]*batchCopy
	batches  []*batchCopy // in the store's order

	frameBuffer, lampBuffer, airBuffer     gl.Buffer
	sortedBuffer, spriteBuffer, lineBuffer stream
	spriteArray, lineArray                 gl.VertexArray
	shadowMap                              shadowMap
	glow                                   glow
	maxTextureSize                         int
	labels                                 labels

	// State that would otherwise be set again for each batch.
	using              gl.Program
	boundSurface       *surface
	culling, clockwise bool
}

// New returns a renderer. It needs no context yet.
func New() *Renderer { return &Renderer{} }

// Draw sizes the canvas to width × height device pixels and draws list on it. pixelRatio is the number of device
// pixels in a CSS pixel. A steady frame allocates nothing.
//
// While the context is missing or lost, Draw does nothing; once there is one again, it uploads everything afresh.
// It fails only when the driver refuses a built-in shader, and then draws what it can without that one.
func (r *Renderer) Draw(list *render.List, width, height int, pixelRatio float64) error {
	r.stats = Stats{}
	store := batch.Of(list)
	store.Tidy()
	if width < 1 || height < 1 || !r.ready() {
		return nil
	}
	r.list, r.blend, r.err = list, view.Blend(list), nil
	r.view = view.New(list.Camera, float64(width)/float64(height))
	r.gauge = r.view.Gauge(height)
	r.air[0].Set(list, &r.view, width, height, pixelRatio)
	r.lights.Gather(list)
	r.around = r.lights.Surroundings(list)
	r.lamps.Choose(list.Lamps, &r.view, r.around.Exposure)
	r.track(store)
	mapSize := r.fitShadow()
	r.uploadUniforms(width, height, pixelRatio, mapSize)
	r.uploadLamps()
	r.uploadAir()
	blended := r.order.FarToNear(&r.view, list, r.blend)
	r.uploadBlended(store, blended)

	gl.DepthMask(true)
	gl.SetEnabled(gl.Blend, false)
	r.drawShadowMap(mapSize)
	r.blurEmission(blended)
	gl.BindCanvas(int32(width), int32(height))
	background := &r.air[0].Clear
	gl.ClearColor(background[0], background[1], background[2], background[3])
	gl.Clear(gl.ColorBufferBit | gl.DepthBufferBit)
	r.drawSolids()

	gl.DepthMask(false)
	r.drawSky()
	gl.SetEnabled(gl.Blend, true)
	r.drawGrid()
	r.drawBlended(blended)
	r.drawGlow()
	r.drawLines(store.Segments)
	r.drawLabels(width, height, pixelRatio)

	r.list = nil
	if r.err != nil && gl.Epoch() != r.epoch {
		return nil // the context went in mid-frame, and the shader is not to blame
	}
	return r.err
}

// Stats returns the work of the last [Renderer.Draw].
func (r *Renderer) Stats() Stats { return r.stats }

// Close frees what the renderer holds on the GPU. A later Draw starts afresh.
func (r *Renderer) Close() {
	if r.epoch != 0 && gl.Epoch() == r.epoch {
		gl.UseProgram(0)
		r.track(&batch.Store{})
		for _, p := range r.programs {
			gl.DeleteProgram(p.id)
		}
		for _, p := range r.effects {
			gl.DeleteProgram(p)
		}
		for _, b := range [...]gl.Buffer{r.frameBuffer, r.lampBuffer, r.airBuffer, r.sortedBuffer.id, r.spriteBuffer.id, r.lineBuffer.id} {
			gl.DeleteBuffer(b)
		}
		gl.DeleteVertexArray(r.spriteArray)
		gl.DeleteVertexArray(r.lineArray)
		r.shadowMap.free()
		r.glow.free()
		r.labels.free()
	}
	*r = Renderer{}
}

// ready reports whether there is a context, and sets up a new one.
func (r *Renderer) ready() bool {
	epoch := gl.Epoch()
	if epoch == 0 || epoch == r.epoch {
		return epoch != 0
	}
	r.gpu = gpu{
		epoch:          epoch,
		effects:        map[effectVariant]gl.Program{},
		meshes:         map[meshKey]*mesh{},
		surfaces:       map[*render.Surface]*surface{},
		textures:       map[image]*texture{},
		copies:         map[*batch.Batch]*batchCopy{},
		frameBuffer:    gl.CreateBuffer(),
		maxTextureSize: int(gl.GetInteger(gl.MaxTextureSize)),
	}
	gl.BindBufferBase(gl.UniformBuffer, 0, r.frameBuffer) // every program's block starts out bound to 0
	gl.BufferData(gl.UniformBuffer, int32(gl.SizeOf[frameUniforms]()), gl.DynamicDraw)
	gl.SetEnabled(gl.DepthTest, true)
	gl.SetEnabled(gl.CullFace, false)
	gl.FrontIsClockwise(false)
	gl.DepthFunc(gl.LessOrEqual)
	gl.BlendFunc(gl.One, gl.OneMinusSrcAlpha) // colours are premultiplied
	return true
}

func (r *Renderer) cullBackFaces(on bool) {
	if on != r.culling {
		r.culling = on
		gl.SetEnabled(gl.CullFace, on)
	}
}

// drawQuads draws instances of the bound program's four-cornered strip.
func (r *Renderer) drawQuads(instances int) {
	r.cullBackFaces(false)
	gl.DrawQuads(int32(instances))
	r.count(instances, 2)
}

func (r *Renderer) count(instances, trianglesEach int) {
	r.stats.DrawCalls++
	r.stats.Instances += instances
	r.stats.Triangles += instances * trianglesEach
}
