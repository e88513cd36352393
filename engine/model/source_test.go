package model_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/engine/model"
	"github.com/pitlane/pitlane/engine/testdata/forms"
)

// The two version 1 fixtures are never written again: every release must open them.
func TestVersion1SourcesOpen(t *testing.T) {
	for name, history := range map[string]string{"v1-working.json": `{"cursor":2,"total":3}`, "v1-published.json": `{"cursor":0,"total":0}`} {
		d := read(t, file(t, name))
		equal(t, d.Head().Generation, 6)
		equal(t, inspect(t, d, "overview", "", "history"), history)
		equal(t, inspect(t, d, "overview", "", "counts"),
			`{"objects":5,"materials":2,"vertices":16,"faces":11,"corners":44,"triangles":58,"vehicle_wheels":4,"lights":1,"sockets":1,"joints":0}`)
		equal(t, inspect(t, d, "selections", "", "items"), `[{"object":"body","name":"floor","stale":true,"vertices":1,"faces":1}]`)
		contains(t, inspect(t, d, "vertices", "body", "items"), `"color":[1,0.5,0,1]`)
		contains(t, inspect(t, d, "corners", "body", "items"), `"normal":[0,1,0]`)
		contains(t, inspect(t, d, "surface_layers", "", "items"), `"layer":"stripe"`)
		equal(t, extra(t, d, "fl", "anchor")+extra(t, d, "fl", "visual"), "[1 0 1]map[compression:0.1 droop:0.2 steer_gain:0.5 steer_max:0.3]")
		equal(t, codes(d.Check().Warnings), "open_mesh body")

		_, err := d.Apply(batch(d, "long-ago", cube))
		wantError(t, err, "request_id_reused", "no longer kept")
		var stored struct {
			Receipts []struct{ Expected struct{ Content string } }
		}
		equal(t, json.Unmarshal([]byte(file(t, name)), &stored), nil)
		retry, err := d.Apply(model.Batch{
			RequestID: "lid", Expected: model.Head{Generation: 4, Content: stored.Receipts[3].Expected.Content},
			Operations: []byte(`[{"op":"plane","object":"lid","size":[1,1]}]`),
		})
		equal(t, fmt.Sprint(err, retry.Replayed, retry.Results), "<nil> true [{lid [5] [1 2 3 4] 1 4 {4 1 4}}]")
	}
	d := read(t, file(t, "v1-working.json"))
	opened := d.Head().Content
	equal(t, read(t, file(t, "v1-published.json")).Head().Content, opened)
	move(t, d, "redo")
	equal(t, d.Check().Objects, 6)
	for range 3 {
		move(t, d, "undo")
	}
	contains(t, inspect(t, d, "overview", "", "counts"), `"faces":12,"corners":48,"triangles":24,"vehicle_wheels":0,"lights":0,"sockets":0,"joints":2`)
	move(t, d, "redo")
	equal(t, move(t, d, "redo").Head.Content, opened)
}

// fromAnotherRelease returns a source whose history is sealed, yet leads to another model than the one it holds.
func fromAnotherRelease(t *testing.T, holds, leadsTo *model.Document) string {
	t.Helper()
	seal := regexp.MustCompile(`"seals": \{"model":"\w+"`)
	front, back, _ := strings.Cut(string(holds.Source()), `  "history": {`)
	_, history, _ := strings.Cut(string(leadsTo.Source()), `  "history": {`)
	return front + `  "history": {` + seal.ReplaceAllString(history, seal.FindString(back))
}

func TestASourceOpensWholeWhenOperationsComputeDifferently(t *testing.T) {
	then := build(t, edit(t, cube, "[2,", "[2.000001,"))
	now := build(t, cube)
	for _, d := range []*model.Document{then, now} {
		apply(t, d, raiseTop)
	}
	text := regexp.MustCompile(`"content":"\w+"`).ReplaceAllString(fromAnotherRelease(t, then, now), `"content":"`+strings.Repeat("0", 64)+`"`)
	d := read(t, text)
	equal(t, d.Head(), then.Head())
	equal(t, codes(d.Check().Warnings), "")
	equal(t, move(t, d, "undo").Head.Content, move(t, now, "undo").Head.Content)
	equal(t, move(t, d, "redo").Head.Content, then.Head().Content)
}

