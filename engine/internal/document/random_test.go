package document

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/pitlane/pitlane/engine/internal/jsontree"
)

func TestMain(m *testing.M) {
	// Defaults, which the command line overrides.
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
}

func pick[T any](t *rapid.T, options ...T) T { return rapid.SampledFrom(options).Draw(t, "") }

var (
	someIDs      = []string{"A", "B", "C", "Home", "entities", "name", "tags", "components", "車", "A-1"}
	someEntities = []string{
		`{ 'components' : { } }`,
		`{ 'tags' : [ 'a' , 'b' ] , 'components' : { 'Mesh' : { 'position' : [ 1.0 , 2e0 , 3 ] , 'diameter' : 2 } , 'Van' : null } }`,
		`{ 'components' : { 'Mesh' : { 'position' : { 'x' : 1 } , 'material' : { 'alpha' : 0.50 } } , 'Follower' : { 'target' : 'A' , 'ammo' : 'B' } } }`,
		`{ 'components' : { 'Msh' : { } , 'Mesh' : { 'sise' : 1 , 'size' : null } , 'MeshDebugger' : { } } , 'note' : 1 }`,
		`{ 'components' : { 'Pool' : { 'size' : 1 } , 'Mesh' : { } } }`,
		`{ 'components' : { 'Pool' : { 'size' : 1 , 'name' : 'p' } , 'Van' : { 'stock' : [ { 'weapon' : 'a' } , { } ] } } }`,
	}
)

// randomScene lays a random scene out with random space, comments and trailing commas.
func randomScene(t *rapid.T) string {
	var members []string
	for _, id := range rapid.Permutation(someIDs).Draw(t, "ids")[:rapid.IntRange(0, 5).Draw(t, "count")] {
		members = append(members, "'"+id+"' : "+pick(t, someEntities...))
	}
	wrapper := pick(t, "%s", "%s", "{ 'entities' : %s }", "{ 'name' : 'L' , 'entities' : %s , 'guide' : 1 }", "{ 'entities' : %s , 'nme' : 1 }")
	if wrapper == "%s" && pick(t, false, true) {
		members = slices.Insert(members, rapid.IntRange(0, len(members)).Draw(t, ""), "'$schema' : 's.json'")
	}
	gaps := pick(t, []string{""}, []string{" "}, []string{"\n\t"}, []string{"", "", " ", "\n  ", "\r\n", " /* c */ ", " // c\n", "\n// c\n  "})
	text, previous := pick(t, "", "\uFEFF"), ""
	for token := range strings.FieldsSeq(fmt.Sprintf(wrapper, "{ "+strings.Join(members, " , ")+" }")) {
		if token == "}" && previous != "{" && pick(t, false, false, true) {
			text += ","
		}
		text, previous = text+pick(t, gaps...)+token, token
	}
	return q(text + pick(t, gaps...))
}

func randomOp(t *rapid.T, d *Document) string {
	id, other := pick(t, append(ids(d), "A")...), pick(t, someIDs...)
	prop := pick(t,
		[2]string{"Mesh", "size"}, [2]string{"Mesh", "position"}, [2]string{"Mesh", "position.y"}, [2]string{"Mesh", "material"},
		[2]string{"Mesh", "material.alpha"}, [2]string{"Mesh", "material.color.g"}, [2]string{"Van", "stock"},
		[2]string{"Van", "stock.0.rounds"}, [2]string{"Van", "prices.a"}, [2]string{"Follower", "others"}, [2]string{"Pool", "size"})
	value := pick(t, "0", "1", "2", "null")
	switch prop[1] {
	case "position":
		value = pick(t, "[1,2,4]", "{'z':1}", "null", "[1]")
	case "material":
		value = pick(t, "{}", "{'color':[0,0,1]}", "{'alpha':0,'diffuseColor':[0,1,0]}")
	case "stock":
		value = pick(t, "[]", "[{}]", "[{'rounds':1},{'weapon':'a'},{}]")
	case "others":
		value = pick(t, "[]", "['A','B']", "['B']")
	}
	switch op := pick(t, "set", "set", "set", "unset", "addComponent", "removeComponent", "setTags", "add", "remove", "rename", "duplicate", "setting", "text"); op {
	case "set":
		return fmt.Sprintf("{'op':'set','id':'%s','component':'%s','prop':'%s','value':%s}", id, prop[0], prop[1], value)
	case "unset":
		return fmt.Sprintf("{'op':'unset','id':'%s','component':'%s','prop':'%s'}", id, prop[0], prop[1])
	case "addComponent", "removeComponent":
		return fmt.Sprintf("{'op':'%s','id':'%s','component':'%s'}", op, id, prop[0])
	case "setTags":
		return fmt.Sprintf("{'op':'setTags','id':'%s','tags':%s}", id, pick(t, "[]", "['b']", "['a','b','c']"))
	case "add":
		return fmt.Sprintf("{'op':'add','id':'%s','entity':%s}", other, pick(t, someEntities...))
	case "remove":
		return fmt.Sprintf("{'op':'remove','id':'%s'}", id)
	case "setting":
		return fmt.Sprintf("{'op':'setting','name':'%s','value':%s}", pick(t, "name", "sceneTitle"), pick(t, "'go (W)'", "null"))
	case "text":
		return fmt.Sprintf("{'op':'text','text':%s}", jsontree.Quote(randomScene(t)))
	default:
		return fmt.Sprintf("{'op':'%s','id':'%s','to':'%s'}", op, id, other)
	}
}

