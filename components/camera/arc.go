package camera

import (
	"math"

	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
)

// ArcCamera looks at a point from a sphere around it. Dragging and zooming change Alpha, Beta and Distance.
type ArcCamera struct {
	Target       string    `ref:"entity" when:"follow=true" help:"The entity to look at. With no target of either kind, it looks at the origin."`
	RestTarget   string    `ref:"entity" when:"follow=false" help:"The entity to look at while follow is off."`
	Follow       bool      `default:"true" help:"Chooses the target, or else the rest target."`
	TargetOffset geom.Vec3 `unit:"m" slider:"-10..10" help:"Added to the place of the entity that it looks at."`

	Distance float64 `default:"15" alias:"radius" range:"0.01.." slider:"1..100" unit:"m" help:"How far away it is."`
	Alpha    float64 `default:"1.5707963267948966" slider:"-3.1416..3.1416" unit:"rad" help:"Its angle around the target: 0 looks from +X, and π/2 from +Z."`
	Beta     float64 `default:"1.0471975511965976" slider:"0..3.1416" unit:"rad" help:"Its angle down from overhead: π/2 is level."`
	FOV      float64 `default:"0.8" range:"0.01..3" slider:"0.2..1.6" unit:"rad" help:"The field of view, from top to bottom."`

	MinDistance      float64 `default:"5" range:"0.." slider:"1..100" unit:"m" when:"controlsEnabled=true" help:"How near it may zoom. The default gives way to a smaller distance."`
	MaxDistance      float64 `default:"50" range:"0.." slider:"1..200" unit:"m" when:"controlsEnabled=true" help:"How far it may zoom. The default gives way to a greater distance."`
	MinBeta          float64 `default:"0.1" alias:"lowerBetaLimit" slider:"0..3.1416" unit:"rad" help:"How near overhead it may go."`
	MaxBeta          float64 `default:"1.4707963267948965" alias:"upperBetaLimit" slider:"0..3.1416" unit:"rad" help:"How low it may go."`
	AllowBelowGround bool    `help:"Makes the default of maxBeta π − 0.1, so that it can look from below."`

	ControlsEnabled    bool    `default:"true" alias:"enableMouseInput" help:"Whether dragging orbits and the wheel zooms."`
	Inertia            float64 `default:"0.9" range:"0..0.99" slider:"0..0.99" when:"controlsEnabled=true" help:"How much of its motion is left after a sixtieth of a second."`
	AngularSensibility float64 `default:"1000" range:"1.." slider:"100..5000" unit:"px/rad" when:"controlsEnabled=true" help:"The drag that turns it one radian, before inertia. Larger is slower."`
	WheelPrecision     float64 `default:"50" range:"0.01.." slider:"5..200" when:"controlsEnabled=true" help:"Larger zooms more slowly."`
	AutoRotate         bool    `help:"Circles the target after three seconds without input."`
	AutoRotateSpeed    float64 `default:"0.5" slider:"-2..2" unit:"rad/s" when:"autoRotate=true" help:"How fast it circles."`

	PanningInertia float64 `default:"0.9" unused:"true" help:"Has no effect: the camera does not pan."`
	Speed          float64 `default:"1" unused:"true" help:"Has no effect: use angularSensibility and wheelPrecision."`

	authoredAlpha float64 // Alpha as the scene or an edit gave it, whatever the viewer has done

	anchor  geom.Vec3               // where the tracked entity was last seen
	steered ecs.Optional[geom.Vec3] // a CameraFollow's point, for one frame
	lookAt  geom.Vec3
	// What inertia has yet to add to Alpha, Beta and the logarithm of Distance.
	alphaLeft, betaLeft, zoomLeft float64
	idle                          float64 // seconds since the last input
	// What the last events said.
	toldAlpha, toldBeta, toldDistance float64
}

const (
	idleBeforeRotating = 3
	// pixelsPerPrecision makes a notch of the wheel about a tenth of the distance, at the defaults.
	pixelsPerPrecision = 200
)

type arcEvent struct {
	EntityID string  `ref:"entity" help:"The camera."`
	Alpha    float64 `unit:"rad" help:"Its angle around the target."`
	Beta     float64 `unit:"rad" help:"Its angle down from overhead."`
	Radius   float64 `unit:"m" help:"Its distance."`
	Target   string  `ref:"entity" help:"The entity that it looks at, if any."`
}

