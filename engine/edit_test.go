package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

const yard = `{
  'Car': {'tags': ['player'], 'components': {'Box': {'speed': 1, 'paint': {'alpha': 0.5}}}},
  'Spark': {'components': {'Fuse': {'seconds': 0.05}}},
  'Rocks': {'components': {'Crate': {'size': 2}, 'Box': {'speed': 2}}}
}`

func changed(old, replacement string) []byte { return text(strings.Replace(yard, old, replacement, 1)) }

func TestReloadWritesOnlyWhatChanged(t *testing.T) {
	g := play(t, yard, 10)
	ok(t)(g.Patch("Car", "Box", text(`{'speed': 3}`)))
	ok(t)(g.Reload(changed("0.5", "0.25")))
	car := get(t, g, "Car")
	same(t, [3]float64{10, 0, 0}, car.Position)
	same(t, []any{3.0, map[string]any{"alpha": 0.25}}, []any{car.Components["Box"]["speed"], car.Components["Box"]["paint"]})
	same(t, []string{"Car", "Rocks-0", "Rocks-1"}, g.Entities())
	same(t, 10, g.Tick())
}

func TestAChangedPositionTeleportsAndARemovedPropReturnsToItsDefault(t *testing.T) {
	g := play(t, yard, 10)
	ok(t)(g.Reload(changed("'speed': 1,", "'at': [0, 5, 0],")))
	ok(t)(g.Step(1))
	same(t, [3]float64{0, 5, 0}, get(t, g, "Car").Position)
}

func TestAnExpiredEntityComesBackOnlyWhenAValueOfItsOwnChanges(t *testing.T) {
	g := play(t, yard, 10)
	ok(t)(g.Reload(changed("0.05", "0.050 /* the same */")))
	same(t, nil, g.Get("Spark"))
	ok(t)(g.Reload(changed("0.05", "2")))
	same(t, any(2.0), get(t, g, "Spark").Components["Fuse"]["seconds"])
}

func TestASpawnOnlyPropWaitsAndSaysSo(t *testing.T) {
	g := play(t, yard, 1)
	notes, err := g.Set("Spark", "Fuse", "spares", text("4"))
	ok(t)(err)
	same(t, "x.json:3:54: note: Spark.Fuse.spares is spawn-only, so the change waits for a respawn; It fills the drawer once.", notes[0].Format("x.json"))
	same(t, any(0.0), get(t, g, "Spark").State["Fuse"]["drawer"])
	ok(t)(g.Restart())
	same(t, any(4.0), get(t, g, "Spark").State["Fuse"]["drawer"])
	ok(t)(g.Set("Spark", "Fuse", "spares", text("5"))) // nothing has happened yet, so there is nothing to wait for
	same(t, any(5.0), get(t, g, "Spark").State["Fuse"]["drawer"])
}

func TestSetWritesTheWorldEvenWhenTheDocumentAlreadySaysSo(t *testing.T) {
	g := play(t, `{'A': {'components': {'Box': {'position': [1, 0, 0], 'speed': 1}}}}`, 5)
	source := g.Source()
	ok(t)(g.Set("A", "Box", "at", text("[1, 0, 0]")))
	same(t, [3]float64{1, 0, 0}, get(t, g, "A").Position)
	same(t, source, g.Source())
}

func TestABlueprintEditReachesLiveAndFutureSlots(t *testing.T) {
	g := play(t, yard, 0)
	ok(t)(g.Emit("test.take", text(`{'pool': 'Rocks'}`)))
	ok(t)(g.Step(1))
	ok(t)(g.Set("Rocks", "Box", "speed", text("5")))
	ok(t)(g.Emit("test.take", text(`{'pool': 'Rocks'}`)))
	ok(t)(g.Step(1))
	same(t, []float64{7, 5}, []float64{get(t, g, "Rocks-1").Position[0], get(t, g, "Rocks-0").Position[0]})
}

func TestStructuralEditsInPlayAndTheirUndoing(t *testing.T) {
	g := play(t, yard, 2)
	source := g.Source()
	ok(t)(g.Spawn("Rocks-2", text(`{'components': {}}`)))
	ok(t)(g.Edit(text(`[
		{'op': 'rename', 'id': 'Car', 'to': 'X'}, {'op': 'rename', 'id': 'Spark', 'to': 'Car'}, {'op': 'rename', 'id': 'X', 'to': 'Spark'},
		{'op': 'setTags', 'id': 'Spark', 'tags': ['enemy']}, {'op': 'addComponent', 'id': 'Spark', 'component': 'Fuse'},
		{'op': 'removeComponent', 'id': 'Car', 'component': 'Fuse'}, {'op': 'add', 'id': 'New', 'entity': {'components': {}}},
		{'op': 'set', 'id': 'Rocks', 'component': 'Crate', 'prop': 'size', 'value': 3}]`), ""))
	renamed := get(t, g, "Spark")
	same(t, []any{2.0, []string{"enemy"}, 2, 0}, []any{renamed.Position[0], renamed.Tags, len(renamed.Components), len(get(t, g, "Car").Components)})
	same(t, 3, g.Stats().Pools["Rocks"].Size)
	ok(t)(g.Undo())
	same(t, source, g.Source())
	same(t, []string{"Car", "Spark", "Rocks-0", "Rocks-1"}, g.Entities())
	same(t, 2.0, get(t, g, "Car").Position[0])
}