func openRandom(t *rapid.T) *Document { return open(t, randomScene(t)) }

func TestUndoingRandomEditsRestoresEveryVersion(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := openRandom(t)
		versions := []string{d.Text()}
		for tries := 0; len(versions) <= 100 && tries < 400; tries++ {
			ops := randomOp(t, d)
			for range pick(t, 0, 0, 1, 2) {
				ops += "," + randomOp(t, d)
			}
			text, before := d.Text(), slices.Collect(d.Entities())
			change, err := d.Edit(parse(t, q("["+ops+"]")), "")
			equal(t, "Text after "+ops, change.Text, d.Text() != text)
			if err != nil && (change.Text || strings.Contains(err.Error(), "expected")) {
				t.Fatalf("%s on\n%s\n%v", ops, text, err)
			}
			checkChange(t, before, change, d)
			if change.Text {
				checkEqualsFresh(t, d)
				versions = append(versions, d.Text())
			}
		}
		travel := func(move func() (Change, bool), versions []string) {
			for _, want := range versions {
				before := slices.Collect(d.Entities())
				change, _ := move()
				equal(t, "text", d.Text(), want)
				checkChange(t, before, change, d)
			}
			_, more := move()
			equal(t, "a further step", more, false)
			checkEqualsFresh(t, d)
		}
		back := slices.Clone(versions)
		slices.Reverse(back)
		travel(d.Undo, back[1:])
		travel(d.Redo, versions[1:])
	})
}

func TestOneGestureOfRandomEditsIsOneStep(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := openRandom(t)
		original := d.Text()
		for range 12 {
			_, _ = d.Edit(parse(t, q("["+randomOp(t, d)+"]")), "drag") // refusals are part of the test
		}
		final, before := d.Text(), slices.Collect(d.Entities())
		change, _ := d.Undo()
		checkChange(t, before, change, d)
		equal(t, "undone", d.Text(), original)
		equal(t, "CanUndo", d.CanUndo(), false)
		d.Redo()
		equal(t, "redone", d.Text(), final)
		checkEqualsFresh(t, d)
	})
}

func TestAGestureThatComesBackLeavesTheHistoryAsItWas(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := openRandom(t)
		first := d.Text()
		edit(t, d, "", "{'op':'add','id':'Done','entity':{'components':{}}}")
		start := d.Text()
		edit(t, d, "", "{'op':'add','id':'Undone','entity':{'components':{}}}")
		last := d.Text()
		d.Undo()
		for range 4 {
			_, _ = d.Edit(parse(t, q("["+randomOp(t, d)+"]")), "drag") // refusals are part of the test
		}
		before := slices.Collect(d.Entities())
		change, err := d.Edit(parse(t, `[{"op":"text","text":`+jsontree.Quote(start)+`}]`), "drag")
		equal(t, "failure", err != nil, false)
		checkChange(t, before, change, d)
		checkEqualsFresh(t, d)
		d.Redo()
		equal(t, "redone", d.Text(), last)
		d.Undo()
		d.Undo()
		equal(t, "undone twice", d.Text(), first)
		equal(t, "CanUndo", d.CanUndo(), false)
	})
}

