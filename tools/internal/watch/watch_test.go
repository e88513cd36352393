package watch

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/pitlane/pitlane/tools/internal/testfiles"
)

func TestEveryWayOfSavingIsReported(t *testing.T) {
	root := filepath.Join(testfiles.Dir(t, map[string]string{"root/a.json": ""}), "root")
	changed := make(chan struct{}, 100)
	tree := Tree{Root: root, Changed: func() { changed <- struct{}{} }, Failed: func(err error) { t.Error(err) }}
	if err := tree.Start(t.Context()); err != nil {
		t.Fatal(err)
	}
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	write := func(name string) func() { return func() { testfiles.Write(t, root, name, "text") } }
	for _, step := range []struct {
		name string
		do   func()
	}{
		{"in place", write("a.json")},
		{"rename", func() { write(".a.tmp")(); must(os.Rename(root+"/.a.tmp", root+"/a.json")) }},
		{"delete", func() { must(os.Remove(root + "/a.json")) }},
		{"create", write("a.json")},
		{"new subfolders", write("x/y/b.json")},
		{"inside them", write("x/y/b.json")},
		{"folder renamed", func() { must(os.Rename(root+"/x", root+"/z")) }},
		{"inside the renamed folder", write("z/y/b.json")},
		{"root deleted", func() { must(os.RemoveAll(root)) }},
		{"root made again", write("a.json")},
		{"inside the new root", write("a.json")},
	} {
		step.do()
		select {
		case <-changed:
		case <-time.After(20 * time.Second):
			t.Fatalf("%s: not reported", step.name)
		}
		// Let a late report of this step pass, so that it cannot stand in for the next one's.
		for time.Sleep(2 * quiet); len(changed) > 0; {
			<-changed
		}
	}
}
