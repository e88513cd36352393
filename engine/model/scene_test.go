package model_test

import (
	"bytes"
	"cmp"
	"fmt"
	"strconv"
	"testing"

	"github.com/pitlane/pitlane/engine/model"
)

const (
	lamp      = `{"op":"light","name":"lamp","attachment":{"object":"box"},"kind":"spot","inner":0.1,"outer":0.4,"color":[1,1,1],"intensity":5,"range":9}`
	marker    = `{"op":"socket","name":"marker","attachment":{"object":"box"},"transform":{"translation":[0,1,0]}}`
	twin      = `{"op":"instance","object":"twin","source":"box","transform":{"translation":[10,0,0]}}`
	spine     = `{"op":"skeleton","joints":[{"name":"hip","parent":null,"translation":[0,1,0]},{"name":"neck","parent":0,"translation":[0,1,0]}]}`
	raiseTop  = `{"op":"extrude","object":"box","face":"24","offset":[0,1,0]}`
	deleteBox = `{"op":"delete_object","object":"box"}`
)

func bounds(t *testing.T, d *model.Document) string {
	t.Helper()
	return inspect(t, d, "overview", "", "bounds")
}

func TestAnInstanceFollowsItsSourcesMeshAlone(t *testing.T) {
	d := build(t, cube, node("box", at(0, 0, 5)), twin, raiseTop)
	equal(t, bounds(t, d), "[[-1,-1,-1],[11,2,6]]")
	equal(t, compile(t, d).Triangles(), 40)
	refused(t, d, "unknown_element", `"twin" is an instance, so edit "box"`, edit(t, raiseTop, "box", "twin"))
	apply(t, d, node("twin", "")) // the whole node is replaced, link and all
	equal(t, compile(t, d).Triangles(), 20)
}

func TestCopiesAreIndependent(t *testing.T) {
	d := build(t, cube, twin, `{"op":"duplicate","object":"copy","source":"twin"}`, `{"op":"make_unique","object":"twin"}`, raiseTop)
	for _, name := range []string{"copy", "twin"} {
		equal(t, inspect(t, d, "faces", name, "total"), "6")
		contains(t, inspect(t, d, "scene_nodes", name, "items"), `"linked_to":null,"transform":{"translation":[10,0,0]`)
	}
}

func TestJoinAndBooleanWorkInModelSpaceAndKeepTheirInputs(t *testing.T) {
	d := build(t, cube, `{"op":"duplicate","object":"other","source":"box"}`, node("box", at(1, 0, 0)),
		node("other", `"parent":"box","transform":{"translation":[1,1,1],"scale":[-1,1,1]}`))
	apply(t, d, `{"op":"join","object":"joined","sources":["box","other"]}`)
	equal(t, inspect(t, d, "overview", "joined", "bounds"), "[[0,-1,-1],[3,2,2]]")
	equal(t, inspect(t, d, "solid", "joined", "orientation_errors"), "0")
	for mode, want := range map[string]float64{"union": 15, "difference": 7, "intersection": 1} {
		apply(t, d, fmt.Sprintf(`{"op":"boolean","object":%q,"a":"box","b":"other","mode":%[1]q}`, mode))
		volume, _ := strconv.ParseFloat(inspect(t, d, "solid", mode, "volume"), 64)
		near(t, volume, want)
	}
	equal(t, d.Check().Objects, 6)
	refused(t, d, "invalid", "sources[1]: \"box\" is in the list twice", `{"op":"join","object":"j","sources":["box","box"]}`)
	refused(t, d, "invalid", `b: "twin" is an instance`, twin, `{"op":"boolean","object":"c","a":"box","b":"twin","mode":"union"}`)
	refused(t, d, "invalid", "its own parent", node("box", `"parent":"other"`), `{"op":"join","object":"j","sources":["box"]}`)
}

func TestSeparateMovesFacesWithTheirIDs(t *testing.T) {
	d := build(t, cube, node("box", at(3, 0, 0)), `{"op":"separate","object":"box","name":"lid","faces":["24"]}`)
	equal(t, inspect(t, d, "faces", "lid", "items"), `[{"id":"24","material":0,"corner_offset":0,"corner_count":4}]`)
	equal(t, inspect(t, d, "faces", "box", "total"), "5")
	equal(t, bounds(t, d), "[[2,-1,-1],[4,1,1]]")
}

