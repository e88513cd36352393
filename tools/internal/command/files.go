package command

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/pitlane/pitlane/engine/files"
	"github.com/pitlane/pitlane/engine/scene"
	"github.com/pitlane/pitlane/tools/internal/folder"
)

type fileReader = func(name string) ([]byte, error)

// filesOnDisk reads what a scene in dir names, wherever that is.
func filesOnDisk(dir string) fileReader {
	dir, _ = filepath.Abs(dir) // the scene was read, so there is a working folder
	root := filepath.VolumeName(dir) + string(filepath.Separator)
	return files.In(os.DirFS(root), within(root, dir))
}

// filesPublished reads only what a site that is built from a folder will have.
func filesPublished(root folder.Folder) func(dir string) fileReader {
	return func(dir string) fileReader { return files.In(publicFiles{root}, within(root.Dir(), dir)) }
}

func within(root, dir string) string {
	root, _ = filepath.Abs(root)
	dir, _ = filepath.Abs(dir)
	relative, _ := filepath.Rel(root, dir) // one is inside the other
	return filepath.ToSlash(relative)
}

type publicFiles struct{ folder folder.Folder }

func (p publicFiles) Open(name string) (fs.File, error) {
	file, err := p.folder.Open(name)
	if err != nil {
		return nil, err
	}
	return file, nil
}

// isAboutRemoteFile picks the warnings that say only that a file could not be checked.
func isAboutRemoteFile(d scene.Diagnostic) bool {
	return d.Severity == "warning" && strings.HasSuffix(d.Message, files.ErrRemote.Error())
}
