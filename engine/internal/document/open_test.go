package document

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/engine/scene"
	"github.com/pitlane/pitlane/engine/testdata/forms"
)

func TestWrappedOrBare(t *testing.T) {
	for text, want := range map[string][]string{
		"{}":              nil,
		"{'entities':{}}": nil,
		"{'$schema':'s'}": nil,
		"{'B':E,'1':E}":   {"B", "1"},
		"{'name':E}":      {"name"},
		"{'entities':E}":  {"entities"},
		"{'entities':{'tags':[],'components':{'Mesh':{}}}}":                                                       {"entities"},
		"{'entities':{'components':E,'tags':E,'entities':E}}":                                                     {"components", "tags", "entities"},
		"\uFEFF// c\r\n{\t'$schema':'s', 'entities':{'A':E,},} /* c */":                                           {"A"},
		"{'entities':{'A':E},'worldEntity':'A','guide':'g','components':[],'systems':[],'config':{},'name':null}": {"A"},
		"{'A':{'tags':null,'components':{'Mesh':null,'MeshDebugger':{'visible':true}}}}":                          {"A"},
	} {
		text = q(strings.ReplaceAll(text, ":E", ":{'components':{}}"))
		d, diagnostics, err := Open(catalog, text)
		if err != nil || diagnostics != nil {
			t.Fatalf("%s: %v, %v", text, diagnostics, err)
		}
		equal(t, text, ids(d), want)
		d.forgetText()
		equal(t, "text", d.Text(), text)
	}
}

func TestDiagnostics(t *testing.T) {
	for text, want := range map[string]string{
		"":                     "1:1+0 error: the text is empty; the smallest scene is {}",
		"[]":                   "1:1+2 error: a scene must be an object, not a list of 0; the smallest scene is {}",
		"\uFEFF{'車車': 1 2}":    "1:10+1 error: expected a comma or }, found '2'; add a comma before this",
		"{\r\n\t'A': {}\r\n}":  "2:7+2 error: the entity 'A' needs 'components'; add 'components': { }",
		"{'A':E,\n'A':E}":      "2:1+3 error: the key 'A' is repeated; rename or remove one of them",
		"{'':E}":               "1:2+2 error: an entity id cannot be empty; give it a name",
		"{'name':'L','A':E}":   "1:2+6 error: the setting 'name' needs an 'entities' object beside it; put the entities inside 'entities': { }",
		"{'Entities':{'A':E}}": "1:2+10 error: the entity 'Entities' needs 'components'; did you mean 'entities'?",
		"{'entities':[]}":      "1:13+2 error: entities must be an object, not a list of 0; write it as { 'Id': { 'components': { } } }",
		"{'entities':{},'nmae':1,'A':E,'clearColor':[0,255]}": `
1:16+6 warning: a scene has no setting 'nmae'; did you mean 'name'?
1:25+3 warning: a scene has no setting 'A'; move this entity into 'entities'
1:60+7 error: clearColor must be [r, g, b] or [r, g, b, a], not a list of 2; write three or four numbers from 0 to 1
1:63+3 error: clearColor.1 must be from 0 to 1, not 255; the nearest allowed value is 1`,
		`{'A': {'tag': [], 'Mesh': {}, 'components': {
'mesh': {}, 'Mesh': {'sise': 1, 'alpha': 1,
'size': '2', 'primitive': 'spere', 'position': [1, 2], 'material': {'alpha': 2, 'alpha': 1}}}}}`: `
1:8+5 warning: an entity has no key 'tag'; did you mean 'tags'?
1:19+6 warning: an entity has no key 'Mesh'; move it into 'components'
2:1+6 warning: unknown component 'mesh'; did you mean 'Mesh'?
2:22+6 warning: Mesh has no prop 'sise'; did you mean 'size'?
2:33+7 warning: Mesh has no prop 'alpha'; did you mean 'material.alpha'?
3:9+3 error: Mesh.size must be a number, not the text '2'; remove the quotes
3:27+7 error: Mesh.primitive must be one of box, sphere, not the text 'spere'; did you mean 'sphere'?
3:48+6 error: Mesh.position must be [x, y, z], not a list of 2; write 3 numbers, with a point for decimals
3:78+1 error: Mesh.material.alpha must be from 0 to 1, not 2; the nearest allowed value is 1
3:81+7 error: the key 'alpha' is repeated; rename or remove one of them`,
		"{'R-1':E,'R-2':E,'R-01':E,\n'R':{'components':{'Pool':{'size':2}}},\n'S':{'components':{'Pool':{'name':'R'}}}}": `
1:2+5 error: the id 'R-1' belongs to a slot of the pool 'R'; rename the entity or the pool
3:20+6 warning: the entity 'R' already declares the pool 'R', so this one is ignored; give it another name`,
		"{'R':{'components':{'Pool':{'size':500000}}}}":         "",
		"{'R':{'components':{'Pool':{'size':1000000000}}}}":     "1:21+6 error: " + overCount + "; use smaller pools or fewer entities",
		"{'R':{'components':{'Pool':{'size':500000}}},\n'A':E}": "2:1+3 error: " + overCount + "; use smaller pools or fewer entities",
	} {
		_, diagnostics, err := Open(catalog, q(strings.ReplaceAll(text, ":E", ":{'components':{}}")))
		var got []string
		for _, d := range diagnostics {
			got = append(got, fmt.Sprintf("%d:%d+%d %s: %s; %s", d.Line, d.Column, d.Length, d.Severity, d.Message, d.Suggestion))
		}
		equal(t, text, strings.Join(got, "\n"), q(strings.TrimSpace(want)))
		var failure *scene.Error
		equal(t, "failure of "+text, errors.As(err, &failure), strings.Contains(want, "error:"))
		if failure != nil {
			equal(t, "the error's diagnostics", failure.Diagnostics, diagnostics)
		}
	}
}

