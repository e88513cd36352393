package edits

import (
	"fmt"
	"testing"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/model/internal/mesh"
	mt "github.com/pitlane/pitlane/engine/model/internal/meshtest"
)

// selected runs a select on an object that is 10 m up.
func selected(t *testing.T, m *mesh.Mesh, fields string) (Selection, error) {
	_, f := mt.Operation(t, "select "+fields)
	run := ReadSelect(f)
	if err := f.Done(); err != nil {
		return Selection{}, err
	}
	return run(m, mesh.Translation(geom.Vec3{Y: 10}))
}

func TestQueries(t *testing.T) {
	one := made(t, cube, `assign_material "faces":["24"],"material":3`)
	two := made(t, plane, `array "count":2,"offset":[0,1,0]`)
	const top = "{[3 4 7 8] [24]}"
	for _, c := range []struct {
		mesh        *mesh.Mesh
		query, want string
	}{
		{two, `"all"`, "{[1 2 3 4 10 11 12 13] [5 14]}"},
		{one, `"material","material":3`, top},
		{one, `"bounds","min":[-1,1,-1],"max":[1,1,1],"space":"local"`, top},
		{one, `"bounds","min":[-1,10,-1],"max":[1,11,1],"space":"world"`, top},
		{one, `"bounds","min":[0,0,-9],"max":[9,9,9],"space":"local"`, "{[3 7] []}"},
		{one, `"ray","origin":[0,5,0],"direction":[0,-9,0],"space":"local"`, top},
		{one, `"ray","origin":[0.9,10,-0.5],"direction":[0,1,0],"space":"world"`, top},
		{one, `"ray","origin":[0,5,0],"direction":[0,1,0],"space":"local"`, "{[] []}"},
		{one, `"ray","origin":[1.01,5,0],"direction":[0,-1,0],"space":"local"`, "{[] []}"},
		{two, `"connected","face":"14","stop_seams":true`, "{[10 11 12 13] [14]}"},
		{one, `"connected","face":"14","stop_seams":false`, "{[1 2 3 4 5 6 7 8] [9 14 19 24 29 34]}"},
	} {
		got, err := selected(t, c.mesh, `"element":"faces","min":0,"max":9000000,"query":{"kind":`+c.query+`}`)
		if err != nil || fmt.Sprint(got) != c.want {
			t.Errorf("%s: got %v, %v; want %s", c.query, got, err, c.want)
		}
	}
}

func TestSelectRefusals(t *testing.T) {
	const query = `"element":"faces","min":0,"max":9,"query":`
	for fields, want := range map[string]string{
		`"element":"faces","min":7,"max":8,"query":{"kind":"all"}`:                    "invalid query: found 6 faces, and min and max ask for 7 to 8",
		`"element":"vertices","min":1,"max":7,"query":{"kind":"all"}`:                 "invalid query: found 8 vertices",
		`"element":"faces","min":2,"max":1,"query":{"kind":"all"}`:                    "invalid min: must not be above max",
		query + `{"kind":"loop"}`:                                                     `unsupported query.kind: the query "loop" is not supported`,
		query + `{"kind":"all","space":"local"}`:                                      "invalid query.space: is not a known field",
		query + `{"kind":"connected","face":"1","stop_seams":false}`:                  "unknown_element query.face: the object has no face 1",
		query + `{"kind":"bounds","min":[1,0,0],"max":[0,0,0],"space":"local"}`:       "invalid query.min: must not be above max",
		query + `{"kind":"ray","origin":[0,0,0],"direction":[0,0,0],"space":"local"}`: "invalid query.direction: must not be zero",
	} {
		_, err := selected(t, made(t, cube), fields)
		mt.WantRefusal(t, err, want)
	}
}
