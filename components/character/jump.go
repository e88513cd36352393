package character

import (
	"math"

	"github.com/pitlane/pitlane/components/internal/placing"
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/physics"
)

// Jump is a hop of a set height and length of time.
type Jump struct {
	Key      string  `default:"Space" keyCode:"true" help:"The code of the key that starts it. If empty, only jump.request does."`
	Button   int     `range:"-1..31" when:"key!=" help:"The gamepad button that also starts it, or -1 for none."`
	Height   float64 `default:"1.6" range:"0..10000" slider:"0..6" unit:"m" help:"How high it goes."`
	Duration float64 `default:"0.7" range:"0.." slider:"0.1..2" unit:"s" help:"How long it is in the air."`
	Hang     float64 `default:"0.35" slider:"0..0.9" help:"How much of the arc is a sine and not a parabola. It counts from 0 to 0.9."`

	airborne bool `help:"Whether it is in a hop."`
	left     float64
	startY   float64
	pushed   bool // the button, in the last tick
}

type hopEvent struct {
	EntityID string  `ref:"entity" help:"The jumper."`
	Duration float64 `unit:"s" help:"How long it will be in the air."`
	Height   float64 `unit:"m" help:"How high it will go."`
}

var (
	hopRequest = ecs.NewEvent[ecs.EntityEvent]("jump.request", "Starts a hop, unless one is under way.")
	hopStarted = ecs.NewEvent[hopEvent]("jump.started", "A hop began.")
	hopLanded  = ecs.NewEvent[ecs.EntityEvent]("jump.landed", "A hop ended, at the height where it began.")
)

func defineJump(r *engine.Registry) {
	engine.Define(r, engine.Component[Jump]{
		Name:     "Jump",
		Help:     "Hops along a set arc at the press of a key, with no physics. It changes only the entity's height.",
		Requires: []string{engine.Place},
		Update:   updateJumps,
		Listens:  []ecs.Listener{hopRequest.Listen(func(w *ecs.World, request ecs.EntityEvent) { hop(w, w.Find(request.EntityID)) })},
		Emits:    []ecs.AnyEvent{hopStarted, hopLanded},
		Actions:  []engine.Action{{Label: "Jump", Help: "Starts a hop.", Event: hopRequest}},
	})
}

func hop(w *ecs.World, e ecs.Entity) {
	if j := ecs.Get[Jump](w, e); j != nil && !j.airborne && placing.Tangible(w, e) {
		j.airborne, j.left, j.startY = true, j.Duration, w.Position(e).Y
		hopStarted.Emit(w, hopEvent{w.ID(e), j.Duration, j.Height})
	}
}

func updateJumps(w *ecs.World) {
	in := engine.InputOf(w)
	for e, j := range ecs.Each[Jump](w) {
		wasPushed := j.pushed
		if j.pushed = in.Button(j.Button) > 0.5; j.Key != "" && (in.Pressed(j.Key) || j.pushed && !wasPushed) {
			hop(w, e)
		}
		if !w.Active(e) || !j.airborne || !placing.Tangible(w, e) {
			continue
		}
		at := w.Position(e)
		j.left = min(j.left, j.Duration)
		if at.Y, j.airborne = j.startY, !ecs.Countdown(&j.left); j.airborne {
			p, hang := 1-j.left/j.Duration, geom.Clamp(j.Hang, 0, 0.9)
			parabola := float64(float64(4*p) * (1 - p))
			at.Y += float64(j.Height * (float64((1-hang)*parabola) + float64(hang*geom.Sin(math.Pi*p))))
		}
		if body := physics.Of(w, e); body != nil {
			body.Velocity.Y = 0 // or gravity would build up all the way
		}
		if w.Move(e, at); !j.airborne {
			hopLanded.Emit(w, ecs.EntityEvent{EntityID: w.ID(e)})
		}
	}
}
