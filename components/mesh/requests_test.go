package mesh_test

import (
	"testing"

	"github.com/pitlane/pitlane/components/mesh"
	"github.com/pitlane/pitlane/engine/geom"
)

func TestCreateAndDispose(t *testing.T) {
	g := play(t, `"autoCreate":false`)
	if g.Send("meshprimitive.visible.set", `{"entityId":"A","visible":true}`); drawn(g) {
		t.Fatal("it is drawn before it was created")
	}
	g.Send("meshprimitive.create", `{"entityId":"A","primitive":"sphere","diameter":3,"color":[1,0,0]}`)
	if box, _ := g.Picture().Bounds(); !near(box.Size(), vec(3, 3, 3)) {
		t.Errorf("the created shape fills %v", box)
	}
	if got := g.Events("meshprimitive.created"); len(got) != 1 || got[0].Data["primitive"] != "sphere" || got[0].Data["entityId"] != "A" {
		t.Errorf("the replies are %v", got)
	}
	if fork := g.Fork(); !drawn(fork) || fork.Hash() != g.Hash() {
		t.Error("a snapshot loses the created shape")
	}
	g.Send("meshprimitive.dispose", `{"entityId":"A"}`)
	g.Send("meshprimitive.dispose", `{"entityId":"A"}`)
	if drawn(g) || !g.Active("A") || len(g.Events("meshprimitive.disposed")) != 1 {
		t.Errorf("after disposal: %s, %v", g.Get("A"), g.Log)
	}
}

func TestPositionAndScaleRequestsKeepTheRest(t *testing.T) {
	g, want := moved(t)
	g.Send("meshprimitive.position.set", `{"entityId":"A","y":7,"z":0}`)
	g.Send("meshprimitive.scale.set", `{"entityId":"A","x":2}`)
	g.Send("meshprimitive.create", `{"entityId":"A"}`)
	if want.Position.Y, want.Position.Z, want.Scale.X = 7, 0, 2; poseOf(g) != want {
		t.Errorf("the pose is %v, want %v", poseOf(g), want)
	}
}

func TestAColourRequestKeepsTheRestOfTheMaterial(t *testing.T) {
	for props, alpha := range map[string]float64{`"material":{"alpha":0.5}`: 0.5, `"color":[1,0,0]`: 1} {
		g := play(t, props)
		g.Send("meshprimitive.color.set", `{"entityId":"A","r":0,"g":1,"b":0}`)
		got := mesh.PartOf(primitive(g)).Material
		if got.Diffuse != (geom.Color{G: 1}) || got.Alpha != alpha || len(g.Events("meshprimitive.material.applied")) != 1 {
			t.Errorf("{%s} became %+v, with %v", props, got, g.Log)
		}
	}
}

func TestAVisibilityRequestLeavesTheDocumentAlone(t *testing.T) {
	g := play(t, ``)
	if g.Send("meshprimitive.visible.set", `{"entityId":"A","visible":false}`); drawn(g) || g.Source() != sceneOf(``) {
		t.Errorf("%s in %s", g.Get("A"), g.Source())
	}
}

func TestRequestsForAnUnknownEntityDoNothing(t *testing.T) {
	g := play(t, ``)
	before := g.Hash()
	requests := map[string]string{
		"create": ``, "dispose": ``, "position.set": `,"x":1`, "scale.set": `,"x":2`,
		"color.set": `,"r":0,"g":0,"b":0`, "visible.set": `,"visible":false`,
	}
	for name, fields := range requests {
		g.Send("meshprimitive."+name, `{"entityId":"Nobody"`+fields+`}`)
	}
	if g.Hash() != before || len(g.Log) != len(requests) {
		t.Errorf("the world changed, or replied: %v", g.Log)
	}
}

func TestABadRequestIsRefused(t *testing.T) {
	g := play(t, ``)
	for _, data := range []string{`{}`, `{"entityId":"A","primitive":"teapot"}`, `{"entityId":"A","width":-1}`} {
		if err := g.Emit("meshprimitive.create", []byte(data)); err == nil {
			t.Errorf("%s was accepted", data)
		}
	}
}
