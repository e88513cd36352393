package ebiten

import (
	"math"
	"unsafe"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render/internal/flat"
	"github.com/pitlane/pitlane/engine/render/internal/view"
)

// steps is how many values above 0 an image's four channels hold between them; see kage/depth.kage.
const steps = 4 * 255

// uniforms holds the values of the shaders' variables, where they are described.
type uniforms struct {
	depthScale, heights, counts [2]float32
	pixelRatio                  float32
	rays                        [4][4]float32
	shadow                      [5][4]float32
	lights                      view.PackedLights
	lamps                       [view.MaxLamps]view.PackedLamp
	air                         view.Air
	grid                        view.Grid
	looks                       [flat.MaxLooks]flat.Look
	surface                     surfaceUniforms

	// byName points into the fields above, for few lights and for many. So setting a value allocates nothing.
	byName [2]map[string]any
}

// floats views a value that is made of 32-bit floats alone.
func floats[T any](p *T) []float32 {
	return unsafe.Slice((*float32)(unsafe.Pointer(p)), unsafe.Sizeof(*p)/4)
}

func newUniforms() *uniforms {
	u := &uniforms{}
	for i, f := range [...]features{0, manyLights} {
		beams, lamps := f.room()
		u.byName[i] = map[string]any{
			"DepthScale": u.depthScale[:], "Heights": u.heights[:], "Counts": u.counts[:],
			"PixelRatio": floats(&u.pixelRatio), "Rays": floats(&u.rays), "Shadow": floats(&u.shadow),
			"Skies": floats(&u.lights)[:7*4], "Beams": floats(&u.lights.Beams)[:beams*3*4], "Lamps": floats(&u.lamps)[:lamps*5*4],
			"Air": floats(&u.air), "Glow": u.air.Glow[:], "Grid": floats(&u.grid), "Looks": floats(&u.looks),
			"BaseColor": u.surface.baseColor[:], "Emission": u.surface.emission[:], "Finish": u.surface.finish[:],
			"Maps": floats(&u.surface.maps),
		}
	}
	return u
}

func (u *uniforms) named(f features) map[string]any {
	if f&manyLights != 0 {
		return u.byName[1]
	}
	return u.byName[0]
}

func (u *uniforms) setCamera(f *flat.Frame, width, height int) {
	v := &f.View
	u.depthScale = [2]float32{float32(v.Far), float32(steps * steps / math.Log2(v.Far/v.Near))}
	right, down := v.Right.Scale(1/f.Focal()), v.Up.Scale(-1/f.Focal())
	corner := v.Forward.AddScaled(right, -float64(width)/2).AddScaled(down, -float64(height)/2)
	for i, ray := range [...]geom.Vec3{right, down, corner, v.Eye.Sub(v.Origin)} {
		u.rays[i] = view.Vec4(ray, 0)
	}
}

// setShadow spreads the casters' heights over the steps that the map holds. Step 0 is no caster.
func (u *uniforms) setShadow(s *flat.Shadow, size int) {
	// A step far finer than a texel would only let rounding shadow a surface with itself.
	scale := (steps - 2) / max(s.Most[2]-s.Least[2], float32(s.Texel)*steps/16)
	u.heights = [2]float32{s.Least[2], scale}
	u.shadow[0], u.shadow[1] = s.Rows[0], s.Rows[1]
	for i, x := range s.Rows[2] {
		u.shadow[2][i] = x * scale
	}
	u.shadow[2][3] += 1.25 - s.Least[2]*scale
	const filter = 2 // texels
	last := float32(size) - filter
	u.shadow[3] = [4]float32{
		max(s.Least[0]-filter, filter), max(s.Least[1]-filter, filter), min(s.Most[0]+filter, last), min(s.Most[1]+filter, last),
	}
	u.shadow[4] = [4]float32{float32(size), float32(s.Texel)}
}
