package studio

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pitlane/pitlane/engine/internal/glbtest"
	"github.com/pitlane/pitlane/engine/model"
)

type fields = map[string]any

// memory is a Store. during runs at the start of a write, which fails with its error.
type memory struct {
	sources, glbs map[string][]byte
	during        func() error
}

func newMemory() *memory { return &memory{sources: map[string][]byte{}, glbs: map[string][]byte{}} }

func (m *memory) Read(alias string) ([]byte, error) { return m.sources[alias], nil }

func (m *memory) Write(alias, revision string, source, glb []byte) (bool, error) {
	if m.during != nil {
		if err := m.during(); err != nil {
			return false, err
		}
	}
	if old := m.sources[alias]; old == nil && revision != "" || old != nil && shortHash(old) != revision {
		return false, nil
	}
	m.sources[alias], m.glbs[alias] = source, glb
	return true, nil
}

// client calls as a page does, on the document "car" at the last head that it was told.
type client struct {
	*testing.T
	studio *Studio
	head   any
}

func newClient(t *testing.T, store Store) *client { return &client{T: t, studio: New(store)} }

func (c *client) raw(method string, given fields) ([]byte, error) {
	argument := fields{"document": "car"}
	if slices.Contains([]string{"apply", "history", "render", "publish", "close"}, method) {
		argument["expected"] = c.head
	}
	maps.Copy(argument, given)
	text, _ := json.Marshal(argument)
	return c.studio.Call(method, text)
}

func (c *client) call(method string, given fields) (reply fields) {
	c.Helper()
	text, err := c.raw(method, given)
	if err = errors.Join(err, json.Unmarshal(text, &reply)); err != nil {
		c.Fatalf("%s: %v", method, err)
	}
	if reply["head"] != nil && method != "publish" {
		c.head = reply["head"]
	}
	return reply
}

func (c *client) refused(method string, given, want fields) (refusal fields) {
	c.Helper()
	_, err := c.raw(method, given)
	if _, ok := errors.AsType[*model.Error](err); !ok {
		c.Fatalf("%s %v gave %v, want a refusal", method, given, err)
	}
	if err := json.Unmarshal(ErrorJSON(err), &refusal); err != nil {
		c.Fatal(err)
	}
	c.has(refusal, want)
	return refusal
}

func (c *client) has(got, want fields) {
	c.Helper()
	for key, value := range want {
		if member, ok := got[key]; !ok || fmt.Sprint(member) != fmt.Sprint(value) {
			c.Errorf("%s is not %v in %v", key, value, got)
		}
	}
}

func (c *client) hasKeys(got fields, want string) {
	c.Helper()
	if diff := cmp.Diff(slices.Sorted(strings.FieldsSeq(want)), slices.Sorted(maps.Keys(got))); diff != "" {
		c.Error(diff)
	}
}

func cube(name string) fields {
	return fields{"request_id": name, "operations": []fields{{"op": "cube", "object": name, "size": []int{1, 2, 3}}}}
}

func with(base fields, key string, value any) fields {
	changed := maps.Clone(base)
	changed[key] = value
	return changed
}

func versionIn(reply fields) fields {
	return fields{"asset_id": reply["asset_id"], "revision": reply["revision"]}
}

var chair = fields{"title": "A chair", "alias": "gen/models/chair", "expected_alias": "absent"}

