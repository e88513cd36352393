package document

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/internal/schema"
	"github.com/pitlane/pitlane/engine/scene"
)

func setOp(component, prop, value string) string {
	return fmt.Sprintf("{'op':'set','id':'A','component':'%s','prop':'%s','value':%s}", component, prop, value)
}

func TestPropEditsTouchOnlyTheirValue(t *testing.T) {
	for _, c := range []struct{ component, before, prop, value, after string }{
		{"Mesh", "{ 'size': /* m */ 1.50, }", "size", "2", "{ 'size': /* m */ 2, }"},
		{"Mesh", "{ 'size': 1.50 }", "size", "1.5", "{ 'size': 1.50 }"},
		{"Mesh", "{ 'diameter': 1 }", "size", "2", "{ 'diameter': 2 }"},
		{"Mesh", "{}", "diameter", "2", "{ 'size': 2 }"},
		{"Mesh", "{ 'position': [1.0,2e0, 3] }", "position", "[1,2,4]", "{ 'position': [1.0,2e0, 4] }"},
		{"Mesh", "{ 'position': [1.0,2,3] }", "position", "{'z':4,'x':1,'y':2}", "{ 'position': [1.0,2,4] }"},
		{"Mesh", "{ 'position': {'z':3, 'x':1.0} }", "position", "[1,2,4]", "{ 'position': {'z':4, 'x':1.0, 'y': 2} }"},
		{"Mesh", "{ 'position': [1.0,2,3] }", "position.y", "5", "{ 'position': [1.0,5,3] }"},
		{"Mesh", "null", "material.color.g", "0", "{ 'material': { 'color': [1, 0, 1] } }"},
		{"Mesh", "{ 'sise': 1 }", "material.alpha", "0.5", "{ 'sise': 1, 'material': { 'alpha': 0.5 } }"},
		{"Mesh", "{ 'material': { 'alpha': 1, 'diffuseColor': [1.0, 0, 0] } }", "material", "{'color':[1,1,0]}", "{ 'material': { 'diffuseColor': [1.0, 1, 0] } }"},
		{"Mesh", "{\r\n\t'size': 1 // m\r\n}", "primitive", "'box'", "{\r\n\t'size': 1, // m\r\n\t'primitive': 'box'\r\n}"},
		{"Van", "{}", "stock.0.rounds", "3", "{ 'stock': [{ 'weapon': 'gun', 'rounds': 3 }] }"},
		{"Van", "{}", "prices.v1.5", "3", "{ 'prices': { 'v1.5': 3 } }"},
		{"Follower", "{ 'others': [\n  'a', // 1\n  'b', // 2\n  'c' // 3\n] }", "others", "['a','c']", "{ 'others': [\n  'a', // 1\n  'c' // 3\n] }"},
		{"Follower", "{ 'others': [\n  'a' // 1\n] }", "others", "['a','b']", "{ 'others': [\n  'a', // 1\n  'b'\n] }"},
		// An empty value unsets.
		{"Mesh", "{ 'diameter': 1, 'primitive': 'box' }", "size", "", "{ 'primitive': 'box' }"},
		{"Mesh", "{ 'material': { 'alpha': 1 } }", "material.alpha", "", "{}"},
		{"Mesh", "{ 'material': { /* m */ 'alpha': 1 } }", "material.alpha", "", "{ 'material': { /* m */ } }"},
		{"Mesh", "{ 'size': 1, 'sise': 1 }", "sise", "", "{ 'size': 1 }"},
		{"Mesh", "{ }", "material.alpha", "", "{ }"},
	} {
		within := func(props string) string { return q("{'A': {'components': {'" + c.component + "': " + props + "}}}") }
		d, op := open(t, within(c.before)), setOp(c.component, c.prop, c.value)
		if c.value == "" {
			op = strings.NewReplacer("'set'", "'unset'", ",'value':", "").Replace(op)
		}
		edit(t, d, "", op)
		equal(t, op, d.Text(), within(c.after))
		checkEqualsFresh(t, d)
	}
}

