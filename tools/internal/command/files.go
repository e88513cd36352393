package command

import (
	"io/fs"
	"os"
	"strings"

	"github.com/pitlane/pitlane/engine/files"
	"github.com/pitlane/pitlane/engine/scene"
	"github.com/pitlane/pitlane/tools/internal/disk"
	"github.com/pitlane/pitlane/tools/internal/folder"
)

type fileReader = func(name string) ([]byte, error)

// filesPublished reads only what a site that is built from a folder will have.
func filesPublished(root folder.Folder) func(dir string) fileReader {
	return func(dir string) fileReader { return files.In(publicFiles{root}, disk.Within(root.Dir(), dir)) }
}

type publicFiles struct{ folder folder.Folder }

func (p publicFiles) Open(name string) (fs.File, error) {
	file, err := p.folder.Open(name)
	if err != nil {
		return nil, err
	}
	return file, nil
}

// ReadDir serves only to suggest a name.
func (p publicFiles) ReadDir(name string) ([]fs.DirEntry, error) {
	return fs.ReadDir(os.DirFS(p.folder.Dir()), name)
}

// isAboutRemoteFile picks the warnings that say only that a file could not be checked.
func isAboutRemoteFile(d scene.Diagnostic) bool {
	return d.Severity == "warning" && strings.HasSuffix(d.Message, files.ErrRemote.Error())
}