func TestRepliesHaveTheirExactSpellings(t *testing.T) {
	c := newClient(t, newMemory())
	c.has(c.call("open", nil), fields{"document": "car", "domain": "overview"})
	empty := c.head.(fields)
	c.has(empty, fields{"generation": "0"})

	applied := c.call("apply", cube("a"))
	c.hasKeys(applied, "document head committed replayed results results_total results_returned results_omitted results_truncated")
	result := applied["results"].([]any)[0].(fields)
	c.hasKeys(result, "result_index object metrics faces vertices face_count vertex_count selections_truncated")
	c.has(result, fields{"object": "a", "face_count": 6, "selections_truncated": false})
	if diff := cmp.Diff([]any{"9", "14", "19", "24", "29", "34"}, result["faces"]); diff != "" {
		t.Error(diff)
	}
	summary := c.call("apply", with(cube("b"), "result_mode", "summary"))
	c.hasKeys(summary, "document head committed replayed operations")
	c.has(summary, fields{"operations": 1})
	c.has(c.call("apply", with(cube("a"), "expected", empty)), fields{"replayed": true, "committed": applied["head"], "head": summary["head"]})

	c.has(c.call("open", nil), fields{"head": summary["head"]})
	c.has(c.call("inspect", fields{"domain": "objects", "limit": 1}), fields{"document": "car", "total": 2, "next_offset": 1})
	undone := c.call("history", fields{"action": "undo"})
	c.hasKeys(undone, "head cursor total")
	c.has(undone, fields{"cursor": 1, "total": 2})
	c.has(c.call("check", nil), fields{"valid": true, "closed_objects": 1, "open_objects": 0, "errors": []any{}})

	source, _ := c.raw("source", nil)
	c.has(c.call("close", nil), fields{"closed": "car"})
	c.has(c.call("open", fields{"source": string(source)}), fields{"head": undone["head"]})
	c.has(c.call("history", fields{"action": "redo"}), fields{"cursor": 2})
}

func TestRefusalsNameThePlaceAndChangeNothing(t *testing.T) {
	c := newClient(t, newMemory())
	c.refused("inspect", nil, fields{"class": "missing_document", "field": "document"})
	c.refused("open", fields{"source": "// nothing"}, fields{"rule": "the text is empty; a model is a list of operations, in [ and ]"})
	c.refused("open", fields{"source": "[\n  {\"op\": \"cube\", \"object\": \"a\", \"size\": 1}]"}, fields{"line": 2, "field": "size"})
	c.call("open", nil)
	stale := c.head
	c.call("apply", cube("a"))
	before, _ := c.raw("source", nil)

	bad := []fields{{"op": "cube", "object": "b", "size": []int{1, 1, 1}}, {"op": "sphere", "object": "c", "radius": -1, "segments": 8, "rings": 4}}
	for _, test := range []struct {
		method      string
		given, want fields
	}{
		{"apply", with(cube("b"), "operations", bad), fields{"class": "invalid", "batch": "b", "operation": 1, "op": "sphere", "field": "radius", "line": nil}},
		{"apply", with(cube("b"), "expected", stale), fields{"class": "stale_head", "expected": stale, "actual": c.head}},
		{"apply", cube("a"), fields{"class": "request_id_reused", "batch": "a"}},
		{"apply", with(cube("b"), "expected", with(c.head.(fields), "generation", 1)), fields{"batch": "b", "field": "expected.generation"}},
		{"apply", with(cube("b"), "resultMode", "summary"), fields{"class": "invalid", "field": "resultMode", "operation": nil}},
		{"inspect", fields{"limit": 0}, fields{"field": "limit"}},
		{"history", fields{"action": "back"}, fields{"field": "action"}},
		{"close", fields{"expected": stale}, fields{"class": "stale_head"}},
		{"glb", fields{"expected": stale}, fields{"class": "stale_head"}},
		{"open", fields{"alias": "a"}, fields{"class": "duplicate_document"}},
		{"open", fields{"document": "b", "alias": "a"}, fields{"class": "missing_alias"}},
		{"open", fields{"document": "b", "max_joints": 129}, fields{"field": "max_joints"}},
		{"texture", nil, fields{"class": "unsupported"}},
	} {
		c.refused(test.method, test.given, test.want)
	}
	for _, alias := range []string{"", "/a", "a/", "../a", "a/.b", `a\b`, "a?b", "c:a", "a/node_modules/b", strings.Repeat("a", 129)} {
		c.refused("publish", with(chair, "alias", alias), fields{"class": "invalid", "field": "alias"})
	}
	if after, _ := c.raw("source", nil); !bytes.Equal(before, after) {
		t.Error("a refused call changed the document")
	}

	for _, name := range []string{"b", "c", "d"} {
		c.call("open", fields{"document": name})
	}
	c.refused("open", fields{"document": "e"}, fields{"class": "over_budget"})
	c.call("close", fields{"document": "d"})
	c.call("open", fields{"document": "e"})
}

