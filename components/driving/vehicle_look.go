package driving

import (
	"math"

	"github.com/pitlane/pitlane/components/mesh"
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/asset"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/physics"
	"github.com/pitlane/pitlane/engine/render"
)

var unitScale = geom.Vec3{X: 1, Y: 1, Z: 1}

// lookOfVehicle adds the body. The wheels move against it, so they are drawn for each frame.
func lookOfVehicle(w *ecs.World, e ecs.Entity, v *Vehicle, look *render.Appearance) {
	first := len(look.Parts)
	switch model, err := v.model(w); {
	case model != nil:
		fit := fitOf(model, v.Chassis)
		for _, part := range model.Body {
			if part.Rotation == (geom.Quat{}) {
				part.Rotation = geom.Identity()
			}
			part.Size, part.Rotation, part.Offset = part.Size.Scale(fit.scale), halfTurn.Mul(part.Rotation), fit.place(part.Offset)
			part.Material.Diffuse = v.Tint
			look.Parts = append(look.Parts, part)
		}
	case err != nil:
		look.Parts = v.appendShell(look.Parts, geom.Color{R: 1, B: 1})
	case !hasOtherBody(w, e):
		look.Parts = v.appendShell(look.Parts, v.Color)
	}
	// The chassis is in metres, whatever a MeshPrimitive stretches the entity by.
	shrink := inverse(w.Transform(e).Scale)
	for i := first; i < len(look.Parts); i++ {
		part := &look.Parts[i]
		part.Size, part.Offset = part.Size.Mul(shrink), part.Offset.Mul(shrink)
	}
	look.CastShadow, look.ReceiveShadow = shadowsOf(w, e)
}

func hasOtherBody(w *ecs.World, e ecs.Entity) bool {
	return ecs.Has[mesh.MeshPrimitive](w, e) || ecs.Has[mesh.Mesh](w, e)
}

func inverse(scale geom.Vec3) geom.Vec3 {
	of := func(x float64) float64 { return math.Copysign(1/max(math.Abs(x), 1e-6), x) }
	return geom.Vec3{X: of(scale.X), Y: of(scale.Y), Z: of(scale.Z)}
}

// shadowsOf has both on unless a Shadow says otherwise: without its shadow, a car's height is anyone's guess.
func shadowsOf(w *ecs.World, e ecs.Entity) (cast, receive bool) {
	if shadow := ecs.Get[mesh.Shadow](w, e); shadow != nil {
		return shadow.CastShadow, shadow.ReceiveShadow
	}
	return true, true
}

func drawVehicles(f *engine.Frame) {
	w := f.World
	for e, v := range ecs.Each[Vehicle](w) {
		_, stowed := w.StowedIn(e)
		visible := w.Visible(e)
		if !v.ready(w, e) || !visible && !stowed {
			continue
		}
		model, _ := v.model(w)
		fit, chassis := fitOf(model, v.Chassis), f.Transform(e)
		chassis.Scale = unitScale
		var look render.Appearance
		look.CastShadow, look.ReceiveShadow = shadowsOf(w, e)
		bakedIn := model != nil && !bindsWheels(model) || v.Model == "" && ecs.Has[mesh.Mesh](w, e)
		for corner := range corners {
			if v.wheels[corner].lost || visible && !bakedIn {
				var at geom.Transform
				look.Parts, at = v.wheelAt(corner, model, &fit, &chassis, f.List.Blend)
				f.Show(e, &look, &at)
			}
		}
		if visible {
			v.addLamps(f, e, model, &fit, &chassis)
		}
	}
}

