package rigid_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/pitlane/pitlane/components"
	"github.com/pitlane/pitlane/engine"
)

func load(t testing.TB, things []string) *engine.Game {
	g := engine.New(components.Registry())
	_, err := g.Load([]byte(scene(things...)))
	must(t, err)
	return g
}

// ratio times the same ticks of two scenes in turns, and reports what the second costs over the first. Each sample counts
// at its fastest of all rounds, which leaves out the times that the machine was busy with something else. The first
// scene's samples are of several ticks, so that both are as long, and as likely to be disturbed.
func ratio(b *testing.B, most float64, firstSample int, scenes ...[]string) {
	const ticks = 150
	var fastest [2][ticks]time.Duration
	for b.Loop() {
		for i, length := range []int{firstSample, 1} {
			g := load(b, scenes[i])
			must(b, g.Step(1))
			for sample := range ticks / length {
				start := time.Now()
				must(b, g.Step(length))
				if took := time.Since(start); fastest[i][sample] == 0 || took < fastest[i][sample] {
					fastest[i][sample] = took
				}
			}
		}
	}
	var total [2]float64
	for i := range total {
		for _, took := range fastest[i] {
			total[i] += took.Seconds() * 1000 / ticks
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(total[0], "ms/tick-small")
	b.ReportMetric(total[1], "ms/tick-large")
	b.ReportMetric(total[1]/total[0], "ratio")
	if total[1] > most*total[0] {
		b.Errorf("%.3f ms over %.3f ms is %.1f, and should be at most %v", total[1], total[0], total[1]/total[0], most)
	}
}

// BenchmarkThousandBodiesOverHundred drops bodies into a pile, which is awake throughout.
func BenchmarkThousandBodiesOverHundred(b *testing.B) { ratio(b, 12, 10, rain(100), rain(1000)) }

func BenchmarkTenThousandStaticsOverNone(b *testing.B) {
	crowded := rain(100)
	for i := range 10000 {
		crowded = append(crowded, thing(fmt.Sprint("Post", i), at(float64(i%100)*3+9, 0.5, float64(i/100)*3), fixed))
	}
	ratio(b, 1.2, 1, rain(100), crowded)
}
