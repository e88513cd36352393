package cache

import (
	"os"
	"testing"

	"github.com/pitlane/pitlane/tools/internal/testfiles"
)

func TestTheCacheIsBoundedAndSparesOtherFiles(t *testing.T) {
	dir := testfiles.Dir(t, map[string]string{"notes.txt": "mine"})
	t.Setenv("PITLANE_CACHE", dir)
	if Put(Key("x", nil), []byte("kept")); string(Get(Key("x", nil))) != "kept" || Get(Key("y", nil)) != nil {
		t.Error("Get does not return what was Put")
	}
	for i := range byte(2 * maxEntries) {
		Put(Key("x", []byte{i}), nil)
	}
	own, _ := entriesDir()
	if entries, _ := os.ReadDir(own); len(entries) != maxEntries || !testfiles.Exists(dir, "notes.txt") {
		t.Errorf("%d entries are left, want %d beside notes.txt", len(entries), maxEntries)
	}
}

func TestADamagedEntryIsNotReturned(t *testing.T) {
	t.Setenv("PITLANE_CACHE", t.TempDir())
	PutChecked("a", []byte("whole"))
	if got := GetChecked("a"); string(got) != "whole" {
		t.Errorf("got %q, want what was put", got)
	}
	entry := Get("a")
	for _, size := range []int{0, 5, len(entry) - 1} {
		Put("a", entry[:size])
		if got := GetChecked("a"); got != nil {
			t.Errorf("cut to %d bytes, it gives %q", size, got)
		}
	}
}
