package folder

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/pitlane/pitlane/tools/internal/whole"
)

// ErrNotPublic is the error for a name that no public file can have.
var ErrNotPublic = errors.New("only plain files inside the served folder can be written, and none whose path has a part that starts with a dot")

// Target returns the name of the file that writing to name would replace or make: the same, unless a link is followed.
func (f Folder) Target(name string) (string, error) {
	if !fs.ValidPath(name) || hidden(name) || !filepath.IsLocal(filepath.FromSlash(name)) {
		return "", ErrNotPublic
	}
	dir, err := filepath.EvalSymlinks(f.dir)
	if err != nil {
		return "", err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return "", err
	}
	defer func() { _ = root.Close() }()
	existing, missing := name, ""
	for _, err := root.Lstat(existing); errors.Is(err, fs.ErrNotExist) && existing != "."; _, err = root.Lstat(existing) {
		existing, missing = path.Dir(existing), path.Join(path.Base(existing), missing)
	}
	info, err := root.Stat(existing) // which refuses a link that is absolute, dangles or leads outside
	if errors.Is(err, fs.ErrPermission) {
		return "", err
	} else if err != nil || missing == "" && !info.Mode().IsRegular() || missing != "" && !info.IsDir() {
		return "", ErrNotPublic
	}
	resolved, err := filepath.EvalSymlinks(filepath.Join(dir, existing))
	if err != nil {
		return "", err
	}
	target, err := filepath.Rel(dir, filepath.Join(resolved, missing))
	if err != nil || hidden(target) {
		return "", ErrNotPublic
	}
	return filepath.ToSlash(target), nil
}

// Replace writes the file that [Folder.Target] named. Whatever happens, the file is wholly old or wholly new, and
// keeps its mode. proceed is asked at the last moment, once the content is on the disk; its error is returned.
func (f Folder) Replace(target string, content []byte, proceed func() error) error {
	root, err := os.OpenRoot(f.dir)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	return whole.Replace(root, target, content, proceed)
}

// Remove deletes the file that [Folder.Target] named, if it exists.
func (f Folder) Remove(target string) error {
	root, err := os.OpenRoot(f.dir)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	if err := root.Remove(target); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// Sweep removes the temporary files that a killed process left anywhere in the folder.
func (f Folder) Sweep() {
	root, err := os.OpenRoot(f.dir)
	if err != nil {
		return
	}
	defer func() { _ = root.Close() }()
	_ = fs.WalkDir(root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return nil
		}
		if name != "." && (hidden(name) || entry.Name() == "node_modules") {
			return fs.SkipDir
		}
		whole.Sweep(root, name)
		return nil
	})
}
