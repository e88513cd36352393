package mesh

import (
	"github.com/pitlane/pitlane/components/internal/placing"
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
)

// Mesh draws a model. Alone, it gives its entity its place, which Position, Rotation and Scale only seed. Beside a
// [MeshPrimitive] that place is the primitive's, and the model stays at its own unless it follows.
type Mesh struct {
	Src            string     `asset:"model,prefix=assetServerUrl,if=autoLoad" help:"A GLB or glTF file, a model source, or model:ALIAS. A relative URL starts at the scene's."`
	AssetServerURL string     `help:"Goes in front of src."`
	Position       geom.Vec3  `unit:"m" slider:"-50..50" help:"Where it starts. Changing this teleports it."`
	Rotation       geom.Vec3  `unit:"rad" slider:"-3.1416..3.1416" help:"How it starts turned: pitch about X, yaw about Y, roll about Z."`
	Scale          float64    `default:"1" slider:"0.1..5" help:"How many times its own size it is."`
	Tint           geom.Color `default:"[1,1,1]" help:"Multiplies its colours, so a white model takes this one. Bound wheels keep theirs."`

	Visible  bool `default:"true" help:"Whether it can be seen. A hidden entity still takes part in the game."`
	AutoLoad bool `default:"true" help:"If false, the file is not fetched until mesh.load asks for it."`

	Follow    bool    `help:"Beside a MeshPrimitive, takes X and Z from it. The height stays the model's own."`
	FaceMode  string  `default:"velocity" options:"velocity,proxy" when:"follow=true" help:"Whether it faces the way that it travels, or the way that the MeshPrimitive does."`
	YawOffset float64 `unit:"rad" slider:"-3.1416..3.1416" when:"follow=true" help:"Added to the way that it faces."`

	Fit    Fit       `help:"Resizes and seats the model before the scale applies."`
	Skin   Skin      `help:"Replaces the model's textures."`
	Wheels WheelPose `help:"Poses the model's bound wheels, within their visual limits."`

	Instanced      bool `unused:"true" help:"Has no effect: every model is loaded once and drawn instanced."`
	LockRootMotion bool `unused:"true" help:"Has no effect: animations are not played."`

	status     string `help:"Empty until the load starts, then loading, loaded or error."`
	url        string `asset:"model"` // what is shown, or empty
	facing     float64
	faceLocked bool
	tracking   bool      // last is known
	last       geom.Vec3 // where the entity that it follows was a tick ago
}

// Fit brings a model from another source to the size and the axes of a scene.
type Fit struct {
	FitHeight      float64 `range:"0.." slider:"0..10" unit:"m" help:"The height to scale it to. 0 is no limit."`
	FitLength      float64 `range:"0.." slider:"0..20" unit:"m" help:"The length to scale its longer level side to. With a height too, it fits both."`
	SeatOnGround   bool    `help:"Centres it over its position, with its lowest point there."`
	Yaw            float64 `unit:"rad" slider:"-3.1416..3.1416" help:"Turns it about Y."`
	Pitch          float64 `unit:"rad" slider:"-3.1416..3.1416" help:"Tips it about X, before it is measured."`
	YOffset        float64 `unit:"m" slider:"-5..5" help:"Raises it."`
	MeshNameFilter string  `help:"Measures only the meshes whose names contain this, if any does."`
}

// Skin is images to wear in place of a model's own.
type Skin struct {
	AlbedoTexture   string `asset:"image" help:"The image for its colour."`
	EmissiveTexture string `asset:"image" help:"The image for its glow."`
	ExtrasFlag      string `help:"Changes only the materials that have this set in their glTF extras."`
}

// WheelPose is how the wheels of a model stand.
type WheelPose struct {
	Steer  float64 `unit:"rad" slider:"-0.8..0.8" help:"Turns the front wheels to the driver's right."`
	Travel float64 `unit:"m" slider:"-0.3..0.3" help:"Raises the wheels into the body."`
	Spin   float64 `unit:"rad" slider:"-3.1416..3.1416" help:"Rolls the wheels forward."`
}

