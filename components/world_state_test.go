package components_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/components/basics"
	"github.com/pitlane/pitlane/components/internal/scenetest"
	"github.com/pitlane/pitlane/engine/ecs"
)

// worldState is what a snapshot says of who is out of sight and who is pooled.
type worldState struct {
	Entities []struct {
		ID, StowedIn   string
		Placed, Hidden bool
	}
	Components struct {
		MeshPrimitive, Mesh byID[struct{ Visible, Absent bool }]
		WeaponsVan          byID[struct {
			Car           string
			HideWhileHeld bool
		}]
		Rider byID[struct{ SeatedIn string }]
	}
	Pools [][2]struct {
		Name         string
		Parked, Live []int
		Lifetime     *struct{}
	}
}

// byID reads a snapshot's list of [id, fields] pairs.
type byID[T any] map[string]T

func (b *byID[T]) UnmarshalJSON(text []byte) error {
	var pairs []json.RawMessage
	err := json.Unmarshal(text, &pairs)
	*b = byID[T]{}
	for i := 0; i < len(pairs) && err == nil; i++ {
		var id string
		var fields T
		err = json.Unmarshal(pairs[i], &[]any{&id, &fields})
		(*b)[id] = fields
	}
	return err
}

// stateOf fails if any number in the world is not finite.
func stateOf(t *testing.T, g *scenetest.Game) (state worldState) {
	t.Helper()
	snapshot := g.Snapshot()
	for _, odd := range []string{"NaN", "Infinity"} {
		if before, _, found := strings.Cut(string(snapshot), odd); found {
			t.Fatalf("tick %d: %s follows %s", g.Tick(), odd, before[max(0, len(before)-200):])
		}
	}
	must(t, json.Unmarshal(snapshot, &state))
	return state
}

// held returns the van of each car that is being held.
func (s worldState) held() map[string]string {
	vans := map[string]string{}
	for id, van := range s.Components.WeaponsVan {
		if van.Car != "" {
			vans[van.Car] = id
		}
	}
	return vans
}

func (s worldState) checkHidden(t *testing.T) {
	t.Helper()
	held, stowedIn := s.held(), map[string]string{}
	for _, e := range s.Entities {
		stowedIn[e.ID] = e.StowedIn
	}
	for _, e := range s.Entities {
		inVan := s.Components.WeaponsVan[held[e.ID]].HideWhileHeld
		inHiddenCar := stowedIn[s.Components.Rider[e.ID].SeatedIn] != ""
		if (e.StowedIn != "") != (inVan || inHiddenCar) {
			t.Fatalf("%s is stowed in %q, held by %q, and seated in %q", e.ID, e.StowedIn, held[e.ID], s.Components.Rider[e.ID].SeatedIn)
		}
		seen := map[string]bool{}
		for id := e.ID; id != ""; id = stowedIn[id] {
			if seen[id] {
				t.Fatalf("%s is inside itself", id)
			}
			seen[id] = true
		}
		look, has := s.Components.MeshPrimitive[e.ID]
		if !has {
			look, has = s.Components.Mesh[e.ID]
		}
		if e.Placed && e.Hidden && (!has || look.Visible && !look.Absent) {
			t.Fatalf("%s is hidden, and no prop says so", e.ID)
		}
	}
}

func (s worldState) poolSizes() map[string]int {
	sizes := map[string]int{}
	for _, pair := range s.Pools {
		sizes[pair[0].Name] = len(pair[0].Parked) + len(pair[0].Live)
	}
	return sizes
}

// checkPools finds each slot once, in play only if it is handed out, and with the Lifetime that will bring it back.
func (s worldState) checkPools(t *testing.T, g *scenetest.Game) {
	t.Helper()
	w := g.World()
	for _, pair := range s.Pools {
		pool, expires := pair[0], pair[1].Lifetime != nil
		for i, slot := range slices.Sorted(slices.Values(slices.Concat(pool.Parked, pool.Live))) {
			id, live := fmt.Sprint(pool.Name, "-", slot), slices.Contains(pool.Live, slot)
			if owner, _ := w.PoolOf(w.Find(id)); slot != i || owner != pool.Name || g.Active(id) != live {
				t.Fatalf("%s is out of step with its pool: %+v", id, pool)
			}
			if live && expires && !ecs.Has[basics.Lifetime](w, w.Find(id)) {
				t.Fatalf("%s has lost its Lifetime", id)
			}
		}
	}
}