type rotatedEvent struct {
	EntityID   string  `ref:"entity" help:"The camera."`
	Alpha      float64 `unit:"rad" help:"Its angle around the target."`
	Beta       float64 `unit:"rad" help:"Its angle down from overhead."`
	DeltaAlpha float64 `unit:"rad" help:"The change since the last event."`
	DeltaBeta  float64 `unit:"rad" help:"The change since the last event."`
}

type zoomedEvent struct {
	EntityID    string  `ref:"entity" help:"The camera."`
	Radius      float64 `unit:"m" help:"Its distance."`
	DeltaRadius float64 `unit:"m" help:"The change since the last event."`
}

var (
	arcCreated = ecs.NewEvent[arcEvent]("arccamera.created", "An orbit camera was added.")
	arcRotated = ecs.NewEvent[rotatedEvent]("arccamera.rotated", "The camera turned by more than 0.01 rad.")
	arcZoomed  = ecs.NewEvent[zoomedEvent]("arccamera.zoomed", "The camera's distance changed by more than 0.1.")
)

func defineArc(r *engine.Registry) {
	defaults := ecs.Defaults[ArcCamera]()
	engine.Define(r, engine.Component[ArcCamera]{
		Name:    "ArcCamera",
		Help:    "A camera that orbits an entity: drag to turn it, and use the wheel to zoom. The first in the scene is the one in use.",
		View:    true,
		Emits:   []ecs.AnyEvent{arcCreated, arcRotated, arcZoomed},
		Resolve: func(c *ArcCamera, given func(prop string) bool) { c.resolve(defaults, given) },
		Added: func(w *ecs.World, e ecs.Entity, c *ArcCamera) {
			c.authoredAlpha = c.Alpha
			c.toldAlpha, c.toldBeta, c.toldDistance = c.Alpha, c.beta(), c.distance()
			arcCreated.Emit(w, arcEvent{w.ID(e), c.Alpha, c.beta(), c.distance(), c.tracked()})
		},
		Changed: func(_ *ecs.World, _ ecs.Entity, c *ArcCamera, wrote func(prop string) bool) {
			if wrote("alpha") {
				c.authoredAlpha = c.Alpha
			}
			if wrote("alpha") || wrote("beta") || wrote("distance") || wrote("controlsEnabled") {
				c.alphaLeft, c.betaLeft, c.zoomLeft = 0, 0, 0
			}
		},
		Draw: drawArc,
		Guides: func(f *engine.Frame, _ ecs.Entity, c *ArcCamera) {
			f.GuideCircle(c.lookAt, c.MinDistance)
			f.GuideCircle(c.lookAt, c.MaxDistance)
		},
	})
}

// resolve moves only limits that nobody chose. A patch gives just its own props, so "not given" is not enough.
func (c *ArcCamera) resolve(defaults *ArcCamera, given func(prop string) bool) {
	const belowGround = math.Pi - 0.1
	if !given("maxBeta") && given("allowBelowGround") {
		if c.AllowBelowGround && c.MaxBeta == defaults.MaxBeta {
			c.MaxBeta = belowGround
		} else if !c.AllowBelowGround && c.MaxBeta == belowGround {
			c.MaxBeta = defaults.MaxBeta
		}
	}
	if !given("minDistance") && c.MinDistance == defaults.MinDistance {
		c.MinDistance = min(c.MinDistance, c.Distance, c.MaxDistance)
	}
	if !given("maxDistance") && c.MaxDistance == defaults.MaxDistance {
		c.MaxDistance = max(c.MaxDistance, c.Distance, c.MinDistance)
	}
}

// AuthoredYaw returns the way that the first ArcCamera looks before the viewer turns it, or else [engine.DefaultYaw].
// It is the one thing about a camera that a system may read.
func AuthoredYaw(w *ecs.World) float64 {
	if _, c := first[ArcCamera](w); c != nil {
		return engine.DefaultYaw - c.authoredAlpha
	}
	return engine.DefaultYaw
}

func (c *ArcCamera) tracked() string {
	if c.Follow {
		return c.Target
	}
	return c.RestTarget
}

// beta returns Beta within its limits, and off the poles, where a picture has no up.
func (c *ArcCamera) beta() float64 {
	const offPole = 1e-3
	return geom.Clamp(geom.Clamp(c.Beta, c.MinBeta, c.MaxBeta), offPole, math.Pi-offPole)
}

// distance returns Distance within its limits, which bind only a camera that can zoom.
func (c *ArcCamera) distance() float64 {
	const nearest = 0.01
	if !c.ControlsEnabled {
		return c.Distance
	}
	return max(nearest, geom.Clamp(c.Distance, c.MinDistance, c.MaxDistance))
}

