// Package site writes a static site: what the dev server serves, without the parts that need it.
package site

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pitlane/pitlane/tools/internal/folder"
	"github.com/pitlane/pitlane/tools/internal/gallery"
	"github.com/pitlane/pitlane/tools/internal/models"
	"github.com/pitlane/pitlane/tools/internal/program"
	"github.com/pitlane/pitlane/web"
)

// Files holds contents by slash-separated name.
type Files map[string][]byte

// pageFolders hold the site's own pages, which the element never loads.
var pageFolders = []string{"pages", "garage"}

// Runtime returns the element's own files, unminified: pitlane.js and everything that it may load.
func Runtime(built program.Program) (Files, error) {
	files := Files{"pitlane.wasm": built.Wasm, "wasm_exec.js": built.Loader()}
	if built.Authoring != nil {
		files[program.AuthoringFile] = built.Authoring
	}
	if built.Ebiten != nil {
		files[program.EbitenFile] = built.Ebiten
	}
	err := fs.WalkDir(web.FS, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case name == "dev", name == "examples", slices.Contains(pageFolders, name):
			return fs.SkipDir
		case err == nil && !entry.IsDir() && !isSource(name) && !strings.HasSuffix(name, ".d.ts"):
			files[name], err = web.FS.ReadFile(name)
		}
		return err
	})
	return files, err
}

// Write writes the site to the folder out and returns how many files it has. It tells warn about
// any of the user's files that it left out or could not minify.
func Write(out string, user folder.Folder, built program.Program, warn func(name, problem string)) (int, error) {
	if inside, err := filepath.Rel(resolved(out), resolved(user.Dir())); err == nil && filepath.IsLocal(inside) {
		return 0, fmt.Errorf("%s holds the files being published; give the site a folder of its own", out)
	}
	files, err := Runtime(built)
	if err != nil {
		return 0, err
	}
	if err := files.addPages(user); err != nil {
		return 0, err
	}
	if err := files.addFolder(user, warn); err != nil {
		return 0, err
	}
	if err := files.compileModels(); err != nil {
		return 0, err
	}
	files.minify(warn)
	files.precompress()
	return len(files), files.replace(out)
}

func (f Files) addPages(user folder.Folder) error {
	for _, root := range pageFolders {
		err := fs.WalkDir(web.FS, root, func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				f[name], err = web.FS.ReadFile(name)
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	f["index.html"] = f["pages/index.html"]
	delete(f, "pages/index.html")
	f.preloadModules()
	index, err := json.Marshal(gallery.Read(user))
	f["scenes.json"] = index
	return err
}

func (f Files) addFolder(user folder.Folder, warn func(name, problem string)) error {
	for _, name := range user.Names() {
		if isSource(name) {
			continue
		}
		file, err := user.Open(name)
		if err == fs.ErrNotExist { //nolint:errorlint // Open's own refusal, not a file that vanished
			warn("scenes/"+name, "left out: only plain files, and relative links to files inside the folder, are published")
			continue
		} else if err != nil {
			return err
		}
		f["scenes/"+name], err = io.ReadAll(file)
		if _ = file.Close(); err != nil {
			return err
		}
	}
	return nil
}

// compileModels puts each model source's GLB beside it, in place of any file of that name.
func (f Files) compileModels() error {
	for _, name := range slices.Sorted(maps.Keys(f)) {
		if !strings.HasPrefix(name, "scenes/") || !models.IsSource(name, f[name]) {
			continue
		}
		glb, err := models.GLB(f[name])
		if err != nil {
			return errors.New(models.Diagnostic(err).Format(name))
		}
		f[name+models.Compiled] = glb
	}
	return nil
}

func isSource(name string) bool {
	switch path.Base(name) {
	case "go.mod", "go.sum", "go.work", "go.work.sum":
		return true
	}
	return path.Ext(name) == ".go"
}

// resolved is the absolute path without symbolic links, as far as it exists.
func resolved(name string) string {
	name, _ = filepath.Abs(name)
	if target, err := filepath.EvalSymlinks(name); err == nil {
		return target
	}
	return name
}
