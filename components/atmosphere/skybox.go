package atmosphere

import (
	"github.com/pitlane/pitlane/components/light"
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
)

// Skybox is a sky with a sun, and stars if it likes.
type Skybox struct {
	ZenithColor  geom.Color `default:"[0.08,0.12,0.28]" help:"The colour overhead."`
	HorizonColor geom.Color `default:"[0.95,0.55,0.32]" help:"The colour at the horizon."`
	GroundColor  geom.Color `default:"[0.12,0.08,0.16]" help:"The colour below the horizon."`
	SunColor     geom.Color `default:"[1,0.85,0.65]" help:"The colour of the sun, its halo and its haze. Black leaves them out."`
	SunDirection geom.Vec3  `default:"[0.4,0.18,0.2]" slider:"-1..1" help:"The way to the sun, at any length, unless it follows a light."`
	SunSize      float64    `default:"0.9994" range:"0..1" slider:"0.99..1" help:"The cosine of the disc's radius. Nearer to 1 is smaller."`
	SunGlowSize  float64    `default:"80" range:"1.." slider:"1..500" help:"How tight the halo is. Larger is smaller."`
	FollowLight  string     `ref:"tag" help:"The tag of a DirectionalLight for the sun to shine from, or \"auto\" for the first."`
	Stars        float64    `range:"0..1" help:"How thick the stars are. They fade where the sky is bright."`
	StarsBelow   bool       `when:"stars!=0" help:"Whether there are stars below the horizon too, as in space."`

	Size float64 `default:"800" unused:"true" help:"Has no effect: the sky is behind everything."`

	toldSun geom.Vec3 // zero until the first tick
}

type sunEvent struct {
	EntityID string    `ref:"entity" help:"The sky."`
	Sun      geom.Vec3 `help:"The way to the sun, at length 1."`
}

var (
	skyCreated = ecs.NewEvent[ecs.EntityEvent]("skybox.created", "A sky appeared.")
	sunChanged = ecs.NewEvent[sunEvent]("skybox.sun.changed", "A sky's sun moved by more than 0.001.")
)

func defineSkybox(r *engine.Registry) {
	engine.Define(r, engine.Component[Skybox]{
		Name:   "Skybox",
		Help:   "A gradient sky with a sun and stars, in place of the background. Metal mirrors it, but it lights nothing.",
		Emits:  []ecs.AnyEvent{skyCreated, sunChanged},
		Added:  func(w *ecs.World, e ecs.Entity, _ *Skybox) { skyCreated.Emit(w, ecs.EntityEvent{EntityID: w.ID(e)}) },
		Update: watchSuns,
		Draw:   drawSkybox,
	})
}

// sun returns the way to the sun, at length 1.
func (s *Skybox) sun(w *ecs.World) geom.Vec3 {
	toward := s.SunDirection
	if s.FollowLight != "" {
		for e, l := range ecs.Each[light.DirectionalLight](w) {
			if s.FollowLight == "auto" || w.HasTag(e, s.FollowLight) {
				toward = l.Direction.Scale(-1)
				break
			}
		}
	}
	if toward = toward.Normalize(); toward.LenSq() == 0 {
		toward.Y = 1
	}
	return toward
}

func watchSuns(w *ecs.World) {
	const least = 0.001
	for e, s := range ecs.Each[Skybox](w) {
		if sun, told := s.sun(w), s.toldSun; sun.Sub(told).Len() > least {
			if s.toldSun = sun; told.LenSq() > 0 {
				sunChanged.Emit(w, sunEvent{w.ID(e), sun})
			}
		}
	}
}

func drawSkybox(f *engine.Frame) {
	for _, s := range ecs.Each[Skybox](f.World) {
		f.List.Atmosphere.Skybox = render.Skybox{
			Shown: true, Zenith: s.ZenithColor, Horizon: s.HorizonColor, Ground: s.GroundColor, Sun: s.SunColor,
			SunDirection: s.sun(f.World), SunSize: s.SunSize, SunGlow: s.SunGlowSize, Stars: s.Stars, StarsBelow: s.StarsBelow,
		}
		return
	}
}
