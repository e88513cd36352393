package spacegolf

import (
	"math"

	"github.com/pitlane/pitlane/components/gravity"
	"github.com/pitlane/pitlane/components/mesh"
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
)

var (
	green = geom.Color{R: 0.3, G: 1, B: 0.55}
	amber = geom.Color{R: 1, G: 0.75, B: 0.35}
	red   = geom.Color{R: 1, G: 0.35, B: 0.25}
	steel = geom.Color{R: 0.55, G: 0.68, B: 1}
)

func draw(f *engine.Frame) {
	w, d := f.World, first(f.World)
	if d == nil {
		return
	}
	if f.List.Camera == (render.Camera{}) {
		f.List.Camera = d.camera(f.List.Aspect, f.Touch)
	}
	f.WatchYaw(math.Pi+d.turned, math.Pi+d.turned)
	sprite := func(effect *render.Effect, at geom.Vec3, radius float64, color geom.Color, a, b, c float64) {
		f.List.Sprites = append(f.List.Sprites, render.Sprite{Effect: effect, Position: at, Radius: radius, Color: color, Params: [4]float64{a, b, c}})
	}
	ticks := float64(w.Tick()) + f.List.Blend - 1
	phase := math.Mod(ticks, 120) / 120

	x, z := d.Width/2, d.Depth/2
	border := [...]geom.Vec3{{X: -x, Z: -z}, {X: x, Z: -z}, {X: x, Z: z}, {X: -x, Z: z}, {X: -x, Z: -z}}
	f.List.Line(border[:], render.LineStyle{Color: steel, Width: 1, StartAlpha: 0.16, EndAlpha: 0.16})
	sprite(nebula, geom.Vec3{Y: -4}, 0.8*max(d.Width, d.Depth), geom.Color{R: 0.13, G: 0.06, B: 0.24}, float64(d.index), 0, 0)
	for e := range w.Tagged(courseTag) {
		if mass, ball := ecs.Get[gravity.GravityMass](w, e), ecs.Get[mesh.MeshPrimitive](w, e); mass != nil && ball != nil {
			at := w.Position(e)
			look, size, seed := planet, 1.35*mass.Radius, float64(7.3*at.X)+float64(2.1*at.Z)
			if mass.Mass == 0 {
				look, size = boulder, size*(1+float64(0.14*geom.Sin(seed)))
			}
			sprite(look, at, size, ball.Material.DiffuseColor, seed, math.Mod(ticks, 3600)/3600, 0)
		}
	}
	plant, chute := w.Find(d.Plant), w.Find(d.Chute)
	if zone := ecs.Get[gravity.CaptureZone](w, plant); zone != nil {
		quota := float64(d.level().Quota)
		sprite(target, w.Position(plant), 1.8*zone.Radius, green, phase, float64(d.delivered)/quota, quota)
		if len(d.holes) > 0 {
			arc(f, w.Position(plant), d.KeepOut, 0, 2*math.Pi, render.LineStyle{Color: green, Width: 1, StartAlpha: 0.25, EndAlpha: 0.25, Dashed: true})
		}
	}
	if !ecs.Has[gravity.CaptureZone](w, plant) || !ecs.Has[gravity.MassDriver](w, chute) {
		f.Warn("[SpaceGolfDirector] chute must name an entity with a MassDriver, and plant one with a CaptureZone")
	}
	sprite(halo, w.Position(chute), 4.5, amber, 0.35, 0, 0)
	for _, r := range d.rocks {
		sprite(halo, f.Position(r.entity), 1.9, amber, 1.2, 0, 0)
	}
	for _, b := range d.bursts {
		const lasts = 40
		if age := max(0, ticks-float64(b.tick)) / lasts; age < 1 && b.delivered {
			sprite(blast, b.at, 8, green, age, 0, 0)
		} else if age < 1 {
			sprite(blast, b.at, 3.2, red, age, 0, 0)
		}
	}
	if w.Active(d.selected) {
		for quarter := range 4 {
			from := float64((float64(quarter) + phase) * math.Pi / 2)
			arc(f, f.Position(d.selected), 3, from, 0.6, render.LineStyle{Color: geom.Color{R: 1, G: 1, B: 1}, Width: 2, StartAlpha: 0.7, EndAlpha: 0.7})
		}
	}
}

func arc(f *engine.Frame, centre geom.Vec3, radius, from, span float64, style render.LineStyle) {
	var points [49]geom.Vec3
	sides := int(math.Ceil(span * 7.6))
	for i := range sides + 1 {
		sin, cos := geom.SinCos(from + span*float64(i)/float64(sides))
		points[i] = centre.AddScaled(geom.Vec3{X: cos, Z: sin}, radius)
	}
	f.List.Line(points[:sides+1], style)
}

// camera looks down on the whole field, and leaves room above and below it for the HUD. In an upright picture +X is up.
func (d *director) camera(aspect float64, touch bool) render.Camera {
	const fov, tilt, shareAcross = 0.5, 0.01, 0.94
	shareDown := 0.68
	if aspect < 1 { // the buttons take two rows
		shareDown = 0.62
	} else if touch && aspect > 2 { // a phone on its side
		shareDown = 0.56
	}
	across, down, back := d.Width, d.Depth, geom.Vec3{Y: 1, Z: tilt}
	if (aspect < 1) == (across > down) {
		across, down, back = down, across, geom.Vec3{X: -tilt, Y: 1}
	}
	distance := max(down/shareDown, across/shareAcross/aspect) / 2 / geom.Tan(fov/2)
	return render.Camera{Eye: back.Scale(distance), FOV: fov, Near: distance / 2, Far: 4 * distance}
}
