package declared

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
)

func TestEventTypesCoverEveryKindOfField(t *testing.T) {
	type payload struct {
		Count  int `help:"Ends a comment: */" unit:"kg"`
		At     geom.Vec3
		Modes  []string `options:"on,off"`
		Scores map[string]ecs.Optional[float64]
		Inner  struct{ Lit bool }
		Other  ecs.Entity
		Extra  ecs.JSON
	}
	registry := engine.NewRegistry()
	engine.Define(registry, engine.Component[struct{}]{Name: "Lamp", Emits: []ecs.AnyEvent{ecs.NewEvent[payload]("lamp.lit", "It is lit.")}})
	types, err := EventTypes(registry.Describe())
	if err != nil {
		t.Fatal(err)
	}
	const want = `  /** It is lit. */
  "lamp.lit": {
    /** Ends a comment: *\/ (kg) */
    "count": number;
    "at": [x: number, y: number, z: number];
    "modes": Array<"on" | "off">;
    "scores": Record<string, number | null>;
    "inner": {
      "lit": boolean;
    };
    "other": string | null;
    "extra": unknown;
  };
}
`
	if diff := cmp.Diff(want, string(types[max(len(types)-len(want), 0):])); diff != "" {
		t.Error(diff)
	}
}
