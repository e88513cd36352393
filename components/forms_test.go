package components_test

import (
	"encoding/binary"
	"strings"
	"testing"
	"unicode/utf16"
)

func TestASnapshotMayBeSavedAsUTF16(t *testing.T) {
	g, other := playing(t, `{"Ключ🚗": {"components": {"MeshPrimitive": {}, "Mover": {}}}}`), playing(t, "{}")
	var saved []byte
	for _, unit := range utf16.Encode([]rune("\uFEFF// slot 1\r\n" + string(g.Snapshot()))) {
		saved = binary.LittleEndian.AppendUint16(saved, unit)
	}
	if err := other.Restore(saved); err != nil || other.Hash() != g.Hash() {
		t.Errorf("got %v and the hash %s, want %s", err, other.Hash(), g.Hash())
	}
}

func TestOnlyUnevenSpacingSuggestsADecimalComma(t *testing.T) {
	road := func(bends string) string { return `{"R": {"components": {"Road": {"bends": ` + bends + `}}}}` }
	g := playing(t, road("[]"))
	for bends, want := range map[string]int{
		"[1,5, 2]": 1, "[2, -1,5]": 1, "[1,5, 2,5]": 1,
		"[1,5,2]": 0, "[1, 5, 2]": 0, "[1.5,2, 3]": 0, "[1,-5, 2]": 0, "[0,0,1, 0,1,0]": 0, "[1,5,\n2,5]": 0,
	} {
		if warnings, err := g.Reload([]byte(road(bends))); err != nil || len(warnings) != want {
			t.Errorf("%s gives %v %v, want %d warnings", bends, warnings, err, want)
		}
	}
}

func TestADoubtfulCommaDoesNotStopAnEdit(t *testing.T) {
	g := playing(t, `{"A": {"components": {"MeshPrimitive": {"position": [0.5,1, 2]}}}, "B": {"components": {}}}`)
	if _, err := g.Set("A", "MeshPrimitive", "position.x", []byte("3")); err != nil {
		t.Fatal(err)
	}
	warnings, err := g.Reload([]byte(strings.Replace(g.Source(), "{}", "{ }", 1)))
	if err != nil || len(warnings) != 1 || warnings[0].Message != "3,1 is read as two numbers" {
		t.Errorf("a reload then gives %v %v", warnings, err)
	}
}