func drawArc(f *engine.Frame) {
	e, c := first[ArcCamera](f.World)
	if c == nil {
		return
	}
	c.aim(f)
	c.glide(f)
	c.takeInput(f)
	if c.AutoRotate && c.AutoRotateSpeed != 0 {
		c.Alpha += float64(c.AutoRotateSpeed * geom.Clamp(c.idle-idleBeforeRotating, 0, f.Seconds))
		f.Redraw()
	}
	if c.alphaLeft != 0 || c.betaLeft != 0 || c.zoomLeft != 0 {
		f.Redraw()
	}
	sinAlpha, cosAlpha := geom.SinCos(c.Alpha)
	sinBeta, cosBeta := geom.SinCos(c.beta())
	away, distance := geom.Vec3{X: cosAlpha * sinBeta, Y: cosBeta, Z: sinAlpha * sinBeta}, c.distance()
	f.List.Camera = render.Camera{
		Eye: c.lookAt.AddScaled(away, distance), Target: c.lookAt,
		FOV: c.FOV, Near: distance / 100, Far: max(10_000, 10*distance),
	}
	c.announce(f.World, e)
}

// aim finds the point to look at. When the tracked entity is missing, that is where it was last seen.
func (c *ArcCamera) aim(f *engine.Frame) {
	if position, found := locate(f, c.tracked()); found {
		c.anchor = position
	}
	own := c.anchor.Add(c.TargetOffset)
	if c.Target == "" && c.RestTarget == "" {
		own = geom.Vec3{}
	}
	c.lookAt, c.steered = c.steered.Or(own), ecs.Optional[geom.Vec3]{}
}

// takeInput moves at once by what the pointer did, and leaves to inertia the sum of all later frames.
func (c *ArcCamera) takeInput(f *engine.Frame) {
	if !c.ControlsEnabled || f.OrbitX == 0 && f.OrbitY == 0 && f.Zoom == 0 {
		c.idle += f.Seconds
		return
	}
	alpha, beta := f.OrbitX/c.AngularSensibility, -f.OrbitY/c.AngularSensibility
	zoom, later := f.Zoom/(c.WheelPrecision*pixelsPerPrecision), c.Inertia/(1-c.Inertia)
	c.alphaLeft += float64(alpha * later)
	c.betaLeft += float64(beta * later)
	c.zoomLeft += float64(zoom * later)
	c.idle = 0
	c.move(alpha, beta, zoom)
}

// glide covers the same way in the same time at any frame rate.
func (c *ArcCamera) glide(f *engine.Frame) {
	share := 1 - geom.Pow(c.Inertia, f.Seconds*60)
	c.move(take(&c.alphaLeft, share), take(&c.betaLeft, share), take(&c.zoomLeft, share))
}

// take removes a share of what is left and returns it; or all of it, once that is too little to see.
func take(left *float64, share float64) float64 {
	const unseen = 1e-4
	taken := *left
	if math.Abs(taken) > unseen {
		taken = float64(taken * share)
	}
	*left -= taken
	return taken
}

// move stops dead at a limit, so that there is no slack to take up on the way back.
func (c *ArcCamera) move(alpha, beta, zoom float64) {
	c.Alpha += alpha
	if beta != 0 {
		if c.Beta = c.beta() + beta; c.Beta != c.beta() {
			c.Beta, c.betaLeft = c.beta(), 0
		}
	}
	if zoom != 0 {
		if c.Distance = c.distance() * geom.Exp(zoom); c.Distance != c.distance() {
			c.Distance, c.zoomLeft = c.distance(), 0
		}
	}
}

func (c *ArcCamera) announce(w *ecs.World, e ecs.Entity) {
	const turned, zoomed = 0.01, 0.1
	beta, distance := c.beta(), c.distance()
	if byAlpha, byBeta := c.Alpha-c.toldAlpha, beta-c.toldBeta; math.Abs(byAlpha) > turned || math.Abs(byBeta) > turned {
		c.toldAlpha, c.toldBeta = c.Alpha, beta
		arcRotated.Emit(w, rotatedEvent{w.ID(e), c.Alpha, beta, byAlpha, byBeta})
	}
	if by := distance - c.toldDistance; math.Abs(by) > zoomed {
		c.toldDistance = distance
		arcZoomed.Emit(w, zoomedEvent{w.ID(e), distance, by})
	}
}
