package program

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/pitlane/pitlane/tools/internal/shrink"
)

// EbitenFile is the name of the wasm that a page fetches in place of pitlane.wasm for renderer="ebiten".
const EbitenFile = "pitlane-ebiten.wasm"

const (
	stockEbitenPackage = "./wasm/pitlane-ebiten"
	// ebitenTag picks the main function of a user's package that calls ebitenbridge.Run.
	ebitenTag = "pitlane_ebiten"
	// ebitenImports is a name that only a program that calls ebitenbridge.Run imports from.
	ebitenImports = "\x0epitlane_ebiten\x0crequestFrame"
)

var errNoEbitenMain = errors.New("this project has no main function for Ebitengine: add a file with the constraint " +
	`"js && ` + ebitenTag + `" whose main calls ebitenbridge.Run, and give the one that calls bridge.Run "!` + ebitenTag + `"`)

// BuildEbiten is [Builder.Build] for the same components with the Ebitengine renderer.
func (b *Builder) BuildEbiten(ctx context.Context, progress func(pkg string)) ([]byte, error) {
	source := Source{Dir: b.source.Dir, Package: b.source.Package, tags: ebitenTag}
	if source.Package == stockPackage {
		source = Source{Dir: source.Dir, Package: stockEbitenPackage}
	}
	built, err := (&Builder{source: source}).Build(ctx, progress)
	if err == nil && !bytes.Contains(built.Wasm, []byte(ebitenImports)) {
		return nil, errNoEbitenMain
	}
	return built.Wasm, err
}

// Ebiten returns the wasm behind renderer="ebiten" as it is published, and builds it if it has to.
func (s Supply) Ebiten(ctx context.Context) (wasm []byte, err error) {
	switch {
	case s.Builder != nil:
		wasm, err = s.Builder.BuildEbiten(ctx, func(string) {})
	case s.files != nil:
		wasm, err = fs.ReadFile(s.files, EbitenFile)
	default:
		err = fs.ErrNotExist
	}
	if s.Builder == nil && errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("PITLANE_WASM_DIR holds no %s", EbitenFile)
	}
	if err != nil {
		return nil, err
	}
	return shrink.Release(wasm), nil
}
