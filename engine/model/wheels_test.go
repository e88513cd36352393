package model_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/engine/model"
)

func wheel(object, corner, more string) string {
	return fmt.Sprintf(`{"op":"vehicle_wheel","object":%q,"connection":"wheel_%s","pivot":[0,0,0],"radius":0.25,"width":0.2%s}`, object, corner, more)
}

func visual(gain, most, compression, droop float64) string {
	return fmt.Sprintf(`,"visual":{"steer_gain":%v,"steer_max":%v,"compression":%v,"droop":%v}`, gain, most, compression, droop)
}

// cart has square tires, so that gaps can be worked out by hand. Their inner faces are 0.4 from the body's sides.
func cart(t tb) *model.Document {
	t.Helper()
	operations := []string{`{"op":"cube","object":"body","size":[1,2,4]}`}
	for i, corner := range []string{"front_left", "front_right", "rear_left", "rear_right"} {
		name := []string{"fl", "fr", "rl", "rr"}[i]
		operations = append(operations, fmt.Sprintf(`{"op":"cube","object":%q,"size":[0.2,0.5,0.5]}`, name),
			node(name, `"parent":"body",`+at(float64(1-i%2*2), 0, float64(1-i/2*2))), wheel(name, corner, ""))
	}
	return build(t, operations...)
}

func wantUncompiled(t *testing.T, d *model.Document, findings, words string) {
	t.Helper()
	_, err := d.GLB()
	wantError(t, err, "invalid", words)
	equal(t, codes(d.Check().Errors), findings)
}

func extra(t *testing.T, d *model.Document, object, key string) string {
	t.Helper()
	return fmt.Sprint(compile(t, d).Node(object).Extras[key])
}

func TestACompileErrorHasThePlaceOfItsWheel(t *testing.T) {
	d := cart(t)
	apply(t, d, wheel("fl", "front_right", ""), wheel("fr", "front_left", ""))
	source := string(d.PublishedSource())
	_, err := read(t, source).GLB()
	opening := wantError(t, err, "invalid", "must have a greater X").Line
	contains(t, strings.Split(source, "\n")[opening], `"object": "fr"`) // on the line after its brace
}

func TestWheelsTakeFourDistinctConnections(t *testing.T) {
	d := cart(t)
	equal(t, len(compile(t, d).Wheels()), 4)
	refused(t, d, "invalid", `operations[1] (vehicle_wheel): connection: wheel_rear_left is bound to both`, cube, wheel("box", "rear_left", ""))
	refused(t, d, "invalid", `connection: must be`, cube, wheel("box", "spare", ""))
	// Only the end of a batch counts, so two wheels can trade connections.
	apply(t, d, wheel("fl", "front_right", ""), wheel("fr", "front_left", ""))
}

func TestWheelBindingIsReplaced(t *testing.T) {
	d := cart(t)
	apply(t, d, wheel("fl", "front_left", visual(1, 1, 1, 1)))
	replacement := edit(t, wheel("fl", "front_left", ""), "0.25", "0.5")
	apply(t, d, replacement)
	equal(t, inspect(t, d, "vehicle_wheels", "fl", "items"), "["+replacement+"]")
	equal(t, d.Check().Wheels, 4)
}

func TestWheelBindingIsDeletedWithoutItsMesh(t *testing.T) {
	d := cart(t)
	const unbind = `{"op":"delete_vehicle_wheel","object":"fl"}`
	refused(t, d, "missing_object", `(delete_object): object: wheel_front_left is bound to "fl"`, `{"op":"delete_object","object":"fl"}`)
	apply(t, d, unbind)
	equal(t, inspect(t, d, "vehicle_wheels", "", "total"), "3")
	equal(t, inspect(t, d, "overview", "fl", "faces"), "6")
	refused(t, d, "invalid", `"fl" has no wheel binding`, unbind)
}

func TestWheelsAreNoneOrAllFourAtCompile(t *testing.T) {
	d := cart(t)
	for _, name := range []string{"rr", "rl", "fr"} {
		apply(t, d, fmt.Sprintf(`{"op":"delete_vehicle_wheel","object":%q}`, name))
		wantUncompiled(t, d, "missing_wheels ", "wheel_rear_right")
	}
	apply(t, d, `{"op":"delete_vehicle_wheel","object":"fl"}`)
	equal(t, len(compile(t, d).Wheels()), 0)
}

func TestWheelsInFrontAreAheadOfTheRear(t *testing.T) {
	d := cart(t)
	apply(t, d, node("fr", at(-1, 0, -1)))
	wantUncompiled(t, d, "wheel_layout fr", `wheel_front_right ("fr") must have a greater Z than wheel_rear_right ("rr")`)
	// A car that faces backwards is refused, not turned.
	apply(t, d, node("fl", at(1, 0, -2)), node("fr", at(-1, 0, -2)))
	wantUncompiled(t, d, "wheel_layout fl, wheel_layout fr", "the nose is +Z")
}

