package components_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pitlane/pitlane/components/internal/scenetest"
	"github.com/pitlane/pitlane/engine/testdata/allocs"
)

var damageShare = flag.Float64("damage.share", 0.03, "the share of all its cases that TestDamageIsRefusedOrHarmless tries")

var checksum = regexp.MustCompile(`,"checksum":"\w+"`)

// unsealed returns a snapshot without its checksum, as one that is edited on purpose must be.
func unsealed(snapshot []byte) []byte { return checksum.ReplaceAll(snapshot, nil) }

// spot is one value in a snapshot.
type spot struct {
	scene      string
	snapshot   []byte
	start, end int
}

// findSpots visits every value with its path, in which the items of a list are all "[]".
func findSpots(t *testing.T, snapshot []byte, visit func(path string, start, end int)) {
	decoder := json.NewDecoder(bytes.NewReader(snapshot))
	var read func(path string)
	read = func(path string) {
		start := len(snapshot) - len(bytes.TrimLeft(snapshot[decoder.InputOffset():], ",:"))
		token, err := decoder.Token()
		must(t, err)
		if _, opens := token.(json.Delim); opens {
			for decoder.More() {
				var key json.Token = "[]"
				if token == json.Delim('{') {
					key, _ = decoder.Token()
				}
				read(fmt.Sprint(path, ".", key))
			}
			_, _ = decoder.Token()
		}
		visit(path, start, int(decoder.InputOffset()))
	}
	read("")
}

// spotsOfEveryKind picks one value of each field, from the smallest snapshot of a shipped scene that has it.
func spotsOfEveryKind(t *testing.T, r *rand.Rand) map[string]spot {
	spots := map[string]spot{}
	pickFrom := func(scene string, snapshot []byte) {
		seen := map[string]int{}
		findSpots(t, snapshot, func(path string, start, end int) {
			path += map[byte]string{'{': "{}", '[': "[]", '"': `""`, 'n': " null"}[snapshot[start]]
			if seen[path]++; r.IntN(seen[path]) == 0 && (spots[path].snapshot == nil || len(snapshot) <= len(spots[path].snapshot)) {
				spots[path] = spot{scene, snapshot, start, end}
			}
		})
	}
	pickFrom("save-v1.json", fixture(t))
	for _, scene := range shippedScenes(t) {
		g, input, ticks := scenetest.Play(t, scenetest.Shipped(t, scene)), randomScript(r, 0, 300, 3), []int{300}
		if win := recordedWin(t, scene); win != nil {
			input, ticks = win, []int{300, 900}
		}
		for _, tick := range ticks {
			input.playTo(g, tick)
			pickFrom(scene, g.Snapshot())
		}
	}
	return spots
}

// damages lists what might stand in the place of a value.
func damages(value []byte, someID string) []string {
	switch value[0] {
	case '{':
		return []string{"{}", "null"}
	case '[':
		var items []json.RawMessage
		_ = json.Unmarshal(value, &items)
		all := []string{"[]", "[{}]", "[-1]"}
		for _, list := range [][]json.RawMessage{items[min(1, len(items)):], append(items, items...)} {
			text, _ := json.Marshal(list)
			all = append(all, string(text))
		}
		return all
	case '"', 'n':
		return []string{`""`, `"nothing"`, someID, "null", "{}", "-7", "2000000000"}
	case 't', 'f':
		return []string{"true", "false"}
	}
	return []string{"-1", "0", "5", "1e-300", "2000000000", "-2000000000", `"9223372036854775807"`, "1e308", "-1e308", `"+Inf"`, `"NaN"`}
}

// tryDamage restores a snapshot, and plays on if it is accepted.
func tryDamage(t *testing.T, g *scenetest.Game, snapshot []byte, r *rand.Rand) {
	before := g.Generation()
	if err := g.Restore(snapshot); err != nil {
		scenetest.Same(t, "worlds after a refusal", g.Generation(), before)
		return
	}
	g.Picture()
	for _, line := range randomScript(r, 0, 30, 1) {
		must(t, g.Emit(line.Event, line.Data))
		if line.Tick%3 == 0 {
			must(t, g.Step(1))
		}
	}
	g.Picture()
	g.Log = nil
	must(t, g.Restore(g.Snapshot()))
}

func TestDamageIsRefusedOrHarmless(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 9))
	spots := spotsOfEveryKind(t, r)
	for _, path := range slices.Sorted(maps.Keys(spots)) {
		at := spots[path]
		value := at.snapshot[at.start:at.end]
		_, afterID, _ := bytes.Cut(at.snapshot, []byte(`"id":"`))
		someID, _, _ := bytes.Cut(afterID, []byte(`"`))
		for _, damage := range damages(value, `"`+string(someID)+`"`) {
			if damage == string(value) || path == `.checksum""` || r.Float64() >= *damageShare {
				continue
			}
			name := fmt.Sprintf("%s %s=%.40s", at.scene, path, damage)
			t.Run(name, func(t *testing.T) {
				hang := time.AfterFunc(time.Minute, func() { panic("no end to " + name) })
				defer hang.Stop()
				spent := allocs.Bytes(func() {
					g, damaged := scenetest.Play(t, "{}"), slices.Concat(at.snapshot[:at.start], []byte(damage), at.snapshot[at.end:])
					if hash := g.Hash(); checksum.Match(damaged) && (g.Restore(damaged) == nil || g.Hash() != hash) {
						t.Fatal("it was not refused, or the world changed")
					}
					tryDamage(t, g, unsealed(damaged), rand.New(rand.NewPCG(uint64(at.start), uint64(len(damage)))))
				})
				scenetest.Between(t, "megabytes allocated", float64(spent>>20), 0, 200)
			})
		}
	}
}

func TestBrokenPhysicsIsRefusedWithItsPlace(t *testing.T) {
	save := unsealed(fixture(t))
	for _, c := range [][3]string{
		{`"pairs":\[\{"a":\d+`, `"pairs":[{"a":40`, "physics.pairs.0 does not name two bodies"},
		{`"b":\d+,"patch":\d+`, `"b":0,"patch":99`, "physics.pairs.0 does not name two bodies and their patch"},
		{`"pairs":\[\{"a":\d+`, `"pairs":[{"a":-1`, "physics.pairs.0.a must be at least 0"},
		{`"first":0,`, `"first":900,`, "physics.patches.0 names points that are not there"},
		{`"first":0,"count":\d`, `"first":0,"count":5`, "physics.patches.0.count must be from 1 to 4"},
		{`"free":\[`, `"free":[0],"gone":[`, "physics.free.0 is not a vacant slot"},
		{`"use":1`, `"use":0`, "physics.free lists 0 of the"},
		{`"entity":"Car"`, `"entity":"Floor"`, "is a second body of its entity"},
		{`"pages":\[`, `"pages":[[],`, "physics.pages.0 must have 64 bodies, not 0"},
		{`"rotation":\[0,0,0,1\],"scale"`, `"rotation":[1e160,0,0,1],"scale"`, "rotation.x must be from -2 to 2"},
		{`\},"velocity":\[[^,]*`, `},"velocity":[1e308`, "physics.pages.0.0.velocity.x must be from"},
		{`"simulationHz":60`, `"simulationHz":1e18`, "Physics.simulationHz must be from 1 to 960"},
	} {
		g := scenetest.Play(t, "{}")
		err := g.Restore(regexp.MustCompile(c[0]).ReplaceAll(save, []byte(c[1])))
		if err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s gave %v, want %s", c[1], err, c[2])
		}
	}
}
