package mesh_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/components/internal/scenetest"
	"github.com/pitlane/pitlane/components/mesh"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
	"github.com/pitlane/pitlane/engine/testdata/allocs"
	"github.com/pitlane/pitlane/engine/testdata/inside"
)

// block is the source of a box around the origin, with a lamp a metre above that.
func block(width, height, depth float64) string {
	return fmt.Sprintf(`[{"op":"box","object":"hull","size":[%v,%v,%v]},
{"op":"light","name":"l","attachment":null,"kind":"point","color":[1,1,1],"intensity":7,"range":9,"transform":{"translation":[0,1,0]}}]`,
		width, height, depth)
}

func playModels(t *testing.T, entities string) *scenetest.Game {
	t.Helper()
	return scenetest.PlayWith(t, "{"+entities+"}", scenetest.Files{
		"a.json": block(1, 2, 4), "far/b.json": block(3, 3, 3), "junk.glb": "not a model",
		"car.json": scenetest.Repo(t, "engine/model/testdata/hatchback.json"),
	})
}

func playModel(t *testing.T, props string, others ...string) *scenetest.Game {
	t.Helper()
	return playModels(t, `"A":{"components":{`+strings.Join(append(others, `"Mesh":{`+props+`}`), ",")+`}}`)
}

// expectFills checks the box around all that is drawn of entity A.
func expectFills(t *testing.T, g *scenetest.Game, center, size geom.Vec3) {
	t.Helper()
	g.Select([]string{"A"})
	text, _ := g.Internal(inside.Key).View(false)
	var view struct {
		Selection []struct{ Bounds struct{ Min, Max [3]float64 } }
	}
	if err := json.Unmarshal(text, &view); err != nil {
		t.Fatal(err)
	}
	low, high := view.Selection[0].Bounds.Min, view.Selection[0].Bounds.Max
	box := geom.Box{Min: vec(low[0], low[1], low[2]), Max: vec(high[0], high[1], high[2])}
	if !near(box.Center(), center) || !near(box.Size(), size) {
		t.Errorf("it fills %v around %v, want %v around %v", box.Size(), box.Center(), size, center)
	}
}

// heard lists the mesh events since the last call.
func heard(g *scenetest.Game) string {
	var names []string
	for _, event := range g.Log {
		if name, found := strings.CutPrefix(event.Name, "mesh."); found && event.Data["src"] != nil && name != "load" {
			names = append(names, fmt.Sprint(event.Tick, " ", name, " ", event.Data["src"]))
		}
	}
	g.Log = nil
	return strings.Join(names, ", ")
}

func partsOf(g *scenetest.Game, id string) []render.Part {
	var look render.Appearance
	mesh.AddParts(ecs.Get[mesh.Mesh](g.World(), g.World().Find(id)), g.World(), &look)
	return look.Parts
}

func TestAModelIsThereBeforeTheFirstTick(t *testing.T) {
	g := playModel(t, `"src":"a.json","position":[1,2,3],"rotation":[0,1.5707963267948966,0],"scale":2`, `"Mover":{"velocity":[60,0,0]}`)
	expectFills(t, g, vec(1, 2, 3), vec(8, 4, 2))
	g.Run(2)
	expectFills(t, g, vec(3, 2, 3), vec(8, 4, 2))
	scenetest.Same(t, "events", heard(g), "1 loading a.json, 1 loaded a.json")
	scenetest.Same(t, "lamps", len(g.Picture().Lamps), 1)
	lamp := g.Picture().Lamps[0]
	if !near(lamp.Position, vec(3, 4, 3)) || lamp.Intensity != 7 || lamp.Range != 9 {
		t.Errorf("the lamp is %+v", lamp)
	}
	g.Send("mesh.visible.set", `{"entityId":"A","visible":false}`)
	scenetest.Same(t, "visible, and lamps", []any{g.Visible("A"), len(g.Picture().Lamps)}, []any{false, 0})
}