func TestAStepThatNoLongerRunsHarmsNothing(t *testing.T) {
	then := build(t, cube)
	apply(t, then, raiseTop)
	move(t, then, "undo")
	d := read(t, edit(t, string(then.Source()), `"face":"24"`, `"face":"25"`))
	before := d.Source()
	_, err := d.History(d.Head(), "redo")
	wantError(t, err, "unknown_element", `batch "at-1": operations[0] (extrude)`)
	equal(t, string(d.Source()), string(before))
	equal(t, d.Head(), then.Head())
}

func TestASmallChangeIsASmallDiff(t *testing.T) {
	d := read(t, file(t, "hatchback.json"))
	before := strings.Split(string(d.PublishedSource()), "\n")
	apply(t, d, `{"op":"transform","object":"cabin","vertices":["1"],"matrix":[[1,0,0,0],[0,1,0,0.001],[0,0,1,0],[0,0,0,1]]}`)
	changed := slices.DeleteFunc(strings.Split(string(d.PublishedSource()), "\n"), func(line string) bool { return slices.Contains(before, line) })
	// The head, the vertex, its three faces, the new receipt, and a comma after the one before.
	if len(changed) > 7 {
		t.Fatalf("%d lines changed:\n%s", len(changed), strings.Join(changed, "\n"))
	}
}

func TestReformattingIsNoEdit(t *testing.T) {
	original := read(t, file(t, "hatchback.json"))
	var tree any
	equal(t, json.Unmarshal(original.Source(), &tree), nil)
	sorted, _ := json.MarshalIndent(tree, "", "\t")
	d := read(t, "\uFEFF// my car\r\n"+strings.ReplaceAll(string(sorted), "\n", "\r\n"))
	equal(t, d.Head(), original.Head())
	equal(t, inspect(t, d, "overview", "", "history")+codes(d.Check().Warnings), `{"cursor":4,"total":4}`)
}

func TestEditingTheHistoryByHandRebuildsTheModel(t *testing.T) {
	source := string(build(t, cube).Source())
	d := read(t, edit(t, source, `"size":[2,2,2]`, `"size":[2,4,2]`))
	equal(t, bounds(t, d), "[[-1,-2,-1],[1,2,1]]")
	equal(t, read(t, d.Source()).Head(), d.Head())

	d = read(t, edit(t, source, "]}\n    ],", `]}, {"request_id": "mine", "operations": [`+raiseTop+"]}],"))
	equal(t, bounds(t, d), "[[-1,-1,-1],[1,2,1]]")
	equal(t, move(t, d, "undo").Cursor, 1)

	d = read(t, `{"format": "pitlane-model", "version": 1, "history": {"done": [{"request_id": "a", "operations": [`+cube+`]}]}}`)
	equal(t, bounds(t, d), "[[-1,-1,-1],[1,1,1]]")
}

func TestEditingTheModelByHandStartsANewHistory(t *testing.T) {
	original := build(t, cube)
	for source, warnings := range map[string]string{string(original.Source()): "history_dropped ", string(original.PublishedSource()): ""} {
		source = edit(t, source, `"position":[1,1,1]`, `"position":[1,3,1]`)
		d := read(t, edit(t, source, `"operations": [`, `"operations": [`+twin+","))
		equal(t, bounds(t, d), "[[-1,-1,-1],[11,3,1]]")
		equal(t, inspect(t, d, "overview", "", "history")+codes(d.Check().Warnings), `{"cursor":0,"total":0}`+warnings)
		equal(t, d.Head() == original.Head(), false)
	}
}