func TestWheelsOnTheLeftHaveLargerX(t *testing.T) {
	d := cart(t)
	apply(t, d, wheel("rl", "rear_right", ""), wheel("rr", "rear_left", ""))
	wantUncompiled(t, d, "wheel_layout rr", `wheel_rear_left ("rr") must have a greater X than wheel_rear_right ("rl")`)
	d = cart(t)
	apply(t, d, node("fl", at(-1, 0, 1)))
	wantUncompiled(t, d, "wheel_layout fl", "the driver's left is +X")
}

func TestWheelsTakeOnlyTranslationAndPositiveUniformScaleAncestorsIncluded(t *testing.T) {
	d := cart(t)
	apply(t, d, cube, node("body", `"parent":"box"`))
	for _, object := range []string{"fl", "box"} {
		for _, transform := range []string{`"rotation":[0,1,0,0]`, `"rotation":[0.001,0,0,0.9999995]`, `"scale":[1,1,1.000001]`, `"scale":[-1,-1,-1]`} {
			refused(t, d, "invalid", fmt.Sprintf("the node of %q is rotated", object), node(object, `"transform":{`+transform+`}`))
		}
	}
	refused(t, d, "invalid", "(dimensions): size: the wheel", `{"op":"dimensions","object":"body","size":[1,1,1]}`)
	apply(t, d, node("box", `"transform":{"translation":[0,3,0],"scale":[2,2,2]}`))
	equal(t, extra(t, d, "fl", "anchor"), "[2 3 2]")
	equal(t, extra(t, d, "fl", "radius"), "0.25")
}

func TestWheelUnderAWheelIsRefused(t *testing.T) {
	d := cart(t)
	apply(t, d, cube, node("box", `"parent":"fl"`))
	refused(t, d, "invalid", `the wheel "rl" is under the wheel "fl"`, node("rl", `"parent":"fl"`))
	refused(t, d, "invalid", `the wheel "rl" is under the wheel "fl"`, node("rl", `"parent":"box"`))
	// A rim may have any transform.
	apply(t, d, node("box", `"parent":"fl","transform":{"rotation":[0,1,0,0],"scale":[1,2,-3]}`))
	compile(t, d)
}

func TestWheelNeedsFaces(t *testing.T) {
	d := cart(t)
	apply(t, d, `{"op":"delete_faces","object":"fl","faces":["9","14","19","24","29","34"]}`)
	wantUncompiled(t, d, "wheel_without_faces fl", `the wheel "fl" has no faces`)
	apply(t, d, node("fl", `"linked_to":"fr",`+at(1, 0, 1)))
	equal(t, compile(t, d).Triangles(), 60)
}

func TestWheelsExcludeASkeleton(t *testing.T) {
	d := cart(t)
	apply(t, d, `{"op":"skeleton","joints":[{"name":"root","parent":null,"translation":[0,0,0]}]}`)
	wantUncompiled(t, d, "wheels_with_skeleton ", "both wheels and a skeleton")
	apply(t, d, `{"op":"skeleton","joints":[]}`)
	compile(t, d)
}

func TestWheelRadiusAndWidthAreBounded(t *testing.T) {
	d := cart(t)
	for field, old := range map[string]string{"radius": `"radius":0.25`, "width": `"width":0.2`} {
		with := func(value string) string { return edit(t, wheel("fl", "front_left", ""), old, `"`+field+`":`+value) }
		for _, value := range []string{"0", "-1", "10000.001", "1e-50", "1e999", `"1"`} {
			refused(t, d, "invalid", field+": must be", with(value))
		}
		apply(t, d, with("10000"))
	}
	refused(t, d, "invalid", "pivot[1]: must be", edit(t, wheel("fl", "front_left", ""), "[0,0,0]", "[0,1000001,0]"))
}

func TestWheelPivotEditKeepsTheAnchor(t *testing.T) {
	d := cart(t)
	apply(t, d, node("body", `"transform":{"scale":[2,2,2]}`))
	bounds := inspect(t, d, "overview", "", "bounds")
	apply(t, d, `{"op":"pivot","object":"fl","position":[0,0.5,-0.25]}`, `{"op":"pivot","object":"body","position":[1,2,3]}`)
	equal(t, extra(t, d, "fl", "anchor"), "[2 0 2]")
	equal(t, extra(t, d, "fl", "pivot"), "[0 -0.5 0.25]")
	equal(t, inspect(t, d, "overview", "", "bounds"), bounds)
	refused(t, d, "invalid", "pivot beyond", `{"op":"pivot","object":"fl","position":[0,2e6,0]}`)
}

