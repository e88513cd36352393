package devserver

import (
	"errors"
	"net/http"

	"github.com/pitlane/pitlane/engine"
	files "github.com/pitlane/pitlane/engine/asset"
)

const maxImportBytes = 128 << 20

// imported is a kind of file that the editor brings into the folder. A page can make one, but never replace one.
func imported(name, suffix string, validate func(content []byte) error) fileKind {
	return fileKind{
		name: name, suffix: suffix, maxBytes: maxImportBytes, store: storeImport,
		validate: func(_ *engine.Registry, content []byte) error { return validate(content) },
	}
}

func storeImport(s *Server, target string, content []byte, proceed func() error) error {
	if s.hasFile(target) {
		return refuse(http.StatusConflict, "%s exists, and an import replaces nothing.", target)
	}
	return s.folder.Replace(target, content, proceed)
}

// validateGLTF reads a model up to the first file that it names, since those arrive after it.
func validateGLTF(content []byte) error {
	namesFile := false
	_, err := files.ReadModel(content, func(string) ([]byte, error) {
		namesFile = true
		return nil, errors.ErrUnsupported
	})
	if namesFile {
		return nil
	}
	return err
}

func validateImage(content []byte) error {
	_, err := files.ReadTexture(content)
	return err
}

// validateBuffer takes any bytes: only the model that names a buffer gives it a meaning.
func validateBuffer([]byte) error { return nil }
