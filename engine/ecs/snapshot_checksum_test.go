package ecs_test

import (
	"encoding/json"
	"math"
	"regexp"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/internal/hosting"
)

// awkward holds what a page's JSON would not carry as it is.
type awkward struct {
	Speed float64 `alias:"pace" range:"0..10"`
	Data  ecs.JSON
	None  ecs.JSON
	seed  int64
	lives int    `range:"0.."`
	phase string `default:"on" options:"on,off"`
	zero  float64
}

func restoreAwkward(snapshot string) (awkward, error) {
	var c hosting.Catalog
	hosting.DefineResource[awkward](&c, "Awkward")
	h, err := hosting.Restore(&c, nil, []byte(snapshot))
	if err != nil {
		return awkward{}, err
	}
	return *ecs.Resource[awkward](h.World), nil
}

func saveAwkward(value awkward) string {
	var c hosting.Catalog
	hosting.DefineResource[awkward](&c, "Awkward")
	h := hosting.NewHost(&c, nil)
	*ecs.Resource[awkward](h.World) = value
	return string(h.Snapshot())
}

func withoutChecksum(snapshot string) string {
	return regexp.MustCompile(`,"checksum":"\w+"`).ReplaceAllString(snapshot, "")
}

func TestASnapshotOutlastsBeingParsedAndWrittenAgain(t *testing.T) {
	want := awkward{Speed: 1e-7, Data: `{"b":1.0,"2":"<é>","1":1e999}`, seed: math.MaxInt64 - 2, zero: math.Copysign(0, -1)}
	var value any
	same(t, nil, json.Unmarshal([]byte(saveAwkward(want)), &value))
	text, _ := json.MarshalIndent(value, "", "\t")
	got, err := restoreAwkward(string(text))
	same(t, nil, err)
	if got != want || !math.Signbit(got.zero) {
		t.Fatalf("got %+v, want %+v", got, want)
	}
}

func TestNoFlippedBitChangesARestoredWorld(t *testing.T) {
	snapshot := busyWorld(t).Snapshot()
	want, c := string(snapshot), catalog()
	for bit := range 8 * len(snapshot) {
		snapshot[bit/8] ^= 1 << (bit % 8)
		if h, err := hosting.Restore(c, nil, snapshot); err == nil && string(h.Snapshot()) != want {
			t.Fatalf("this was accepted: %s", snapshot)
		}
		snapshot[bit/8] ^= 1 << (bit % 8)
	}
}

func TestOnlyAChecksumVouchesForANumberOutOfRange(t *testing.T) {
	for speed, cause := range map[float64]string{11: "from 0 to 10", math.Inf(1): "from 0 to 10", math.NaN(): "a number"} {
		snapshot := saveAwkward(awkward{Speed: speed, phase: "on"})
		_, err := restoreAwkward(snapshot)
		same(t, nil, err)
		if _, err = restoreAwkward(withoutChecksum(snapshot)); err == nil || !strings.Contains(err.Error(), "Awkward.speed must be "+cause) {
			t.Errorf("%v gave %v", speed, err)
		}
	}
}

func TestWhateverASystemLeftInItsStateIsRestored(t *testing.T) {
	want := awkward{lives: -1, phase: "over"}
	if got, err := restoreAwkward(saveAwkward(want)); got != want {
		t.Fatalf("got %+v (%v), want %+v", got, err, want)
	}
}

func TestARenamedPropIsFoundByItsAlias(t *testing.T) {
	got, err := restoreAwkward(strings.Replace(withoutChecksum(saveAwkward(awkward{Speed: 3, phase: "on"})), "speed", "pace", 1))
	same(t, []any{3.0, nil}, []any{got.Speed, err})
}
