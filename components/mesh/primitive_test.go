package mesh_test

import (
	"math"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/components"
	"github.com/pitlane/pitlane/components/internal/scenetest"
	"github.com/pitlane/pitlane/components/mesh"
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
)

func sceneOf(props string) string { return `{"A":{"components":{"MeshPrimitive":{` + props + `}}}}` }

func play(t *testing.T, props string) *scenetest.Game {
	t.Helper()
	return scenetest.Play(t, sceneOf(props))
}

func primitive(g *scenetest.Game) *mesh.MeshPrimitive {
	return ecs.Get[mesh.MeshPrimitive](g.World(), g.World().Find("A"))
}

func vec(x, y, z float64) geom.Vec3 { return geom.Vec3{X: x, Y: y, Z: z} }

func near(a, b geom.Vec3) bool { return a.Sub(b).Len() < 1e-5 }

func TestEachPrimitiveHasItsDimensions(t *testing.T) {
	for _, c := range []struct {
		props  string
		size   geom.Vec3
		bottom float64
	}{
		{``, vec(1, 1, 1), -0.5},
		{`"height":0.4`, vec(1, 0.4, 1), -0.2},
		{`"width":2,"height":3,"depth":4,"pivotAtBottom":true`, vec(2, 3, 4), 0},
		{`"height":2,"scale":[2,3,4],"pivotAtBottom":true`, vec(2, 6, 4), 0},
		{`"width":4,"position":[0,5,0],"rotation":[0,1.5707963267948966,0]`, vec(1, 1, 4), 4.5},
		{`"primitive":"sphere","diameter":3,"radius":9`, vec(3, 3, 3), -1.5},
		{`"primitive":"sphere","diameter":3,"pivotAtBottom":true`, vec(3, 3, 3), 0},
		{`"primitive":"cylinder","diameter":2,"height":5,"pivotAtBottom":true`, vec(2, 5, 2), 0},
		{`"primitive":"cylinder","diameterTop":0,"diameterBottom":3`, vec(3, 1, 3), -0.5},
		{`"primitive":"capsule","height":2`, vec(1, 2, 1), -1},
		{`"primitive":"capsule","height":4,"diameter":2,"pivotAtBottom":true`, vec(2, 4, 2), 0},
		{`"primitive":"capsule","height":4,"diameter":2,"radius":0.25`, vec(0.5, 4, 0.5), -2},
		{`"primitive":"plane","width":2,"height":3,"pivotAtBottom":true`, vec(2, 3, 0), -1.5},
		{`"primitive":"ground","width":20,"height":30`, vec(20, 0, 30), 0},
		{`"primitive":"ground","width":20,"height":30,"depth":5`, vec(20, 0, 5), 0},
		{`"primitive":"torus","diameter":4,"thickness":0.5`, vec(4.5, 0.5, 4.5), -0.25},
		{`"primitive":"disc","radius":2`, vec(4, 0, 4), 0},
		{`"primitive":"tube","diameter":2,"height":3`, vec(2, 3, 2), 0},
	} {
		box, drawn := play(t, c.props).Picture().Bounds()
		if !drawn || !near(box.Size(), c.size) || math.Abs(box.Min.Y-c.bottom) > 1e-5 {
			t.Errorf("{%s} fills %v, want size %v from y = %v", c.props, box, c.size, c.bottom)
		}
	}
}

func TestEachHandleGrowsItsOwnAxis(t *testing.T) {
	for name := range strings.SplitSeq("box,sphere,cylinder,capsule,plane,ground,torus,disc,tube", ",") {
		props := `"depth":1,"primitive":"` + name + `"`
		for axis, prop := range mesh.SizeProps(primitive(play(t, props))) {
			g := play(t, props)
			along := func() float64 {
				box, _ := g.Picture().Bounds()
				return [3]float64{box.Size().X, box.Size().Y, box.Size().Z}[axis]
			}
			before := along()
			if prop == "" {
				if before != 0 {
					t.Errorf("a %s has no handle for axis %d", name, axis)
				}
			} else if g.Tweak("A", "MeshPrimitive", prop, "3"); along() <= before {
				t.Errorf("%s does not grow a %s along axis %d", prop, name, axis)
			}
		}
	}
}

func TestMaterials(t *testing.T) {
	white, red, blue := geom.Color{R: 1, G: 1, B: 1}, geom.Color{R: 1}, geom.Color{B: 1}
	for props, want := range map[string]render.Material{
		``: {Diffuse: white, Specular: white, Alpha: 1},
		`"color":[1,0,0],"material":{"diffuseColor":[0,0,1],"alpha":0.5}`:          {Diffuse: red, Specular: white, Alpha: 1},
		`"material":{"diffuseColor":[1,0,0],"specularColor":[0,0,1],"alpha":0.5}`:  {Diffuse: red, Specular: blue, Alpha: 0.5},
		`"material":{"diffuse":[1,0,0],"emissive":[0,0,1],"ambientColor":[0,1,0]}`: {Diffuse: red, Specular: white, Emissive: blue, Alpha: 1},
	} {
		if got := mesh.PartOf(primitive(play(t, props))).Material; got != want {
			t.Errorf("{%s} is %+v, want %+v", props, got, want)
		}
	}
}

