package combat

import (
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
)

// SmokeScreen tunes a [WeaponMount]'s smoke screen.
type SmokeScreen struct {
	Interval  float64 `default:"0.25" range:"0.01.." slider:"0.1..4" unit:"s" help:"The time between clouds."`
	Radius    float64 `default:"4.5" range:"0..1000" slider:"1..12" unit:"m" help:"How far a cloud spreads."`
	Seconds   float64 `default:"5" range:"0.." slider:"1..30" unit:"s" help:"How long it hangs."`
	AmmoScale float64 `default:"1" range:"0..1000" slider:"0..10" help:"Multiplies the ammo that a van gives."`
}

type cloud struct {
	owner             ecs.Entity
	at, velocity      geom.Vec3
	radius, age, life float64
}

func (s *SmokeScreen) fire(w *ecs.World, from side) {
	const dragged = 0.6 // the share of the car's speed that its wake has
	h, field := hullOf(w, from.owner), fieldOf(w)
	at := h.center.AddScaled(w.Heading(from.owner), -h.half.Z-1)
	field.clouds = keep(field.clouds, cloud{from.owner, at, velocityOf(w, from.owner).Scale(dragged), s.Radius, 0, s.Seconds})
}

func (b *battlefield) driftSmoke() {
	const speedKept = 0.95
	clouds := b.clouds[:0]
	for _, c := range b.clouds {
		c.at, c.velocity = c.at.AddScaled(c.velocity, ecs.Dt), c.velocity.Scale(speedKept)
		if c.age += ecs.Dt; c.age < c.life {
			clouds = append(clouds, c)
		}
	}
	b.clouds = clouds
}

// SmokeHides reports whether a smoke screen lies between two points, or around either. Smoke takes no sides.
func SmokeHides(w *ecs.World, from, to geom.Vec3) bool {
	for _, c := range fieldOf(w).clouds {
		if distance, _ := passes(from, to, c.at); distance < c.radius*swell(c.age, c.life) {
			return true
		}
	}
	return false
}

// passes returns how near a straight way comes to a point, and after what share of it.
func passes(from, to, point geom.Vec3) (distance, share float64) {
	if way := to.Sub(from); way.LenSq() > 0 {
		share = geom.Clamp(point.Sub(from).Dot(way)/way.LenSq(), 0, 1)
	}
	return from.Lerp(to, share).Sub(point).Len(), share
}
