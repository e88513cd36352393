// Package models finds model sources among a user's files, and compiles them for the dev server and the static site.
package models

import (
	"crypto/sha256"
	"errors"
	"io"
	"path"
	"strings"
	"sync"

	"github.com/pitlane/pitlane/engine/model"
	"github.com/pitlane/pitlane/engine/scene"
	"github.com/pitlane/pitlane/tools/internal/folder"
)

const (
	// Suffix ends the name of a published source. A file so named is a model whatever it holds.
	Suffix = ".model.json"
	// Compiled is added to a source's name to give its GLB's.
	Compiled = ".glb"
	// MaxBytes is the size limit of a source.
	MaxBytes = 64 << 20

	cacheBytes = 256 << 20
)

// IsSource says whether a file is meant as a model source. It may have errors.
func IsSource(name string, text []byte) bool {
	return strings.HasSuffix(strings.ToLower(name), Suffix) || isJSON(name) && model.Is(text)
}

func isJSON(name string) bool { return strings.EqualFold(path.Ext(name), ".json") }

// Source returns the text of a public file if that is a model source. It stops one byte past the size limit, which
// is enough for the source to be refused by name.
func Source(files folder.Folder, name string) (text []byte, ok bool) {
	if !isJSON(name) {
		return nil, false
	}
	file, err := files.Open(name)
	if err != nil {
		return nil, false
	}
	defer func() { _ = file.Close() }()
	if info, err := file.Stat(); err == nil && info.Size() > MaxBytes && !IsSource(name, nil) {
		return nil, false // only its name could make it a model
	}
	text, err = io.ReadAll(io.LimitReader(file, MaxBytes+1))
	return text, err == nil && IsSource(name, text)
}

// Diagnostic gives an error of package model its place.
func Diagnostic(err error) scene.Diagnostic {
	diagnostic := scene.Diagnostic{Severity: "error", Message: err.Error()}
	if refusal, ok := errors.AsType[*model.Error](err); ok {
		diagnostic.Line, diagnostic.Column = refusal.Line, refusal.Column
	}
	return diagnostic
}

// Check reports on a model file. One that cannot be read gives one error, and no head.
func Check(text []byte) model.Report {
	document, err := model.Read(text)
	if err == nil {
		return document.Check()
	}
	finding := model.Finding{Message: err.Error()}
	if refusal, ok := errors.AsType[*model.Error](err); ok {
		finding.Code, finding.Line, finding.Column = refusal.Class, refusal.Line, refusal.Column
	}
	return model.Report{Errors: []model.Finding{finding}}
}

var cache struct {
	sync.Mutex
	builds map[[sha256.Size]byte]func() ([]byte, error)
	bytes  int
}

// GLB compiles a source, once however many ask for it. The caller must not change the result.
func GLB(source []byte) ([]byte, error) {
	key := sha256.Sum256(source)
	cache.Lock()
	build := cache.builds[key]
	if build == nil {
		// Most entries are of texts that have since been edited, so a full cache simply starts again.
		if cache.builds == nil || cache.bytes > cacheBytes {
			cache.builds, cache.bytes = map[[sha256.Size]byte]func() ([]byte, error){}, 0
		}
		build = sync.OnceValues(func() ([]byte, error) {
			glb, err := compile(source)
			cache.Lock()
			defer cache.Unlock()
			if cache.bytes += len(glb); err != nil {
				cache.bytes += len(source) // an error may quote it without a copy
			}
			return glb, err
		})
		cache.builds[key] = build
	}
	cache.Unlock()
	return build()
}

func compile(source []byte) ([]byte, error) {
	document, err := model.Read(source)
	if err != nil {
		return nil, err
	}
	return document.GLB()
}
