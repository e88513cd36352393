package engine

import (
	"github.com/pitlane/pitlane/engine/internal/schema"
)

// profiler adds up the real time that each system takes. The simulation never sees it.
type profiler struct {
	finished func(system string) // nil while it is off
	lap      int64
	ticks    int
	next     int
	systems  []systemTime // in running order
}

type systemTime struct {
	name  string
	spent int64 // nanoseconds
}

// Profile turns the timing of systems on or off. It returns what was measured since the last call as JSON:
// {"ticks", "systems": [{"name", "milliseconds"}]}, in running order and summed over those ticks.
func (g tooling) Profile(on bool) []byte {
	p := &g.tuning.profiler
	var out schema.Encoder
	out.Object(func() {
		out.Key("ticks").Int(p.ticks)
		out.Key("systems").Array(func() {
			for _, system := range p.systems {
				out.Object(func() {
					out.Key("name").Text(system.name)
					out.Key("milliseconds").Float(float64(system.spent) / 1e6)
				})
			}
		})
	})
	if *p = (profiler{}); on {
		p.finished = p.finish
	}
	return out.Bytes
}

// beginTick returns what to call after each system, or nil.
func (p *profiler) beginTick() func(system string) {
	if p.finished != nil {
		p.ticks, p.next, p.lap = p.ticks+1, 0, nanotime()
	}
	return p.finished
}

func (p *profiler) finish(system string) {
	if p.ticks == 0 {
		return // a listener called Profile in the middle of this tick
	}
	if p.next == len(p.systems) {
		p.systems = append(p.systems, systemTime{name: system})
	}
	now := nanotime()
	p.systems[p.next].spent += now - p.lap
	p.next, p.lap = p.next+1, now
}
