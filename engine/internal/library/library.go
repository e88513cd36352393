// Package library keeps the files that a game's scenes name. A [Library] reads and parses each once, by its URL, and a
// [Shelf] is what one scene sees of them, by the names that it uses.
package library

import (
	"bytes"
	"errors"
	"slices"

	"github.com/pitlane/pitlane/engine/asset"
	"github.com/pitlane/pitlane/engine/render"
)

// The kinds of file, as the asset tag spells them.
const (
	Model = "model"
	Image = "image"
	Sound = "sound"
)

// MaxBytes is the size limit of a file.
const MaxBytes = 128 << 20

// ErrLater is the answer of a reader that will call [Library.Supply].
var ErrLater = errors.New("the file is on its way")

// Content is one version of a file, or the reason that there is none. The zero Content has not arrived.
type Content struct {
	Model   *asset.Model
	Texture *render.Texture
	Data    []byte
	Err     error
}

type key struct{ kind, name string }

// source is the bytes at a URL.
type source struct {
	url     string
	data    []byte
	err     error
	pending bool
}

// file is a source parsed as one kind.
type file struct {
	key
	content *Content  // nil until it is parsed, and again when one of its sources changes
	sources []*source // its own, then those that it refers to
}

// Library is the files of one game.
type Library struct {
	read    func(url string) ([]byte, error)
	sources map[string]*source
	files   map[key]*file
	changes int // counts the times that a source changed
}

// New returns an empty library that gets its bytes from read.
func New(read func(url string) ([]byte, error)) *Library {
	return &Library{read: read, sources: map[string]*source{}, files: map[key]*file{}}
}

// Supply gives the answer for a URL, or a later version of it. One that nothing has asked for is ignored.
func (l *Library) Supply(url string, data []byte, err error) {
	s := l.sources[url]
	if s == nil || !s.pending && err == nil && s.err == nil && bytes.Equal(s.data, data) {
		return
	}
	s.fill(data, err)
	l.invalidate(s)
}

func (l *Library) invalidate(s *source) {
	l.changes++
	for _, f := range l.files {
		if slices.Contains(f.sources, s) {
			f.content = nil
		}
	}
}

func (s *source) fill(data []byte, err error) {
	switch {
	case err != nil:
	case len(data) == 0:
		err = errors.New("the file is empty")
	case len(data) > MaxBytes:
		data, err = nil, errors.New("the file is over the size limit of 128 MiB")
	}
	s.data, s.err, s.pending = data, err, errors.Is(err, ErrLater)
}

// URLs lists all that has been asked for, in no order.
func (l *Library) URLs() (urls []string) {
	for url := range l.sources {
		urls = append(urls, url)
	}
	return urls
}

func (l *Library) source(url string) *source {
	s := l.sources[url]
	if s == nil {
		s = &source{url: url}
		l.sources[url] = s
		s.fill(l.read(url))
	}
	return s
}

// content returns a file's newest version, or nil while any part of it is on its way.
func (l *Library) content(k key) *Content {
	f := l.files[k]
	if f == nil {
		f = &file{key: k}
		l.files[k] = f
	}
	if f.content != nil || f.waiting() {
		return f.content
	}
	own := l.source(f.name)
	if f.sources = append(f.sources[:0], own); own.err == nil && f.kind == Model {
		for _, uri := range asset.Dependencies(own.data) {
			f.sources = append(f.sources, l.source(Resolve(f.name, uri)))
		}
	}
	if !f.waiting() {
		f.content = l.parse(f.kind, own)
	}
	return f.content
}

func (f *file) waiting() bool {
	for _, s := range f.sources {
		if s.pending {
			return true
		}
	}
	return false
}

func (l *Library) parse(kind string, own *source) *Content {
	const longestName = 200 // a data: URL may be megabytes
	c := &Content{Data: own.data, Err: own.err}
	switch {
	case c.Err != nil:
	case kind == Model:
		c.Model, c.Err = asset.ReadModel(own.data, func(uri string) ([]byte, error) {
			other := l.source(Resolve(own.url, uri))
			return other.data, other.err
		})
	case kind == Image:
		if c.Texture, c.Err = asset.ReadTexture(own.data); c.Err == nil {
			c.Texture.Name = own.url[:min(len(own.url), longestName)]
		}
	}
	if c.Err != nil {
		return &Content{Err: c.Err}
	}
	return c
}

// Retry forgets every failure, so that the next shelf asks for those files again.
func (l *Library) Retry() {
	failed := func(s *source) bool { return s.err != nil && !s.pending }
	for _, f := range l.files {
		if slices.ContainsFunc(f.sources, failed) {
			f.content = nil
		}
	}
	for url, s := range l.sources {
		if failed(s) {
			delete(l.sources, url)
			l.changes++
		}
	}
}

func (l *Library) forget(s *source) {
	if !s.pending && l.sources[s.url] == s {
		delete(l.sources, s.url)
		l.invalidate(s)
	}
}

// Keep drops all that is not on the shelf.
func (l *Library) Keep(shelf *Shelf) {
	files, sources := map[key]*file{}, map[string]*source{}
	for _, entry := range shelf.entries {
		if f := l.files[entry.file]; f != nil {
			files[entry.file] = f
			for _, s := range f.sources {
				sources[s.url] = s
			}
		}
	}
	l.files, l.sources = files, sources
}
