package web

import (
	"io/fs"
	"os"
	"strings"
	"testing"
)

func TestEverythingButTheTestsIsEmbedded(t *testing.T) {
	entries, err := os.ReadDir(".")
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		name := entry.Name()
		_, err := fs.Stat(FS, name)
		if want := name != "tests" && !strings.HasPrefix(name, "."); (err == nil) != want {
			t.Errorf("%s: embedded is %v, want %v", name, err == nil, want)
		}
	}
}
