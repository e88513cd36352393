package gravity

import (
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
)

// GravityBody flies under the pull of every [GravityMass], and through every open [Wormhole].
type GravityBody struct {
	Velocity         geom.Vec3 `range:"-1e6..1e6" slider:"-30..30" unit:"m/s" help:"How fast it is going now, along each axis."`
	Radius           float64   `default:"0.5" range:"0..1e9" slider:"0..5" unit:"m" help:"Its size against the surface of a mass. Mouths and capture zones go by its centre."`
	MaxSpeed         float64   `default:"60" range:"0..1e6" slider:"0..120" unit:"m/s" help:"The fastest that it goes. 0 is no limit."`
	ReleaseOnContact bool      `default:"true" help:"Whether touching a mass removes it. If not, it stays where it landed."`

	latch  ecs.Entity `help:"The mouth that it came out of, which is shut to it until it has left."`
	ground ecs.Entity `help:"The mass that it has landed on."`
}

// JumpedEvent is the payload of [BodyJumped].
type JumpedEvent struct {
	BodyID     string  `ref:"entity" help:"The body."`
	FromID     string  `ref:"entity" help:"The mouth that it went into."`
	ToID       string  `ref:"entity" help:"The mouth that it came out of."`
	X, Y, Z    float64 `unit:"m" help:"Where it came out."`
	VX, VY, VZ float64 `unit:"m/s" help:"Its velocity, which a jump does not change."`
}

// ContactEvent is the payload of [BodyContact].
type ContactEvent struct {
	BodyID     string  `ref:"entity" help:"The body."`
	MassID     string  `ref:"entity" help:"The mass."`
	Swallowed  bool    `help:"Whether the mass absorbs. If not, this was a crash."`
	X, Y, Z    float64 `unit:"m" help:"Where the body was."`
	VX, VY, VZ float64 `unit:"m/s" help:"Its velocity as it hit."`
}

// The events of a [GravityBody].
var (
	BodyJumped  = ecs.NewEvent[JumpedEvent]("gravity.body.jumped", "A body went through a wormhole.")
	BodyContact = ecs.NewEvent[ContactEvent]("gravity.body.contact", "A body touched a mass. With releaseOnContact it is already out of play.")
)

func defineBody(r *engine.Registry) {
	engine.Define(r, engine.Component[GravityBody]{
		Name:     "GravityBody",
		Help:     "Flies under the pull of every GravityMass, and through wormholes. With no mass it flies straight.",
		Requires: []string{engine.Place},
		Update:   flyBodies,
		Emits:    []ecs.AnyEvent{BodyJumped, BodyContact},
		Guides:   drawBodyGuides,
	})
}

func flyBodies(w *ecs.World) {
	bodies := ecs.StoreOf[GravityBody](w)
	if bodies.Len() == 0 {
		return
	}
	for range stepsPerTick {
		s := surveySpace(w) // for each step, since a mass may be a body too
		for e, b := range bodies.All() {
			if w.Placed(e) {
				b.fly(w, e, &s)
			}
		}
	}
}

func (b *GravityBody) flight(w *ecs.World, e ecs.Entity) flight {
	return flight{e, w.Position(e), b.Velocity, b.Radius, b.MaxSpeed, b.latch, b.ground}
}

func (b *GravityBody) fly(w *ecs.World, e ecs.Entity, s *space) {
	f := b.flight(w, e)
	met := s.step(&f)
	b.Velocity, b.latch, b.ground = f.velocity, f.latch, f.ground
	p, v := f.position, f.velocity
	if met.from == nil {
		w.Move(e, p)
	} else {
		w.Teleport(e, p)
		BodyJumped.Emit(w, JumpedEvent{w.ID(e), met.from.id, met.to.id, p.X, p.Y, p.Z, v.X, v.Y, v.Z})
	}
	if met.hit == nil || !w.Active(e) {
		return
	}
	contact := ContactEvent{w.ID(e), met.hit.id, met.hit.absorbs, p.X, p.Y, p.Z, v.X, v.Y, v.Z}
	if b.ReleaseOnContact {
		w.Remove(e)
	} else {
		b.Velocity, b.ground = geom.Vec3{}, met.hit.entity
	}
	BodyContact.Emit(w, contact)
}

// drawBodyGuides shows the body's size, and where half a second at its velocity would take it.
func drawBodyGuides(f *engine.Frame, e ecs.Entity, b *GravityBody) {
	if guideSphere(f, e, b.Radius); f.World.Placed(e) {
		f.Guide(f.Position(e), f.Position(e).AddScaled(b.Velocity, 0.5))
	}
}
