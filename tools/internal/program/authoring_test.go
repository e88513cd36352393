package program

import (
	"slices"
	"strings"
	"testing"
)

func TestOnlyTheAuthoringProgramLinksModels(t *testing.T) {
	for main, want := range map[string]bool{stockPackage: false, authoringPackage: true} {
		out, err := goOutput(t.Context(), "../../..", "list", "-deps", main)
		if err != nil {
			t.Fatal(err)
		}
		packages := strings.Fields(string(out))
		isModel := func(pkg string) bool { return strings.HasPrefix(pkg, ModulePath+"/engine/model") }
		if slices.ContainsFunc(packages, isModel) != want {
			t.Errorf("%s: linking engine/model is not %v", main, want)
		}
		if slices.Contains(packages, "net/http") || slices.Contains(packages, "encoding/json") {
			t.Errorf("%s links net/http or encoding/json, each a large download", main)
		}
	}
}
