package engine_test

import (
	"testing"

	"github.com/pitlane/pitlane/engine"
)

func TestSpawnPatchAndDespawnLeaveTheDocumentAlone(t *testing.T) {
	g := play(t, yard, 0)
	source := g.Source()
	id, err := g.Spawn("", text(`{'tags': ['coin'], 'components': {'Box': {'at': [1, 2, 3]}}}`))
	ok(t)(err)
	ok(t)(g.Patch(id, "Box", text(`{'position': [4, 5, 6], 'paint': {'alpha': 0.5}}`)))
	coins, err := g.Query("coin", "Box")
	ok(t)(err)
	same(t, string(text(`[{'id':'entity-1','active':true,'visible':true,'position':[4,5,6],'rotation':[0,0,0],'tags':['coin'],`+
		`'components':{'Box':{'at':[4,5,6],'speed':0,'paint':{'alpha':0.5}}}}]`)), string(coins))
	first, _ := g.Despawn(id)
	second, _ := g.Despawn(id)
	same(t, []any{true, false, source, false}, []any{first, second, g.Source(), g.Stats().CanUndo})
}

func TestBadCallsNameTheCauseAndChangeNothing(t *testing.T) {
	g := play(t, yard, 0)
	hash := g.Hash()
	refused(t, `already an entity "Car"`)(g.Spawn("Car", text(`{'components': {}}`)))
	refused(t, `did you mean "Box"?`)(g.Spawn("A", text(`{'components': {'Bax': {}}}`)))
	refused(t, "a pool cannot be spawned")(g.Spawn("A", text(`{'components': {'Crate': {}}}`)))
	refused(t, `there is no entity "car"; did you mean "Car"?`)(g.Patch("car", "Box", text(`{}`)))
	refused(t, "Car has no Fuse")(g.Patch("Car", "Fuse", text(`{}`)))
	refused(t, "Rocks-0 is parked")(g.Patch("Rocks-0", "Box", text(`{}`)))
	refused(t, "Car.Box.speed must be from 0 to 100")(g.Patch("Car", "Box", text(`{'at': [1, 1, 1], 'speed': 101}`)))
	refused(t, "must be an object")(g.Patch("Car", "Box", text(`3`)))
	refused(t, `there is no component "box"`)(g.Query("", "box"))
	refused(t, "this is no snapshot")(g.Restore(text(`{}`)))
	refused(t, "from 0 to 100")(g.SetTimeScale(-1))
	refused(t, "only goes forward")(g.Step(-1))
	same(t, hash, g.Hash())
}

func TestARestoredGameRunsOnAsIfNeverStoppedAndStillFollowsEdits(t *testing.T) {
	g, other := play(t, yard, 2), play(t, yard, 30)
	ok(t)(g.Emit("test.take", text(`{'pool': 'Rocks'}`)))
	ok(t)(other.Restore(g.Snapshot()))
	for _, game := range []*engine.Game{g, other} {
		ok(t)(game.Set("Rocks", "Box", "speed", text("9")))
		ok(t)(game.Step(5))
	}
	same(t, g.Hash(), other.Hash())
	same(t, 45.0, get(t, other, "Rocks-1").Position[0])
}

func TestPatternsAndSubscriptionsThatOutlastALoad(t *testing.T) {
	g := engine.New(registry)
	all, family, ticks := record(g, "*"), record(g, "test.*"), record(g, "tick")
	var off func()
	once := 0
	off = g.On("*", func(string, []byte) {
		once += len(g.Entities()) // the new world is already there
		off()
	})
	ok(t)(g.Load(text(yard)))
	ok(t)(g.Step(3))
	ok(t)(g.Emit("testing", nil))
	ok(t)(g.Restart())
	same(t, []string{"pool.ready", "test.blown", "entity.destroyed", "world.entity.removed", "testing", "world.shutdown", "pool.ready"}, *all)
	same(t, []any{[]string{"test.blown"}, 3, 4}, []any{*family, len(*ticks), once})
}

func TestAListenerMayEmitButNotStepOrLoad(t *testing.T) {
	g := play(t, yard, 0)
	g.On("test.blown", func(string, []byte) {
		refused(t, "a listener cannot step")(g.Step(1))
		refused(t, "a listener cannot step")(g.Reload(text("{}")))
		ok(t)(g.Emit("test.take", text(`{'pool': 'Rocks'}`)))
	})
	ok(t)(g.Step(3))
	same(t, 1, g.Stats().Pools["Rocks"].Live)
}

func TestInput(t *testing.T) {
	g := play(t, "{}", 0)
	in := engine.InputOf(g.World())
	send := func(name, data string) { ok(t)(g.Emit(name, text(data))) }
	state := func() [2]bool { return [2]bool{in.Held("KeyQ", "KeyW"), in.Pressed("KeyW")} }

	send("keyboard.keydown", `{'code': 'KeyW'}`)
	send("keyboard.keyup", `{'code': 'KeyW'}`)
	same(t, [2]bool{true, true}, state()) // a tap shorter than a tick counts once
	ok(t)(g.Step(1))
	same(t, [2]bool{false, false}, state())

	send("keyboard.keydown", `{'code': 'KeyW'}`)
	ok(t)(g.Step(1))
	send("keyboard.keydown", `{'code': 'KeyW'}`)
	same(t, [2]bool{true, false}, state()) // a repeat is no new press

	stick := func() [3]float64 { x, y := in.Stick(); return [3]float64{x, y, in.Button(1)} }
	send("gamepad.changed", `{'index': 2, 'axes': [0.1, -1], 'buttons': [0, 0.5]}`)
	same(t, [3]float64{0, 1, 0.5}, stick())
	send("touch.stick", `{'x': -0.25}`)
	same(t, [3]float64{-0.25, 0, 0.5}, stick())
	send("input.released", "")
	same(t, []any{[3]float64{}, [2]bool{}}, []any{stick(), state()})
}

func TestAPoolThatOnlyASnapshotHasGivesWayToTheDocument(t *testing.T) {
	g := play(t, yard, 1)
	snapshot := g.Snapshot()
	ok(t)(g.Edit(text(`[{'op': 'remove', 'id': 'Rocks'}]`), ""))
	ok(t)(g.Restore(snapshot))
	ok(t)(g.Edit(text(`[{'op': 'rename', 'id': 'Car', 'to': 'Rocks-0'}]`), ""))
	same(t, []string{"Rocks-0", "Spark"}, g.Entities())
	ok(t)(g.Restore(g.Snapshot()))
}

func TestAMisspeltEventWarnsOnceAndAPagesOwnDoesNot(t *testing.T) {
	g := play(t, "{}", 0)
	var warnings []string
	g.OnWarning = func(message string) { warnings = append(warnings, message) }
	for _, name := range []string{"keyboard.keydwn", "keyboard.keydwn", "level.won", "input.released"} {
		ok(t)(g.Emit(name, nil))
	}
	same(t, []string{`no component knows the event "keyboard.keydwn"; did you mean "keyboard.keydown"?`}, warnings)
}
