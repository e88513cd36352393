package args

import (
	"errors"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/internal/jsontree"
)

func parse(t *testing.T, text string) jsontree.Node {
	t.Helper()
	node, err := jsontree.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return node
}

// readSample reads an operation with one field of each kind.
func readSample(f *Fields) {
	f.Need("radius").Positive()
	f.Or("segments", "24").Int(3, 128)
	f.Or("smooth", "true").Bool()
	f.Or("name", `"a"`).Name()
	f.Or("mode", `"union"`).OneOf("union", "difference")
	f.Or("faces", "[]").IDs()
	f.Or("color", "[0,0,0]").RGB()
	f.Or("transform", "{}").TRS()
	List(f.Or("parts", "[]"), 0, 2, func(v Value) geom.Vec3 { return v.Object().Need("size").Size() })
}

func TestARefusalNamesTheFieldAndTheRule(t *testing.T) {
	for _, c := range []struct{ fields, field, rule string }{
		{`"radius":1`, "radius", "written twice"},
		{`"segmnets":4`, "segmnets", `did you mean "segments"?`},
		{`"zzz":4`, "zzz", "the fields here are radius, segments"},
		{`"segments":4.0`, "segments", "an integer from 3 to 128, not 4.0"},
		{`"segments":"4"`, "segments", "an integer"},
		{`"segments":129`, "segments", "from 3 to 128"},
		{`"segments":null`, "segments", "not null"},
		{`"smooth":1`, "smooth", "true or false"},
		{`"name":""`, "name", "1 to 96 bytes"},
		{`"name":"` + strings.Repeat("é", 49) + `"`, "name", "not 98"},
		{`"name":"a\u0085"`, "name", "control"},
		{`"name":7`, "name", "a string"},
		{`"mode":"unoin"`, "mode", `did you mean "union"?`},
		{`"faces":["1",2]`, "faces[1]", "decimal string"},
		{`"faces":["01"]`, "faces[0]", "no leading zero"},
		{`"faces":["+1"]`, "faces[0]", "decimal string"},
		{`"faces":["18446744073709551616"]`, "faces[0]", "64 bits"},
		{`"faces":"1"`, "faces", "a list"},
		{`"color":[1,1]`, "color", "a list of 3 numbers, not a list of 2"},
		{`"color":[1,1,1.5]`, "color[2]", "from 0 to 1"},
		{`"transform":{"translation":[0,1e999,0]}`, "transform.translation[1]", "finite"},
		{`"transform":{"rotation":[0,0,0,1.000001]}`, "transform.rotation", "unit quaternion"},
		{`"transform":{"scale":[1,-1e-9,1]}`, "transform.scale[1]", "1e-8"},
		{`"transform":{"position":[0,0,0]}`, "transform.position", "not a known field"},
		{`"transform":[]`, "transform", "an object"},
		{`"parts":[{"size":[1,1,1]},{}]`, "parts[1].size", "is required"},
		{`"parts":[{"sise":[1,1,1]}]`, "parts[0].sise", `did you mean "size"?`},
		{`"parts":[{"size":[1,1,1],"size":[1,1,1]}]`, "parts[0].size", "twice"},
		{`"parts":[{"size":[1,0,1]}]`, "parts[0].size[1]", "above 0"},
		{`"parts":[1,2,3]`, "parts", "at most 2 items"},
		{`"segments":1,"smooth":1`, "segments", "an integer"},
	} {
		f := Read(parse(t, `{"radius":1,`+c.fields+`}`))
		readSample(f)
		var refusal *Error
		if err := f.Done(); !errors.As(err, &refusal) || refusal.Field != c.field || !strings.Contains(refusal.Rule, c.rule) {
			t.Errorf("%s: got %v, want %s: …%s…", c.fields, err, c.field, c.rule)
		}
	}
}

func TestGoodValuesAndDefaultsAreRead(t *testing.T) {
	f := Read(parse(t, `{"ids":["0","18446744073709551615"],"pose":{"rotation":[0,0,0,1.0000004],"scale":[-1,2,1e-8]}}`))
	ids, pose, count := f.Need("ids").IDs(), f.Need("pose").TRS(), f.Or("count", "7").Uint32()
	if err := f.Done(); err != nil {
		t.Fatal(err)
	}
	want := geom.Transform{Rotation: geom.Quat{W: 1.0000004}, Scale: geom.Vec3{X: -1, Y: 2, Z: 1e-8}}
	if ids[0] != 0 || ids[1] != 1<<64-1 || pose != want || count != 7 {
		t.Errorf("read %v, %v, %d", ids, pose, count)
	}
}

func TestLocateFindsTheDeepestWrittenPartOfAPath(t *testing.T) {
	operation := parse(t, `{"parts":[{"size":[1,2,3]},{"a":0}]}`)
	for path, want := range map[string]string{"parts[0].size[2]": "3", "parts[1].size": `{"a":0}`, "": operation.Raw()} {
		if got := Locate(operation, path).Raw(); got != want {
			t.Errorf("%q is at %s, want %s", path, got, want)
		}
	}
}