func TestBuildingFromNothingIsTidy(t *testing.T) {
	const ops = `{'op':'add','id':'A','entity':{'components':{}}},
		{'op':'addComponent','id':'A','component':'Mesh'},
		{'op':'set','id':'A','component':'Mesh','prop':'position.x','value':2},
		{'op':'add','id':'C','entity':{'components':{'Mesh':{'size':2,'material':{'alpha':0.5}}}}},
		{'op':'setTags','id':'A','tags':['car']},
		{'op':'duplicate','id':'A','to':'B'},
		{'op':'setting','name':'name','value':'L'},
		{'op':'setting','name':'clearColor','value':[0,0,0.1]},
		{'op':'addComponent','id':'B','component':'Van','props':{'stock':[]}},
		{'op':'removeComponent','id':'B','component':'Mesh'},
		{'op':'setTags','id':'B','tags':[]}`
	want := q(`{
  "$schema": "s",
  'name': 'L',
  'clearColor': [0, 0, 0.1],
  'entities': {
    'A': {
      'tags': ['car'],
      'components': {
        'Mesh': { 'position': [2, 0, 0] }
      }
    },
    'B': {
      'components': {
        'Van': { 'stock': [] }
      }
    },
    'C': {
      'components': {
        'Mesh': {
          'size': 2,
          'material': { 'alpha': 0.5 }
        }
      }
    }
  }
}
`)
	const start = "{\n  \"$schema\": \"s\"\n}\n"
	windows := strings.NewReplacer("\n", "\r\n", "  ", "\t").Replace
	for before, after := range map[string]string{
		start: want, windows(start): windows(want), "{}\n": strings.Replace(want, "  \"$schema\": \"s\",\n", "", 1),
	} {
		d := open(t, before)
		edit(t, d, "", ops)
		equal(t, "text", d.Text(), after)
	}
}

func TestEntityEditsKeepTheLayout(t *testing.T) {
	const removeA, removeB = "{'op':'remove','id':'A'}", "{'op':'remove','id':'B'}"
	const addB = "{'op':'add','id':'B','entity':E}"
	for _, c := range [][3]string{
		{"{\n  // about A\n  'A': E, // a\n  'B': E // b\n}", removeA, "{\n  // about A\n  'B': E // b\n}"},
		{"{\n  'A': E, // a\n  'B': E\n  // end\n}", removeB, "{\n  'A': E // a\n  // end\n}"},
		{"{\n  'A': E,\n  'B': E,\n}", removeB, "{\n  'A': E,\n}"},
		{"{\n  'A': E,\n  'B': E\n}", removeA + "," + removeB, "{}"},
		{"{'A': E, 'B': E}", removeA, "{'B': E}"},
		{"{ 'A': E }", addB, "{ 'A': E, 'B': E }"},
		{"{\n\t'A': E, // a\n}", "{'op':'duplicate','id':'A','to':'B'}", "{\n\t'A': E, // a\n\t'B': E,\n}"},
		{"{ 'A': E }", "{'op':'setting','name':'name','value':'L'}", "{ 'name': 'L', 'entities': { 'A': E } }"},
		{"{ 'A': E }", "{'op':'setting','name':'name','value':null}", "{ 'A': E }"},
		{"{ 'entities': {}, 'name': 'L' }", "{'op':'setting','name':'name','value':null}", "{ 'entities': {} }"},
	} {
		expand := func(text string) string { return q(strings.ReplaceAll(text, "E", "{ 'components': {} }")) }
		d := open(t, expand(c[0]))
		edit(t, d, "", expand(c[1]))
		equal(t, c[1]+" on "+c[0], d.Text(), expand(c[2]))
	}
}

