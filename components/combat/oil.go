package combat

import (
	"math"

	"github.com/pitlane/pitlane/components/driving"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/physics"
)

// OilSlick tunes a [WeaponMount]'s oil slick.
type OilSlick struct {
	Interval    float64 `default:"0.4" range:"0.01.." slider:"0.1..4" unit:"s" help:"The time between slicks."`
	Radius      float64 `default:"2.6" range:"0..1000" slider:"0.5..8" unit:"m" help:"How far a slick spreads."`
	Seconds     float64 `default:"12" range:"0.." slider:"1..60" unit:"s" help:"How long it lies."`
	Grip        float64 `default:"0.1" range:"0..1" slider:"0..1" help:"The share of its grip that a car keeps."`
	SlipSeconds float64 `default:"1.5" range:"0.01.." slider:"0.1..5" unit:"s" help:"How long a car's tires stay oily."`
	Spin        float64 `default:"3" range:"0..20" slider:"0..8" unit:"rad/s" help:"How fast it sets a speeding car spinning."`
	AmmoScale   float64 `default:"1" range:"0..1000" slider:"0..10" help:"Multiplies the ammo that a van gives."`
}

type slick struct {
	side       side
	oil        OilSlick
	at, normal geom.Vec3
	age        float64
}

// skid is a car with oil on its tires.
type skid struct {
	car               ecs.Entity
	spin, secondsLeft float64
}

func (o *OilSlick) fire(w *ecs.World, from side) {
	h, field := hullOf(w, from.owner), fieldOf(w)
	at, normal := groundBelow(w, from.owner, h.center.AddScaled(w.Heading(from.owner), -h.half.Z-float64(0.5*o.Radius)))
	tail := h.center.AddScaled(w.Heading(from.owner), -h.half.Z)
	field.show(burst{kind: splashBurst, at: tail, velocity: velocityOf(w, from.owner), size: 1.8})
	field.slicks = keep(field.slicks, slick{side: from, oil: *o, at: at, normal: normal})
}

// swell is the share of its full size that a slick or a cloud has: it spreads quickly, and dwindles at its end.
func swell(age, life float64) float64 {
	const spreading, dwindling = 0.25, 0.6
	return math.Sqrt(geom.Clamp(min(age/spreading, (life-age)/dwindling), 0, 1))
}

func (b *battlefield) spreadOil(w *ecs.World) {
	slicks, skids := b.slicks[:0], b.skids[:0]
	for _, s := range b.slicks {
		if s.age += ecs.Dt; s.age < s.oil.Seconds {
			slicks = append(slicks, s)
		}
	}
	for _, s := range b.skids {
		if tangible(w, s.car) && !ecs.Countdown(&s.secondsLeft) {
			s.turn(w)
			skids = append(skids, s)
		}
	}
	if b.slicks, b.skids = slicks, skids; len(slicks) > 0 {
		eachCar(w, func(car ecs.Entity) { b.oilTires(w, car) })
	}
}

func (b *battlefield) oilTires(w *ecs.World, car ecs.Entity) {
	const clearance, fullSpinSpeed = 0.8, 20 // a car higher than that jumps it
	h := hullOf(w, car)
	for _, s := range b.slicks {
		gap := h.nearest(s.at).Sub(s.at)
		if level(gap).Len() >= s.oil.Radius*swell(s.age, s.oil.Seconds) || math.Abs(gap.Dot(s.normal)) > clearance ||
			!tangible(w, car) || s.side.spares(w, car) {
			continue
		}
		driving.Slip(w, car, s.oil.Grip, s.oil.SlipSeconds)
		for i := range b.skids {
			if b.skids[i].car == car {
				b.skids[i].secondsLeft = s.oil.SlipSeconds
				return
			}
		}
		// The side that meets the oil lets go first.
		spin := math.Copysign(s.oil.Spin*min(1, velocityOf(w, car).Len()/fullSpinSpeed), w.Heading(car).Cross(h.center.Sub(s.at)).Y)
		if body := physics.Of(w, car); body != nil && ecs.Has[driving.Vehicle](w, car) {
			body.AngularVelocity.Y, spin = body.AngularVelocity.Y+spin, 0
		}
		b.skids = append(b.skids, skid{car, spin, s.oil.SlipSeconds})
		WeaponSlipped.Emit(w, VictimEvent{w.ID(car), idOf(w, s.side.owner)})
		return
	}
}

// turn spins a CarDrive, which has no angular momentum of its own. Slowing its body a little makes it take that body's
// velocity as a slide, where it would otherwise drive off along its new heading.
func (s *skid) turn(w *ecs.World) {
	const spinKept, speedKept = 0.975, 0.998
	if body := physics.Of(w, s.car); body != nil && s.spin != 0 {
		w.SetRotation(s.car, geom.FromYaw(s.spin*ecs.Dt).Mul(w.Rotation(s.car)).Normalize())
		s.spin, body.Velocity = float64(s.spin*spinKept), body.Velocity.Scale(speedKept)
	}
}
