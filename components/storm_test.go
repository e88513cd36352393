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

var (
	stormSeeds = flag.Uint64("storm.seeds", 1, "how many storms TestAStormOfEditsLeavesNothingBehind plays")
	stormFirst = flag.Uint64("storm.first", 0, "the seed of the first")
)

type sliderProp struct {
	Name, Type, Ref, Asset string
	Slider                 []float64
	Options                []string
}

// storm edits a game as it plays, as the panel, the editor and a text editor can.
type storm struct {
	*rand.Rand
	*scenetest.Game
	t     *testing.T
	props map[string][]sliderProp // by component
	texts []string                // what the document has been
	state worldState
	done  []string
}

type authoredEntity struct {
	Tags       []string
	Components map[string]json.RawMessage
}

func oneOf[T any](s *storm, choices ...T) T { return choices[s.IntN(len(choices))] }

func (s *storm) authored() (entities map[string]authoredEntity) {
	must(s.t, json.Unmarshal([]byte(s.Source()), &entities))
	return entities
}

func (s *storm) value(p sliderProp, ids []string) any {
	number := func() float64 {
		if p.Slider == nil {
			return oneOf(s, 0., 1, -1, 10)
		}
		return oneOf(s, p.Slider[0], p.Slider[1], float64(int(p.Slider[0]+p.Slider[1])/2))
	}
	switch {
	case p.Type == "boolean":
		return s.IntN(2) == 0
	case p.Type == "number", p.Type == "integer":
		return number()
	case p.Type == "vector":
		return []float64{number(), number(), number()}
	case p.Options != nil:
		return oneOf(s, p.Options...)
	case p.Type == "string" && p.Asset == "":
		return oneOf(s, "", "player", "jump", "Rock", oneOf(s, ids...), oneOf(s, ids...))
	}
	return nil
}

// op makes up an edit. Half of them are to a van that is holding, or to what it holds.
func (s *storm) op() map[string]any {
	entities := s.authored()
	ids := append(slices.Sorted(maps.Keys(entities)), "Nobody")
	id := oneOf(s, ids...)
	if held := s.state.held(); len(held) > 0 && s.IntN(2) == 0 {
		car := oneOf(s, slices.Sorted(maps.Keys(held))...)
		blueprint, _, _ := strings.Cut(car, "-")
		id = oneOf(s, blueprint, held[car])
	}
	name := oneOf(s, append(slices.Sorted(maps.Keys(entities[id].Components)), "MeshPrimitive")...)
	op := map[string]any{"id": id}
	with := func(kind string, fields ...any) map[string]any {
		for op["op"] = kind; len(fields) > 0; fields = fields[2:] {
			op[fields[0].(string)] = fields[1]
		}
		return op
	}
	newID := oneOf(s, "Car", "Van", "Drone", "Drone-1", "Spark-0", "Spare", fmt.Sprint("Copy", s.IntN(4)))
	switch s.IntN(14) {
	case 0:
		return with("remove")
	case 1:
		return with("rename", "to", newID)
	case 2:
		return with("duplicate", "to", newID)
	case 3, 4:
		return with("removeComponent", "component", name)
	case 5, 6:
		return with("addComponent", "component", oneOf(s, strings.Fields(
			"MeshPrimitive Mesh Vehicle CarDrive Physics WeaponsVan Rider Pool EntityPool Lifetime Wormhole GravityBody WeaponMount Health")...))
	case 7:
		return with("setTags", "tags", oneOf(s, []string{}, []string{"player"}, []string{"rock", "player"}))
	case 8:
		pool := oneOf(s, [2]string{"Drone", "Pool"}, [2]string{"Rock", "Pool"}, [2]string{"Sparks", "EntityPool"})
		return with("set", "id", pool[0], "component", pool[1], "prop", "size", "value", s.IntN(6))
	}
	p := oneOf(s, s.props[name]...)
	if s.IntN(8) == 0 {
		return with("unset", "component", name, "prop", p.Name)
	}
	return with("set", "component", name, "prop", p.Name, "value", s.value(p, ids))
}

