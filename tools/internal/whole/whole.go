// Package whole writes a file so that it is wholly old or wholly new, whenever the process dies or the disk fills.
package whole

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

// ErrReadOnly is the error for a file that is marked read-only. Renaming over it would succeed.
var ErrReadOnly = errors.New("the file is read-only")

// Abandoned is the age from which a temporary file is taken for one that a killed process left.
const Abandoned = time.Minute

// temporaryPrefix hides a file that is being written from the watcher, from pages and from builds.
const temporaryPrefix = ".pitlane-save-"

// Write writes the file at a path that the user gave. A link is followed, and a device or a pipe is written through.
// The error is the bare cause, with no path.
func Write(name string, content []byte) error {
	if target, err := filepath.EvalSymlinks(name); err == nil {
		name = target
	}
	if info, err := os.Lstat(name); err == nil && !info.Mode().IsRegular() {
		return Cause(os.WriteFile(name, content, 0o666))
	}
	root, err := os.OpenRoot(filepath.Dir(name))
	if err != nil {
		return Cause(err)
	}
	defer func() { _ = root.Close() }()
	return Cause(Replace(root, filepath.Base(name), content, func() error { return nil }))
}

// Cause drops the path from an error, since that of a temporary file tells the user nothing.
func Cause(err error) error {
	if inner, is := errors.AsType[*fs.PathError](err); is {
		return inner.Err
	}
	if inner, is := errors.AsType[*os.LinkError](err); is {
		return inner.Err
	}
	return err
}

// Replace writes a plain file in root, which keeps its mode, and makes its folders. proceed is asked at the last
// moment, once the content is on the disk; its error is returned.
func Replace(root *os.Root, name string, content []byte, proceed func() error) error {
	old, _ := root.Stat(name) // nil for a new file
	if old != nil && old.Mode().Perm()&0o200 == 0 {
		return ErrReadOnly
	}
	dir := path.Dir(name)
	if err := root.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	Sweep(root, dir)
	temporary := path.Join(dir, temporaryPrefix+rand.Text())
	err := writeSynced(root, temporary, content, old)
	if err == nil {
		err = proceed()
	}
	if err == nil {
		err = root.Rename(temporary, name)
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

// Sweep removes what a killed process left in one folder. A young file may be another process's.
func Sweep(root *os.Root, dir string) {
	entries, _ := fs.ReadDir(root.FS(), dir)
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), temporaryPrefix) {
			continue
		}
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) >= Abandoned {
			_ = root.Remove(path.Join(dir, entry.Name()))
		}
	}
}