func TestFit(t *testing.T) {
	for _, c := range []struct {
		fit          string
		center, size geom.Vec3
	}{
		{`null`, vec(0, 0, 0), vec(1, 2, 4)},
		{`{"fitHeight":1}`, vec(0, 0, 0), vec(0.5, 1, 2)},
		{`{"fitLength":8,"seatOnGround":true,"yOffset":1}`, vec(0, 3, 0), vec(2, 4, 8)},
		{`{"fitLength":8,"fitHeight":3,"yaw":1.5707963267948966}`, vec(0, 0, 0), vec(6, 3, 1.5)},
		{`{"pitch":1.5707963267948966,"fitHeight":2,"seatOnGround":true}`, vec(0, 1, 0), vec(0.5, 2, 1)},
		{`{"fitHeight":1,"meshNameFilter":"nothing"}`, vec(0, 0, 0), vec(0.5, 1, 2)},
	} {
		t.Run(c.fit, func(t *testing.T) { expectFills(t, playModel(t, `"src":"a.json","fit":`+c.fit), c.center, c.size) })
	}
	g := playModel(t, `"src":"a.json","fit":{"fitHeight":1,"meshNameFilter":"hu"}`)
	g.Save("a.json", `[{"op":"box","object":"hull","size":[1,2,1]},{"op":"box","object":"mast","size":[1,10,1]}]`)
	expectFills(t, g, vec(0, 0, 0), vec(0.5, 5, 0.5))
}

func TestAFaultyFileGivesItsCauseAndAPlaceholder(t *testing.T) {
	for src, cause := range map[string]string{"gone.glb": "no such file", "junk.glb": "glTF", "https://example.invalid/a.glb": "server"} {
		g := playModel(t, `"src":"`+src+`","scale":0.01`)
		if told := g.RunUntil("mesh.error").Data["error"].(string); !strings.Contains(told, cause) {
			t.Errorf("%s failed with %q", src, told)
		}
		if len(g.Warnings) != 1 || !strings.HasPrefix(g.Warnings[0], "1:29: warning: the model \""+src) {
			t.Errorf("%s warned %q", src, g.Warnings)
		}
		expectFills(t, g, vec(0, 0.5, 0), vec(1, 1, 1))
	}
}

func TestLoadingOnRequest(t *testing.T) {
	g := playModel(t, `"assetServerUrl":"far/","src":"b.json","autoLoad":false`)
	g.Run(3)
	scenetest.Same(t, "reads and events", fmt.Sprint(g.Reads, heard(g)), "[]")
	g.Send("mesh.load", `{"entityId":"A"}`)
	expectFills(t, g, vec(0, 0, 0), vec(3, 3, 3))
	g.Send("mesh.load", `{"entityId":"A","src":"gone.glb"}`)
	g.Tweak("A", "Mesh", "src", `"../a.json"`)
	expectFills(t, g, vec(0, 0, 0), vec(1, 2, 4))
	scenetest.Same(t, "events", heard(g), "3 loading far/b.json, 3 loaded far/b.json, 3 loading far/gone.glb, 3 error far/gone.glb, "+
		"3 loading far/../a.json, 3 loaded far/../a.json")
	scenetest.Same(t, "warnings", g.Warnings, []string{`the model "far/gone.glb" did not load: there is no such file`})
}

func TestALoadRequestTriesAFailedFileAgain(t *testing.T) {
	g := playModel(t, `"src":"late.glb"`)
	g.Run(1)
	g.Send("mesh.load", `{"entityId":"A"}`)
	scenetest.Same(t, "events", heard(g), "1 loading late.glb, 1 error late.glb, 1 loading late.glb, 1 error late.glb")
	read := g.ReadFile
	g.ReadFile = func(string) ([]byte, error) { return read("a.json") }
	for range 2 {
		g.Send("mesh.load", `{"entityId":"A"}`)
		scenetest.Same(t, "events", heard(g), "1 loading late.glb, 1 loaded late.glb")
	}
	expectFills(t, g, vec(0, 0, 0), vec(1, 2, 4))
	scenetest.Same(t, "reads", g.Reads, []string{"late.glb", "late.glb", "a.json"})
}

func TestATintColoursTheBodyAndStaysInstanced(t *testing.T) {
	g := playModels(t, `"A":{"components":{"Mesh":{"src":"car.json","tint":[1,0,0]}}},"B":{"components":{"Mesh":{"src":"car.json"}}}`)
	tinted, plain := partsOf(g, "A"), partsOf(g, "B")
	white := geom.Color{R: 1, G: 1, B: 1}
	scenetest.Same(t, "body, plain body and wheel",
		[]geom.Color{tinted[0].Material.Diffuse, plain[0].Material.Diffuse, tinted[len(tinted)-1].Material.Diffuse}, []geom.Color{{R: 1}, white, white})
	scenetest.Same(t, "shared", tinted[0].Mesh == plain[0].Mesh && tinted[0].Surface == plain[0].Surface, true)
}