func TestDamageIsRefusedWithItsLine(t *testing.T) {
	d := build(t, cube)
	working, published := string(d.Source()), string(d.PublishedSource())
	for _, c := range []struct{ text, old, damage, class, words string }{
		{published, `"version": 1`, `"version": 2`, "unsupported", "update Pitlane"},
		{published, `"version": 1`, `"version": "1"`, "corrupt_source", "version: must be 1"},
		{published, `"receipts"`, `"receipt"`, "corrupt_source", `did you mean "receipts"`},
		{published, `[1,1,1]},`, `[1,1,1}},`, "corrupt_source", ""},
		{published, `{"id":"2",`, `{"id":"1" ,`, "corrupt_source", "no other vertex"},
		{published, `["10","1",`, `["10","99",`, "unknown_element", "no vertex 99"},
		{published, `["10","1",`, `["10","4",`, "invalid_face", "uses a vertex twice"},
		{published, `"color":[1,1,1]`, `"color":[1,1,7]`, "invalid", "color[2]"},
		{working, `"size":[2,2,2]`, `"size":[2,2]`, "invalid", `batch "at-0": operations[0] (cube): size`},
		{edit(t, working, `"next_id": "39"`, `"next_id": "40"`), `"history": {`, `"history": {"start": {},`, "corrupt_source", `delete "model" to build it`},
	} {
		text := edit(t, c.text, c.old, c.damage)
		_, err := model.Read([]byte(text))
		contains(t, strings.Split(text, "\n")[wantError(t, err, c.class, c.words).Line-1], c.damage)
	}
	_, err := model.Read([]byte(edit(t, published, `"parent":null`, `"parent":"gone"`)))
	contains(t, strings.Split(published, "\n")[wantError(t, err, "missing_object", `"gone"`).Line-1], `"object": "box"`)
}

func TestReadTakesListsInAnyEncoding(t *testing.T) {
	want := build(t, cube).Head()
	utf16LE, utf16BE := forms.UTF16("/* é */ [" + cube + ",]")
	for _, text := range []string{"[" + cube + "]", `[{"request_id":"a","operations":[` + cube + "]}]", string(utf16LE), string(utf16BE)} {
		equal(t, model.Is([]byte(text)), true)
		equal(t, read(t, text).Head(), want)
	}
	long := "[" + strings.Join(numbered(`{"op":"instance","object":"i%d","source":"box"}`, 0, 300), ",") + "," + cube + "]"
	d := read(t, read(t, long).Source())
	equal(t, d.Check().Objects, 301)
	equal(t, move(t, d, "undo").Head.Content, read(t, "[]").Head().Content)
}

func TestAFileMayHaveTheMostJoints(t *testing.T) {
	joints := strings.Join(numbered(`{"name":"j%d","parent":0,"translation":[0,1,0]}`, 2, 128), ",")
	skeleton := edit(t, spine, "}]}", "},"+joints+"]}")
	d := read(t, read(t, "["+skeleton+"]").PublishedSource())
	contains(t, inspect(t, d, "overview", "", "counts"), `"joints":128`)
	refused(t, d, "over_budget", "(max_joints) is 64", skeleton)
}

func TestReadPlacesAFaultInItsBatch(t *testing.T) {
	const first = `[{"request_id":"a","operations":[` + cube + "]},\n"
	for second, want := range map[string]string{
		`{"request_id":"b","operations":[` + cube + `]}]`:     "duplicate_object b 0 2:55",
		`{"request_id":"a","operations":[` + raiseTop + `]}]`: "request_id_reused a -1 2:1",
		`{"request_id":"b","operations":[]}]`:                 "invalid b -1 2:32",
		`{"request_id":"b","operations":[],"expected":null}]`: "invalid b -1 2:46",
	} {
		_, err := model.Read([]byte(first + second))
		e, _ := errors.AsType[*model.Error](err)
		equal(t, fmt.Sprintf("%s %s %d %d:%d", e.Class, e.Batch, e.Operation, e.Line, e.Column), want)
	}
}

func TestIsTellsModelsFromScenes(t *testing.T) {
	for text, want := range map[string]bool{
		string(model.New().Source()): true, "// broken\n[" + cube: true, `{"format": "pitlane-model",`: true,
		`[{"op": "cubee", "object": "a"}]`: true, `[{"op": "add", "path": "/a"}]`: false, `[{"operations": 3}]`: false,
		`[{"op": "add", "path": "/a"}`: false, `[{"op": "join", "player": "a"}]`: false, `[{"op": "grab", "object": "key"}]`: false,
		`[{"request_id": "a", "operations": [{"op": "add"}]}]`: false, `[{"op": "wall", "object": "a"}]`: true, `[7, ` + cube + `]`: true,
		`{"op": {"components": {}}}`: false, `{"pitlane-model": {}}`: false, `{"op": {`: false, `[]`: false, `["op"]`: false, ``: false,
	} {
		equal(t, fmt.Sprint(text, model.Is([]byte(text))), fmt.Sprint(text, want))
	}
	_, err := model.Read([]byte(`{"Car": {}}`))
	wantError(t, err, "invalid", "this is not a model")
}
