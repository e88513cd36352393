package devserver

import (
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/pitlane/pitlane/engine/scene"
	"github.com/pitlane/pitlane/tools/internal/testfiles"
)

const valid = "\uFEFF{\r\n\t\"Ключ😀\": { \"components\": {} }, // kept\r\n}"

// put writes as a page does, over the version that the file has now. headers take the place of those.
func put(t *testing.T, server *Server, name string, content io.Reader, headers ...string) reply {
	t.Helper()
	usual := []string{"Origin", strings.TrimSuffix(server.URL(), "/"), "If-None-Match", "*"}
	if version := get(t, server, "/scenes/"+name).header.Get("ETag"); version != "" {
		usual[2], usual[3] = "If-Match", version
	}
	return send(t, server, http.MethodPut, "/scenes/"+name, content, append(usual, headers...)...)
}

func holds(t *testing.T, name, want string) {
	t.Helper()
	if got, err := os.ReadFile(name); string(got) != want {
		t.Errorf("%s holds %q (%v), want %q", name, got, err, want)
	}
}

func must(t *testing.T, errs ...error) {
	t.Helper()
	for _, err := range errs {
		if err != nil {
			t.Fatal(err)
		}
	}
}

func TestWritingKeepsModeLinksAndEncoding(t *testing.T) {
	dir := testfiles.Dir(t, map[string]string{
		"a.json": "{}", "le.json": "\xff\xfe{\x00}\x00", "be.json": "\xfe\xff\x00{\x00}", ".pitlane-save-left": "{",
	})
	in := func(name string) string { return filepath.Join(dir, name) }
	must(t, os.Chmod(in("a.json"), 0o640), os.Symlink("a.json", in("link.json")), os.Chtimes(in(".pitlane-save-left"), time.Time{}, time.Unix(1, 0)))
	server := start(t, dir, prebuilt)
	for _, c := range []struct{ name, content, file, want string }{
		{"link.json", valid, "a.json", valid},
		{"new/b%20%231.JSON", valid, "new/b #1.JSON", valid},
		{"le.json", "\uFEFF{}//😀", "le.json", "\xff\xfe{\x00}\x00/\x00/\x00\x3d\xd8\x00\xde"},
		{"be.json", "{ }", "be.json", "\xfe\xff\x00{\x00 \x00}"},
	} {
		got := put(t, server, c.name, strings.NewReader(c.content))
		if version := get(t, server, "/scenes/"+c.name).header.Get("ETag"); got.status != http.StatusNoContent || got.header.Get("ETag") != version {
			t.Errorf("%s: got %v, want no content and the version %s", c.name, got, version)
		}
		holds(t, in(c.file), c.want)
	}
	if info, _ := os.Stat(in("a.json")); info.Mode() != 0o640 {
		t.Errorf("the mode is %v", info.Mode())
	}
	if left, _ := filepath.Glob(in(".*")); left != nil {
		t.Errorf("left behind: %v", left)
	}
}

