package combat

import (
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
)

// unseen is how much of the last tick the picture has yet to show, in seconds.
func unseen(f *engine.Frame) float64 { return float64((1 - f.List.Blend) * ecs.Dt) }

func drawWeapons(f *engine.Frame) {
	field := fieldOf(f.World)
	for e, m := range ecs.Each[WeaponMount](f.World) {
		if tangible(f.World, e) {
			m.draw(f, e)
		}
	}
	for i := range field.shots {
		field.shots[i].draw(f)
	}
	for i := range field.slicks {
		field.slicks[i].draw(f)
	}
	for i := range field.clouds {
		field.clouds[i].draw(f)
	}
	for i := range field.bursts {
		field.bursts[i].draw(f)
	}
}

var unitScale = geom.Vec3{X: 1, Y: 1, Z: 1}

// rod is a cylinder or a cone that points along +Z.
func rod(length, front, back float64, offset geom.Vec3, color geom.Color) render.Part {
	const quarterTurn = 0.7071067811865476
	shape, size := geom.CylinderShape(length, front, back, 6)
	return render.Part{
		Shape: shape, Size: size, Offset: offset, Rotation: geom.Quat{X: quarterTurn, W: quarterTurn},
		Material: render.Material{Diffuse: color, Emissive: color.Scale(0.15), Alpha: 1},
	}
}

var (
	warning     = geom.Color{R: 1, G: 0.2, B: 0.15}
	missileLook = render.Appearance{CastShadow: true, Parts: []render.Part{
		rod(0.9, 0.26, 0.26, geom.Vec3{}, white), rod(0.4, 0, 0.26, geom.Vec3{Z: 0.65}, warning), rod(0.3, 0.26, 0.5, geom.Vec3{Z: -0.45}, soot),
	}}
	oilLook = func() render.Appearance {
		pool := func(radius, height float64, color geom.Color) render.Part {
			shape, size := geom.DiscShape(radius, 14)
			return render.Part{Shape: shape, Size: size, Offset: geom.Vec3{Y: height}, Material: render.Material{Diffuse: color, Specular: soot, Alpha: 1}}
		}
		// The violet rim shows it on a dark road.
		return render.Appearance{Parts: []render.Part{
			pool(1, 0.04, geom.Color{R: 0.3, G: 0.16, B: 0.45}), pool(0.92, 0.07, geom.Color{R: 0.02, G: 0.02, B: 0.04}),
		}}
	}()
)

// draw shows the muzzle's flash, and brackets around what the player's missiles have locked on.
func (m *WeaponMount) draw(f *engine.Frame, e ecs.Entity) {
	const flashTicks = 2
	w := f.World
	if kindOf(m.Weapon) <= kindMissiles && m.firedAt > 0 && w.Tick()-m.firedAt < flashTicks {
		h := hullOf(w, e)
		at := h.center.Add(f.Position(e).Sub(w.Position(e))).AddScaled(w.Heading(e), h.half.Z+0.6).AddScaled(up, 0.6*h.half.Y)
		d := dice(m.firedAt)
		glow(f, at, mix(1, 1.5, d.roll()), 1, d.roll())
	}
	if !tangible(w, m.target) || !m.playerFires(w, e) {
		return
	}
	h := hullOf(w, m.target)
	center := h.center.Add(f.Position(m.target).Sub(w.Position(m.target)))
	toward, reach := level(center.Sub(f.Position(e))).Normalize(), max(h.half.X, h.half.Y)+0.6
	center = center.AddScaled(toward, -max(h.half.X, h.half.Z))
	for _, corner := range [...][2]float64{{-1, -1}, {-1, 1}, {1, -1}, {1, 1}} {
		across, rise := toward.Cross(up).Scale(corner[0]*reach), up.Scale(corner[1]*h.half.Y)
		rise.Y = max(rise.Y*1.5, rise.Y*0.8) // the lower ones stay above the ground
		tip := center.Add(across).Add(rise)
		f.List.Line([]geom.Vec3{tip.AddScaled(across, -0.4), tip, tip.AddScaled(rise, -0.6)}, render.LineStyle{Color: warning, Width: 2.5, StartAlpha: 1, EndAlpha: 1})
	}
}

func (s *shot) draw(f *engine.Frame) {
	at, direction := s.at.AddScaled(s.velocity, -unseen(f)), s.velocity.Normalize()
	d := diceAt(s.at)
	if !s.seeker.Set {
		streak(f, at.AddScaled(direction, -1.5*s.behind), at, 3, 1)
		glow(f, at, 0.3, 0.01, 0)
		return
	}
	turned := geom.FromEuler(geom.Vec3{X: -geom.Asin(geom.Clamp(direction.Y, -1, 1)), Y: geom.Atan2(direction.X, direction.Z)})
	f.List.Add(&missileLook, &geom.Transform{Position: at, Rotation: turned, Scale: unitScale})
	glow(f, at.AddScaled(direction, -0.8), mix(0.7, 1, d.roll()), 0.5, d.roll())
}

func (s *slick) draw(f *engine.Frame) {
	radius, d := s.oil.Radius*swell(s.age-unseen(f), s.oil.Seconds), diceAt(s.at)
	tilt := geom.Quat{X: s.normal.Z, Z: -s.normal.X, W: 1 + s.normal.Y}.Normalize()
	for i := range 7 {
		size, away := 0.75, 0.0
		if i > 0 {
			size = mix(0.15, 0.5, d.roll())
			away = 1.1 - size
		}
		offset := tilt.Mul(geom.FromYaw(float64(i) + d.roll())).Rotate(geom.Vec3{Z: away * radius})
		f.List.Add(&oilLook, &geom.Transform{Position: s.at.Add(offset), Rotation: tilt, Scale: geom.Vec3{X: size * radius, Y: 1, Z: size * radius}})
	}
}

func (c *cloud) draw(f *engine.Frame) {
	const fadeSeconds, clearFrom, thickFrom = 1.2, 10, 22
	age := max(0, c.age-unseen(f))
	at, radius, alpha := c.at.AddScaled(c.velocity, -unseen(f)), c.radius*mix(0.2, 1, 1-geom.Exp(-4*age)), min(0.9, (c.life-age)/fadeSeconds)
	if f.World.HasTag(c.owner, "player") { // a chase camera is right behind it
		alpha *= geom.Clamp((f.Position(c.owner).Sub(at).Len()-clearFrom)/(thickFrom-clearFrom), 0.3, 1)
	}
	d := dice(f.World.Tick() - int(c.age/ecs.Dt+0.5)) // the tick of its birth, since it drifts
	for range 4 {
		center := at.AddScaled(d.way(), 0.4*radius).AddScaled(up, mix(0.2*radius, 0.4*radius, age/c.life))
		puff(f, center, 0.8*radius, paleSmoke.Scale(mix(0.8, 1, d.roll())), alpha, 0, d.roll()+float64(0.01*age))
	}
}