func TestPivotMovesNothingInModelSpace(t *testing.T) {
	d := build(t, cube, lamp, marker, node("box", `"transform":{"rotation":[0,1,0,0],"scale":[2,1,1]}`),
		`{"op":"cube","object":"child","size":[1,1,1]}`, node("child", `"parent":"box",`+at(4, 0, 0)))
	before := bounds(t, d)
	const pivot = `{"op":"pivot","object":"box","position":[1,2,3]}`
	apply(t, d, pivot)
	equal(t, bounds(t, d), before)
	contains(t, inspect(t, d, "scene_nodes", "box", "items"), `"translation":[-2,2,-3]`)
	contains(t, inspect(t, d, "lights", "", "items"), `"translation":[-1,-2,-3]`)
	contains(t, inspect(t, d, "sockets", "", "items"), `"translation":[-1,-1,-3]`)
	refused(t, d, "invalid", `has the instance "twin"`, twin, pivot)
	refused(t, d, "invalid", `"twin" is an instance`, twin, edit(t, pivot, "box", "twin"))
}

func TestDimensionsAndSnapSetTheNode(t *testing.T) {
	d := build(t, cube, node("box", at(0.7, -0.2, 1.3)), `{"op":"dimensions","object":"box","size":[1,2,8]}`, `{"op":"snap","object":"box","grid":0.5}`)
	contains(t, inspect(t, d, "scene_nodes", "", "items"), `{"translation":[0.5,0,1.5],"rotation":[0,0,0,1],"scale":[0.5,1,4]}`)
	refused(t, d, "invalid", "no extent", `{"op":"plane","object":"p","size":[1,1]}`, `{"op":"dimensions","object":"p","size":[1,1,1]}`)
	refused(t, d, "invalid", "smaller than 1e-8", `{"op":"dimensions","object":"box","size":[1e-9,1,1]}`)
	refused(t, d, "invalid", "grid: would put", `{"op":"snap","object":"box","grid":1e-320}`)
}

func TestWhatNamesAnObjectMustGoWithIt(t *testing.T) {
	for user, removal := range map[string]string{
		lamp: `{"op":"delete_light","name":"lamp"}`, marker: `{"op":"delete_socket","name":"marker"}`, twin: `{"op":"delete_object","object":"twin"}`,
		`{"op":"plane","object":"child","size":[1,1]},` + node("child", `"parent":"box"`): node("child", ""),
	} {
		d := build(t, cube, user)
		refused(t, d, "missing_object", `operations[0] (delete_object): object: `, deleteBox)
		apply(t, d, deleteBox, removal)
	}
	refused(t, model.New(), "invalid", `no light "lamp"`, `{"op":"delete_light","name":"lamp"}`)
	refused(t, model.New(), "invalid", `no socket "s"`, `{"op":"delete_socket","name":"s"}`)
}

func TestCyclesAreRefused(t *testing.T) {
	d := build(t, cube, twin, node("twin", `"parent":"box","linked_to":"box"`))
	refused(t, d, "invalid", `node.parent: "box" is its own parent`, node("box", `"parent":"box"`))
	refused(t, d, "invalid", `is its own parent`, node("box", `"parent":"twin"`))
	refused(t, d, "invalid", `is its own instance source`, node("box", `"linked_to":"twin"`))
}

func TestLightsSocketsAndSkeletonsKeepTheirRules(t *testing.T) {
	d := build(t, cube, spine, lamp, edit(t, marker, `"object":"box"`, `"joint":1`))
	compile(t, d)
	for operation, words := range map[string]string{
		edit(t, lamp, "0.1", "0.4"):                         "inner: must be less than outer",
		edit(t, lamp, "0.4", "1.6"):                         "outer: must be",
		edit(t, lamp, "spot", "point"):                      "inner: belongs to a spot",
		edit(t, lamp, `"range":9`, `"range":0`):             "range: must be",
		edit(t, lamp, `"intensity":5`, `"intensity":2e6`):   "intensity: must be",
		edit(t, lamp, `"attachment":{"object":"box"},`, ""): "attachment: is required",
		edit(t, lamp, `{"object":"box"}`, `{}`):             "attachment: must be null",
		edit(t, lamp, `"object":"box"`, `"joint":2`):        "attachment.joint: the light",
		`{"op":"socket","name":"s","attachment":null}`:      "transform: is required",
		`{"op":"skeleton","joints":[]}`:                     `joints: the socket "marker" is attached to joint 1`,
		edit(t, spine, `"parent":0`, `"parent":null`):       "there is one root",
		edit(t, spine, `"parent":0`, `"parent":1`):          "joints[1].parent: must be",
		edit(t, spine, `"name":"neck"`, `"name":"hip"`):     "twice",
	} {
		refused(t, d, "invalid", words, operation)
	}
	wantError(t, d.LimitJoints(129), "invalid", "max_joints")
	equal(t, d.LimitJoints(1), nil)
	refused(t, d, "over_budget", "(max_joints) is 1", spine)
}