// wheelAt returns a wheel's parts and their place in the world, the fraction blend of the way through the last tick.
func (v *Vehicle) wheelAt(corner int, model *asset.Model, fit *fitting, chassis *geom.Transform, blend float64) ([]render.Part, geom.Transform) {
	wheel := &v.wheels[corner]
	before := (1 - blend) * ecs.Dt
	steer := v.steerAngle + float64((1-blend)*(v.lastSteerAngle-v.steerAngle))
	travel := wheel.travel + float64((1-blend)*(wheel.lastTravel-wheel.travel))
	spin := wheel.spin - float64(wheel.spinRate*before)

	var at geom.Transform
	parts, size := plainWheel, wheel.radius
	if bindsWheels(model) {
		bound := &model.Wheels[corner]
		at = bound.Pose(steer, travel/fit.scale, spin)
		parts, size, at.Position = bound.Parts, fit.scale, fit.place(at.Position)
	} else {
		if !isFront(corner) {
			steer = 0
		}
		at.Position, at.Rotation = wheel.hub.Add(geom.Vec3{Y: travel}), geom.FromEuler(geom.Vec3{X: spin, Y: -steer})
	}
	if loose := &wheel.loose; wheel.lost {
		at.Position = loose.position.AddScaled(loose.velocity, -before)
		at.Rotation = loose.rotation().Mul(halfTurn).Mul(geom.FromEuler(geom.Vec3{X: spin}))
	} else {
		at.Position, at.Rotation = toWorld(chassis, at.Position), chassis.Rotation.Mul(halfTurn).Mul(at.Rotation)
	}
	at.Scale = unitScale.Scale(size)
	return parts, at
}

func (v *Vehicle) addLamps(f *engine.Frame, e ecs.Entity, model *asset.Model, fit *fitting, chassis *geom.Transform) {
	list := f.List
	if model != nil && len(model.Lamps) > 0 {
		for _, lamp := range model.Lamps {
			lamp.Position, lamp.Direction = fit.place(lamp.Position), halfTurn.Rotate(lamp.Direction)
			list.Lamps = append(list.Lamps, lamp.At(chassis))
		}
		return
	}
	if !v.Headlights {
		return
	}
	if body := ecs.Get[mesh.Mesh](f.World, e); v.Model == "" && body != nil && body.HasLamps(f.World) {
		return
	}
	const degree = math.Pi / 180
	for _, side := range [...]float64{-1, 1} {
		lamp := render.Lamp{
			Position:  geom.Vec3{X: 0.7 * side, Y: 0.15, Z: -1}.Mul(v.Chassis.Scale(0.5)).Sub(geom.Vec3{Z: 0.08}),
			Direction: geom.Vec3{Y: -0.08, Z: -1},
			Color:     geom.Color{R: 1, G: 0.94, B: 0.82}, Intensity: 250, Range: 30, Inner: 12 * degree, Outer: 25 * degree,
		}
		list.Lamps = append(list.Lamps, lamp.At(chassis))
	}
}

// toWorld ignores scale, as a chassis does.
func toWorld(chassis *geom.Transform, point geom.Vec3) geom.Vec3 {
	return chassis.Position.Add(chassis.Rotation.Rotate(point))
}

// drawVehicleGuides shows the chassis, each probe, each seat and the way that it drives.
func drawVehicleGuides(f *engine.Frame, e ecs.Entity, v *Vehicle) {
	if !v.ready(f.World, e) {
		return
	}
	chassis, half := f.Transform(e), v.Chassis.Scale(0.5)
	_, droop := v.springs(physics.Gravity(f.World))
	line := func(from, to geom.Vec3) { f.Guide(toWorld(&chassis, from), toWorld(&chassis, to)) }
	for corner := range corners {
		a, b := float64(corner%2*2-1), float64(corner/2*2-1)
		line(half.Mul(geom.Vec3{X: -1, Y: a, Z: b}), half.Mul(geom.Vec3{X: 1, Y: a, Z: b}))
		line(half.Mul(geom.Vec3{X: a, Y: -1, Z: b}), half.Mul(geom.Vec3{X: a, Y: 1, Z: b}))
		line(half.Mul(geom.Vec3{X: a, Y: b, Z: -1}), half.Mul(geom.Vec3{X: a, Y: b, Z: 1}))
		wheel := &v.wheels[corner]
		line(wheel.hub, wheel.hub.Sub(geom.Vec3{Y: droop + wheel.radius}))
	}
	for seat := range v.Seats {
		f.GuideCircle(toWorld(&chassis, v.seat(seat)), 0.1*v.Chassis.X)
	}
	tip := geom.Vec3{Z: -0.9 * v.Chassis.Z}
	line(geom.Vec3{Z: -half.Z}, tip)
	for _, side := range [...]float64{-0.12, 0.12} {
		line(tip, geom.Vec3{X: side, Z: -0.75}.Scale(v.Chassis.Z))
	}
}
