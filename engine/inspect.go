package engine

import (
	"reflect"
	"slices"

	"github.com/pitlane/pitlane/engine/internal/access"
	"github.com/pitlane/pitlane/engine/internal/document"
	"github.com/pitlane/pitlane/engine/internal/schema"
)

// liveSample bounds the entities whose running values one inspection reads, since it is repeated many times a second.
const liveSample = 200

// tuning is what a game keeps for the sake of tools.
type tuning struct {
	profiler  profiler
	savedText string
	saved     *document.Document // opened from savedText when it is first needed
	summaries map[*document.Kind]authoredSummary
}

// Inspect sums up one component over a scope as JSON: how many entities have it, its "props" as authored, their "live"
// values, and its "readouts".
// An empty scope gives the scene's "name", its "settings" as written, the "components" in use and the "panels" that it
// asks for.
func (g tooling) Inspect(scope access.Scope, options access.InspectOptions) ([]byte, error) {
	out := g.encoder()
	if scope.Component == "" {
		out.Object(func() {
			g.inspectScene(out)
			out.Key("settings").Raw(g.document.WrittenSettings())
			if options.Revert {
				out.Key("savedSettings").Raw(g.savedDocument().WrittenSettings())
			}
		})
		return out.Bytes, nil
	}
	r, err := g.reach(scope)
	if err != nil {
		return nil, err
	}
	out.Object(func() {
		out.Key("tick").Int(g.Tick())
		out.Key("authored").Int(len(r.authored))
		out.Key("active").Int(len(r.active))
		out.Key("spawned").Int(len(r.spawned))
		out.Key("pools").Array(func() { g.inspectPools(out, r) })
		out.Key("props").Raw(g.summarizeAuthored(r))
		g.inspectLive(out, r)
		if options.IDs {
			g.listIDs(out, r)
		}
		if options.Revert {
			out.Key("revert").Array(func() { g.listReverts(out, r) })
		}
	})
	return out.Bytes, nil
}

func (g *Game) inspectScene(out *schema.Encoder) {
	authored := make([]int, len(g.registry.defined))
	out.Key("name").Text(g.document.Settings().Name)
	out.Key("panels").Array(func() {
		for entity := range g.document.Entities() {
			for _, c := range entity.Components {
				authored[c.Kind.Index]++
			}
			for _, c := range entity.Panels {
				if g.registry.defined[c.Kind.PanelFor.Index].panelStartsClosed {
					c = c.Closed()
				}
				out.Object(func() {
					out.Key("component").Text(c.Kind.PanelFor.Name)
					out.Key("props")
					out.Value(c.Kind.Type, c.Value)
				})
			}
		}
	})
	out.Key("components").Array(func() {
		for i, d := range g.registry.defined {
			if active := d.count(g.host.World); authored[i]+active > 0 {
				out.Object(func() {
					out.Key("name").Text(d.Name)
					out.Key("authored").Int(authored[i])
					out.Key("active").Int(active)
				})
			}
		}
	})
}

func (g *Game) inspectPools(out *schema.Encoder, r reach) {
	for _, entity := range r.authored {
		if pool, owner := g.owns(entity); owner {
			size, live, _ := g.host.PoolSize(pool)
			out.Object(func() {
				out.Key("name").Text(pool)
				out.Key("size").Int(size)
				out.Key("live").Int(live)
			})
		}
	}
}

func (g *Game) inspectLive(out *schema.Encoder, r reach) {
	sample := make([]reflect.Value, min(len(r.active), liveSample))
	for i := range sample {
		e := r.active[i*len(r.active)/len(sample)]
		sample[i] = reflect.ValueOf(g.host.Component(e, r.kind.Name)).Elem()
	}
	summarize := func(name string, t *schema.Type, in func(reflect.Value) reflect.Value, idle bool) {
		s := spread{of: t}
		for _, component := range sample {
			s.add(in(component))
		}
		if len(sample) > 0 {
			out.Key(name).Object(func() {
				s.write(out)
				if idle {
					out.Key("idle").Bool(true)
				}
			})
		}
	}
	out.Key("live").Object(func() {
		for _, prop := range r.kind.Type.Props {
			summarize(prop.Path, prop.Type, prop.In, !slices.ContainsFunc(sample, prop.Applies))
		}
	})
	out.Key("readouts").Object(func() {
		for _, field := range r.kind.Type.Fields {
			if field.Readout() {
				summarize(field.Name, field.Type, field.In, false)
			}
		}
	})
}

func (g *Game) listIDs(out *schema.Encoder, r reach) {
	out.Key("authoredIds").Array(func() {
		for _, entity := range r.authored {
			out.Text(entity.ID)
		}
	})
	out.Key("activeIds").Array(func() {
		for _, e := range r.active {
			out.Text(g.host.ID(e))
		}
	})
	out.Key("spawnedIds").Array(func() {
		for _, e := range r.spawned {
			out.Text(g.host.ID(e))
		}
	})
}

// spread is how one value varies among entities.
type spread struct {
	of        *schema.Type
	first     reflect.Value
	mixed     bool
	parts     int // the numbers in each value: 1 for a number, 3 for a vector, and 0 for anything else
	low, high [3]float64
}

// add takes in a value, and reports whether it is the first or differs from the first.
func (s *spread) add(value reflect.Value) (novel bool) {
	if !s.first.IsValid() {
		s.first = value
	} else if s.of.Equal(s.first, value) {
		return false
	} else {
		s.mixed = true
	}
	numbers, parts := numbersIn(s.of, value)
	if s.parts == 0 {
		s.parts, s.low, s.high = parts, numbers, numbers
	}
	for i := range parts {
		s.low[i], s.high[i] = min(s.low[i], numbers[i]), max(s.high[i], numbers[i])
	}
	return true
}

func numbersIn(t *schema.Type, value reflect.Value) (numbers [3]float64, parts int) {
	switch {
	case t.Kind == schema.Optional && value.Field(1).Bool():
		return numbersIn(t.Elem, value.Field(0))
	case t.Kind == schema.Number:
		return [3]float64{value.Float()}, 1
	case t.Kind == schema.Integer:
		return [3]float64{float64(value.Int())}, 1
	case t.Kind == schema.Vector:
		return [3]float64{value.Field(0).Float(), value.Field(1).Float(), value.Field(2).Float()}, 3
	}
	return numbers, 0
}

func (s *spread) write(out *schema.Encoder) {
	out.Key("value")
	out.Value(s.of, s.first)
	out.Key("mixed").Bool(s.mixed)
	if s.mixed && s.parts > 0 {
		out.Key("ranges").Array(func() {
			for i := range s.parts {
				out.Array(func() {
					out.Float(s.low[i])
					out.Float(s.high[i])
				})
			}
		})
	}
}