func TestPublishing(t *testing.T) {
	store := newMemory()
	c := newClient(t, store)
	c.call("open", nil)
	c.refused("publish", chair, nil) // it has no triangles
	c.call("apply", cube("a"))
	request := with(with(chair, "request_id", "first"), "expected", c.head)

	store.during = func() error { return errors.New("the disk is full") }
	c.refused("publish", request, fields{"class": "storage", "batch": "first"})
	store.during = nil
	first := c.call("publish", request)
	c.has(first, fields{"alias": "gen/models/chair", "reference": "model:gen/models/chair", "placeable_now": true, "replayed": false})
	if glb, _ := c.raw("glb", nil); !bytes.Equal(glb, store.glbs["gen/models/chair"]) || glbtest.Open(t, glb).Triangles() != 12 {
		t.Error("the stored GLB is not the cube's")
	}

	c.call("apply", cube("b"))
	other := newClient(t, store)
	other.has(other.call("open", fields{"alias": "gen/models/chair"})["publication"].(fields), with(versionIn(first), "title", "A chair"))
	other.has(fields{"head": other.head}, fields{"head": first["head"]})
	other.refused("history", fields{"action": "undo"}, nil)
	other.has(other.call("publish", request), fields{"replayed": true, "revision": first["revision"]}) // as after a lost answer

	c.refused("publish", chair, fields{"class": "conflict", "field": "expected_alias", "actual_alias": versionIn(first)})
	c.refused("publish", with(request, "title", "Another"), fields{"class": "request_id_reused"})
	c.refused("publish", with(chair, "expected", first["head"]), fields{"class": "stale_head"})
	second := c.call("publish", with(chair, "expected_alias", versionIn(first)))
	if second["asset_id"] != first["asset_id"] || second["revision"] == first["revision"] {
		t.Errorf("%v follows %v", second, first)
	}
	c.has(c.call("publish", request), fields{"replayed": true, "revision": first["revision"]})
	c.has(fields{"revision": shortHash(store.sources["gen/models/chair"])}, fields{"revision": second["revision"]})

	store.during = func() error { delete(store.sources, "gen/models/chair"); return nil }
	c.refused("publish", with(chair, "expected_alias", versionIn(second)), fields{"class": "conflict", "actual_alias": "absent"})
}

func TestAnUnfinishedVehicleCompilesAsADraft(t *testing.T) {
	c := newClient(t, newMemory())
	c.call("open", fields{"source": `[{"op": "cube", "object": "a", "size": [1, 1, 1]},
		{"op": "vehicle_wheel", "object": "a", "connection": "wheel_rear_left", "pivot": [0, 0, 0], "radius": 1, "width": 1}]`})
	c.refused("glb", nil, fields{"class": "invalid"})
	c.refused("publish", chair, fields{"class": "invalid"})
	glb, err := c.raw("glb", fields{"draft": true})
	if err != nil {
		t.Fatal(err)
	}
	if draft := glbtest.Open(t, glb); draft.Triangles() != 12 || len(draft.Wheels()) != 0 {
		t.Errorf("the draft has %d triangles and %d wheels, not 12 and 0", draft.Triangles(), len(draft.Wheels()))
	}
}

func TestAVersion1PublicationOpens(t *testing.T) {
	store := newMemory()
	var err error
	if store.sources["crate"], err = os.ReadFile("testdata/published-v1.model.json"); err != nil {
		t.Fatal(err)
	}
	c := newClient(t, store)
	opened := c.call("open", fields{"alias": "crate"})
	c.has(opened, fields{"dimensions": []int{1, 2, 3}})
	c.has(opened["publication"].(fields), fields{"title": "A crate", "asset_id": shortHash([]byte("crate"))})
}
