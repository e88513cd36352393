package combat

import (
	"math"

	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
)

var steel = geom.Color{R: 0.32, G: 0.34, B: 0.38}

// fittings is what each weapon bolts to either flank. A car's roof could be at any height, but its flanks are its box's.
var fittings = [...]render.Appearance{
	kindGun:      {CastShadow: true, Parts: []render.Part{rod(1.1, 0.36, 0.36, geom.Vec3{}, steel), rod(1.2, 0.14, 0.14, geom.Vec3{Z: 1.1}, soot)}},
	kindMissiles: missileLook,
	kindOil:      {CastShadow: true, Parts: []render.Part{rod(1, 0.5, 0.5, geom.Vec3{}, oilSheen), rod(0.6, 0.14, 0.26, geom.Vec3{Z: -0.8}, soot)}},
	kindSmoke:    {CastShadow: true, Parts: []render.Part{rod(1, 0.42, 0.42, geom.Vec3{}, paleSmoke), rod(0.6, 0.14, 0.34, geom.Vec3{Z: -0.8}, steel)}},
}

func (m *WeaponMount) draw(f *engine.Frame, e ecs.Entity) {
	const flashTicks, carWidth, muzzle = 2, 1.8, 1.9
	w, kind := f.World, kindOf(m.Weapon)
	if kind == kindUnknown {
		return
	}
	h, rotation := drawnHull(f, e), f.Transform(e).Rotation
	if rotation.Rotate(geom.Vec3{Z: 1}).Dot(w.Heading(e)) < 0 {
		rotation = rotation.Mul(geom.FromYaw(math.Pi))
	}
	size, along := min(1, h.half.X/(carWidth/2)), 0.0
	if kind >= kindOil {
		along = -0.6 * h.half.Z
	}
	for flank, x := range [...]float64{-1, 1} {
		offset := geom.Vec3{X: x * (h.half.X + float64(0.15*size)), Z: along}
		pose := geom.Transform{Position: h.center.Add(rotation.Rotate(offset)), Rotation: rotation, Scale: unitScale.Scale(size)}
		if m.Visible && m.loaded() && w.Visible(e) {
			f.Show(e, &fittings[kind], &pose)
		}
		if d := dice(m.firedAt); kind <= kindMissiles && m.firedAt > 0 && w.Tick()-m.firedAt < flashTicks && flank == m.flank {
			glow(f, pose.Position.Add(rotation.Rotate(geom.Vec3{Z: muzzle * size})), size*mix(0.9, 1.3, d.roll()), 1, d.roll())
		}
	}
	if tangible(w, m.target) && m.playerFires(w, e) {
		drawLock(f, h.center, drawnHull(f, m.target))
	}
}

// drawnHull is e's hull, moved to where e is drawn.
func drawnHull(f *engine.Frame, e ecs.Entity) hull {
	h := hullOf(f.World, e)
	h.center = h.center.Add(f.Position(e).Sub(f.World.Position(e)))
	return h
}

// drawLock puts four brackets in front of a missile's target.
func drawLock(f *engine.Frame, from geom.Vec3, target hull) {
	half, toward := target.half, level(target.center.Sub(from)).Normalize()
	center := target.center.AddScaled(toward, -max(half.X, half.Z))
	for _, x := range [...]float64{-1, 1} {
		for _, y := range [...]float64{-0.8, 1.5} { // the lower ones stay above the ground
			across, rise := toward.Cross(up).Scale(x*(max(half.X, half.Y)+0.6)), up.Scale(y*half.Y)
			tip := center.Add(across).Add(rise)
			f.List.Line([]geom.Vec3{tip.AddScaled(across, -0.4), tip, tip.AddScaled(rise, -0.6)},
				render.LineStyle{Color: warning, Width: 2.5, StartAlpha: 1, EndAlpha: 1})
		}
	}
}