func TestTheFallbackCameraFramesAModelBesideAPrimitive(t *testing.T) {
	g := playModel(t, `"src":"a.json","position":[40,0,0]`, `"MeshPrimitive":{}`)
	framed := func() { t.Helper(); scenetest.Between(t, "x looked at", g.Picture().Camera.Target.X, 19.9, 20.1) }
	framed()
	if err := g.Restart(); err != nil {
		t.Fatal(err)
	}
	g.Run(5)
	framed()
}

func TestAnEditBeforeTheFirstTickEqualsALoad(t *testing.T) {
	edited := playModel(t, `"src":"a.json"`)
	edited.Tweak("A", "Mesh", "src", `"far/b.json"`)
	scenetest.Same(t, "hash", edited.Hash(), playModel(t, `"src":"far/b.json"`).Hash())
}

func TestSavingSwapsTheModelAndABrokenSaveDoesNot(t *testing.T) {
	g := playModel(t, `"src":"a.json"`, `"Mover":{"velocity":[60,0,0]}`)
	g.Run(2)
	hash, _ := g.Hash(), heard(g)
	g.Save("a.json", block(1, 2, 4))
	g.Save("a.json", block(5, 5, 5))
	expectFills(t, g, vec(2, 0, 0), vec(5, 5, 5))
	g.Save("a.json", "[\n{\"op\":\"bix\"}]")
	expectFills(t, g, vec(2, 0, 0), vec(5, 5, 5))
	scenetest.Same(t, "events and hash", []string{heard(g), g.Hash()}, []string{"2 loaded a.json", hash})
	if problems := g.Diagnostics(); len(problems) != 1 || !strings.Contains(problems[0].Message, "stays as it was: a.json:2:") {
		t.Errorf("got %v", problems)
	}
	g.Save("a.json", block(1, 1, 1))
	scenetest.Same(t, "problems", len(g.Diagnostics()), 0)
}

func TestBesideAPrimitive(t *testing.T) {
	const proxy = `"MeshPrimitive":{"position":[10,1,0],"visible":false},"Mover":{"velocity":[60,0,0]}`
	g := playModel(t, `"src":"a.json","position":[0,5,0]`, proxy)
	g.Run(2)
	scenetest.Same(t, "the entity", g.Position("A"), vec(12, 1, 0))
	expectFills(t, g, vec(0, 5, 0), vec(1, 2, 4))

	g.Tweak("A", "Mesh", "follow", `true`)
	g.Run(2)
	expectFills(t, g, vec(14, 5, 0), vec(4, 2, 1))
	g.Send("mesh.faceLock", `{"entityId":"A","locked":true}`)
	g.Tweak("A", "Mover", "velocity", `[0,0,60]`)
	g.Run(1)
	expectFills(t, g, vec(14, 5, 1), vec(4, 2, 1))
	g.Send("mesh.faceLock", `{"entityId":"A","locked":false}`)
	g.Run(1)
	expectFills(t, g, vec(14, 5, 2), vec(1, 2, 4))
	g.Tweak("A", "Mesh", "faceMode", `"proxy"`)
	g.Tweak("A", "Mesh", "yawOffset", `0.5707963267948966`)
	g.Tweak("A", "MeshPrimitive", "rotation", `[0,1,0]`)
	expectFills(t, g, vec(14, 5, 2), vec(4, 2, 1))

	// Between two ticks, though the primitive is hidden.
	if err := g.Advance(1.5 / 60); err != nil {
		t.Fatal(err)
	}
	scenetest.Between(t, "the lamp's z", g.Picture().Lamps[0].Position.Z, 2.49, 2.51)

	if _, err := g.Edit([]byte(`[{"op":"removeComponent","id":"A","component":"MeshPrimitive"}]`), ""); err != nil {
		t.Fatal(err)
	}
	scenetest.Same(t, "its place, and whether it shows", []any{g.Position("A"), g.Visible("A")}, []any{vec(0, 5, 0), true})
}