func TestReferencesFollowARename(t *testing.T) {
	const text = `{'%[1]s':{'components':{'Pool':{%[3]s}}},
		'F':{'components':{'Follower':{'target':'%[1]s','ammo':'%[2]s','others':['x','%[1]s'],'label':'Home'%[4]s}}}}`
	for pool, ammo := range map[string]string{"": "Base", "'name':'Home'": "Home"} {
		d := open(t, q(fmt.Sprintf(text, "Home", "Home", pool, "")))
		change := edit(t, d, "", "{'op':'rename','id':'Home','to':'Tmp'},{'op':'rename','id':'Tmp','to':'Base'}")
		equal(t, "text", d.Text(), q(fmt.Sprintf(text, "Base", ammo, pool, ", 'home': 'Base'")))
		equal(t, "renamed", change.Entities[0].Old.ID+" "+change.Entities[0].New.ID, "Home Base")
	}
}

func TestRefusalsNameTheOpAndChangeNothing(t *testing.T) {
	text := q("{'A':{'components':{'Mesh':{'position':[0,0,0]},'Van':{}}},'Rocks':{'components':{'Pool':{}}}}")
	for op, want := range map[string]string{
		"7":                                                 ": an op must be an object, not 7",
		"{'op':'remov'}":                                    " (remov): 'op' must name an op, not the text 'remov'; did you mean 'remove'?",
		"{'op':'remove'}":                                   " (remove): 'id' must be text, not nothing",
		"{'op':'remove','id':'Rock'}":                       " (remove): the scene has no entity 'Rock'; did you mean 'Rocks'?",
		"{'op':'remove','id':'A','x':1}":                    " (remove): this op has no field 'x'; its fields are id",
		"{'op':'add','id':'B'}":                             " (add): this op needs 'entity'",
		"{'op':'add','id':'B','entity':{}}":                 " (add): the entity 'B' needs 'components'; add 'components': { }",
		"{'op':'rename','id':'A','to':'Rocks'}":             " (rename): the scene already has an entity 'Rocks'",
		"{'op':'duplicate','id':'A','to':''}":               " (duplicate): an entity cannot be called ''",
		"{'op':'duplicate','id':'A','to':'Rocks-3'}":        " (duplicate): the id 'Rocks-3' belongs to a slot of the pool 'Rocks'; rename the entity or the pool",
		"{'op':'addComponent','id':'A','component':'Mesh'}": " (addComponent): the entity 'A' already has 'Mesh'",
		"{'op':'addComponent','id':'A','component':'Pol'}":  " (addComponent): unknown component 'Pol'; did you mean 'Pool'?",
		"{'op':'setTags','id':'A','tags':[1]}":              " (setTags): tags.0 must be text, not 1; write it in double quotes",
		"{'op':'setting','name':'nme','value':''}":          " (setting): a scene has no setting 'nme'; did you mean 'name'?",
		"{'op':'setting','name':'name','value':1}":          " (setting): name must be text, not 1; write it in double quotes",
		"{'op':'text','text':''}":                           " (text): 1:1: error: the text is empty; the smallest scene is {}",
		"{'op':'addComponent','id':'A','component':'Pool','props':{'size':1e9}}": " (addComponent): " + overCount + "; use smaller pools or fewer entities",
		setOp("Msh", "size", "1"):               " (set): unknown component 'Msh'; did you mean 'Mesh'?",
		setOp("Pool", "size", "1"):              " (set): the entity 'A' has no Pool",
		setOp("Mesh", "sise", "1"):              " (set): Mesh has no prop 'sise'; did you mean 'size'?",
		setOp("Mesh", "size", "-1"):             " (set): Mesh.size must be from 0 to 100, not -1; the nearest allowed value is 0",
		setOp("Mesh", "size.x", "1"):            " (set): Mesh.size has no parts; set it as a whole",
		setOp("Mesh", "position.w", "1"):        " (set): Mesh.position has no part 'w'; its parts are x, y, z",
		setOp("Mesh", "material", "{'alpa':1}"): " (set): Mesh.material has no prop 'alpa'; did you mean 'alpha'?",
		setOp("Van", "stock.1.rounds", "1"):     " (set): the list has no item 1; set the whole list to make it longer",
	} {
		d := open(t, text)
		_, err := d.Edit(parse(t, q("["+setOp("Mesh", "size", "2")+","+op+","+setOp("Mesh", "size", "3")+"]")), "")
		equal(t, op, fmt.Sprint(err), q("ops[1]"+want))
		equal(t, "holds diagnostics", errors.As(err, new(*scene.Error)), strings.Contains(op, "'text'"))
		equal(t, "text", d.Text(), text)
		equal(t, "CanUndo", d.CanUndo(), false)
		checkEqualsFresh(t, d)
	}
}

