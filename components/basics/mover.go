package basics

import (
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
)

// Mover moves and spins its entity at a steady rate, from wherever it is.
type Mover struct {
	Velocity geom.Vec3 `unit:"m/s" slider:"-20..20" help:"How fast it moves along the world's axes. It is reversed at each turn."`
	Spin     geom.Vec3 `unit:"rad/s" slider:"-6.3..6.3" help:"How fast it turns about the world's X, Y and Z."`
	Range    float64   `range:"0.." slider:"0..50" unit:"m" help:"It turns back at this distance from its start, on either side. 0 is never."`

	// The start is kept as a displacement, so that it follows when something else moves the entity.
	travelled geom.Vec3
	// turn is one tick of turnOf, which is Spin as it last was: the hot loop has no time for trigonometry.
	turnOf geom.Vec3
	turn   geom.Quat
}

func defineMover(r *engine.Registry) {
	engine.Define(r, engine.Component[Mover]{
		Name:     "Mover",
		Help:     "Moves and spins the entity at a steady rate, for ever or to and fro.",
		Requires: []string{"MeshPrimitive"},
		Update:   updateMovers,
		Guides: func(f *engine.Frame, e ecs.Entity, m *Mover) {
			here := f.Position(e)
			if m.Range == 0 {
				f.Guide(here, here.Add(m.Velocity))
				return
			}
			start, reach := here.Sub(m.travelled), m.Velocity.Normalize().Scale(m.Range)
			f.Guide(start.Sub(reach), start.Add(reach))
		},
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
			w.Move(e, w.Position(e).Add(m.step()))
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

// step returns this tick's displacement, which is the other way if it would lead further out of range.
func (m *Mover) step() geom.Vec3 {
	const slack = 1 + 1e-9 // so that rounding does not turn it a tick early
	step := m.Velocity.Scale(ecs.Dt)
	next := m.travelled.Add(step)
	if m.Range > 0 && next.LenSq() > float64(m.Range*m.Range)*slack && m.travelled.Dot(step) > 0 {
		m.Velocity, step = geom.Vec3{}.Sub(m.Velocity), geom.Vec3{}.Sub(step)
		next = m.travelled.Add(step)
	}
	m.travelled = next
	return step
}

func turnPerTick(spin geom.Vec3) geom.Quat {
	sin, cos := geom.SinCos(float64(spin.Len() * (ecs.Dt / 2)))
	axis := spin.Normalize().Scale(sin)
	return geom.Quat{X: axis.X, Y: axis.Y, Z: axis.Z, W: cos}
}