func TestPicking(t *testing.T) {
	const thin = `"src":"a.json","fit":{"yaw":1.5707963267948966}` // 4 wide
	for _, g := range []*scenetest.Game{playModel(t, thin), playModel(t, thin, `"MeshPrimitive":{"position":[50,0,0]}`)} {
		for x, want := range map[float64]string{1.9: "A", 2.1: ""} {
			if err := g.SetView(&render.Camera{Eye: vec(x, 0, 10), Target: vec(x, 0, 0)}); err != nil {
				t.Fatal(err)
			}
			picked, _ := g.Pick(0.5, 0.5)
			scenetest.Same(t, fmt.Sprint("at ", x), picked, want)
		}
	}
}

func TestWheelsArePosed(t *testing.T) {
	g := playModel(t, `"src":"car.json"`)
	rest := partsOf(g, "A")
	g.Tweak("A", "Mesh", "wheels", `{"steer":0.2,"travel":0.03}`)
	raised, turned := 0, 0
	for i, part := range partsOf(g, "A") {
		if near(part.Offset.Sub(rest[i].Offset), vec(0, 0.03, 0)) {
			raised++
		}
		if part.Rotation.Y < 0 && part.Offset.Z > 0 {
			turned++
		}
	}
	if raised < 4 || raised == len(rest) || 2*turned != raised {
		t.Errorf("of %d parts, %d rose and %d turned right", len(rest), raised, turned)
	}
}

func TestASkinReplacesTexturesAndStaysInstanced(t *testing.T) {
	const skinned = `{"components":{"Mesh":{"src":"models/lantern.model.json","skin":{"albedoTexture":"textures/paving.png"%s}}}}`
	g := playModels(t, fmt.Sprintf(`"A":`+skinned+`,"B":`+skinned+`,"C":`+skinned, "", "", `,"extrasFlag":"paint"`))
	a, b, c := partsOf(g, "A")[0].Surface, partsOf(g, "B")[0].Surface, partsOf(g, "C")[0].Surface
	if a.BaseColorMap.Texture == nil || a != b || c.BaseColorMap.Texture != nil {
		t.Errorf("the surfaces are %p %+v, %p and %+v", a, a, b, c)
	}
}

func TestAPrimitivesTextures(t *testing.T) {
	g := play(t, `"primitive":"plane","material":{"albedoTexture":"textures/paving.png","roughnessTexture":"textures/paving-normal.png",
"metallic":0.5,"uScale":3}`)
	s := mesh.Textured(&primitive(g).Material, g.World(), true)
	scenetest.Same(t, "the surface",
		[]any{s.BaseColorMap.Texture.Name, s.BaseColorMap.Transform, s.MetallicRoughnessMap.Texture.Name, s.NormalMap.Texture, s.Metallic, s.Roughness},
		[]any{"textures/paving.png", [6]float32{3, 0, 0, 1, 0, 0}, "textures/paving-normal.png", (*render.Texture)(nil), 0.5, 1.0})
	g = play(t, `"material":{"metallic":1}`)
	scenetest.Same(t, "without an image", mesh.Textured(&primitive(g).Material, g.World(), false), nil)
}

func TestPoolsAndSnapshots(t *testing.T) {
	g := playModels(t, `"A":{"components":{"Mesh":{"src":"a.json"},"Pool":{"size":2}}}`)
	scenetest.Same(t, "reads", g.Reads, []string{"a.json"})
	g.Send("pool.spawn", `{"pool":"A","x":5,"y":0,"z":0}`)
	if _, err := g.Spawn("B", []byte(`{"components":{"Mesh":{"src":"far/b.json"}}}`)); err != nil {
		t.Fatal(err)
	}
	g.Run(1)
	fork := g.Fork()
	box, _ := fork.Picture().Bounds()
	scenetest.Between(t, "the fork's width", box.Size().X, 6.99, 7.01)
	g.Run(2)
	fork.Run(2)
	scenetest.Same(t, "the fork's hash and events", []string{fork.Hash(), heard(fork)}, []string{g.Hash(), ""})
}

func TestSteadyFramesAllocateNothing(t *testing.T) {
	g := playModels(t, `"A":{"components":{"Mesh":{"src":"a.json"},"Mover":{"velocity":[1,0,0]}}},
"B":{"components":{"MeshPrimitive":{},"Mover":{"velocity":[1,0,0]},"Shadow":{},"Mesh":{"assetServerUrl":"./","src":"car.json","follow":true,
"fit":{"fitHeight":1},"skin":{"albedoTexture":"textures/paving.png"}}}}`)
	frame := func() {
		_ = g.Advance(1.0 / 60)
		g.Picture()
	}
	frame()
	frame()
	allocs.None(t, "a frame", 20, frame)
}