// checkReload reloads any text, valid or not, and compares the outcome with opening it.
func checkReload(t tester, d *Document, text string) {
	t.Helper()
	original, before, settings := d.Text(), slices.Collect(d.Entities()), describeAll(d)[0]
	fresh, wantDiagnostics, wantErr := Open(catalog, text)
	change, diagnostics, err := d.Reload(text)
	equal(t, "diagnostics of\n"+text, diagnostics, wantDiagnostics)
	equal(t, "failure", err != nil, wantErr != nil)
	checkChange(t, before, change, d)
	if err != nil {
		equal(t, "text after a failure", d.Text(), original)
		return
	}
	d.forgetText()
	equal(t, "text", d.Text(), fresh.Text())
	equal(t, "Text", change.Text, fresh.Text() != original)
	equal(t, "Settings", change.Settings, describeAll(d)[0] != settings)
	checkEqualsFresh(t, d)
	for _, pair := range change.Entities {
		if describe(pair.Old) == describe(pair.New) || pair.Old != nil && pair.New != nil && pair.Old.ID != pair.New.ID {
			t.Fatalf("needless pair %s, %s", describe(pair.Old), describe(pair.New))
		}
	}
}

func TestReloadEqualsOpen(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := openRandom(t)
		for range 3 {
			checkReload(t, d, randomScene(t))
			for range 10 {
				text := d.Text()
				at := rapid.IntRange(0, len(text)).Draw(t, "at")
				end := min(len(text), at+pick(t, 0, 1, 5))
				checkReload(t, d, text[:at]+pick(t, "", "1", " ", "\n", "x", `"`, "}", "/**/", `},"Z":{"components":{}`)+text[end:])
			}
		}
	})
}

func TestAnotherVersionEqualsOpenAndSharesWhatIsTheSame(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := openRandom(t)
		first := d.Text()
		_, _ = d.Edit(parse(t, q("["+randomOp(t, d)+"]")), "")
		version, err := d.OpenVersion(first)
		if err != nil {
			t.Fatal(err)
		}
		checkEqualsFresh(t, version)
		for e := range version.Entities() {
			if now := d.Entity(e.ID); now != nil && now != e && e.orSame(now) == now {
				t.Errorf("%s is held twice", e.ID)
			}
		}
	})
}

func FuzzReload(f *testing.F) {
	scene := q("{'A':" + someEntities[3] + ", // c\n'B':" + someEntities[5] + "}")
	for _, seed := range []string{scene, boxes(2), "{}", "", "\xff\xfe{\x00}\x00", `{"entities":{"$schema":1,},"clearColor":[0,0,1e999]}`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) { checkReload(t, open(t, scene), text) })
}

func FuzzEdit(f *testing.F) {
	scene := q("{'A':" + someEntities[2] + ", // c\n'B':" + someEntities[5] + "}")
	for _, seed := range []string{
		"[{'op':'set','id':'A','component':'Mesh','prop':'material.color.r','value':0},{'op':'rename','id':'A','to':'p-0'}]",
		"[{'op':'set','id':'B','component':'Van','prop':'stock','value':[{'rounds':2}]},{'op':'setting','name':'name','value':'x'}]",
		"[{'op':'unset','id':'A','component':'Mesh','prop':'position.x'},{'op':'duplicate','id':'B','to':'C'},{'op':'remove','id':'B'}]",
		"[{'op':'add','id':'entities','entity':{'components':{}}},{'op':'setTags','id':'A','tags':['x']}]",
	} {
		f.Add(scene, q(seed))
	}
	f.Fuzz(func(t *testing.T, scene, ops string) {
		d, _, err := Open(catalog, scene)
		if err != nil {
			return
		}
		original := d.Text()
		node, _ := jsontree.Parse(ops)
		if _, err := d.Edit(node, ""); err == nil {
			checkEqualsFresh(t, d)
			d.Undo()
		}
		equal(t, "text", d.Text(), original)
	})
}
