package model_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/engine/model"
)

func TestARefusalNamesBatchOperationFieldRuleAndPlace(t *testing.T) {
	d := model.New()
	_, err := d.Apply(batch(d, "shape", cube, `{"op":"cube","object":"flat","size":[1,0,1]}`))
	e := wantError(t, err, "invalid", `batch "shape": operations[1] (cube): size[1]: must be`)
	equal(t, fmt.Sprintln(e.Batch, e.Operation, e.Op, e.Field, e.Line, e.Column), "shape 1 cube size[1] 2 40\n")
	// The id is not used up.
	if _, err := d.Apply(batch(d, "shape", cube)); err != nil {
		t.Fatal(err)
	}
}

func TestBadBatches(t *testing.T) {
	d := build(t, cube)
	for _, c := range []struct{ operation, class, words string }{
		{``, "invalid", "1 to 256 operations"},
		{`{"op":"cube"`, "invalid", `batch "at-1"`},
		{`7`, "invalid", "operations[0]: must be an object"},
		{`{"object":"a"}`, "invalid", "op: is required"},
		{`{"op":"cubee"}`, "invalid", `"cube"`},
		{`{"op":"decimate","object":"box"}`, "unsupported", `the operation "decimate" is not supported`},
		{`{"op":"select","object":"box","name":"s","element":"faces","min":0,"max":9,"query":{"kind":"loop"}}`, "unsupported", `the query "loop"`},
		{`{"op":"morph_target"}`, "unsupported", `"morph_target"`},
		{`{"op":"snap","object":"box","grid":1,"grid":2}`, "invalid", "grid: is written twice"},
		{`{"op":"snap","object":"box","grid":1,"axis":2}`, "invalid", "axis: is not a known field"},
		{`{"op":"snap","object":"bax","grid":1}`, "missing_object", `no object "bax"; did you mean "box"`},
		{cube, "duplicate_object", `"box" already`},
		{`{"op":"flip_faces","object":"box","faces":["1"]}`, "unknown_element", "faces"},
		{`{"op":"assign_material","object":"box","faces":["9"],"material":1},{"op":"material","material":1,"color":[0,0,0]}`, "invalid", "no material 1 yet"},
		{`{"op":"wedge","object":"ramp","size":[1,1,1],"material":4},{"op":"snap","object":"box","grid":1}`, "invalid", "operations[0] (wedge): material: face"},
		{strings.Join(numbered(`{"op":"snap","object":"box","grid":%d}`, 1, 258), ","), "over_budget", "limit on a batch is 256"},
		{cube + strings.Repeat(" ", 16<<20), "over_budget", "16 MiB"},
	} {
		refused(t, d, c.class, c.words, c.operation)
	}
	_, err := d.Apply(batch(d, "", cube))
	wantError(t, err, "invalid", "request_id")
}

func TestOrderInsideABatchIsFree(t *testing.T) {
	d := build(t, `{"op":"instance","object":"twin","source":"ramp"}`, node("twin", `"parent":"box","linked_to":"ramp"`),
		`{"op":"socket","name":"s","attachment":{"object":"box"},"transform":{}}`,
		`{"op":"wedge","object":"ramp","size":[1,1,1],"material":4}`, cube, `{"op":"material","material":4,"color":[1,0,0]}`)
	equal(t, compile(t, d).Triangles(), 28)
}

func TestBothPartsOfTheHeadMustMatch(t *testing.T) {
	d := model.New()
	start := d.Head()
	apply(t, d, cube)
	move(t, d, "undo")
	equal(t, d.Head(), model.Head{Generation: 2, Content: start.Content})
	for _, stale := range []model.Head{start, {Generation: 2, Content: "0"}} {
		_, err := d.Apply(model.Batch{RequestID: "late", Expected: stale, Operations: []byte("[" + cube + "]")})
		e := wantError(t, err, "stale_head", "generation 2")
		equal(t, [2]model.Head{e.Expected, e.Actual}, [2]model.Head{stale, d.Head()})
		_, err = d.History(stale, "redo")
		wantError(t, err, "stale_head", "generation 2")
	}
}

