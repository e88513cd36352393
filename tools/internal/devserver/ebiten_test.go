package devserver

import (
	"strings"
	"testing"

	"github.com/pitlane/pitlane/tools/internal/program"
	"github.com/pitlane/pitlane/tools/internal/testfiles"
)

func TestTheEbitenWasmIsBuiltOnRequestAndThenAfterEachEdit(t *testing.T) {
	t.Setenv("PITLANE_CACHE", t.TempDir())
	module := testfiles.Dir(t, map[string]string{
		"go.mod":  "module example.com/game\n\ngo 1.26\n",
		"main.go": "package main\n\nfunc main() {}\n",
	})
	supply, err := program.Find(t.Context(), module)
	if err != nil {
		t.Fatal(err)
	}
	server := start(t, t.TempDir(), supply)
	await := subscribe(t, server)

	first := await(func(s status) bool { return s.Program != "" })
	if first.Ebiten.Building || first.Ebiten.Error != "" {
		t.Errorf("before any request the status is %+v", first.Ebiten)
	}
	if got := get(t, server, "/"+program.EbitenFile); got.status != 500 || !strings.Contains(got.body, "ebitenbridge.Run") {
		t.Errorf("a project with no main for Ebitengine gives %d %q", got.status, got.body)
	}

	// This import is what marks a program as Ebitengine's, and compiles far sooner.
	testfiles.Write(t, module, "ebiten.go", `//go:build pitlane_ebiten

package main

//go:wasmimport pitlane_ebiten requestFrame
func requestFrame()

func init() { requestFrame(); println("tagged text") }
`)
	mended := await(func(s status) bool { return s.Ebiten.Program != "" })
	if mended.Ebiten.Error != "" || !strings.Contains(get(t, server, "/"+program.EbitenFile).body, "tagged text") {
		t.Errorf("the tagged program is not served; the error is %q", mended.Ebiten.Error)
	}
	if strings.Contains(get(t, server, "/pitlane.wasm").body, "tagged text") {
		t.Error("the default program has the tagged file")
	}
}
