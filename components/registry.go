// Package components gathers the built-in components. Each family is a package of its own, and uses nothing that a
// user's component could not.
package components

import (
	"github.com/pitlane/pitlane/components/atmosphere"
	"github.com/pitlane/pitlane/components/autopilot"
	"github.com/pitlane/pitlane/components/basics"
	"github.com/pitlane/pitlane/components/camera"
	"github.com/pitlane/pitlane/components/character"
	"github.com/pitlane/pitlane/components/combat"
	"github.com/pitlane/pitlane/components/driving"
	"github.com/pitlane/pitlane/components/gravity"
	"github.com/pitlane/pitlane/components/hud"
	"github.com/pitlane/pitlane/components/light"
	"github.com/pitlane/pitlane/components/mesh"
	"github.com/pitlane/pitlane/components/rigid"
	"github.com/pitlane/pitlane/components/sound"
	"github.com/pitlane/pitlane/components/spacegolf"
	"github.com/pitlane/pitlane/components/vanrun"
	"github.com/pitlane/pitlane/engine"
)

// Registry returns a new registry with every built-in component, to which [engine.Define] can add more.
func Registry() *engine.Registry {
	r := engine.NewRegistry()
	mesh.Register(r) // first, so that an entity has its place before other components look at it
	basics.Register(r)
	rigid.Register(r) // before the components that adjust a body
	character.Register(r)
	driving.Register(r)
	combat.Register(r)
	autopilot.Register(r)
	vanrun.Register(r)
	gravity.Register(r)
	light.Register(r)
	atmosphere.Register(r)
	camera.Register(r)
	spacegolf.Register(r) // after the cameras, since it frames the field only if none has
	hud.Register(r)
	sound.Register(r)
	return r
}
