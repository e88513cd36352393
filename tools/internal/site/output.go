package site

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/pitlane/pitlane/tools/internal/folder"
	"github.com/pitlane/pitlane/tools/internal/whole"
)

const manifestVersion = 1

// manifest records what a build wrote, so that the next may replace those files and no others.
type manifest struct {
	Version int      `json:"version"`
	Files   []string `json:"files"`
}

// staging holds a build's files until all are written. The next build clears what a killed one left.
const staging = ".pitlane-build-partial"

// replace makes f the built content of the folder out. A failure to write leaves the last build as it was, and
// wherever the process dies, each file is wholly old or wholly new.
func (f Files) replace(out string) error {
	if err := os.MkdirAll(out, 0o777); err != nil {
		return err
	}
	root, err := os.OpenRoot(out)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	old, err := readManifest(root)
	if err != nil {
		return fmt.Errorf("%s: %w; build into a new folder", filepath.Join(out, folder.BuildManifest), err)
	}
	names := slices.Sorted(maps.Keys(f))
	for _, name := range names {
		if info, err := root.Lstat(name); err == nil && !info.IsDir() && !old[name] {
			return fmt.Errorf("%s exists, and no earlier build wrote it; move it, or build into another folder", filepath.Join(out, name))
		}
	}

	defer func() { _ = root.RemoveAll(staging) }()
	if err := f.stage(root, names); err != nil {
		return fmt.Errorf("cannot write to %s, which is left as it was: %w", out, whole.Cause(err))
	}
	for name := range old {
		if _, kept := f[name]; kept {
			continue
		}
		if err := root.Remove(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		for dir := path.Dir(name); dir != "." && root.Remove(dir) == nil; { // only an empty folder can be removed
			dir = path.Dir(dir)
		}
	}
	// The manifest goes first, so that an interrupted build can be run again.
	for i, name := range slices.Concat([]string{folder.BuildManifest}, names) {
		if err = root.MkdirAll(path.Dir(name), 0o777); err == nil {
			err = root.Rename(staged(i), name)
		}
		if err != nil {
			return fmt.Errorf("cannot write %s: %w", filepath.Join(out, name), whole.Cause(err))
		}
	}
	return nil
}

// stage writes the manifest as file 0, and then the named files in order.
func (f Files) stage(root *os.Root, names []string) error {
	record, err := json.MarshalIndent(manifest{manifestVersion, names}, "", "  ")
	if err != nil {
		return err
	}
	if err := root.RemoveAll(staging); err != nil {
		return err
	}
	if err := root.Mkdir(staging, 0o777); err != nil {
		return err
	}
	for i, name := range names {
		if err := root.WriteFile(staged(i+1), f[name], 0o666); err != nil {
			return err
		}
	}
	return root.WriteFile(staged(0), record, 0o666)
}

func staged(number int) string { return path.Join(staging, strconv.Itoa(number)) }

func readManifest(root *os.Root) (map[string]bool, error) {
	text, err := root.ReadFile(folder.BuildManifest)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	var record manifest
	if err := json.Unmarshal(text, &record); err != nil {
		return nil, err
	}
	if record.Version != manifestVersion {
		return nil, fmt.Errorf("it has version %d, and this Pitlane reads %d", record.Version, manifestVersion)
	}
	names := map[string]bool{}
	for _, name := range record.Files {
		names[name] = true
	}
	return names, nil
}
