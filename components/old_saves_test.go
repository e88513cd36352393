package components_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/components"
	"github.com/pitlane/pitlane/components/internal/scenetest"
)

var updateFields = flag.Bool("fields.update", false, "add new fields to testdata/saved-fields.txt")

// fixture returns a save that is never made again: a van holds one car while others fire, skid and hit crates.
func fixture(t *testing.T) []byte {
	return []byte(strings.TrimSpace(scenetest.Repo(t, "components/testdata/save-v1.json")))
}

// mustHold fails unless every value in old is in now, which may have more keys.
func mustHold(t *testing.T, path string, old, now any) {
	t.Helper()
	switch old := old.(type) {
	case map[string]any:
		members, _ := now.(map[string]any)
		for key, value := range old {
			mustHold(t, path+"."+key, value, members[key])
		}
	case []any:
		items, _ := now.([]any)
		scenetest.Same(t, "the length of "+path, len(items), len(old))
		for i, item := range old {
			mustHold(t, fmt.Sprint(path, ".", i), item, items[i])
		}
	default:
		scenetest.Same(t, path, now, old)
	}
}

func TestAVersion1SaveOpensWholeAndPlaysOn(t *testing.T) {
	g := scenetest.Play(t, "{}")
	must(t, g.Restore(fixture(t)))
	var old, now any
	must(t, json.Unmarshal(unsealed(fixture(t)), &old))
	must(t, json.Unmarshal(g.Snapshot(), &now))
	mustHold(t, "the save", old, now)

	scenetest.Same(t, "the held car can be seen", g.Visible("Car"), false)
	g.Run(240)
	for _, event := range []string{"weaponsVan.armed", "weapon.exploded", "physics.contact.began", "entity.deactivated", "entity.activated"} {
		scenetest.Between(t, event, float64(len(g.Events(event))), 1, 1000)
	}
	scenetest.Same(t, "the tick of the release", g.Events("weaponsVan.released")[0].Tick, 55)
}

func TestASaveFromBeforeAPropWasAddedOpensWithItsDefault(t *testing.T) {
	older := strings.Replace(string(unsealed(fixture(t))), `"exitForward":12,`, "", 1)
	for save, want := range map[string]string{string(fixture(t)): `"exitForward":12,`, older: `"exitForward":8,`} {
		g := scenetest.Play(t, "{}")
		must(t, g.Restore([]byte(save)))
		scenetest.Same(t, want, strings.Contains(string(g.Get("Van")), want), true)
	}
}

// savedFields lists the name and kind of every field that a snapshot can hold. State is in no public description, so
// this looks into the registry.
func savedFields() (lines []string) {
	var list func(path string, t reflect.Value)
	list = func(path string, t reflect.Value) {
		kinds := strings.Fields("boolean number integer string vector color quaternion list map object optional entity json")
		kind := kinds[t.FieldByName("Kind").Uint()]
		if item := t.FieldByName("Elem"); !item.IsNil() {
			list(path+"("+kind+")", item.Elem())
		} else if kind != "object" {
			lines = append(lines, path+" "+kind)
		}
		for _, field := range t.FieldByName("Fields").Seq2() {
			for _, spelling := range []string{"Name", "Alias"} {
				if name := field.Elem().FieldByName(spelling).String(); name != "" {
					list(path+"."+name, field.Elem().FieldByName("Type").Elem())
				}
			}
		}
	}
	catalog := reflect.ValueOf(components.Registry()).Elem().FieldByName("world").FieldByName("slot").Elem().Elem()
	for _, section := range []string{"kinds", "resources"} {
		for _, defined := range catalog.FieldByName(section).Seq2() {
			defined = reflect.Indirect(defined)
			list(defined.FieldByName("name").String(), defined.FieldByName("schema").Elem())
		}
	}
	return lines
}

func TestNoSavedFieldIsRenamedOrRetyped(t *testing.T) {
	const file = "testdata/saved-fields.txt"
	known, now := strings.Split(strings.TrimSpace(scenetest.Repo(t, "components/"+file)), "\n"), savedFields()
	if *updateFields {
		known = slices.Compact(slices.Sorted(slices.Values(append(known, now...))))
		must(t, os.WriteFile(file, []byte(strings.TrimSpace(strings.Join(known, "\n"))+"\n"), 0o644))
	}
	for _, field := range known {
		if field != "" && !slices.Contains(now, field) {
			t.Errorf(`saves hold %s, and would lose it: keep its name with a name:"…" tag, or delete its line from %s if nothing needs it`, field, file)
		}
	}
	for _, field := range now {
		if !slices.Contains(known, field) {
			t.Errorf("%s is new: run go test ./components -run SavedField -fields.update", field)
		}
	}
}