func TestWheelVisualIsAllOrNothing(t *testing.T) {
	d := cart(t)
	whole := visual(0.5, 0.25, 0.125, 1)
	for _, partial := range []string{
		`,"visual":null`, `,"visual":{}`, edit(t, whole, `"steer_gain":0.5,`, ""), edit(t, whole, `"steer_max":0.25,`, ""),
		edit(t, whole, `"compression":0.125,`, ""), edit(t, whole, `,"droop":1`, ""), edit(t, whole, `}`, `,"spin":1}`),
	} {
		refused(t, d, "invalid", "(vehicle_wheel): visual", wheel("fl", "front_left", partial))
	}
	apply(t, d, wheel("fl", "front_left", whole))
	equal(t, extra(t, d, "fl", "visual"), "map[compression:0.125 droop:1 steer_gain:0.5 steer_max:0.25]")
	equal(t, extra(t, d, "fr", "visual"), "<nil>")
}

func TestWheelVisualIsInRange(t *testing.T) {
	d := cart(t)
	apply(t, d, wheel("fl", "front_left", visual(0, 0, 0, 0)), wheel("fr", "front_right", visual(1, 1.2, 5, 5)))
	for i, field := range []string{"steer_gain", "steer_max", "compression", "droop"} {
		for _, bad := range []float64{-0.001, []float64{1.001, 1.201, 5.001, 5.001}[i]} {
			var v [4]float64
			v[i] = bad
			refused(t, d, "invalid", "visual."+field+": must be", wheel("fl", "front_left", visual(v[0], v[1], v[2], v[3])))
		}
	}
}

func TestWheelWithoutVisualSerialisesAsIfThereWereNoSuchFeature(t *testing.T) {
	d := cart(t)
	content := d.Head().Content
	apply(t, d, wheel("fl", "front_left", visual(0, 0, 0, 0)))
	equal(t, d.Head().Content == content, false)
	apply(t, d, wheel("fl", "front_left", ""))
	equal(t, d.Head().Content, content)
	contains(t, string(d.PublishedSource()), wheel("fl", "front_left", "")+",\n")
	for _, text := range []string{string(cart(t).Source()), string(d.PublishedSource()), compile(t, d).JSON} {
		equal(t, strings.Contains(text, "visual"), false)
	}
}

func TestWheelIsNeverMadeByASocketOrADuplicate(t *testing.T) {
	d := cart(t)
	apply(t, d, `{"op":"socket","name":"wheel_front_left","attachment":null,"transform":{}}`, `{"op":"duplicate","object":"spare","source":"fl"}`)
	equal(t, len(compile(t, d).Wheels()), 4)
}

func TestWheelBindingsOutlastUndoRedoSavingAndPublishing(t *testing.T) {
	d := cart(t)
	wheels := func(d *model.Document) string { return fmt.Sprint(compile(t, d).Wheels()) }
	before := wheels(d)
	apply(t, d, wheel("fl", "front_left", visual(0.5, 0.25, 0.125, 1)))
	after := wheels(d)
	contains(t, after, "steer_gain:0.5")
	equal(t, wheels(read(t, d.PublishedSource())), after)
	reopened := read(t, d.Source())
	move(t, reopened, "undo")
	equal(t, wheels(reopened), before)
	move(t, reopened, "redo")
	equal(t, wheels(reopened), after)
}

func TestABoundWheelTakesMeshEditsUVsAndLayers(t *testing.T) {
	d := cart(t)
	binding := fmt.Sprint(compile(t, d).Node("fl").Extras)
	apply(t, d, `{"op":"extrude","object":"fl","face":"34","offset":[0.1,0,0]}`,
		`{"op":"material","material":1,"color":[0,0,0]}`, `{"op":"assign_material","object":"fl","faces":["34"],"material":1}`,
		`{"op":"project_uv","object":"fl","faces":["34"],"axis":0,"scale":[0,0],"offset":[0.25,0.25]}`,
		`{"op":"surface_layer","material":1,"channel":"base_color","layer":"tread","width":2,"height":2}`)
	glb := compile(t, d)
	equal(t, fmt.Sprint(glb.Node("fl").Extras), binding)
	equal(t, glb.Triangles(), 5*12+8)
	tread := glb.Meshes[*glb.Node("fl").Mesh].Primitives[1]
	equal(t, fmt.Sprint(glb.Numbers(tread.Attributes["TEXCOORD_0"])[:2]), "[0.25 0.25]")
	contains(t, fmt.Sprint(glb.Materials[1]), "baseColorTexture")
}

func TestAMeshTransformLaysACylinderOnTheAxle(t *testing.T) {
	d := build(t, `{"op":"cylinder","object":"tire","radius":1,"height":0.5,"segments":4}`,
		`{"op":"transform","object":"tire","vertices":["1","2","3","4","5","6","7","8"],"matrix":[[0,-1,0,0],[1,0,0,0],[0,0,1,0],[0,0,0,1]]}`)
	equal(t, inspect(t, d, "overview", "", "dimensions"), "[0.5,2,2]")
}
