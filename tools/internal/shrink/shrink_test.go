package shrink

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestPackJoinsDataSegmentsAndLeavesAnythingElseAlone(t *testing.T) {
	const before, after = header + "\x05\x03\x01\x00\x01", "\x00\x02\x01x"
	const (
		at64, at68 = "\x00\x41\xc0\x00\x0b", "\x00\x41\xc4\x00\x0b"
		split      = before + "\x0b\x10\x02" + at64 + "\x02ab" + at68 + "\x01c" + after
		joined     = before + "\x0b\x0c\x01" + at64 + "\x05ab\x00\x00c" + after
		unordered  = before + "\x0b\x16\x03" + at64 + "\x01a" + at68 + "\x01c" + "\x00\x41\xc1\x00\x0b\x01b" + after
		sparse     = before + "\x0b\x10\x02" + at64 + "\x02ab" + "\x00\x41\xc4\x20\x0b\x01c" + after
	)
	cases := map[string]string{split: joined, joined: joined, unordered: joined, sparse: sparse}
	for cut := range len(split) - len(after) {
		cases[split[:cut]] = split[:cut]
	}
	for wasm, want := range cases {
		if got := string(Pack([]byte(wasm))); got != want {
			t.Errorf("Pack(%q) = %q, want %q", wasm, got, want)
		}
		if got := string(Release([]byte(wasm))); got != want {
			t.Errorf("Release(%q) = %q, want %q", wasm, got, want)
		}
	}
}

func TestRelease(t *testing.T) {
	file := filepath.Join(t.TempDir(), "ordeal.wasm")
	build := exec.Command("go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", file, "./testdata/ordeal")
	build.Env = append(build.Environ(), "GOOS=js", "GOARCH=wasm")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	linked, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	released, ok := release(linked)
	if !ok {
		t.Fatalf("the program was not rewritten; is the toolchain still %s?", toolchain)
	}

	t.Run("behaves the same, and names the function of a fatal panic", func(t *testing.T) {
		want, _, _ := strings.Cut(runInNode(t, linked), "\ngoroutine ")
		got, trace, _ := strings.Cut(runInNode(t, released), "\ngoroutine ")
		if !strings.Contains(want, "the end\npanic: runtime error: index out of range [-1]") {
			t.Fatalf("as linked, the program did not run to its end:\n%s", want)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("-linked +released:\n%s", diff)
		}
		if !strings.Contains(trace, "main.main(") {
			t.Errorf("the trace is %q", trace)
		}
	})
	t.Run("happens once", func(t *testing.T) {
		if !bytes.Equal(Release(released), released) {
			t.Error("a second pass changed the module")
		}
	})
	t.Run("only packs what it does not know", func(t *testing.T) {
		for known, other := range map[string]string{toolchain + ".": "go1.99.", tableMagic[:4]: "\xf2\xff\xff\xff"} {
			foreign := bytes.ReplaceAll(linked, []byte(known), []byte(other))
			if !bytes.Equal(Release(foreign), Pack(foreign)) {
				t.Errorf("a module with %q in place of %q was rewritten", other, known)
			}
		}
	})
}

// runInNode returns what the program printed. The collector is set to spoil whatever it frees.
func runInNode(t *testing.T, wasm []byte) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "program.wasm")
	if err := os.WriteFile(file, wasm, 0o600); err != nil {
		t.Fatal(err)
	}
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		t.Fatal(err)
	}
	node := exec.Command("node", filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "wasm_exec_node.js"), file)
	node.Env = []string{"GODEBUG=clobberfree=1"}
	out, err := node.CombinedOutput()
	if node.ProcessState == nil {
		t.Fatalf("this test needs Node.js: %v", err)
	}
	return string(out)
}
