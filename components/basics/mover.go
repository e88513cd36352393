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

func updateMovers(w *ecs.World) {
	// Rounding stretches a quaternion by a part in 10¹⁶ a tick, so mending it once a second is plenty.
	mend := w.Tick()%ecs.TicksPerSecond == 0
	for e, m := range ecs.Each[Mover](w) {
		if !w.Placed(e) {
			continue
		}
		if m.Velocity != (geom.Vec3{}) {
			seconds := ecs.Dt
			if m.Range > 0 {
				seconds = m.shuttle()
			}
			w.Move(e, w.Position(e).AddScaled(m.Velocity, seconds))
		}
		if m.Spin != (geom.Vec3{}) {
			if m.Spin != m.turnOf {
				m.turnOf, m.turn = m.Spin, turnPerTick(m.Spin)
			}
			rotation := m.turn.Mul(w.Rotation(e))
			if mend {
				rotation = rotation.Normalize()
			}
			w.SetRotation(e, rotation)
		}
	}
}

// shuttle goes one tick to and fro, and returns how many seconds of Velocity that comes to: negative on the way back.
func (m *Mover) shuttle() (seconds float64) {
	way, speed := 1.0, m.Velocity.Len()
	if m.returning {
		way = -1
	}
	seconds = ecs.Dt
	step, room := float64(speed*ecs.Dt), m.Range-float64(way*m.Travelled)
	if step > room && step > 0 { // what is left of the step goes the other way, but not past the other end
		room = max(0, room)
		seconds = (room - min(step-room, m.Range+m.Range)) / speed
		m.returning = !m.returning
	}
	seconds = float64(way * seconds)
	m.Travelled += float64(speed * seconds)
	return seconds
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
