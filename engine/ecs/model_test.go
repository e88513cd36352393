package ecs_test

import (
	"flag"
	"os"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/internal/hosting"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line can still choose another
	os.Exit(m.Run())
}

// model is what the world should hold, in plain lists.
type model struct {
	all, healthy, tagged, live, parked []string
	hp                                 map[string]float64
}

func without(list []string, id string) []string {
	return slices.DeleteFunc(list, func(other string) bool { return other == id })
}

func (m *model) remove(id string) {
	m.healthy, m.tagged = without(m.healthy, id), without(m.tagged, id)
	if slices.Contains(m.live, id) {
		m.live, m.parked = without(m.live, id), append(m.parked, id)
	} else if !slices.Contains(m.parked, id) {
		m.all = without(m.all, id)
	}
}

func (m *model) active(id string) bool {
	return slices.Contains(m.all, id) && !slices.Contains(m.parked, id)
}

func TestTheWorldFollowsAPlainModelAlsoThroughSnapshots(t *testing.T) {
	c := catalog()
	rapid.Check(t, func(t *rapid.T) {
		h, slots := hosting.NewHost(c, nil), []string{"P-0", "P-1", "P-2"}
		same(t, nil, h.AddPool("P", 3, ecs.Prefab{Tags: []string{"x"}, Components: []any{&health{HP: 3}}}))
		m := model{all: slices.Clone(slots), parked: slices.Clone(slots), hp: map[string]float64{}}
		anyID := rapid.SampledFrom(append([]string{"A", "B", "9", "1"}, slots...))
		t.Repeat(map[string]func(*rapid.T){
			"spawn": func(t *rapid.T) {
				id := anyID.Draw(t, "id")
				_, err := h.Spawn(id, ecs.Prefab{Tags: []string{"z"}})
				if same(t, slices.Contains(m.all, id), err != nil); err == nil {
					m.all = append(m.all, id)
				}
			},
			"remove": func(t *rapid.T) {
				id := anyID.Draw(t, "id")
				h.Remove(h.Find(id))
				m.remove(id)
			},
			"acquire": func(t *rapid.T) {
				if len(m.parked) == 0 {
					m.remove(m.live[0])
				}
				id := m.parked[len(m.parked)-1]
				m.parked, m.live, m.hp[id] = without(m.parked, id), append(m.live, id), 3
				m.healthy, m.tagged = append(m.healthy, id), append(m.tagged, id)
				same(t, id, take(h))
			},
			"add": func(t *rapid.T) {
				id, hp := anyID.Draw(t, "id"), rapid.Float64().Draw(t, "hp")
				ecs.Add(h.World, h.Find(id), &health{HP: hp, scars: []string{id}, friend: h.Find(anyID.Draw(t, "friend"))})
				if m.active(id) {
					h.Move(h.Find(id), geom.Vec3{X: hp, Y: h.Random()})
					m.healthy, m.hp[id] = append(without(m.healthy, id), id), hp
				}
			},
			"drop": func(t *rapid.T) {
				id := anyID.Draw(t, "id")
				ecs.Drop[health](h.World, h.Find(id))
				m.healthy = without(m.healthy, id)
			},
			"toggle tag": func(t *rapid.T) {
				if id := anyID.Draw(t, "id"); slices.Contains(m.tagged, id) {
					h.RemoveTag(h.Find(id), "x")
					m.tagged = without(m.tagged, id)
				} else if h.AddTag(h.Find(id), "x"); m.active(id) {
					m.tagged = append(m.tagged, id)
				}
			},
			"step": func(*rapid.T) { h.Step(nil) },
			"restore": func(t *rapid.T) {
				restored, err := hosting.Restore(c, nil, h.Snapshot())
				same(t, nil, err)
				same(t, string(h.Snapshot()), string(restored.Snapshot()))
				h = restored
			},
			"": func(t *rapid.T) {
				var all, healthy, tagged []string
				for e := range h.Entities() {
					all = append(all, h.ID(e))
					same(t, m.active(h.ID(e)), h.Active(e))
				}
				for e, c := range ecs.Each[health](h.World) {
					healthy = append(healthy, h.ID(e))
					same(t, m.hp[h.ID(e)], c.HP)
				}
				for e := range h.Tagged("x") {
					tagged = append(tagged, h.ID(e))
				}
				if !slices.Equal(all, m.all) || !slices.Equal(healthy, m.healthy) || !slices.Equal(tagged, m.tagged) {
					t.Fatalf("the world has %v %v %v, the model %+v", all, healthy, tagged, m)
				}
			},
		})
	})
}
