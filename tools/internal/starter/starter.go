// Package starter writes the files of a new project.
package starter

import (
	"bytes"
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"text/template"

	"github.com/pitlane/pitlane/scenes"
	"github.com/pitlane/pitlane/tools/internal/gallery"
	"github.com/pitlane/pitlane/tools/internal/models"
	"github.com/pitlane/pitlane/tools/internal/whole"
)

// SchemaFile is the project's copy of the JSON Schema.
const SchemaFile = "scene.schema.json"

//go:embed template
var templateFiles embed.FS

// Project says what to write.
type Project struct {
	Dir    string
	Scene  string // a shipped scene, with or without ".json"; empty means the starter's own
	Schema []byte
	Go     bool // add a Go module

	// A Go module uses Pitlane in the folder Checkout or, with none, at Version. With neither,
	// "go get" picks the latest.
	Version, Checkout string
}

// Scenes lists the names of the shipped scenes.
func Scenes() (names []string) {
	_ = fs.WalkDir(scenes.FS, ".", func(name string, _ fs.DirEntry, _ error) error {
		if base, isJSON := strings.CutSuffix(name, ".json"); isJSON {
			if text, _ := scenes.FS.ReadFile(name); gallery.IsScene(text) {
				names = append(names, base)
			}
		}
		return nil
	})
	return names
}

// Write creates the files and returns their names. It writes nothing if any of them exists.
func (p Project) Write() ([]string, error) {
	files, err := p.files()
	if err != nil {
		return nil, err
	}
	names := slices.Sorted(maps.Keys(files))
	for _, name := range names {
		if _, err := os.Lstat(filepath.Join(p.Dir, name)); err == nil {
			return nil, fmt.Errorf("%s exists already; choose another folder", filepath.Join(p.Dir, name))
		}
	}
	for i, name := range names {
		file := filepath.Join(p.Dir, name)
		if err = os.MkdirAll(filepath.Dir(file), 0o777); err == nil {
			err = whole.Write(file, files[name])
		}
		if err != nil {
			for _, written := range names[:i] { // or they would stand in the way of another try
				_ = os.Remove(filepath.Join(p.Dir, written))
			}
			return nil, fmt.Errorf("cannot write %s: %w", file, whole.Cause(err))
		}
	}
	return names, nil
}

func (p Project) files() (map[string][]byte, error) {
	dir, err := filepath.Abs(p.Dir)
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{SchemaFile: p.Schema}
	values := struct {
		Project
		Name, Module, SceneFile string
	}{p, filepath.Base(dir), moduleName(filepath.Base(dir)), "scene.json"}

	generated := []string{"index.html"}
	if p.Go {
		generated = append(generated, "go.mod", "main.go", "main_js.go", "main_ebiten_js.go", "game/bob.go", "game/replay_test.go", "play/play.go")
		// With the checkout's checksums, the new module builds offline wherever the checkout does.
		if sums, err := os.ReadFile(filepath.Join(p.Checkout, "go.sum")); err == nil && p.Checkout != "" {
			files["go.sum"] = sums
		}
	}
	if p.Scene == "" {
		generated = append(generated, values.SceneFile)
	} else if values.SceneFile, err = addShipped(files, p.Scene); err != nil {
		return nil, err
	}
	templates, err := template.ParseFS(templateFiles, "template/*")
	for _, name := range generated {
		var content bytes.Buffer
		if err == nil {
			err = templates.ExecuteTemplate(&content, path.Base(name)+".tmpl", values)
		}
		files[name] = content.Bytes()
	}
	return files, err
}

var (
	fileName  = regexp.MustCompile(`"([^"\\]+\.\w+)"`)
	published = regexp.MustCompile(`"model:([^"\\]+)"`)
)

// addShipped adds a scene, the files that it names, and the files that those name. It returns the scene's file name.
func addShipped(files map[string][]byte, scene string) (string, error) {
	if scene = strings.TrimSuffix(scene, ".json"); !slices.Contains(Scenes(), scene) {
		return "", fmt.Errorf("there is no shipped scene %q; choose from %s", scene, strings.Join(Scenes(), ", "))
	}
	var add func(name string)
	add = func(name string) {
		if content, err := scenes.FS.ReadFile(name); err == nil && files[name] == nil {
			files[name] = content
			for _, match := range fileName.FindAllSubmatch(content, -1) {
				add(path.Join(path.Dir(name), string(match[1])))
			}
			for _, match := range published.FindAllSubmatch(content, -1) {
				add(string(match[1]) + models.Suffix)
			}
		}
	}
	add(scene + ".json")
	return scene + ".json", nil
}

var notInModuleName = regexp.MustCompile(`[^a-z0-9]+`)

// moduleName has a domain, since a bare folder name such as "time" or "all" means something else to Go.
func moduleName(folder string) string {
	return "example.com/" + strings.Trim(notInModuleName.ReplaceAllString("game-"+strings.ToLower(folder), "-"), "-")
}
