package spacegolf

import (
	"slices"

	"github.com/pitlane/pitlane/components/gravity"
	"github.com/pitlane/pitlane/components/hud"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
)

// scoreOwner is the name that the player's points go under.
const scoreOwner = "Player"

// rock is one in flight. It has the id too, since events tell of it after it has gone.
type rock struct {
	entity ecs.Entity
	id     string
	at     geom.Vec3
	left   float64 // seconds until it expires
}

// burst is the flash where a rock ended.
type burst struct {
	at        geom.Vec3
	tick      int
	delivered bool
}

// limits returns how long and how far a rock may fly. They are the aim line's, so that it never misleads.
func (d *director) limits(w *ecs.World) (seconds, radius float64) {
	if line := ecs.Get[gravity.TrajectoryPreview](w, w.Find(d.Chute)); line != nil {
		return line.Seconds, line.EscapeRadius
	}
	return 12, d.Width + d.Depth
}

func (d *director) launched(w *ecs.World, launch gravity.LaunchedEvent) {
	if launch.DriverID == d.Chute {
		if i := d.rockNamed(launch.EntityID); i >= 0 { // the pool was full
			d.lose(w, launch.EntityID, "expired", d.rocks[i].at)
		}
		e := w.Find(launch.EntityID)
		seconds, _ := d.limits(w)
		d.rocks = append(d.rocks, rock{e, launch.EntityID, w.Position(e), seconds})
	}
}

func (d *director) rockNamed(id string) int {
	return slices.IndexFunc(d.rocks, func(r rock) bool { return r.id == id })
}

func (d *director) watchRocks(w *ecs.World) {
	_, radius := d.limits(w)
	for i := len(d.rocks) - 1; i >= 0; i = min(i, len(d.rocks)) - 1 {
		r := &d.rocks[i]
		if w.Active(r.entity) {
			r.at = w.Position(r.entity)
		}
		if radius > 0 && r.at.Len() > radius {
			d.lose(w, r.id, "escaped", r.at)
		} else if ecs.Countdown(&r.left) || !w.Active(r.entity) {
			d.lose(w, r.id, "expired", r.at)
		}
	}
}

// end takes a rock out of play, and reports whether it counts.
func (d *director) end(w *ecs.World, id string, at geom.Vec3, delivered bool) bool {
	i := d.rockNamed(id)
	if i < 0 {
		return false
	}
	e := d.rocks[i].entity
	d.rocks = slices.Delete(d.rocks, i, i+1)
	const keptBursts = 4
	d.bursts = append(slices.Delete(d.bursts, 0, max(0, len(d.bursts)+1-keptBursts)), burst{at, w.Tick(), delivered})
	w.Remove(e)
	return d.phase == playing
}

func (d *director) hit(w *ecs.World, contact gravity.ContactEvent) {
	reason := "crashed"
	if contact.Swallowed {
		reason = "swallowed"
	}
	d.lose(w, contact.BodyID, reason, geom.Vec3{X: contact.X, Y: contact.Y, Z: contact.Z})
}

func (d *director) lose(w *ecs.World, id, reason string, at geom.Vec3) {
	if !d.end(w, id, at, false) {
		return
	}
	d.missed++
	rockLost.Emit(w, lostEvent{id, reason, at.X, at.Y, at.Z})
	if d.progress(w); d.missed >= d.level().MaxMisses {
		d.phase, d.timer = failed, d.Linger
		levelFailed.Emit(w, failedEvent{d.index, d.level().Name})
	}
}

func (d *director) deliver(w *ecs.World, c gravity.CapturedEvent) {
	if c.ZoneID != d.Plant || !d.end(w, c.EntityID, w.Position(w.Find(d.Plant)), true) {
		return
	}
	d.delivered++
	d.earn(w, c.Points)
	rockDelivered.Emit(w, deliveredEvent{c.EntityID, c.Points, c.X, c.Y, c.Z})
	if d.progress(w); d.delivered >= d.level().Quota {
		bonus := max(0, d.Bonus-d.missed*d.MissPenalty)
		if d.assisted {
			bonus = 0
		}
		d.phase, d.timer = cleared, d.Linger
		d.earn(w, bonus)
		levelCleared.Emit(w, clearedEvent{d.index, d.level().Name, bonus, d.assisted})
	}
}

func (d *director) earn(w *ecs.World, points int) {
	for len(d.best) <= d.index {
		d.best = append(d.best, 0)
	}
	d.earned += points
	if better := d.earned - d.best[d.index]; better > 0 {
		d.best[d.index] = d.earned
		hud.ScoreAdd.Emit(w, hud.ScoreRequest{OwnerEntity: scoreOwner, Points: ecs.Some(float64(better))})
	}
}

func resetScore(w *ecs.World) {
	hud.ScoreResetRequest.Emit(w, struct{}{})
	hud.ScoreAdd.Emit(w, hud.ScoreRequest{OwnerEntity: scoreOwner, Points: ecs.Some(0.0)}) // for a text that follows score.changed
}

func (d *director) result() (result completedEvent) {
	for _, points := range d.best {
		result.Score += points
	}
	return result
}
