//go:build unix

package components_test

import (
	"bytes"
	"regexp"
	"runtime"
	"runtime/debug"
	"syscall"
	"testing"

	"github.com/pitlane/pitlane/components"
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/remote"
	"github.com/pitlane/pitlane/engine/testdata/allocs"
)

// cpuMilliseconds leaves out the time that the machine gives to other programs.
func cpuMilliseconds() float64 {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return float64(usage.Utime.Nano()+usage.Stime.Nano()) / 1e6
}

func liveBytes() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

// costOfLoading returns the CPU time, and the megabytes allocated and kept, from a text to its first frame.
// The collector is held back, since when it runs depends on what the benchmark itself holds.
func costOfLoading(b *testing.B, text []byte) [3]float64 {
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	game := engine.New(components.Registry())
	p, before := page{b, remote.New(game)}, liveBytes()
	start := cpuMilliseconds()
	took := allocs.Bytes(func() {
		if _, err := game.Load(text); err != nil {
			b.Fatal(err)
		}
		p.frame()
	})
	cost := [3]float64{cpuMilliseconds() - start, float64(took) / 1e6, (liveBytes() - before) / 1e6}
	runtime.KeepAlive(p)
	return cost
}

// BenchmarkLoadIsLinear fails if ten times the entities cost over 15 times the time, or 12 times the memory.
func BenchmarkLoadIsLinear(b *testing.B) {
	box := regexp.MustCompile(`"Box(\d+)": \{"components": \{`)
	for _, c := range [][2]string{
		{"clean", "$0"},
		{"misspelt", `$0"Lifetim$1": {}, `},
		{"missing-files", `$0"Mesh": {"src": "gone$1.glb"}, `},
	} {
		for _, layout := range [][2]string{{"pretty", "\n      "}, {"one-line", " "}} {
			b.Run(c[0]+"/"+layout[0], func(b *testing.B) {
				var texts [2][]byte
				for i, count := range []int{10_000, 100_000} {
					text := bytes.ReplaceAll(box.ReplaceAll(movingBoxes(count), []byte(c[1])), []byte("\n"), []byte(" "))
					texts[i] = bytes.ReplaceAll(text, []byte(`, "`), []byte(","+layout[1]+`"`))
				}
				var least [2][3]float64
				for b.Loop() {
					for round := range 10 { // each measure counts at its least of five
						i := round % 2
						for measure, cost := range costOfLoading(b, texts[i]) {
							if least[i][measure] == 0 || cost < least[i][measure] {
								least[i][measure] = cost
							}
						}
					}
				}
				b.ReportMetric(0, "ns/op")
				for measure, unit := range []string{"ms", "MB-allocated", "MB-kept"} {
					small, large, most := least[0][measure], least[1][measure], []float64{15, 12, 12}[measure]
					b.ReportMetric(small, unit+"-10k")
					b.ReportMetric(large, unit+"-100k")
					if large > most*small {
						b.Errorf("%.1f over %.1f %s is %.1f, and should be at most %v", large, small, unit, large/small, most)
					}
				}
			})
		}
	}
}
