package components_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/tailscale/hujson"

	"github.com/pitlane/pitlane/components"
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/model"
)

// got is for what the seeds are made of, which cannot fail.
func got[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func asJSON(value any) string { return string(got(json.Marshal(value))) }

var (
	fuzzedRegistry = sync.OnceValue(components.Registry)
	plainImage     = sync.OnceValue(func() []byte { return got(os.ReadFile("../scenes/textures/paving.png")) })
	plainCar       = sync.OnceValue(func() []byte {
		operations := `[{"op":"cube","object":"body","size":[1.8,1,4]}`
		for i, corner := range []string{"front_left", "front_right", "rear_left", "rear_right"} {
			operations += fmt.Sprintf(`,{"op":"cube","object":%[1]q,"size":[0.2,0.6,0.6]},
				{"op":"object_node","object":%[1]q,"node":{"transform":{"translation":[%[2]d,-0.4,%[3]d]}}},
				{"op":"vehicle_wheel","object":%[1]q,"connection":"wheel_%[1]s","pivot":[0,0,0],"radius":0.3,"width":0.2}`, corner, 1-i&1*2, 1-i&2)
		}
		return got(got(model.Read([]byte(operations + "]"))).GLB())
	})
)

// fuzzedGame has one small file of each kind, whatever name a scene asks for.
func fuzzedGame() *engine.Game {
	g := engine.New(fuzzedRegistry())
	g.ReadFile = func(name string) ([]byte, error) {
		switch path.Ext(name) {
		case ".json", ".glb":
			return plainCar(), nil
		case ".png", ".wav":
			return plainImage(), nil
		}
		return nil, os.ErrNotExist
	}
	return g
}

// seedScene is a shipped scene cut down to one entity of each make-up, and those that they name.
type seedScene struct {
	name, text string
	firsts     map[string]string // the components that no smaller scene has, each with an entity that has it
}

// seedScenes has the fewest small scenes that show every component.
var seedScenes = sync.OnceValue(func() (seeds []seedScene) {
	var all []seedScene
	for _, file := range got(filepath.Glob("../scenes/*.json")) {
		all = append(all, cutDown(filepath.Base(file), got(os.ReadFile(file))))
	}
	slices.SortStableFunc(all, func(a, b seedScene) int { return cmp.Compare(len(a.text), len(b.text)) })
	shown := map[string]string{}
	for _, scene := range all {
		if maps.DeleteFunc(scene.firsts, func(name, _ string) bool { return shown[name] != "" }); len(scene.firsts) > 0 {
			maps.Copy(shown, scene.firsts)
			seeds = append(seeds, scene)
		}
	}
	return seeds
})

func cutDown(name string, text []byte) seedScene {
	var wrapped struct{ Entities map[string]json.RawMessage }
	var bare map[string]json.RawMessage
	text = got(hujson.Standardize(text))
	if _ = json.Unmarshal(text, &wrapped); wrapped.Entities == nil {
		_ = json.Unmarshal(text, &bare)
		delete(bare, "$schema")
		wrapped.Entities = bare
	}
	scene, kept, makeUps := seedScene{name: name, firsts: map[string]string{}}, map[string]json.RawMessage{}, map[string]bool{}
	for _, id := range slices.Sorted(maps.Keys(wrapped.Entities)) {
		var entity struct{ Components map[string]json.RawMessage }
		_ = json.Unmarshal(wrapped.Entities[id], &entity)
		names := slices.Sorted(maps.Keys(entity.Components))
		if makeUp := strings.Join(names, " "); !makeUps[makeUp] || strings.Count(string(text), `"`+id+`"`) > 1 {
			makeUps[makeUp], kept[id] = true, wrapped.Entities[id]
			for _, name := range names {
				scene.firsts[name] = id
			}
		}
	}
	scene.text = asJSON(map[string]any{"entities": kept})
	return scene
}

type sampledProp struct {
	Name, Type, Ref string
	Default         json.RawMessage
	Options         []string
	Props           []sampledProp
	Items           *sampledProp
}

// sample returns a value of the prop's type with every part present. An entity is id, and an option the nth.
func (p sampledProp) sample(id string, nth int) any {
	switch {
	case p.Ref == "entity":
		return id
	case p.Options != nil:
		return p.Options[nth%len(p.Options)]
	case p.Type == "object":
		object := map[string]any{}
		for _, inner := range p.Props {
			object[inner.Name] = inner.sample(id, nth)
		}
		return object
	case p.Type == "list":
		return []any{p.Items.sample(id, nth)}
	case len(p.Default) > 0 && string(p.Default) != "null":
		return p.Default
	}
	return map[string]any{"number": 1, "integer": 1, "vector": [3]int{1, 1, 1}, "color": [3]int{1, 1, 1}, "string": "", "boolean": true}[p.Type]
}

// declarations has the props of each component and the fields of each event, and the events that a component hears.
var declarations = sync.OnceValues(func() (objects map[string]sampledProp, listens map[string][]string) {
	var declared struct {
		Components, Events []struct {
			Name          string
			Props, Fields []sampledProp
			Listens       []string
		}
	}
	if err := json.Unmarshal(fuzzedRegistry().Describe(), &declared); err != nil {
		panic(err)
	}
	objects, listens = map[string]sampledProp{}, map[string][]string{}
	for _, d := range slices.Concat(declared.Components, declared.Events) {
		objects[d.Name] = sampledProp{Type: "object", Props: slices.Concat(d.Props, d.Fields)}
		if d.Listens != nil {
			listens[d.Name] = d.Listens
		}
	}
	return objects, listens
})

// propExamples shows the fuzzer every component, prop and option, and the seeds' scenes.
func propExamples() (examples []string) {
	objects, listens := declarations()
	for _, name := range slices.Sorted(maps.Keys(objects)) {
		if _, isComponent := listens[name]; isComponent {
			examples = append(examples, `{"components":{"`+name+`":{}}}`)
		}
		for nth := range 8 {
			examples = append(examples, asJSON(map[string]any{name: objects[name].sample("", nth)}))
		}
	}
	for _, scene := range seedScenes() {
		examples = append(examples, scene.text)
	}
	return examples
}

// callsOn returns what a page might do to a component of an entity. They are written as a recording's inputs are.
func callsOn(id, component string) (calls [][]any) {
	objects, listens := declarations()
	props := objects[component].sample(id, 0)
	for _, event := range listens[component] {
		calls = append(calls, []any{"emit", event, objects[event].sample(id, 0)})
	}
	type op = map[string]any
	entity := op{"components": op{"MeshPrimitive": op{}, component: op{}}}
	edits := []op{{"op": "duplicate", "id": id, "to": "Twin"}, {"op": "removeComponent", "id": "Twin", "component": component},
		{"op": "addComponent", "id": "Twin", "component": component, "props": op{}}, {"op": "setTags", "id": id, "tags": []string{"player"}}}
	for _, p := range objects[component].Props[:min(2, len(objects[component].Props))] {
		edits = append(edits, op{"op": "unset", "id": "Twin", "component": component, "prop": p.Name},
			op{"op": "set", "id": id, "component": component, "prop": p.Name, "value": p.sample(id, 1)})
	}
	return append(calls, []any{"patch", id, component, props}, []any{"edit", edits}, []any{"spawn", "New", entity},
		[]any{"patchAll", nil, component, op{}}, []any{"despawn", id},
		[]any{"edit", []op{{"op": "rename", "id": id, "to": "Other"}, {"op": "remove", "id": "Twin"}, {"op": "add", "id": id, "entity": entity},
			{"op": "setting", "name": "name", "value": "Yard"}}})
}