func TestARetryRunsNothing(t *testing.T) {
	d := model.New()
	request := batch(d, "once", cube)
	first, _ := d.Apply(request)
	want := fmt.Sprint(first.Results)
	equal(t, want, "[{box [9 14 19 24 29 34] [1 2 3 4 5 6 7 8] 6 8 {8 6 24}}]")
	first.Results[0].Faces[0] = 0
	move(t, d, "undo")
	move(t, d, "checkpoint")
	request.Operations = []byte(`[ {"size": [2.0, 2, 2e0], "op": "cube", "object": "b\u006fx"} ] // the same`)
	for _, d := range []*model.Document{d, read(t, d.Source()), read(t, d.PublishedSource())} {
		again, err := d.Apply(request)
		equal(t, err, nil)
		equal(t, fmt.Sprint(again.Replayed, again.Committed, again.Head.Generation), fmt.Sprint(true, first.Head, 3))
		equal(t, fmt.Sprint(again.Results), want)
		equal(t, d.Check().Objects, 0)
	}
}

func TestARetryMaySpellOutADefault(t *testing.T) {
	const triangle = `"op":"polygon_mesh","object":"t","positions":[[0,0,0],[1,0,0],[0,1,0]],"polygons":[{"vertices":[0,1,2]%s}]`
	for _, c := range []struct{ operation, same, other string }{
		{`"op":"cone","object":"c","radius":1,"height":1%s`, `,"smooth":true,"segments":24,"top_radius":0.0`, `,"smooth":false`},
		{`"op":"object_node","object":"box","node":{%s}`, `"parent":null,"transform":{"scale":[1,1,1]}`, `"transform":{"scale":[1,1,2]}`},
		{`"op":"surface_material","material":0%s`, `,"alpha":"opaque","fur":null`, `,"fur":{}`},
		{`"op":"surface_layer","material":0,"channel":"emissive","layer":"l","width":1,"height":1%s`, `,"color":[0,0,0,1]`, `,"color":[1,1,1,1]`},
		{triangle, `,"material":0,"uvs":[[0,0],[0,0],[0,0]]`, `,"uvs":[[0,0],[1,0],[0,0]]`},
	} {
		d := build(t, cube)
		spelt := func(fields string) model.Batch { return batch(d, "once", "{"+fmt.Sprintf(c.operation, fields)+"}") }
		plain, same, other := spelt(""), spelt(c.same), spelt(c.other)
		_, err := d.Apply(plain)
		equal(t, err, nil)
		again, err := d.Apply(same)
		equal(t, err, nil)
		equal(t, again.Replayed, true)
		_, err = d.Apply(other)
		wantError(t, err, "request_id_reused", "other operations")
	}
}

func TestARequestIDIsUsedOnce(t *testing.T) {
	d := model.New()
	request := batch(d, "once", cube)
	_, _ = d.Apply(request)
	_, err := d.Apply(batch(d, "once", cube))
	wantError(t, err, "request_id_reused", "another expected head")
	_, err = d.Apply(model.Batch{RequestID: "once", Expected: request.Expected, Operations: []byte(`[{"op":"delete_object","object":"box"}]`)})
	wantError(t, err, "request_id_reused", "other operations")
	for range 128 {
		_, err = d.Apply(request)
		equal(t, err, nil)
		apply(t, d, node("box", ""))
	}
	for _, d := range []*model.Document{d, read(t, d.PublishedSource())} {
		_, err = d.Apply(request)
		wantError(t, err, "request_id_reused", "no longer kept")
	}
}

func TestResultsList256IDsInAll(t *testing.T) {
	results := apply(t, model.New(), cube, `{"op":"sphere","object":"ball","radius":1,"segments":32,"rings":16}`, `{"op":"duplicate","object":"b","source":"box"}`).Results
	equal(t, [4]int{len(results[1].Faces), len(results[1].Vertices), results[1].FaceCount, results[1].VertexCount}, [4]int{242, 0, 512, 482})
	equal(t, [2]int{len(results[2].Faces), results[2].FaceCount}, [2]int{0, 6})
}

