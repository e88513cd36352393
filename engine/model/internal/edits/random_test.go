package edits

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/pitlane/pitlane/engine/model/internal/args"
	"github.com/pitlane/pitlane/engine/model/internal/mesh"
	mt "github.com/pitlane/pitlane/engine/model/internal/meshtest"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line can still choose another
	_ = flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
}

// anyFields draws well-spelled fields for an operation on a mesh that has faces.
func anyFields(t *rapid.T, m *mesh.Mesh, name string) string {
	number := func() float64 {
		return rapid.SampledFrom([]float64{1, 0.25, -0.5, 0, -1, 3, 1e-170, 1e300}).Draw(t, "number")
	}
	size := rapid.SampledFrom([]float64{0.1, 0.01, 1, 2.5, 1e-170, 1e300}).Draw(t, "size")
	some := func(count int, id func(int) mesh.ID) string {
		var list []string
		for _, i := range rapid.SliceOfNDistinct(rapid.IntRange(0, count-1), 1, 8, rapid.ID).Draw(t, "elements") {
			list = append(list, fmt.Sprintf(`"%d"`, id(i)))
		}
		return "[" + strings.Join(list, ",") + "]"
	}
	face, axis := rapid.SampledFrom(m.Faces).Draw(t, "face"), rapid.IntRange(0, 2).Draw(t, "axis")
	a, b := m.Vertices[face.Corners[0].Vertex].ID, m.Vertices[face.Corners[1].Vertex].ID
	vector := fmt.Sprintf("[%g,%g,%g]", number(), number(), number())
	mapped := fmt.Sprintf(`"scale":[%g,1],"offset":[0,%g]`, number(), number())
	fields := map[string]string{
		"transform":       fmt.Sprintf(`"matrix":[[%g,0,0,%g],[0,1,%g,0],[0,0,1,0],[0,0,0,1]]`, number(), number(), number()),
		"mirror":          fmt.Sprintf(`"axis":%d,"offset":%g`, axis, number()),
		"array":           `"count":2,"offset":` + vector,
		"weld":            fmt.Sprintf(`"distance":%g`, size),
		"extrude":         `"offset":` + vector,
		"inset":           fmt.Sprintf(`"distance":%g`, size),
		"extrude_region":  `"offset":` + vector,
		"solidify":        fmt.Sprintf(`"thickness":%g`, size),
		"bevel_edges":     fmt.Sprintf(`"edges":[["%d","%d"]],"width":%g`, min(a, b), max(a, b), size),
		"subdivide":       `"levels":1`,
		"normals":         fmt.Sprintf(`"smooth":true,"angle":%g`, min(size, 3.14)),
		"assign_material": `"material":1`,
		"uv":              fmt.Sprintf(`"corner":"%d","uv":[%g,0]`, face.Corners[0].ID, number()),
		"corner_normal":   fmt.Sprintf(`"corner":"%d","normal":%s`, face.Corners[0].ID, vector),
		"project_uv":      fmt.Sprintf(`"axis":%d,%s`, axis, mapped),
		"uv_box":          mapped,
		"uv_cylindrical":  fmt.Sprintf(`"axis":%d,%s`, axis, mapped),
	}[name]
	switch Ops[name].Element {
	case "face":
		return fmt.Sprintf(`"face":"%d",%s`, face.ID, fields)
	case "faces":
		return `"faces":` + some(len(m.Faces), func(i int) mesh.ID { return m.Faces[i].ID }) + "," + fields
	case "vertices":
		return `"vertices":` + some(len(m.Vertices), func(i int) mesh.ID { return m.Vertices[i].ID }) + "," + fields
	}
	return fields
}

func TestEditsKeepMeshesValidAndNeverChangeTheirInput(t *testing.T) {
	names, worked := slices.Sorted(maps.Keys(Ops)), map[string]bool{}
	mayOpen := []string{"weld", "flip_faces", "delete_faces"}
	rapid.Check(t, func(t *rapid.T) {
		m := made(t, rapid.SampledFrom([]string{cube, drum, grid, ell, fin, bent, `sphere "radius":1,"segments":5,"rings":3`}).Draw(t, "shape"))
		for step := 0; step < 20 && len(m.Faces) > 0 && len(m.Faces) < 300; step++ {
			name := rapid.SampledFrom(names).Draw(t, "op")
			operation, before := name+" "+anyFields(t, m, name), m.Clone()
			result, err := try(t, m, operation)
			if m.Clone().Digest() != before.Digest() {
				t.Fatalf("%s changed its input", operation)
			}
			if err != nil {
				if refusal := new(*args.Error); !errors.As(err, refusal) || (*refusal).Field == "" || (*refusal).Rule == "" {
					t.Fatalf("%s: the refusal %q lacks a field or a rule", operation, err)
				}
				continue
			}
			m, worked[name] = result.Mesh, true
			mt.WantValid(t, m)
			_, lostVertex := m.FindVertices("vertices", result.Vertices, mesh.RefuseRepeats)
			_, lostFace := m.FindFaces("faces", result.Faces, mesh.RefuseRepeats)
			if lostVertex != nil || lostFace != nil || m.Next < before.Next {
				t.Fatalf("%s: %v, %v, or the counter went back", operation, lostVertex, lostFace)
			}
			closes := name == "solidify" || (before.Topology().ClosedManifold() && !slices.Contains(mayOpen, name))
			if closes && !m.Topology().ClosedManifold() {
				t.Fatalf("%s left %+v", operation, m.Topology())
			}
		}
	})
	for _, name := range names {
		if !worked[name] {
			t.Errorf("%s was never tried with success", name)
		}
	}
}
