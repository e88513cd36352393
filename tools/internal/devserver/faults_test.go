//go:build unix

package devserver

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pitlane/pitlane/components"
	"github.com/pitlane/pitlane/tools/internal/folder"
	"github.com/pitlane/pitlane/tools/internal/testfiles"
)

func serveAsChild(t *testing.T) {
	testfiles.AsChild(t, func(dir string) any { return start(t, dir, prebuilt).URL() })
}

// saveUnlessKilled sends a file over the text old, or as a new one, and reports whether the server said it was written.
func saveUnlessKilled(ctx context.Context, url, name, old, content string) bool {
	request, _ := http.NewRequestWithContext(ctx, http.MethodPut, url+"scenes/"+name, strings.NewReader(content))
	request.Header.Set("Origin", strings.TrimSuffix(url, "/"))
	if request.Header.Set("If-None-Match", "*"); old != "" {
		request.Header.Set("If-Match", newAsset([]byte(old)).etag)
	}
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request)
	return err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusNoContent
}

func TestAServerKilledDuringSavesLeavesEachFileWhole(t *testing.T) {
	serveAsChild(t)
	const model = "models/box.model.json"
	dir := testfiles.Dir(t, map[string]string{"a.json": "{}", model: testfiles.Box(1)})
	served, _ := folder.New(dir)
	read := func(name string) string {
		content, _ := os.ReadFile(filepath.Join(dir, name))
		return string(content)
	}
	padding := strings.Repeat(" ", 200_000)
	outcomes := map[bool]int{}
	for i := range 100 {
		name, content := "a.json", fmt.Sprint("{", padding, "} // ", i)
		switch i % 5 {
		case 3:
			name, content = model, testfiles.Box(2+i)
		case 4:
			name = "imports/buffer.bin"
			must(t, os.RemoveAll(filepath.Join(dir, "imports")))
		}
		old, child := read(name), testfiles.StartChild(t, dir, testfiles.NoHardship)
		confirmed, answered := false, make(chan struct{})
		go func() {
			defer close(answered)
			confirmed = saveUnlessKilled(t.Context(), child.Said, name, old, content)
		}()
		child.KillAfter(1+i/5%4, dir, answered)
		<-answered

		now := read(name)
		if outcomes[now == content]++; now != content && (now != old || confirmed) {
			t.Fatalf("save %d left %d bytes in %s, which had %d and was sent %d", i, len(now), name, len(old), len(content))
		}
		if glb := read(model + ".glb"); name == model && glb != "" && glb != testfiles.GLB(t, now) {
			t.Fatalf("save %d left a GLB that is not its source's", i)
		}
		for _, listed := range served.Names() {
			if !slices.Contains([]string{"a.json", model, model + ".glb", "imports/buffer.bin"}, listed) {
				t.Fatalf("the gallery and a build would see %s", listed)
			}
		}
	}
	t.Logf("%d files stayed old, and %d became new", outcomes[false], outcomes[true])
	if outcomes[true] == 0 {
		t.Error("no save was written")
	}

	// The next server clears up, wherever the litter is, but spares what another may be writing.
	testfiles.Write(t, dir, "empty/.pitlane-save-left", "{")
	for _, left := range testfiles.Hidden(dir) {
		must(t, os.Chtimes(left, time.Time{}, time.Unix(1, 0)))
	}
	testfiles.Write(t, dir, ".pitlane-save-young", "{")
	t.Run("restart", func(t *testing.T) { start(t, dir, prebuilt) })
	if left := testfiles.Hidden(dir); len(left) != 1 || filepath.Base(left[0]) != ".pitlane-save-young" {
		t.Errorf("left behind: %v", left)
	}
}

func TestASaveThatTheSystemRefusesSaysWhyAndChangesNothing(t *testing.T) {
	serveAsChild(t)
	padding := strings.Repeat(" ", testfiles.RoomBytes)
	for _, c := range []struct {
		hardship testfiles.Hardship
		status   int
		says     string
	}{
		{testfiles.Unprivileged, http.StatusForbidden, "The folder is read-only"},
		{testfiles.NoRoom, http.StatusInsufficientStorage, "The disk takes no file this large"},
	} {
		files := map[string]string{"a.json": "{}", "box.model.json": testfiles.Box(1), "box.model.json.glb": "old"}
		dir := testfiles.Dir(t, files)
		if c.hardship == testfiles.Unprivileged {
			testfiles.MakeReadOnly(t, dir)
		}
		server := &Server{url: testfiles.StartChild(t, dir, c.hardship).Said}
		for name, content := range map[string]string{
			"a.json": valid + padding, "new/b.json": valid + padding, "box.model.json": testfiles.Box(2), "buffer.bin": "x" + padding,
		} {
			if got := put(t, server, name, strings.NewReader(content)); got.status != c.status || !strings.Contains(got.body, c.says) {
				t.Errorf("%s, %s: got %d %q", c.hardship, name, got.status, got.body)
			}
		}
		for name, content := range files {
			holds(t, filepath.Join(dir, name), content)
		}
		if served, _ := folder.New(dir); len(served.Names()) != len(files) || testfiles.Hidden(dir) != nil {
			t.Errorf("%s: the folder holds %v and %v", c.hardship, served.Names(), testfiles.Hidden(dir))
		}
	}
}

func TestSavingGoesOnOnceADeletedFolderIsBack(t *testing.T) {
	dir := testfiles.Dir(t, map[string]string{"levels/a.json": "{}"})
	server := start(t, dir, prebuilt)
	must(t, os.RemoveAll(dir))
	if got := put(t, server, "levels/a.json", strings.NewReader(valid)); got.status != http.StatusNotFound || !strings.Contains(got.body, "folder is gone") {
		t.Errorf("got %d %q", got.status, got.body)
	}
	if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("the folder was made again: %v", err)
	}
	must(t, os.Mkdir(dir, 0o777))
	put(t, server, "levels/a.json", strings.NewReader(valid))
	holds(t, filepath.Join(dir, "levels/a.json"), valid)
}

func TestPassingOverATakenPortIsSaid(t *testing.T) {
	taken, err := listen(":0", 0)
	must(t, err)
	defer func() { _ = taken.Close() }()
	port := taken.Addr().(*net.TCPAddr).Port
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	var said strings.Builder
	server, err := Start(ctx, Config{Dir: t.TempDir(), Program: prebuilt, Registry: components.Registry(), Log: &said, firstPort: port})
	must(t, err)
	stop()
	must(t, server.Wait())
	if !strings.Contains(said.String(), server.URL()) || !strings.Contains(said.String(), fmt.Sprintf("port %d is taken", port)) {
		t.Errorf("it said %q", said.String())
	}
}
