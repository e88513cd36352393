package light

import (
	"github.com/pitlane/pitlane/components/mesh"
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
)

// DirectionalLight is a sun: parallel light, which can throw shadows.
type DirectionalLight struct {
	Direction     geom.Vec3  `default:"[-1,-3,-1]" slider:"-3..3" help:"The way the light travels, at any length. Zero is straight down."`
	Intensity     float64    `default:"0.8" range:"0.." slider:"0..2" help:"Its brightness."`
	Diffuse       geom.Color `default:"[1,1,1]" alias:"color" help:"Its colour."`
	Specular      geom.Color `default:"[1,1,1]" help:"The colour of its highlights."`
	ShadowEnabled bool       `default:"true" help:"Whether it throws the shadows of entities that have a Shadow."`
	ShadowMaxZ    float64    `default:"100" range:"1.." slider:"10..300" unit:"m" when:"shadowEnabled=true" help:"How far shadows reach from where the camera looks."`
	ShadowMapSize int        `default:"1024" range:"16..8192" slider:"256..4096" unit:"px" when:"shadowEnabled=true" help:"The side of the shadow map. Larger is sharper and slower."`
	Position      geom.Vec3  `default:"[15,30,15]" slider:"-50..50" unit:"m" help:"Where the editor shows it. The light is the same everywhere."`
	AutoCreate    bool       `default:"true" help:"If false, the light is off."`

	ShadowMinZ float64 `unused:"true" help:"Has no effect: the shadow map fits itself to the view."`

	toldIntensity, toldDirection, toldDiffuse, toldSpecular told
}

type sunEvent struct {
	EntityID  string    `ref:"entity" help:"The light."`
	Direction geom.Vec3 `help:"The way it travels, at length 1."`
	Position  geom.Vec3 `help:"Where the editor shows it."`
	Intensity float64   `help:"Its brightness."`
}

type shadowMapEvent struct {
	EntityID      string `ref:"entity" help:"The light."`
	ShadowMapSize int    `help:"The side of its shadow map."`
}

type directionEvent struct {
	EntityID  string    `ref:"entity" help:"The light."`
	Direction geom.Vec3 `help:"The way it travels, at length 1."`
}

type colorEvent struct {
	EntityID string     `ref:"entity" help:"The light."`
	Diffuse  geom.Color `help:"Its colour."`
	Specular geom.Color `help:"The colour of its highlights."`
}

var (
	sunCreated    = ecs.NewEvent[sunEvent]("directionallight.created", "A sun came on.")
	shadowCreated = ecs.NewEvent[shadowMapEvent]("directionallight.shadow.created", "A sun came on with shadows.")
	sunIntensity  = ecs.NewEvent[intensityEvent]("directionallight.intensity.changed", "A sun's intensity changed by more than 0.001.")
	sunDirection  = ecs.NewEvent[directionEvent]("directionallight.direction.changed", "A sun's direction changed by more than 0.001.")
	sunColor      = ecs.NewEvent[colorEvent]("directionallight.color.changed", "One of a sun's colours changed by more than 0.001.")
)

func defineDirectional(r *engine.Registry) {
	engine.Define(r, engine.Component[DirectionalLight]{
		Name:    "DirectionalLight",
		Help:    "A sun: light from one direction, with shadows. Add a HemisphericLight, or what faces away is black.",
		Emits:   []ecs.AnyEvent{sunCreated, shadowCreated, sunIntensity, sunDirection, sunColor},
		Added:   sunAdded,
		Changed: sunChanged,
		Draw:    drawSuns,
		Guides:  func(f *engine.Frame, _ ecs.Entity, l *DirectionalLight) { guideArrow(f, l.Position, l.travel()) },
		Handles: func(*DirectionalLight) engine.Handles { return engine.Handles{Position: "position"} },
	})
}

func (l *DirectionalLight) travel() geom.Vec3 { return unit(l.Direction, geom.Vec3{Y: -1}) }

func (l *DirectionalLight) canCast() bool { return l.AutoCreate && l.ShadowEnabled }

func sunAdded(w *ecs.World, e ecs.Entity, l *DirectionalLight) {
	l.toldIntensity, l.toldDirection, l.toldDiffuse, l.toldSpecular = number(l.Intensity), told{l.travel()}, color(l.Diffuse), color(l.Specular)
	announceSun(w, e, l)
}

func announceSun(w *ecs.World, e ecs.Entity, l *DirectionalLight) {
	id := w.ID(e)
	if l.AutoCreate {
		sunCreated.Emit(w, sunEvent{id, l.travel(), l.Position, l.Intensity})
	}
	if l.canCast() {
		shadowCreated.Emit(w, shadowMapEvent{id, l.ShadowMapSize})
	}
}

func sunChanged(w *ecs.World, e ecs.Entity, l *DirectionalLight, wrote func(prop string) bool) {
	id := w.ID(e)
	if wrote("autoCreate") {
		announceSun(w, e, l)
	}
	if l.toldIntensity.isNews(w, number(l.Intensity)) {
		sunIntensity.Emit(w, intensityEvent{id, l.Intensity})
	}
	if l.toldDirection.isNews(w, told{l.travel()}) {
		sunDirection.Emit(w, directionEvent{id, l.travel()})
	}
	if diffuse, specular := l.toldDiffuse.isNews(w, color(l.Diffuse)), l.toldSpecular.isNews(w, color(l.Specular)); diffuse || specular {
		sunColor.Emit(w, colorEvent{id, l.Diffuse, l.Specular})
	}
}

func drawSuns(f *engine.Frame) {
	caster := shadowCaster(f.World)
	for _, l := range ecs.Each[DirectionalLight](f.World) {
		if !l.AutoCreate {
			continue
		}
		sun := render.Sun{Direction: l.travel(), Diffuse: l.Diffuse.Scale(l.Intensity), Specular: l.Specular.Scale(l.Intensity)}
		if l == caster {
			sun.ShadowMapSize, sun.ShadowDistance = l.ShadowMapSize, l.ShadowMaxZ
		}
		f.List.Suns = append(f.List.Suns, sun)
	}
}

// shadowCaster returns the one sun that throws shadows, or nil.
func shadowCaster(w *ecs.World) *DirectionalLight {
	var first *DirectionalLight
	choice := false
	for _, l := range ecs.Each[DirectionalLight](w) {
		if l.canCast() && first == nil {
			first = l
		} else if l.canCast() {
			choice = true
		}
	}
	if !choice { // the usual case, which is spared a walk over every Shadow
		return first
	}
	for _, shadow := range ecs.Each[mesh.Shadow](w) {
		if shadow.Light == "" {
			continue
		}
		if named := ecs.Get[DirectionalLight](w, w.Find(shadow.Light)); named != nil && named.canCast() {
			return named
		}
	}
	return first
}
