package model_test

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"flag"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/engine/internal/glbtest"
	"github.com/pitlane/pitlane/engine/model"
	"pgregory.net/rapid"
)

// templates have $O for an object, $M for a material, $F for a face of a cube, $P for a positive number and $N for any.
// Many of the operations that they give are refused.
var templates = []string{
	`{"op":"cube","object":$O,"size":[$P,$P,$P]}`,
	`{"op":"cylinder","object":$O,"radius":$P,"height":$P,"segments":5}`,
	`{"op":"box","object":$O,"size":[$P,$P,$P],"radius":0.1,"segments":1,"material":$M}`,
	`{"op":"boolean","object":$O,"a":$O,"b":$O,"mode":"union"}`,
	`{"op":"extrude","object":$O,"face":$F,"offset":[$N,$N,$N]}`,
	`{"op":"transform","object":$O,"vertices":["1","2"],"matrix":[[1,0,0,$N],[0,1,0,0],[0,0,1,0],[0,0,0,1]]}`,
	`{"op":"mirror","object":$O,"axis":0,"offset":$N}`,
	`{"op":"normals","object":$O,"smooth":true,"angle":$P}`,
	`{"op":"flip_faces","object":$O,"faces":[$F]}`,
	`{"op":"delete_faces","object":$O,"faces":[$F]}`,
	`{"op":"assign_material","object":$O,"faces":[$F],"material":$M}`,
	`{"op":"selection","object":$O,"name":"s","vertices":["1"],"faces":[$F]}`,
	`{"op":"use_selection","object":$O,"name":"s","element":"faces","operation":{"op":"delete_faces"}}`,
	`{"op":"delete_selection","object":$O,"name":"s"}`,
	`{"op":"object_node","object":$O,"node":{"parent":$O,"transform":{"translation":[$N,$N,$N],"scale":[$N,$P,$P]}}}`,
	`{"op":"object_node","object":$O,"node":{"transform":{"translation":[$N,$N,$N],"rotation":[0,0.6,0,0.8]}}}`,
	`{"op":"instance","object":$O,"source":$O}`,
	`{"op":"duplicate","object":$O,"source":$O}`,
	`{"op":"make_unique","object":$O}`,
	`{"op":"join","object":$O,"sources":[$O,$O]}`,
	`{"op":"separate","object":$O,"name":$O,"faces":[$F]}`,
	`{"op":"pivot","object":$O,"position":[$N,$N,$N]}`,
	`{"op":"dimensions","object":$O,"size":[$P,$P,$P]}`,
	`{"op":"snap","object":$O,"grid":$P}`,
	`{"op":"delete_object","object":$O}`,
	`{"op":"light","name":"l","attachment":{"object":$O},"kind":"point","color":[1,1,1],"intensity":$P,"range":$P}`,
	`{"op":"delete_light","name":"l"}`,
	`{"op":"socket","name":"k","attachment":{"object":$O},"transform":{"translation":[$N,0,0]}}`,
	`{"op":"skeleton","joints":[{"name":"j","parent":null,"translation":[$N,0,0]}]}`,
	`{"op":"vehicle_wheel","object":$O,"connection":"wheel_rear_left","pivot":[$N,0,0],"radius":$P,"width":$P}`,
	`{"op":"delete_vehicle_wheel","object":$O}`,
	`{"op":"material","material":$M,"color":[0.3,0.2,0.1]}`,
	`{"op":"texture_solid","material":$M,"width":4,"height":4,"color":[9,8,7]}`,
	`{"op":"paint_texture","material":$M,"center":[0.5,0.5],"radius":0.3,"color":[200,0,0]}`,
	`{"op":"surface_material","material":$M,"emissive_strength":$P}`,
	`{"op":"surface_remove_material","material":$M}`,
	`{"op":"surface_layer","material":$M,"channel":"base_color","layer":"p","width":4,"height":4}`,
	`{"op":"surface_pattern","material":$M,"channel":"base_color","layer":"p","pattern":{"kind":"noise","color_a":[0,0,0,1],"color_b":[1,1,1,1]}}`,
	`{"op":"surface_stroke","material":$M,"channel":"base_color","layer":"p","points":[[0,0],[1,1]],"radius":0.3,"color":[1,0,0,1]}`,
	`{"op":"surface_vertex_paint","object":$O,"vertices":["2"],"color":[0.1,0.2,0.3,1],"opacity":0.7}`,
}

