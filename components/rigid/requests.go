package rigid

import (
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/physics"
)

type createdEvent struct {
	EntityID   string  `ref:"entity" help:"The entity."`
	ShapeType  string  `help:"The shape that it got."`
	MotionType string  `help:"What moves it."`
	Mass       float64 `unit:"kg" help:"How heavy it is."`
}

type velocityRequest struct {
	EntityID string                `required:"true" ref:"entity" help:"The entity."`
	VX       ecs.Optional[float64] `unit:"m/s" help:"Along X. If left out, it stays as it is."`
	VY       ecs.Optional[float64] `unit:"m/s" help:"Along Y. If left out, it stays as it is."`
	VZ       ecs.Optional[float64] `unit:"m/s" help:"Along Z. If left out, it stays as it is."`
}

type impulseRequest struct {
	EntityID string                  `required:"true" ref:"entity" help:"The entity."`
	Impulse  geom.Vec3               `required:"true" unit:"N·s" range:"-1e12..1e12" help:"Mass times the change of velocity."`
	Point    ecs.Optional[geom.Vec3] `unit:"m" range:"-1e12..1e12" help:"Where in the world it acts. If left out, at the centre of mass."`
}

type gravityRequest struct {
	X float64 `range:"-10000..10000" unit:"m/s²" help:"Along X."`
	Y float64 `range:"-10000..10000" unit:"m/s²" help:"Along Y. It starts at -30."`
	Z float64 `range:"-10000..10000" unit:"m/s²" help:"Along Z."`
}

type restitutionRequest struct {
	EntityID    string  `required:"true" ref:"entity" help:"The entity."`
	Restitution float64 `required:"true" range:"0..1" help:"Its new restitution."`
}

type rateRequest struct {
	Hz float64 `required:"true" range:"1..960" unit:"Hz" help:"Steps a second, rounded up to a multiple of 60."`
}

type visibleRequest struct {
	Visible bool `required:"true" help:"Whether they are drawn."`
}

var (
	created  = ecs.NewEvent[createdEvent]("physics.body.created", "Physics gave an entity its body.")
	disposed = ecs.NewEvent[ecs.EntityEvent]("physics.body.disposed", "An entity lost the body that Physics gave it.")
)

var requests = []ecs.Listener{
	engine.AssetArrived.Listen(refit),
	ecs.NewEvent[velocityRequest]("physics.setVelocity", "Sets a dynamic body's velocity.").Listen(setVelocity),
	ecs.NewEvent[impulseRequest]("physics.applyImpulse", "Gives a dynamic body a push.").Listen(applyImpulse),
	ecs.NewEvent[restitutionRequest]("physics.setRestitution", "Sets how well a body bounces.").Listen(setRestitution),
	ecs.NewEvent[ecs.EntityEvent]("physics.create", "Makes the body of an entity that has Physics and no body.").
		Listen(func(w *ecs.World, r ecs.EntityEvent) { setPresent(w, r.EntityID, true) }),
	ecs.NewEvent[ecs.EntityEvent]("physics.dispose", "Takes an entity's body away. The entity stays.").
		Listen(func(w *ecs.World, r ecs.EntityEvent) { setPresent(w, r.EntityID, false) }),
	ecs.NewEvent[gravityRequest]("physics.setGravity", "Sets the gravity of all bodies.").
		Listen(func(w *ecs.World, r gravityRequest) { physics.SettingsOf(w).Gravity = geom.Vec3(r) }),
	ecs.NewEvent[rateRequest]("physics.setTimeStep", "Overrides simulationHz, until that is edited.").
		Listen(func(w *ecs.World, r rateRequest) { ecs.Resource[requested](w).hz = ecs.Some(r.Hz) }),
	ecs.NewEvent[visibleRequest]("physics.setCollidersVisible", "Shows or hides the outlines of all bodies.").
		Listen(func(w *ecs.World, r visibleRequest) { ecs.Resource[requested](w).collidersVisible = r.Visible }),
	ecs.NewEvent[struct{}]("physics.pause", "Freezes all bodies, cars included. The rest of the game goes on.").
		Listen(func(w *ecs.World, _ struct{}) { physics.SettingsOf(w).Paused = true }),
	ecs.NewEvent[struct{}]("physics.resume", "Undoes physics.pause.").
		Listen(func(w *ecs.World, _ struct{}) { physics.SettingsOf(w).Paused = false }),
}

// refit gives the bodies of models their new sizes at once, so that a snapshot holds them.
func refit(w *ecs.World, _ engine.AssetEvent) {
	for e, p := range ecs.Each[Physics](w) {
		p.remake(w, e)
	}
}

func setVelocity(w *ecs.World, r velocityRequest) {
	e := w.Find(r.EntityID)
	if b := physics.Of(w, e); b != nil && b.Motion == physics.Dynamic {
		b.Velocity = geom.Vec3{X: r.VX.Or(b.Velocity.X), Y: r.VY.Or(b.Velocity.Y), Z: r.VZ.Or(b.Velocity.Z)}
		showVelocity(w, e)
	}
}

func applyImpulse(w *ecs.World, r impulseRequest) {
	e := w.Find(r.EntityID)
	if b := physics.Of(w, e); b != nil {
		b.ApplyImpulse(r.Impulse, r.Point.Or(b.Center()))
		showVelocity(w, e)
	}
}

func showVelocity(w *ecs.World, e ecs.Entity) {
	if p := ecs.Get[Physics](w, e); p != nil {
		p.readBody(w, e)
	}
}

func setRestitution(w *ecs.World, r restitutionRequest) {
	e := w.Find(r.EntityID)
	if p := ecs.Get[Physics](w, e); p != nil {
		p.Restitution = r.Restitution
		p.fit(w, e)
	}
}

func setPresent(w *ecs.World, id string, present bool) {
	e := w.Find(id)
	if p := ecs.Get[Physics](w, e); p != nil {
		if p.absent = !present; present {
			p.remake(w, e)
		} else {
			p.dispose(w, e)
		}
	}
}
