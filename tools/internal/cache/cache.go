// Package cache keeps slow results between runs, in $PITLANE_CACHE or the user's cache folder.
// Losing an entry only costs time, so no failure here is an error.
package cache

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// maxEntries bounds the cache. Each is a few megabytes.
const maxEntries = 24

// Key names the entry of one kind that belongs to input.
func Key(kind string, input []byte) string {
	return fmt.Sprintf("%.16x.%s", sha256.Sum256(input), kind)
}

// Get returns an entry, or nil.
func Get(key string) []byte {
	dir, err := entriesDir()
	if err != nil {
		return nil
	}
	content, err := os.ReadFile(filepath.Join(dir, key))
	if err != nil {
		return nil
	}
	_ = os.Chtimes(filepath.Join(dir, key), time.Time{}, time.Now())
	return content
}

// Put stores an entry whole or not at all, and drops the least recently used ones.
func Put(key string, content []byte) {
	dir, err := entriesDir()
	if err != nil || os.MkdirAll(dir, 0o700) != nil {
		return
	}
	file, err := os.CreateTemp(dir, "partial-")
	if err != nil {
		return
	}
	_, err = file.Write(content)
	if file.Close() != nil || err != nil || os.Rename(file.Name(), filepath.Join(dir, key)) != nil {
		_ = os.Remove(file.Name())
	}
	prune(dir)
}

// PutChecked is [Put] for content whose reader could not tell that it is damaged.
func PutChecked(key string, content []byte) {
	sum := sha256.Sum256(content)
	Put(key, slices.Concat(sum[:], content))
}

// GetChecked returns what [PutChecked] stored, or nil if that is gone or damaged.
func GetChecked(key string) []byte {
	entry := Get(key)
	if len(entry) < sha256.Size || sha256.Sum256(entry[sha256.Size:]) != [sha256.Size]byte(entry) {
		return nil
	}
	return entry[sha256.Size:]
}

func prune(dir string) {
	entries, _ := os.ReadDir(dir)
	var files []os.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b os.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, old := range files[min(len(files), maxEntries):] {
		_ = os.Remove(filepath.Join(dir, old.Name()))
	}
}

// entriesDir is a folder of our own, since pruning deletes whatever is in it.
func entriesDir() (string, error) {
	if dir := os.Getenv("PITLANE_CACHE"); dir != "" {
		return filepath.Join(dir, "pitlane-v1"), nil
	}
	dir, err := os.UserCacheDir()
	return filepath.Join(dir, "pitlane", "pitlane-v1"), err
}
