package character

import (
	"math"

	"github.com/pitlane/pitlane/components/internal/placing"
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/physics"
)

// Movement walks, turns and jumps as it is asked to, by a [PlayerInput] or by events.
type Movement struct {
	Speed         float64                 `default:"5" range:"0..10000" slider:"0..20" unit:"m/s" help:"How fast it walks."`
	FaceMotion    bool                    `default:"true" help:"Turns it toward the way that it goes."`
	RotationSpeed float64                 `default:"6.283185307179586" range:"0.." slider:"0..25" unit:"rad/s" when:"faceMotion=true" help:"How fast it turns."`
	JumpForce     float64                 `default:"8" range:"0..10000" slider:"0..20" unit:"m/s" help:"How fast it leaves the ground."`
	Gravity       float64                 `default:"20" range:"0..10000" slider:"0..60" unit:"m/s²" help:"How hard it is pulled down in a jump. With Physics, the world's gravity acts instead."`
	MaxFallSpeed  float64                 `default:"50" range:"0.." slider:"0..100" unit:"m/s" help:"The fastest that it falls. 0 is no limit."`
	FeetOffset    float64                 `default:"1" slider:"0..3" unit:"m" help:"How far its feet are below its centre. With Physics, the body's shape says."`
	GroundY       ecs.Optional[float64]   `default:"0" slider:"-10..10" unit:"m" help:"The height at which its feet land, or null for no ground. With Physics, it lands on bodies instead."`
	Position      ecs.Optional[geom.Vec3] `unit:"m" spawnOnly:"It only says where the entity starts." help:"Where it starts if it has no mesh. Unset, its feet are on the origin."`

	way      geom.Vec3 `help:"The direction that it was last asked to go in."`
	airborne bool      `help:"Whether it is off the ground."`
	rising   float64
	jumping  bool // asked to, since the last tick
	moving   bool
}

type vectorEvent struct {
	EntityID string  `required:"true" ref:"entity" help:"The walker."`
	X        float64 `help:"Along the world's X."`
	Z        float64 `help:"Along the world's Z. Together they count for a length of 1 at most."`
}

type groundedEvent struct {
	EntityID   string `ref:"entity" help:"The walker."`
	IsGrounded bool   `help:"Whether it is now on the ground."`
}

var (
	walkRequest     = ecs.NewEvent[vectorEvent]("input.movement.vector", "Has a Movement walk in a direction, until the next.")
	jumpRequest     = ecs.NewEvent[ecs.EntityEvent]("input.jump.requested", "Has a Movement jump, if it is on the ground.")
	walkStarted     = ecs.NewEvent[ecs.EntityEvent]("movement.started", "It began to walk.")
	walkStopped     = ecs.NewEvent[ecs.EntityEvent]("movement.stopped", "It stopped walking.")
	jumpStarted     = ecs.NewEvent[ecs.EntityEvent]("movement.jump.started", "It jumped.")
	groundedChanged = ecs.NewEvent[groundedEvent]("movement.grounded.changed", "It left the ground, or landed.")
)

func defineMovement(r *engine.Registry) {
	engine.Define(r, engine.Component[Movement]{
		Name:   "Movement",
		Help:   "Walks, turns and jumps as a PlayerInput on the same entity, or an event, asks. With Physics, walls stop it and ledges carry it.",
		Update: updateMovements,
		Added: func(w *ecs.World, e ecs.Entity, m *Movement) {
			if !w.Placed(e) {
				pose := w.Transform(e)
				pose.Position = m.Position.Or(geom.Vec3{Y: m.FeetOffset})
				w.Place(e, pose)
			}
		},
		Listens: []ecs.Listener{
			walkRequest.Listen(func(w *ecs.World, request vectorEvent) {
				if m := ecs.Get[Movement](w, w.Find(request.EntityID)); m != nil {
					m.way = atMost(geom.Vec3{X: request.X, Z: request.Z}, 1)
				}
			}),
			jumpRequest.Listen(func(w *ecs.World, request ecs.EntityEvent) {
				if m := ecs.Get[Movement](w, w.Find(request.EntityID)); m != nil {
					m.jumping = true
				}
			}),
		},
		Emits:   []ecs.AnyEvent{walkStarted, walkStopped, jumpStarted, groundedChanged},
		Actions: []engine.Action{{Label: "Jump", Help: "Jumps, if it is on the ground.", Event: jumpRequest, Prop: "jumpForce"}},
	})
}

