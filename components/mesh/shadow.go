package mesh

import (
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/render"
)

// Shadow has its entity cast and receive the sun's shadows.
type Shadow struct {
	CastShadow    bool   `default:"true" help:"Whether it throws a shadow."`
	ReceiveShadow bool   `default:"true" help:"Whether shadows fall on it."`
	Light         string `ref:"entity" help:"The DirectionalLight that should throw the shadows. One light does so for the whole scene: the first that a Shadow names, or else the first."`
}

func defineShadow(r *engine.Registry) {
	engine.Define(r, engine.Component[Shadow]{
		Name:     "Shadow",
		Help:     "Casts and receives the shadows of a DirectionalLight. In a scene without lights, everything does so anyway.",
		Requires: []string{engine.Place},
		Look:     shadowLook,
	})
}

func shadowLook(_ *ecs.World, _ ecs.Entity, s *Shadow, look *render.Appearance) {
	look.CastShadow, look.ReceiveShadow = s.CastShadow, s.ReceiveShadow
}
