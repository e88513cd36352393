//go:build unix

package site

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/tools/internal/testfiles"
)

func edition(letter string) Files {
	files := Files{"only/" + letter: []byte(letter)}
	for i := range 4 {
		files[fmt.Sprint("scenes/", i)] = []byte(strings.Repeat(letter, 100_000))
	}
	return files
}

func TestAKilledBuildLeavesEachFileWholeAndCanBeRunAgain(t *testing.T) {
	a, b := edition("a"), edition("b")
	testfiles.AsChild(t, func(out string) any {
		go func() {
			for b.replace(out) == nil && a.replace(out) == nil {
				continue
			}
		}()
		return "building"
	})
	out := testfiles.Dir(t, nil)
	for i := range 20 {
		if err := a.replace(out); err != nil || testfiles.Exists(out, "only/b") || len(testfiles.Hidden(out)) != 1 {
			t.Fatalf("building again gives %v, and leaves %v", err, testfiles.Hidden(out))
		}
		testfiles.StartChild(t, out, testfiles.NoHardship).KillAfter(1+i%10, out, nil)
		for name := range b {
			if !strings.HasPrefix(name, "scenes/") {
				continue
			}
			if got := testfiles.Read(t, out, name); got != string(a[name]) && got != string(b[name]) {
				t.Fatalf("%s has %d bytes", name, len(got))
			}
		}
	}
}

func TestABuildThatCannotWriteLeavesTheLastOne(t *testing.T) {
	testfiles.AsChild(t, func(out string) any { return edition("b").replace(out) })
	for hardship, cause := range map[testfiles.Hardship]string{testfiles.NoRoom: "file too large", testfiles.Unprivileged: "permission denied"} {
		out := testfiles.Dir(t, nil)
		if err := edition("a").replace(out); err != nil {
			t.Fatal(err)
		}
		if hardship == testfiles.Unprivileged {
			testfiles.MakeReadOnly(t, out)
		}
		if said := testfiles.StartChild(t, out, hardship).Said; said != "cannot write to "+out+", which is left as it was: "+cause {
			t.Errorf("%s: it said %q", hardship, said)
		}
		for name, content := range edition("a") {
			if testfiles.Read(t, out, name) != string(content) {
				t.Errorf("%s: %s has changed", hardship, name)
			}
		}
		if testfiles.Exists(out, staging) {
			t.Errorf("%s: %s is left", hardship, staging)
		}
	}
}
