package components_test

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/engine/testdata/allocs"
	"github.com/pitlane/pitlane/engine/testdata/fuzzing"
)

func copies(count int, item string) string { return strings.Repeat(item+",", count-1) + item }

// numbered lists an item again and again, with its index in place of the #.
func numbered(count int, item string) string {
	before, after, _ := strings.Cut(item, "#")
	var list strings.Builder
	for i := range count {
		fmt.Fprint(&list, before, i, after, ",")
	}
	return list.String()
}

// refusedCheaply allows the memory that indexing a text takes, and no more.
func refusedCheaply(t *testing.T, want, text string, take func(text []byte) error) {
	t.Helper()
	var err error
	spent := allocs.Bytes(func() { err = take([]byte(text)) })
	if !strings.Contains(fmt.Sprint(err), want) || spent > 2<<20+20*len(text)*allocs.Growth {
		t.Errorf("got %.300v after %d bytes for a text of %d, want %q", err, spent, len(text), want)
	}
}

func TestAHugeSnapshotIsRefusedBeforeItsMemoryIsTaken(t *testing.T) {
	g := loaded(bystander)
	good := string(unsealed(g.Snapshot()))
	for _, c := range [][3]string{
		{`"entities":[`, copies(500_000, "0") + ",", "limit of 500,000"},
		{`"pools":[`, `[{"name":"p","parked":[` + copies(100_000, "0") + `]},{}]`, "a pool lists 100000 slots, but there are 1 entities"},
		{`"pools":[`, `[{"name":"p","tags":[` + numbered(2000, `"t#"`) + `]},{}]`, "limit of 1024 tags"},
		{`"tags":{`, numbered(2000, `"t#":["Box"]`), "limit of 1024 tags"},
		{`"resources":{`, `"physics":{"pages":[[` + copies(1_000_000, "0") + `]]},`, "physics.pages.0 takes the lists over their limit of 512 MiB"},
	} {
		refusedCheaply(t, c[2], strings.Replace(good, c[0], c[0]+c[1], 1), g.Restore)
	}
}

func TestAHugeRecordingIsRefusedBeforeItsMemoryIsTaken(t *testing.T) {
	g := loaded(bystander)
	for members, want := range map[string]string{
		`"to":1e15`: "from 0 to 1000000",
		`"files":[` + copies(70_000, `["sound","an-early-one.wav"]`) + `]`:                     "limit of 65536 files",
		`"fields":[["` + strings.Repeat("a", 100_000) + `",` + copies(5000, `"b"`) + `]]`:      "limit of 256 bytes in a field's name",
		`"fields":[[` + copies(70_000, `"the-same-field"`) + `]]`:                              "limit of 65536 fields",
		`"fields":[[""]],"checkpoints":[[1,["","` + strings.Repeat("AAAAAA", 200_000) + `"]]]`: "checkpoints end at tick 1",
		`"inputs":[` + copies(100_000, `[1,"despawn",""]`) + `]`:                               "checkpoints end at tick 0",
	} {
		text := `{"format":"pitlane-recording","version":1,` + members + `,"from":0,"to":2,"scene":{"text":"{}"},"inputs":[],"fields":[],"checkpoints":[]}`
		refusedCheaply(t, want, text, func(text []byte) error { _, err := g.Replay(text, nil); return err })
	}
}

func TestOneEditCannotTakeForEver(t *testing.T) {
	g := loaded(`{"Big":{/*` + strings.Repeat(" ", 8<<20) + `*/"components":{}}}`)
	_, err := g.Edit([]byte("["+copies(1000, `{"op":"setTags","id":"Big","tags":[]}`)+"]"), "")
	if want := "ops[31] (setTags): the ops are over the limit of 256 MiB"; !strings.Contains(fmt.Sprint(err), want) {
		t.Fatalf("got %v, want %s", err, want)
	}
}

func TestACameraOutlastsATargetBeyondTheDrawList(t *testing.T) {
	for _, camera := range []string{`"ArcCamera":{"target":"Far"}`, `"ChaseCamera":{}`, `"ArcCamera":{},"CameraFollow":{"target":"Far"}`} {
		must(t, checkScene(`{"Far":{"tags":["player"],"components":{"MeshPrimitive":{"position":[0,1e160,0]}}},"Eye":{"components":{`+camera+`}}}`))
	}
}

func TestAForgedSaveNeitherCrashesNorHangs(t *testing.T) {
	g := loaded(`{"Floor":{"components":{"MeshPrimitive":{"width":9,"depth":9},"Physics":{"motionType":"static"}}},
		"Box":{"components":{"MeshPrimitive":{"position":[0,1,0]},"Physics":{}}}}`)
	must(t, g.Step(5))
	awake := string(unsealed(g.Snapshot()))
	must(t, g.Step(60))
	asleep := string(unsealed(g.Snapshot()))
	for _, c := range [][4]string{
		{awake, `"free":\[`, `"free":[-1`, "free.0 is not a vacant slot"},
		{awake, `"pairs":\[\{"a":\d+`, `"pairs":[{"a":-1`, "pairs.0 does not name two bodies"},
		{awake, `"first":0`, `"first":-1`, "patches.0 names points that are not there"},
		{awake, `"simulationHz":60`, `"simulationHz":1e18`, "<nil>"},
		{asleep, `"room":\{"min":\[-4[^\]]*`, `"room":{"min":[9,9,9`, "<nil>"},
	} {
		forged := regexp.MustCompile(c[1]).ReplaceAllString(c[0], c[2])
		if err := cmp.Or(g.Restore([]byte(fuzzing.Sealed(forged))), g.Step(2)); forged == c[0] || !strings.Contains(fmt.Sprint(err), c[3]) {
			t.Errorf("%s gave %v, want %s", c[2], err, c[3])
		}
	}
}

func TestASaveThatLacksItsWheelsRadiiPlaysWithoutNaN(t *testing.T) {
	at := slices.IndexFunc(seedScenes(), func(scene seedScene) bool { return scene.name == "vehicle.json" })
	g := loaded(seedScenes()[at].text)
	must(t, exercise(g, 40))
	save := strings.ReplaceAll(string(unsealed(g.Snapshot())), `],"radius":`, `],"padius":`)
	must(t, cmp.Or(g.Restore([]byte(save)), exercise(g, 4), soundness(g, save)))
}
