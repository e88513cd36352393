package program

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/pitlane/pitlane/tools/internal/shrink"
)

// ModulePath is Pitlane's Go module.
const ModulePath = "github.com/pitlane/pitlane"

const (
	stockPackage = "./wasm/pitlane"
	// authoringPackage is an import path, so that a user's module finds it in the version of Pitlane that it requires.
	authoringPackage = ModulePath + "/wasm/model"
)

// embedded holds the stock program in a binary built with the dist tag, and is otherwise nil.
var embedded fs.FS

// Source names the Go code of a browser program.
type Source struct {
	Dir     string // the module's root, absolute
	Package string // the main package: relative to Dir, or an import path
	tags    string
}

// Supply is where a command gets its program: from the Builder or, when that is nil, Prebuilt.
type Supply struct {
	Builder  *Builder
	Prebuilt Program
	files    fs.FS // where Prebuilt came from
}

// Find returns the supply for the main package in the folder project, or with none for the stock program.
func Find(ctx context.Context, project string) (supply Supply, err error) {
	var source Source
	switch dir := os.Getenv("PITLANE_WASM_DIR"); {
	case project != "":
		source, err = projectSource(ctx, project)
	case dir != "":
		supply.files = os.DirFS(dir)
		if supply.Prebuilt, err = Read(supply.files); err != nil {
			err = fmt.Errorf("PITLANE_WASM_DIR is %s: %w", dir, err)
		}
		return supply, err
	case embedded != nil:
		supply.files = embedded
		supply.Prebuilt, err = Read(embedded)
		return supply, err
	default:
		source, err = stockSource(ctx)
	}
	if err == nil {
		supply.Builder, err = NewBuilder(ctx, source)
	}
	return supply, err
}

// All returns every wasm of [Find]'s supply, as it is published. When one that players can do without fails, leftOut
// is told its file's name, and returns the error to stop with or nil.
func All(ctx context.Context, project string, leftOut func(file string, cause error) error) (Program, error) {
	supply, err := Find(ctx, project)
	if err != nil {
		return Program{}, err
	}
	built, err := supply.Program(ctx)
	if err != nil {
		return Program{}, err
	}
	if built.Authoring, err = supply.Authoring(ctx); err != nil {
		if err := leftOut(AuthoringFile, err); err != nil {
			return Program{}, err
		}
	}
	if built.Ebiten, err = supply.Ebiten(ctx); err != nil {
		return built, leftOut(EbitenFile, err)
	}
	return built, nil
}

// Program returns the program as it is published, and builds it if it has to.
func (s Supply) Program(ctx context.Context) (Program, error) {
	if s.Builder == nil {
		return s.Prebuilt, nil
	}
	built, err := s.Builder.Build(ctx, func(string) {})
	built.Wasm = shrink.Release(built.Wasm)
	return built, err
}

// Authoring returns the wasm behind game.model, and builds it if it has to.
func (s Supply) Authoring(ctx context.Context) ([]byte, error) {
	if s.Builder == nil {
		if s.Prebuilt.Authoring == nil {
			return nil, errors.New("PITLANE_WASM_DIR holds no " + AuthoringFile)
		}
		return s.Prebuilt.Authoring, nil
	}
	builder := Builder{source: Source{Dir: s.Builder.Dir(), Package: authoringPackage}}
	built, err := builder.Build(ctx, func(string) {})
	return shrink.Release(built.Wasm), err
}

// Version is the version of Pitlane's module in this binary, or "" when no one could download it.
func Version() string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return ""
	}
	for _, module := range append(info.Deps, &info.Main) {
		downloadable := strings.HasPrefix(module.Version, "v") && !strings.HasSuffix(module.Version, "+dirty")
		if module.Path == ModulePath && module.Replace == nil && downloadable {
			return module.Version
		}
	}
	return ""
}

// Checkout is the working copy that this binary was compiled from, or "" if it is gone or there was none.
func Checkout() string {
	if dir := compiledFrom(); !strings.Contains(filepath.Base(dir), "@") {
		return dir
	}
	return "" // a folder of the module cache
}

func compiledFrom() string {
	_, file, _, ok := runtime.Caller(0)
	if !ok || !filepath.IsAbs(file) {
		return "" // built with -trimpath
	}
	dir := filepath.Join(file, "../../../..")
	if _, err := os.Stat(filepath.Join(dir, stockPackage)); err != nil {
		return ""
	}
	return dir
}

// stockSource looks where this binary was compiled from, be that a checkout or the module cache. Failing
// that it asks Go for the same version, or for the copy that the working directory's module uses.
func stockSource(ctx context.Context) (Source, error) {
	if dir := compiledFrom(); dir != "" {
		return Source{Dir: dir, Package: stockPackage}, nil
	}
	query := []string{"list", "-m", "-json", ModulePath}
	if version := Version(); version != "" {
		query = []string{"mod", "download", "-json", ModulePath + "@" + version}
	}
	var module struct{ Dir string }
	out, err := goOutput(ctx, "", query...)
	if err == nil && (json.Unmarshal(out, &module) != nil || module.Dir == "") {
		err = errors.New("the module is not downloaded")
	}
	if err != nil {
		return Source{}, fmt.Errorf("cannot find Pitlane's source to build the wasm from; install pitlane again: %w", err)
	}
	return Source{Dir: module.Dir, Package: stockPackage}, nil
}

// projectSource treats a user's main package as the browser program too: build constraints pick its main function.
func projectSource(ctx context.Context, project string) (Source, error) {
	dir, pattern := project, "."
	if !filepath.IsAbs(project) { // under -trimpath it is an import path
		dir, pattern = "", project
	}
	out, err := goOutput(ctx, dir, "list", "-e", "-f", "{{with .Module}}{{.Dir}}{{end}}\n{{.Dir}}", pattern)
	if err != nil {
		return Source{}, err
	}
	root, dir, _ := strings.Cut(strings.TrimSuffix(string(out), "\n"), "\n")
	inside, err := filepath.Rel(root, dir)
	if root == "" || err != nil {
		return Source{}, fmt.Errorf("cannot find the Go module of %s; run this inside it", project)
	}
	return Source{Dir: root, Package: "./" + filepath.ToSlash(inside)}, nil
}