// strike makes one change. One that is refused must change nothing.
func (s *storm) strike() (refused bool) {
	source, hash := s.Source(), "" // hashing is slow, so it is kept for what can be refused half way
	var what string
	var err error
	switch kind := s.IntN(20); {
	case kind < 3:
		what = "undo"
		_, err = s.Undo()
	case kind < 5:
		what = "redo"
		_, err = s.Redo()
	case kind < 7:
		n := oneOf(s, 0, s.IntN(len(s.texts)))
		what = fmt.Sprint("reload text ", n)
		_, err = s.Reload([]byte(s.texts[n]))
	case kind < 8:
		n := s.IntN(len(source))
		what, hash = fmt.Sprint("reload, broken at ", n), s.Hash()
		_, err = s.Reload([]byte(source[:n] + oneOf(s, "", `"`+source[n:])))
	default:
		ops := []any{s.op()}
		for s.IntN(5) == 0 {
			ops, hash = append(ops, s.op()), s.Hash()
		}
		text, _ := json.Marshal(ops)
		what = string(text)
		_, err = s.Edit(text, oneOf(s, "", "", "drag"))
	}
	if errors.As(err, new(*ecs.Fault)) || err != nil && (s.Source() != source || hash != "" && s.Hash() != hash) {
		s.t.Fatalf("%s: %v", what, err)
	}
	if err == nil {
		s.texts = append(s.texts, s.Source())
		s.done = append(s.done, fmt.Sprintf("tick %d, text %d: %s", s.Tick(), len(s.texts)-1, what))
	}
	return err != nil
}

func TestAStormOfEditsLeavesNothingBehind(t *testing.T) {
	var declared struct {
		Components []struct {
			Name  string
			Props []sliderProp
		}
	}
	must(t, json.Unmarshal(components.Registry().Describe(), &declared))
	props := map[string][]sliderProp{}
	for _, c := range declared.Components {
		props[c.Name] = c.Props
	}
	scene := scenetest.Repo(t, "components/testdata/storm.json")
	for seed := *stormFirst; seed < *stormFirst+*stormSeeds; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			s := &storm{Rand: rand.New(rand.NewPCG(seed, 11)), Game: scenetest.Play(t, scene), t: t, props: props, texts: []string{scene}}
			defer func() {
				if t.Failed() {
					t.Log(strings.Join(s.done[max(0, len(s.done)-8):], "\n"))
				}
			}()
			s.blow(1000)
			s.calm(scene)
		})
	}
}

func (s *storm) blow(changes int) {
	midCapture := 0
	for made := 0; made < changes; {
		if s.strike() {
			continue
		}
		if made++; len(s.state.held()) > 0 {
			midCapture++
		}
		if s.IntN(3) == 0 {
			continue // several may come between two ticks
		}
		s.Send("pool.spawn", fmt.Sprintf(`{"pool": %q}`, oneOf(s, "Drone", "Drone", "Rock", "Spark", "Spare", "Car", "Van")))
		oneOf(s, s.Press, s.Release, s.Release)(oneOf(s, "KeyW", "KeyS", "KeyA", "Space"))
		s.Run(1 + s.IntN(6))
		s.Picture()
		s.Log = s.Log[:0]
		s.state = stateOf(s.t, s.Game)
		s.state.checkHidden(s.t)
		s.state.checkPools(s.t, s.Game)
		if s.IntN(40) == 0 {
			s.checkAgainstALoad()
		}
	}
	scenetest.Between(s.t, "changes while a van held a car", float64(midCapture), float64(changes)/4, float64(changes))
}

// checkAgainstALoad compares the pools with those that the document gives, and has a snapshot restored.
func (s *storm) checkAgainstALoad() {
	loaded := scenetest.PlayWith(s.t, s.Source(), nil)
	got, want := s.state.poolSizes(), stateOf(s.t, loaded).poolSizes()
	scenetest.Same(s.t, "the pools", slices.Sorted(maps.Keys(got)), slices.Sorted(maps.Keys(want)))
	// Of two pools with one name, a load takes the first, and a running world keeps the one that it has.
	if !slices.ContainsFunc(loaded.Warnings, func(warning string) bool { return strings.Contains(warning, "ignored") }) {
		scenetest.Same(s.t, "their sizes", got, want)
	}
	must(s.t, loaded.Restore(s.Snapshot()))
	scenetest.Same(s.t, "the hash of a restored game", loaded.Hash(), s.Hash())
}

// calm brings back the first text, with vans that serve nobody. Every car must show, and every slot come home.
func (s *storm) calm(scene string) {
	_, err := s.Reload([]byte(strings.ReplaceAll(scene, `"hitRadius"`, `"captureTag": "nobody", "hitRadius"`)))
	must(s.t, err)
	s.Run(6 * 60) // the longest hold on the slider, and more
	s.state = stateOf(s.t, s.Game)
	s.checkAgainstALoad()
	for _, e := range s.state.Entities {
		if e.Hidden || e.StowedIn != "" {
			s.t.Errorf("%s is still out of sight", e.ID)
		}
	}
	for pool := range s.state.poolSizes() {
		if _, live, _ := s.World().PoolSize(pool); live > 0 {
			s.t.Errorf("%d of %s never came back", live, pool)
		}
	}
}
