// Package folder gives access to the public files of a user's folder, and to nothing else.
package folder

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// BuildManifest marks a folder that "pitlane build" wrote.
const BuildManifest = ".pitlane-build.json"

// Folder is a folder of scenes, pages and assets. Its public files are the regular files inside it
// with no dot at the start of any part of their path. A symbolic link must be relative, and lead to one.
type Folder struct{ dir string }

// New checks that dir is a folder. It may be deleted and made again afterwards.
func New(dir string) (Folder, error) {
	info, err := os.Stat(dir)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return Folder{}, fmt.Errorf("there is no folder %s", dir)
	case err != nil:
		return Folder{}, err
	case !info.IsDir():
		return Folder{}, fmt.Errorf("%s is a file; name its folder, %s", dir, filepath.Dir(dir))
	}
	dir, err = filepath.Abs(dir)
	return Folder{dir}, err
}

// Dir is the folder's absolute path.
func (f Folder) Dir() string { return f.dir }

// Open opens a public file by its slash-separated name. Any other name gives fs.ErrNotExist.
func (f Folder) Open(name string) (*os.File, error) {
	if !fs.ValidPath(name) || hidden(name) || f.linksToHidden(name) {
		return nil, fs.ErrNotExist
	}
	root, err := os.OpenRoot(f.dir)
	if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }()
	// Opening a named pipe would block, so look first.
	if info, err := root.Stat(name); err != nil || !info.Mode().IsRegular() {
		return nil, fs.ErrNotExist
	}
	return root.Open(name)
}

// Names lists the files that may be public, in lexical order, without node_modules or built sites.
// Open has the last word on symbolic links.
func (f Folder) Names() []string {
	var names []string
	_ = fs.WalkDir(os.DirFS(f.dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil, name == ".": // an unreadable folder has nothing to offer
		case entry.IsDir() && (hidden(name) || entry.Name() == "node_modules" || f.isBuiltSite(name)):
			return fs.SkipDir
		case !entry.IsDir() && !hidden(name):
			names = append(names, name)
		}
		return nil
	})
	return names
}

func (f Folder) isBuiltSite(name string) bool {
	_, err := os.Lstat(filepath.Join(f.dir, name, BuildManifest))
	return err == nil
}

func (f Folder) linksToHidden(name string) bool {
	dir, err := filepath.EvalSymlinks(f.dir)
	if err != nil {
		return true
	}
	target, err := filepath.EvalSymlinks(filepath.Join(dir, name))
	if err != nil {
		return true
	}
	inside, err := filepath.Rel(dir, target)
	return err != nil || hidden(inside)
}

func hidden(name string) bool {
	return strings.Contains("/"+filepath.ToSlash(name), "/.")
}
