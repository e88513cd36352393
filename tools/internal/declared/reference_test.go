package declared

import (
	"encoding/json"
	"flag"
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pitlane/pitlane/components"
	"github.com/pitlane/pitlane/engine"
)

var update = flag.Bool("update", false, "rewrite docs/components.md")

func TestTheReferenceIsCurrent(t *testing.T) {
	const path = "../../../docs/components.md"
	want, err := Reference(components.Registry().Describe())
	if err == nil && *update {
		err = os.WriteFile(path, want, 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
	got, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(string(want), string(got)); diff != "" {
		t.Errorf("docs/components.md is stale; run go test ./tools/internal/declared -update\n%s", diff)
	}
}

func TestTheSchemaHasADebuggerForAUsersComponent(t *testing.T) {
	registry := engine.NewRegistry()
	engine.Define(registry, engine.Component[struct{}]{Name: "Lamp"})
	text, err := JSONSchema(registry.Describe())
	if err != nil {
		t.Fatal(err)
	}
	type object struct {
		Properties, Definitions map[string]object
		Enum                    []any
	}
	var schema object
	if err := json.Unmarshal(text, &schema); err != nil {
		t.Fatal(err)
	}
	got := schema.Definitions["entity"].Properties["components"].Properties["LampDebugger"].Properties["position"].Enum
	if diff := cmp.Diff([]any{"top-right", "top-left", "bottom-right", "bottom-left", nil}, got); diff != "" {
		t.Error(diff)
	}
}
