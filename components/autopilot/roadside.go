package autopilot

import (
	"math"

	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
)

// Roadside repeats a model along the [Road]. The copies are only drawn, and only near the camera.
type Roadside struct {
	Model      string     `asset:"model" help:"What to repeat. Its -Z points along the road."`
	Tint       geom.Color `default:"[1,1,1]" help:"Multiplies the model's colours."`
	Every      float64    `default:"10" range:"1.." slider:"2..200" unit:"m" help:"The step from one copy to the next."`
	From       float64    `default:"-100" slider:"-100..5000" unit:"m" help:"How far along the road the first one is."`
	To         float64    `default:"1000000" slider:"0..5000" unit:"m" help:"How far along the road they end."`
	Side       float64    `slider:"-100..100" unit:"m" help:"How far to the right of the centre line they stand. Negative is to the left."`
	BothSides  bool       `help:"Whether there is a second row on the other side, turned half round."`
	Scatter    float64    `range:"0.." slider:"0..100" unit:"m" help:"Moves each outward by up to this much, and also varies its place, turn and size, as for trees."`
	Scale      float64    `default:"1" range:"0.001..1000" slider:"0.2..5" help:"How many times its own size the model is."`
	Sight      float64    `default:"240" range:"0..2000" slider:"50..600" unit:"m" help:"How far from the camera they are drawn. Hide the end in Fog."`
	CastShadow bool       `help:"Whether they throw shadows."`
}

func defineRoadside(r *engine.Registry) {
	engine.Define(r, engine.Component[Roadside]{
		Name:     "Roadside",
		Help:     "Repeats a model along the Road: its surface, barriers, trees or signs. Nothing collides with the copies.",
		Priority: -1000, // after the cameras
		Draw:     drawRoadsides,
	})
}

func drawRoadsides(f *engine.Frame) {
	road := RoadOf(f.World)
	if road == nil {
		return
	}
	look := ecs.Scratch[render.Appearance](f.World)
	for e, row := range ecs.Each[Roadside](f.World) {
		if model, _ := engine.ModelOf(f.World, row.Model); model != nil {
			look.Parts, look.CastShadow, look.ReceiveShadow = append(look.Parts[:0], model.Body...), row.CastShadow, true
			for i := range look.Parts {
				look.Parts[i].Material.Diffuse = row.Tint
			}
			row.draw(f, e, road, look)
		}
	}
}

func (row *Roadside) draw(f *engine.Frame, e ecs.Entity, road *Road, look *render.Appearance) {
	const mostCopies = 4000
	camera := &f.List.Camera
	// All of Sight in the way that the camera looks along the road, and less in the other.
	here, facing := -camera.Eye.Z, -camera.Target.Sub(camera.Eye).Normalize().Z
	reach := func(facing float64) float64 { return float64(row.Sight * geom.Clamp(facing+facing+1, 0.12, 1)) }
	first := max(0, math.Ceil((here-reach(-facing)-row.From)/row.Every))
	last := (min(here+reach(facing), row.To) - row.From) / row.Every
	for i := range int(geom.Clamp(math.Floor(last-first)+1, 0, mostCopies)) {
		n := first + float64(i)
		row.place(f, e, road, look, n, 1)
		if row.BothSides {
			row.place(f, e, road, look, n, -1)
		}
	}
}

// place draws copy number n. hand is −1 for the second row.
func (row *Roadside) place(f *engine.Frame, e ecs.Entity, road *Road, look *render.Appearance, n, hand float64) {
	along, side, size, yaw := row.From+float64(n*row.Every), row.Side, row.Scale, float64((1-hand)*(math.Pi/2))
	if row.Scatter > 0 {
		bits := math.Float64bits(float64(along*hand) + float64(row.Side*0.37))
		chance := func() float64 {
			bits = (bits ^ bits>>31 + 1) * 0x9e3779b97f4a7c15
			bits = (bits ^ bits>>29) * 0xbf58476d1ce4e5b9
			return float64(float64(bits>>40) / (1 << 24))
		}
		along += float64(chance() * row.Every)
		side += math.Copysign(chance()*row.Scatter, side)
		size, yaw = size*(0.7+float64(0.6*chance())), float64(2*math.Pi*chance())
	}
	point, direction := road.At(along, side*hand)
	f.Show(e, look, &geom.Transform{
		Position: point, Rotation: geom.FromYaw(yaw + geom.Atan2(-direction.X, -direction.Z)), Scale: geom.Vec3{X: size, Y: size, Z: size},
	})
}
