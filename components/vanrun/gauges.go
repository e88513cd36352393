package vanrun

import (
	"math"
	"strconv"

	"github.com/pitlane/pitlane/components/autopilot"
	"github.com/pitlane/pitlane/components/combat"
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
)

var (
	white  = geom.Color{R: 1, G: 1, B: 1}
	green  = geom.Color{R: 0.4, G: 0.92, B: 0.5}
	yellow = geom.Color{R: 1, G: 0.83, B: 0.25}
	red    = geom.Color{R: 1, G: 0.36, B: 0.3}
)

// numbered keeps the texts of one prefix and a number, so that a frame makes none twice.
type numbered struct {
	prefix string
	texts  []string
}

func (n *numbered) text(prefix string, number int) string {
	number = min(max(number, 0), 9999)
	if prefix != n.prefix {
		n.prefix, n.texts = prefix, n.texts[:0]
	}
	for len(n.texts) <= number { // these count down, so the first call makes them all
		n.texts = append(n.texts, prefix+strconv.Itoa(len(n.texts)))
	}
	return n.texts[number]
}

type gauges struct {
	clock, ammo numbered
	chevron     [3]geom.Vec3
}

var weaponNames = map[string]string{
	"machinegun": "Machine gun ", "missiles": "Missiles ", "oilSlick": "Oil slicks ", "smokeScreen": "Smoke screens ",
}

func drawGauges(f *engine.Frame) {
	w := f.World
	d, r := runOf(w)
	if d == nil || d.phase != running {
		return
	}
	g := ecs.Scratch[gauges](w)
	gauge := func(anchor render.Anchor, text string, fill float64, color geom.Color) {
		f.Label(render.Label{
			Text: text, Anchor: anchor, Size: 16, Color: white, Alpha: 1, Backdrop: true, Bar: render.Bar{Width: 150, Fill: fill, Color: color},
		})
	}
	if health := ecs.Get[combat.Health](w, r.player); health != nil {
		fill, color := health.HP/max(health.MaxHP, 1e-9), green
		if fill < 0.35 {
			color = red
		}
		gauge(render.TopLeft, "Health", fill, color)
	}
	if mount := ecs.Get[combat.WeaponMount](w, r.player); mount != nil {
		label := render.Label{Text: "No weapon", Size: 16, Color: white, Alpha: 1, Backdrop: true}
		if name := weaponNames[mount.Weapon]; name != "" && mount.Ammo > 0 {
			label.Text, label.Color = g.ammo.text(name, mount.Ammo), yellow
		}
		f.Label(label)
	}
	gauge(render.TopRight, "To the border", r.along/d.Distance, yellow)
	clock := render.Label{
		Text:   g.clock.text("Time ", int(geom.Clamp(math.Ceil(d.secondsLeft), 0, 9999))),
		Anchor: render.TopRight, Size: 16, Color: white, Alpha: 1, Backdrop: true,
	}
	if d.secondsLeft*d.CruiseSpeed < d.Distance-r.along {
		clock.Color = red
	}
	f.Label(clock)
	if ahead, right, waiting := d.vanFrom(w, &r); waiting && !r.stowed && ahead > 0 {
		hint := render.Label{Text: "↑ Drive up the ramp ↑", Anchor: render.Bottom, Size: 22, Color: green, Alpha: 1, Backdrop: true}
		if right < -linedUp {
			hint.Text, hint.Color = "← Van to the left", yellow
		} else if right > linedUp {
			hint.Text, hint.Color = "Van to the right →", yellow
		}
		f.Label(hint)
		g.markLane(f, r.road, f.Position(d.van), ahead, hint.Color)
	}
}

// markLane draws chevrons on the road, from the player up to the van's ramp.
func (g *gauges) markLane(f *engine.Frame, road *autopilot.Road, van geom.Vec3, ahead float64, color geom.Color) {
	const first, step, farthest = 7, 5, 90
	along, side := road.Locate(van)
	nearest := first + float64(step*max(0, math.Ceil((ahead-farthest-first)/step)))
	for n := range farthest/step + 1 {
		back := nearest + float64(n*step)
		if back >= ahead {
			break
		}
		for i := range g.chevron {
			arm := float64(i - 1)
			g.chevron[i], _ = road.At(along-back-float64(1.4*math.Abs(arm)), side+arm)
			g.chevron[i].Y = 0.12
		}
		f.List.Line(g.chevron[:], render.LineStyle{Color: color, Width: 4, StartAlpha: 0.9, EndAlpha: 0.9})
	}
}
