package solid

import (
	"math"
	"math/big"
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"github.com/pitlane/pitlane/engine/model/internal/mesh"
)

func TestInspect(t *testing.T) {
	cube, small := box(0, 0, 0, 1, 1, 1), box(.2, .2, .2, .4, .4, .4)
	open, twisted := cube.Clone(), cube.Clone()
	open.Faces = open.Faces[1:]
	twisted.Faces[0].Reverse()
	for name, c := range map[string]struct {
		mesh *mesh.Mesh
		want Report
	}{
		"empty":               {mesh.New(), Report{}},
		"cube":                {cube, Report{Valid: true, Components: 1}},
		"car":                 {carBody(), Report{Valid: true, Components: 1}},
		"open":                {open, Report{Components: 1}},
		"twisted":             {twisted, Report{Components: 1, OrientationErrors: 4}},
		"inside out":          {reversed(cube), Report{Components: 1, OrientationErrors: 1}},
		"hollow":              {joined(cube, reversed(small)), Report{Valid: true, Components: 2}},
		"solid in a solid":    {joined(cube, small), Report{Components: 2, OrientationErrors: 1}},
		"one part inside out": {joined(box(2, 2, 2, 4, 4, 4), reversed(small)), Report{Components: 2, OrientationErrors: 1}},
		"a hair apart":        {joined(cube, box(1+1e-9, 0, 0, 2, 1, 1)), Report{Valid: true, Components: 2}},
		"pierced": {joined(cube, box(.2, .2, .5, .4, .4, 2)), Report{
			Components: 2, IntersectionCount: 4, Intersections: [][2]mesh.ID{{34, 47}, {34, 52}, {34, 57}, {34, 62}},
		}},
	} {
		if got, err := Inspect(c.mesh); err != nil || !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: got %+v, %v; want %+v", name, got, err, c.want)
		}
	}
}

func TestALongListIsCut(t *testing.T) {
	got, err := Inspect(joined(ball(xyz(0, 0, 0), 1, 32), ball(xyz(0.3, 0.5, 0), 1, 32)))
	if err != nil || got.Valid || got.IntersectionCount <= MaxListed || len(got.Intersections) != MaxListed {
		t.Errorf("got %+v, %v", got, err)
	}
}

// On a tiny lattice, triangles that do not touch are clearly apart, so measuring is a second opinion.
func TestMeetAgreesWithDistance(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := dice(t)
		for range 200 {
			var facets [2]facet
			var triangles [2]triangle
			for i := range facets {
				var c [3]cell
				for k := range c {
					c[k] = cell{r.Int64N(4), r.Int64N(4), r.Int64N(2)}
					triangles[i][k] = c[k].vec()
				}
				facets[i] = newFacet(c[0], c[1], c[2])
			}
			if facets[0].facing == 0 || facets[1].facing == 0 {
				continue
			}
			d, _ := gapSq(&triangles[0], &triangles[1])
			if meet(&facets[0], &facets[1], [3]int32{0, 1, 2}, [3]int32{3, 4, 5}) != (d < 1e-12) {
				t.Fatalf("%v are %g apart", triangles, math.Sqrt(d))
			}
		}
	})
}

func TestSideIsExactAcrossTheGrid(t *testing.T) {
	const edge = 1<<40 - 1
	rapid.Check(t, func(t *rapid.T) {
		var c [4]cell
		var d [3][3]*big.Int
		for i := range c {
			for k := range 3 {
				c[i][k] = rapid.OneOf(rapid.Int64Range(-edge, edge), rapid.SampledFrom([]int64{-edge, edge})).Draw(t, "")
				if i > 0 {
					d[i-1][k] = big.NewInt(c[i][k] - c[0][k])
				}
			}
		}
		want := new(big.Int)
		for k := range 3 {
			u, v := across(k)
			minor := new(big.Int).Mul(d[0][u], d[1][v])
			minor.Sub(minor, new(big.Int).Mul(d[0][v], d[1][u]))
			want.Add(want, minor.Mul(minor, d[2][k]))
		}
		if f := newFacet(c[0], c[1], c[2]); f.side(c[3]).big().Cmp(want) != 0 {
			t.Fatalf("got %v, want %v", f.side(c[3]).big(), want)
		}
	})
}
