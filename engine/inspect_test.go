package engine_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/testdata/inside"
)

type spread struct {
	Value                                       any
	Mixed, DiffersFromDefault, DiffersFromSaved bool
	Ranges                                      [][2]float64
}

type inspection struct {
	Authored, Active, Spawned          int
	Props, Live, Readouts              map[string]spread
	AuthoredIDs, ActiveIDs, SpawnedIDs []string
	Revert, Pools                      json.RawMessage
}

func inspect(t *testing.T, g *engine.Game, component string, ids ...string) (found inspection) {
	t.Helper()
	answer, err := g.Internal(inside.Key).Inspect(inside.Scope{Component: component, IDs: ids}, inside.InspectOptions{IDs: true, Revert: true})
	ok(t)(err)
	ok(t)(json.Unmarshal(answer, &found))
	return found
}

const fuses = `{
	'A': {'components': {'Fuse': {'seconds': 2, 'spares': 3}, 'Box': {'position': [1, 2, 3]}}},
	'B': {'components': {'Box': {'at': [5, 2, 3]}}},
	'P': {'components': {'Crate': {}, 'Fuse': {'spares': 3}}}
}`

func playFuses(t *testing.T) *engine.Game {
	g := play(t, fuses, 0)
	ok(t)(g.Emit("test.take", text(`{'pool':'P'}`)))
	ok(t)(g.Spawn("S", text(`{'components':{'Fuse':{'seconds':9}}}`)))
	return g
}

func TestAScopeReachesAuthoredPooledAndSpawnedEntities(t *testing.T) {
	g := playFuses(t)
	for ids, want := range map[string]string{
		"":           "[A P] [A P-1 S] [S]",
		"P":          "[P] [P-1] []",
		"P-1":        "[] [P-1] [P-1]",
		"P-1 P P":    "[P] [P-1] []",
		"S B nobody": "[] [S] [S]",
		"P-0":        "[] [] []",
	} {
		found := inspect(t, g, "Fuse", append([]string(nil), strings.Fields(ids)...)...)
		same(t, want, fmt.Sprint(found.AuthoredIDs, found.ActiveIDs, found.SpawnedIDs))
	}
	same(t, `[{"name":"P","size":2,"live":1}]`, string(inspect(t, g, "Fuse").Pools))
	same(t, 0, inspect(t, g, "Fuse", []string{}...).Authored)
	refused(t, `did you mean "Fuse"?`)(g.Internal(inside.Key).Inspect(inside.Scope{Component: "Fuze"}, inside.InspectOptions{}))
}

func TestInspectingTellsAuthoredFromLiveAndChangesNothing(t *testing.T) {
	g := playFuses(t)
	ok(t)(g.Step(30))
	hash := g.Hash()
	found := inspect(t, g, "Fuse")
	same(t, spread{Value: 2.0, Mixed: true, DiffersFromDefault: true, Ranges: [][2]float64{{1, 2}}}, found.Props["seconds"])
	same(t, spread{Value: 3.0, DiffersFromDefault: true}, found.Props["spares"])
	same(t, spread{Value: ""}, found.Props["next"])
	same(t, "[[0.5 8.5]]", fmt.Sprintf("%.1f", found.Live["seconds"].Ranges))
	same(t, [][2]float64{{0, 3}}, found.Readouts["drawer"].Ranges)
	same(t, [][2]float64{{1, 5}, {2, 2}, {3, 3}}, inspect(t, g, "Box").Props["at"].Ranges)
	same(t, hash, g.Hash())
}

func TestRevertLeadsBackToTheSavedText(t *testing.T) {
	g := play(t, fuses, 1)
	for _, id := range []string{"A", "P"} {
		ok(t)(g.Set(id, "Fuse", "seconds", text("7")))
	}
	found := inspect(t, g, "Fuse")
	same(t, [2]bool{true, false}, [2]bool{found.Props["seconds"].DiffersFromSaved, found.Props["spares"].DiffersFromSaved})
	edited := g.Source()
	ok(t)(g.Edit(found.Revert, ""))
	same(t, string(text(fuses)), g.Source())

	ok(t)(g.Internal(inside.Key).MarkSaved([]byte(edited)))
	refused(t, "expected")(g.Internal(inside.Key).MarkSaved([]byte("{ 1")))
	same(t, true, inspect(t, g, "Fuse").Props["seconds"].DiffersFromSaved)
	ok(t)(g.Internal(inside.Key).MarkSaved(nil))
	same(t, false, inspect(t, g, "Fuse").Props["seconds"].DiffersFromSaved)
}

func TestTheSummaryOfManyEntitiesFollowsEditsAndSaves(t *testing.T) {
	var scene strings.Builder
	for i := range 500 {
		fmt.Fprintf(&scene, "'E%d':{'components':{'Box':{}}},", i)
	}
	g := play(t, "{"+scene.String()+"}", 0)
	speed := func() [2]bool {
		found := inspect(t, g, "Box").Props["speed"]
		return [2]bool{found.Mixed, found.DiffersFromSaved}
	}
	same(t, [2]bool{false, false}, speed())
	ok(t)(g.Set("E499", "Box", "speed", text("1")))
	same(t, [2]bool{true, true}, speed())
	ok(t)(g.Internal(inside.Key).MarkSaved(nil))
	same(t, [2]bool{true, false}, speed())
}

