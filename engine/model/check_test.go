package model_test

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/engine/model"
	"github.com/pitlane/pitlane/engine/testdata/samples"
)

func gapOf(t *testing.T, d *model.Document, wheel string) model.Clearance {
	t.Helper()
	gaps := d.Check().Clearance
	equal(t, len(gaps), 4)
	equal(t, slices.IsSortedFunc(gaps, func(a, b model.Clearance) int { return cmp.Compare(a.Gap, b.Gap) }), true)
	return gaps[slices.IndexFunc(gaps, func(c model.Clearance) bool { return c.Wheel == wheel })]
}

// steeredGap is the gap between the cart's side and the corner of a turned front tire.
func steeredGap(steer float64) float64 { return 0.5 - 0.1*math.Cos(steer) - 0.25*math.Sin(steer) }

func TestClearanceSweepsTheDisplayedSteering(t *testing.T) {
	for limits, steer := range map[string]float64{"": 0.55, visual(1, 0.3, 0, 0): 0.3, visual(0.1, 0.3, 0, 0): 0.12, visual(0, 1, 0, 0): 0} {
		d := cart(t)
		apply(t, d, wheel("fl", "front_left", limits), wheel("rl", "rear_left", limits))
		front := gapOf(t, d, "fl")
		near(t, front.Gap, steeredGap(steer))
		near(t, math.Abs(front.Steer), steer)
		equal(t, front.Legacy, limits == "")
		equal(t, front.Against+" "+front.Connection, "body wheel_front_left")
		near(t, gapOf(t, d, "rl").Gap, 0.4) // the rear does not steer
	}
}

func TestClearanceSweepsTheDisplayedTravel(t *testing.T) {
	d := cart(t)
	apply(t, d, `{"op":"cube","object":"fender","size":[0.4,0.2,0.8]}`, node("fender", at(1, 0.5, -1)))
	legacy := gapOf(t, d, "rl") // 0.15 at rest, and it rises by 0.8 of its radius
	near(t, legacy.Gap, -0.05)
	near(t, legacy.Travel, 0.2)
	equal(t, legacy.Against, "fender")
	warnings := d.Check().Warnings
	equal(t, codes(warnings), "clearance rl")
	contains(t, warnings[0].Message, `cuts 0.05 m into "fender" at steer 0 rad and travel 0.2 m`)

	apply(t, d, wheel("rl", "rear_left", visual(1, 1, 0.05, 0.125)))
	near(t, gapOf(t, d, "rl").Gap, 0.1)
	equal(t, codes(d.Check().Warnings), "")
	apply(t, d, node("fender", at(1, -0.5, -1)))
	near(t, gapOf(t, d, "rl").Gap, 0.025)
	near(t, gapOf(t, d, "rl").Travel, -0.125)
}

func TestClearanceMovesARimWithItsWheel(t *testing.T) {
	d := cart(t)
	apply(t, d, `{"op":"cube","object":"hub","size":[0.6,0.1,0.1]}`, node("hub", `"parent":"rr"`))
	near(t, gapOf(t, d, "rr").Gap, 0.2)
	equal(t, gapOf(t, d, "rr").Against, "body")
}

func TestUnsoundMeshesAreWarningsAndStillCompile(t *testing.T) {
	const flipAll = `{"op":"flip_faces","object":"box","faces":["9","14","19","24","29","34"]}`
	for operation, want := range map[string]string{
		`{"op":"instance","object":"twin","source":"box"}`:             "",
		flipAll + `,{"op":"instance","object":"twin","source":"box"}`:  "inside_out box",
		`{"op":"delete_faces","object":"box","faces":["9"]}`:           "open_mesh box",
		`{"op":"flip_faces","object":"box","faces":["9"]}`:             "mixed_winding box",
		`{"op":"array","object":"box","count":2,"offset":[1,0.5,0.3]}`: "self_intersection box",
		node("box", `"transform":{"scale":[-1,1,1]}`):                  "",
	} {
		d := build(t, cube, operation)
		report := d.Check()
		equal(t, codes(report.Warnings)+codes(report.Errors), want)
		equal(t, report.OpenObjects == 1, want == "open_mesh box")
		equal(t, report.OpenObjects+report.ClosedObjects, report.Objects)
		compile(t, d)
	}
}

func TestFindingsPointAtWhereTheObjectWasMade(t *testing.T) {
	d := read(t, "[\n"+cube+",\n  {\"op\":\"plane\",\"object\":\"sheet\",\"size\":[1,1]}]")
	warning := d.Check().Warnings[0]
	equal(t, [2]int{warning.Line, warning.Column}, [2]int{3, 3})
	source := string(d.PublishedSource())
	contains(t, strings.Split(source, "\n")[read(t, source).Check().Warnings[0].Line], `"object": "sheet"`)
}

func TestAnEmptyModelDoesNotCompile(t *testing.T) {
	wantUncompiled(t, model.New(), "export ", "triangles")
}

func TestHatchbackBuildsClean(t *testing.T) {
	d := read(t, file(t, "hatchback.json"))
	report, glb := d.Check(), compile(t, d)
	equal(t, codes(report.Errors)+codes(report.Warnings), "")
	equal(t, glb.Triangles(), report.Triangles)
	equal(t, [4]int{len(glb.Wheels()), report.Wheels, report.Spots, report.Sockets}, [4]int{4, 4, 2, 1})
	equal(t, inspect(t, d, "solid", "body", "is_valid_solid"), "true")
	// The arch is 0.11 wider than the tire, which rises by 0.06; both have 16 sides.
	near(t, gapOf(t, d, "rear_left_tire").Gap, 0.05*math.Cos(math.Pi/16))
}

// The saloon is a list written for another program.
func TestSaloonBuildsUnchanged(t *testing.T) {
	d := read(t, samples.Read(t, "models/upstream/astra_saloon.json"))
	glb, report := compile(t, d), d.Check()
	equal(t, [3]int{glb.Triangles(), len(glb.Wheels()), len(glb.Extensions.Punctual.Lights)}, [3]int{1556, 4, 2})
	for _, light := range glb.Extensions.Punctual.Lights {
		equal(t, light["type"], "spot")
	}
	equal(t, [4]int{report.Objects, report.Triangles, report.Spots, len(report.Errors)}, [4]int{39, 1556, 2, 0})
	contains(t, codes(report.Warnings), "inside_out body, inside_out cab, inside_out fender, open_mesh windows")
	equal(t, inspect(t, d, "solid", "body", "orientation_errors"), "1")
	equal(t, compile(t, read(t, d.Source())).JSON, glb.JSON)
}
