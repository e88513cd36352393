package program

import (
	"strings"
	"testing"
)

func TestOnlyTheEbitenProgramLinksEbitengine(t *testing.T) {
	for main, want := range map[string]bool{stockPackage: false, authoringPackage: false, stockEbitenPackage: true} {
		out, err := goOutput(t.Context(), "../../..", "list", "-deps", main)
		if err != nil {
			t.Fatal(err)
		}
		if strings.Contains(string(out), "github.com/hajimehoshi/ebiten") != want {
			t.Errorf("%s: linking Ebitengine is not %v", main, want)
		}
	}
}