func TestPatchAllWritesTheWorldAlone(t *testing.T) {
	g := playFuses(t)
	count, err := g.Internal(inside.Key).PatchAll(inside.Scope{Component: "Box"}, text(`{'at':{'y':8},'paint':{'alpha':0.5}}`))
	ok(t)(err)
	same(t, 2, count)
	same(t, [2][3]float64{{1, 8, 3}, {5, 8, 3}}, [2][3]float64{get(t, g, "A").Position, get(t, g, "B").Position})
	same(t, any(map[string]any{"alpha": 0.5}), get(t, g, "B").Components["Box"]["paint"])
	same(t, string(text(fuses)), g.Source())

	hash := g.Hash()
	refused(t, "from 0 to 100")(g.Internal(inside.Key).PatchAll(inside.Scope{Component: "Box"}, text(`{'at':[0,0,0],'speed':-1}`)))
	refused(t, "never in the world")(g.Internal(inside.Key).PatchAll(inside.Scope{Component: "BoxDebugger"}, text(`{}`)))
	same(t, hash, g.Hash())
}

func TestPatchAllOfOneAxisLeavesTheOthersWherePlayHasTakenThem(t *testing.T) {
	g := play(t, `{'A':{'components':{'Box':{'at':[1,2,3],'speed':1}}},'B':{'components':{'Box':{'speed':2}}}}`, 10)
	ok(t)(g.Internal(inside.Key).PatchAll(inside.Scope{Component: "Box"}, text(`{'at':{'y':8}}`)))
	same(t, [2][3]float64{{11, 8, 3}, {20, 8, 0}}, [2][3]float64{get(t, g, "A").Position, get(t, g, "B").Position})
}

func TestDebuggersAreCheckedAndEditedButNeverInTheWorld(t *testing.T) {
	for component, want := range map[string]string{
		`'FuseDebugger':{'position':'middle'}`: "error",
		`'FuseDebugger':{'visible':1}`:         "error",
		`'FuseDebugger':{'visibel':true}`:      `did you mean "visible"?`,
		`'FuzeDebugger':{}`:                    `did you mean "FuseDebugger"?`,
	} {
		found := engine.Check(registry, text(`{'W':{'components':{`+component+`}}}`))
		if len(found) != 1 || !strings.Contains(found[0].Format(""), want) {
			t.Errorf("%s gave %v, want %s", component, found, want)
		}
	}

	g := play(t, `{'name':'N','entities':{'W':{'components':{'Box':{},'FuseDebugger':{'activationKey':'KeyP'}}}}}`, 1)
	ok(t)(g.Set("W", "FuseDebugger", "visible", text("true")))
	scene, err := g.Internal(inside.Key).Inspect(inside.Scope{}, inside.InspectOptions{})
	ok(t)(err)
	same(t, string(text(`{'name':'N','panels':[{'component':'Fuse','props':{'visible':true,'activationKey':'KeyP',`+
		`'position':'top-right','panelId':''}}],'components':[{'name':'Box','authored':1,'active':1}],'settings':{'name':'N'}}`)), string(scene))
	same(t, true, inspect(t, g, "FuseDebugger").Props["visible"].DiffersFromSaved)
	same(t, play(t, `{'W':{'components':{'Box':{}}}}`, 1).Hash(), g.Hash())
}

func TestProfileCountsTicksOnlyWhileItIsOn(t *testing.T) {
	g := play(t, fuses, 2)
	const nothing = `{"ticks":0,"systems":[]}`
	same(t, nothing, string(g.Internal(inside.Key).Profile(true)))
	ok(t)(g.Step(3))
	var profile struct {
		Ticks   int
		Systems []struct{ Name string }
	}
	ok(t)(json.Unmarshal(g.Internal(inside.Key).Profile(false), &profile))
	same(t, "{3 [{Fuse} {Box} {Bomb} {Input}]}", fmt.Sprint(profile))
	ok(t)(g.Step(1))
	same(t, nothing, string(g.Internal(inside.Key).Profile(false)))
	same(t, play(t, fuses, 6).Hash(), g.Hash())
}

func TestASceneGivesItsSettingsAsWrittenAndAsSaved(t *testing.T) {
	g := play(t, `{'sceneTitle':'Jump (J)', /* why */ 'name':null,'entities':{}}`, 0)
	ok(t)(g.Edit(text(`[{'op':'setting','name':'clearColor','value':[1,0,0]}]`), ""))
	scene, err := g.Internal(inside.Key).Inspect(inside.Scope{}, inside.InspectOptions{Revert: true})
	ok(t)(err)
	same(t, string(text(`{'name':'','panels':[],'components':[],'settings':{'sceneTitle':'Jump (J)','clearColor':[1,0,0]},`+
		`'savedSettings':{'sceneTitle':'Jump (J)'}}`)), string(scene))
}