func TestRefusedWritesSayWhyAndChangeNothing(t *testing.T) {
	top := testfiles.Dir(t, map[string]string{
		"outside.json": "{}", "in/a.json": "{}", "in/locked.json": "{}", "in/page.html": "{}", "in/.git/x.json": "{}", "in/dir.json/b": "",
	})
	in := func(name string) string { return filepath.Join(top, "in", name) }
	must(t, os.Chmod(in("locked.json"), 0o444), os.Symlink("../outside.json", in("out.json")), os.Symlink("..", in("up")),
		os.Symlink(".git", in("git")), os.Symlink("page.html", in("page.json")), os.Symlink("../made.json", in("dangling.json")))
	server := start(t, in(""), prebuilt)
	for _, c := range []struct {
		name, content string
		headers       []string
		status        int
		says          string
	}{
		{"a.json", `{"A": {"components": {"Lifetime": {"remaining": "x"}}}}`, nil, 422, "1:49: error"},
		{"a.json", "", nil, 422, "empty"},
		{"a.json", "\xff\xfe{\x00}\x00", nil, 422, "UTF-8"},
		{"a.json", valid, []string{"Origin", "http://localhost:1"}, 403, "its own pages"},
		{"a.json", valid, []string{"Origin", ""}, 403, "own pages"},
		{"a.json", valid, []string{"If-Match", ""}, 428, "If-Match"},
		{"a.json", valid, []string{"If-Match", `"old"`}, 412, "has changed"},
		{"a.json", valid, []string{"If-Match", "", "If-None-Match", "*"}, 412, "has changed"},
		{"deleted.json", valid, []string{"If-Match", `"old"`}, 412, "has changed"},
		{"locked.json", valid, nil, 403, "read-only"},
		{"page.html", valid, nil, 415, ".json"},
		{"page.json", valid, nil, 415, "page.html"},
		{"dir.json", valid, nil, 403, "plain files"},
		{"a.json/b.json", valid, nil, 403, "plain files"},
		{"%2e%2e/made.json", valid, nil, 403, "inside"},
		{"out.json", valid, nil, 403, "inside"},
		{"dangling.json", valid, nil, 403, "inside"},
		{"up/made.json", valid, nil, 403, "inside"},
		{".git/x.json", valid, nil, 403, "dot"},
		{"git/new/x.json", valid, nil, 403, "dot"},
	} {
		if got := put(t, server, c.name, strings.NewReader(c.content), c.headers...); got.status != c.status || !strings.Contains(got.body, c.says) {
			t.Errorf("%s %v: got %d %q, want %d %q", c.name, c.headers, got.status, got.body, c.status, c.says)
		}
	}
	endless := io.MultiReader(strings.NewReader(strings.Repeat(" ", scene.MaxBytes)), strings.NewReader("{}"))
	if got := put(t, server, "a.json", endless); got.status != http.StatusRequestEntityTooLarge || !strings.Contains(got.body, "64 MiB") {
		t.Errorf("got %v, want the size limit", got)
	}
	for _, name := range []string{"../outside.json", "a.json", "locked.json", "page.html", ".git/x.json"} {
		holds(t, in(name), "{}")
	}
	for _, name := range []string{"../made.json", "deleted.json", ".git/new"} {
		if _, err := os.Lstat(in(name)); err == nil {
			t.Errorf("%s was made", name)
		}
	}
}

func TestOneOfManyWritersOfAVersionWins(t *testing.T) {
	dir := testfiles.Dir(t, map[string]string{"a.json": "{}"})
	server := start(t, dir, prebuilt)
	version := get(t, server, "/scenes/a.json").header.Get("ETag")
	var winners atomic.Int32
	var writers sync.WaitGroup
	for i := range 8 {
		writers.Go(func() {
			content := fmt.Sprintf("{} // %d", i)
			if put(t, server, "a.json", strings.NewReader(content), "If-Match", version).status == http.StatusNoContent {
				winners.Add(1)
				holds(t, filepath.Join(dir, "a.json"), content)
			}
		})
	}
	if writers.Wait(); winners.Load() != 1 {
		t.Errorf("%d writers won", winners.Load())
	}
}

func TestAFailureAtTheLastMomentLeavesTheOldFileAlone(t *testing.T) {
	dir := testfiles.Dir(t, map[string]string{"a.json": "{}"})
	server := start(t, dir, prebuilt)
	for cause, says := range map[error]string{syscall.ENOSPC: "disk is full", syscall.EROFS: "read-only", syscall.EACCES: "read-only"} {
		err := server.folder.Replace("a.json", []byte(valid), func() error { return &fs.PathError{Op: "write", Err: cause} })
		if _, message := explain(err); !strings.Contains(message, says) {
			t.Errorf("%v: got %q, want %q", cause, message, says)
		}
	}
	holds(t, filepath.Join(dir, "a.json"), "{}")
	if entries, _ := os.ReadDir(dir); len(entries) != 1 {
		t.Errorf("the folder holds %v", entries)
	}
}
