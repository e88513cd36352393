package program

import (
	"errors"
	"os"
	"path/filepath"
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

func TestAProjectWithoutAnEbitenMainIsToldHowToAddOne(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{"go.mod": "module example.com/old\n", "main.go": "package main\n\nfunc main() {}\n"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	supply := Supply{Builder: &Builder{source: Source{Dir: dir, Package: "./."}}}
	if _, err := supply.Ebiten(t.Context()); !errors.Is(err, errNoEbitenMain) {
		t.Errorf("got %v", err)
	}
}
