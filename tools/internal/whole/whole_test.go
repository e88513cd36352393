//go:build unix

package whole

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/pitlane/pitlane/tools/internal/testfiles"
)

func TestAKilledWriterLeavesTheFileWholeAndALinkALink(t *testing.T) {
	a, b := strings.Repeat("a", 300_000), strings.Repeat("b", 200_000)
	testfiles.AsChild(t, func(dir string) any {
		link := filepath.Join(dir, "link")
		go func() {
			for Write(link, []byte(b)) == nil && Write(link, []byte(a)) == nil {
				continue
			}
		}()
		return "writing"
	})
	dir := testfiles.Dir(t, map[string]string{"out/file": a})
	if err := os.Symlink("out/file", filepath.Join(dir, "link")); err != nil {
		t.Fatal(err)
	}
	for i := range 20 {
		testfiles.StartChild(t, dir, testfiles.NoHardship).KillAfter(1+i%5, dir, nil)
		if got := testfiles.Read(t, dir, "out/file"); got != a && got != b {
			t.Fatalf("the file has %d bytes", len(got))
		}
	}
	if _, err := os.Readlink(filepath.Join(dir, "link")); err != nil {
		t.Error(err)
	}
}

func TestAPipeIsWrittenThrough(t *testing.T) {
	pipe := filepath.Join(t.TempDir(), "pipe")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	written := make(chan error)
	go func() { written <- Write(pipe, []byte("through")) }()
	got, _ := os.ReadFile(pipe)
	err := <-written
	if info, _ := os.Lstat(pipe); err != nil || string(got) != "through" || info.Mode().IsRegular() {
		t.Errorf("read %q from %v after %v", got, info.Mode(), err)
	}
}
