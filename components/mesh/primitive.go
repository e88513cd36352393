package mesh

import (
	"github.com/pitlane/pitlane/components/internal/placing"
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
)

// MeshPrimitive draws its entity as a simple shape, and gives it its place in the world.
//
// Position, Rotation and Scale only seed that place: the live one is [ecs.World.Transform].
// A system that changes any other field calls [ecs.World.Restyle].
type MeshPrimitive struct {
	Primitive string    `default:"box" options:"box,sphere,cylinder,capsule,plane,ground,torus,disc,tube" help:"The shape."`
	Position  geom.Vec3 `unit:"m" slider:"-50..50" help:"Where it starts. Changing this teleports it."`
	Rotation  geom.Vec3 `unit:"rad" slider:"-3.1416..3.1416" help:"How it starts turned: pitch about X, yaw about Y, roll about Z."`
	Scale     geom.Vec3 `default:"[1,1,1]" uniform:"true" slider:"0.1..5" help:"Stretches it along its own axes."`

	Width          float64               `default:"1" range:"0.." slider:"0.1..20" unit:"m" when:"primitive=box,plane,ground" help:"Along X."`
	Height         float64               `default:"1" range:"0.." slider:"0.1..20" unit:"m" when:"primitive=box,cylinder,capsule,plane,ground,tube" help:"Along Y. A ground without a depth takes this for it."`
	Depth          float64               `default:"1" range:"0.." slider:"0.1..20" unit:"m" when:"primitive=box,ground" help:"Along Z."`
	Diameter       float64               `default:"1" range:"0.." slider:"0.1..20" unit:"m" when:"primitive=sphere,cylinder,capsule,torus,tube" help:"Across it. A capsule without a radius takes half of this."`
	Radius         float64               `default:"0.5" range:"0.." slider:"0.05..10" unit:"m" when:"primitive=capsule,disc" help:"From its axis to its side."`
	DiameterTop    ecs.Optional[float64] `range:"0.." slider:"0..20" unit:"m" when:"primitive=cylinder" help:"Across a cylinder's top, if not the diameter. 0 makes a cone."`
	DiameterBottom ecs.Optional[float64] `range:"0.." slider:"0..20" unit:"m" when:"primitive=cylinder" help:"Across a cylinder's bottom, if not the diameter."`
	Thickness      float64               `default:"0.3" range:"0.." slider:"0.05..5" unit:"m" when:"primitive=torus" help:"Across the tube of a torus."`
	Segments       int                   `default:"32" range:"1..512" slider:"2..64" when:"primitive=sphere" help:"How smooth a sphere is."`
	Tessellation   int                   `default:"24" range:"3..512" slider:"3..64" when:"primitive=cylinder,capsule,torus,disc,tube" help:"How many sides it has."`
	Subdivisions   int                   `default:"1" range:"1..512" slider:"1..32" when:"primitive=ground" help:"How many cells a ground has along each side."`
	PivotAtBottom  bool                  `when:"primitive=box,sphere,cylinder,capsule" help:"Makes the position its base, and not its centre."`

	Color    ecs.Optional[geom.Color] `help:"A plain colour. When it is given, the material is ignored."`
	Material Material                 `when:"color=null" help:"The surface, unless a colour is given."`

	Visible    bool `default:"true" help:"Whether it can be seen. A hidden entity still takes part in the game."`
	AutoCreate bool `default:"true" help:"If false, there is no shape until meshprimitive.create asks for it."`

	Size ecs.Optional[float64] `unused:"true" help:"Has no effect: use width, height, depth or diameter."`

	absent bool // disposed of, or not created yet
}

// Material is how the surface of a [MeshPrimitive] takes the light.
type Material struct {
	DiffuseColor  geom.Color `default:"[1,1,1]" alias:"diffuse" help:"Its colour in white light."`
	SpecularColor geom.Color `default:"[1,1,1]" help:"The colour of its highlights. Black is matt."`
	EmissiveColor geom.Color `alias:"emissive" help:"The colour that it has without any light."`
	Alpha         float64    `default:"1" range:"0..1" slider:"0..1" help:"Opacity: 1 is solid."`

	AlbedoTexture    string                `asset:"image" help:"An image for its colour, which diffuseColor tints. Any image makes the surface metallic-roughness."`
	NormalTexture    string                `asset:"image" help:"An image for its bumps."`
	RoughnessTexture string                `asset:"image" help:"An image whose green is its roughness, and whose blue multiplies metallic."`
	AmbientTexture   string                `asset:"image" help:"An image whose red is how much of the sky's light reaches it."`
	Metallic         float64               `range:"0..1" slider:"0..1" help:"With an image: 1 is bare metal."`
	Roughness        ecs.Optional[float64] `range:"0..1" slider:"0..1" help:"With an image: 0 is a mirror. If left out, it is 1."`
	UScale           float64               `default:"1" slider:"0.1..20" help:"How many times its images repeat across it."`
	VScale           float64               `default:"1" slider:"0.1..20" help:"How many times its images repeat down it."`

	AmbientColor          ecs.Optional[geom.Color] `unused:"true" help:"Has no effect: use a HemisphericLight."`
	MaxSimultaneousLights ecs.Optional[int]        `unused:"true" help:"Has no effect: every light reaches every surface."`
}

