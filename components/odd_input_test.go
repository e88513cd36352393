package components_test

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/components"
	"github.com/pitlane/pitlane/components/internal/scenetest"
	"github.com/pitlane/pitlane/engine/ecs"
)

var oddSeeds = flag.Uint64("odd.seeds", 3, "how many times TestOddValuesBreakNoScene plays each scene")

type declaredProp struct {
	Name, Type, Ref string
	Min, Max        *float64
	Options         []string
	Props           []declaredProp
	Items           *declaredProp
}

type declaredComponent struct {
	Name    string
	Props   []declaredProp
	Listens []string
}

// meddler does odd things to a game, most of which its declarations allow.
type meddler struct {
	*rand.Rand
	*scenetest.Game
	components map[string]declaredComponent
	events     map[string][]declaredProp
	done       []string
}

func anyOf[T any](m *meddler, choices ...T) T { return choices[m.IntN(len(choices))] }

func (m *meddler) value(p declaredProp) any {
	number := func(limit float64) float64 {
		x := anyOf(m, 0, 0, 1, -1, 3, 40, 1/limit, limit, -limit)
		if p.Type == "integer" {
			x = float64(int(x))
		}
		if p.Min != nil {
			x = max(x, *p.Min)
		}
		if p.Max != nil {
			x = min(x, *p.Max)
		}
		return x
	}
	switch p.Type {
	case "boolean":
		return m.IntN(2) == 0
	case "number":
		return number(anyOf(m, 1e9, 1e308))
	case "integer":
		return number(anyOf(m, 200, 2e9))
	case "vector":
		return []float64{number(1e308), number(1e9), number(1e9)}
	case "string":
		if len(p.Options) > 0 {
			return anyOf(m, p.Options...)
		}
		return anyOf(m, "", "nothing", "player", "missiles", "{a:9}{", anyOf(m, m.Entities()...), anyOf(m, m.Entities()...))
	case "list":
		items := []any{}
		for range m.IntN(3) {
			items = append(items, m.value(*p.Items))
		}
		return items
	case "object":
		return m.object(p.Props)
	}
	return nil
}

func (m *meddler) object(props []declaredProp) map[string]any {
	object := map[string]any{}
	for _, p := range props {
		if p.Ref == "entity" || m.IntN(3) == 0 {
			object[p.Name] = m.value(p)
		}
	}
	return object
}

func (m *meddler) meddle() error {
	id := anyOf(m, m.Entities()...)
	var entity struct{ Components map[string]json.RawMessage }
	_ = json.Unmarshal(m.Get(id), &entity)
	if len(entity.Components) == 0 {
		return nil
	}
	c := m.components[anyOf(m, slices.Sorted(maps.Keys(entity.Components))...)]
	note := func(what, name string, value any) []byte {
		text, _ := json.Marshal(value)
		m.done = append(m.done, fmt.Sprint(what, " ", name, " ", string(text)))
		return text
	}
	var err error
	switch kind := m.IntN(12); {
	case kind == 0 && len(m.Entities()) > 1:
		note("despawn", id, nil)
		_, err = m.Despawn(id)
	case kind < 4 && len(c.Listens) > 0:
		name := anyOf(m, c.Listens...)
		err = m.Emit(name, note("emit", name, m.object(m.events[name])))
	case len(c.Props) == 0:
	case kind < 8:
		p := anyOf(m, c.Props...)
		_, err = m.Set(id, c.Name, p.Name, note("set", id+" "+c.Name+"."+p.Name, m.value(p)))
	default:
		p := anyOf(m, c.Props...)
		err = m.Patch(id, c.Name, note("patch", id+" "+c.Name, map[string]any{p.Name: m.value(p)}))
	}
	return err
}

func TestOddValuesBreakNoScene(t *testing.T) {
	var declared struct {
		Components []declaredComponent
		Events     []struct {
			Name   string
			Fields []declaredProp
		}
	}
	if err := json.Unmarshal(components.Registry().Describe(), &declared); err != nil {
		t.Fatal(err)
	}
	byName, events := map[string]declaredComponent{}, map[string][]declaredProp{}
	for _, c := range declared.Components {
		byName[c.Name] = c
	}
	for _, e := range declared.Events {
		events[e.Name] = e.Fields
	}
	for seed := range *oddSeeds {
		for _, name := range []string{
			"weapons", "bullets", "hud", "sound", "movement", "keyboard-mover", "atmosphere", "lamps", "obstacle",
			"black-holes", "space-golf", "ai-driver", "road", "van-run",
		} {
			t.Run(fmt.Sprint(name, "/", seed), func(t *testing.T) {
				m := &meddler{Rand: rand.New(rand.NewPCG(seed, 8)), Game: scenetest.Play(t, scenetest.Shipped(t, name+".json")), components: byName, events: events}
				defer func() {
					if t.Failed() {
						t.Log(strings.Join(m.done, "\n"))
					}
				}()
				m.Press("Space")
				m.Press("ArrowUp")
				for range 20 {
					if err := m.meddle(); errors.As(err, new(*ecs.Fault)) {
						t.Fatal(err)
					}
					m.Run(6)
					m.Picture()
					if before, _, found := strings.Cut(string(m.Snapshot()), "NaN"); found {
						t.Fatal("a NaN follows ", before[max(0, len(before)-120):])
					}
				}
				fork := m.Fork()
				m.Run(5)
				fork.Run(5)
				scenetest.Same(t, "the hash of a restored game", fork.Hash(), m.Hash())
			})
		}
	}
}