func TestBadPropsAreRefusedByName(t *testing.T) {
	for props, want := range map[string]string{
		`"segments":513`: "512", `"tessellation":513`: "512", `"subdivisions":513`: "512",
		`"primitive":"spere"`: "sphere", `"width":-1`: "width", `"material":{"alpha":2}`: "alpha",
	} {
		found := engine.Check(components.Registry(), []byte(sceneOf(props)))
		if len(found) != 1 || found[0].Severity != "error" || !strings.Contains(found[0].Message, want) {
			t.Errorf("{%s} gives %v, want an error with %q", props, found, want)
		}
	}
	play(t, `"segments":512,"tessellation":512,"subdivisions":512`)
}

// moved plays a box that has left its authored place and turned.
func moved(t *testing.T) (*scenetest.Game, geom.Transform) {
	g := scenetest.Play(t, `{"A":{"components":{"MeshPrimitive":{"position":[1,2,3]},"Mover":{"velocity":[1,0,0],"spin":[0,1,0]}}}}`)
	g.Run(60)
	return g, poseOf(g)
}

func poseOf(g *scenetest.Game) geom.Transform { return g.World().Transform(g.World().Find("A")) }

func TestAnEditChangesOnlyWhatItWrites(t *testing.T) {
	g, want := moved(t)
	check := func(prop, value string) {
		t.Helper()
		if g.Tweak("A", "MeshPrimitive", prop, value); poseOf(g) != want {
			t.Errorf("after setting %s the pose is %v, want %v", prop, poseOf(g), want)
		}
	}
	check("color", "[1,0,0]")
	check("primitive", `"sphere"`)
	want.Position = vec(1, 2, 3)
	check("position", "[1,2,3]")
	want.Scale = vec(2, 2, 2)
	check("scale", "[2,2,2]")
	want.Rotation = geom.FromYaw(0.5)
	check("rotation", "[0,0.5,0]")
}

func TestExportWritesTheLivePose(t *testing.T) {
	g, pose := moved(t)
	copied := *primitive(g)
	mesh.Export(g.World(), g.World().Find("A"), &copied)
	if copied.Position != pose.Position || !near(copied.Rotation, vec(0, 1, 0)) {
		t.Errorf("exported at %v, turned %v", copied.Position, copied.Rotation)
	}
	g = play(t, `"rotation":[0.1,7,0.3]`)
	copied = *primitive(g)
	if mesh.Export(g.World(), g.World().Find("A"), &copied); copied != *primitive(g) {
		t.Errorf("an entity that never moved was exported as %+v", copied)
	}
}

func drawn(g *scenetest.Game) bool {
	_, found := g.Picture().Bounds()
	return found
}

func TestAHiddenShapeKeepsItsPlace(t *testing.T) {
	g := play(t, `"visible":false,"position":[1,2,3]`)
	if drawn(g) || g.Visible("A") || g.Position("A") != vec(1, 2, 3) {
		t.Errorf("hidden: %s", g.Get("A"))
	}
	if g.Tweak("A", "MeshPrimitive", "visible", "true"); !drawn(g) {
		t.Error("it is not drawn after being shown")
	}
}

func TestLoadingEmitsNothingForEachShape(t *testing.T) {
	if g := scenetest.Play(t, `{"A":{"components":{"MeshPrimitive":{"color":[1,0,0]},"Shadow":{}}}}`); len(g.Log) > 0 {
		t.Errorf("loading emitted %v", g.Log)
	}
}

func TestOneNumberScalesEveryAxis(t *testing.T) {
	g := scenetest.Play(t, `{"A": {"components": {"MeshPrimitive": {"scale": 2}}}}`)
	g.Tweak("A", "MeshPrimitive", "scale.y", "3")
	if got := g.World().Transform(g.World().Find("A")).Scale; got != (geom.Vec3{X: 2, Y: 3, Z: 2}) {
		t.Errorf("the scale is %v, from %s", got, g.Source())
	}
}

func TestPatchingOneAxisKeepsTheOthersWherePlayHasTakenThem(t *testing.T) {
	g := play(t, `"position":[1,2,3]`)
	w, e := g.World(), g.World().Find("A")
	w.Move(e, vec(10, 20, 30))
	w.SetRotation(e, geom.FromYaw(1))
	if err := g.Patch("A", "MeshPrimitive", []byte(`{"position":{"y":5},"rotation":{"z":0.5}}`)); err != nil {
		t.Fatal(err)
	}
	if at, turned := w.Position(e), w.Rotation(e).Euler(); at != vec(10, 5, 30) || !near(turned, vec(0, 1, 0.5)) {
		t.Fatalf("it is at %v, turned by %v", at, turned)
	}
}
