package gravity

import (
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
)

// CaptureZone is a goal: it removes the tagged entities that come inside it, and announces each.
type CaptureZone struct {
	Radius    float64 `default:"2.5" range:"0..1e9" slider:"0.2..15" unit:"m" help:"How close an entity's centre must come, in three dimensions."`
	AcceptTag string  `default:"rock" ref:"tag" help:"The tag of the entities that it takes."`
	Points    int     `default:"100" slider:"0..1000" help:"What a capture is worth. The event carries it; the zone keeps no score."`

	captured int `help:"How many entities it has taken."`
}

// CapturedEvent is the payload of [ZoneCaptured].
type CapturedEvent struct {
	ZoneID   string  `ref:"entity" help:"The zone."`
	EntityID string  `ref:"entity" help:"What it took."`
	Points   int     `help:"The zone's points."`
	X, Y, Z  float64 `unit:"m" help:"Where the entity was."`
}

// ZoneCaptured is the event of a [CaptureZone].
var ZoneCaptured = ecs.NewEvent[CapturedEvent]("capturezone.captured", "A zone took an entity, which is already out of play.")

func defineCaptureZone(r *engine.Registry) {
	engine.Define(r, engine.Component[CaptureZone]{
		Name:     "CaptureZone",
		Help:     "A goal: it removes each tagged entity whose centre comes inside, and announces the points.",
		Requires: []string{engine.Place},
		Update:   capture,
		Emits:    []ecs.AnyEvent{ZoneCaptured},
		Guides:   func(f *engine.Frame, e ecs.Entity, z *CaptureZone) { guideSphere(f, e, z.Radius) },
	})
}

func capture(w *ecs.World) {
	for zone, z := range ecs.Each[CaptureZone](w) {
		for e := range w.Tagged(z.AcceptTag) {
			if !w.Placed(zone) { // also if a listener has just removed it
				break
			}
			at := w.Position(e)
			if !inside(at, w.Position(zone), z.Radius) || e == zone || !w.Placed(e) {
				continue
			}
			if _, stowed := w.StowedIn(e); !stowed {
				event := CapturedEvent{w.ID(zone), w.ID(e), z.Points, at.X, at.Y, at.Z}
				z.captured++
				w.Remove(e)
				ZoneCaptured.Emit(w, event)
			}
		}
	}
}

func inside(point, centre geom.Vec3, radius float64) bool { return point.Sub(centre).Len() <= radius }