func updateMovements(w *ecs.World) {
	for e, m := range ecs.Each[Movement](w) {
		asked, wasAirborne, wasMoving := m.jumping, m.airborne, m.moving
		if m.jumping = false; !placing.Tangible(w, e) {
			continue
		}
		var jumped bool
		if body := physics.Of(w, e); body != nil && body.Motion == physics.Dynamic {
			jumped = m.push(w, e, body, asked)
		} else {
			jumped = m.walk(w, e, asked)
		}
		if m.moving = m.way != (geom.Vec3{}); m.moving && m.FaceMotion {
			m.turn(w, e)
		}
		who, moving, airborne := ecs.EntityEvent{EntityID: w.ID(e)}, m.moving, m.airborne
		if moving && !wasMoving {
			walkStarted.Emit(w, who)
		} else if wasMoving && !moving {
			walkStopped.Emit(w, who)
		}
		if jumped {
			jumpStarted.Emit(w, who)
		}
		if airborne != wasAirborne {
			groundedChanged.Emit(w, groundedEvent{who.EntityID, !airborne})
		}
	}
}

// walk moves the entity itself.
func (m *Movement) walk(w *ecs.World, e ecs.Entity, jump bool) (jumped bool) {
	if jumped = jump && !m.airborne; jumped {
		m.airborne, m.rising = true, m.JumpForce
	}
	at := w.Position(e).AddScaled(m.way, m.Speed*ecs.Dt)
	if m.airborne {
		m.rising = m.limitFall(m.rising - float64(m.Gravity*ecs.Dt))
		at.Y += float64(m.rising * ecs.Dt)
		if m.GroundY.Set && m.rising <= 0 && at.Y-m.FeetOffset <= m.GroundY.Value {
			at.Y, m.airborne, m.rising = m.GroundY.Value+m.FeetOffset, false, 0
		}
	}
	if at != w.Position(e) {
		w.Move(e, at)
	}
	return jumped
}

// push sets the velocity of the entity's body.
func (m *Movement) push(w *ecs.World, e ecs.Entity, body *physics.Body, jump bool) (jumped bool) {
	// One that is still rising from a jump is not on the ledge that it passes.
	m.airborne = m.airborne && body.Velocity.Y > m.JumpForce/2 || !standing(w, e, body)
	velocity := m.way.Scale(m.Speed).Add(elbowRoom(w, e))
	velocity.Y = m.limitFall(body.Velocity.Y)
	if jumped = jump && !m.airborne; jumped {
		m.airborne, velocity.Y = true, m.JumpForce
	}
	if velocity.X != 0 || velocity.Z != 0 || jumped {
		body.Wake()
	}
	if body.Velocity = velocity; body.Upright {
		body.AngularVelocity = geom.Vec3{} // or brushing a wall would spin it
	}
	return jumped
}

// standing looks just below a body's middle and four sides, so that it can jump from a ledge's very edge.
func standing(w *ecs.World, e ecs.Entity, body *physics.Body) bool {
	const gap, spread = 0.15, 0.7
	half := body.HalfExtents
	if body.Shape == physics.Sphere {
		half.Y = half.X
	}
	for _, side := range [...]geom.Vec3{{}, {X: 1}, {X: -1}, {Z: 1}, {Z: -1}} {
		from := body.Center().AddScaled(side, spread*half.X)
		if _, found := physics.Raycast(w, from, geom.Vec3{Y: -1}, half.Y+gap, e); found {
			return true
		}
	}
	return false
}

// elbowRoom is the velocity that keeps an entity tagged ai off its kind and the player.
func elbowRoom(w *ecs.World, e ecs.Entity) (push geom.Vec3) {
	const reach, strength, most = 2.2, 4, 6
	if !w.HasTag(e, "ai") {
		return push
	}
	for _, tag := range [...]string{"ai", "player"} {
		for other := range w.Tagged(tag) {
			away := w.Position(e).Sub(w.Position(other))
			if away.Y = 0; away.Len() < reach && placing.Tangible(w, other) {
				push = push.AddScaled(away.Normalize(), strength*(1-away.Len()/reach))
			}
		}
	}
	return atMost(push, most)
}

func (m *Movement) limitFall(rising float64) float64 {
	if m.MaxFallSpeed > 0 {
		return max(rising, -m.MaxFallSpeed)
	}
	return rising
}

func (m *Movement) turn(w *ecs.World, e ecs.Entity) {
	heading, most := w.Heading(e), float64(m.RotationSpeed*ecs.Dt)
	left := math.Remainder(geom.Atan2(m.way.X, m.way.Z)-geom.Atan2(heading.X, heading.Z), 2*math.Pi)
	w.SetRotation(e, geom.FromYaw(geom.Clamp(left, -most, most)).Mul(w.Rotation(e)).Normalize())
}