func TestAnIgnoredBlueprintTakesOverItsName(t *testing.T) {
	g := play(t, `{'A': {'components': {'Crate': {'name': 'P', 'size': 1}}}, 'B': {'components': {'Crate': {'name': 'P', 'size': 3}}}}`, 1)
	same(t, 1, g.Stats().Pools["P"].Size)
	ok(t)(g.Edit(text(`[{'op': 'remove', 'id': 'A'}]`), ""))
	same(t, 3, g.Stats().Pools["P"].Size)
}

func TestABrokenSceneLeavesTheLastGoodOneRunning(t *testing.T) {
	g := play(t, yard, 2)
	hash, source, events := g.Hash(), g.Source(), record(g, "*")
	refused(t, "speed must be from 0 to 100")(g.Reload(changed("'speed': 1", "'speed': -1")))
	refused(t, "the file may be cut off")(g.Load(text(yard[:40])))
	refused(t, "the Bomb system failed")(g.Load(text(`{'P': {'components': {'Crate': {}}}, 'A': {'components': {'Bomb': {}}}}`)))
	refused(t, `did you mean "speed"?`)(g.Set("Car", "Box", "sped", text("1")))
	same(t, []any{hash, source, 0, false}, []any{g.Hash(), g.Source(), len(*events), g.Paused()})
}

func randomScene(t *rapid.T) string {
	var entities []string
	for _, id := range rapid.SliceOfDistinct(rapid.SampledFrom([]string{"A", "B", "C", "7"}), rapid.ID).Draw(t, "ids") {
		var components []string
		for _, c := range rapid.SliceOfDistinct(rapid.SampledFrom([]string{
			`'Box': {'speed': %d}`, `'Fuse': {'spares': %d}`, `'Crate': {'size': %d}`,
		}), rapid.ID).Draw(t, "components") {
			components = append(components, fmt.Sprintf(c, rapid.IntRange(0, 2).Draw(t, "value")))
		}
		tags := rapid.SampledFrom([]string{``, `'x'`, `'y', 'x'`}).Draw(t, "tags")
		entities = append(entities, fmt.Sprintf(`'%s': {'tags': [%s], 'components': {%s}}`, id, tags, strings.Join(components, ",")))
	}
	return "{" + strings.Join(entities, ",\n") + "}"
}

func TestAtTickZeroAReloadEqualsALoadAndSoDoesItsUndoing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b := randomScene(t), randomScene(t)
		g := play(t, a, 0)
		ok(t)(g.Reload(text(b)))
		same(t, string(play(t, b, 0).Snapshot()), string(g.Snapshot()))
		ok(t)(g.Undo())
		same(t, string(play(t, a, 0).Snapshot()), string(g.Snapshot()))
	})
}

func TestInPlayAReloadEndsWithTheEntitiesOfALoad(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := randomScene(t)
		g, want := play(t, randomScene(t), 1), play(t, b, 0)
		ok(t)(g.Reload(text(b)))
		same(t, len(want.Entities()), len(g.Entities()))
		for _, id := range want.Entities() {
			x, y := get(t, want, id), get(t, g, id)
			same(t, []any{x.Active, len(x.Tags), len(x.Components), x.Components["Box"]}, []any{y.Active, len(y.Tags), len(y.Components), y.Components["Box"]})
		}
	})
}

func TestAtTickZeroResizingAPoolEqualsALoad(t *testing.T) {
	g := play(t, `{'P': {'components': {'Crate': {}}}, 'A': {'components': {}}}`, 0)
	ok(t)(g.Set("P", "Crate", "size", text("3")))
	same(t, play(t, g.Source(), 0).Hash(), g.Hash())
}

func TestAnAuthoredPoolReplacesOneThatCameWithASnapshot(t *testing.T) {
	g := play(t, yard, 1)
	snapshot := g.Snapshot()
	ok(t)(g.Edit(text(`[{'op': 'remove', 'id': 'Rocks'}]`), ""))
	ok(t)(g.Restore(snapshot))
	ok(t)(g.Undo())
	ok(t)(g.Set("Rocks", "Box", "speed", text("7")))
	same(t, any(7.0), get(t, g, "Rocks-0").Components["Box"]["speed"])
}
