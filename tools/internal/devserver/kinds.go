package devserver

import (
	"path"
	"strings"

	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/scene"
)

// fileKind is a kind of file that pages may write.
type fileKind struct {
	name      string
	extension string
	maxBytes  int64
	isText    bool // sent as UTF-8, and stored in the encoding that the file has
	validate  func(r *engine.Registry, content []byte) error
}

// fileKinds is everything that the write route takes. A file is of the first kind that has its extension.
var fileKinds = []fileKind{
	{name: "scene", extension: ".json", maxBytes: scene.MaxBytes, isText: true, validate: validateScene},
}

func kindOf(name string) *fileKind {
	for i := range fileKinds {
		if strings.EqualFold(path.Ext(name), fileKinds[i].extension) {
			return &fileKinds[i]
		}
	}
	return nil
}

func validateScene(r *engine.Registry, content []byte) error {
	diagnostics := engine.Check(r, content)
	for _, d := range diagnostics {
		if d.Severity == "error" {
			return &scene.Error{Diagnostics: diagnostics}
		}
	}
	return nil
}
