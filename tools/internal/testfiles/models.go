package testfiles

import (
	"crypto/sha256"
	"fmt"
	"os"
	"testing"

	"github.com/pitlane/pitlane/engine/model"
)

// Box is a model: a list of one operation, on line 2. A size below 1 is an error.
func Box(size int) string {
	return fmt.Sprintf("[\n  {\"op\": \"cube\", \"object\": \"box\", \"size\": [%d, 1, 1]}\n]\n", size)
}

// GLB compiles a model, and leaves a copy where "make test" runs the Khronos validator.
func GLB(t testing.TB, source string) string {
	t.Helper()
	document, err := model.Read([]byte(source))
	if err != nil {
		t.Fatal(err)
	}
	glb, err := document.GLB()
	if err != nil {
		t.Fatal(err)
	}
	if dir := os.Getenv("PITLANE_GLB_DIR"); dir != "" {
		Write(t, dir, fmt.Sprintf("%s-%.6x.glb", t.Name(), sha256.Sum256(glb)), string(glb))
	}
	return string(glb)
}