func TestForcedNamesPropsWhoseTextStays(t *testing.T) {
	d := open(t, q("{'A':{'components':{'Mesh':{'diameter':2,'position':[0,0,0]}}}}"))
	ops := setOp("Mesh", "diameter", "2") + "," + setOp("Mesh", "position.x", "0") + "," + setOp("Mesh", "position.y", "0")
	describeForced := func(change Change) (text string) {
		for _, target := range change.Forced {
			text += target.ID + " " + target.Kind.Name + " " + target.Path + ";"
		}
		return text
	}
	change := edit(t, d, "", ops)
	equal(t, "forced", describeForced(change), "A Mesh size;A Mesh position;")
	equal(t, "a step", change.Text || d.CanUndo(), false)
	equal(t, "renamed", describeForced(edit(t, d, "", ops+",{'op':'rename','id':'A','to':'B'}")), "B Mesh size;B Mesh position;")
}

func TestHistoryJoinsGesturesAndIsBounded(t *testing.T) {
	d := open(t, q("{'A':{'components':{'Mesh':{}}}}"))
	countUndos := func() (count int) {
		for ; d.CanUndo(); count++ {
			d.Undo()
		}
		return count
	}
	for i, gesture := range []string{"a", "a", "b", "", "", "a", "a"} {
		edit(t, d, gesture, setOp("Mesh", "size", fmt.Sprint(i)))
	}
	equal(t, "steps", countUndos(), 5)
	for i := range maxSteps + 10 {
		edit(t, d, "", setOp("Mesh", "position.x", fmt.Sprint(i)))
	}
	equal(t, "CanRedo", d.CanRedo(), false)
	equal(t, "steps", countUndos(), maxSteps)
}

func TestAStepHoldsOnlyWhatItChanged(t *testing.T) {
	text := boxes(1000)
	d := open(t, text)
	edit(t, d, "", "{'op':'remove','id':'Box500'}")
	checkReload(t, d, strings.Replace(text, "[900,", "[9,", 1))
	if d.history.size > 5000 {
		t.Errorf("two small steps hold %d bytes", d.history.size)
	}
}

func TestPartOfAnOptionalStartsFromItsPresentValue(t *testing.T) {
	type fit struct{ Height, Yaw float64 }
	type model struct {
		Fit   ecs.Optional[fit] `default:"{'height':2}"`
		Aim   ecs.Optional[geom.Vec3]
		Owner ecs.Entity
	}
	var c Catalog
	c.Add(&Kind{Name: "Model", Type: schema.For[model]()})
	d, _, _ := Open(&c, q("{'A':{'components':{'Model':{ 'owner': 'A' }}}}"))
	edit(t, d, "", setOp("Model", "fit.yaw", "1")+","+setOp("Model", "aim.z", "3")+",{'op':'rename','id':'A','to':'B'}")
	equal(t, "text", d.Text(), q("{'B':{'components':{'Model':{ 'owner': 'B', 'fit': { 'height': 2, 'yaw': 1 }, 'aim': [0, 0, 3] }}}}"))
}
