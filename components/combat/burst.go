package combat

import (
	"math"

	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
)

type burstKind int

const (
	sparkBurst burstKind = iota
	trailBurst
	splashBurst
	fireBurst
)

// burst is a sight that touches nothing. Its picture is worked out from its age alone, so it pauses, slows and resumes
// with the game, and its particles take no memory.
type burst struct {
	kind         burstKind
	at, velocity geom.Vec3
	size, age    float64
}

func (b *burst) life() float64 {
	switch b.kind {
	case sparkBurst, splashBurst:
		return 0.3
	case trailBurst:
		return 0.7
	default:
		return 1.3
	}
}

func (b *battlefield) show(sight burst) { b.bursts = keep(b.bursts, sight) }

func (b *battlefield) fadeBursts() {
	bursts := b.bursts[:0]
	for _, sight := range b.bursts {
		if sight.age += ecs.Dt; sight.age < sight.life() {
			bursts = append(bursts, sight)
		}
	}
	b.bursts = bursts
}

// dice gives the same numbers for the same place in every frame, and leaves the world's random stream alone.
type dice uint32

func diceAt(at geom.Vec3) dice {
	return dice(math.Float32bits(float32(at.Dot(geom.Vec3{X: 1.3, Y: 2.9, Z: 7.1}))))
}

// roll returns a number from 0 to 1.
func (d *dice) roll() float64 {
	*d = (*d^*d>>15)*2246822519 + 374761393
	return float64(float64(*d>>8) / (1 << 24))
}

// way returns a point of the upper half of the cube from −1 to 1.
func (d *dice) way() geom.Vec3 {
	return geom.Vec3{X: d.roll() - 0.5, Y: d.roll(), Z: d.roll() - 0.5}.Mul(geom.Vec3{X: 2, Y: 1, Z: 2})
}

// mix goes from a to b as t goes from 0 to 1.
func mix(a, b, t float64) float64 { return a + float64((b-a)*t) }

func (b *burst) draw(f *engine.Frame) {
	const drag = 2.5
	age := max(0, b.age-unseen(f))
	t, d := age/b.life(), diceAt(b.at)
	at, rest := b.at.AddScaled(b.velocity, (1-geom.Exp(-drag*age))/drag), 1-t
	switch b.kind {
	case sparkBurst:
		glow(f, at, b.size*rest*rest, 1, d.roll())
		sparks(f, &d, at, 6, 9, age, rest)
	case trailBurst:
		puff(f, at.AddScaled(d.way(), t), b.size*mix(0.5, 1.6, t), paleSmoke, 0.6*rest*rest, 1-age/0.09, d.roll())
	case splashBurst:
		for range 7 {
			puff(f, at.AddScaled(d.way(), b.size*t).AddScaled(up, -t*t), 0.2*b.size, oilSheen.Scale(0.3), min(1, 3*rest), 0, d.roll())
		}
	default:
		grown := 1 - float64(rest*rest*rest*rest*rest*rest)
		for range 9 {
			way, cooling := d.way(), mix(0.3, 0.75, d.roll())
			center := at.AddScaled(way, 0.65*b.size*grown).AddScaled(up, b.size*mix(0.1, 0.8, t))
			puff(f, center, b.size*mix(0.25, 0.75, grown), soot, min(0.95, 1.7*rest), 1-t/cooling, d.roll())
		}
		sparks(f, &d, at, 14, 6*b.size, age, 1-float64(t/0.6))
		if flash := 1 - float64(t/0.25); flash > 0 {
			glow(f, at.AddScaled(up, 0.3*b.size), 2*b.size*flash, 0.5, d.roll())
			f.List.Lamps = append(f.List.Lamps, render.Lamp{
				Position: at.AddScaled(up, 0.6*b.size), Color: flame, Intensity: 2.5 * flash, Range: 5 * b.size, Even: true,
			})
		}
	}
}

// sparks draws streaks that fly out from a point and fall.
func sparks(f *engine.Frame, d *dice, from geom.Vec3, count int, speed, age, alpha float64) {
	const streakSeconds, halfGravity = 0.045, 10
	for i := 0; i < count && alpha > 0; i++ {
		velocity := d.way().Scale(speed)
		at := func(t float64) geom.Vec3 { return from.AddScaled(velocity, t).AddScaled(up, -halfGravity*t*t) }
		streak(f, at(max(0, age-streakSeconds)), at(age), 2, min(1, 2*alpha))
	}
}
