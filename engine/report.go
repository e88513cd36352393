package engine

import (
	"math"
	"reflect"

	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/internal/schema"
)

// Entities returns the ids in the world, parked ones included, oldest first.
func (g *Game) Entities() []string {
	ids := make([]string, 0, g.host.Len())
	for e := range g.host.Entities() {
		ids = append(ids, g.host.ID(e))
	}
	return ids
}

// Get returns an entity as JSON, or nil if there is none: its "id", "active", "visible", "position", "rotation",
// "tags", the live props of its "components", and their read-outs as "state" if they have any.
func (g *Game) Get(id string) []byte {
	e := g.host.Find(id)
	if e == 0 {
		return nil
	}
	out := g.encoder()
	g.report(out, e)
	return out.Bytes
}

// Query returns a JSON list of the active entities that have a tag and a component, each as from [Game.Get].
// Either may be empty.
func (g *Game) Query(tag, component string) ([]byte, error) {
	if _, err := g.registry.find(component); err != nil && component != "" {
		return nil, err
	}
	out := g.encoder()
	out.Array(func() {
		for e := range g.host.Entities() {
			if g.host.Active(e) && (tag == "" || g.host.HasTag(e, tag)) && (component == "" || g.host.Component(e, component) != nil) {
				g.report(out, e)
			}
		}
	})
	return out.Bytes, nil
}

func (g *Game) encoder() *schema.Encoder {
	return &schema.Encoder{Names: schema.Names{ID: func(handle uint64) (string, bool) {
		return g.host.ID(ecs.Entity(handle)), g.host.Active(ecs.Entity(handle))
	}}}
}

func (g *Game) report(out *schema.Encoder, e ecs.Entity) {
	h := g.host
	position, rotation := h.Position(e), tidyEuler(h.Rotation(e))
	out.Object(func() {
		out.Key("id").Text(h.ID(e))
		out.Key("active").Bool(h.Active(e))
		out.Key("visible").Bool(h.Visible(e))
		out.Key("position")
		out.Pointer(&position)
		out.Key("rotation")
		out.Pointer(&rotation)
		out.Key("tags").Texts(h.Tags(e))
		out.Key("components").Object(func() {
			for name, value := range h.Components(e) {
				out.Key(name)
				out.Pointer(value)
			}
		})
		if state := g.readouts(e); state != "{}" {
			out.Key("state").Raw(state)
		}
	})
}

func (g *Game) readouts(e ecs.Entity) string {
	out := g.encoder()
	out.Object(func() {
		for name, value := range g.host.Components(e) {
			var shown []*schema.Field
			for _, field := range g.registry.named[name].Type.Fields {
				if field.Readout() {
					shown = append(shown, field)
				}
			}
			if shown == nil {
				continue
			}
			out.Key(name).Object(func() {
				for _, field := range shown {
					out.Key(field.Name)
					out.Value(field.Type, field.In(reflect.ValueOf(value).Elem()))
				}
			})
		}
	})
	return string(out.Bytes)
}

// tidyEuler rounds away the error of the trip through a quaternion, so that a yaw of 0.5 reads as 0.5.
func tidyEuler(rotation geom.Quat) geom.Vec3 {
	tidy := func(angle float64) float64 {
		const places = 1e12
		return math.Round(angle*places) / places
	}
	euler := rotation.Euler()
	return geom.Vec3{X: tidy(euler.X), Y: tidy(euler.Y), Z: tidy(euler.Z)}
}

// Stats is a summary of a game.
type Stats struct {
	Tick      int
	Paused    bool
	TimeScale float64
	// Entities counts parked ones too.
	Entities int
	Pools    map[string]PoolStats
	// Revision goes up whenever the document's text changes.
	Revision         int
	CanUndo, CanRedo bool
	// Stopped says that the scene is shown as it was authored, until it is resumed or stepped.
	Stopped bool
}

// PoolStats counts a pool's entities.
type PoolStats struct{ Size, Live int }

// Stats sums the game up.
func (g *Game) Stats() Stats {
	stats := Stats{
		Tick: g.Tick(), Paused: g.clock.paused, TimeScale: g.clock.scale, Entities: g.host.Len(), Pools: map[string]PoolStats{},
		Stopped: g.stopped, Revision: g.revision, CanUndo: g.document.CanUndo(), CanRedo: g.document.CanRedo(),
	}
	for _, name := range g.host.Pools() {
		size, live, _ := g.host.PoolSize(name)
		stats.Pools[name] = PoolStats{size, live}
	}
	return stats
}

// Settings returns what the scene says of itself as JSON: {"settings", "input"}. The settings are its titles and its
// legend of controls, and input.drives says whether anything in it is steered.
func (g *Game) Settings() []byte {
	drives := false
	for _, d := range g.registry.defined {
		drives = drives || d.steered && d.count(g.host.World) > 0
	}
	var out schema.Encoder
	out.Object(func() {
		out.Key("settings")
		out.Pointer(g.document.Settings())
		out.Key("input").Object(func() { out.Key("drives").Bool(drives) })
	})
	return out.Bytes
}
