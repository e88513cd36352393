package engine

import (
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/render"
)

// Component is everything that the struct T brings to a game. Only Name is required.
//
// Each entity's T owns its slices, and their memory is used again when it goes: copy into them, and share none.
type Component[T any] struct {
	// T may appear only as *T: see schema.Erased.

	// Name is the component's key in scenes. Help is a sentence or two for the panel and the reference.
	Name, Help string
	// Requires names the components that it needs on the same entity. Without them it should do nothing.
	// [Place] stands for any component that Places.
	Requires []string
	// Places says that the component gives its entity a place, with [ecs.World.Place].
	Places bool

	// Update is the system. It runs once a tick, whether or not any entity has a T.
	Update func(w *ecs.World)
	// Priority orders Update, and also Draw: higher first, and equals in the order of definition.
	Priority int
	// Listens run as soon as their event is emitted, also between ticks. Emits lists what the component emits.
	Listens []ecs.Listener
	Emits   []ecs.AnyEvent

	// Resolve runs after props are read from JSON, to fill in those whose default depends on others.
	// given reports whether a prop, dotted if it is nested, was written.
	Resolve func(component *T, given func(prop string) bool)
	// Added runs when an entity gets a T, which includes each time a pool hands it out. A new entity has all its
	// components by then, and their hooks run in the order of definition. Restoring a snapshot runs no hook.
	Added func(w *ecs.World, e ecs.Entity, component *T)
	// Changed runs after an edit, a reload or a patch. wrote reports whether it wrote a prop.
	Changed func(w *ecs.World, e ecs.Entity, component *T, wrote func(prop string) bool)
	// Removed runs before an entity loses its T, is destroyed or parked, or its world is shut down.
	Removed func(w *ecs.World, e ecs.Entity, component *T)
	// Pool makes an entity that has a T the blueprint of a pool. An empty name stands for the entity's id.
	Pool func(component *T) (name string, size int)
	// InnerPool is like Pool, but the entity stays, and the blueprint is T's props "tags" and "components".
	InnerPool func(component *T) (name string, size int)

	// Look adds to the appearance of a visible entity, in the order of definition. The result is kept until the
	// entity is edited or restyled. It must change nothing in the world.
	Look func(w *ecs.World, e ecs.Entity, component *T, look *render.Appearance)
	// Draw adds cameras, lights, sprites and lines to each drawn frame, also while the game is paused.
	// It may change View components, and nothing else in the world.
	Draw func(f *Frame)
	// View marks state that follows the viewer, as a camera's does. It is left out of the hash, so no system may read it.
	View bool
	// Steered says that the component reads [Input.Stick], so that a touch screen shows one.
	Steered bool

	// Guides draws what cannot be seen of a selected entity, such as a range, with [Frame.Guide].
	Guides func(f *Frame, e ecs.Entity, component *T)
	// Handles names the props that the editor's gizmos change.
	Handles func(component *T) Handles
	// Export brings the props of a copy up to date when the running world is written as a scene.
	Export func(w *ecs.World, e ecs.Entity, component *T)
	// Actions are the buttons on the component's panel.
	Actions []Action
	// NoHotkey keeps the panel from being given a key.
	NoHotkey bool
	// PanelStartsClosed ignores its Debugger's "visible", by which scenes ask to see the component and not its panel.
	PanelStartsClosed bool
}

// Place is the entry of [Component.Requires] that is met by any component that gives its entity a place.
const Place = "(place)"

// Handles names props for the editor's gizmos. An empty name means that there is no such gizmo.
type Handles struct {
	// Position is a point in the world, and Rotation is [pitch, yaw, roll].
	Position, Rotation string
	// Size is the number that grows along each local axis. Axes may share one, as a sphere's do.
	Size [3]string
}

// Action is a button that emits an event for each entity, with {"entityId": id} as its payload.
type Action struct {
	Label, Help string
	Event       ecs.AnyEvent
	// Prop is the prop that the button stands beside, if any.
	Prop string
}