func definePrimitive(r *engine.Registry) {
	engine.Define(r, engine.Component[MeshPrimitive]{
		Name:    "MeshPrimitive",
		Help:    "A box, sphere or other simple shape. It gives the entity its place in the world.",
		Places:  true,
		Listens: primitiveRequests,
		Emits:   []ecs.AnyEvent{created, materialApplied, disposed},
		Resolve: (*MeshPrimitive).resolve,
		Added: func(w *ecs.World, e ecs.Entity, m *MeshPrimitive) {
			w.Place(e, geom.Transform{Position: m.Position, Rotation: geom.FromEuler(m.Rotation), Scale: m.Scale})
			m.absent = !m.AutoCreate
			m.show(w, e)
		},
		Changed: primitiveChanged,
		Removed: func(w *ecs.World, e ecs.Entity, _ *MeshPrimitive) {
			// An entity that is leaving stays placed.
			if w.Unplace(e); !w.Placed(e) {
				if model := ecs.Get[Mesh](w, e); model != nil {
					model.place(w, e)
				}
			}
		},
		Look: func(w *ecs.World, _ ecs.Entity, m *MeshPrimitive, look *render.Appearance) {
			part := m.part()
			if !m.Color.Set {
				part.Surface = m.Material.textured(w, part.Shape.TwoSided())
			}
			look.Parts = append(look.Parts, part)
		},
		Handles: func(m *MeshPrimitive) engine.Handles {
			return engine.Handles{Position: "position", Rotation: "rotation", Size: m.sizeProps()}
		},
		Export: exportPrimitive,
	})
}

func (m *MeshPrimitive) resolve(given func(prop string) bool) {
	if m.Primitive == "ground" && given("height") && !given("depth") {
		m.Depth = m.Height
	}
	if m.Primitive == "capsule" && given("diameter") && !given("radius") {
		m.Radius = m.Diameter / 2
	}
}

func (m *MeshPrimitive) show(w *ecs.World, e ecs.Entity) { w.SetVisible(e, m.Visible && !m.absent) }

// primitiveChanged applies only what was written, so that an edit never undoes what play has done to the rest.
func primitiveChanged(w *ecs.World, e ecs.Entity, m *MeshPrimitive, wrote func(prop string) bool) {
	if wrote("position") {
		w.Teleport(e, m.Position)
	}
	if wrote("rotation") {
		w.SetRotation(e, geom.FromEuler(m.Rotation))
	}
	if wrote("scale") {
		w.SetScale(e, m.Scale)
	}
	if wrote("autoCreate") {
		m.absent = !m.AutoCreate
	}
	if wrote("visible") || wrote("autoCreate") {
		m.show(w, e)
	}
}

func exportPrimitive(w *ecs.World, e ecs.Entity, m *MeshPrimitive) {
	pose := w.Transform(e)
	m.Position, m.Scale, m.AutoCreate = pose.Position, pose.Scale, !m.absent
	m.Rotation = placing.Angles(pose.Rotation, m.Rotation)
}

func (m *MeshPrimitive) part() render.Part {
	part := render.Part{Material: m.surface()}
	part.Shape, part.Size = m.shape()
	switch m.Primitive {
	case "box", "sphere", "cylinder", "capsule":
		if m.PivotAtBottom {
			part.Offset.Y = -part.Shape.Bounds().Min.Y * part.Size.Y
		}
	}
	return part
}

func (m *MeshPrimitive) shape() (geom.Shape, geom.Vec3) {
	switch m.Primitive {
	case "sphere":
		return geom.SphereShape(m.Diameter, m.Segments)
	case "cylinder":
		return geom.CylinderShape(m.Height, m.DiameterTop.Or(m.Diameter), m.DiameterBottom.Or(m.Diameter), m.Tessellation)
	case "capsule":
		return geom.CapsuleShape(m.Height, m.Radius, m.Tessellation)
	case "plane":
		return geom.PlaneShape(m.Width, m.Height)
	case "ground":
		return geom.GroundShape(m.Width, m.Depth, m.Subdivisions)
	case "torus":
		return geom.TorusShape(m.Diameter, m.Thickness, m.Tessellation)
	case "disc":
		return geom.DiscShape(m.Radius, m.Tessellation)
	case "tube":
		return geom.TubeShape(m.Diameter, m.Height, m.Tessellation)
	}
	return geom.BoxShape(m.Width, m.Height, m.Depth)
}

func (m *MeshPrimitive) sizeProps() [3]string {
	switch m.Primitive {
	case "sphere":
		return [3]string{"diameter", "diameter", "diameter"}
	case "cylinder":
		if m.DiameterBottom.Set {
			return [3]string{"diameterBottom", "height", "diameterBottom"}
		}
		return [3]string{"diameter", "height", "diameter"}
	case "tube":
		return [3]string{"diameter", "height", "diameter"}
	case "capsule":
		return [3]string{"radius", "height", "radius"}
	case "plane":
		return [3]string{"width", "height", ""}
	case "ground":
		return [3]string{"width", "", "depth"}
	case "torus":
		return [3]string{"diameter", "thickness", "diameter"}
	case "disc":
		return [3]string{"radius", "", "radius"}
	}
	return [3]string{"width", "height", "depth"}
}

func (m *MeshPrimitive) surface() render.Material {
	if m.Color.Set {
		return render.Material{Diffuse: m.Color.Value, Specular: geom.Color{R: 1, G: 1, B: 1}, Alpha: 1}
	}
	own := &m.Material
	return render.Material{Diffuse: own.DiffuseColor, Specular: own.SpecularColor, Emissive: own.EmissiveColor, Alpha: own.Alpha}
}
