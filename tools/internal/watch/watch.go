// Package watch reports changes anywhere in a tree of folders, one report for each burst.
package watch

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	// quiet ends a burst. An editor's save is several file operations, well within this of each other.
	quiet = 40 * time.Millisecond
	// longestBurst keeps a file that is written without pause from holding back every report.
	longestBurst = 500 * time.Millisecond
	// rootRetry is how often a deleted root is looked for, since nothing is left to send an event.
	rootRetry = 250 * time.Millisecond
)

// Tree describes what to watch. Its functions are called one at a time.
// Names that start with a dot, and node_modules, are passed over.
type Tree struct {
	Root    string
	Shallow bool                   // leaves out what is inside the folders in Root
	Match   func(path string) bool // which files count; nil means all. Folders always count.
	Changed func()
	Failed  func(error) // a part of the tree cannot be watched; the rest still is
}

type watcher struct {
	Tree
	events  *fsnotify.Watcher
	folders map[string]bool
}

// Start watches until ctx ends. Every change made after it returns is reported.
func (t Tree) Start(ctx context.Context) error {
	root, err := filepath.EvalSymlinks(t.Root)
	if err != nil {
		return err
	}
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return fmt.Errorf("cannot watch %s: %w", t.Root, err)
	}
	t.Root = root
	w := &watcher{Tree: t, events: events, folders: map[string]bool{}}
	w.add(root)
	go w.run(ctx)
	return nil
}

func (w *watcher) run(ctx context.Context) {
	defer func() { _ = w.events.Close() }()
	var settled, overdue, retry <-chan time.Time
	for {
		changed := false
		select {
		case <-ctx.Done():
			return
		case event := <-w.events.Events:
			changed = w.follow(event)
		case err := <-w.events.Errors:
			if changed = errors.Is(err, fsnotify.ErrEventOverflow); changed {
				w.add(w.Root)
			} else {
				w.Failed(err)
			}
		case <-retry:
			retry = nil
			w.add(w.Root)
			changed = w.folders[w.Root]
		case <-settled:
			settled, overdue = nil, nil
			w.Changed()
		case <-overdue:
			overdue = nil
			w.Changed()
		}
		if changed {
			settled = time.After(quiet)
			if overdue == nil {
				overdue = time.After(longestBurst)
			}
		}
		if !w.folders[w.Root] && retry == nil {
			retry = time.After(rootRetry)
		}
	}
}

// follow keeps the set of watched folders in step with the disk, and says whether the event counts.
func (w *watcher) follow(event fsnotify.Event) bool {
	path := filepath.Clean(event.Name)
	if w.folders[path] && event.Has(fsnotify.Remove|fsnotify.Rename) {
		w.forget(path)
		w.add(path) // it may already be back
		return true
	}
	if ignored(path) {
		return false
	}
	if info, err := os.Lstat(path); err == nil && info.IsDir() && event.Has(fsnotify.Create) {
		w.add(path)
		return true
	}
	return w.Match == nil || w.Match(path)
}

func (w *watcher) add(top string) {
	_ = filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return nil // a folder that vanished needs no watch
		}
		if path != w.Root && (w.Shallow || ignored(path)) {
			return fs.SkipDir
		}
		if err := w.events.Add(path); errors.Is(err, fs.ErrNotExist) {
			return fs.SkipDir
		} else if err != nil {
			w.Failed(fmt.Errorf("cannot watch %s: %w", path, err))
		}
		w.folders[path] = true
		return nil
	})
}

func (w *watcher) forget(top string) {
	for path := range w.folders {
		if path == top || strings.HasPrefix(path, top+string(filepath.Separator)) {
			delete(w.folders, path)
			_ = w.events.Remove(path) // the system has often dropped it already
		}
	}
}

func ignored(path string) bool {
	name := filepath.Base(path)
	return strings.HasPrefix(name, ".") || name == "node_modules"
}
