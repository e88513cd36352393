package folder

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"
)

// ErrNotPublic is the error for a name that no public file can have.
var ErrNotPublic = errors.New("only plain files inside the served folder can be written, and none whose path has a part that starts with a dot")

// ErrReadOnly is the error for a file that is marked read-only. Renaming over it would succeed.
var ErrReadOnly = errors.New("the file is read-only")

// temporaryPrefix hides a file that is being written from the watcher and from pages.
const temporaryPrefix = ".pitlane-save-"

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
	old, _ := root.Stat(target) // nil for a new file
	if old != nil && old.Mode().Perm()&0o200 == 0 {
		return ErrReadOnly
	}
	dir := path.Dir(target)
	if err := root.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	sweep(root, dir)
	temporary := path.Join(dir, temporaryPrefix+rand.Text())
	if err = writeSynced(root, temporary, content, old); err == nil {
		err = proceed()
	}
	if err == nil {
		err = root.Rename(temporary, target)
	}
	if err != nil {
		_ = root.Remove(temporary)
		return err
	}
	if parent, err := root.Open(dir); err == nil {
		_, _ = parent.Sync(), parent.Close() // not every system can sync a folder
	}
	return nil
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

func writeSynced(root *os.Root, name string, content []byte, like fs.FileInfo) error {
	file, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if like != nil {
		_ = file.Chmod(like.Mode().Perm()) // not every file system has modes
	}
	if _, err = file.Write(content); err == nil {
		err = file.Sync()
	}
	return errors.Join(err, file.Close())
}

// sweep removes what a killed server left. A young file may be another server's.
func sweep(root *os.Root, dir string) {
	entries, _ := fs.ReadDir(root.FS(), dir)
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), temporaryPrefix) {
			continue
		}
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > time.Minute {
			_ = root.Remove(path.Join(dir, entry.Name()))
		}
	}
}
