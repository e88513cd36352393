package vanrun

import (
	"math"

	"github.com/pitlane/pitlane/components/autopilot"
	"github.com/pitlane/pitlane/components/combat"
	"github.com/pitlane/pitlane/components/driving"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/physics"
)

const (
	linedUp = 1.2 // how far to one side of the van the player can be, and still mount its ramp
	waitsAt = 18  // how far ahead the van stays until then
)

// vanFrom returns how far ahead and to the right of the player the van is, if one is waiting.
func (d *director) vanFrom(w *ecs.World, r *run) (ahead, right float64, waiting bool) {
	along, side := r.road.Locate(w.Position(d.van))
	return along - r.along, side - r.side, w.Active(d.van) && d.vanWaits > 0
}

// paceVan has the van drop back to the player and keep just ahead, so that nobody overshoots it. It lets a player who
// is lined up close in. Once it has served or its time is up, it falls behind.
func (d *director) paceVan(w *ecs.World, r *run) {
	const eagerness, mostClosing, mostOpening, boarding, slowest = 0.9, 24, 8, 7, 8
	driver := ecs.Get[autopilot.AIDriver](w, d.van)
	if driver == nil || r.stowed {
		return
	}
	ahead, right, waiting := d.vanFrom(w, r)
	if d.phase != running {
		driver.Speed = 0
		return
	} else if !waiting {
		driver.Speed = slowest
		return
	}
	closing := geom.Clamp((ahead-waitsAt)*eagerness, -mostOpening, mostClosing)
	if math.Abs(right) < linedUp && ahead > 0 {
		closing = max(closing, boarding)
	} else if ahead < 2*waitsAt {
		ecs.Countdown(&d.vanWaits)
	}
	driver.Speed = max(slowest, r.speed-closing)
}

// towRamp keeps the ramp's body at the van's tail. A body is one box, so the ramp cannot be part of the van's.
func (d *director) towRamp(w *ecs.World, r *run) {
	ramp := w.Find(d.Ramp)
	van, body := physics.Of(w, d.van), physics.Of(w, ramp)
	if _, _, waiting := d.vanFrom(w, r); !waiting || van == nil || body == nil {
		w.Teleport(ramp, geom.Vec3{Y: -100})
		return
	}
	van.Ignore, body.Ignore = ramp, d.van
	heading, at := w.Heading(d.van), w.Position(d.van).AddScaled(van.Velocity, ecs.Dt)
	at.Y = 0
	yaw := geom.Atan2(-heading.X, -heading.Z)
	w.Move(ramp, at.Add(geom.FromYaw(yaw).Rotate(d.RampOffset)))
	w.SetRotation(ramp, geom.FromEuler(geom.Vec3{X: w.Rotation(ramp).Euler().X, Y: yaw}))
}

// served sets the player straight as it leaves the van, and mends it.
func served(w *ecs.World, armed driving.ArmedEvent) {
	d, r := runOf(w)
	if d == nil || w.Find(armed.EntityID) != r.player {
		return
	}
	d.vanWaits, d.line = 0, r.side
	r.setDown(w, r.player, r.along, r.side, d.home.Or(w.Position(r.player)).Y, max(r.speed, d.CruiseSpeed))
	combat.Heal(w, r.player, d.Repair)
}
