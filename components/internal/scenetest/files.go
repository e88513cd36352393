package scenetest

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"testing/fstest"

	"github.com/pitlane/pitlane/engine/files"
)

// Files holds a test's files by their paths. One whose name ends in .json is compiled as a model source.
type Files map[string]string

// PlayWith is [Play] with files of the test's own, ahead of those in scenes/. The scene's warnings, such as of a
// missing file, go to [Game.Warnings].
func PlayWith(t T, scene string, own Files) *Game {
	t.Helper()
	g := newGame(t, own)
	diagnostics, err := g.Load([]byte(scene))
	if err != nil {
		t.Fatalf("loading the scene: %v", err)
	}
	for _, d := range diagnostics {
		g.Warnings = append(g.Warnings, d.Format(""))
	}
	return g
}

// Repo returns the text of a file by its path from the repository's root.
func Repo(t T, path string) string {
	t.Helper()
	return Shipped(t, "../"+path)
}

// Save writes a file in the middle of play, as saving it under the dev server does.
func (g *Game) Save(path, content string) {
	g.t.Helper()
	g.files[path] = content
	data, err := g.readOwn(path)
	g.must(g.Supply(path, data, err))
}

func scenesFolder() string {
	_, here, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(here), "../../../scenes")
}

func (g *Game) readFile(name string) ([]byte, error) {
	g.Reads = append(g.Reads, name)
	if data, err := g.readOwn(name); !errors.Is(err, fs.ErrNotExist) {
		return data, err
	}
	return once([2]string{name}, func() ([]byte, error) { return files.In(os.DirFS(scenesFolder()), ".")(name) })
}

func (g *Game) readOwn(name string) ([]byte, error) {
	own := fstest.MapFS{}
	for path, content := range g.files {
		own[path] = &fstest.MapFile{Data: []byte(content)}
	}
	read := func() ([]byte, error) { return files.In(own, ".")(name) }
	if content := g.files[name]; content != "" {
		return once([2]string{name, content}, read)
	}
	return read()
}

// compiled spares each test the compiling of a model that an earlier one used.
var compiled sync.Map

func once(key [2]string, read func() ([]byte, error)) ([]byte, error) {
	first, _ := compiled.LoadOrStore(key, sync.OnceValues(read))
	return first.(func() ([]byte, error))()
}
