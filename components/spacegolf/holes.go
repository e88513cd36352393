package spacegolf

import (
	"math"
	"slices"

	"github.com/pitlane/pitlane/components/gravity"
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
)

func (d *director) maxHoles(w *ecs.World) int {
	size, _, _ := w.PoolSize(d.HolePool)
	return min(size, d.level().MaxBlackHoles)
}

func (d *director) addHole(w *ecs.World, at geom.Vec3, mass ecs.Optional[float64]) {
	if d.phase == cleared || d.phase == completed {
		return
	}
	if limit := d.maxHoles(w); len(d.holes) >= limit {
		holeRefused.Emit(w, refusedEvent{limit})
		return
	}
	e, acquired := w.Acquire(d.HolePool, func(e ecs.Entity) {
		w.Teleport(e, at)
		d.confine(w, e)
		if hole := ecs.Get[gravity.BlackHole](w, e); hole != nil {
			hole.Mass = min(max(mass.Or(hole.Mass), hole.MinMass), hole.MaxMass)
		}
	})
	if acquired {
		d.holes = append(d.holes, e)
		holeAdded.Emit(w, ecs.EntityEvent{EntityID: w.ID(e)})
		d.progress(w)
		d.touch(w, w.ID(e))
	}
}

// requestHole puts holes that are given no place in a row below the middle of the field.
func (d *director) requestHole(w *ecs.World, request addRequest) {
	x := float64(len(d.holes)-1) * d.Width / 8
	d.addHole(w, geom.Vec3{X: request.X.Or(x), Y: request.Y, Z: request.Z.Or(d.Depth / 3)}, ecs.Optional[float64]{})
}

func (d *director) click(w *ecs.World, at gravity.ClickEvent) {
	if d.onField(geom.Vec3(at)) {
		d.addHole(w, geom.Vec3(at), ecs.Optional[float64]{})
	}
}

func (d *director) removeHole(w *ecs.World, request ecs.EntityEvent) {
	e := w.Find(request.EntityID)
	if i := slices.Index(d.holes, e); i >= 0 {
		d.holes = slices.Delete(d.holes, i, i+1)
		if w.Remove(e); !w.Active(d.selected) {
			d.selectNext()
		}
		holeRemoved.Emit(w, request)
		d.progress(w)
	}
}

// keepHoles takes back all but the first few holes.
func (d *director) keepHoles(w *ecs.World, count int) {
	for last := len(d.holes) - 1; last >= count; last-- {
		w.Remove(d.holes[last])
		d.holes = d.holes[:last]
	}
}

func (d *director) selectNext() {
	if len(d.holes) > 0 {
		d.selected = d.holes[(slices.Index(d.holes, d.selected)+1)%len(d.holes)]
	}
}

// touch notes that the player has done something to a hole.
func (d *director) touch(w *ecs.World, id string) {
	if e := w.Find(id); slices.Contains(d.holes, e) {
		d.selected = e
		d.confine(w, e)
		d.wake(w)
	}
}

func (d *director) onField(p geom.Vec3) bool {
	return math.Abs(p.X) <= d.Width/2 && math.Abs(p.Z) <= d.Depth/2
}

// confine keeps a hole on the field, and outside the ring around the plant.
func (d *director) confine(w *ecs.World, e ecs.Entity) {
	const slack = 1e-6 // so that one on the ring stays still
	was, plant := w.Position(e), w.Position(w.Find(d.Plant))
	at := geom.Vec3{X: geom.Clamp(was.X, -d.Width/2, d.Width/2), Y: was.Y, Z: geom.Clamp(was.Z, -d.Depth/2, d.Depth/2)}
	if away := at.Sub(plant); away.Len() < d.KeepOut-slack {
		// The ring may cross the field's edge, so try further round it, to each side in turn.
		for i := range 128 {
			sin, cos := geom.SinCos(geom.Atan2(away.Z, away.X) + float64(float64(i/2*(i%2*2-1))*0.05))
			if on := plant.AddScaled(geom.Vec3{X: cos, Z: sin}, d.KeepOut); d.onField(on) {
				at = on
				break
			}
		}
	}
	if at != was {
		w.Teleport(e, at)
	}
}

func (d *director) pressKey(w *ecs.World, key engine.KeyEvent) {
	hole := ecs.EntityEvent{EntityID: w.ID(d.selected)}
	switch key.Code {
	case "Space":
		d.requestHole(w, addRequest{})
	case "KeyC":
		d.selectNext()
	case "KeyQ":
		gravity.AdjustMass.Emit(w, gravity.MassRequest{EntityID: hole.EntityID, Steps: -1})
	case "KeyE":
		gravity.AdjustMass.Emit(w, gravity.MassRequest{EntityID: hole.EntityID, Steps: 1})
	case "KeyX", "Delete", "Backspace":
		d.removeHole(w, hole)
	case "KeyR":
		d.restart(w, hole)
	case "KeyV":
		d.solve(w, hole)
	case "KeyB":
		d.goTo(w, gotoRequest{Step: -1})
	case "KeyN":
		d.goTo(w, gotoRequest{Step: 1})
	case "Comma":
		d.adjustCadence(w, cadenceRequest{1})
	case "Period":
		d.adjustCadence(w, cadenceRequest{-1})
	}
}

// steer moves the selected hole the way that the keys point on the screen. It starts slowly, so that a tap is a nudge.
func (d *director) steer(w *ecs.World) {
	const slowest, fastest, acceleration = 2.5, 20, 24
	in := engine.InputOf(w)
	held := func(arrow, letter string) float64 {
		if in.Held(arrow, letter) {
			return 1
		}
		return 0
	}
	way := geom.Vec3{X: held("ArrowRight", "KeyD") - held("ArrowLeft", "KeyA"), Z: held("ArrowDown", "KeyS") - held("ArrowUp", "KeyW")}
	if way == (geom.Vec3{}) || !w.Active(d.selected) {
		d.steering = 0
		return
	}
	speed := min(slowest+float64(acceleration*d.steering), fastest)
	d.steering += ecs.Dt
	w.Move(d.selected, w.Position(d.selected).AddScaled(geom.FromYaw(d.turned).Rotate(way.Normalize()), speed*ecs.Dt))
	d.touch(w, w.ID(d.selected))
}
