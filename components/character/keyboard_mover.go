package character

import (
	"github.com/pitlane/pitlane/components/internal/placing"
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
)

// KeyboardMover walks its entity over the ground, as the camera sees it.
type KeyboardMover struct {
	Speed      float64 `default:"4" range:"0..10000" slider:"0..20" unit:"m/s" help:"How fast it goes, diagonals included."`
	FaceMotion bool    `default:"true" help:"Turns it at once to face the way that it goes."`
}

type speedEvent struct {
	EntityID string  `ref:"entity" help:"The walker."`
	Speed    float64 `unit:"m/s" help:"How fast it is going."`
}

var speedSet = ecs.NewEvent[speedEvent]("animation.speed.set", "A KeyboardMover's speed in this tick, for a page that animates it.")

func defineKeyboardMover(r *engine.Registry) {
	engine.Define(r, engine.Component[KeyboardMover]{
		Name:     "KeyboardMover",
		Help:     "Walks the entity with WASD, the arrows or a stick. Forward is away from the camera, and nothing stops it.",
		Requires: []string{engine.Place},
		Steered:  true,
		Update:   updateKeyboardMovers,
		Draw:     watchCamera,
		Listens:  []ecs.Listener{turnOutlook},
		Emits:    []ecs.AnyEvent{speedSet},
	})
}

func updateKeyboardMovers(w *ecs.World) {
	movers := ecs.StoreOf[KeyboardMover](w)
	if movers.Len() == 0 {
		return
	}
	in := engine.InputOf(w)
	right, forward := in.Stick()
	right += axis(in.Held("KeyD", "ArrowRight"), in.Held("KeyA", "ArrowLeft"))
	forward += axis(in.Held("KeyW", "ArrowUp"), in.Held("KeyS", "ArrowDown"))
	push := atMost(geom.Vec3{X: right, Z: forward}, 1)
	way, facing := fromCamera(w, push.X, push.Z), geom.Quat{}
	if push != (geom.Vec3{}) {
		facing = geom.FromYaw(geom.Atan2(way.X, way.Z))
	}
	for e, m := range movers.All() {
		if !placing.Tangible(w, e) {
			continue
		}
		if push != (geom.Vec3{}) {
			if w.Move(e, w.Position(e).AddScaled(way, m.Speed*ecs.Dt)); m.FaceMotion {
				w.SetRotation(e, facing)
			}
		}
		speedSet.Emit(w, speedEvent{w.ID(e), m.Speed * push.Len()})
	}
}