var (
	blank  = regexp.MustCompile(`\$.`)
	blanks = map[string][]string{
		"$O": {`"a"`, `"b"`, `"c"`, `"d"`, `"é \"e\""`}, "$M": {"0", "1", "2"}, "$F": {`"9"`, `"14"`, `"24"`, `"34"`},
		"$P": {"1", "0.3", "2.5", "0.7071"}, "$N": {"0", "-0.1", "1", "0.3333333333333333", "-2"},
	}
	anyBatch = rapid.SliceOfN(rapid.Custom(func(t *rapid.T) string {
		// Hashing spreads the draws, which rapid keeps near the ends of a range.
		pick := sha256.Sum256(binary.AppendUvarint(nil, rapid.Uint64().Draw(t, "template")))
		return blank.ReplaceAllStringFunc(templates[int(pick[0])%len(templates)], func(name string) string {
			return rapid.SampledFrom(blanks[name]).Draw(t, name)
		})
	}), 1, 2)
)

// check runs a property on the same cases every time, unless -rapid.seed says otherwise.
func check(t *testing.T, property func(*rapid.T, *model.Document)) {
	t.Helper()
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" {
		equal(t, seed.Set("5"), nil)
	}
	rapid.Check(t, func(t *rapid.T) {
		property(t, build(t, strings.Replace(cube, "box", "a", 1), `{"op":"cube","object":"b","size":[1,3,1]}`,
			`{"op":"material","material":1,"color":[1,0,0]}`, `{"op":"surface_layer","material":1,"channel":"base_color","layer":"p","width":4,"height":4}`))
	})
}

func TestAFailedBatchChangesNothing(t *testing.T) {
	failures := rapid.SampledFrom([]string{
		`{"op":"snap"}`, `{"op":"delete_object","object":"absent"}`, `{"op":"instance","object":"late","source":"absent"}`,
	})
	check(t, func(t *rapid.T, d *model.Document) {
		for range 12 {
			operations, before := anyBatch.Draw(t, "batch"), string(d.Source())
			if _, err := try(d, append(slices.Clone(operations), failures.Draw(t, "failure"))...); err == nil {
				t.Fatal("the batch passed")
			}
			equal(t, string(d.Source()), before)
			if _, err := try(d, operations...); err != nil {
				equal(t, string(d.Source()), before)
			} else if rapid.IntRange(0, 3).Draw(t, "undo") == 3 {
				move(t, d, "undo")
			}
		}
		// Hashes are cached, so only a document that is read afresh shows that no shared value was changed.
		equal(t, read(t, d.PublishedSource()).Head(), d.Head())
	})
}

func TestUndoRedoSaveAndReopenRestoreTheContent(t *testing.T) {
	check(t, func(t *rapid.T, d *model.Document) {
		contents, cursor := []string{model.New().Head().Content, d.Head().Content}, 1
		for range 40 {
			switch action := rapid.SampledFrom([]string{"apply", "apply", "apply", "undo", "redo", "reopen", "checkpoint", "apply"}).Draw(t, "action"); {
			case action == "apply":
				if receipt, err := try(d, anyBatch.Draw(t, "batch")...); err == nil {
					contents, cursor = append(contents[:cursor+1], receipt.Head.Content), cursor+1
				}
			case action == "undo" && cursor > 1, action == "redo" && cursor < len(contents)-1:
				cursor = move(t, d, action).Cursor
			case action == "checkpoint":
				move(t, d, action)
				contents, cursor = contents[cursor:cursor+1], 0
			case action == "reopen":
				d = reopen(t, d)
			}
			equal(t, d.Head().Content, contents[cursor])
		}
		d = reopen(t, d)
		for ; cursor > 0; cursor-- {
			equal(t, move(t, d, "undo").Head.Content, contents[cursor-1])
		}
		for _, content := range contents[1:] {
			equal(t, move(t, d, "redo").Head.Content, content)
		}
	})
}

// reopen saves and reads a document, and checks that head, source and GLB all come back.
func reopen(t *rapid.T, d *model.Document) *model.Document {
	source := d.Source()
	equal(t, json.Valid(source), true)
	again := read(t, source)
	equal(t, again.Head(), d.Head())
	equal(t, read(t, d.PublishedSource()).Head(), d.Head())
	equal(t, string(again.Source()), string(source))
	before, _ := d.GLB()
	after, _ := again.GLB()
	equal(t, bytes.Equal(before, after), true)
	if after != nil {
		glbtest.Open(t, after)
	}
	return again
}
