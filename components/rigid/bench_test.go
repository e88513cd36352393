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

// ratio times the same ticks of two scenes in turns, and reports what the second costs over the first. Each tick counts
// at its fastest of all rounds, which leaves out the times that the machine was busy with something else.
func ratio(b *testing.B, most float64, scenes ...[]string) {
	const ticks = 150
	var fastest [2][ticks]time.Duration
	for b.Loop() {
		for i, things := range scenes {
			g := load(b, things)
			must(b, g.Step(1))
			for tick := range ticks {
				start := time.Now()
				must(b, g.Step(1))
				if took := time.Since(start); fastest[i][tick] == 0 || took < fastest[i][tick] {
					fastest[i][tick] = took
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
		b.Errorf("the ratio is %.1f, and should be at most %v", total[1]/total[0], most)
	}
}

// BenchmarkThousandBodiesOverHundred drops bodies into a pile, which is awake throughout.
func BenchmarkThousandBodiesOverHundred(b *testing.B) { ratio(b, 12, rain(100), rain(1000)) }

func BenchmarkTenThousandStaticsOverNone(b *testing.B) {
	crowded := rain(100)
	for i := range 10000 {
		crowded = append(crowded, thing(fmt.Sprint("Post", i), at(float64(i%100)*3+9, 0.5, float64(i/100)*3), fixed))
	}
	ratio(b, 1.2, rain(100), crowded)
}
