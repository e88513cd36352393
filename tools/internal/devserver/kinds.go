package devserver

import (
	"strings"

	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/model"
	"github.com/pitlane/pitlane/engine/scene"
	"github.com/pitlane/pitlane/tools/internal/models"
)

// fileKind is a kind of file that pages may write.
type fileKind struct {
	name     string
	suffix   string
	maxBytes int64
	isText   bool // sent as UTF-8, and stored in the encoding that the file has
	validate func(r *engine.Registry, content []byte) error
	// store writes valid content, and asks proceed at the last moment.
	store func(s *Server, target string, content []byte, proceed func() error) error
}

// fileKinds is everything that the write route takes. A file is of the first kind whose suffix it has.
var fileKinds = []fileKind{
	{name: "model", suffix: models.Suffix, maxBytes: models.MaxBytes, isText: true, validate: validateModel, store: storeModel},
	{name: "scene", suffix: ".json", maxBytes: scene.MaxBytes, isText: true, validate: validateScene, store: storeFile},
	imported("model", ".glb", validateGLTF),
	imported("model", ".gltf", validateGLTF),
	imported("glTF buffer", ".bin", validateBuffer),
	imported("image", ".png", validateImage),
	imported("image", ".jpg", validateImage),
	imported("image", ".jpeg", validateImage),
	imported("image", ".webp", validateImage),
}

func kindOf(name string) *fileKind {
	if strings.HasSuffix(strings.ToLower(name), ".json"+models.Compiled) {
		return nil // only its source writes a compiled model
	}
	for i := range fileKinds {
		if strings.HasSuffix(strings.ToLower(name), fileKinds[i].suffix) {
			return &fileKinds[i]
		}
	}
	return nil
}

func storeFile(s *Server, target string, content []byte, proceed func() error) error {
	return s.folder.Replace(target, content, proceed)
}

// validateScene also takes a model source, which may have any name that ends in .json.
func validateScene(r *engine.Registry, content []byte) error {
	if model.Is(content) {
		return validateModel(r, content)
	}
	diagnostics := engine.Check(r, content)
	for _, d := range diagnostics {
		if d.Severity == "error" {
			return &scene.Error{Diagnostics: diagnostics}
		}
	}
	return nil
}
