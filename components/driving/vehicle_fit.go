package driving

import (
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/asset"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
)

// halfTurn takes a model's nose, at +Z, to the chassis's, at −Z.
var halfTurn = geom.Quat{Y: 1}

// fitting is how a model sits on a chassis: turned half round, centred by its bounds, and stood on the road.
type fitting struct {
	scale float64
	foot  geom.Vec3 // the middle of the model's underside, in model space
	drop  float64   // from the centre of the chassis down to the road
}

// fitOf scales a model, which may be nil, to a chassis. The underside of the chassis is level with the axles, so
// that the wheels meet a kerb before the box does.
func fitOf(model *asset.Model, chassis geom.Vec3) fitting {
	const shortest = 1e-6
	fit := fitting{scale: 1}
	if model != nil {
		size := model.Bounds.Size()
		length := size.Z
		if !bindsWheels(model) { // only wheel bindings vouch for the way that a model lies
			length = max(size.X, size.Z)
		}
		fit.scale, fit.foot = chassis.Z/max(length, shortest), model.Bounds.Center()
		fit.foot.Y = model.Bounds.Min.Y
	}
	for corner := range corners {
		fit.drop += fit.radius(model, chassis, corner)
	}
	fit.drop = float64(fit.drop/corners) + float64(chassis.Y/2)
	return fit
}

// place takes a point from model space to chassis space.
func (f *fitting) place(point geom.Vec3) geom.Vec3 {
	p := point.Sub(f.foot).Scale(f.scale)
	return geom.Vec3{X: -p.X, Y: p.Y - f.drop, Z: -p.Z}
}

func bindsWheels(model *asset.Model) bool { return model != nil && len(model.Wheels) == corners }

func (f *fitting) radius(model *asset.Model, chassis geom.Vec3, corner int) float64 {
	radius := min(0.08*chassis.Z, 0.25*chassis.X)
	if bindsWheels(model) {
		radius = model.Wheels[corner].Radius * f.scale
	} else if model != nil {
		radius = min(0.25*model.Bounds.Size().Y*f.scale, 0.1*chassis.Z)
	}
	return geom.Clamp(radius, smallestRadius, chassis.Z)
}

// hub returns the centre of a wheel at rest, in chassis space.
func (f *fitting) hub(model *asset.Model, chassis geom.Vec3, corner int) geom.Vec3 {
	if bindsWheels(model) {
		return f.place(model.Wheels[corner].Anchor)
	}
	hub := geom.Vec3{X: 0.44 * chassis.X, Y: f.radius(model, chassis, corner) - f.drop, Z: 0.31 * chassis.Z}
	if model != nil {
		size := model.Bounds.Size().Scale(f.scale)
		hub.X, hub.Z = 0.46*size.X, 0.46*size.Z
	}
	if isLeft(corner) {
		hub.X = -hub.X
	}
	if isFront(corner) {
		hub.Z = -hub.Z
	}
	return hub
}

// model returns nil and no error if there is none, or it is still loading.
func (v *Vehicle) model(w *ecs.World) (*asset.Model, error) {
	if v.Model == "" {
		return nil, nil
	}
	return engine.ModelOf(w, v.Model)
}

// refit copies what the simulation needs from the model, so that a snapshot stands without it. It disturbs no motion.
func (v *Vehicle) refit(w *ecs.World, e ecs.Entity) error {
	model, err := v.model(w)
	fit := fitOf(model, v.Chassis)
	v.drop = fit.drop
	for len(v.wheels) < corners {
		v.wheels = append(v.wheels, wheel{})
	}
	for corner := range corners {
		v.wheels[corner].hub, v.wheels[corner].radius = fit.hub(model, v.Chassis, corner), fit.radius(model, v.Chassis, corner)
	}
	v.attachBody(w, e)
	w.Restyle(e)
	return err
}

// span returns half the track and half the wheelbase.
func (v *Vehicle) span() (halfTrack, halfBase float64) {
	left, right := v.wheels[frontLeft].hub.Add(v.wheels[rearLeft].hub), v.wheels[frontRight].hub.Add(v.wheels[rearRight].hub)
	front, rear := v.wheels[frontLeft].hub.Add(v.wheels[frontRight].hub), v.wheels[rearLeft].hub.Add(v.wheels[rearRight].hub)
	return float64(right.Sub(left).Len() / 4), float64(rear.Sub(front).Len() / 4)
}

// centerOfMass is low, and midway between the wheels, so that all four springs sag alike.
func (v *Vehicle) centerOfMass() geom.Vec3 {
	var center geom.Vec3
	for corner := range corners {
		center = center.AddScaled(v.wheels[corner].hub, 1.0/corners)
	}
	center.Y = -0.3 * v.Chassis.Y
	return center
}
