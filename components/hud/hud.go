// Package hud holds what a game shows over its picture, and the score.
package hud

import (
	"slices"

	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
)

// Register defines the package's components.
func Register(r *engine.Registry) {
	defineScore(r)
	defineScoreboard(r)
	defineText(r)
	defineButton(r)
}

// follow shows or hides something on an event, and reports whether it was shown. Showing wins over hiding.
func follow(shown *bool, event string, showOn, hideOn []string) bool {
	show := slices.Contains(showOn, event)
	*shown = show || *shown && !slices.Contains(hideOn, event)
	return show
}

func isFor(f *engine.Frame, e ecs.Entity, device string) bool {
	return f.World.Visible(e) && (device == "any" || f.Touch == (device == "touch"))
}
