package gravity

import (
	"math"

	"github.com/pitlane/pitlane/components/internal/shader"
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
)

// BlackHole is a mass that swallows what it touches, and that a player can make heavier or lighter.
type BlackHole struct {
	Mass     float64    `default:"300" range:"0..1e12" slider:"0..3000" unit:"m³/s²" help:"Its strength: the pull at distance d is mass / d². It is kept from minMass to maxMass."`
	MinMass  float64    `default:"100" range:"0..1e12" slider:"0..3000" unit:"m³/s²" help:"The lightest that it gets."`
	MaxMass  float64    `default:"900" range:"0..1e12" slider:"0..3000" unit:"m³/s²" help:"The heaviest that it gets."`
	MassStep float64    `default:"100" range:"0..1e12" slider:"0..500" unit:"m³/s²" help:"What one step of a request, or one notch of the wheel, adds."`
	Radius   float64    `default:"1.5" range:"0..1e9" slider:"0.1..10" unit:"m" help:"The radius of its horizon at maxMass. The horizon's area goes with the mass."`
	Color    geom.Color `default:"[1,0.5,0.16]" help:"The colour of its glow."`

	wheel float64 // what the wheel has turned since the last step, in pixels
}

// MassRequest is the payload of [AdjustMass].
type MassRequest struct {
	EntityID string  `ref:"entity" required:"true" help:"The black hole."`
	Steps    float64 `default:"1" range:"-1e6..1e6" help:"How many times massStep to add. Negative is lighter."`
}

// MassEvent is the payload of [MassChanged].
type MassEvent struct {
	EntityID string  `ref:"entity" help:"The black hole."`
	Mass     float64 `unit:"m³/s²" help:"Its mass now."`
	Min, Max float64 `unit:"m³/s²" help:"The limit of its mass."`
}

// The events of a [BlackHole].
var (
	AdjustMass  = ecs.NewEvent[MassRequest]("blackhole.mass.adjust", "Makes a black hole heavier or lighter, within its limits.")
	MassChanged = ecs.NewEvent[MassEvent]("blackhole.mass.changed", "A request, the wheel or an edit changed a black hole's mass.")
)

func defineBlackHole(r *engine.Registry) {
	engine.Define(r, engine.Component[BlackHole]{
		Name:     "BlackHole",
		Help:     "Pulls and swallows every GravityBody. Requests and the wheel change its mass, and its size shows it.",
		Requires: []string{engine.Place},
		Listens:  []ecs.Listener{AdjustMass.Listen(adjustMass), dragWheel.Listen(wheelMass)},
		Emits:    []ecs.AnyEvent{MassChanged},
		Added:    func(_ *ecs.World, _ ecs.Entity, h *BlackHole) { h.Mass = h.limit(h.Mass) },
		Changed: func(w *ecs.World, e ecs.Entity, h *BlackHole, wrote func(string) bool) {
			if wrote("mass") || h.limit(h.Mass) != h.Mass {
				h.weigh(w, e, h.Mass)
			}
		},
		Look: func(w *ecs.World, e ecs.Entity, h *BlackHole, look *render.Appearance) {
			fitSphere(w, e, h.horizon(), look)
		},
		Draw: drawBlackHoles,
	})
}

func (h *BlackHole) limit(mass float64) float64 { return min(max(mass, h.MinMass), h.MaxMass) }

func (h *BlackHole) horizon() float64 {
	if h.Mass >= h.MaxMass {
		return h.Radius
	}
	return h.Radius * math.Sqrt(h.Mass/h.MaxMass)
}

func (h *BlackHole) weigh(w *ecs.World, e ecs.Entity, mass float64) {
	h.Mass = h.limit(mass)
	w.Restyle(e)
	MassChanged.Emit(w, MassEvent{w.ID(e), h.Mass, h.MinMass, h.MaxMass})
}

func adjustMass(w *ecs.World, request MassRequest) {
	e := w.Find(request.EntityID)
	if h := ecs.Get[BlackHole](w, e); h != nil {
		if mass := h.limit(h.Mass + float64(request.Steps*h.MassStep)); mass != h.Mass {
			h.weigh(w, e, mass)
		}
	}
}

// wheelMass takes one step for a notch, whose size differs between mice, and adds up a trackpad's small turns.
func wheelMass(w *ecs.World, turn wheelEvent) {
	const smallestNotch = 40
	if h := ecs.Get[BlackHole](w, w.Find(turn.EntityID)); h != nil {
		if h.wheel += turn.Delta; math.Abs(h.wheel) >= smallestNotch {
			steps := -math.Copysign(1, h.wheel)
			h.wheel = 0
			adjustMass(w, MassRequest{turn.EntityID, steps})
		}
	}
}

// accretion paints the gas around a horizon, which is at 1/3.6 of the sprite. Its param is the part of a turn.
var accretion = shader.Effect("black hole", `
float d = max(r * 3.6, 0.01);
float a = atan(uv.y, uv.x + 1e-6) + 6.2831853 * params.x;
float streaks = 0.62 + 0.22 * sin(2.0 * a + 17.0 * log(d)) + 0.16 * sin(3.0 * a + 31.0 * log(d) + 1.0);
float gas = exp(-1.5 * max(d - 1.0, 0.0)) * (1.0 - smoothstep(0.6, 1.0, r));
vec3 light = mix(color * color, color, gas) * gas * (0.5 + 4.0 * streaks * streaks) * (1.0 + 0.35 * uv.x / max(r, 0.01));
light += mix(color, vec3(1.0), 0.75) * 2.5 * bell(d - 1.1, 0.11);
float outside = smoothstep(0.96, 1.06, d);
return vec4((1.0 - exp(-light)) * outside, max(1.0 - outside, gas));
`)

func drawBlackHoles(f *engine.Frame) {
	const reach, ticksPerTurn = 3.6, 150
	turn := (float64(f.World.Tick()%ticksPerTurn) + f.List.Blend) / ticksPerTurn
	for e, h := range ecs.Each[BlackHole](f.World) {
		if f.World.Placed(e) && f.World.Visible(e) && f.List.Supports(accretion) {
			f.List.Sprites = append(f.List.Sprites, render.Sprite{
				Effect: accretion, Position: f.Position(e), Radius: reach * h.horizon(), Color: h.Color, Params: [4]float64{turn},
			})
		}
	}
}
