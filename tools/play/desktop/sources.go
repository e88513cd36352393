package desktop

import (
	"context"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"

	"github.com/pitlane/pitlane/engine/files"
	"github.com/pitlane/pitlane/tools/internal/disk"
	"github.com/pitlane/pitlane/tools/internal/watch"
)

// versions is how each path that was looked at stood then. A missing file is nil.
type versions map[string]fs.FileInfo

func stat(path string) fs.FileInfo {
	info, err := os.Stat(path)
	if err != nil {
		return nil
	}
	return info
}

func (v versions) changed() bool {
	for path, was := range v {
		now := stat(path)
		if (was == nil) != (now == nil) {
			return true
		}
		if was != nil && (!os.SameFile(was, now) || !was.ModTime().Equal(now.ModTime()) || was.Size() != now.Size() || was.Mode() != now.Mode()) {
			return true
		}
	}
	return false
}

// sources reads a scene and its files, and knows which of them have changed since.
// It watches only the folders that they are in, since a scene may lie at the top of a huge tree.
type sources struct {
	file   string
	scene  versions
	assets map[string]versions // by the name that the game asked for

	watched map[string]context.CancelFunc
	stirred atomic.Bool // a folder has changed, or there may be new ones to watch
}

func newSources(file string) *sources {
	return &sources{file: file, assets: map[string]versions{}, watched: map[string]context.CancelFunc{}}
}

func (s *sources) readScene() ([]byte, error) {
	s.scene = versions{s.file: stat(s.file)}
	s.stirred.Store(true)
	return disk.ReadScene(s.file)
}

func (s *sources) readAsset(name string) ([]byte, error) {
	dir := filepath.Dir(s.file)
	seen := notingFS{disk.Root(dir), versions{}}
	s.assets[name] = seen.versions
	s.stirred.Store(true)
	return files.In(seen, disk.Within(seen.root, dir))(name)
}

func (s *sources) sceneChanged() bool { return s.scene.changed() }

func (s *sources) changedAssets() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.assets)), func(name string) bool { return !s.assets[name].changed() })
}

// poll reports whether a file may have changed. The watches are in place by then, so no later change is missed.
func (s *sources) poll(ctx context.Context, failed func(error)) bool {
	if !s.stirred.Swap(false) {
		return false
	}
	folders := map[string]bool{}
	for _, read := range append(slices.Collect(maps.Values(s.assets)), s.scene) {
		for path := range read {
			folders[nearestFolder(path)] = true
			if target, err := filepath.EvalSymlinks(path); err == nil {
				folders[nearestFolder(target)] = true
			}
		}
	}
	for folder, stop := range s.watched {
		if !folders[folder] {
			stop()
			delete(s.watched, folder)
		}
	}
	for folder := range folders {
		if s.watched[folder] == nil {
			var watching context.Context
			watching, s.watched[folder] = context.WithCancel(ctx)
			tree := watch.Tree{Root: folder, Shallow: true, Changed: func() { s.stirred.Store(true) }, Failed: failed}
			if err := tree.Start(watching); err != nil {
				failed(err)
			}
		}
	}
	return true
}

// nearestFolder returns a file's folder, or the one in which that would first be made.
func nearestFolder(path string) string {
	path, _ = filepath.Abs(path) // the scene was read, so there is a working folder
	for {
		parent := filepath.Dir(path)
		if info := stat(parent); parent == path || info != nil && info.IsDir() {
			return parent
		}
		path = parent
	}
}

// notingFS notes the version of each file before it is looked at.
type notingFS struct {
	root     string
	versions versions
}

func (n notingFS) Stat(name string) (fs.FileInfo, error) {
	path := filepath.Join(n.root, filepath.FromSlash(name))
	n.versions[path] = stat(path)
	return fs.Stat(os.DirFS(n.root), name)
}

func (n notingFS) Open(name string) (fs.File, error) { return os.DirFS(n.root).Open(name) }