func TestHistoryMoves(t *testing.T) {
	d := build(t, cube)
	apply(t, d, node("box", at(1, 0, 0)))
	position := move(t, d, "undo")
	equal(t, position, model.Position{Head: d.Head(), Cursor: 1, Total: 2})
	refused(t, d, "duplicate_object", "box", cube) // which keeps the step to redo
	apply(t, d, node("box", at(2, 0, 0)))
	_, err := d.History(d.Head(), "redo")
	wantError(t, err, "invalid", "nothing to redo")
	before := d.Head()
	equal(t, move(t, d, "checkpoint"), model.Position{Head: model.Head{Generation: before.Generation + 1, Content: before.Content}})
	_, err = d.History(d.Head(), "undo")
	wantError(t, err, "invalid", "nothing to undo")
	_, err = d.History(d.Head(), "rewind")
	wantError(t, err, "invalid", "action")
}

func TestAFullHistoryWaitsForACheckpoint(t *testing.T) {
	d := build(t, cube)
	for i := range 4095 {
		apply(t, d, node("box", at(float64(i), 0, 0)))
	}
	d = read(t, d.Source())
	refused(t, d, "over_budget", "full at 4096 undo steps", node("box", ""))
	equal(t, move(t, d, "undo").Cursor, 4095)
	move(t, d, "checkpoint")
	apply(t, d, node("box", ""))
}

func TestUndoReachesStatesThatMemoryNoLongerHolds(t *testing.T) {
	const texture = `{"op":"texture_solid","material":0,"width":2048,"height":2048,"color":[%d,0,0]}`
	d := model.New()
	var contents []string
	for _, operation := range numbered(texture, 0, 10) { // 16 MiB each
		contents = append(contents, d.Head().Content)
		apply(t, d, operation)
	}
	for _, content := range slices.Backward(contents) {
		equal(t, move(t, d, "undo").Head.Content, content)
	}
}

func TestCountsAreLimited(t *testing.T) {
	for format, most := range map[string]int{
		`{"op":"instance","object":"i%d","source":"box"}`:                                                      2047,
		`{"op":"material","material":1%d,"color":[0,0,0]}`:                                                     511,
		`{"op":"light","name":"l%d","attachment":null,"kind":"point","color":[1,1,1],"intensity":1,"range":1}`: 32,
		`{"op":"socket","name":"s%d","attachment":null,"transform":{}}`:                                        128,
		`{"op":"selection","object":"box","name":"s%d","vertices":[],"faces":[]}`:                              128,
	} {
		d := build(t, cube)
		for operations := range slices.Chunk(numbered(format, 0, most), 256) {
			apply(t, d, operations...)
		}
		refused(t, read(t, d.Source()), "over_budget", "and the limit is", fmt.Sprintf(format, most))
	}
}

func TestMemoryAndSourceAreLimited(t *testing.T) {
	d := build(t, `{"op":"sphere","object":"ball","radius":1,"segments":128,"rings":128}`)
	const duplicate = `{"op":"duplicate","object":"d%d","source":"ball"}`
	_, err := try(d, numbered(duplicate, 0, 256)...)
	wantError(t, err, "over_budget", "128 MiB of working memory")
	_, err = try(d, numbered(duplicate, 0, 10)...)
	wantError(t, err, "over_budget", "source would be over its limit of 64 MiB")
	apply(t, d, numbered(duplicate, 0, 5)...)

	// Undoing the deletion would put the six spheres beside 15 MiB of later batches.
	apply(t, d, numbered(`{"op":"delete_object","object":"d%d"}`, 0, 5)...)
	apply(t, d, `{"op":"snap","object":"ball","grid":1.`+strings.Repeat("0", 15<<20)+`}`)
	move(t, d, "undo")
	head := d.Head()
	_, err = d.History(head, "undo")
	wantError(t, err, "over_budget", "64 MiB")
	equal(t, d.Head(), head)
}
