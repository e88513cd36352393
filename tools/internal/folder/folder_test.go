package folder

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pitlane/pitlane/tools/internal/testfiles"
)

func TestOnlyPublicFilesOpen(t *testing.T) {
	top := testfiles.Dir(t, map[string]string{
		"outside.txt": "private", "served/a.json": "public", "served/sub/b.json": "public",
		"served/.env": "private", "served/.git/config": "private",
	})
	for link, target := range map[string]string{
		"inside": "sub/b.json", "up": "../outside.txt", "absolute": filepath.Join(top, "outside.txt"),
		"parent": "..", "to-hidden": ".env", "to-hidden-folder": ".git", "loop": "loop",
	} {
		if err := os.Symlink(target, filepath.Join(top, "served", link)); err != nil {
			t.Fatal(err)
		}
	}
	served, err := New(filepath.Join(top, "served"))
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"a.json", "sub/b.json", "inside"} {
		file, err := served.Open(name)
		if err != nil {
			t.Fatalf("Open(%q): %v", name, err)
		}
		if content, _ := io.ReadAll(file); string(content) != "public" || file.Close() != nil {
			t.Errorf("Open(%q) holds %q", name, content)
		}
	}
	for _, name := range []string{
		"../outside.txt", "sub/../../outside.txt", filepath.Join(top, "outside.txt"), "up", "absolute", "parent/outside.txt",
		".env", ".git/config", "to-hidden", "to-hidden-folder/config", "loop", "sub", "", "a.json\x00",
	} {
		if _, err := served.Open(name); err == nil {
			t.Errorf("Open(%q) succeeded", name)
		}
	}
}

func TestNamesLeaveOutHiddenFilesPackagesAndBuiltSites(t *testing.T) {
	served, _ := New(testfiles.Dir(t, map[string]string{
		"b.json": "", "a/c.json": "", ".d.json": "", "node_modules/e.json": "", "out/" + BuildManifest: "", "out/f.json": "",
	}))
	if diff := cmp.Diff([]string{"a/c.json", "b.json"}, served.Names()); diff != "" {
		t.Error(diff)
	}
}

func TestNewSaysWhatIsWrongWithThePath(t *testing.T) {
	dir := testfiles.Dir(t, map[string]string{"a.json": ""})
	for name, want := range map[string]string{"a.json": "is a file; name its folder", "nowhere": "there is no folder"} {
		if _, err := New(filepath.Join(dir, name)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("New(%q) = %v, want %q", name, err, want)
		}
	}
}
