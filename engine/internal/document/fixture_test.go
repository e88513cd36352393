package document

import (
	"fmt"
	"slices"
	"strings"

	"github.com/google/go-cmp/cmp"

	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/internal/jsontree"
	"github.com/pitlane/pitlane/engine/internal/schema"
)

type mesh struct {
	Primitive string `default:"box" options:"box,sphere"`
	Position  geom.Vec3
	Size      float64 `default:"1" range:"0..100" alias:"diameter"`
	Material  struct {
		Color geom.Color `default:"[1,1,1]" alias:"diffuseColor"`
		Alpha float64    `default:"1" range:"0..1"`
	}
	Sized bool // set by Resolve
}

type follower struct {
	Target string   `ref:"entity"`
	Home   string   `ref:"entity" default:"Home"`
	Ammo   string   `ref:"pool"`
	Others []string `ref:"entity"`
	Label  string
}

type van struct {
	Stock []struct {
		Weapon string
		Rounds int `default:"5"`
	} `default:"[{'weapon':'gun','rounds':30}]"`
	Prices map[string]float64
}

type blueprint struct {
	Size int `default:"16" range:"0.."`
	Name string
}

var catalog = func() *Catalog {
	var c Catalog
	c.Add(&Kind{Name: "Mesh", Type: schema.For[mesh](), Resolve: func(value any, given func(string) bool) {
		value.(*mesh).Sized = given("size") || given("material.color")
	}})
	c.Add(&Kind{Name: "Follower", Type: schema.For[follower]()})
	c.Add(&Kind{Name: "Van", Type: schema.For[van]()})
	c.Add(&Kind{Name: "Pool", Type: schema.For[blueprint](), Pool: func(value any) (string, int) {
		return value.(*blueprint).Name, value.(*blueprint).Size
	}})
	return &c
}()

// tester is what testing.T, testing.B and rapid.T share.
type tester interface {
	Helper()
	Fatalf(format string, args ...any)
}

func open(t tester, text string) *Document {
	t.Helper()
	d, _, err := Open(catalog, text)
	if err != nil {
		t.Fatalf("Open: %v\n%s", err, text)
	}
	return d
}

func parse(t tester, text string) jsontree.Node {
	t.Helper()
	node, err := jsontree.Parse(text)
	if err != nil {
		t.Fatalf("Parse: %v\n%s", err, text)
	}
	return node
}

// q lets a test write JSON with single quotes.
func q(text string) string { return strings.ReplaceAll(text, "'", `"`) }

func edit(t tester, d *Document, gesture, ops string) Change {
	t.Helper()
	change, err := d.Edit(parse(t, q("["+ops+"]")), gesture)
	if err != nil {
		t.Fatalf("Edit %s: %v", ops, err)
	}
	return change
}

func equal[T any](t tester, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

func describe(e *Entity) string {
	if e == nil {
		return "none"
	}
	text := fmt.Sprintf("%q %q", e.ID, e.Tags)
	for _, c := range slices.Concat(e.Components, e.Panels) {
		text += fmt.Sprintf(" %s%+v", c.Kind.Name, c.Value)
	}
	return text
}

func describeAll(d *Document) []string {
	all := []string{fmt.Sprintf("%+v", *d.Settings())}
	for e := range d.Entities() {
		all = append(all, describe(e))
	}
	return all
}

func ids(d *Document) (list []string) {
	for e := range d.Entities() {
		list = append(list, e.ID)
	}
	return list
}

// checkEqualsFresh checks a document against a fresh reading of its own text.
func checkEqualsFresh(t tester, d *Document) {
	t.Helper()
	fresh := open(t, d.Text())
	equal(t, "entities of\n"+d.Text(), describeAll(d), describeAll(fresh))
	equal(t, "size", d.size, len(d.Text()))
	equal(t, "Len", d.Len(), fresh.Len())
	for _, kind := range slices.Concat(d.catalog.Kinds, d.catalog.Panels) {
		lacks := func(e *Entity) bool { _, has := e.Component(kind); return !has }
		equal(t, "With "+kind.Name, slices.Equal(d.With(kind), slices.DeleteFunc(slices.Collect(d.Entities()), lacks)), true)
	}
	for e := range d.Entities() {
		equal(t, "Entity is the one listed", d.Entity(e.ID) == e, true)
		equal(t, "place", d.Locate(e.ID, "Mesh", "size"), fresh.Locate(e.ID, "Mesh", "size"))
	}
}

// checkChange checks that a change leads exactly from the entities before to the document's.
func checkChange(t tester, before []*Entity, change Change, d *Document) {
	t.Helper()
	var added, survivors []*Entity
	next := map[*Entity]*Entity{}
	for _, pair := range change.Entities {
		_, twice := next[pair.Old]
		if twice || pair.Old == pair.New || pair.Old != nil && !slices.Contains(before, pair.Old) {
			t.Fatalf("bad pair %s, %s", describe(pair.Old), describe(pair.New))
		}
		if pair.Old == nil {
			added = append(added, pair.New)
		} else {
			next[pair.Old] = pair.New
		}
	}
	for _, e := range before {
		if now, paired := next[e]; !paired {
			survivors = append(survivors, e)
		} else if now != nil {
			survivors = append(survivors, now)
		}
	}
	now := slices.Collect(d.Entities())
	stayed := slices.DeleteFunc(slices.Clone(now), func(e *Entity) bool { return !slices.Contains(survivors, e) })
	fresh := slices.DeleteFunc(now, func(e *Entity) bool { return slices.Contains(survivors, e) })
	equal(t, "count of survivors", len(survivors), len(stayed))
	equal(t, "added entities are listed in order", slices.Equal(added, fresh), true)
	equal(t, "Reordered", change.Reordered, !slices.Equal(survivors, stayed))
}

// boxes returns a scene of count entities, one a line.
func boxes(count int) string {
	var out strings.Builder
	out.WriteString("{\n  \"entities\": {\n")
	for i := range count {
		fmt.Fprintf(&out, q("    'Box%d': { 'tags': ['box'], 'components': { 'Mesh': { 'position': [%d, 0.5, -2], 'size': 2, 'material': { 'color': [1, 0.5, 0] } }, 'Follower': { 'target': 'Box%d' } } },\n"), i, i, i/2)
	}
	return out.String() + "  }\n}\n"
}
