package basics

import (
	"math"

	"github.com/pitlane/pitlane/components/internal/placing"
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
)

// Trigger announces the entities that enter and leave a zone around its own. It changes nothing itself.
type Trigger struct {
	Radius float64                 `default:"2" range:"0.." slider:"0.1..20" unit:"m" when:"size=null" help:"The zone is a sphere of this radius, unless it has a size."`
	Size   ecs.Optional[geom.Vec3] `range:"0.." slider:"0.1..40" unit:"m" help:"Makes the zone a box of this width, height and depth, which turns with the entity."`
	Tag    string                  `default:"player" ref:"tag" help:"Only entities with this tag count. They count by their position, whatever their size."`

	inside   int `help:"How many entities are in the zone."`
	visitors []visitor
}

type visitor struct {
	entity ecs.Entity
	id     string // for when it has been removed
}

// TriggerEvent is the payload of [TriggerEntered] and [TriggerLeft].
type TriggerEvent struct {
	EntityID  string `ref:"entity" help:"The visitor."`
	TriggerID string `ref:"entity" help:"The entity with the Trigger."`
}

// A trigger's events. Each entering is followed by one leaving.
var (
	TriggerEntered = ecs.NewEvent[TriggerEvent]("trigger.entered", "An entity came into a trigger's zone.")
	TriggerLeft    = ecs.NewEvent[TriggerEvent]("trigger.left", "An entity left a trigger's zone or stopped counting, or either of them was removed.")
)

func defineTrigger(r *engine.Registry) {
	engine.Define(r, engine.Component[Trigger]{
		Name:     "Trigger",
		Help:     "Announces the tagged entities that enter and leave a sphere or a box. Use it for goals, pickups and checkpoints.",
		Requires: []string{engine.Place},
		Priority: -100, // after whatever moves or removes entities
		Emits:    []ecs.AnyEvent{TriggerEntered, TriggerLeft},
		Update:   updateTriggers,
		Removed: func(w *ecs.World, e ecs.Entity, t *Trigger) {
			leaving, id := t.visitors, w.ID(e)
			t.visitors, t.inside = leaving[:0], 0
			for _, v := range leaving {
				TriggerLeft.Emit(w, TriggerEvent{v.id, id})
			}
		},
		Guides: guideTrigger,
		Handles: func(t *Trigger) engine.Handles {
			if t.Size.Set {
				return engine.Handles{Size: [3]string{"size.x", "size.y", "size.z"}}
			}
			return engine.Handles{Size: [3]string{"radius", "radius", "radius"}}
		},
	})
}

// zone is a trigger's shape in the world.
type zone struct {
	center, half geom.Vec3
	toLocal      geom.Quat
	radiusSq     float64
	box          bool
}

func (t *Trigger) zone(pose geom.Transform) zone {
	q := pose.Rotation
	return zone{
		center: pose.Position, radiusSq: t.Radius * t.Radius,
		box: t.Size.Set, half: t.Size.Value.Scale(0.5), toLocal: geom.Quat{X: -q.X, Y: -q.Y, Z: -q.Z, W: q.W},
	}
}

func (z *zone) holds(point geom.Vec3) bool {
	offset := point.Sub(z.center)
	if !z.box {
		return offset.LenSq() <= z.radiusSq
	}
	offset = z.toLocal.Rotate(offset)
	return math.Abs(offset.X) <= z.half.X && math.Abs(offset.Y) <= z.half.Y && math.Abs(offset.Z) <= z.half.Z
}

// rollCall is working memory. It tells at once whether an entity is in the trigger at hand, however many are.
type rollCall struct {
	present []ecs.Entity // by entity index
	marked  []uint32
	leaving []visitor
}

func (r *rollCall) reset() {
	for _, index := range r.marked {
		r.present[index] = 0
	}
	r.marked, r.leaving = r.marked[:0], r.leaving[:0]
}

func (r *rollCall) mark(e ecs.Entity) {
	for len(r.present) <= int(e.Index()) {
		r.present = append(r.present, 0)
	}
	r.present[e.Index()], r.marked = e, append(r.marked, e.Index())
}

func (r *rollCall) has(e ecs.Entity) bool {
	return int(e.Index()) < len(r.present) && r.present[e.Index()] == e
}

func updateTriggers(w *ecs.World) {
	triggers, roll := ecs.StoreOf[Trigger](w), ecs.Scratch[rollCall](w)
	for e, t := range triggers.All() {
		zone, open, id := t.zone(w.Transform(e)), placing.Tangible(w, e), w.ID(e)
		roll.reset()
		staying := t.visitors[:0]
		for _, v := range t.visitors {
			if w.Active(v.entity) {
				v.id = w.ID(v.entity) // it may have been renamed
			}
			if open && w.HasTag(v.entity, t.Tag) && placing.Tangible(w, v.entity) && zone.holds(w.Position(v.entity)) {
				staying = append(staying, v)
				roll.mark(v.entity)
			} else {
				roll.leaving = append(roll.leaving, v)
			}
		}
		t.visitors, t.inside = staying, len(staying)
		for _, v := range roll.leaving {
			TriggerLeft.Emit(w, TriggerEvent{v.id, id})
		}
		if !open {
			continue
		}
		for other := range w.Tagged(t.Tag) {
			if !zone.holds(w.Position(other)) || other == e || roll.has(other) || !placing.Tangible(w, other) {
				continue
			}
			if triggers.Get(e) != t {
				break // a listener removed it, as a pickup's does
			}
			roll.mark(other)
			t.visitors, t.inside = append(t.visitors, visitor{other, w.ID(other)}), t.inside+1
			TriggerEntered.Emit(w, TriggerEvent{w.ID(other), id})
		}
	}
}

func guideTrigger(f *engine.Frame, e ecs.Entity, t *Trigger) {
	if !f.World.Placed(e) {
		return
	}
	center, rotation := f.Position(e), f.World.Rotation(e)
	if !t.Size.Set {
		f.GuideSphere(center, t.Radius)
		return
	}
	corner := func(bits int) geom.Vec3 {
		side := func(bit int) float64 {
			if bits&bit == 0 {
				return -0.5
			}
			return 0.5
		}
		return center.Add(rotation.Rotate(t.Size.Value.Mul(geom.Vec3{X: side(1), Y: side(2), Z: side(4)})))
	}
	for bits := range 8 {
		for _, axis := range [...]int{1, 2, 4} {
			if bits&axis == 0 {
				f.Guide(corner(bits), corner(bits|axis))
			}
		}
	}
}
