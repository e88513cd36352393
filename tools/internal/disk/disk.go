// Package disk reads scenes, and the files that they name, from wherever the user keeps them.
package disk

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/pitlane/pitlane/engine/files"
	"github.com/pitlane/pitlane/engine/scene"
)

// ReadScene stops one byte past the limit, which is enough for the engine to refuse the scene by name.
func ReadScene(name string) ([]byte, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(io.LimitReader(file, scene.MaxBytes+1))
}

// Failure describes an error about a file as a whole.
func Failure(err error) scene.Diagnostic {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = fmt.Errorf("cannot read it: %w", pathError.Err)
	}
	return scene.Diagnostic{Severity: "error", Message: err.Error()}
}

// Files reads what a scene in dir names, wherever that is.
func Files(dir string) func(name string) ([]byte, error) {
	root := Root(dir)
	return files.In(os.DirFS(root), Within(root, dir))
}

// Root returns the top folder of the volume that dir is on.
func Root(dir string) string {
	dir, _ = filepath.Abs(dir) // the scene was read, so there is a working folder
	return filepath.VolumeName(dir) + string(filepath.Separator)
}

// Within returns the slash-separated path from root to dir.
func Within(root, dir string) string {
	root, _ = filepath.Abs(root)
	dir, _ = filepath.Abs(dir)
	relative, _ := filepath.Rel(root, dir) // one is inside the other
	return filepath.ToSlash(relative)
}
