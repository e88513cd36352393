package basics

import (
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
)

// Mover moves and spins its entity at a steady rate, from wherever it is.
type Mover struct {
	Velocity  geom.Vec3 `range:"-1e9..1e9" unit:"m/s" slider:"-20..20" help:"How fast it moves along the world's axes."`
	Spin      geom.Vec3 `range:"-1e9..1e9" unit:"rad/s" slider:"-6.3..6.3" help:"How fast it turns about the world's X, Y and Z."`
	Range     float64   `range:"0.." slider:"0..50" unit:"m" help:"It turns back at this distance from its start, on either side. 0 is never."`
	Travelled float64   `slider:"-50..50" unit:"m" when:"range!=0" help:"With a range, how far it is from its start, along the velocity. Set it to begin part of the way."`

	returning bool // moving against Velocity
	// turn is one tick of turnOf, which is Spin as it last was: the hot loop has no time for trigonometry.
	turnOf geom.Vec3
	turn   geom.Quat
}

func defineMover(r *engine.Registry) {
	engine.Define(r, engine.Component[Mover]{
		Name:     "Mover",
		Help:     "Moves and spins the entity at a steady rate, for ever or to and fro.",
		Requires: []string{engine.Place},
		Update:   updateMovers,
		Guides:   guideMover,
		Export:   exportMover,
	})
}

// updateMovers makes no call for most movers, since in wasm each costs about as much as all the arithmetic.
func updateMovers(w *ecs.World) {
	// Rounding stretches a quaternion by a part in 10¹⁶ a tick, so mending it once a second is plenty.
	mend := w.Tick()%ecs.TicksPerSecond == 0
	for e, m := range ecs.Each[Mover](w) {
		moves, spins := m.Velocity != geom.Vec3{}, m.Spin != geom.Vec3{}
		pose, placed := w.PoseOf(e)
		if !placed || !moves && !spins {
			continue
		}
		if spins && m.Spin != m.turnOf {
			m.turnOf, m.turn = m.Spin, turnPerTick(m.Spin)
		}
		seconds := ecs.Dt
		if moves && m.Range > 0 {
			way, speed := m.way(), m.Velocity.Len()
			seconds = float64(way * m.shuttle(speed, m.Range-float64(way*m.Travelled)))
			m.Travelled += float64(speed * seconds)
		}
		position, rotation := pose.Position(), pose.Rotation()
		if moves {
			position = position.AddScaled(m.Velocity, seconds)
		}
		if spins {
			q, r := m.turn, rotation
			rotation = geom.Quat{ // q.Mul(r), which is too long to be inlined
				X: float64(q.W*r.X) + float64(q.X*r.W) + float64(q.Y*r.Z) - float64(q.Z*r.Y),
				Y: float64(q.W*r.Y) - float64(q.X*r.Z) + float64(q.Y*r.W) + float64(q.Z*r.X),
				Z: float64(q.W*r.Z) + float64(q.X*r.Y) - float64(q.Y*r.X) + float64(q.Z*r.W),
				W: float64(q.W*r.W) - float64(q.X*r.X) - float64(q.Y*r.Y) - float64(q.Z*r.Z),
			}
			if mend {
				rotation = rotation.Normalize()
			}
		}
		pose.Set(position, rotation)
	}
}

// way is 1 along Velocity, and −1 against it.
func (m *Mover) way() float64 {
	if m.returning {
		return -1
	}
	return 1
}

// shuttle returns how many seconds' worth a tick takes the mover on its way, with room left to the end of its range.
// It turns back there.
func (m *Mover) shuttle(speed, room float64) (seconds float64) {
	step := float64(speed * ecs.Dt)
	if !(step > room && step > 0) {
		return ecs.Dt
	}
	// What is left of the step goes the other way, but not past the other end.
	room, m.returning = max(0, room), !m.returning
	return (room - min(step-room, m.Range+m.Range)) / speed
}

func turnPerTick(spin geom.Vec3) geom.Quat {
	sin, cos := geom.SinCos(float64(spin.Len() * (ecs.Dt / 2)))
	axis := spin.Normalize().Scale(sin)
	return geom.Quat{X: axis.X, Y: axis.Y, Z: axis.Z, W: cos}
}

func guideMover(f *engine.Frame, e ecs.Entity, m *Mover) {
	if !f.World.Placed(e) {
		return
	}
	here, way := f.World.Position(e), m.Velocity.Normalize()
	if m.Range == 0 {
		f.Guide(here, here.Add(m.Velocity))
	} else {
		f.Guide(here.AddScaled(way, -m.Range-m.Travelled), here.AddScaled(way, m.Range-m.Travelled))
	}
}

// exportMover writes a mover on its way back as one that set out in that direction.
func exportMover(_ *ecs.World, _ ecs.Entity, m *Mover) {
	if m.returning && m.Range > 0 {
		m.Velocity, m.Travelled = geom.Vec3{}.Sub(m.Velocity), 0-m.Travelled // a plain minus would write -0
	}
}
