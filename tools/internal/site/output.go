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

	"github.com/pitlane/pitlane/tools/internal/folder"
)

const manifestVersion = 1

// manifest records what a build wrote, so that the next may replace those files and no others.
type manifest struct {
	Version int      `json:"version"`
	Files   []string `json:"files"`
}

// replace makes f the built content of the folder out.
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
	record, err := json.MarshalIndent(manifest{manifestVersion, names}, "", "  ")
	if err != nil {
		return err
	}
	if err := root.WriteFile(folder.BuildManifest, record, 0o666); err != nil {
		return err
	}
	for _, name := range names {
		if err := root.MkdirAll(path.Dir(name), 0o777); err != nil {
			return err
		}
		if err := root.WriteFile(name, f[name], 0o666); err != nil {
			return err
		}
	}
	return nil
}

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
