// Package rigid holds the Physics component, which makes an entity a rigid body.
package rigid

import (
	"math"
	"slices"

	"github.com/pitlane/pitlane/components/internal/collider"
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/physics"
)

// Physics gives its entity a body the size of its mesh. A system reaches that body through [physics.Of].
type Physics struct {
	ShapeType       string    `default:"auto" options:"auto,box,sphere,capsule" help:"The shape that collides, sized to the mesh. With auto, the one nearest to the primitive."`
	MotionType      string    `default:"dynamic" options:"dynamic,static,kinematic" help:"Dynamic falls and is pushed. Static stays. Kinematic follows whatever moves the entity, and pushes dynamic bodies."`
	Mass            float64   `default:"1" range:"0..1000000000" slider:"0..100" unit:"kg" help:"How heavy it is. With 0 it is static."`
	Friction        float64   `default:"0.5" range:"0..100" slider:"0..2" help:"How well it grips. Two bodies use the geometric mean of theirs, so 0 is ice."`
	Restitution     float64   `default:"0.5" range:"0..1" slider:"0..1" help:"The share of its speed with which it rebounds. The larger of two counts, but a dynamic body with 0 never bounces."`
	LockRotation    bool      `when:"motionType=dynamic" help:"Keeps it from tipping. It still turns about the vertical."`
	Velocity        geom.Vec3 `unit:"m/s" slider:"-30..30" when:"motionType=dynamic" help:"How fast it is moving now."`
	AngularVelocity geom.Vec3 `unit:"rad/s" slider:"-20..20" when:"motionType=dynamic" help:"How fast it is turning now, about the world's X, Y and Z."`
	AutoCreate      bool      `default:"true" help:"If false, there is no body until physics.create asks for it."`
	SimulationHz    float64   `default:"60" range:"1..960" slider:"60..480" unit:"Hz" help:"Steps a second for the whole world, rounded up to a multiple of 60. The first entity's value counts."`

	asleep bool `help:"Whether it has come to rest."`
	absent bool // disposed of, or not created yet
	built  bool
	solid  physics.Solid // as last attached, so that another component may adjust the body
}

// requested is what requests have set for the whole world.
type requested struct {
	hz               ecs.Optional[float64] `range:"1..960"`
	collidersVisible bool
}

// roster lists the entities with dynamic bodies. It is made anew whenever a body's entity is edited.
type roster struct {
	fresh    bool
	revision int
	dynamic  []ecs.Entity
}

var (
	shapeNames  = []string{physics.Box: "box", physics.Sphere: "sphere", physics.Capsule: "capsule"}
	motionNames = []string{physics.Dynamic: "dynamic", physics.Static: "static", physics.Kinematic: "kinematic"}
)

// Register defines the package's component, whose system steps every body, those of other components too.
func Register(r *engine.Registry) {
	physics.Register(r)
	engine.DefineResource[requested](r, "physicsRequests")
	engine.Define(r, engine.Component[Physics]{
		Name:     "Physics",
		Help:     "Makes the entity a rigid body that falls, collides and bounces, or a solid floor or wall for others.",
		Requires: []string{engine.Place},
		Priority: -5, // after whatever pushes or moves bodies
		Update:   update,
		Listens:  requests,
		Emits:    []ecs.AnyEvent{created, disposed, physics.ContactBegan, physics.ContactEnded},
		Resolve: func(p *Physics, given func(string) bool) {
			if p.Mass == 0 && !given("motionType") {
				p.MotionType = "static"
			}
		},
		Added: func(w *ecs.World, e ecs.Entity, p *Physics) {
			p.absent = !p.AutoCreate
			p.remake(w, e)
		},
		Changed: changed,
		Removed: func(w *ecs.World, e ecs.Entity, p *Physics) { p.dispose(w, e) },
		Draw:    drawColliders,
		Guides:  func(f *engine.Frame, e ecs.Entity, _ *Physics) { outline(f, e) },
		Export: func(w *ecs.World, e ecs.Entity, p *Physics) {
			p.AutoCreate = !p.absent
			p.readBody(w, e)
		},
	})
}

func update(w *ecs.World) {
	settings, bodies, r := physics.SettingsOf(w), ecs.StoreOf[Physics](w), ecs.Scratch[roster](w)
	if !r.fresh || r.revision != w.Revision() { // a mesh may have changed its size
		r.fresh, r.revision, r.dynamic = true, w.Revision(), r.dynamic[:0]
		for e, p := range bodies.All() {
			if p.fit(w, e); p.built && p.solid.Motion == physics.Dynamic {
				r.dynamic = append(r.dynamic, e)
			}
		}
	}
	hz := float64(ecs.TicksPerSecond)
	for _, first := range bodies.All() {
		hz = first.SimulationHz
		break
	}
	settings.Steps = int(math.Ceil(ecs.Resource[requested](w).hz.Or(hz) / ecs.TicksPerSecond))
	physics.Step(w)
	for _, e := range r.dynamic {
		if p := bodies.Get(e); p != nil {
			p.readBody(w, e)
		}
	}
}

func (p *Physics) readBody(w *ecs.World, e ecs.Entity) {
	if b := physics.Of(w, e); b != nil && p.built && b.Motion == physics.Dynamic {
		p.Velocity, p.AngularVelocity, p.asleep = b.Velocity, b.AngularVelocity, b.Asleep()
	}
}

func changed(w *ecs.World, e ecs.Entity, p *Physics, wrote func(prop string) bool) {
	if wrote("simulationHz") {
		ecs.Resource[requested](w).hz = ecs.Optional[float64]{}
	}
	if wrote("autoCreate") {
		if p.absent = !p.AutoCreate; p.absent {
			p.dispose(w, e)
		}
	}
	if b := physics.Of(w, e); b != nil && p.built {
		if wrote("velocity") {
			b.Velocity = p.Velocity
		}
		if wrote("angularVelocity") {
			b.AngularVelocity = p.AngularVelocity
		}
	}
	p.remake(w, e)
}

func (p *Physics) remake(w *ecs.World, e ecs.Entity) {
	ecs.Scratch[roster](w).fresh = false
	p.fit(w, e)
}

// fit makes the body, or brings it up to date with the props and the mesh.
func (p *Physics) fit(w *ecs.World, e ecs.Entity) {
	solid := physics.Solid{
		Shape: physics.Shape(slices.Index(shapeNames, p.ShapeType)), Motion: physics.Motion(slices.Index(motionNames, p.MotionType)),
		Mass: p.Mass, Friction: p.Friction, Restitution: p.Restitution, Upright: p.LockRotation,
	}
	if p.Mass == 0 && solid.Motion == physics.Dynamic {
		solid.Motion = physics.Static
	}
	if !p.built {
		w.Watch(e, false) // for the mesh that it waits for
	}
	if p.absent || !collider.Fit(w, e, &solid) || p.built && solid == p.solid && physics.Of(w, e) != nil {
		return
	}
	b, first := physics.Attach(w, e, solid), !p.built
	if solid.Motion == physics.Dynamic && (first || p.solid.Motion != physics.Dynamic) {
		b.Velocity, b.AngularVelocity = p.Velocity, p.AngularVelocity
	}
	if p.built, p.solid, p.asleep = true, solid, false; first {
		created.Emit(w, createdEvent{w.ID(e), shapeNames[solid.Shape], motionNames[solid.Motion], p.Mass})
	}
}

func (p *Physics) dispose(w *ecs.World, e ecs.Entity) {
	if p.built {
		p.built, p.asleep = false, false
		physics.Detach(w, e)
		disposed.Emit(w, ecs.EntityEvent{EntityID: w.ID(e)})
	}
}
