package model_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/engine/model"
)

func TestEveryDomainAnswers(t *testing.T) {
	d := build(t, cube, twin, `{"op":"surface_layer","material":0,"channel":"base_color","layer":"paint","width":2,"height":2}`)
	for _, c := range [][4]string{
		{"overview", "", "dimensions", "[12,2,2]"},
		{"overview", "", "history", `{"cursor":1,"total":1}`},
		{"overview", "", "counts", `"objects":2,"materials":1,"vertices":8,"faces":6,"corners":24,"triangles":24`},
		{"overview", "box", "validation", `"valid_surface":true,"closed":true,"closed_manifold":true,"manifold":true,"oriented":true,"boundary_edges":0`},
		{"objects", "", "items", `[{"object":"box","vertices":8,"faces":6,"corners":24},{"object":"twin","vertices":0,"faces":0,"corners":0}]`},
		{"materials", "", "items", `[{"id":0,"color":[1,1,1],"texture_bytes":`},
		{"faces", "box", "items", `{"id":"14","material":0,"corner_offset":4,"corner_count":4}`},
		{"corners", "box", "items", `{"id":"13","vertex":"2","uv":[0,1],"normal":null},{"id":"15","vertex":"5","uv":[0,0],"normal":null}`},
		{"edges", "box", "items", `[{"vertices":["1","2"],"uses":2,"seam":false,"crease":0},{"vertices":["1","4"]`},
		{"scene_nodes", "", "items", `{"object":"twin","parent":null,"linked_to":"box","transform":`},
		{"surface_materials", "", "items", `"layers":1`},
		{"surface_layers", "", "items", `"layer":"paint"`},
		{"solid", "twin", "is_valid_solid", "true"},
	} {
		contains(t, inspect(t, d, c[0], c[1], c[2]), c[3])
	}
	equal(t, inspect(t, model.New(), "overview", "", "bounds"), "null")
}

func TestRowsRecreateWhatTheyDescribe(t *testing.T) {
	d := cart(t)
	apply(t, d, cube, lamp, marker, wheel("fl", "front_left", visual(0.5, 0.3, 0.1, 0.2)))
	content := d.Head().Content
	var rows []string
	for _, domain := range []string{"lights", "sockets", "vehicle_wheels"} {
		rows = append(rows, strings.Trim(inspect(t, d, domain, "", "items"), "[]"))
	}
	apply(t, d, `{"op":"delete_light","name":"lamp"},{"op":"delete_socket","name":"marker"},{"op":"delete_vehicle_wheel","object":"fl"}`)
	equal(t, apply(t, d, rows...).Head.Content, content)
}

func TestPagesCoverADomainWithin12KiB(t *testing.T) {
	name := strings.Repeat(`"`, 96)
	d := build(t, fmt.Sprintf(`{"op":"sphere","object":%q,"radius":1,"segments":12,"rings":6}`, name))
	seen, limited := map[string]bool{}, false
	for offset := new(0); offset != nil; {
		reply, err := d.Inspect(model.Query{Domain: "corners", Object: name, Offset: *offset, Limit: 128})
		var page struct {
			Items       []struct{ ID string }
			Count       int
			Next        *int `json:"next_offset"`
			ByteLimited bool `json:"byte_limited"`
		}
		equal(t, cmp.Or(err, json.Unmarshal(reply, &page)), nil)
		equal(t, len(reply) < 12<<10-256 && page.Count == len(page.Items), true)
		for _, item := range page.Items {
			seen[item.ID] = true
		}
		offset, limited = page.Next, limited || page.ByteLimited
	}
	equal(t, len(seen), 2*12*3+4*12*4)
	equal(t, limited, true)
	reply, _ := d.Inspect(model.Query{Domain: "objects", Offset: math.MaxInt})
	contains(t, string(reply), `"count":0,"omitted":1,"next_offset":null`)
}

func TestBadQueries(t *testing.T) {
	d := build(t, cube)
	for query, words := range map[model.Query]string{
		{Domain: "face"}: `did you mean "faces"`, {Domain: "faces"}: "object: is required", {Domain: "solid"}: "object: is required",
		{Limit: 129}: "limit", {Offset: -1}: "offset",
	} {
		_, err := d.Inspect(query)
		wantError(t, err, "invalid", words)
	}
	_, err := d.Inspect(model.Query{Object: "nothing"})
	wantError(t, err, "missing_object", "nothing")
}
