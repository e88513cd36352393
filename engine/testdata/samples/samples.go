// Package samples reads, for any package's tests, the files from other projects that this one does not ship.
// docs/architecture.md lists them.
package samples

import (
	"os"
	"path/filepath"
	"testing"
)

// Read returns a file of the folder that PITLANE_SAMPLES names. Without that variable it skips the test.
func Read(t testing.TB, name string) []byte {
	t.Helper()
	folder := os.Getenv("PITLANE_SAMPLES")
	if folder == "" {
		t.Skipf("%s is from another project: set PITLANE_SAMPLES to a folder that has it", name)
	}
	data, err := os.ReadFile(filepath.Join(folder, name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}
