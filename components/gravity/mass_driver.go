package gravity

import (
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
)

// MassDriver launches a pool's bodies from its entity.
type MassDriver struct {
	Pool     string    `ref:"pool" help:"The pool of bodies. When all are in flight, the oldest is launched again."`
	Velocity geom.Vec3 `default:"[10,0,0]" range:"-1e6..1e6" slider:"-30..30" unit:"m/s" help:"What each body leaves with."`
	Interval float64   `default:"2" range:"0.." slider:"0..6" unit:"s" help:"The time between launches. At 0 it fires only on request."`
	Active   bool      `default:"true" help:"Whether it fires by itself. The first launch is at once. Requests work either way."`
	Barrel   float64   `range:"0..1e9" slider:"0..8" unit:"m" help:"The length of a barrel that is drawn along the aim, or 0 for none."`

	wait float64 `unit:"s" help:"The time until the next launch."`
}

// LaunchedEvent is the payload of [DriverLaunched].
type LaunchedEvent struct {
	DriverID   string  `ref:"entity" help:"The driver."`
	EntityID   string  `ref:"entity" help:"The body."`
	X, Y, Z    float64 `unit:"m" help:"Where it starts."`
	VX, VY, VZ float64 `unit:"m/s" help:"Its velocity."`
}

type jammedEvent struct {
	DriverID string `ref:"entity" help:"The driver."`
	Pool     string `ref:"pool" help:"The pool that it asked for."`
}

type fireRequest struct {
	DriverID string `ref:"entity" help:"The driver. If left out, all of them."`
}

type activeRequest struct {
	DriverID string `ref:"entity" help:"The driver. If left out, all of them."`
	Active   bool   `required:"true" help:"Whether it is to fire by itself."`
}

// DriverLaunched is the event of a [MassDriver] that has fired.
var DriverLaunched = ecs.NewEvent[LaunchedEvent]("massdriver.launched", "A driver launched a body.")

var (
	driverJammed = ecs.NewEvent[jammedEvent]("massdriver.jammed", "A driver could not fire, because its pool is missing or has size 0.")
	driverFire   = ecs.NewEvent[fireRequest]("massdriver.fire", "Launches one body now.")
	driverActive = ecs.NewEvent[activeRequest]("massdriver.active.set", "Starts or stops a driver's own firing.")
)

func defineMassDriver(r *engine.Registry) {
	engine.Define(r, engine.Component[MassDriver]{
		Name:     "MassDriver",
		Help:     "Launches bodies from a pool, at intervals or on request. A TrajectoryPreview beside it shows its aim.",
		Requires: []string{engine.Place},
		Emits:    []ecs.AnyEvent{DriverLaunched, driverJammed},
		Update: func(w *ecs.World) {
			eachDriver(w, "", func(e ecs.Entity, d *MassDriver) {
				if d.wait = min(d.wait, d.Interval); !d.Active {
					d.wait = 0
				} else if d.Interval > 0 && ecs.Countdown(&d.wait) {
					d.wait = d.Interval
					d.fire(w, e)
				}
			})
		},
		Listens: []ecs.Listener{
			driverFire.Listen(func(w *ecs.World, request fireRequest) {
				eachDriver(w, request.DriverID, func(e ecs.Entity, d *MassDriver) { d.fire(w, e) })
			}),
			driverActive.Listen(func(w *ecs.World, request activeRequest) {
				eachDriver(w, request.DriverID, func(_ ecs.Entity, d *MassDriver) { d.Active = request.Active })
			}),
		},
		Look: addBarrel,
	})
}

// eachDriver leaves out those that join on the way, since a pool of drivers could launch them for ever.
func eachDriver(w *ecs.World, id string, visit func(ecs.Entity, *MassDriver)) {
	drivers := ecs.StoreOf[MassDriver](w)
	left := drivers.Len()
	for e, d := range drivers.All() {
		if left--; left < 0 {
			break
		}
		if w.Placed(e) && (id == "" || id == w.ID(e)) {
			visit(e, d)
		}
	}
}

func (d *MassDriver) fire(w *ecs.World, driver ecs.Entity) {
	id, pool, p, v := w.ID(driver), d.Pool, w.Position(driver), d.Velocity
	e, launched := w.Acquire(pool, func(e ecs.Entity) {
		w.Teleport(e, p)
		if body := ecs.Get[GravityBody](w, e); body != nil {
			body.Velocity = v
		}
	})
	if launched {
		DriverLaunched.Emit(w, LaunchedEvent{id, w.ID(e), p.X, p.Y, p.Z, v.X, v.Y, v.Z})
	} else {
		driverJammed.Emit(w, jammedEvent{id, pool})
	}
}

// addBarrel draws a tube in the entity's own material, with three glowing coils.
func addBarrel(w *ecs.World, e ecs.Entity, d *MassDriver, look *render.Appearance) {
	if d.Barrel == 0 || len(look.Parts) == 0 {
		return
	}
	q := w.Rotation(e)
	aim := geom.Quat{X: -q.X, Y: -q.Y, Z: -q.Z, W: q.W}.Rotate(d.Velocity).Normalize()
	upright := geom.Vec3{X: geom.Acos(geom.Clamp(aim.Y, -1, 1)), Y: geom.Atan2(aim.X, aim.Z)}
	part := render.Part{Material: look.Parts[0].Material, Rotation: geom.FromEuler(upright)}
	add := func(at, length, diameter float64) {
		part.Shape, part.Size = geom.CylinderShape(length*d.Barrel, diameter*d.Barrel, diameter*d.Barrel, 12)
		part.Offset = aim.Scale(at * d.Barrel)
		look.Parts = append(look.Parts, part)
	}
	add(0.5, 1, 0.32)
	part.Material = render.Material{Emissive: geom.Color{R: 1, G: 0.8, B: 0.35}, Alpha: part.Material.Alpha}
	for _, at := range [...]float64{0.58, 0.77, 0.96} {
		add(at, 0.09, 0.46)
	}
}