func defineModel(r *engine.Registry) {
	engine.Define(r, engine.Component[Mesh]{
		Name:     "Mesh",
		Help:     "A model from a file. It gives the entity its place in the world, unless a MeshPrimitive does.",
		Places:   true,
		Priority: -200, // a follower faces the way that this tick's systems moved it
		Update:   updateModels,
		Listens:  modelListeners,
		Emits:    []ecs.AnyEvent{loading, loaded, loadFailed},
		Added:    modelAdded,
		Changed:  modelChanged,
		Removed: func(w *ecs.World, e ecs.Entity, _ *Mesh) {
			if alone(w, e) {
				w.Unplace(e)
			}
		},
		Look: func(w *ecs.World, e ecs.Entity, m *Mesh, look *render.Appearance) {
			if alone(w, e) {
				m.addParts(w, look)
			}
		},
		Draw: drawModels,
		Handles: func(*Mesh) engine.Handles {
			return engine.Handles{Position: "position", Rotation: "rotation", Size: [3]string{"scale", "scale", "scale"}}
		},
		Export: exportModel,
	})
}

// alone reports whether an entity's Mesh is what places it.
func alone(w *ecs.World, e ecs.Entity) bool { return ecs.Get[MeshPrimitive](w, e) == nil }

func uniform(scale float64) geom.Vec3 { return geom.Vec3{X: scale, Y: scale, Z: scale} }

func (m *Mesh) ownPose() geom.Transform {
	return geom.Transform{Position: m.Position, Rotation: geom.FromEuler(m.Rotation), Scale: uniform(m.Scale)}
}

func (m *Mesh) place(w *ecs.World, e ecs.Entity) {
	w.Place(e, m.ownPose())
	w.SetVisible(e, m.Visible)
}

func modelAdded(w *ecs.World, e ecs.Entity, m *Mesh) {
	if alone(w, e) {
		m.place(w, e)
	}
	m.facing, m.tracking = m.Rotation.Y, false
	m.choose(w, e, m.AutoLoad)
}

// modelChanged applies only what was written, so that an edit never undoes what play has done to the rest.
func modelChanged(w *ecs.World, e ecs.Entity, m *Mesh, wrote func(prop string) bool) {
	if alone(w, e) {
		if wrote("position") {
			w.Teleport(e, m.Position)
		}
		if wrote("rotation") {
			w.SetRotation(e, geom.FromEuler(m.Rotation))
		}
		if wrote("scale") {
			w.SetScale(e, uniform(m.Scale))
		}
		if wrote("visible") {
			w.SetVisible(e, m.Visible)
		}
	}
	if wrote("rotation") || wrote("follow") || wrote("faceMode") {
		m.facing, m.tracking = m.Rotation.Y, false
	}
	if wrote("src") || wrote("assetServerUrl") || wrote("autoLoad") {
		m.choose(w, e, m.AutoLoad || m.url != "" && !wrote("autoLoad"))
		if w.Tick() > 0 { // before that, an edit equals a load
			m.announce(w, e)
		}
	}
}

func exportModel(w *ecs.World, e ecs.Entity, m *Mesh) {
	m.AutoLoad = m.AutoLoad || m.url != ""
	if pose := w.Transform(e); alone(w, e) {
		m.Position, m.Rotation, m.Scale = pose.Position, placing.Angles(pose.Rotation, m.Rotation), pose.Scale.X
	}
}

func updateModels(w *ecs.World) {
	for e, m := range ecs.Each[Mesh](w) {
		if m.Follow {
			m.face(w, e)
		}
		if m.status == "" {
			m.announce(w, e)
		}
	}
}

func (m *Mesh) face(w *ecs.World, e ecs.Entity) {
	const leastMove = 0.001
	at := w.Position(e)
	switch step := (geom.Vec3{X: at.X - m.last.X, Z: at.Z - m.last.Z}); {
	case m.faceLocked:
	case m.FaceMode == "proxy":
		m.facing = w.Rotation(e).Euler().Y
	case m.tracking && step.Len() > leastMove:
		m.facing = geom.Atan2(step.X, step.Z)
	}
	m.last, m.tracking = at, true
}

// poseBeside is where a model is drawn when a MeshPrimitive has the entity's place.
func (m *Mesh) poseBeside(f *engine.Frame, e ecs.Entity) geom.Transform {
	if !m.Follow {
		return m.ownPose()
	}
	leader, turn := f.Transform(e), m.Rotation
	if turn.Y = m.facing; m.FaceMode == "proxy" && !m.faceLocked {
		turn.Y = leader.Rotation.Euler().Y
	}
	turn.Y += m.YawOffset
	leader.Position.Y = m.Position.Y
	return geom.Transform{Position: leader.Position, Rotation: geom.FromEuler(turn), Scale: uniform(m.Scale)}
}
