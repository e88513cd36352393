// Package disk reads scenes, and the files that they name, from wherever the user keeps them.
package disk

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/pitlane/pitlane/engine/files"
	"github.com/pitlane/pitlane/engine/scene"
)

// ErrTooLarge refuses a scene, a model source, a recording or a file of events.
var ErrTooLarge = errors.New("the file is over the size limit of 64 MiB")

// ReadScene reads a scene, or another text with the same size limit.
func ReadScene(name string) ([]byte, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	if info, err := file.Stat(); err == nil && info.Size() > scene.MaxBytes {
		return nil, ErrTooLarge
	}
	return ReadStream(file)
}

// ReadStream is [ReadScene] for a text whose size is not known. It stops one byte past the limit.
func ReadStream(stream io.Reader) ([]byte, error) {
	text, err := io.ReadAll(io.LimitReader(stream, scene.MaxBytes+1))
	if len(text) > scene.MaxBytes {
		return nil, ErrTooLarge
	}
	return text, err
}

// Failure describes an error about a file as a whole.
func Failure(err error) scene.Diagnostic {
	failure := scene.Diagnostic{Severity: "error", Message: err.Error()}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		failure.Message = "cannot read it: " + pathError.Err.Error()
		dir, name := filepath.Split(pathError.Path)
		entries, _ := os.ReadDir(filepath.Clean(dir)) // without them there is no suggestion
		for _, entry := range entries {
			if errors.Is(err, fs.ErrNotExist) && entry.Name() != name && strings.EqualFold(entry.Name(), name) {
				failure.Suggestion = fmt.Sprintf("letter case counts, so did you mean %q?", entry.Name())
			}
		}
	}
	return failure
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