func TestLimitsAreRefusedBeforeDecoding(t *testing.T) {
	for want, text := range map[string]string{
		overSize:  strings.Repeat(" ", scene.MaxBytes+1),
		overCount: "{" + strings.Repeat(`"":0,`, MaxEntities+1) + "}",
	} {
		var diagnostics []scene.Diagnostic
		allocations := testing.AllocsPerRun(1, func() { _, diagnostics, _ = Open(catalog, text) })
		if len(diagnostics) != 1 || diagnostics[0].Message != want || allocations > 50 {
			t.Errorf("got %v after %v allocations, want %q", diagnostics, allocations, want)
		}
	}
}

func TestDiagnosticsAreBoundedOnOneLongLine(t *testing.T) {
	text := strings.NewReplacer("\n", "", "size", "sise").Replace(boxes(1000))
	d, diagnostics, _ := Open(catalog, text)
	equal(t, "count", len(diagnostics), 201)
	equal(t, "last", diagnostics[200].Severity, "note")
	last := diagnostics[199]
	equal(t, "column", text[last.Column-1:][:last.Length], `"sise"`)
	if !strings.HasPrefix(last.Excerpt, "…") || !strings.Contains(last.Excerpt, "sise") || len(last.Excerpt) > 170 {
		t.Errorf("excerpt %q", last.Excerpt)
	}
	// Warnings beyond the bound show once the earlier ones are mended.
	checkReload(t, d, strings.Replace(text, "sise", "size", 1))
	checkReload(t, d, strings.Replace(text, "sise", "size", 995))
}

func TestUTF16ReadsAsUTF8(t *testing.T) {
	text := q("\uFEFF{'車🚗':{'components':{}}}")
	little, big := forms.UTF16(strings.TrimPrefix(text, "\uFEFF"))
	equal(t, "little-endian", open(t, string(little)).Text(), text)
	equal(t, "big-endian", open(t, string(big)).Text(), text)
}

func TestDecodedValues(t *testing.T) {
	d := open(t, q(`{'A':{'tags':['a','b','a'],'components':{'Pool':{},'X':{},'Mesh':{'diameter':3}}},'B':{'components':{'Mesh':{'size':null}}}}`))
	equal(t, "entities", describeAll(d)[1:], []string{
		`"A" ["a" "b"] Pool{Size:16 Name:} Mesh{Primitive:box Position:{X:0 Y:0 Z:0} Size:3 Material:{Color:{R:1 G:1 B:1} Alpha:1} Sized:true}`,
		`"B" [] Mesh{Primitive:box Position:{X:0 Y:0 Z:0} Size:1 Material:{Color:{R:1 G:1 B:1} Alpha:1} Sized:false}`,
	})
	equal(t, "pool", fmt.Sprint(d.Entity("A").Pool()), "A16 true")
}

func TestControlsComeFromTheTitleWhenAbsent(t *testing.T) {
	const title = "'entities':{},'sceneTitle':'Run — walk (WASD), boost (hold Shift), (alone) élan (E'"
	equal(t, "derived", open(t, q("{"+title+"}")).Settings().Controls, []Control{{"WASD", "Walk"}, {"Shift", "Boost"}})
	equal(t, "empty", len(open(t, q("{"+title+",'controls':[]}")).Settings().Controls), 0)
}

func TestDecodeEntityRefusesWarnings(t *testing.T) {
	_, err := DecodeEntity(catalog, "A", parse(t, q("{'components':{'Msh':{}}}")))
	equal(t, "error", fmt.Sprint(err), q("unknown component 'Msh'; did you mean 'Mesh'?"))
	e, err := DecodeEntity(catalog, "A", parse(t, q("{'components':{'Pool':{'size':2}}}")))
	equal(t, "entity", fmt.Sprint(describe(e), err), `"A" [] Pool{Size:2 Name:}<nil>`)
}

func TestLocateFindsTheNearestThingWritten(t *testing.T) {
	d := open(t, q("{'entities':{\n 'A': {'components': {\n  'Mesh': {'diameter': 2, 'material': {}}}}}}"))
	for _, c := range [][4]string{
		{"A", "Mesh", "size", "3:12+10"}, {"A", "Mesh", "material.alpha", "3:27+10"}, {"A", "Mesh", "position", "3:3+6"},
		{"A", "Mesh", "", "3:3+6"}, {"A", "Van", "stock", "2:2+3"}, {"B", "", "", "0:0+0"},
	} {
		place := d.Locate(c[0], c[1], c[2])
		equal(t, fmt.Sprint(c), fmt.Sprintf("%d:%d+%d", place.Line, place.Column, place.Length), c[3])
	}
	equal(t, "excerpt", d.Locate("A", "", "").Excerpt, q(" 'A': {'components': {"))
}

func TestReloadKeepsUntouchedEntities(t *testing.T) {
	text := boxes(5)
	for name, next := range map[string]string{
		"one value":             strings.Replace(text, "[3,", "[30,", 1),
		"one value, new layout": strings.NewReplacer("[3,", "[30,", ", ", ",").Replace(text),
	} {
		d := open(t, text)
		before := slices.Collect(d.Entities())
		change, _, _ := d.Reload(next)
		equal(t, name, slices.Equal(change.Entities, []Pair{{before[3], d.Entity("Box3")}}), true)
		checkChange(t, before, change, d)
		d.Undo()
		change, _, _ = d.Reload(text)
		equal(t, "the same text is a step", change.Text || d.CanUndo() || !d.CanRedo(), false)
	}
}