func TestSelectionsFeedEdits(t *testing.T) {
	use := func(name, element, operation string) string {
		return fmt.Sprintf(`{"op":"use_selection","object":"box","name":%q,"element":%q,"operation":%s}`, name, element, operation)
	}
	const extrude, flip = `{"op":"extrude","offset":[0,1,0]}`, `{"op":"flip_faces"}`
	d := build(t, cube, node("box", at(0, 10, 0)),
		`{"op":"select","object":"box","name":"top","element":"faces","min":1,"max":1,"query":{"kind":"bounds","min":[-2,10.5,-2],"max":[2,12,2],"space":"world"}}`,
		`{"op":"selection","object":"box","name":"two","vertices":[],"faces":["9","14","9"]}`, use("top", "face", extrude))
	equal(t, bounds(t, d), "[[-1,9,-1],[1,12,1]]")
	for operation, words := range map[string]string{
		use("two", "face", extrude):                                  "exactly one face, not 2",
		use("two", "vertices", `{"op":"weld","distance":0}`):         "has no vertex",
		use("tops", "faces", flip):                                   `did you mean "top"`,
		use("top", "faces", extrude):                                 `element: must be "face"`,
		use("top", "faces", `{"op":"flip_faces","faces":[]}`):        "operation.faces: must be left out",
		use("top", "faces", `{"op":"flip_faces","object":"box"}`):    "operation.object: must be left out",
		use("top", "faces", `{"op":"delete_object"}`):                "operation.op: must be a mesh edit",
		use("top", "faces", `{"op":"assign_material","material":3}`): "operation.material: there is no material 3",
	} {
		refused(t, d, "invalid", words, operation)
	}
	refused(t, d, "unsupported", `"smooth"`, use("top", "vertices", `{"op":"smooth"}`))
	refused(t, d, "unknown_element", "faces", `{"op":"selection","object":"box","name":"x","vertices":[],"faces":["1"]}`)
	apply(t, d, use("top", "faces", `{"op":"delete_faces"}`), `{"op":"delete_selection","object":"box","name":"two"}`)
	d = read(t, d.PublishedSource())
	equal(t, inspect(t, d, "selections", "", "items"), `[{"object":"box","name":"top","stale":true,"vertices":4,"faces":1}]`)
	refused(t, d, "unknown_element", "is stale", use("top", "faces", flip))
}

func TestVertexPaintBlendsFromWhite(t *testing.T) {
	const paint = `{"op":"surface_vertex_paint","object":"box","vertices":["1","1"],"color":[1,0,0,1],"opacity":0.5}`
	d := build(t, cube, paint, paint)
	contains(t, inspect(t, d, "vertices", "box", "items"), `[{"id":"1","position":[-1,-1,-1],"color":[1,0.25,0.25,1],"weights":[]},{"id":"2","position":[1,-1,-1],"weights"`)
	contains(t, compile(t, d).JSON, "COLOR_0")
	refused(t, d, "invalid", "at least one vertex", edit(t, paint, `"1","1"`, ""))
}

func TestSnappingUpToZeroCompilesAsItsSourceDoes(t *testing.T) {
	d := build(t, cube, node("box", at(-0.1, 2, 0)), `{"op":"snap","object":"box","grid":1}`)
	before, first := d.GLB()
	after, second := read(t, d.Source()).GLB()
	equal(t, cmp.Or(first, second), nil)
	equal(t, bytes.Equal(before, after), true)
}
