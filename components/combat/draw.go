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
	oilSheen    = geom.Color{R: 0.38, G: 0.22, B: 0.58}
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
			pool(1, 0.04, oilSheen), pool(0.88, 0.07, geom.Color{R: 0.02, G: 0.02, B: 0.04}),
		}}
	}()
)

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
		center := at.AddScaled(d.way(), 0.4*radius).AddScaled(up, radius*mix(0.2, 0.4, age/c.life))
		puff(f, center, 0.8*radius, paleSmoke.Scale(mix(0.8, 1, d.roll())), alpha, 0, d.roll()+float64(0.01*age))
	}
}
