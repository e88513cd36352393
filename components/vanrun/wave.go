package vanrun

import (
	"math"

	"github.com/pitlane/pitlane/components/autopilot"
	"github.com/pitlane/pitlane/components/driving"
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/physics"
)

// timedWave sends cars when the player has come far enough.
type timedWave struct {
	At      float64   `range:"0.." slider:"0..5000" unit:"m" help:"How far the player must have come."`
	Pool    string    `ref:"pool" help:"The pool of enemies, or of vans, to send from."`
	Lanes   []float64 `default:"[1.8]" unit:"m" help:"One car is sent for each, this far to the right of the centre line."`
	Ahead   float64   `default:"150" slider:"-60..200" unit:"m" help:"How far ahead of the player the first appears. Negative is behind."`
	Weapon  string    `help:"The weapon that a van carries. If empty, its own stock."`
	Ammo    int       `default:"30" range:"0.." slider:"0..400" when:"weapon!=" help:"The rounds that come with it."`
	Points  int       `default:"500" slider:"0..2000" when:"weapon=" help:"What each enemy is worth."`
	Seconds float64   `default:"18" range:"0.." slider:"5..60" unit:"s" when:"weapon=" help:"How long its enemies keep at it."`
	Message string    `help:"Text for vanRun.wave to carry."`

	sent bool `help:"Whether it has been sent in this run."`
}

func defineWave(r *engine.Registry) {
	engine.Define(r, engine.Component[timedWave]{
		Name: "VanRunWave",
		Help: "Has the VanRunDirector send enemies, or a weapons van, at one point of the road.",
	})
}

func (d *director) sendWaves(w *ecs.World, r *run) {
	const apart = 16
	for _, wave := range ecs.Each[timedWave](w) {
		if wave.sent || max(0, r.along) < wave.At {
			continue
		}
		wave.sent = true
		for i, lane := range wave.Lanes {
			along := r.along + wave.Ahead + math.Copysign(float64(i*apart), wave.Ahead)
			car := r.put(w, wave.Pool, along, lane)
			if van := ecs.Get[driving.WeaponsVan](w, car); van != nil {
				d.van, d.vanWaits = car, d.VanSeconds
				if wave.Weapon != "" {
					van.Weapons, van.Ammo = append(van.Weapons[:0], wave.Weapon), wave.Ammo
				}
			} else if w.Active(car) {
				d.enemies = append(d.enemies, enemy{car: car, points: wave.Points, secondsLeft: wave.Seconds})
			}
		}
		if wave.Message != "" && d.phase == running {
			announced.Emit(w, messageEvent{wave.Message})
		}
	}
}

// sendTraffic keeps the road ahead filled, out to where the fog hides what appears.
func (d *director) sendTraffic(w *ecs.World, r *run) {
	// Traffic moves too, so the gap is to the last car that was sent and not to where that started.
	last, _ := r.road.Locate(w.Position(d.lastTraffic))
	along := r.along + d.Horizon
	if len(d.Lanes) == 0 || d.TrafficGap == 0 || w.Active(d.lastTraffic) && along-last < d.TrafficGap {
		return
	}
	if size, live, _ := w.PoolSize(d.TrafficPool); live == size { // or else one would vanish in plain sight
		return
	}
	lane := d.Lanes[d.roll(len(d.Lanes))]
	if van := ecs.Get[autopilot.AIDriver](w, d.van); van != nil && van.Lane == lane {
		return
	}
	d.lastTraffic = r.put(w, d.TrafficPool, along, lane)
	if v := ecs.Get[driving.Vehicle](w, d.lastTraffic); v != nil && len(d.TrafficTints) > 0 {
		v.Tint = d.TrafficTints[d.roll(len(d.TrafficTints))]
		w.Restyle(d.lastTraffic)
	}
}

func (d *director) isTraffic(w *ecs.World, car ecs.Entity) bool {
	pool, pooled := w.PoolOf(car)
	return pooled && pool == d.TrafficPool
}

// bumped has a car of the traffic make way for the player, who would otherwise push it along for ever.
func bumped(w *ecs.World, contact physics.ContactEvent) {
	const aside = 3.4
	d, r := runOf(w)
	if d == nil || contact.EntityID != d.Player && contact.OtherID != d.Player {
		return
	}
	for _, id := range [...]string{contact.EntityID, contact.OtherID} {
		car := w.Find(id)
		driver := ecs.Get[autopilot.AIDriver](w, car)
		if driver != nil && d.isTraffic(w, car) {
			_, side := r.road.Locate(w.Position(car))
			away := math.Copysign(aside, side-r.side)
			if math.Abs(r.side+away) > float64(r.road.Width/2)-1 {
				away = -away
			}
			driver.Lane, driver.Speed = r.side+away, max(driver.Speed, r.speed-2)
		}
	}
}

// roll draws from a stream of the director's own, which a restart rewinds.
func (d *director) roll(sides int) int {
	d.dice = int((uint32(d.dice)*1103515245 + 12345) & math.MaxInt32)
	return d.dice >> 12 % sides
}

// put takes a car from a pool and sets it on the road, under way, clear of any other.
func (r *run) put(w *ecs.World, pool string, along, lane float64) ecs.Entity {
	const room = 12
	for other := range ecs.Each[autopilot.AIDriver](w) {
		if there, side := r.road.Locate(w.Position(other)); math.Abs(there-along) < room && math.Abs(side-lane) < 3 {
			along = there + math.Copysign(room, along-r.along)
		}
	}
	car, _ := w.Acquire(pool, nil)
	if driver := ecs.Get[autopilot.AIDriver](w, car); driver != nil {
		speed := min(driver.Speed, max(0, r.speed))
		if driver.Lane = lane; along < r.along {
			speed = r.speed
		}
		r.setDown(w, car, along, lane, w.Position(car).Y, speed)
	}
	return car
}

// setDown teleports a Vehicle to a place on the road, level and going its way.
func (r *run) setDown(w *ecs.World, car ecs.Entity, along, side, height, speed float64) {
	point, direction := r.road.At(along, side)
	point.Y = height
	w.Teleport(car, point)
	w.SetRotation(car, geom.FromYaw(geom.Atan2(-direction.X, -direction.Z)))
	if body := physics.Of(w, car); body != nil {
		body.Velocity, body.AngularVelocity = direction.Scale(speed), geom.Vec3{}
	}
}

// retire parks the cars that are out of sight for good.
func (d *director) retire(w *ecs.World, r *run) {
	const behind = 90
	for car := range ecs.Each[autopilot.AIDriver](w) {
		if _, pooled := w.PoolOf(car); pooled {
			if ahead := -w.Position(car).Z - r.along; ahead < -behind || ahead > d.Horizon+behind {
				w.Remove(car)
			}
		}
	}
}
