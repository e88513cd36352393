// Package files reads the files of a scene from a file system, for programs that run outside a browser.
//
//	game.ReadFile = files.In(os.DirFS("scenes"), ".")
//
// It links the model compiler, so a browser program should not import it.
package files

import (
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"path"
	"strings"

	"github.com/pitlane/pitlane/engine/internal/library"
	"github.com/pitlane/pitlane/engine/model"
)

// ErrRemote is the reason that a file on a server is not read.
var ErrRemote = errors.New("only a browser fetches from a server")

// In returns a function for [engine.Game.ReadFile] that finds files from dir, the scene's folder in fsys.
// It compiles model sources and decodes data: URLs, and never uses the network. It looks for model:ALIAS and for a
// path under /scenes/ in dir, and then in each folder above.
func In(fsys fs.FS, dir string) func(name string) ([]byte, error) {
	return func(name string) ([]byte, error) {
		if alias, published := strings.CutPrefix(name, "model:"); published {
			return readAbove(fsys, dir, alias+".model.json")
		}
		if content, inline := strings.CutPrefix(name, "data:"); inline {
			return decode(content)
		}
		address, err := url.Parse(name)
		if err != nil {
			address = &url.URL{Path: name} // as a browser takes a stray percent sign
		}
		served, isServed := strings.CutPrefix(address.Path, "/scenes/")
		switch {
		case address.Scheme != "" || address.Host != "" || path.IsAbs(address.Path) && !isServed:
			return nil, ErrRemote
		case isServed:
			return readAbove(fsys, dir, served)
		}
		return read(fsys, path.Join(dir, address.Path))
	}
}

// missingError holds the part of the path that is there in another letter case, if one is.
type missingError struct{ meant string }

func (e missingError) Error() string {
	if e.meant != "" {
		return fmt.Sprintf("there is no such file; letter case counts, so did you mean %q?", e.meant)
	}
	return "there is no such file"
}

func (missingError) Is(target error) bool { return target == fs.ErrNotExist }

func missing(fsys fs.FS, name string) missingError {
	for ; name != "."; name = path.Dir(name) {
		entries, err := fs.ReadDir(fsys, path.Dir(name))
		for _, entry := range entries {
			if base := path.Base(name); strings.EqualFold(entry.Name(), base) && entry.Name() != base {
				return missingError{entry.Name()}
			}
		}
		if err == nil {
			break
		}
	}
	return missingError{}
}

func readAbove(fsys fs.FS, dir, name string) ([]byte, error) {
	var nearest missingError
	for ; ; dir = path.Dir(dir) {
		data, err := read(fsys, path.Join(dir, name))
		if !errors.Is(err, fs.ErrNotExist) {
			return data, err
		}
		if nearest.meant == "" {
			nearest, _ = errors.AsType[missingError](err)
		}
		if dir == path.Dir(dir) {
			return nil, nearest
		}
	}
}

func read(fsys fs.FS, name string) ([]byte, error) {
	if !fs.ValidPath(name) {
		return nil, errors.New("it is outside the folder that can be read")
	}
	// Opening a pipe would wait for ever.
	if info, err := fs.Stat(fsys, name); errors.Is(err, fs.ErrNotExist) {
		return nil, missing(fsys, name)
	} else if err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("it is not a plain file")
	}
	file, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(file, library.MaxBytes+1)) // enough to be refused for its size
	if err != nil || !strings.EqualFold(path.Ext(name), ".json") {
		return data, err
	}
	return compile(path.Base(name), data)
}

func compile(name string, source []byte) (glb []byte, err error) {
	document, err := model.Read(source)
	if err == nil {
		glb, err = document.GLB()
	}
	if refusal, ok := errors.AsType[*model.Error](err); ok && refusal.Line > 0 {
		return nil, fmt.Errorf("%s:%d:%d: %w", name, refusal.Line, refusal.Column, err)
	}
	return glb, err
}

func decode(content string) ([]byte, error) {
	header, body, _ := strings.Cut(content, ",")
	text, err := url.PathUnescape(body)
	if err != nil || !strings.HasSuffix(header, ";base64") {
		return []byte(text), err
	}
	return base64.RawStdEncoding.DecodeString(strings.TrimRight(text, "="))
}
