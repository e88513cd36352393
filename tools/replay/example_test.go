package replay_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/pitlane/pitlane/components"
	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/tools/replay"
)

func TestWalk(t *testing.T) {
	if err := replay.Verify(components.Registry(), "testdata/walk.recording.json", "testdata/level.json"); err != nil {
		t.Fatal(err)
	}
}

func ExampleVerify() {
	const walk = "testdata/walk.recording.json"
	fmt.Println(replay.Verify(components.Registry(), walk, "testdata/level.json"))

	err := replay.Verify(components.Registry(), walk, "testdata/faster.json")
	if d, ok := errors.AsType[*engine.Divergence](err); ok {
		fmt.Println(d.Tick, d.Entity, d.Field)
	}
	// Output:
	// <nil>
	// 60 Hero position
}
