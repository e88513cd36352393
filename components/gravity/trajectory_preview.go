package gravity

import (
	"math"

	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
)

// TrajectoryPreview is the aim line: the path of a body that left from its entity now. If the entity is a
// [GravityBody], it is that body's path, and the four props that describe a body are not used.
type TrajectoryPreview struct {
	Velocity geom.Vec3 `default:"[10,0,0]" range:"-1e6..1e6" slider:"-30..30" unit:"m/s" help:"The aim. A GravityBody or a MassDriver on the same entity gives its own."`
	Radius   float64   `default:"0.5" range:"0..1e9" slider:"0..5" unit:"m" help:"The radius of the body to be launched. A GravityBody on the same entity gives its own."`
	MaxSpeed float64   `default:"60" range:"0..1e6" slider:"0..120" unit:"m/s" help:"The speed limit of the body to be launched, or 0 for none. A GravityBody on the same entity gives its own."`
	BodyTag  string    `default:"rock" ref:"tag" help:"The tag that capture zones will see on it. A GravityBody on the same entity goes by its own tags."`

	Seconds      float64 `default:"6" range:"0..60" slider:"0.5..20" unit:"s" help:"How far ahead it looks."`
	EscapeRadius float64 `default:"200" range:"0.." slider:"0..500" unit:"m" help:"How far from the origin a body counts as escaped. 0 is never."`

	Color  geom.Color `default:"[0.6,1,0.75]" help:"The colour of the line."`
	Width  float64    `default:"2" range:"0..64" slider:"0.5..12" unit:"px" help:"Its width on the screen. At 0 there is no line, only the outcome."`
	Dashed bool       `default:"true" help:"Whether it is dashed."`

	CaptureColor ecs.Optional[geom.Color] `help:"Its colour while it reaches a zone, if that is another."`
	CrashColor   ecs.Optional[geom.Color] `help:"Its colour while it ends on a mass, if that is another."`

	outcome  string `help:"How the flight ends: capture, crash, swallow, escape, or open if the line ends first."`
	targetID string `help:"The zone or the mass where it ends."`
}

// OutcomeEvent is the payload of [OutcomeChanged].
type OutcomeEvent struct {
	EntityID string `ref:"entity" help:"The entity with the aim line."`
	Outcome  string `default:"open" options:"capture,crash,swallow,escape,open" help:"How the flight ends. It is open if the line ends first."`
	TargetID string `ref:"entity" help:"The zone or the mass where it ends, or empty."`
}

// OutcomeChanged is the event of a [TrajectoryPreview].
var OutcomeChanged = ecs.NewEvent[OutcomeEvent]("trajectory.outcome.changed", "An aim line has its first outcome, or a different one.")

const (
	outcomeCapture = "capture"
	outcomeCrash   = "crash"
	outcomeSwallow = "swallow"
	outcomeEscape  = "escape"
	outcomeOpen    = "open"
)

func defineTrajectoryPreview(r *engine.Registry) {
	engine.Define(r, engine.Component[TrajectoryPreview]{
		Name:     "TrajectoryPreview",
		Help:     "The aim line: exactly where a GravityBody that left from here would fly, wormholes included.",
		Requires: []string{engine.Place},
		Priority: -100, // after everything that moves an entity
		Update:   announceOutcomes,
		Emits:    []ecs.AnyEvent{OutcomeChanged},
		Draw:     drawAimLines,
	})
}

// forecast is a ghost's flight.
type forecast struct {
	// The start, then the end of each step. A jump adds the point where the ghost went in, which ends a leg.
	points  []geom.Vec3
	legEnds []int // each is one past a leg's last point

	outcome, targetID string

	goals []goal // the zones that would take it
}

type goal struct {
	id     string
	centre geom.Vec3
	radius float64
}

// forecast flies the ghost. The result is good until the next call.
func (p *TrajectoryPreview) forecast(w *ecs.World, e ecs.Entity) *forecast {
	ghost := flight{position: w.Position(e), velocity: p.Velocity, radius: p.Radius, maxSpeed: p.MaxSpeed}
	body := ecs.Get[GravityBody](w, e)
	if body != nil {
		ghost = body.flight(w, e)
	} else if driver := ecs.Get[MassDriver](w, e); driver != nil {
		ghost.velocity = driver.Velocity
	}
	path := ecs.Scratch[forecast](w)
	*path = forecast{points: append(path.points[:0], ghost.position), legEnds: path.legEnds[:0], goals: path.goals[:0]}
	for zone, z := range ecs.Each[CaptureZone](w) {
		accepts := body == nil && z.AcceptTag == p.BodyTag || body != nil && zone != e && w.HasTag(e, z.AcceptTag)
		if accepts && w.Placed(zone) {
			path.goals = append(path.goals, goal{w.ID(zone), w.Position(zone), z.Radius})
		}
	}
	path.outcome, path.targetID = p.fly(surveySpace(w), ghost, path)
	path.legEnds = append(path.legEnds, len(path.points))
	return path
}

func (p *TrajectoryPreview) fly(s space, ghost flight, path *forecast) (outcome, targetID string) {
	for range int(math.Round(geom.Clamp(p.Seconds, 0, 60) * ecs.TicksPerSecond)) {
		for range stepsPerTick {
			met := s.step(&ghost)
			if met.from != nil {
				path.points = append(path.points, met.entry)
				path.legEnds = append(path.legEnds, len(path.points))
			}
			path.points = append(path.points, ghost.position)
			if met.hit != nil && met.hit.absorbs {
				return outcomeSwallow, met.hit.id
			} else if met.hit != nil {
				return outcomeCrash, met.hit.id
			}
		}
		for _, goal := range path.goals { // once a tick, as zones do
			if inside(ghost.position, goal.centre, goal.radius) {
				return outcomeCapture, goal.id
			}
		}
		if p.EscapeRadius > 0 && ghost.position.Len() > p.EscapeRadius {
			return outcomeEscape, ""
		}
	}
	return outcomeOpen, ""
}

func announceOutcomes(w *ecs.World) {
	for e, p := range ecs.Each[TrajectoryPreview](w) {
		if !w.Placed(e) {
			continue
		}
		if path := p.forecast(w, e); path.outcome != p.outcome || path.targetID != p.targetID {
			p.outcome, p.targetID = path.outcome, path.targetID
			OutcomeChanged.Emit(w, OutcomeEvent{w.ID(e), p.outcome, p.targetID})
		}
	}
}

// drawAimLines flies each ghost again, so that the line follows edits while the game is paused.
func drawAimLines(f *engine.Frame) {
	const startAlpha, arrivalAlpha = 0.95, 0.6
	for e, p := range ecs.Each[TrajectoryPreview](f.World) {
		if !f.World.Placed(e) || p.Width == 0 {
			continue
		}
		path, fade := p.forecast(f.World, e), startAlpha
		if path.targetID != "" { // a line that ends nowhere fades away
			fade = startAlpha - arrivalAlpha
		}
		alphaAt := func(point int) float64 { return startAlpha - fade*float64(point)/float64(len(path.points)) }
		start, color := 0, p.Color
		if path.outcome == outcomeCapture {
			color = p.CaptureColor.Or(color)
		} else if path.targetID != "" {
			color = p.CrashColor.Or(color)
		}
		for _, end := range path.legEnds {
			f.List.Line(path.points[start:end], render.LineStyle{
				Color: color, Width: p.Width, Dashed: p.Dashed, StartAlpha: alphaAt(start), EndAlpha: alphaAt(end),
			})
			start = end
		}
	}
}
