package mesh

import (
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
)

type createRequest struct {
	EntityID  string                   `required:"true" ref:"entity" help:"The entity."`
	Primitive ecs.Optional[string]     `options:"box,sphere,cylinder,capsule,plane,ground,torus,disc,tube" help:"A new shape."`
	Width     ecs.Optional[float64]    `range:"0.." unit:"m" help:"A new width."`
	Height    ecs.Optional[float64]    `range:"0.." unit:"m" help:"A new height."`
	Depth     ecs.Optional[float64]    `range:"0.." unit:"m" help:"A new depth."`
	Diameter  ecs.Optional[float64]    `range:"0.." unit:"m" help:"A new diameter."`
	Color     ecs.Optional[geom.Color] `help:"A new plain colour."`
}

type vectorRequest struct {
	EntityID string                `required:"true" ref:"entity" help:"The entity."`
	X        ecs.Optional[float64] `help:"Along X. If left out, it stays as it is."`
	Y        ecs.Optional[float64] `help:"Along Y. If left out, it stays as it is."`
	Z        ecs.Optional[float64] `help:"Along Z. If left out, it stays as it is."`
}

func (r vectorRequest) over(v geom.Vec3) geom.Vec3 {
	return geom.Vec3{X: r.X.Or(v.X), Y: r.Y.Or(v.Y), Z: r.Z.Or(v.Z)}
}

type colorRequest struct {
	EntityID string  `required:"true" ref:"entity" help:"The entity."`
	R        float64 `required:"true" range:"0.." help:"Red, from 0 to 1."`
	G        float64 `required:"true" range:"0.." help:"Green, from 0 to 1."`
	B        float64 `required:"true" range:"0.." help:"Blue, from 0 to 1."`
}

type visibleRequest struct {
	EntityID string `required:"true" ref:"entity" help:"The entity."`
	Visible  bool   `required:"true" help:"Whether it can be seen."`
}

type createdEvent struct {
	EntityID  string `ref:"entity" help:"The entity."`
	Primitive string `help:"Its shape."`
}

// Replies are only for requests: a scene of many thousand shapes loads without an event for each.
var (
	created         = ecs.NewEvent[createdEvent]("meshprimitive.created", "The reply to meshprimitive.create.")
	materialApplied = ecs.NewEvent[ecs.EntityEvent]("meshprimitive.material.applied", "A request gave a shape a new colour.")
	disposed        = ecs.NewEvent[ecs.EntityEvent]("meshprimitive.disposed", "The reply to meshprimitive.dispose.")
)

var primitiveRequests = []ecs.Listener{
	ecs.NewEvent[createRequest]("meshprimitive.create", "Makes an entity's shape, or makes it anew, where the entity is.").Listen(create),
	ecs.NewEvent[ecs.EntityEvent]("meshprimitive.dispose", "Takes an entity's shape away. The entity stays.").Listen(dispose),
	ecs.NewEvent[vectorRequest]("meshprimitive.position.set", "Teleports an entity.").Listen(setPosition),
	ecs.NewEvent[vectorRequest]("meshprimitive.scale.set", "Stretches an entity along its own axes.").Listen(setScale),
	ecs.NewEvent[colorRequest]("meshprimitive.color.set", "Repaints a shape, and keeps the rest of its material.").Listen(setColor),
	ecs.NewEvent[visibleRequest]("meshprimitive.visible.set", "Shows or hides an entity.").Listen(setVisible),
}

func find(w *ecs.World, id string) (ecs.Entity, *MeshPrimitive) {
	e := w.Find(id)
	return e, ecs.Get[MeshPrimitive](w, e)
}

func create(w *ecs.World, request createRequest) {
	e, m := find(w, request.EntityID)
	if m == nil {
		return
	}
	m.Primitive, m.Diameter = request.Primitive.Or(m.Primitive), request.Diameter.Or(m.Diameter)
	m.Width, m.Height, m.Depth = request.Width.Or(m.Width), request.Height.Or(m.Height), request.Depth.Or(m.Depth)
	m.resolve(func(prop string) bool {
		return prop == "height" && request.Height.Set || prop == "depth" && request.Depth.Set || prop == "diameter" && request.Diameter.Set
	})
	if request.Color.Set {
		m.Color = request.Color
	}
	m.absent = false
	m.show(w, e)
	w.Restyle(e)
	created.Emit(w, createdEvent{request.EntityID, m.Primitive})
	if request.Color.Set {
		materialApplied.Emit(w, ecs.EntityEvent{EntityID: request.EntityID})
	}
}

func dispose(w *ecs.World, request ecs.EntityEvent) {
	if e, m := find(w, request.EntityID); m != nil && !m.absent {
		m.absent = true
		m.show(w, e)
		disposed.Emit(w, request)
	}
}

func setPosition(w *ecs.World, request vectorRequest) {
	if e, m := find(w, request.EntityID); m != nil {
		m.Position = request.over(w.Position(e))
		w.Teleport(e, m.Position)
	}
}

func setScale(w *ecs.World, request vectorRequest) {
	if e, m := find(w, request.EntityID); m != nil {
		m.Scale = request.over(w.Transform(e).Scale)
		w.SetScale(e, m.Scale)
	}
}

func setColor(w *ecs.World, request colorRequest) {
	e, m := find(w, request.EntityID)
	if m == nil {
		return
	}
	if color := (geom.Color{R: request.R, G: request.G, B: request.B}); m.Color.Set {
		m.Color.Value = color
	} else {
		m.Material.DiffuseColor = color
	}
	w.Restyle(e)
	materialApplied.Emit(w, ecs.EntityEvent{EntityID: request.EntityID})
}

func setVisible(w *ecs.World, request visibleRequest) {
	if e, m := find(w, request.EntityID); m != nil {
		m.Visible = request.Visible
		m.show(w, e)
	}
}
